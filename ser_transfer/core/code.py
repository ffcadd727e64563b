"""Names the code and libraries that something depends on, so that it is never served stale."""

import ast
import marshal
import os
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ser_transfer.core.storage import Cache, digest, file_digest

PACKAGE = Path(__file__).parents[1]
_PROCESS = uuid.uuid4()
# Parsing all that a run imports would take a quarter of a second each time.
PARSED = Cache(PACKAGE / "__pycache__" / "parsed", gigabytes=0.02)
# These decide where and when values are computed, but not what they are.
PLUMBING = [
    PACKAGE / f"core/{name}.py"
    for name in ("code", "cores", "errors", "memory", "progress", "storage")
]
# The libraries whose versions can move a number, by the name that they are imported under
LIBRARIES = {
    **{name: name for name in ("av", "numba", "numpy", "pandas", "pyworld", "scipy", "soundfile")},
    **{name: name for name in ("soxr", "torch", "transformers")},
    "imblearn": "imbalanced-learn",
    "PyEMD": "EMD-signal",
    "sklearn": "scikit-learn",
}


@cache
def code_version(*modules: str) -> str:
    """Return a digest of these imported modules, of all that they import, and of their libraries.

    Imports are followed within this package and a user's own folder. Comments, docstrings and
    layout do not count.
    """
    found: dict[Path, str] = {}
    libraries: set[str] = set()
    waiting = [pair for name in modules for pair in _own_file(name)]
    while waiting:
        file, root = waiting.pop()
        if file not in found and file not in PLUMBING:
            found[file], imports = _read(file, root)
            libraries.update(name.partition(".")[0] for name in imports)
            waiting += [pair for name in imports for pair in _imported_file(name, file, root)]
    used = sorted(LIBRARIES[name] for name in libraries.intersection(LIBRARIES))
    return digest(sorted(found.values()), [(name, library_version(name)) for name in used])


def code_of(value: object) -> str:
    """Return a digest of the code of a stage, or of a list of them, and of the stages inside.

    A class from a notebook has no file, so its compiled methods and what they use stand for it.
    """
    fileless = sorted(filter(_is_fileless, _classes_of(value)), key=lambda cls: cls.__name__)
    return digest(code_version(*modules_of(value)), *_compiled(fileless, set()))


def _is_fileless(item: Any) -> bool:
    return not hasattr(sys.modules.get(item.__module__), "__file__")


def _compiled(items: Iterable[Any], seen: set[int]) -> Iterator[object]:
    """Yield the code of a notebook's classes and functions, and the values that they name."""
    for item in items:
        item = getattr(item, "fget", None) if isinstance(item, property) else item
        item = item.__func__ if isinstance(item, staticmethod | classmethod) else item
        if isinstance(item, str | int | float | np.ndarray | None):
            yield item
        elif id(item) in seen or isinstance(item, ModuleType):
            continue
        elif isinstance(item, list | tuple | dict):
            seen.add(id(item))
            yield from _compiled([*item, *item.values()] if isinstance(item, dict) else item, seen)
        elif isinstance(item, type | FunctionType):
            seen.add(id(item))
            yield from _compiled(_used_by(item), seen) if _is_fileless(item) else [item.__name__]
        elif isinstance(item, CodeType):
            yield marshal.dumps(item)
        else:  # such as a network, which is known only for as long as this process holds it
            yield _PROCESS, id(item)


def _used_by(item: type | FunctionType) -> list[Any]:
    if isinstance(item, type):
        return [member for name, member in vars(item).items() if not name.startswith("__")]
    codes = [item.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    names = (name for code in codes for name in code.co_names if name in item.__globals__)
    cells = (cell.cell_contents for cell in item.__closure__ or ())
    return [item.__code__, item.__defaults__, *cells, *(item.__globals__[name] for name in names)]


def modules_of(value: object) -> list[str]:
    """Return the modules that define a value's class and bases, and those of its settings."""
    return sorted({cls.__module__ for cls in _classes_of(value)})


def _classes_of(value: Any) -> set[type]:
    if isinstance(value, list | tuple):
        return {cls for item in value for cls in _classes_of(item)}
    if not hasattr(value, "get_params") or isinstance(value, type):
        return set()
    own = (cls for cls in type(value).__mro__[:-1] if not cls.__module__.startswith("sklearn."))
    return {*own, *_classes_of(list(value.get_params(deep=False).values()))}


def versioned(function: Callable[..., Any], *parts: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function under a name that tells its `code_version`, and that of some `parts`.

    numba files its cache under the name and watches the function's own file alone, so it would
    otherwise serve a kernel that was compiled from older parts.
    """
    code = code_version(*(member.__module__ for member in (function, *parts)))
    variant = digest(code, [part.__name__ for part in parts])
    function.__qualname__ = f"{function.__name__}_{variant[:16]}"
    return function


@cache
def library_version(name: str) -> str | None:
    """Return a distribution's version, or None if it is not installed."""
    try:
        return version(name)
    except PackageNotFoundError:
        return None


def library_versions() -> dict[str, str]:
    """Return the versions of this package and of the installed libraries that can move a number."""
    names = [PACKAGE.name, *sorted(LIBRARIES.values())]
    return {name: found for name in names if (found := library_version(name))}


def _own_file(module: str) -> Iterator[tuple[Path, Path]]:
    """Yield a module's source file, if it has one, with the folder that it is imported from."""
    if (name := getattr(sys.modules[module], "__file__", None)) and name.endswith(".py"):
        file = Path(name)
        yield file, file.parents[module.count(".") + (file.stem == "__init__")]


@cache
def _read(file: Path, root: Path) -> tuple[str, list[str]]:
    """A digest of what the file does, and the dotted names that it imports."""
    source = file.read_bytes()
    key = digest(source, file.relative_to(root), sys.version, file_digest(__file__))
    if (found := PARSED.get_json(key)) is None:
        found = _parse(source, file, root)
        if os.access(PACKAGE, os.W_OK):
            PARSED.put_json(key, found)
    return found[0], found[1]


def _parse(source: bytes, file: Path, root: Path) -> tuple[str, list[str]]:
    tree, imports = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [f"{_absolute(node, file, root)}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node, clean=False) is not None :]
    return digest(ast.dump(tree, annotate_fields=False)), imports


def _absolute(node: ast.ImportFrom, file: Path, root: Path) -> str:
    package = file.parents[node.level - 1].relative_to(root).parts if node.level else ()
    return ".".join(filter(None, [*package, node.module]))


def _imported_file(name: str, importer: Path, root: Path) -> Iterator[tuple[Path, Path]]:
    """Yield the source of a dotted name, unless that is another installed library's."""
    parts = name.split(".")
    if parts[0] == PACKAGE.name:
        root = PACKAGE.parent
    elif root.name.endswith("-packages") and parts[0] != importer.relative_to(root).parts[0]:
        return
    for size in range(len(parts), 0, -1):
        place = root.joinpath(*parts[:size])
        if (stub := place / "__init__.pyi").is_file() and size < len(parts):  # a lazy package
            exports = (own for own in _read(stub, root)[1] if own.endswith(f".{parts[size]}"))
            yield from (pair for own in exports for pair in _imported_file(own, importer, root))
            return
        for file in (place.with_suffix(".py"), place / "__init__.py"):
            if file.is_file():
                yield file, root
                return

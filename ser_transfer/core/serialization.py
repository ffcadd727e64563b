"""Settings and fitted state as JSON and arrays, so that loading a model runs no stored code.

A stored object names its kind: the bare name of one of our classes, wherever that lies, or
"module:Class" for a user's own.
"""

import sys
from importlib import import_module
from typing import Any

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings, is_estimator
from ser_transfer.core.storage import digest

# The packages that export our kinds. Each class loads only when it is asked for.
PACKAGES = ("adapt", "classify", "features", "emd", "audio", "model", "report", "theses.campi")


def kind_of(cls: type) -> str:
    """Return the name under which a class is stored."""
    is_ours = cls.__module__.startswith("ser_transfer.")
    return cls.__name__ if is_ours else f"{cls.__module__}:{cls.__name__}"


def class_of(kind: str) -> type[Settings]:
    """Return the class of a stored kind: one of ours, or of a module that is imported already."""
    module, _, name = kind.rpartition(":")
    if module and module not in sys.modules:
        raise UserError(
            f"The file names {kind}, and a file may not import code by itself."
            f" If you trust it, pass imports=[{module}], or in Python import it first."
        )
    ours = (import_module(f"ser_transfer.{package}") for package in PACKAGES)
    home = sys.modules[module] if module else next((p for p in ours if name in p.__all__), None)
    found = getattr(home, name, None)
    if not (isinstance(found, type) and issubclass(found, Settings)):
        raise UserError(f"The file is damaged: it names {kind}, which is no stage, table or plot.")
    return found


def kind_in_format_1(path: str) -> str:
    """Return the kind that an import path stood for in a file of format 1."""
    module, _, name = path.rpartition(".")
    return name if module.startswith("ser_transfer.") else f"{module}:{name}"


def describe(value: Any) -> Any:
    """Return plain JSON for an unfitted object: its kind and all its settings, at any depth.

    Two objects with the same description do the same, wherever their classes lie.
    """
    match value:
        case Settings():
            return {"kind": kind_of(type(value)), **describe(value.settings())}
        case _ if is_estimator(value):
            return {"kind": kind_of(type(value)), **describe(value.get_params(deep=False))}
        case dict():
            return {key: describe(item) for key, item in value.items()}
        case list() | tuple():
            return [describe(item) for item in value]
        case np.ndarray():
            return digest(value)
        case np.generic():
            return value.item()
        case str() | int() | float() | None:
            return value
    return (
        f"{value.__module__}:{value.__qualname__}" if hasattr(value, "__qualname__") else str(value)
    )


def fingerprint(value: Any) -> str:
    """Return a digest of an unfitted object's description."""
    return digest(describe(value))


def serialize(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    """Return JSON for a fitted object, and put its numeric arrays into `arrays`."""
    match value:
        case Settings():
            return {
                "kind": kind_of(type(value)),
                "version": value.version,
                "settings": {k: serialize(v, arrays) for k, v in value.stored_settings().items()},
                "state": {k: serialize(v, arrays) for k, v in value.state().items()},
            }
        case _ if is_estimator(value):
            return {"skops": serialize(np.frombuffer(_to_skops(value), np.uint8), arrays)}
        case np.ndarray() if value.dtype.kind in "UO":
            return {"texts": value.tolist()}
        case np.ndarray():
            arrays[name := str(len(arrays))] = np.asarray(value, order="C")
            return {"array": name}
        case dict():
            return {"items": serialize(list(value.items()), arrays)}
        case list() | tuple():
            return [serialize(item, arrays) for item in value]
        case np.generic():
            return value.item()
        case str() | int() | float() | None:
            return value
    raise UserError(
        f"A model cannot store a {type(value).__name__}. Keep a stage's fitted state in numpy"
        " arrays, numbers and strings, or in lists and dicts of those."
    )


def deserialize(stored: Any, arrays: dict[str, np.ndarray]) -> Any:
    """Return the object that `serialize` stored, unless its kind now works differently."""
    match stored:
        case {"kind": kind, "version": version, "settings": settings, "state": state}:
            if (cls := class_of(kind)).version != version:
                raise UserError(
                    f"The model was fitted with version {version} of {kind}, which this release"
                    " computes differently. Fit it anew, or use the release that fitted it."
                )
            stage = cls(**{k: deserialize(v, arrays) for k, v in settings.items()})
            vars(stage).update(
                {k: deserialize(v, arrays) for k, v in state.items() if cls.keeps(k)}
            )
            return stage
        case {"skops": content}:
            import skops.io

            return skops.io.loads(deserialize(content, arrays).tobytes())
        case {"texts": texts}:
            return np.array(texts)
        case {"array": name}:
            return arrays[name]
        case {"items": items}:
            return dict(deserialize(items, arrays))
        case list():
            return [deserialize(item, arrays) for item in stored]
    return stored


def _to_skops(estimator: Any) -> bytes:
    """Return an estimator in the format of skops.

    skops loads only the types that it trusts, so any other is refused while saving.
    """
    import skops.io

    content: bytes = skops.io.dumps(estimator)
    if untrusted := skops.io.get_untrusted_types(data=content):
        raise UserError(
            f"A model cannot store {type(estimator).__name__} safely, since it holds"
            f" {', '.join(untrusted)}. Choose another."
        )
    return content

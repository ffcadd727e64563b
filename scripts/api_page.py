"""Writes docs/api.md from the docstrings: python -m scripts.api_page"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from ser_transfer.api.building import with_defaults
from ser_transfer.core.stage import Settings

PAGE = Path(__file__).parents[1] / "docs/api.md"
HEAD = """# Python API

`make api-page` writes this page from the docstrings.
[From Python](python.md) shows how the parts fit together.
"""
PACKAGES = ("", ".adapt", ".classify", ".features", ".emd", ".dsp.arima", ".audio", ".corpora")
SINGLE = {
    ".model": ["Model", "Auto", "Pipeline"],
    ".report.result": ["Result"],
    ".evaluation.protocols": ["CrossCorpus", "SpeakerOut", "Matched", "FewShot"],
    ".evaluation.rotation": ["Rotation"],
    ".evaluation.selection": ["Fixed", "SourceCV", "WeightedCV", "ReverseValidation", "Oracle"],
    ".report": ["Layout", "Bars", "Curves", "HeatMaps", "ROC"],
}


def public() -> Iterator[tuple[str, list[tuple[str, object]]]]:
    for suffix, names in (dict.fromkeys(PACKAGES) | SINGLE).items():
        module = import_module(f"ser_transfer{suffix}")
        members = ((name, getattr(module, name)) for name in names or module.__all__)
        documented = (inspect.isclass, inspect.isfunction)
        yield module.__name__, [(n, m) for n, m in members if any(test(m) for test in documented)]


def call(name: str, member) -> str:
    """Its name with its arguments' defaults."""
    if inspect.isclass(member) and issubclass(member, Settings):
        defaults = with_defaults({"_target_": f"{member.__module__}.{member.__name__}"}, name)
        required = [field.name for field in dataclasses.fields(member) if _is_required(field)]
        given = (f"{key}={value!r}" for key, value in defaults.items() if key != "_target_")
        return f"{name}({', '.join([*required, *given])})"
    if inspect.isclass(member):
        return name
    own = inspect.signature(member).parameters.values()
    return (
        f"{name}({', '.join(str(p.replace(annotation=p.empty)) for p in own if p.name != 'self')})"
    )


def _is_required(field: dataclasses.Field) -> bool:
    return field.default is field.default_factory is dataclasses.MISSING


def markdown(docstring: str) -> str:
    """Of numpydoc."""
    summary, *sections = re.split(r"\n\n(\w[\w ]*)\n-{3,}\n", docstring)
    parts = [summary]
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        if title == "Examples":
            body = f"```pycon\n{body}\n```"
        elif title in ("Parameters", "Attributes", "Returns"):
            body = re.sub(r"(?m)^(\S.*?)(?: : (.*))?$", _item, body).replace("\n    ", "\n  ")
        parts += [f"*{title}*", body]
    return "\n\n".join(parts)


def _item(line: re.Match[str]) -> str:
    return f"- `{line[1]}`" + (f" ({line[2]})" if line[2] else "")


def page() -> str:
    parts = [HEAD]
    for module, members in public():
        parts.append(f"## {module}\n")
        for name, member in members:
            parts.append(
                f"### {name}\n\n`{call(name, member)}`\n\n{markdown(inspect.getdoc(member))}\n"
            )
            for method, function in vars(member).items() if inspect.isclass(member) else ():
                if inspect.isfunction(function) and function.__doc__ and method[0] != "_":
                    text = markdown(inspect.getdoc(function))
                    parts.append(f"**`{call(method, function)}`** {text}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

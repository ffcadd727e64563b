"""The named options of each group: the YAML files of the package, and those of the user."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from omegaconf import OmegaConf

from ser_transfer.core.errors import UserError, did_you_mean

CONF = Path(str(files("ser_transfer.conf")))

# The content of an option: `_target_`, the settings that differ from its defaults, and `grid`
Node = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The options in the package and in the `extra` folders.

    There is one for each command or call, so that what is cached by it lasts no longer.
    """

    extra: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        first: dict[Path, Path] = {}
        for folder in (CONF, *self.extra) if self.extra else ():
            if not folder.is_dir():
                raise UserError(f"There is no folder of options {folder}")
            for file in sorted(folder.glob("*/*.yaml")):
                taken = first.setdefault(file.relative_to(folder), file)
                if taken.read_bytes() != file.read_bytes():
                    raise UserError(
                        f"{file} has the name of another option, which would be used instead:"
                        f" {taken}. Rename it, as in my_{file.name}, and choose that."
                    )

    @cache  # noqa: B019 - it holds a few names
    def options(self, group: str) -> dict[str, Path]:
        """Return the file of each option of a group, by name."""
        found = (file for folder in (*self.extra, CONF) for file in (folder / group).glob("*.yaml"))
        return dict(sorted({file.stem: file for file in found}.items()))

    def description(self, group: str, name: str) -> str:
        """Return the opening comment of an option's file."""
        lines = self.options(group)[name].read_text("utf-8", "replace").splitlines()
        first = next((line for line in lines if not line.startswith("# @package")), "")
        return first[1:].strip() if first.startswith("#") else ""

    def content(self, group: str, name: str) -> Node:
        """Return an option's settings, on top of those of the options that it builds on."""
        own = _load(self._file(group, name))
        bases = [base for base in own.pop("defaults", []) if isinstance(base, str)]
        parts = [self.content(group, Path(base).name) for base in bases if base != "_self_"]
        merged = OmegaConf.merge({}, *parts, own.get(group, own)) if parts else own.get(group, own)
        return OmegaConf.to_container(merged) if parts else merged  # type: ignore[return-value]

    def implied(self, group: str, name: str) -> dict[str, str]:
        """Return the options of other groups that this one brings along."""
        return _choices(_load(self._file(group, name)))

    def defaults(self) -> tuple[Node, dict[str, str]]:
        """Return the default of each plain setting, and the default option of each group."""
        content = _load(CONF / "config.yaml")
        return content, _choices(content)

    def _file(self, group: str, name: str) -> Path:
        if name not in (known := self.options(group)):
            raise unknown_option(group, name, list(known))
        return known[name]


def unknown_option(group: str, name: str, known: list[str]) -> UserError:
    """Return the error for a name that is no option of its group."""
    return UserError(
        f"There is no {group} '{name}'.{did_you_mean(name, known)}\n"
        f"The options are: {', '.join(known)}."
    )


def _load(file: Path) -> Node:
    try:
        return OmegaConf.to_container(OmegaConf.load(file))  # type: ignore[return-value]
    except (yaml.YAMLError, UnicodeError) as error:
        raise UserError(f"{file} must be YAML, saved as UTF-8: {error}") from error


def _choices(content: Node) -> dict[str, str]:
    entries = (entry for entry in content.get("defaults", []) if isinstance(entry, dict))
    return {key.rpartition("/")[2]: name for entry in entries for key, name in entry.items()}

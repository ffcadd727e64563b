"""The YAML files of the config groups: the package's, and those of --config-dir."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import hydra
import yaml
from omegaconf import OmegaConf

from ser_transfer.core.errors import UserError

CONF = Path(str(files("ser_transfer.conf")))


@dataclass(frozen=True, eq=False)
class Catalogue:
    """One a command, so that what is cached by it lasts no longer."""

    extra: tuple[Path, ...] = ()

    @cache  # noqa: B019 - it holds a few names
    def options(self, group: str) -> dict[str, Path]:
        """By name. As in Hydra, the package's own come first."""
        found = (file for folder in (*self.extra, CONF) for file in (folder / group).glob("*.yaml"))
        return dict(sorted({file.stem: file for file in found}.items()))

    def refuse_namesakes(self) -> None:
        """Raise an error for an option that Hydra would pass over for another of its name."""
        first: dict[Path, Path] = {}
        for folder in (CONF, *self.extra) if self.extra else ():
            for file in sorted(folder.glob("*/*.yaml")):
                taken = first.setdefault(file.relative_to(folder), file)
                if taken.read_bytes() != file.read_bytes():
                    raise UserError(
                        f"{file} has the name of another option, which would be used instead:"
                        f" {taken}. Rename it, as in my_{file.name}, and choose that."
                    )

    def description(self, group: str, name: str) -> str:
        """The file's opening comment."""
        lines = self.options(group)[name].read_text("utf-8", "replace").splitlines()
        first = next((line for line in lines if not line.startswith("# @package")), "")
        return first[1:].strip() if first.startswith("#") else ""

    @cache  # noqa: B019 - it holds a few small files
    def content(self, group: str, name: str) -> dict[str, Any]:
        """One option alone, which costs a fraction of composing."""
        file = self.options(group)[name]
        try:
            node = OmegaConf.load(file)
        except (yaml.YAMLError, UnicodeError) as error:
            raise UserError(f"{file} must be YAML, saved as UTF-8: {error}") from error
        if "defaults" in node:
            node = hydra.compose(f"{group}/{name}", self.search_path)[group]
        return OmegaConf.to_container(node)  # type: ignore[return-value]

    @property
    def search_path(self) -> list[str]:
        folders = ",".join(f"'file://{folder}'" for folder in self.extra)
        return [f"hydra.searchpath=[{folders}]"] * bool(folders)

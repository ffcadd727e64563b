"""A composed configuration: a job, and the experiment round it."""

import re
from collections.abc import Sequence
from typing import Literal

from ser_transfer.api import records
from ser_transfer.api.catalogue import Node
from ser_transfer.api.job import Job, Texts
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import describe
from ser_transfer.core.storage import digest

# Overrides that change where and how a result is made, but not its figures
PLUMBING = (
    *("experiment", "corpora", "data_dir", "roots", "cache_dir", "cache_gb", "out", "overwrite"),
    *("imports", "tracking", "device", "hydra", "title"),
)


class Config(Job):
    """A job with the settings of the experiment round it. conf/config.yaml explains them."""

    imports: Texts
    corpora: Literal["thesis", "open"]
    sweep: dict[str, str | dict[str | int, str]]
    only: Texts
    without: Texts
    among: Texts
    also: Texts
    title: str | None
    notes: Texts
    table: Node | None
    figure: Node | None

    unknown: dict[str, str]  # overrides that no stage here has, each with its message
    primary: str  # the name of the configuration that they change
    overrides: list[str]  # those that made it
    words: list[str] = []  # those on the command line, which a sweep's cells do not have

    def defining(self) -> Node:
        own = {"figure": describe(self.stage("figure"))} if self.task == "figure" else {}
        return super().defining() | own

    def default_folder(self) -> str:
        """Return an experiment's folder, named so that a quick trial never replaces the whole."""
        if not (experiment := self.choices.get("experiment")):
            return ""
        variants = ["open"] if self.corpora == "open" else []
        if changes := self.changes():
            variants.append(digest(changes)[:10])
        return records.slug(experiment, *variants)

    def changes(self) -> list[str]:
        """Return the overrides by which the command departs from an experiment as it is written."""
        return [word for word in self.words if _root(word) not in PLUMBING]

    def training_words(self) -> list[str]:
        own = ("task", "target", "target_labels", "out", "overwrite", "tracking", "hydra", "device")
        return [word for word in self.words if _root(word) not in own]

    def heading(self, default: str) -> str:
        """Return the title, with a remark where the data are not the thesis'."""
        remarks = ["on stand-in corpora"] if self.corpora == "open" else []
        remarks += self._other_data() if "thesis" in self.choices else []
        return (self.title or default) + (f" ({', '.join(remarks)})" if remarks else "")

    def as_published(self) -> bool:
        """Return whether a thesis' figures may stand beside the measured ones."""
        return self.corpora == "thesis" and not self._other_data()

    def require(self, references: Sequence[str]) -> None:
        """Raise one error that names every missing corpus, and the way round them."""
        try:
            self.library().require(references)
        except UserError as error:
            if not (self.choices.get("thesis") and self.corpora == "thesis"):
                raise
            hint = (
                "Or run it on open stand-ins: add CORPORA=open to make, or corpora=open to python."
            )
            raise UserError(f"{error}\n{hint}") from error

    def _other_data(self) -> list[str]:
        keys = ("source", "target", "adapt_on", "labels")
        return [f"but with {word}" for word in self.words if _root(word) in keys]


def _root(override: str) -> str:
    return str(re.findall(r"\w+", override)[0])

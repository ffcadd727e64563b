"""Features that come with a corpus, in place of its audio."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest
from ser_transfer.features.base import Extractor

NAMES_SHOWN = 5


@dataclass(frozen=True, eq=False)
class FeatureFile:
    """The features of a file's rows, and the names of its columns."""

    title: str
    names: list[str]
    X: np.ndarray

    @cached_property
    def content(self) -> str:
        """A digest of the names and values."""
        return digest(self.names, self.X)

    def columns(self, names: list[str], whose: str) -> np.ndarray:
        """Return where it has each column of `whose`, or raise an error that compares them."""
        own = {name: column for column, name in enumerate(self.names)}
        faults = [
            f"{len(odd):,} only in {owner}: {', '.join(odd[:NAMES_SHOWN])}"
            for owner, odd in [
                (self.title, sorted(own.keys() - set(names))),
                (whose, sorted(set(names) - own.keys())),
            ]
            if odd
        ]
        if faults:
            raise UserError(
                f"The features of {self.title} and of {whose} differ in their columns.\n  "
                + "\n  ".join(faults)
                + "\nGive both sides the same features."
            )
        return np.array([own[name] for name in names])


@dataclass(frozen=True, repr=False)
class Vector:
    """One row of a `FeatureFile`. A table of utterances has it in the column `vector`."""

    file: FeatureFile
    row: int

    def __repr__(self) -> str:
        return digest(self.file.content, self.row)


class GivenFeatures(Extractor):
    """Stands for the features that files give, which `features=table` chooses. It hears no audio.

    Parameters
    ----------
    columns : list of str
        Their names, which a run takes from its first file.
    """

    option = "table"
    columns: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        raise UserError("features=table extracts nothing from audio. Name a feature set.")

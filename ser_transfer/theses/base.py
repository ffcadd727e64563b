"""The base of tables and figures that need no classifier: `task=figure`."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ser_transfer.core.storage import Cache
from ser_transfer.corpora import Library
from ser_transfer.features import Extractor
from ser_transfer.features.extraction import Recordings
from ser_transfer.report.drawing import figure, for_paper
from ser_transfer.report.table import Place, Published, Table, pivot

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class FigureContext:
    """Holds the corpora, features and seeds that a figure may use, and its folder `out`."""

    title: str
    out: Path
    library: Library
    extractor: Extractor
    cache: Cache
    seeds: list[int]

    def figure(
        self, size: tuple[float, float], caption: str = ""
    ) -> AbstractContextManager["Figure"]:
        """Return a context that yields a figure of `size` inches, and saves it in `out`."""
        return figure(for_paper(self.out), self.title, size, caption)

    def features(self, table: pd.DataFrame) -> np.ndarray:
        """Return the features of a table's recordings, with a row for each."""
        return Recordings(table).features(self.extractor, self.cache)


class ThesisFigure(Published):
    """The base of a thesis' figures and tables that `task=figure` makes."""

    def corpora(self) -> list[str]:
        """Return the corpora that it reads, so that all missing ones can be named first."""
        return []

    def make(self, context: FigureContext) -> Table | None:
        """Draw its figure, if it has one, and return its table, if it has one."""
        raise NotImplementedError

    def table(
        self, context: FigureContext, labels: Sequence[str], texts: Mapping[Place, str]
    ) -> Table:
        """Return a table with each text at its place, beside any published figure."""
        return pivot(context.title, labels, texts, self.published)


class CorpusFigure(ThesisFigure):
    """The base of figures that compare several corpora.

    `of` maps the name that each is shown under to its reference, such as "ravdess:train".
    """

    of: dict[str, str]

    def corpora(self) -> list[str]:
        return list(self.of.values())

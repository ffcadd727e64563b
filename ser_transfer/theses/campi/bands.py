"""The partition and its bands, on one segment of speech (Campi, Figures 6.1, 6.2 and chapter 7)."""

from typing import Annotated

import numpy as np
from matplotlib.axes import Axes
from pydantic import Field

from ser_transfer.emd import EMD, Cells, Partition, instantaneous_frequency
from ser_transfer.emd.partition import band_of
from ser_transfer.features.emd_streams import IMFS
from ser_transfer.report.drawing import panels
from ser_transfer.report.modes import draw_partition
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext
from ser_transfer.theses.campi.cohort import RATE, CohortFigure, loud_segment


class BandLimited(CohortFigure):
    """Draws IMFs 1 to 3 of one segment beside their bands (Eq 6.35).

    `steps` adds the signal, the instantaneous frequencies, and the cells before and after the
    search.
    """

    partition: Partition
    steps: bool = False

    def make(self, context: FigureContext) -> None:
        signal = loud_segment(self._recordings(context).iloc[0])
        imfs = EMD().streams(signal, IMFS)
        hertz, peak = instantaneous_frequency(imfs, RATE), np.abs(imfs).max()
        titles = [
            "signal",
            "IMFs",
            "instantaneous frequencies",
            "even cells",
            "cells found",
            "bands",
        ]
        titles = [f"{n}. {t}" for n, t in enumerate(titles, 1)] if self.steps else titles[1::4]
        size = (9, 8 if self.steps else 4)
        with context.figure(size, self._caveat(context)) as canvas:
            places = panels(canvas, len(titles), 2)
            _draw_rows(places[1 if self.steps else 0], imfs / peak, "IMF")
            _draw_rows(places[-1], self.partition.band_limited(imfs) / peak, "band")
            if self.steps:
                _draw_rows(places[0], signal[None] / np.abs(signal).max(), "")
                start = _even(hertz, self.partition.bands, self.partition.time_cells)
                stages = (_even(hertz, 1, 1), start, self.partition.cells(hertz))
                for axes, cells in zip(places[2:5], stages, strict=True):
                    draw_partition(axes, hertz, cells, RATE)
            for axes, title in zip(places, titles, strict=True):
                axes.set_title(title)


class Partitions(CohortFigure):
    """Draws the cells that each of `partitions` finds, and tabulates how evenly they are filled."""

    partitions: Annotated[dict[str, Partition], Field(min_length=1)]

    def make(self, context: FigureContext) -> Table:
        imfs = EMD().streams(loud_segment(self._recordings(context).iloc[0]), IMFS)
        hertz, count = instantaneous_frequency(imfs, RATE), len(self.partitions)
        texts: dict[Place, str] = {}
        size = (9, 1 + 2.8 * -(-count // 2))
        with context.figure(size, self._caveat(context)) as canvas:
            for axes, name in zip(panels(canvas, count, 2), self.partitions, strict=True):
                cells = self.partitions[name].cells(hertz)
                draw_partition(axes, hertz, cells, RATE)
                axes.set_title(name)
                band = band_of(hertz, cells.frequency_edges)
                counts = [
                    np.histogram(np.nonzero(band == m)[1], edges)[0]
                    for m, edges in enumerate(cells.time_edges)
                ]
                cuts = ", ".join(f"{cut:.0f}" for cut in cells.frequency_edges[1:-1])
                texts[(name,), ("cuts (Hz)",)] = cuts
                texts[(name,), ("emptiest cell %",)] = f"{100 * np.min(counts) / hertz.size:.1f}"
                texts[(name,), ("fullest cell %",)] = f"{100 * np.max(counts) / hertz.size:.1f}"
            legend = axes.get_legend_handles_labels()
            canvas.legend(*legend, loc="outside right center", markerscale=8)
        return self.table(context, ["partition"], texts)


def _even(hertz: np.ndarray, bands: int, time_cells: int) -> Cells:
    """Return cells of equal height and width, from which the searches start."""
    times = np.linspace(0, hertz.shape[1] - 1, time_cells + 1)
    return Cells(np.linspace(hertz.max(), hertz.min(), bands + 1), np.tile(times, (bands, 1)))


def _draw_rows(axes: Axes, rows: np.ndarray, name: str) -> None:
    offsets = -2 * np.arange(len(rows))
    axes.plot(1000 * np.arange(rows.shape[1]) / RATE, rows.T + offsets, linewidth=0.5)
    axes.set_yticks(offsets, [f"{name} {k + 1}" if name else "" for k in range(len(rows))])
    axes.set(xlabel="time (ms)", xmargin=0.01, ylim=(offsets[-1] - 1.3, 1.3))

"""Plots of IMFs: their traces, the Hilbert spectrum, and the time-frequency partition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from ser_transfer.emd import Cells, analytic_signal
from ser_transfer.emd.hilbert import frequency_of
from ser_transfer.report.drawing import COLOURS, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TRACE_COLUMNS = 1500
SPECTRUM_COLUMNS, SPECTRUM_ROWS = 500, 160
OCTAVES = 9  # below the Nyquist frequency
DECIBELS = 60


@dataclass
class Overview:
    """A decomposition at the resolution of a plot, so that its size is the same at any length."""

    samples: int
    rate: float
    lows: np.ndarray  # (signal + IMFs + residue, columns)
    highs: np.ndarray
    energy: np.ndarray  # (frequencies, columns)

    @classmethod
    def of(cls, blocks: Iterable[np.ndarray], shape: tuple[int, int], rate: float) -> Self:
        """Return the overview of a decomposition of this `shape`, from blocks of its columns."""
        height, samples = shape
        lows = np.full((height + 1, min(samples, TRACE_COLUMNS)), np.inf)
        energy = np.zeros((SPECTRUM_ROWS, min(samples, SPECTRUM_COLUMNS)))
        overview, start = cls(samples, rate, lows, -lows, energy), 0
        for rows in blocks:
            times = np.arange(start, start := start + rows.shape[1])
            overview._add_traces(np.vstack([rows.sum(axis=0), rows]), times)
            for imf in rows[:-1]:
                overview._add_energy(imf, times)
        return overview

    def _add_traces(self, traces: np.ndarray, times: np.ndarray) -> None:
        columns = times * self.lows.shape[1] // self.samples
        firsts = np.flatnonzero(np.diff(columns, prepend=-1))
        for extreme, kept in (np.minimum, self.lows), (np.maximum, self.highs):
            span = kept[:, columns[0] : columns[-1] + 1]
            extreme(span, extreme.reduceat(traces, firsts, axis=1), out=span)

    def _add_energy(self, imf: np.ndarray, times: np.ndarray) -> None:
        analytic = analytic_signal(imf)
        octaves = np.log2(np.maximum(2 * frequency_of(analytic), 1e-9)) + OCTAVES
        rows = np.minimum((octaves * (SPECTRUM_ROWS / OCTAVES)).astype(int), SPECTRUM_ROWS - 1)
        columns = self.energy.shape[1]
        cells = rows.clip(0) * columns + times * columns // self.samples
        # Where a window lacks this IMF, the transform holds only its neighbours' leakage.
        weights = np.abs(analytic).astype(float) ** 2 * ((octaves > 0) & (imf != 0))
        self.energy += np.bincount(cells, weights, self.energy.size).reshape(self.energy.shape)


def plot_decomposition(paths: Sequence[Path], overview: Overview, title: str = "") -> None:
    """Save a figure of the traces above the Hilbert spectrum to each path."""
    heights = [0.42 * len(overview.lows), 2.8]
    caption = "Each trace is scaled to its peak, given on the right. Jumps are where windows meet."
    with figure(paths, title, (8, sum(heights) + 0.8), caption) as canvas:
        traces, spectrum = canvas.subplots(2, sharex=True, height_ratios=heights)
        draw_traces(traces, overview)
        draw_hilbert_spectrum(spectrum, overview)


def draw_traces(axes: "Axes", overview: Overview) -> None:
    """Draw the signal, each IMF and the residue below one another, each scaled to its peak."""
    count, columns = overview.lows.shape
    seconds = np.arange(columns) * overview.samples / columns / overview.rate
    peaks = np.maximum(overview.highs, -overview.lows).max(axis=1)
    for k, (low, high, peak) in enumerate(zip(overview.lows, overview.highs, peaks, strict=True)):
        scale, colour = 0.47 / (peak or 1), COLOURS[0] if 0 < k < count - 1 else "0.25"
        axes.fill_between(seconds, low * scale - k, high * scale - k, color=colour, linewidth=0.5)
        axes.text(1.01, -k, f"{peak:.2g}", va="center", transform=axes.get_yaxis_transform())
    names = ["signal", *(f"IMF {k}" for k in range(1, count - 1)), "residue"]
    axes.set_yticks(-np.arange(count), names)
    axes.set_ylim(0.45 - count, 0.55)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def draw_hilbert_spectrum(axes: "Axes", overview: Overview) -> None:
    """Draw the IMFs' energy in dB over time and instantaneous frequency."""
    relative = overview.energy / (overview.energy.max() or 1)
    decibels = 10 * np.log10(np.maximum(relative, 10 ** (-DECIBELS / 10)))
    extent = (0, overview.samples / overview.rate, -OCTAVES, 0)
    image = axes.imshow(
        decibels, "magma_r", aspect="auto", vmin=-DECIBELS, vmax=0, origin="lower", extent=extent
    )
    image.set(interpolation="nearest")  # smoothing would triple the file, and the time to pack it
    octaves = np.arange(-OCTAVES, 1)
    axes.set_yticks(octaves, [f"{hertz:.0f}" for hertz in (overview.rate * 2.0 ** (octaves - 1))])
    axes.set(xlabel="time (s)", ylabel="instantaneous frequency (Hz)", title="Hilbert spectrum")
    axes.figure.colorbar(image, axes.inset_axes((1.01, 0, 0.015, 1)), label="energy (dB)")


def plot_partition(
    paths: Sequence[Path], frequencies: np.ndarray, cells: Cells, rate: float, title: str = ""
) -> None:
    """Save a figure of a partition's cells over the instantaneous frequencies that they divide.

    Parameters
    ----------
    paths : sequence of Path
        The files to write. Each suffix gives the format, such as .png or .pdf.
    frequencies : ndarray of shape (IMFs, samples)
        The instantaneous frequencies in Hz.
    cells : Cells
        What a partition's `cells` returns for those frequencies.
    rate : float
        The sample rate in Hz.
    title : str
        The figure's heading.
    """
    with figure(paths, title, (7, 4)) as canvas:
        axes = canvas.subplots()
        draw_partition(axes, frequencies, cells, rate)
        canvas.legend(loc="outside right upper", markerscale=8)


def draw_partition(axes: "Axes", frequencies: np.ndarray, cells: Cells, rate: float) -> None:
    """Draw what `plot_partition` shows on the given axes."""
    milliseconds = 1000 * np.arange(frequencies.shape[1]) / rate
    for k, row in enumerate(frequencies, 1):
        axes.plot(milliseconds, row, ".", markersize=1, label=f"IMF {k}", rasterized=True)
    edges = cells.frequency_edges
    line = {"colors": "black", "linewidths": 1.0, "zorder": 3}
    axes.hlines(edges, 0, milliseconds[-1], **line)  # type: ignore[arg-type]
    for top, bottom, times in zip(edges[:-1], edges[1:], cells.time_edges, strict=True):
        axes.vlines(1000 * times / rate, bottom, top, **line)  # type: ignore[arg-type]
    # On a linear axis the lower bands of speech are too thin to see.
    axes.set_yscale("symlog", linthresh=rate / 50, linscale=0.5)
    ticks = np.append(0, rate / 2.0 ** np.arange(6, 0, -1))
    axes.set_yticks(ticks, [f"{hertz:.0f}" for hertz in ticks])
    axes.tick_params(which="minor", left=False)
    axes.set(xlabel="time (ms)", ylabel="instantaneous frequency (Hz)")
    axes.margins(0.01)

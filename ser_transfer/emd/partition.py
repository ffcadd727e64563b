"""The time-frequency partition of chapter 7, and the band-limited IMFs that it defines."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings
from ser_transfer.emd.hilbert import instantaneous_frequency
from ser_transfer.emd.samples import checked


class Cells(NamedTuple):
    """The edges of a time-frequency partition. Bands run from high to low, as IMFs do.

    Attributes
    ----------
    frequency_edges : array of shape (bands + 1,)
        The falling edges of the bands, in the unit of the frequencies.
    time_edges : array of shape (bands, time_cells + 1)
        The rising edges of each band's cells, in samples.

    Examples
    --------
    >>> cells = EqualCounts(bands=1, time_cells=2).cells(np.array([[10.0, 20, 30, 40, 50]]))
    >>> cells.frequency_edges.tolist(), cells.time_edges.tolist()
    ([50.0, 10.0], [[0.0, 2.0, 4.0]])
    """

    frequency_edges: np.ndarray
    time_edges: np.ndarray


class Partition(Settings):
    """The base of the ways to cut a segment's time-frequency plane into bands and cells.

    The points of the plane are the instantaneous frequencies, of shape (IMFs, samples). Those that
    are NaN, as of an IMF that the segment lacks, do not count. A subclass overrides `cuts`.

    Parameters
    ----------
    bands : int
        The number of frequency bands.
    time_cells : int
        The number of cells into which each band is cut along time.

    References
    ----------
    Campi (2021), chapter 7.
    """

    bands: PositiveInt = 3
    time_cells: PositiveInt = 4

    def cuts(self, points: np.ndarray, low: float, high: float, intervals: int) -> np.ndarray:
        """Return the `intervals - 1` rising cuts of an axis with points from `low` to `high`."""
        raise NotImplementedError

    def cells(self, frequencies: np.ndarray) -> Cells:
        """Return the edges of the bands and cells, for frequencies of shape (IMFs, samples)."""
        edges = self._frequency_edges(frequencies[~np.isnan(frequencies)])
        band = np.where(np.isnan(frequencies), -1, band_of(frequencies, edges).astype(int))
        last = frequencies.shape[1] - 1
        times = [np.nonzero(band == m)[1] for m in range(self.bands)]
        return Cells(edges, np.array([self._edges(t, 0, last, self.time_cells) for t in times]))

    def band_limited(self, imfs: ArrayLike, frequencies: ArrayLike | None = None) -> np.ndarray:
        """Return the band-limited IMFs of Eq. 6.35, which have the same sum as the IMFs.

        The shape goes from (..., IMFs, samples) to (..., bands, samples), and each segment has its
        own partition. Each sample of an IMF goes to the band of its instantaneous frequency, which
        is found by FFT unless `frequencies` gives it.
        """
        x = checked(imfs)
        if x.ndim < 2 or (frequencies is not None and np.shape(frequencies) != x.shape):
            raise UserError(
                f"The IMFs have the shape {x.shape}. Pass (IMFs, samples) or (segments, IMFs, "
                "samples), and any frequencies in the same shape."
            )
        segments = x.reshape(-1, *x.shape[-2:])
        given = None if frequencies is None else np.reshape(frequencies, segments.shape)
        out = np.empty((len(segments), self.bands, x.shape[-1]), np.result_type(x, np.float32))
        for index, segment in enumerate(segments):
            f = instantaneous_frequency(segment) if given is None else given[index]
            counted = segment.any(axis=1, keepdims=True) & ~np.isnan(f)
            band = band_of(f, self._frequency_edges(f[counted]))
            for m in range(self.bands):
                np.sum(segment * (band == m), axis=0, out=out[index, m])
        return out.reshape(*x.shape[:-2], *out.shape[1:])

    def _frequency_edges(self, points: np.ndarray) -> np.ndarray:
        low, high = (points.min(), points.max()) if len(points) else (0, 0)
        return self._edges(points, low, high, self.bands)[::-1]

    def _edges(self, points: np.ndarray, low: float, high: float, intervals: int) -> np.ndarray:
        if not len(points) or low == high:
            return np.linspace(low, high, intervals + 1)
        return np.array([low, *self.cuts(points, low, high, intervals), high], float)


class EqualCounts(Partition):
    """Cuts at quantiles, which is the exact answer to the thesis' aim of equally full cells.

    The settings are those of `Partition`.

    Examples
    --------
    >>> EqualCounts().cuts(np.array([1, 2, 3, 10, 20, 30]), low=1, high=30, intervals=3).tolist()
    [2, 10]
    """

    def cuts(self, points: np.ndarray, low: float, high: float, intervals: int) -> np.ndarray:
        return np.sort(points)[(np.arange(1, intervals) * len(points) - 1) // intervals]


def band_of(frequencies: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return each point's band, counted from the highest. A point on a cut is in the lower one."""
    band = np.zeros(frequencies.shape, np.min_scalar_type(len(edges)))
    for cut in edges[1:-1].tolist():
        band += frequencies <= cut
    return band

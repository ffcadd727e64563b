"""The feature library of Campi's Table 4.1."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.emd import instantaneous_frequency, spline_coefficients
from ser_transfer.features.streams import StreamExtractor

Kind = Literal["samples", "frequency", "spline"]
Statistic = Literal["mean", "variance", "min", "max", "kurtosis", "skewness", "rms"]
PARTS = {"samples": [""], "frequency": [""], "spline": ["b_", "c_", "d_"]}


class Series(StreamExtractor):
    """Describes each stream by its samples, instantaneous frequency and spline coefficients.

    A block of columns is one kind of series of one stream. The other settings are those of
    `StreamExtractor`.

    Parameters
    ----------
    series : tuple of {"samples", "frequency", "spline"}
        The kinds of series. "frequency" is in hertz, and "spline" gives the three series b, c and
        d.
    statistics : tuple of {"mean", "variance", "min", "max", "kurtosis", "skewness", "rms"}
        What summarises each window of a series. With none, the series themselves are the features,
        which needs a `length`.
    windows : int
        The number of equal parts into which each series is cut.
    median_seconds : float
        The length of the running median that smooths the frequency, or 0 for none.

    References
    ----------
    Campi (2021), Table 4.1.

    Examples
    --------
    >>> means = Series(series=["samples"], statistics=["mean"], windows=2)
    >>> means.names, means.transform([np.repeat([0.25, 0.5], 800)]).tolist()
    (['raw/samples_mean0', 'raw/samples_mean1'], [[0.25, 0.5]])
    """

    series: Annotated[tuple[Kind, ...], Field(min_length=1)] = get_args(Kind)
    statistics: tuple[Statistic, ...] = get_args(Statistic)
    windows: Annotated[PositiveInt, Field(le=1000)] = 10
    median_seconds: Annotated[NonNegativeFloat, Field(le=1)] = 0.002

    def __post_init__(self) -> None:
        super().__post_init__()
        self.series = tuple(dict.fromkeys(self.series))
        if not (self.statistics or self.length):
            raise UserError("Whole series need one length for all. Set length, or statistics.")

    @property
    def min_samples(self) -> int:  # type: ignore[override]
        return max(self.windows, super().min_samples)

    def _layout(self) -> list[tuple[str, Sequence[object]]]:
        summary = [f"{name}{window}" for name in self.statistics for window in range(self.windows)]
        steps = summary or range(self.length or 0)
        columns = {kind: [f"{p}{n}" for p in PARTS[kind] for n in steps] for kind in self.series}
        return [(f"{s}/{kind}", columns[kind]) for s in self.stream_names for kind in self.series]

    def _describe(self, recordings: Iterator[np.ndarray]) -> np.ndarray:
        rows = ([self._of_stream(stream) for stream in streams] for streams in recordings)
        return np.stack([np.concatenate(row, axis=None, dtype=np.float32) for row in rows])

    def _of_stream(self, x: np.ndarray) -> np.ndarray:
        make = {
            "samples": lambda: x,
            "frequency": lambda: instantaneous_frequency(x, self.rate, "fft", self.median_seconds),
            "spline": lambda: spline_coefficients(x),
        }
        series = np.vstack([make[kind]() for kind in self.series])
        if not self.statistics:
            return series
        windows = series[:, : len(x) - len(x) % self.windows].reshape(len(series), self.windows, -1)
        found = _statistics(windows.astype(np.float64, copy=False))
        return np.stack([found[name] for name in self.statistics], axis=1)


def _statistics(windows: np.ndarray) -> dict[str, np.ndarray]:
    """Return each statistic along the last axis, by name.

    Kurtosis is not the excess. A constant has 0 for it and for skewness.
    """
    low, high, count = windows.min(-1), windows.max(-1), windows.shape[-1]
    mean = np.where(low == high, low, windows.mean(-1))
    centred = windows - mean[..., None]
    squares = centred * centred
    variance = squares.mean(-1)
    spread = np.where(variance > 0, variance, 1)
    return {
        "mean": mean,
        "variance": variance,
        "min": low,
        "max": high,
        "kurtosis": np.vecdot(squares, squares) / (count * spread**2),
        "skewness": np.vecdot(squares, centred) / (count * spread**1.5),
        "rms": np.sqrt(variance + mean**2),
    }

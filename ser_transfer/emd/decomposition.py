"""Empirical mode decomposition of whole signals, window by window."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from pydantic import Field, PositiveFloat, PositiveInt

from ser_transfer.core.cores import in_threads
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings, Share
from ser_transfer.emd.samples import checked_mono, near_unit_peak
from ser_transfer.emd.sifting import sift
from ser_transfer.emd.stopping import Limits

Stream = Literal["imf1", "imf2", "imf3", "last", "residual"]
STREAMS: tuple[Stream, ...] = get_args(Stream)
LEADING = STREAMS[:3]

MAX_WINDOW = 5_000_000
# Each IMF has about half the extrema of the one before, so no window comes near this.
MAX_IMFS = 64
BLOCK_SAMPLES = 500_000


class EMD(Settings):
    """Huang's empirical mode decomposition, as in chapter 3 of Campi (2021), with its defaults.

    The signal is cut into windows, each is decomposed on its own, and the rows are joined.
    """

    # In samples; None takes the signal whole.
    window: PositiveInt | None = 5000
    envelope: Literal["natural", "clamped", "akima", "segment_power", "b_spline"] = "natural"
    boundary: Literal["wave", "symmetric", "periodic"] = "wave"
    stop: Literal["mean_fluctuation", "cauchy", "energy_difference", "orthogonality", "fixed"] = (
        "mean_fluctuation"
    )
    max_imfs: Annotated[int, Field(gt=0, le=MAX_IMFS)] = 10
    max_sifts: PositiveInt = 50
    theta1: PositiveFloat = 0.05
    theta2: PositiveFloat = 0.5
    alpha: Share = 0.05
    sd: PositiveFloat = 0.3
    orthogonality: PositiveFloat = 1.05

    def decompose(self, signal: ArrayLike, dtype: DTypeLike = np.float64) -> np.ndarray:
        """(max_imfs + 1, samples), summing to the signal. The residue is last.

        Row k is always IMF k + 1, and zero in a window that has fewer.
        """

        def place(rows: np.ndarray, out: np.ndarray) -> None:
            out[: len(rows) - 1], out[-1] = rows[:-1], rows[-1]

        return self._joined(signal, self.max_imfs, self.max_imfs + 1, place, dtype)

    def streams(
        self, signal: ArrayLike, names: Sequence[Stream] = STREAMS, dtype: DTypeLike = np.float64
    ) -> np.ndarray:
        """(len(names), samples): of IMFs 1 to 3, each window's last IMF, and the residual.

        An IMF that a window lacks is zero. Sifting ends at the deepest IMF that `names` needs.
        """
        if not names or not set(names) <= set(STREAMS):
            raise UserError(f"The streams {names} are unknown. Choose among {', '.join(STREAMS)}.")
        depth = max(LEADING.index(name) + 1 if name in LEADING else self.max_imfs for name in names)

        def place(rows: np.ndarray, out: np.ndarray) -> None:
            found = dict(zip(LEADING, rows[:-1], strict=False))
            found["last"], found["residual"] = rows[-2] if len(rows) > 1 else 0, rows[-1]
            for stream, name in zip(out, names, strict=True):
                stream[:] = found.get(name, 0)

        return self._joined(signal, min(depth, self.max_imfs), len(names), place, dtype)

    def blocks(self, signal: ArrayLike, dtype: DTypeLike = np.float64) -> Iterator[np.ndarray]:
        """The columns of `decompose`, a few windows at a time, for signals too long to hold."""
        x = checked_mono(signal)
        window = self._window(len(x))
        step = window * max(BLOCK_SAMPLES // window, 1)
        return (self.decompose(x[start : start + step], dtype) for start in range(0, len(x), step))

    def _joined(
        self,
        signal: ArrayLike,
        depth: int,
        height: int,
        place: Callable[[np.ndarray, np.ndarray], None],
        dtype: DTypeLike,
    ) -> np.ndarray:
        x = checked_mono(signal)
        window = self._window(len(x))
        out = np.zeros((height, len(x)), dtype)

        def fill(start: int) -> None:
            span = slice(start, start + window)
            place(self._window_rows(x[span], depth), out[:, span])

        in_threads(fill, range(0, len(x), window))
        return out

    def _window(self, samples: int) -> int:
        window = min(self.window or samples, samples)
        if window > MAX_WINDOW:
            raise UserError(
                f"{window:,} samples are too many to sift as one window; the limit is "
                f"{MAX_WINDOW:,}. Set a window, such as 5000. EMD().blocks(signal) then "
                "decomposes a signal of any length in little memory."
            )
        return window

    def _window_rows(self, x: np.ndarray, depth: int) -> np.ndarray:
        x, scale = near_unit_peak(x)
        rows = self._sift(x, depth)
        return np.multiply(rows, scale, out=rows)

    def _sift(self, x: np.ndarray, depth: int) -> np.ndarray:
        limits = Limits(self.theta1, self.theta2, self.alpha, self.sd, self.orthogonality)
        return sift(x, self.envelope, self.boundary, self.stop, depth, self.max_sifts, limits)


def decompose(signal: ArrayLike, **settings: Any) -> np.ndarray:
    """The IMFs that the signal has, one a row from fast to slow, and then the residue.

    Takes the settings of `EMD`. The signal is sifted whole unless `window` is given.
    """
    settings.setdefault("window", None)
    rows = EMD(**settings).decompose(signal)
    count = np.count_nonzero(rows[:-1].any(axis=1))
    rows[count] = rows[-1]
    return rows[: count + 1]

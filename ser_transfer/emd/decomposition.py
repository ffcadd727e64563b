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

# The names that `EMD.streams` takes: IMFs 1 to 3, the last IMF of each window, and the residue
Stream = Literal["imf1", "imf2", "imf3", "last", "residual"]
STREAMS: tuple[Stream, ...] = get_args(Stream)
LEADING = STREAMS[:3]

MAX_WINDOW = 5_000_000
# Each IMF has about half the extrema of the one before, so no window comes near this.
MAX_IMFS = 64
BLOCK_SAMPLES = 500_000


class EMD(Settings):
    """Splits a signal into intrinsic mode functions (IMFs), from fast to slow, and a residue.

    This is Huang's empirical mode decomposition, with the defaults of Campi's thesis. The signal is
    cut into windows, each is decomposed on its own, and the rows are joined. A sift subtracts the
    mean of the upper and lower envelope, and is repeated until the stopping rule is met.

    Parameters
    ----------
    window : int or None
        The number of samples that are sifted together. None takes the signal whole.
    envelope : {"natural", "clamped", "akima", "segment_power", "b_spline"}
        The curve through the extrema: a natural cubic spline, one with level ends, Akima's spline,
        spliced power curves, or a B-spline series on all extrema.
    boundary : {"wave", "symmetric", "periodic"}
        How the extrema continue past a window's ends: by repeating the outermost maximum and
        minimum, by mirroring the signal, or by repeating the signal.
    stop : {"mean_fluctuation", "energy_difference", "orthogonality", "cauchy", "fixed"}
        When the sifting of an IMF ends.

        - "mean_fluctuation": the envelopes' mean is small beside their amplitude, and the numbers
          of extrema and zero crossings differ by at most one.
        - "energy_difference": that holds, and another sift would not lessen the error in energy.
        - "orthogonality": the first rule holds, and the index of Eq. 3.32 has reached its limit.
        - "cauchy": a sift changes the mode little.
        - "fixed": `max_sifts` are done.
    max_imfs : int
        The largest number of IMFs.
    max_sifts : int
        The largest number of sifts for each IMF, under any rule.
    theta1, theta2, alpha : float
        The envelopes' mean is small if its ratio to their amplitude is under `theta1` on all but a
        share `alpha` of the samples, and under `theta2` on all.
    sd : float
        The limit of "cauchy" on the energy of a sift's change, as a share of the mode's energy.
    orthogonality : float
        The limit of the rule "orthogonality".

    References
    ----------
    Campi (2021), chapter 3: section 3.6 for the stopping rules, and 3.7 for the envelopes.

    Examples
    --------
    >>> signal = np.sin(np.arange(400)) + np.sin(np.arange(400) / 10)
    >>> rows = EMD(max_imfs=3).decompose(signal)
    >>> rows.shape, np.allclose(rows.sum(axis=0), signal)
    ((4, 400), True)
    """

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
        """Return the IMFs and then the residue, (max_imfs + 1, samples), which sum to the signal.

        Row k is always IMF k + 1, and zero in a window that has fewer.
        """

        def place(rows: np.ndarray, out: np.ndarray) -> None:
            out[: len(rows) - 1], out[-1] = rows[:-1], rows[-1]

        return self._joined(signal, self.max_imfs, self.max_imfs + 1, place, dtype)

    def streams(
        self, signal: ArrayLike, names: Sequence[Stream] = STREAMS, dtype: DTypeLike = np.float64
    ) -> np.ndarray:
        """Return the named streams of the signal, of shape (len(names), samples).

        "imf1" to "imf3" are the first IMFs, "last" is each window's last IMF, and "residual" is the
        residue. An IMF that a window lacks is zero. Sifting ends at the deepest IMF that `names`
        needs.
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
        """Yield the columns of `decompose` a few windows at a time, for very long signals."""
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
    """Return the IMFs that the signal has, one a row from fast to slow, and then the residue.

    Parameters
    ----------
    signal : array of shape (samples,)
        Real, finite values.
    **settings
        The settings of `EMD`. The signal is sifted whole unless `window` is given.

    Examples
    --------
    >>> fast, slow = np.sin(np.arange(400) / 2), np.sin(np.arange(400) / 20)
    >>> imfs = decompose(fast + slow)
    >>> np.allclose(imfs[0, 50:-50], fast[50:-50], atol=0.05)
    True
    """
    settings.setdefault("window", None)
    rows = EMD(**settings).decompose(signal)
    count = np.count_nonzero(rows[:-1].any(axis=1))
    rows[count] = rows[-1]
    return rows[: count + 1]

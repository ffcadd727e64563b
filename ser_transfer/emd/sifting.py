"""The sifting loop (Algorithm 10), compiled for the envelope and the rules that were chosen."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from ser_transfer.core.errors import UserError
from ser_transfer.emd.compiling import kernel
from ser_transfer.emd.envelopes import ENVELOPES, WORK_ROWS
from ser_transfer.emd.extrema import BOUNDARIES, FIRST, find_extrema
from ser_transfer.emd.lanes import LANES
from ser_transfer.emd.samples import checked_mono, near_unit_peak
from ser_transfer.emd.stopping import RULES, Limits

MIN_EXTREMA = 3


def sift(
    x: ndarray,
    envelope: str,
    boundary: str,
    stop: str,
    max_imfs: int,
    max_sifts: int,
    limits: Limits,
) -> ndarray:
    """Return the IMFs that one window has, and then its residue. Its peak must be near 1."""
    rows = np.empty((max_imfs + 1, len(x)))
    rows[0] = x
    count = _loop(envelope, boundary, stop)(rows, _scratch(len(x)), max_sifts, limits)
    return rows[: count + 1]


def envelopes_of(signal: ArrayLike, envelope: str = "natural", boundary: str = "wave") -> ndarray:
    """Return the upper and the lower envelope that the first sift draws, of shape (2, samples).

    Parameters
    ----------
    signal : array of shape (samples,)
        A signal with at least three extrema.
    envelope : {"natural", "clamped", "akima", "segment_power", "b_spline"}
        The curve through the extrema, as for `EMD`.
    boundary : {"wave", "symmetric", "periodic"}
        How the extrema continue past the ends, as for `EMD`.

    Examples
    --------
    >>> upper, lower = envelopes_of(np.tile([0, 2, 0, -1], 10))
    >>> np.allclose(upper, 2), np.allclose(lower, -1)
    (True, True)
    """
    x, scale = near_unit_peak(checked_mono(signal))
    scratch = _scratch(len(x))
    if not _loop(envelope, boundary, "fixed")(np.array([x, x]), scratch, 1, Limits(*[0.0] * 5)):
        raise UserError(f"The signal has no envelopes: they need {MIN_EXTREMA} extrema.")
    curves = scratch[2:4, : len(x)]
    return scale * curves[np.argsort(-curves.sum(axis=1))]


def _scratch(samples: int) -> ndarray:
    """Return empty rows for the knots' times and values, the two envelopes, and their working.

    There is room for a knot at every sample and in both margins, and for a piece's overrun.
    """
    return np.empty((4 + WORK_ROWS, samples + 2 * FIRST + LANES))


@cache
def _loop(envelope: str, boundary: str, stop: str) -> Callable[..., int]:
    draw, extend, sift_once = ENVELOPES[envelope], BOUNDARIES[boundary], RULES[stop]

    def loop(rows: ndarray, scratch: ndarray, max_sifts: int, limits: Limits) -> int:
        t, v, curves, work = scratch[0], scratch[1], scratch[2:4], scratch[4:]
        n = rows.shape[1]
        for k in range(len(rows) - 1):
            mode, residue = rows[k], rows[k + 1]
            for i in range(n):
                residue[i] = mode[i]
            for sifts in range(max_sifts):
                extrema = find_extrema(mode, t[FIRST:], v[FIRST:])
                if extrema < MIN_EXTREMA:
                    if sifts == 0:
                        return k
                    break
                first, last = extend(mode, t, v, FIRST, FIRST + extrema)
                draw(t[first:last], v[first:last], work, curves, n)
                if sift_once(mode, curves[0], curves[1], residue, extrema, limits):
                    break
            for i in range(n):
                residue[i] -= mode[i]
        return len(rows) - 1

    return kernel(loop, draw, extend, sift_once)

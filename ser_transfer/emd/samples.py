"""What counts as a signal."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ser_transfer.core.errors import UserError


def checked(signal: ArrayLike) -> np.ndarray:
    """Return the signal as an array of real, finite numbers, or raise `UserError`.

    Time is its last axis.
    """
    x = np.asarray(signal)
    if x.dtype.kind not in "biuf":
        raise UserError(f"The signal holds {x.dtype} values. Pass real numbers.")
    if x.ndim == 0 or x.size == 0:
        raise UserError(f"The signal has the shape {x.shape}. Pass an array of samples.")
    # The extremes show any NaN or infinity, and need no copy of a long signal.
    if not (np.isfinite(x.min()) and np.isfinite(x.max())):
        first = np.isfinite(x).argmin()
        what = "NaN" if np.isnan(x.flat[first]) else "infinity"
        raise UserError(
            f"The signal holds {what} at sample {first % x.shape[-1]}. "
            "Cut such samples out or replace them, for example with numpy.nan_to_num."
        )
    return x


def checked_mono(signal: ArrayLike) -> np.ndarray:
    """Return the signal as `checked` does, but refuse any that is not one-dimensional."""
    x = checked(signal)
    if x.ndim != 1:
        raise UserError(
            f"The signal has the shape {x.shape}. Pass one channel, as a one-dimensional array."
        )
    return x


def near_unit_peak(x: np.ndarray) -> tuple[np.ndarray, float]:
    """Return x / scale as float64, and the scale, which is a power of two near the peak.

    A power of two scales without rounding, and this one keeps squares from overflow and underflow.
    """
    x = x.astype(np.float64)
    exponent = math.frexp(max(x.max(), -x.min()))[1]
    scale = 2.0 ** min(max(exponent, -1000), 1000)
    x *= 1 / scale
    return x, scale

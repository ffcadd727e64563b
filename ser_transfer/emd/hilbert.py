"""The Hilbert transform, and the instantaneous amplitude and frequency (section 3.3)."""

from typing import Literal

import numpy as np
import scipy.fft
from numpy.typing import ArrayLike

from ser_transfer.core.errors import UserError
from ser_transfer.emd.samples import checked
from ser_transfer.emd.spline import spline_hilbert

Method = Literal["fft", "spline"]


def fft_hilbert(x: np.ndarray) -> np.ndarray:
    """Return the Hilbert transform along the last axis, taking the signal as periodic."""
    # The inverse transform ignores the imaginary parts at 0 Hz and at the Nyquist frequency.
    return scipy.fft.irfft(-1j * scipy.fft.rfft(x), x.shape[-1])


TRANSFORMS = {"fft": fft_hilbert, "spline": spline_hilbert}


def analytic_signal(signal: ArrayLike, method: Method = "fft") -> np.ndarray:
    """Return the analytic signal x + i H[x], whose magnitude is the instantaneous amplitude.

    Parameters
    ----------
    signal : array of shape (..., samples)
        The real signal x.
    method : {"fft", "spline"}
        How the Hilbert transform H is taken. "fft" treats the signal as periodic. "spline" is the
        exact transform of the natural spline through the samples, taken as zero outside them.

    References
    ----------
    Campi (2021), section 3.3, and Eqs. 3.12 and 3.13 for the spline.

    Examples
    --------
    >>> tone = 3 * np.cos(2 * np.pi * np.arange(100) / 10)
    >>> np.allclose(abs(analytic_signal(tone)), 3)
    True
    """
    if method not in TRANSFORMS:
        raise UserError(f"There is no method '{method}'. Choose among {', '.join(TRANSFORMS)}.")
    x = checked(signal)
    x = x.astype(np.result_type(x, np.float32), copy=False)
    return x + 1j * TRANSFORMS[method](x)


def frequency_of(analytic: np.ndarray) -> np.ndarray:
    """Return central differences of the unwrapped phase, in cycles a sample, from 0 to 0.5."""
    steps = np.diff(np.angle(analytic)) / (2 * np.pi)
    steps -= np.rint(steps)
    cycles = np.zeros(analytic.shape, steps.dtype)
    cycles[..., 1:] = steps
    cycles[..., :-1] += steps
    cycles[..., 1:-1] /= 2
    return np.clip(cycles, 0, 0.5, out=cycles)


def instantaneous_frequency(
    signal: ArrayLike, rate: float = 1.0, method: Method = "fft", median_seconds: float = 0.0
) -> np.ndarray:
    """Return the frequency at each sample, in hertz, between 0 and the Nyquist frequency.

    Parameters
    ----------
    signal : array of shape (..., samples)
        One or more oscillations, such as IMFs.
    rate : float
        The sample rate in hertz.
    method : {"fft", "spline"}
        How the Hilbert transform is taken, as for `analytic_signal`.
    median_seconds : float
        The length of a running median that smooths the result, or 0 for none. The thesis uses
        0.002.

    References
    ----------
    Campi (2021), Eq. 3.11.

    Examples
    --------
    >>> tone = np.sin(2 * np.pi * 50 * np.arange(1000) / 1000)
    >>> np.allclose(instantaneous_frequency(tone, rate=1000), 50)
    True
    """
    frequency = frequency_of(analytic_signal(signal, method)) * rate
    if half_width := round(median_seconds * rate / 2):
        from scipy.ndimage import median_filter

        # Row by row, because scipy's fast median is for one dimension only.
        for row in np.ndindex(frequency.shape[:-1]):
            frequency[row] = median_filter(frequency[row], 2 * half_width + 1, mode="nearest")
    return frequency

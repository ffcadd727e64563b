"""A signal as the natural cubic spline through its samples, and that spline's Hilbert transform."""

import numpy as np
from numpy.typing import ArrayLike

from ser_transfer.emd.samples import checked

# Pieces further away than this are summed as a series, where the closed form would cancel.
NEAR = 8
SERIES_TERMS = 18


def spline_coefficients(signal: ArrayLike) -> np.ndarray:
    """Return the coefficients b, c and d of the natural cubic spline through the samples.

    From sample i to the next, the spline is x[i] + b[i] u + c[i] u² + d[i] u³, with u in samples.
    Past the last sample it goes on as a straight line.

    Parameters
    ----------
    signal : array of shape (..., samples)
        The signal x.

    Returns
    -------
    array of shape (3, ..., samples)

    References
    ----------
    Campi (2021), Table 4.1.

    Examples
    --------
    >>> b, c, d = spline_coefficients([0, 2, 4, 6])
    >>> b.tolist(), np.allclose([c, d], 0)
    ([2.0, 2.0, 2.0, 2.0], True)
    """
    from scipy.linalg import solveh_banded

    x = checked(signal).astype(np.float64)
    n = x.shape[-1]
    b, c, d = coefficients = np.zeros((3, *x.shape))
    if n > 2:
        bends = 3 * np.diff(x, 2).reshape(-1, n - 2)
        bands = np.repeat([[4.0], [1.0]], n - 2, axis=1)[: n - 2]
        c.reshape(-1, n)[:, 1:-1] = solveh_banded(bands, bends.T, lower=True).T
    if n > 1:
        d[..., :-1] = np.diff(c) / 3
        b[..., :-1] = np.diff(x) - c[..., :-1] - d[..., :-1]
        b[..., -1] = b[..., -2] + 2 * c[..., -2] + 3 * d[..., -2]
    return coefficients


def power_transforms(t: np.ndarray) -> np.ndarray:
    """Return the Hilbert transforms of 1, u, u² and u³ on [0, 1] at the times t (Eq. 3.13).

    The shape is (4, len(t)). At a knot the logarithm of zero is left out, for it cancels against
    the next piece's.
    """
    near = np.abs(t) <= NEAR
    close, inverse = t[near], 1 / t[~near]
    transforms = np.empty((4, len(t)))
    distances = np.abs([close, close - 1])
    logs = np.log(np.where(distances > 0, distances, 1))
    transform = logs[0] - logs[1]
    for power, row in enumerate(transforms):
        row[near] = transform
        series = 1 / (power + 1 + np.arange(SERIES_TERMS))
        row[~near] = inverse * np.polyval(series[::-1], inverse)
        transform = close * transform - 1 / (power + 1)
    return transforms / np.pi


def spline_hilbert(x: np.ndarray) -> np.ndarray:
    """Return the Hilbert transform of the spline through x, at the samples (Eq. 3.12).

    The knots are evenly spaced, so the sum is four convolutions.
    """
    import scipy.fft

    n = x.shape[-1]
    size = scipy.fft.next_fast_len(2 * n, real=True)
    kernels = scipy.fft.rfft(power_transforms(np.arange(1.0 - n, n)), size)
    series = [x.astype(np.float64), *spline_coefficients(x)]
    spectrum = sum(
        scipy.fft.rfft(coefficients[..., :-1], size) * kernel
        for coefficients, kernel in zip(series, kernels, strict=True)
    )
    return scipy.fft.irfft(spectrum, size)[..., n - 1 : 2 * n - 1].astype(x.dtype)

"""The five stationary kernels of Campi's Table 4.3 and Eq 4.69, and grids of their parameters."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any, Literal

import numpy as np

Family = Literal[
    "squared_exponential", "rational_quadratic", "periodic", "locally_periodic", "spectral_mixture"
]
Candidate = tuple[Family, tuple[float, ...]]


def _at(lags: np.ndarray, name: str, *parameters: float) -> np.ndarray:
    from sklearn.gaussian_process import kernels

    values = getattr(kernels, name)(*parameters)(np.reshape(lags, (-1, 1)), np.zeros((1, 1)))
    return values.reshape(np.shape(lags))


def squared_exponential(lags: np.ndarray, length: float) -> np.ndarray:
    """Return exp(-τ² / (2 length²)) at each lag τ."""
    return _at(lags, "RBF", length)


def rational_quadratic(lags: np.ndarray, length: float, alpha: float) -> np.ndarray:
    """Return (1 + τ² / (2 alpha length²))^-alpha at each lag τ."""
    return _at(lags, "RationalQuadratic", length, alpha)


def periodic(lags: np.ndarray, smoothness: float, period: float) -> np.ndarray:
    """Return exp(-2 sin²(πτ / period) / smoothness²) at each lag τ."""
    return _at(lags, "ExpSineSquared", smoothness, period)


def locally_periodic(
    lags: np.ndarray, length: float, smoothness: float, period: float
) -> np.ndarray:
    """Return the product of the squared exponential and the periodic kernel at each lag."""
    return squared_exponential(lags, length) * periodic(lags, smoothness, period)


def spectral_mixture(lags: np.ndarray, frequency: float, variance: float) -> np.ndarray:
    """Return the kernel whose spectrum is one Gaussian peak with this mean and variance."""
    return np.exp(-2 * np.pi**2 * lags**2 * variance) * np.cos(2 * np.pi * lags * frequency)


KERNELS: dict[Any, Callable[..., np.ndarray]] = {
    kernel.__name__: kernel
    for kernel in (
        squared_exponential,
        rational_quadratic,
        periodic,
        locally_periodic,
        spectral_mixture,
    )
}


def _thesis(span: int) -> tuple[np.ndarray, np.ndarray, list[tuple[float, float]]]:
    """Return the lengths, periods and spectral peaks of Figures 4.4 and 4.5.

    A stretch of `span` samples is their unit of time.
    """
    peaks = [
        (mean / span, spread / span**2)
        for mean, spread in ((10, 0.5), (30, 0.5), (100, 1), (2, 5e-4))
    ]
    return span * np.array([0.25, 1, 3]), span * np.array([0.5, 7]), peaks


def _wide(span: int) -> tuple[np.ndarray, np.ndarray, list[tuple[float, float]]]:
    """Return lengths, periods and peaks at every scale from a sample to `span`, as speech needs."""
    lengths, periods = np.geomspace(0.5, span, 10), np.geomspace(2, 2 * span, 24)
    return lengths, periods, list(product(1 / periods, (2 * np.pi * lengths) ** -2))


GRIDS = {"thesis": _thesis, "wide": _wide}


@lru_cache(8)
def candidates(grid: str, span: int) -> dict[Candidate, np.ndarray]:
    """Return each kernel of a grid, in units of samples, with its values at lags below `span`."""
    lengths, periods, peaks = GRIDS[grid](span)
    smoothness, alphas = (0.25, 1, 3), (0.5, 7)
    parameters: dict[Family, Any] = {
        "squared_exponential": product(lengths),
        "rational_quadratic": product(lengths, alphas),
        "periodic": product(smoothness, periods),
        "locally_periodic": product(lengths, smoothness, periods),
        "spectral_mixture": peaks,
    }
    return {
        (family, tuple(map(float, point))): KERNELS[family](np.arange(span), *point)
        for family, points in parameters.items()
        for point in points
    }

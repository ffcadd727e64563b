"""Kernels for a sample covariance, `target`: by alignment (Eq 4.60) and by likelihood (Eq 6.15)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import toeplitz
from scipy.optimize import Bounds, minimize

from ser_transfer.classify.kernel.alignment import centred_alignment
from ser_transfer.classify.ratio.gp_kernels import KERNELS, Candidate, Family, candidates

# In the parameters' logarithms: the search's first step, and how far it may go
STEP, REACH = 0.5, 8


class Fit(NamedTuple):
    """A kernel with its likeliest variance and noise. The likeliest fit sorts first."""

    cost: float  # the deviance of a sample, less a constant
    kernel: Candidate
    variance: float
    noise: float


def gram(kernel: Candidate, span: int) -> np.ndarray:
    """Return the kernel's Gram matrix on `span` successive samples."""
    family, parameters = kernel
    return toeplitz(KERNELS[family](np.arange(span), *parameters))


def best_aligned(target: np.ndarray, families: Sequence[Family], grid: str) -> list[Candidate]:
    """Return each family's best aligned point of the grid, the best first."""
    alignments = {
        kernel: centred_alignment(toeplitz(values), target)
        for kernel, values in candidates(grid, len(target)).items()
        if kernel[0] in families
    }
    best: dict[Family, Candidate] = {}
    for kernel in sorted(alignments, key=alignments.__getitem__, reverse=True):
        best.setdefault(kernel[0], kernel)
    return list(best.values())


def scaled(target: np.ndarray, kernel: Candidate, ridges: np.ndarray) -> Fit:
    """Return the kernel with its likeliest variance and the likeliest of `ridges`.

    In the kernel's eigenbasis the variance has a closed form.
    """
    spectrum, basis = np.linalg.eigh(gram(kernel, len(target)))
    spectra = spectrum.clip(min=0) + ridges[:, None]
    variances = (np.vecdot(basis.T, basis.T @ target) / spectra).mean(axis=1)
    costs = np.log(variances[:, None] * spectra).mean(axis=1)
    best = costs.argmin()
    variance = float(variances[best])
    return Fit(float(costs[best]), kernel, variance, variance * float(ridges[best]))


def refined(target: np.ndarray, kernel: Candidate, ridges: np.ndarray) -> Fit:
    """Return the likeliest kernel of the same family that a local search finds."""

    def fit(logs: np.ndarray) -> Fit:
        return scaled(target, (kernel[0], tuple(np.exp(logs).tolist())), ridges)

    start = np.log(kernel[1])
    simplex = np.vstack([start, start - STEP * np.eye(len(start))])
    found = minimize(
        lambda logs: fit(logs).cost,
        start,
        method="Nelder-Mead",
        bounds=Bounds(start - REACH, start + REACH),
        options={"initial_simplex": simplex, "xatol": 0.1, "fatol": 2e-3, "maxfev": 80},
    )
    return fit(found.x)

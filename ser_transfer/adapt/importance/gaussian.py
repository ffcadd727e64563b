"""The Gaussian kernel exp(-|x - y|² / 2σ²), and the scale of its width σ."""

import math

import torch
from torch import Tensor

MEDIAN_ROWS = 128


def squared_distances(X: Tensor, Y: Tensor) -> Tensor:
    """Return the squared Euclidean distance from each row of X to each row of Y."""
    norms = [torch.linalg.vector_norm(rows, dim=1).square() for rows in (X, Y)]
    return torch.addmm(norms[1], X, Y.T, alpha=-2).add_(norms[0][:, None]).clamp_(min=0)


def log_kernel(distances: Tensor, width: float | Tensor) -> Tensor:
    """Return the kernel's logarithm from squared distances, which serve every width."""
    return distances * (-0.5 / width**2)


def exp_(logarithms: Tensor) -> Tensor:
    """Exponentiate in place, down to 1e-13, since denormal numbers would slow later products."""
    return logarithms.clamp_(min=-30).exp_()


def log_sum_exp(logarithms: Tensor, dim: int) -> Tensor:
    """Return what `torch.logsumexp` does, without its slow underflows."""
    peak = logarithms.amax(dim, keepdim=True)
    return exp_(logarithms - peak).sum(dim).log_() + peak.squeeze(dim)


def median_distance(source: Tensor, target: Tensor) -> float:
    """Return the median distance between source and target rows, from a subsample of each.

    It is taken across the domains, so that the kernel spans their gap however wide it is.
    """
    X, Y = (rows[:: math.ceil(len(rows) / MEDIAN_ROWS)] for rows in (source, target))
    distances = squared_distances(X, Y)
    apart = distances[distances > 1e-5 * Y.square().sum(dim=1)]  # the rest are duplicates
    return float(apart.median().sqrt()) if len(apart) else 1.0

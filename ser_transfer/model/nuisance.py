"""Damps the directions in which features follow the line, the room and a window's length."""

from typing import Self

import numpy as np

from ser_transfer.core.scales import moments
from ser_transfer.core.stage import Settings

RANK, BLOCK_ROWS = 64, 1024
# The variance along a direction, per feature, from which it is much damped
HALF_VARIANCE = 0.0075


class NuisanceProjection(Settings):
    """A soft projection that damps what the line, the room and a turn's length do to features.

    It learns from the differences between utterances and their degraded copies, in z-scores. A
    principal direction of those with the variance v is scaled by 1 / √(1 + v / v₀), where v₀ is
    `HALF_VARIANCE` times the number of features.

    Attributes
    ----------
    scale_ : ndarray of shape (features,)
        Each feature's standard deviation.
    directions_ : ndarray of shape (rank, features)
        The principal directions of the differences.
    cuts_ : ndarray of shape (rank,)
        The share of each direction that is taken out.

    References
    ----------
    Solomonoff, Campbell and Boardman (2005), on nuisance attribute projection.
    """

    learns = ["cuts_", "directions_", "scale_"]

    def fit(self, X: np.ndarray, degraded: np.ndarray) -> Self:
        """Learn from the features of some utterances, and those of a degraded copy of each."""
        self.scale_ = moments(X)[1].astype(np.float32)
        differences = (degraded - X) / self.scale_
        _, lengths, directions = np.linalg.svd(differences, full_matrices=False)
        variances = lengths[:RANK] ** 2 / len(X)
        self.directions_ = directions[:RANK].astype(np.float16)
        self.cuts_ = 1 - 1 / np.sqrt(1 + variances / (HALF_VARIANCE * X.shape[1]))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Return the features with the nuisance damped, on their own scale."""
        # In float64, so that no row's rounding depends on the rows beside it.
        (measure, mend), damped = self.factors(), np.empty_like(X)
        for start in range(0, len(X), BLOCK_ROWS):
            block = X[start : start + BLOCK_ROWS]
            damped[start : start + BLOCK_ROWS] = block - block @ measure.T @ mend
        return damped

    def factors(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the matrices A and B, each (rank, features), with which x loses x Aᵀ B."""
        directions = self.directions_.astype(float)
        return directions / self.scale_, self.cuts_[:, None] * directions * self.scale_

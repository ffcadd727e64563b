"""Tells recordings that are unlike all that a model has met."""

import copy
from typing import Self

import numpy as np

from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.stage import Settings

# A set's limit lies this much beyond the distance that holds this share of it.
MARGIN, SHARE = 1.25, 0.95


class Novelty(Settings):
    """A detector of turns that are unlike every set of features that a model has met.

    A turn's distance from a set is its root mean square z-score about that set's mean.

    Attributes
    ----------
    scale_ : ndarray of shape (features,)
        Each feature's standard deviation in the source.
    means_ : list of ndarray
        The mean of each set.
    limits_ : list of float
        For each set, the distance beyond which a turn is unlike it.
    """

    learns = ["limits_", "means_", "scale_"]

    def fit(self, X: np.ndarray) -> Self:
        """Learn the scale from a source's features, which are the first set."""
        self.scale_ = moments(X)[1]
        self.means_: list[np.ndarray] = []
        self.limits_: list[float] = []
        return self.having_met(X)

    def having_met(self, X: np.ndarray) -> Self:
        """Return a copy that knows one more set, such as degraded copies or a target."""
        wider, mean = copy.copy(self), X.mean(axis=0)
        limit = MARGIN * float(np.quantile(self._distances(X, mean), SHARE)) + 1e-9
        wider.means_, wider.limits_ = [*self.means_, mean], [*self.limits_, limit]
        return wider

    def ratios(self, X: np.ndarray) -> np.ndarray:
        """Return each row's distance in units of the limit, so that above 1 it is unfamiliar."""
        distances = np.stack([self._distances(X, mean) for mean in self.means_], axis=1)
        return (distances / self.limits_).min(axis=1)

    def _distances(self, X: np.ndarray, mean: np.ndarray) -> np.ndarray:
        Z = standardise(X, np.stack([mean, self.scale_]))
        return np.sqrt(np.einsum("ij,ij->i", Z, Z) / Z.shape[1])

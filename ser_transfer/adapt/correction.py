"""What a few labelled target examples say about a classifier's errors on all the others."""

from typing import Self

import numpy as np

from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample
from ser_transfer.core.stage import Stage

# The variance of what is particular to one example, against that which its neighbours share
NOISE = 0.5


class Correction(Stage):
    """A ridge regression of the errors that scores make on labelled examples of the target.

    It is the mean of a Gaussian process with a linear kernel about the target's mean. So it changes
    the scores of examples that resemble labelled ones, and leaves the others.

    Attributes
    ----------
    coef_ : ndarray of shape (scores, features)
    mean_ : ndarray of shape (features,)
        The mean of the target.
    held_out_ : ndarray of shape (target examples, scores)
        Each example's correction, to which its own label does not contribute. No model stores it.

    Examples
    --------
    >>> X = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])
    >>> correction = Correction().fit(X, np.array([0]), errors=np.array([[3.0]]))
    >>> correction.transform(X).ravel().round(2).tolist()
    [2.0, -2.0, 0.0, 0.0]
    """

    learns = ["coef_", "mean_"]

    def fit(self, X: np.ndarray, rows: np.ndarray, errors: np.ndarray) -> Self:
        """Learn from the whole target `X`, and what the scores of some `rows` lack."""
        self.mean_ = X.mean(axis=0, dtype=np.float32)
        sample = WeightedSample(np.asarray(X[rows], np.float32), np.ones(len(rows)), self.mean_)
        covariance = ShrunkCovariance([sample], NOISE / len(rows), self.device)
        self.coef_ = covariance.solve(errors.T @ (sample.X - self.mean_))
        self.held_out_ = self.transform(X)
        self.held_out_[rows] = covariance.leave_one_out(sample)(self.held_out_[rows], errors)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Return what to add to each row's scores."""
        return np.einsum("nd,kd->nk", X - self.mean_, self.coef_, dtype=np.float64, order="C")

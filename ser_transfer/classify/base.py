"""What a classifier must provide."""

from typing import ClassVar, Self

import numpy as np

from ser_transfer.core.scales import checked
from ser_transfer.core.stage import Stage


class Classifier(Stage):
    """Takes z-scores. `fit` sets `classes_`, the sorted labels."""

    # True rules out scaling and adapters, which would garble them.
    reads_waveforms: ClassVar[bool] = False

    def fit(
        self,
        X: np.ndarray,
        y: np.ndarray,
        sample_weight: np.ndarray | None = None,
        speakers: np.ndarray | None = None,
    ) -> Self:
        X = checked(X)
        self.classes_, codes = np.unique(y, return_inverse=True)
        weights = np.ones(len(X)) if sample_weight is None else np.asarray(sample_weight, float)
        self._fit(X, codes, weights, speakers)
        return self

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        """`codes` index `classes_`."""
        raise NotImplementedError

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """One score per class, also for two classes: (len(X), len(classes_))."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.decision_function(X).argmax(axis=1)]


class LinearClassifier(Classifier):
    """Learns `coef_`, (classes, features), and `intercept_`."""

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        X = self._map(checked(X, self.coef_.shape[1]))
        # einsum sums each row on its own, so a score does not depend on the other rows.
        return np.einsum("nd,kd->nk", X, self.coef_, dtype=np.float64, order="C") + self.intercept_

    def _keep(self, coef: np.ndarray, intercept: np.ndarray) -> None:
        self.coef_, self.intercept_ = coef, intercept

    def _map(self, X: np.ndarray) -> np.ndarray:
        return X


def balanced(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weights rescaled so that every class has the same total, as UAR asks. Same sum."""
    totals = np.bincount(codes, weights)
    return weights * (weights.sum() / np.count_nonzero(totals)) / totals[codes].clip(min=1e-300)

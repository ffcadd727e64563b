"""Any of scikit-learn's classifiers as one of ours."""

import inspect

import numpy as np

from ser_transfer.classify.base import Classifier, per_class
from ser_transfer.core.errors import UserError
from ser_transfer.core.wrapping import Wrapping

LEAST_PROBABILITY = 1e-3


class ScikitClassifier(Wrapping, Classifier):
    """Wraps a scikit-learn classifier. `evaluate` and `fit` do so by themselves.

    The scores are its `decision_function`, or else the logarithms of its probabilities. If it takes
    no `sample_weight`, an adapter's weights are applied by resampling.

    Parameters
    ----------
    estimator : a scikit-learn classifier
        It is cloned, and never fitted itself.

    Attributes
    ----------
    estimator_ : the fitted clone

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> model = ScikitClassifier(estimator=LogisticRegression()).fit([[0], [1]], ["calm", "loud"])
    >>> model.class_scores([[0.9]]).shape
    (1, 2)
    """

    learns = ["estimator_"]

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        estimator, y = self.clone().estimator, self.classes_[codes]
        try:
            if not np.ptp(weights):
                self.estimator_ = estimator.fit(X, y)
            elif "sample_weight" in inspect.signature(estimator.fit).parameters:
                self.estimator_ = estimator.fit(X, y, sample_weight=weights)
            else:
                of_each_class = np.unique(codes, return_index=True)[1]
                rows = np.r_[of_each_class, _resampled(weights)]
                self.estimator_ = estimator.fit(X[rows], y[rows])
        except ValueError as error:
            raise UserError(f"{type(estimator).__name__} cannot be fitted: {error}") from error

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        by_pairs = "ovo" in map(str, self.estimator_.get_params().values())
        if hasattr(self.estimator_, "decision_function") and not by_pairs:
            return per_class(self.estimator_.decision_function(X))
        if hasattr(self.estimator_, "predict_proba"):
            return np.log(self.estimator_.predict_proba(X) + LEAST_PROBABILITY)
        return np.asarray(self.estimator_.predict(X)[:, None] == self.classes_, float)


def _resampled(weights: np.ndarray) -> np.ndarray:
    """Return row indices by systematic resampling, which draws nothing at random."""
    marks = (np.arange(len(weights)) + 0.5) / len(weights)
    return np.searchsorted(np.cumsum(weights) / weights.sum(), marks)

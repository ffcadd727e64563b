"""Any of scikit-learn's classifiers as one of ours."""

import inspect
from typing import Any, Self

import numpy as np

from ser_transfer.classify.base import Classifier, per_class
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import name_of

LEAST_PROBABILITY = 1e-3


class ScikitClassifier(Classifier):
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
    estimator: Any

    @property
    def option(self) -> str:
        """The name that results give this classifier, which is the estimator's."""
        return name_of(self.estimator)

    def clone(self, **changes: Any) -> Self:
        """Return an unfitted copy. A setting that is not the wrapper's is the estimator's."""
        from sklearn.base import clone

        own = {name: changes.pop(name, value) for name, value in self.settings().items()}
        return type(self)(**own | {"estimator": clone(own["estimator"]).set_params(**changes)})

    def clone_with_shared(self, **shared: Any) -> Self:
        """Return an unfitted copy, in which every `random_state` takes the shared one."""
        names = [name for name in self.estimator.get_params() if name.endswith("random_state")]
        seeds = dict.fromkeys(names, shared["random_state"]) if "random_state" in shared else {}
        return self.clone(**seeds, device=shared.get("device", self.device))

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

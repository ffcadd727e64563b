"""What a classifier must provide."""

from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import checked
from ser_transfer.core.stage import Stage


class Member(NamedTuple):
    """One of the machines among which a classifier chose, with its scores for each class."""

    description: dict[str, Any]
    held_out: np.ndarray  # of the training rows, from the inner folds
    scores: np.ndarray


class Evidence(NamedTuple):
    """What a classifier's decisions rest on, for `decisions.npz`."""

    by_row: dict[str, np.ndarray]
    common: dict[str, np.ndarray]
    left_out: dict[str, int]  # counts of what training passed over


class Classifier(Stage):
    """The base of classifiers, which take z-scores and work in scikit-learn's tools.

    A subclass defines `fit`, which sets `classes_`, and `decision_function`, which gives a score
    for each class or, for two classes, also just the second one's margin. Ours define `_fit` and
    `class_scores` in their place.

    Attributes
    ----------
    classes_ : ndarray
        The sorted labels.
    n_features_in_ : int
        The number of columns that it was fitted on.

    Examples
    --------
    >>> class NearestMean(Classifier):
    ...     def fit(self, X, y, sample_weight=None, speakers=None):
    ...         self.classes_ = np.unique(y)
    ...         self.means_ = np.stack([X[y == name].mean(axis=0) for name in self.classes_])
    ...         return self
    ...
    ...     def decision_function(self, X):
    ...         return -np.linalg.norm(X[:, None] - self.means_, axis=2)
    >>> X, y = np.array([[-1.0], [1.0]]), np.array(["calm", "loud"])
    >>> NearestMean().fit(X, y).predict(X).tolist()
    ['calm', 'loud']
    """

    learns = ["classes_", "n_features_in_", "feature_names_in_"]
    # True rules out scaling and adapters, which would garble them.
    reads_waveforms: ClassVar[bool] = False

    def fit(
        self,
        X: np.ndarray,
        y: np.ndarray,
        sample_weight: np.ndarray | None = None,
        speakers: np.ndarray | None = None,
    ) -> Self:
        """Learn from examples in the rows of `X`, each with a label, a weight and a speaker."""
        vars(self).pop("feature_names_in_", None)
        if names := _column_names(X):
            self.feature_names_in_ = np.array(names, object)
        X, y = checked(X), _checked_labels(y, len(np.asarray(X)))
        if not X.size:
            lacking = "feature" if len(X) else "sample"
            raise UserError(
                f"X has 0 {lacking}(s) (shape={X.shape}) while a minimum of 1 is required."
            )
        weights = np.ones(len(X)) if sample_weight is None else np.asarray(sample_weight, float)
        if weights.shape != y.shape or not weights.any():
            raise UserError("sample_weight must hold a weight for each example, and not all zero.")
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.n_features_in_ = X.shape[1]
        self._fit(X, codes, weights, speakers)
        return self

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        """Learn from checked input, in which `codes` are the labels as indices into `classes_`."""
        raise NotImplementedError

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        """Return one score for each class, also for two classes: (len(X), len(classes_))."""
        if type(self).decision_function is Classifier.decision_function:
            raise NotImplementedError(f"{type(self).__name__} must define decision_function.")
        return per_class(self.decision_function(X))

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Return the scores as scikit-learn does: for two classes, the second one's margin."""
        scores = self.class_scores(self._as_fitted(X))
        return (scores[:, 1] - scores[:, 0]) / 2 if scores.shape[1] == 2 else scores

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the class with the highest score for each row."""
        best = self.class_scores(self._as_fitted(X)).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> float:
        """Return the accuracy, as scikit-learn's classifiers do. UAR is "balanced_accuracy"."""
        return float(np.average(self.predict(X) == np.ravel(y), weights=sample_weight))

    def for_z_scores(self) -> Self:
        """Return an unfitted copy that may rely on its input having been scaled."""
        return self.clone()

    def members(self, X: np.ndarray) -> dict[str, Member]:
        """Return the machines among which it chose, if any, each with its scores of `X`."""
        return {}

    def evidence(self, X: np.ndarray) -> Evidence | None:
        """Return what its decisions on the rows of `X` rest on, if it keeps such a thing."""
        return None

    def _as_fitted(self, X: np.ndarray) -> np.ndarray:
        names, fitted = _column_names(X), list(vars(self).get("feature_names_in_", ()))
        if names and fitted and names != fitted:
            raise UserError("X has other columns than in fit, or has them in another order.")
        return X

    def get_metadata_routing(self) -> Any:
        """Ask for `sample_weight`, where scikit-learn routes metadata. Importing skada makes it."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_is_fitted__(self) -> bool:
        return "classes_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


class LinearClassifier(Classifier):
    """A classifier whose scores are linear in its input.

    Attributes
    ----------
    coef_ : ndarray of shape (classes, features)
    intercept_ : ndarray of shape (classes,)
    """

    learns = ["coef_", "intercept_"]

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        X = self._map(checked(X, self.coef_.shape[1], type(self).__name__))
        # einsum sums each row on its own, so a score does not depend on the other rows.
        return np.einsum("nd,kd->nk", X, self.coef_, dtype=np.float64, order="C") + self.intercept_

    def _keep(self, coef: np.ndarray, intercept: np.ndarray) -> None:
        self.coef_, self.intercept_ = coef, intercept

    def _map(self, X: np.ndarray) -> np.ndarray:
        return X


def per_class(decisions: np.ndarray) -> np.ndarray:
    """Return scores with a column for each class, given those or the second class's margins."""
    decisions = np.asarray(decisions)
    return np.stack([-decisions, decisions], axis=1) if decisions.ndim == 1 else decisions


def balanced(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the weights rescaled, to the same sum, so that all classes have the same total."""
    totals = np.bincount(codes, weights)
    return weights * (weights.sum() / np.count_nonzero(totals)) / totals[codes].clip(min=1e-300)


def _column_names(X: object) -> list[str]:
    return [name for name in getattr(X, "columns", ()) if isinstance(name, str)]


def _checked_labels(y: np.ndarray | None, rows: int) -> np.ndarray:
    labels = np.asarray(y)
    if labels.shape == (rows, 1):
        from sklearn.utils import column_or_1d

        labels = column_or_1d(labels, warn=True)
    if labels.shape != (rows,):
        raise UserError(
            f"y should be a 1d array of {rows} labels, and has the shape {labels.shape}."
        )
    if labels.dtype.kind == "f" and not (np.isfinite(labels).all() and (labels % 1 == 0).all()):
        raise UserError("The labels are continuous, or hold NaN or inf. Give classes.")
    return labels

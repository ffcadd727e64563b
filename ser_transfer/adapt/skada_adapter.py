"""Any of skada's adapters as one of ours."""

import warnings
from typing import Any

import numpy as np

from ser_transfer.adapt.base import Adapter, Domain
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import checked
from ser_transfer.core.wrapping import Wrapping

# How skada marks the rows of each domain, and a label that is not known
SOURCE, TARGET, MASKED = 1, -2, -1
# Most hold a matrix of all pairs of examples, in several copies.
MOST_EXAMPLES = 20_000
PROBES = 16
# These read no labels, so cross-validation need fit them only once.
UNSUPERVISED = ("CORAL", "SubspaceAlignment", "OTMapping", "EntropicOTMapping", "LinearOTMapping")


class SkadaAdapter(Wrapping, Adapter):
    """Wraps an adapter of skada. `evaluate` and `fit` do so by themselves.

    It may map the features, weigh the source or label the target. New features are brought to the
    scale of z-scores by one factor. `n_components` is lowered to what the data allow. The setting
    `estimator` is that of `Wrapping`.

    Attributes
    ----------
    map_ : None, a pair of arrays, or the fitted estimator
        What `transform` does to the target: nothing, an affine map, or the estimator's own. A model
        can store the first two.
    scale_ : float
        The factor.

    References
    ----------
    Gnassounou et al. (2024), SKADA: Scikit Adaptation.
    """

    learns = ["map_", "scale_"]

    @property
    def unsupervised(self) -> bool:  # type: ignore[override]
        """Whether the estimator is known to ignore labels, and to keep the source's rows."""
        return type(self.estimator).__name__.removesuffix("Adapter") in UNSUPERVISED

    def stored_settings(self) -> dict[str, Any]:
        """Return the settings with the estimator in words: the model then needs no skada."""
        return self.settings() | {"estimator": str(self.estimator)}

    def check_size(self, examples: int) -> None:
        if examples > MOST_EXAMPLES:
            raise UserError(
                f"skada's adapters take up to {MOST_EXAMPLES:,} examples a side, and one has"
                f" {examples:,}. Use fewer, or another adapter."
            )

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        self.check_size(max(len(source), len(target)))
        estimator, size = self.clone().estimator, len(source)
        if count := estimator.get_params().get("n_components", 0):
            estimator.set_params(n_components=min(count, size, *target.X.shape))
        labels = np.zeros(size) if self.unsupervised else source.labels
        classes, codes = np.unique(labels, return_inverse=True)
        codes = np.r_[codes, np.full(len(target), MASKED)]
        X, sides = np.vstack([source.X, target.X]), np.repeat([SOURCE, TARGET], [size, len(target)])
        try:
            with warnings.catch_warnings(action="ignore", category=FutureWarning):
                found = estimator.fit_transform(X.astype(float), codes, sample_domain=sides)
        except (ValueError, np.linalg.LinAlgError) as error:
            raise UserError(f"{type(estimator).__name__} cannot be fitted: {error}") from error
        X, *more = found if isinstance(found, tuple) else [found]
        codes = next((part for part in more if isinstance(part, np.ndarray)), codes).astype(int)
        weights = next((part for part in more if isinstance(part, dict)), {}).get("sample_weight")
        if not (np.isfinite(X).all() and (weights is None or np.isfinite(weights).all())):
            raise UserError(f"{type(estimator).__name__} diverged. Regularise it more strongly.")

        self.map_ = _target_map(estimator, target.X)
        self.scale_ = 1.0 if self.map_ is None else 1 / float(X.std() or 1)
        train, rows = source, codes != MASKED
        if not np.array_equal(rows, sides == SOURCE):  # it has labelled the target
            train = source.join(target)[rows].replace(y=classes[codes[rows]])
        if weights is not None:
            weights = weights[rows] / (weights[rows].mean() or 1)
            train = train.replace(weights=weights if weights.any() else None)
        return train.replace(X=(self.scale_ * X[rows]).astype(np.float32))

    def transform(self, X: np.ndarray) -> np.ndarray:
        if self.map_ is None:
            return X
        if isinstance(self.map_, list):
            mapped = checked(X, len(self.map_[0])) @ self.map_[0] + self.map_[1]
        else:
            mapped = _of_target(self.map_, X)
        return (self.scale_ * mapped).astype(np.float32)


def _target_map(estimator: Any, X: np.ndarray) -> Any:
    """Return the simplest form of what the estimator does to target examples."""
    probes = X[:PROBES]
    if np.array_equal(mapped := _of_target(estimator, probes), probes):
        return None
    images = _of_target(estimator, np.eye(X.shape[1] + 1, X.shape[1]))
    matrix, offset = images[:-1] - images[-1], images[-1]
    is_affine = np.allclose(probes @ matrix + offset, mapped, atol=1e-6 * np.abs(mapped).max())
    return [matrix, offset] if is_affine else estimator


def _of_target(estimator: Any, X: np.ndarray) -> np.ndarray:
    return np.asarray(estimator.transform(X.astype(float), sample_domain=np.full(len(X), TARGET)))

"""The two likelihoods of self-training, each with a column for each class and a row an example.

`known` marks the class of each target example that has a label: (examples, classes).
"""

import numpy as np

from ser_transfer.adapt.base import LABEL_WEIGHT, Domain
from ser_transfer.adapt.correction import Correction
from ser_transfer.classify import Discriminant
from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample

# A discriminant needs no more than this, once the source's voices are taken out.
SHRINKAGE = 0.005
# Across corpora the classes' mean scores lie about this far apart, against the scores' spread.
SEPARATION = 0.6
# The ridge's penalty, as a share of the total variance
RIDGE = 0.002


class SourceOpinion:
    """The log-likelihood that favours the nearest of the source's class centres.

    The centres are first moved so that their mean under the class shares is the target's mean.
    """

    def __init__(self, source: Domain, target: Domain, known: np.ndarray, device: str) -> None:
        model = source.fit_classifier(Discriminant(shrinkage=SHRINKAGE, device=device))
        scores = model.class_scores(target.X)
        spread = scores.std(axis=0).clip(min=1e-12)
        self._centres = SEPARATION * _standardised(model.contrasts_ @ model.coef_.T / spread)
        self._scores = _standardised((scores - scores.mean(axis=0)) / spread)
        if len(rows := np.flatnonzero(known.any(axis=1))):
            errors = _standardised(1.0 * known[rows]) - self._scores[rows]
            self._scores += (
                Correction(device=device).fit(target.X, rows, errors).transform(target.X)
            )

    def __call__(self, shares: np.ndarray) -> np.ndarray:
        return self._scores + shares @ self._centres - np.diag(self._centres) / 2


class TargetOpinion:
    """The log-likelihood of Gaussians that are fitted to leave-one-out predictions.

    The predictions are those of a ridge regression on the source's labels and the target's
    current memberships.
    """

    def __init__(self, source: Domain, target: Domain, known: np.ndarray, device: str) -> None:
        assert source.weights is not None
        weights = np.where(known.any(axis=1), LABEL_WEIGHT, 1.0)
        self._source = WeightedSample(np.asarray(source.X, np.float32), source.weights)
        self._target = WeightedSample(np.asarray(target.X, np.float32), weights)
        self._labels = 1.0 * (source.labels[:, None] == np.unique(source.labels))
        self._covariance = ShrunkCovariance([self._source, self._target], RIDGE, device)
        self._from_source = self._source.covariance_with(self._labels)
        self._leave_one_out = self._covariance.leave_one_out(self._target)

    def __call__(self, memberships: np.ndarray) -> np.ndarray:
        fitted = self._target.project(self._directions(memberships))
        points = self._leave_one_out(fitted, self._target.centred(memberships))
        return _gaussians(points, memberships)

    def source_error(self, memberships: np.ndarray) -> float:
        """Return the regression's leave-one-out error rate on the source."""
        fitted = self._source.project(self._directions(memberships))
        leave_one_out = self._covariance.leave_one_out(self._source)
        guessed = leave_one_out(fitted, self._source.centred(self._labels)).argmax(axis=1)
        wrong = guessed != self._labels.argmax(axis=1)
        return float(np.average(wrong, weights=self._source.weights))

    def _directions(self, memberships: np.ndarray) -> np.ndarray:
        return self._covariance.solve(self._from_source + self._target.covariance_with(memberships))


def _gaussians(points: np.ndarray, memberships: np.ndarray) -> np.ndarray:
    """Return log-likelihoods under class means and one covariance, up to each row's constant."""
    counts = memberships.sum(axis=0) + 1e-9
    means = memberships.T @ points / counts[:, None]
    scatter = points.T @ points
    within = (scatter - (means.T * counts) @ means) / len(points)
    # Each row sums to zero, so one direction has no variance.
    floor = 1e-4 * np.trace(scatter) / points.size + 1e-12
    directions = np.linalg.solve(within + floor * np.eye(len(within)), means.T)
    return points @ directions - np.diag(means @ directions) / 2


def _standardised(scores: np.ndarray) -> np.ndarray:
    contrasts = scores - scores.mean(axis=1, keepdims=True)
    return contrasts / max(contrasts.std(), 1e-12)

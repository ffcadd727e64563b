"""Self-training that estimates the target's class shares, and does not confirm its own errors."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from ser_transfer.adapt.base import Adapter, Domain
from ser_transfer.classify import Discriminant
from ser_transfer.classify.base import balanced
from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample
from ser_transfer.classify.speakers import Speakers
from ser_transfer.core.scales import softmax

# Across corpora the classes' mean scores lie about this far apart, against the scores' spread.
SEPARATION = 0.6
# The ridge's penalty, in variances of an average feature
RIDGE = 4.0
# Imagined utterances of each class, so that no estimated share reaches zero
PRIOR_COUNT = 2.0

# The target's class shares or memberships -> each target row's log-likelihood of each class
LogLikelihood = Callable[[np.ndarray], np.ndarray]


class SelfTraining(Adapter):
    """Adds the target to the source, with labels found by expectation maximisation.

    Each round multiplies the estimated class shares by two likelihoods. The source's is fixed, and
    keeps the classes from drifting towards other clusters, such as sex or wording. The target's
    comes from a regression on the current labels, in which no utterance sees its own. In the
    training set, a target example's weight is the probability of its label.

    Parameters
    ----------
    rounds : int
        The number of rounds of expectation maximisation.
    source_trust, target_trust : float
        The factors on the source's and on the target's log-likelihood.
    source_weight : float
        The weight of a source example in the training set, after its classes are balanced.
    mood : float
        How far each speaker is expected to keep to one class, from 0 (not at all) to 1.

    Attributes
    ----------
    class_shares_ : dict
        The estimated share of each class in the target.

    Examples
    --------
    >>> y = np.repeat(["calm", "loud"], 20)
    >>> X = np.random.default_rng(0).normal(size=(2, 40, 3)) + 5 * (y == "loud")[:, None]
    >>> train = SelfTraining().fit_adapt(Domain(X[0], y), Domain(X[1] + 1))
    >>> len(train), np.array_equal(train.y[40:], y)
    (80, True)
    """

    learns = ["class_shares_"]
    rounds: NonNegativeInt = 20
    source_trust: PositiveFloat = 1.25
    target_trust: NonNegativeFloat = 0.5
    source_weight: PositiveFloat = 0.3
    mood: Annotated[float, Field(ge=0, le=1)] = 0.0

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        classes, codes = np.unique(source.labels, return_inverse=True)
        given = np.ones(len(source)) if source.weights is None else source.weights
        source = source.replace(weights=self.source_weight * balanced(codes, given))
        memberships, posteriors = self._label(source, codes, target)
        shares = _shares(memberships).tolist()
        self.class_shares_ = dict(zip(classes.tolist(), shares, strict=True))
        guessed = target.replace(
            y=classes[posteriors.argmax(axis=1)], weights=posteriors.max(axis=1)
        )
        if guessed.speakers is None:  # the source's ids must survive the join
            guessed = guessed.replace(speakers=np.full(len(target), ""))
        return source.join(guessed)

    def _label(
        self, source: Domain, codes: np.ndarray, target: Domain
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the target's class probabilities under the estimated shares and under equal ones.

        Equal shares are what the unweighted average recall asks for.
        """
        of_source = _source_likelihood(source, target, self.device)
        of_target = _target_likelihood(source, codes, target, self.device)
        speakers = Speakers(target.speakers, len(target))
        # A Dirichlet prior on each speaker's shares: how much their other utterances count.
        pull = 2 * self.mood**2 / (3 - 2 * self.mood**2)

        evidence = 2 * of_source(_shares(np.zeros((0, codes.max() + 1))))
        memberships = softmax(evidence)
        for _ in range(self.rounds):
            shares = _shares(memberships)
            evidence = (
                self.source_trust * of_source(shares)
                + self.target_trust * of_target(memberships)
                + np.log1p(pull * speakers.of_others(memberships).clip(min=0) / shares)
            )
            memberships = softmax(evidence + np.log(shares))
        return memberships, softmax(evidence)


def _source_likelihood(source: Domain, target: Domain, device: str) -> LogLikelihood:
    """Return the likelihood that favours the nearest of the source's class centres.

    The centres are first moved so that their mean under the shares is the target's mean.
    """
    model = source.fit_classifier(Discriminant(device=device))
    scores = model.class_scores(target.X)
    spread = scores.std(axis=0).clip(min=1e-12)
    scores = _standardised((scores - scores.mean(axis=0)) / spread)
    centres = SEPARATION * _standardised(model.contrasts_ @ model.coef_.T / spread)
    return lambda shares: scores + shares @ centres - np.diag(centres) / 2


def _target_likelihood(
    source: Domain, codes: np.ndarray, target: Domain, device: str
) -> LogLikelihood:
    """Return the likelihood of Gaussians that are fitted to leave-one-out predictions.

    The predictions are those of a ridge regression on both domains.
    """
    assert source.weights is not None
    known = WeightedSample(np.asarray(source.X, np.float32), source.weights)
    unknown = WeightedSample(np.asarray(target.X, np.float32), np.ones(len(target)))
    covariance = ShrunkCovariance([known, unknown], RIDGE / source.X.shape[1], device)
    leverages = covariance.leverages(unknown)[:, None]
    from_source = known.covariance_with(np.eye(codes.max() + 1)[codes])

    def likelihood(memberships: np.ndarray) -> np.ndarray:
        directions = covariance.solve(from_source + unknown.covariance_with(memberships))
        own = leverages * (memberships - memberships.mean(axis=0))
        return _gaussians((unknown.project(directions) - own) / (1 - leverages), memberships)

    return likelihood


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


def _shares(memberships: np.ndarray) -> np.ndarray:
    counts = memberships.sum(axis=0) + PRIOR_COUNT
    return counts / counts.sum()


def _standardised(scores: np.ndarray) -> np.ndarray:
    contrasts = scores - scores.mean(axis=1, keepdims=True)
    return contrasts / max(contrasts.std(), 1e-12)

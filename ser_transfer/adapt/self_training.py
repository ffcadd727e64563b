"""Self-training that estimates the target's class shares, and does not confirm its own errors."""

from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from ser_transfer.adapt.base import LABEL_WEIGHT, Adapter, Domain, Plan
from ser_transfer.adapt.opinions import SourceOpinion, TargetOpinion
from ser_transfer.classify.base import balanced
from ser_transfer.classify.speakers import Speakers
from ser_transfer.core.scales import softmax

# Imagined utterances of each class, so that no estimated share reaches zero
PRIOR_COUNT = 2.0
# The share of the target that estimated shares misplace, besides the classifier's own error rate
SHARE_ERROR = 0.12
# How firmly the labels are held to the settled shares, from 0 to 1
FIRMNESS = 0.8
# The log odds that a user's label adds to its class. Strong evidence still overrules a slip.
LABEL_EVIDENCE = 8.0
# Labels keep the classes from drifting, as the source does, so this many halve its weight.
HALVING_LABELS = 8


class SelfTraining(Adapter):
    """Adds the target to the source, with labels found by expectation maximisation.

    Each round multiplies the class shares by two likelihoods. The source's is fixed, and keeps the
    classes from drifting towards other clusters, such as sex or wording. The target's comes from a
    regression on the current labels, in which no utterance sees its own.

    The first half of the rounds estimates the shares. They are then settled: as equal, unless they
    depart from that by more than such an estimate errs. The second half holds the labels to them,
    and can so lean further on the target. In the training set, a target example's weight is the
    probability of its label.

    Parameters
    ----------
    rounds : int
        The number of rounds of expectation maximisation.
    source_trust, target_trust : float
        The factors on the source's and on the target's log-likelihood. In the second half the first
        is halved, and the second doubled as far as the features tell the source's classes apart.
    source_weight : float
        The weight of a source example in the training set, after its classes and corpora are
        balanced.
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
    rounds: NonNegativeInt = 30
    source_trust: PositiveFloat = 1.25
    target_trust: NonNegativeFloat = 0.5
    source_weight: PositiveFloat = 0.4
    mood: Annotated[float, Field(ge=0, le=1)] = 0.0

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        return self._training_set(source, target, np.full(len(target), ""))

    def plan_with_labels(self, source: Domain, target: Domain, labels: np.ndarray) -> Plan:
        yield from ()
        return self._training_set(source, target, labels)

    def _training_set(self, source: Domain, target: Domain, labels: np.ndarray) -> Domain:
        classes, codes = np.unique(source.labels, return_inverse=True)
        known = labels[:, None] == classes
        weight = self.source_weight / (1 + known.sum() / HALVING_LABELS)
        source = source.replace(weights=weight * _balanced(source, codes))
        memberships, estimated, shares = self._memberships(source, target, known)
        self.class_shares_ = dict(zip(classes.tolist(), estimated.tolist(), strict=True))
        # Under equal shares, which is what the unweighted average recall asks for
        posteriors = softmax(np.log(memberships / shares + 1e-300))
        guessed = target.replace(
            y=np.where(labels != "", labels, classes[posteriors.argmax(axis=1)]),
            weights=np.where(labels != "", LABEL_WEIGHT, posteriors.max(axis=1)),
        )
        if guessed.speakers is None:  # the source's ids must survive the join
            guessed = guessed.replace(speakers=np.full(len(target), ""))
        return source.join(guessed)

    def _memberships(
        self, source: Domain, target: Domain, known: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the target's class probabilities, the estimated shares, and the settled ones."""
        of_source = SourceOpinion(source, target, known, self.device)
        of_target = TargetOpinion(source, target, known, self.device)
        speakers = Speakers(target.speakers, len(target))
        # A Dirichlet prior on each speaker's shares: how much their other utterances count.
        pull = 2 * self.mood**2 / (3 - 2 * self.mood**2)

        def updated(memberships: np.ndarray, shares: np.ndarray, *trust: float) -> np.ndarray:
            return softmax(
                trust[0] * of_source(shares)
                + trust[1] * of_target(memberships)
                + np.log(shares + pull * speakers.of_others(memberships).clip(min=0))
                + LABEL_EVIDENCE * known
            )

        memberships = softmax(2 * of_source(_shares(known[:0])) + LABEL_EVIDENCE * known)
        for _ in range(self.rounds // 2):
            trust = self.source_trust, self.target_trust
            memberships = updated(memberships, _shares(memberships), *trust)
        estimated, error = _shares(memberships), of_target.source_error(memberships)
        shares = _settled(estimated, SHARE_ERROR + error)
        for _ in range(self.rounds - self.rounds // 2):
            trust = self.source_trust / 2, 2 * self.target_trust * (1 - error) ** 2
            memberships = _held_to(shares, updated(memberships, shares, *trust))
        return memberships, estimated, shares


def _balanced(source: Domain, codes: np.ndarray) -> np.ndarray:
    """Return weights under which all classes count alike, and within each class all corpora."""
    weights = np.ones(len(source)) if source.weights is None else source.weights
    if source.corpora is not None:
        corpora = np.unique(source.corpora, return_inverse=True)[1]
        weights = balanced(codes + (codes.max() + 1) * corpora, weights)
    return balanced(codes, weights)


def _shares(memberships: np.ndarray) -> np.ndarray:
    counts = memberships.sum(axis=0) + PRIOR_COUNT
    return counts / counts.sum()


def _settled(shares: np.ndarray, error: float) -> np.ndarray:
    """Return equal shares if these are within `error` of them, and nearly these if far beyond."""
    departures = shares - 1 / len(shares)
    misplaced = max(np.abs(departures).sum() / 2, error)
    return shares - departures * (error / misplaced) ** 4


def _held_to(shares: np.ndarray, memberships: np.ndarray) -> np.ndarray:
    """Return the memberships under class weights that draw their mean towards the shares.

    These are Sinkhorn's iterations for unbalanced transport, so a sure label does not give way.
    """
    weights, held = np.ones(len(shares)), memberships
    for _ in range(30):
        weights = (weights * shares / held.mean(axis=0).clip(min=1e-12)) ** FIRMNESS
        held = memberships * weights
        held /= held.sum(axis=1, keepdims=True)
    return held

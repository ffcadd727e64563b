"""Class probabilities for turns whose speakers each have an unknown baseline and mood.

    point = baseline[speaker] + centre[class] + noise

The baseline is Gaussian about zero, and a speaker's class shares are Dirichlet about the priors.
Some speakers are in a mood, which moves their shares towards one class. docs/auto.md has the
equations.
"""

from dataclasses import dataclass

import numpy as np
import torch

from ser_transfer.core.scales import softmax

# The share of speakers who are in a mood, and how much of their speech then shows it
MOODY, PERSISTENCE = 0.2, 0.9
# The priors count as much as this many of a speaker's own turns.
CONCENTRATION = 6.0
# The same where each speaker is said to show every class. Nobody is then in a mood.
VARIED_CONCENTRATION = 100.0
ROUNDS = 12


@dataclass(frozen=True)
class _Belief:
    """A belief about baselines (precision times mean, and precision) and class shares (counts)."""

    pull: np.ndarray
    precision: np.ndarray
    counts: np.ndarray

    def log_partition(self) -> np.ndarray:
        counts = torch.from_numpy(self.counts)
        dirichlet = counts.lgamma().sum(-1) - counts.sum(-1).lgamma()
        gaussian = (self.pull**2 / self.precision - np.log(self.precision)).sum(axis=-1) / 2
        return gaussian + dirichlet.numpy()


def class_posteriors(
    residuals: np.ndarray,
    noise: np.ndarray,
    speakers: np.ndarray,
    baseline_variances: np.ndarray,
    priors: np.ndarray,
    varied: bool = False,
) -> np.ndarray:
    """Return each turn's class probabilities, given all the turns of its speaker and no others.

    `residuals` are the points less each class's centre, (turns, classes, axes), on axes along which
    the noise of turn i has the variance `noise[i]` and baselines are uncorrelated. `speakers` are
    numbered from 0. For a speaker's only turn this is Bayes' rule under `priors`. If the
    speakers are `varied`, the priors hold for each of them.
    """
    sizes = np.bincount(speakers)
    moods = [(1 - PERSISTENCE) * priors + PERSISTENCE * row for row in np.eye(len(priors))]
    shares, weights = [priors, *moods], np.r_[1 - MOODY, MOODY * priors]
    if varied or sizes.max() == 1:  # the moods average to the priors
        shares, weights = [priors], np.ones(1)
    count = VARIED_CONCENTRATION if varied else CONCENTRATION
    beliefs = (_Belief(0 * baseline_variances, 1 / baseline_variances, count * s) for s in shares)
    posteriors, evidence = zip(
        *(_under(belief, residuals, noise[:, None], speakers, sizes) for belief in beliefs),
        strict=True,
    )
    of_moods = softmax(np.transpose(evidence) + np.log(weights))
    return np.einsum("nm,mnk->nk", of_moods[speakers], np.array(posteriors))


def _under(
    prior: _Belief,
    residuals: np.ndarray,
    noise: np.ndarray,
    speakers: np.ndarray,
    sizes: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the turns' posteriors and each speaker's log evidence under one prior belief.

    Each posterior rests on what the speaker's other turns say. The evidence is in Bethe's
    approximation.
    """

    def sums(columns: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(speakers, column) for column in columns.T], axis=1)

    posteriors = np.tile(prior.counts / prior.counts.sum(), (len(speakers), 1))
    for _ in range(ROUNDS if sizes.max() > 1 else 1):
        own = np.einsum("nk,nkd->nd", posteriors, residuals) / noise, 1 / noise, posteriors
        totals = [sums(part) for part in own]
        pull, precision, counts = (t[speakers] - part for t, part in zip(totals, own, strict=True))
        others = _Belief(pull, prior.precision + precision, prior.counts + counts.clip(min=0))

        variances = noise + 1 / others.precision
        errors = residuals - (others.pull / others.precision)[:, None]
        joint = np.log(others.counts / others.counts.sum(axis=1, keepdims=True)) - (
            (errors**2 / variances[:, None] + np.log(variances)[:, None]).sum(axis=2) / 2
        )
        posteriors = softmax(joint)

    everything = _Belief(totals[0], prior.precision + totals[1], prior.counts + totals[2])
    of_turns = joint.max(axis=1) - np.log(posteriors.max(axis=1)) + others.log_partition()
    overcounted = (sizes - 1) * everything.log_partition() + prior.log_partition()
    return posteriors, np.bincount(speakers, of_turns) - overcounted

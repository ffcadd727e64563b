from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln, softmax
from scipy.stats import multivariate_normal

from ser_transfer.core.errors import UserError
from ser_transfer.model import posterior
from ser_transfer.model.calibration import Calibration
from ser_transfer.model.nuisance import NuisanceProjection
from ser_transfer.model.posterior import class_posteriors
from ser_transfer.model.priors import default_priors, stated_priors

CLASSES = ["anger", "happiness", "neutral", "sadness"]
CENTRES, PRIORS, BASELINE = np.array([0.0, 3.0]), np.array([0.8, 0.2]), 0.5


def posteriors(points, speakers):
    residuals = (np.asarray(points)[:, None] - CENTRES)[..., None]
    noise, variances = np.ones(len(points)), np.array([BASELINE])
    return class_posteriors(residuals, noise, np.asarray(speakers), variances, PRIORS)


def enumerated(points):
    """The exact posterior of one speaker's turns, as a sum over every labelling and mood."""
    moods = (1 - posterior.PERSISTENCE) * PRIORS + posterior.PERSISTENCE * np.eye(2)
    counts = posterior.CONCENTRATION * np.vstack([PRIORS, moods])
    weights = np.r_[1 - posterior.MOODY, posterior.MOODY * PRIORS]
    total = np.zeros((len(points), 2))
    for labels in product(range(2), repeat=len(points)):
        chosen = np.eye(2)[list(labels)]
        prior = weights @ np.exp((gammaln(counts + chosen.sum(0)) - gammaln(counts)).sum(axis=1))
        covariance = np.eye(len(points)) + BASELINE
        total += chosen * prior * multivariate_normal.pdf(points, chosen @ CENTRES, covariance)
    return total / total.sum(axis=1, keepdims=True)


def test_a_lone_turn_follows_bayes_rule():
    points = np.linspace(-2, 5, 9)
    joint = np.log(PRIORS) - (points[:, None] - CENTRES) ** 2 / (1 + BASELINE) / 2
    np.testing.assert_allclose(posteriors(points, range(9)), softmax(joint, axis=1))
    beside = posteriors([*points, 0, 4], [*range(9), 9, 9])
    np.testing.assert_allclose(beside[:9], softmax(joint, axis=1))


@pytest.mark.parametrize("seed", range(8))
def test_a_speakers_turns_get_nearly_the_exact_posterior(seed):
    rng = np.random.default_rng(seed)
    points = rng.choice(CENTRES, 7, p=rng.dirichlet([1, 1])) + rng.normal(rng.normal(0, 0.7), 1, 7)
    np.testing.assert_allclose(posteriors(points, [0] * 7), enumerated(points), atol=0.1)


def test_a_turn_counts_against_its_speakers_other_turns_only():
    quiet, lively = [-1.0] * 8 + [2.2], [1.0] * 8 + [2.2]
    both = posteriors(quiet + lively, [0] * 9 + [1] * 9)
    assert both[8, 1] > 0.5 > both[17, 1]
    np.testing.assert_allclose(both[:9], posteriors(quiet, [0] * 9))
    assert posteriors([3.0] * 9, [0] * 9)[:, 1].min() > 0.9


def drawn(shares, size, seed, offset=0.0):
    rng = np.random.default_rng(seed)
    codes = rng.choice(4, size, p=shares)
    scores = 4 * np.eye(4)[codes] + rng.standard_normal((size, 4)) + [offset, 0, 0, 0]
    facts = {"speaker": "", "seconds": 2.0, "voice": range(size), "crowd": False}
    return scores, pd.DataFrame({"label": np.take(CLASSES, codes), **facts})


@pytest.mark.parametrize("shares", [(0, 0, 1, 0), (0.08, 0.01, 0.9, 0.01), (0.25, 0, 0.75, 0)])
def test_a_targets_shares_are_estimated_despite_its_offset(shares):
    scores, turns = drawn(shares, 1000, 1, offset=1.0)
    calibration = Calibration().fit(*drawn([0.25] * 4, 1000, 0))
    calibration.adapt(scores, turns, default_priors(CLASSES))
    np.testing.assert_allclose(calibration.shares_, shares, atol=0.05)
    found = calibration.classes_[calibration.predict_proba(scores, turns).argmax(axis=1)]
    assert np.mean(found == turns["label"]) > 0.85


def test_damping_takes_out_the_nuisance_and_leaves_the_rest():
    rng = np.random.default_rng(0)
    X, nuisance = rng.standard_normal((500, 100), np.float32), np.ones(100, np.float32)
    projection = NuisanceProjection().fit(X, X + rng.standard_normal((500, 1)) * nuisance)
    other = projection.scale_**2 * np.resize([1, -1], 100).astype(np.float32)
    damped, kept = projection.transform(np.stack([nuisance, other]))
    np.testing.assert_allclose(damped, 1 / np.sqrt(1 + 1 / 0.0075), atol=0.01)
    np.testing.assert_allclose(kept, other, atol=0.02)


@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        ("Equal", [0.25] * 4),
        ({"neutral": 0.7}, [0.1, 0.1, 0.7, 0.1]),
        ({"Angry": 0.5, "neutral": 0.5}, [0.5, 0, 0.5, 0]),
    ],
)
def test_stated_priors_divide_the_rest_equally(priors, expected):
    np.testing.assert_allclose(stated_priors(priors, CLASSES), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("priors", "said"),
    [
        ({"nuetral": 0.9}, "nuetral.*neutral"),
        ({"neutral": 0.9, "anger": 0.2}, "sum to 1.1"),
        ({"neutral": 90}, "from 0 to 1"),
        ({"anger": 0.1, "angry": 0.2}, "twice"),
        (dict.fromkeys(CLASSES, 0.1), "sum to 0.4"),
        ("same", "give equal"),
    ],
)
def test_bad_priors_name_their_cause(priors, said):
    with pytest.raises(UserError, match=said):
        stated_priors(priors, CLASSES)

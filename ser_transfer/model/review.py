"""Chooses the turns whose labels would teach a model most."""

import numpy as np

from ser_transfer.model.model import Model
from ser_transfer.model.prediction import Prediction

CANDIDATES = 1500
# A label's noise, against the variance of a score that is wholly in doubt
NOISE = 0.3
# In seconds: a shorter turn is hard to judge by ear.
CLEAR_SECONDS = 1.0


def worth_a_listen(model: Model, prediction: Prediction, count: int) -> list[int]:
    """Return the positions of up to `count` of the heard turns, with the most useful first.

    The model's errors are taken for a Gaussian process over the features, whose variance is the
    model's doubt. Each turn is the one whose label would most reduce what is left of it. So the
    turns are doubtful, typical of other doubtful ones, and unlike each other.
    """
    heard, odds = prediction.heard, np.sort(np.log(prediction.probabilities + 1e-300), axis=1)
    if not len(heard):
        return []
    rows = np.argsort(odds[:, -1] - odds[:, -2], kind="stable")[:CANDIDATES]
    rows = rows[~model.taught.holds(heard[rows])] if model.taught else rows
    if not len(rows):
        return []
    doubt = (1 - np.arange(len(rows)) / len(rows)) ** 2
    doubt *= np.minimum(heard.table["seconds"].to_numpy()[rows] / CLEAR_SECONDS, 1)
    Z = model.adapted(heard[rows])
    Z = Z - Z.mean(axis=0)
    Z *= (doubt / np.linalg.norm(Z, axis=1).clip(min=1e-12))[:, None]
    covariance, chosen = Z @ Z.T, list[int]()
    for _ in range(min(count, len(rows))):
        gains = np.einsum("ij,ij->i", covariance, covariance) / (covariance.diagonal() + NOISE)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        covariance -= np.outer(
            covariance[best], covariance[best] / (covariance[best, best] + NOISE)
        )
    return rows[chosen].tolist()

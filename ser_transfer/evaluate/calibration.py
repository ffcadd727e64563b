"""From a classifier's scores to class probabilities."""

import numpy as np

from ser_transfer.adapt import Domain
from ser_transfer.classify.base import balanced
from ser_transfer.core.scales import softmax
from ser_transfer.evaluate.folds import held_out_rows, out_of_fold
from ser_transfer.evaluate.pipeline import Pipeline, Problem

FOLDS = 4


def fit_temperature(fitted: Pipeline, problem: Problem) -> float:
    """The temperature that best explains the labels of held-out source speakers, or of held-out
    utterances if there is one speaker."""
    source = problem.scaled(fitted.normalize.clone()).source
    mapped = Domain(fitted.adapter.transform(source.X), source.labels)
    scores = out_of_fold(fitted.classifier, mapped, held_out_rows(source, FOLDS, by_speaker=False))
    codes = np.searchsorted(fitted.classes_, source.labels)
    weights = balanced(codes, np.ones(len(codes)))

    def surprise(temperature: float) -> float:
        truth = softmax(scores / temperature)[np.arange(len(codes)), codes]
        return float(-weights @ np.log(truth + 1e-6))

    return float(min(np.geomspace(0.02, 50, 200), key=surprise))

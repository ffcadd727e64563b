"""Cross-validation of a classifier."""

import numpy as np

from ser_transfer.adapt import Domain
from ser_transfer.classify import Classifier
from ser_transfer.classify.folds import inner_folds, speaker_folds
from ser_transfer.core.errors import UserError


def held_out_rows(domain: Domain, count: int, by_speaker: bool = True) -> list[np.ndarray]:
    """Return a mask of the held-out rows for each fold, with each speaker in one fold.

    Unless `by_speaker` insists on that, a class of one speaker is split by rows.
    """
    codes = np.unique(domain.labels, return_inverse=True)[1]
    folds = (speaker_folds if by_speaker else inner_folds)(codes, domain.speakers, count)
    if not folds.any():
        raise UserError(
            "Cross-validation needs 2 source speakers who share a class."
            " Add a source, or use selection=fixed."
        )
    return [folds == fold for fold in np.unique(folds)]


def out_of_fold(classifier: Classifier, train: Domain, folds: list[np.ndarray]) -> np.ndarray:
    """Return each row's scores from a model that did not see it.

    Rows past the end of the masks in `folds` are always trained on, and get no scores.
    """
    classes = np.unique(train.labels)
    scores = np.full((len(folds[0]), len(classes)), -np.inf)
    for held in folds:
        seen = train[np.pad(~held, (0, len(train) - len(held)), constant_values=True)]
        model = seen.fit_classifier(classifier.clone())
        columns = np.searchsorted(classes, model.classes_)
        scores[np.ix_(held, columns)] = model.class_scores(train.X[: len(held)][held])
    return scores

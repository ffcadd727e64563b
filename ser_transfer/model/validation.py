"""How well a fit predicts those of the target's labels that it was not given."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.model.model import Model
from ser_transfer.model.prediction import by_label
from ser_transfer.model.turn_features import Turns

FOLDS, Z_95 = 4, 1.96


def cross_validation(
    target: Turns, refitted: Callable[[np.ndarray], Model]
) -> dict[str, Any] | None:
    """Return the `accuracy`, its `interval` and the `uar`, or None where there are too few labels.

    `refitted` gives the model for other labels of the target. All windows of one label lie in one
    fold, and each class is dealt out evenly.
    """
    rows = target.labelled.table.drop_duplicates("row").sort_values("label", kind="stable")["row"]
    if len(rows) < 2:
        return None
    labels, hits = [], []
    for fold in progress(range(min(FOLDS, len(rows))), "Cross-validating"):
        held = target.table["row"].isin(rows.iloc[fold::FOLDS]).to_numpy()
        try:
            model = refitted(np.where(held, "", target.labels))
        except UserError:  # the method needs a class whose only label is held out
            return None
        tested, probabilities = by_label(target.table[held], model.probabilities(target)[held])
        labels += tested["label"].tolist()
        hits += (tested["label"] == model.pipeline.classes_[probabilities.argmax(axis=1)]).tolist()
    recalls = [np.mean(np.array(hits)[np.array(labels) == name]) for name in sorted(set(labels))]
    accuracy = float(np.mean(hits))
    return {
        "accuracy": accuracy,
        "interval": wilson(accuracy, len(hits)),
        "uar": float(np.mean(recalls)),
    }


def wilson(share: float, count: int) -> list[float]:
    """Return Wilson's 95 % confidence limits for a share that was seen among `count` cases."""
    middle = share + Z_95**2 / (2 * count)
    reach = Z_95 * math.sqrt(share * (1 - share) / count + (Z_95 / (2 * count)) ** 2)
    return [(middle + sign * reach) / (1 + Z_95**2 / count) for sign in (-1, 1)]

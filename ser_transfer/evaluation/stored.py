"""A fitted model's figures on labelled speech that it was not fitted on."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.table import left_out
from ser_transfer.corpora.utterances import classes_of
from ser_transfer.evaluation.rows import Figures
from ser_transfer.evaluation.scoring import Scorer
from ser_transfer.model import Model
from ser_transfer.model.prediction import Prediction, by_label

BINS = 10
NO_RECORD = (
    "This model does not record the audio that it was fitted on, so only the sources that it names"
    " are left out, where they are found. Fit it again for a full record."
)


@dataclass(frozen=True)
class Examination:
    """The labelled rows that a model is tested on, with its probabilities for each."""

    test: pd.DataFrame
    probabilities: np.ndarray
    classes: np.ndarray
    taught: int
    notes: list[str]

    @classmethod
    def of(cls, model: Model, prediction: Prediction, sources: Collection[str]) -> Self:
        """Keep the labelled rows that were heard, unless the model was fitted on any of a row.

        `sources` are the paths that a model without a record of its own was trained on.
        """
        turns, heard = prediction.turns, prediction.heard
        test, probabilities = by_label(heard.table, prediction.probabilities)
        unheard = turns[(turns["label"] != "") & ~turns["row"].isin(test["row"])].drop_duplicates(
            "row"
        )
        notes = [
            f"The target: {left_out(rows['path'].tolist(), str(problem))}"
            for problem, rows in unheard.groupby("problem")
        ]
        if model.taught:
            labelled = heard.labelled
            known = test["row"].isin(labelled.table["row"][model.taught.holds(labelled)])
        else:
            known = test["path"].isin(sources)
            notes.append(NO_RECORD)
        if known.any():
            notes.append(f"Left out, since the model was fitted on their labels: {known.sum()}.")
        test, classes = test[~known], np.array(model.classes)
        if not test["label"].isin(classes).any():
            lines = [f"Its labels: {classes_of(test)}.", f"The model's: {', '.join(classes)}."]
            raise UserError("\n".join(["The target has nothing left to score.", *notes, *lines]))
        ends = heard.table.groupby("row")["turn_end"].last()
        test = test.assign(start=test["turn_start"], end=test["row"].map(ends))
        return cls(test, probabilities[~known], classes, int(known.sum()), notes)

    def figures(self, positive: str | None) -> Figures:
        """Return the usual figures, with each class's precision and the reliability curve."""
        scorer = Scorer(self.test, self.classes, positive)
        figures = scorer.figures(self.probabilities[None], None)
        matrix, scored = np.array(figures["confusion"]), self.probabilities[scorer.scored]
        figures["precision_by_class"] = {
            name: hits / count
            for name, hits, count in zip(
                figures["classes"], matrix.diagonal(), matrix.sum(axis=0), strict=True
            )
            if count
        }
        hits = self.classes[scored.argmax(axis=1)] == scorer.labels
        confidence, accuracy, counts = curve = reliability(scored.max(axis=1), hits)
        figures["reliability"] = curve.T.tolist()
        figures["calibration_error"] = float(
            np.average(np.abs(confidence - accuracy), weights=counts)
        )
        figures["n_taught"] = self.taught
        return figures


def reliability(confidence: np.ndarray, hits: np.ndarray) -> np.ndarray:
    """Return the mean confidence, the accuracy and the count in each tenth that has any."""
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    counts = np.bincount(bins)
    means = [
        np.bincount(bins, values)[counts > 0] / counts[counts > 0] for values in (confidence, hits)
    ]
    return np.stack([*means, counts[counts > 0]])

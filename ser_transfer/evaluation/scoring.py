"""From predictions to the figures of a result row."""

from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.classify import Classifier
from ser_transfer.core.errors import UserError
from ser_transfer.evaluation import metrics
from ser_transfer.evaluation.metrics import (
    DETECTION,
    POSITIVE_CLASSES,
    confusion,
    recalls,
    uar,
    war,
)
from ser_transfer.evaluation.rows import Figures
from ser_transfer.evaluation.significance import (
    MIN_SPEAKERS,
    interval,
    paired_test,
    uar_parts,
    z_test,
)

ROC_POINTS = 200


class Scorer:
    """Scores predictions against a test table.

    Utterances of no class in `classes` are counted, but not scored.
    """

    def __init__(
        self, test: pd.DataFrame, classes: np.ndarray, positive: str | None = None
    ) -> None:
        self.classes, self.positives = classes, (positive,) if positive else POSITIVE_CLASSES
        self.scored = test["label"].isin(classes).to_numpy()
        self.labels = test["label"].to_numpy(str)[self.scored]
        speakers = test["speaker"].to_numpy(str)[self.scored]
        self.speakers, self.speaker_of = np.unique(speakers, return_inverse=True)
        self.totals = self._by_speaker(np.ones(len(self.labels)))
        self.has_speakers = len(self.speakers) > 1 and "" not in self.speakers
        self.enough_speakers = self.has_speakers and len(self.speakers) >= MIN_SPEAKERS

    def figures(self, scores: np.ndarray, baseline: np.ndarray | None) -> Figures:
        """Return the method's figures as means over the trials, tested against any baseline.

        `scores` and `baseline` are both (trials, test utterances, classes).
        """
        matrices, hits = self._tally(scores)
        uars, mean = [uar(matrix) for matrix in matrices], matrices.mean(axis=0)
        figures: Figures = {
            "classes": self.classes.tolist(),
            "n_test": len(self.labels),
            "n_unscored": len(self.scored) - len(self.labels),
            "trials": len(scores),
            "uar": uar(mean),
            "uar_sd": _spread(uars),
            "war": war(mean),
            "war_sd": _spread([war(matrix) for matrix in matrices]),
            "confusion": mean.tolist(),
            "p_z": None,
            "p_paired": None,
            "ci": list(interval(hits, self.totals)) if self.has_speakers else None,
            "uar_by_trial": uars,
            "uar_parts": uar_parts(hits, self.totals).tolist(),
            "recall_by_class": _known(self.classes, recalls(mean)),
            "uar_by_speaker": _known(self.speakers, self._mean_recall(hits)),
        }
        figures.update(self.detection(scores))  # type: ignore[typeddict-item]
        if baseline is not None:
            baseline_matrices, baseline_hits = self._tally(baseline)
            baseline_uar = uar(baseline_matrices.mean(axis=0))
            figures["p_z"] = z_test(baseline_uar, uar(mean), len(self.labels))
            if self.enough_speakers:
                figures["p_paired"] = paired_test(baseline_hits, hits, self.totals)
        return figures

    def detection(self, scores: np.ndarray) -> dict[str, Any]:
        """Return a detector's scores, or nothing unless two classes are trained and tested.

        They are means over the trials, but `roc` is the first trial's.
        """
        if not len(self.classes) == len(set(self.labels)) == 2:
            return {}
        step = -1 if self.classes[0] in self.positives else 1
        positive = self.classes[::step][1]
        margins = step * (scores[:, self.scored, 1] - scores[:, self.scored, 0])
        curves = [metrics.roc(self.labels == positive, trial) for trial in margins]
        trials = [
            metrics.rates(matrix[::step, ::step])
            | {"auc": metrics.area(curve), "eer": metrics.equal_error_rate(curve)}
            for matrix, curve in zip(self._tally(scores)[0], curves, strict=True)
        ]
        figures: dict[str, Any] = {
            "positive": str(positive),
            "is_detection": positive in self.positives,
        }
        for name in DETECTION:
            values = [trial[name] for trial in trials]
            figures |= {name: float(np.mean(values)), f"{name}_sd": _spread(values)}
        return figures | {"roc": _corners(curves[0]).round(4).tolist()}

    def _tally(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each trial's confusion matrix, and the mean hits by speaker and class."""
        predicted = self.classes[scores[:, self.scored].argmax(axis=2)]
        matrices = np.stack([confusion(self.labels, trial, self.classes) for trial in predicted])
        return matrices, self._by_speaker((predicted == self.labels).mean(axis=0))

    def _by_speaker(self, values: np.ndarray) -> np.ndarray:
        sums = np.zeros((len(self.speakers), len(self.classes)))
        np.add.at(sums, (self.speaker_of, np.searchsorted(self.classes, self.labels)), values)
        return sums

    def _mean_recall(self, hits: np.ndarray) -> np.ndarray:
        return (hits / self.totals.clip(min=1)).sum(axis=1) / (self.totals > 0).sum(axis=1)


def check_positive(positive: str | None, classes: np.ndarray) -> None:
    """Raise an error if `positive` is given and does not name one of exactly two classes."""
    if positive and (len(classes) != 2 or positive not in classes):
        raise UserError(
            f"positive={positive} must name one class of two, and this task has"
            f" {', '.join(classes)}. Change it or the labels, or leave it out."
        )


def class_notes(test: pd.DataFrame, classes: np.ndarray) -> list[str]:
    """Return notes on the classes and speakers that a test set has too many or too few of."""
    notes = []
    counts = test["label"].replace("", "unlabelled").value_counts()
    if len(others := counts.drop(classes, errors="ignore")):
        listed = ", ".join(f"{name} ({count})" for name, count in others.items())
        notes.append(f"Predicted but not scored, being of no source class: {listed}.")
    if absent := ", ".join(name for name in classes if name not in counts):
        notes.append(f"The test set has no {absent}, so UAR is the mean of the other classes.")
    if 0 < (anonymous := (test["speaker"] == "").sum()) < len(test):
        notes.append(
            f"{anonymous} test utterances have no speaker id, so there is no interval and no"
            " paired test."
        )
    return notes


def member_figures(
    classifier: Classifier, train: Domain, test: Domain, positive: str | None = None
) -> list[dict[str, Any]]:
    """Return each member of a two-class classifier, scored on its inner folds and the test set."""
    if len(classifier.classes_) != 2 or not (members := classifier.members(test.X).values()):
        return []
    described = [member.description for member in members]
    sides = {
        "inner": (train.y, [member.held_out for member in members]),
        "test": (test.y, [member.scores for member in members]),
    }
    for side, (labels, of_members) in sides.items():
        table = pd.DataFrame({"label": labels, "speaker": ""})
        scorer = Scorer(table, classifier.classes_, positive)
        for description, scores in zip(described, of_members, strict=True):
            if not (figures := scorer.detection(scores[None])):
                return []
            description[side] = {score: round(figures[score], 6) for score in DETECTION}
    return described


def _corners(curve: np.ndarray) -> np.ndarray:
    """Return the points at which a curve turns, thinned evenly to at most ROC_POINTS."""
    steps = np.diff(curve)
    straight = steps[0, 1:] * steps[1, :-1] == steps[1, 1:] * steps[0, :-1]
    turns = np.flatnonzero(np.r_[True, ~straight, True])
    kept = np.unique(np.linspace(0, len(turns) - 1, ROC_POINTS).round().astype(int))
    return curve[:, turns[kept]]


def _spread(values: list[float]) -> float:
    return float(np.std(values, ddof=1)) if len(set(values)) > 1 else 0.0


def _known(names: np.ndarray, values: np.ndarray) -> dict[str, float]:
    pairs = zip(names.tolist(), values.tolist(), strict=True)
    return {name: value for name, value in pairs if name and not np.isnan(value)}

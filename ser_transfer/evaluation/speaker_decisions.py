"""Decisions on whole speakers, for tasks where the label belongs to the speaker."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.classify.base import Evidence
from ser_transfer.classify.ratio.glrt import SKIPPED, flagged_shares

FLAGGED = "flagged_"


class PooledEvidence:
    """The classifiers' evidence on a test set, over all its folds. Most classifiers have none."""

    def __init__(self) -> None:
        self.arrays: dict[str, np.ndarray] = {}
        self.left_out: Counter[str] = Counter()

    def add(self, evidence: Evidence | None, rows: np.ndarray, total: int) -> None:
        """Add the evidence on these `rows` of a test set of `total`."""
        if evidence:
            for name, values in evidence.by_row.items():
                empty = np.zeros((total, *values.shape[1:]), values.dtype)
                self.arrays.setdefault(name, empty)[rows] = values
            self.arrays |= evidence.common
            self.left_out.update(evidence.left_out)


def labels_speakers(test: pd.DataFrame) -> bool:
    """Return whether every speaker is named and has several examples, all of one class."""
    labels = test.groupby("speaker")["label"]
    return bool(
        (test["speaker"] != "").all()
        and (labels.nunique() == 1).all()
        and (labels.size() > 1).all()
    )


def speaker_table(
    test: pd.DataFrame, classes: np.ndarray, scores: np.ndarray, evidence: Mapping[str, np.ndarray]
) -> pd.DataFrame:
    """Return a table with a row for each speaker, who is decided by the mean of `scores`.

    `scores` is (trials, examples, classes). The column `correct` is the share of the speaker's
    examples that were decided correctly on their own.
    """
    hits = (classes[scores.argmax(axis=2)] == test["label"].to_numpy(str)).mean(axis=0)
    columns = {"correct": hits, **dict(zip(classes.tolist(), scores.mean(axis=0).T, strict=True))}
    if evidence:
        decisions = evidence["decisions"]
        shares = flagged_shares(decisions).filled(np.nan).T
        columns |= {
            FLAGGED + s: share for s, share in zip(evidence["streams"], shares, strict=True)
        }
        columns["skipped"] = (decisions == SKIPPED).mean(axis=(1, 2))
    means = pd.DataFrame(columns, test.index).groupby(test["speaker"]).mean()
    about = test.groupby("speaker").agg(
        name=("speaker_name", "first"),
        sex=("sex", "first"),
        label=("label", "first"),
        examples=("label", "size"),
    )
    about["predicted"] = classes[means[classes].to_numpy().argmax(axis=1)]
    table = pd.concat([about.rename(columns={"name": "speaker"}), means.round(6)], axis=1)
    return table.reset_index(drop=True)


def by_sex(speakers: pd.DataFrame, classes: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Return the figures of a `speaker_table` for each sex, and pooled.

    They are each class's [correct, all] speakers, its recall over examples and its mean flagged
    shares, and the UAR over examples and over speakers.
    """
    scored = speakers[speakers["label"].isin(classes)]
    return {name: _figures(rows) for name, rows in sexes_and_pooled(scored).items()}


def sexes_and_pooled(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return the rows of each known sex by its name, and the whole table as "pooled"."""
    return {str(sex): rows for sex, rows in table.groupby("sex") if sex} | {"pooled": table}


def describe(groups: Mapping[str, Mapping[str, Any]]) -> str:
    """Return the speakers that `by_sex` counts as correct in words, such as "male 3 of 4 ill"."""

    def counts(figures: Mapping[str, Any]) -> str:
        return ", ".join(f"{hit} of {n} {label}" for label, (hit, n) in figures["speakers"].items())

    return "; ".join(f"{name} {counts(figures)}" for name, figures in groups.items())


def _figures(speakers: pd.DataFrame) -> dict[str, Any]:
    classes = speakers.assign(
        hit=speakers["predicted"] == speakers["label"],
        hits=speakers["correct"] * speakers["examples"],
    ).groupby("label")
    recall = classes["hits"].sum() / classes["examples"].sum()
    return {
        "speakers": {label: [int(rows["hit"].sum()), len(rows)] for label, rows in classes},
        "speaker_uar": float(classes["hit"].mean().mean()),
        "uar": float(recall.mean()),
        "recall": recall.to_dict(),
        "flagged": {
            name.removeprefix(FLAGGED): classes[name].mean().dropna().to_dict()
            for name in speakers.filter(like=FLAGGED).columns
        },
    }

"""What a model made of some recordings, by turn and by speaker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ser_transfer.model.priors import ordinary_class
from ser_transfer.model.turn_features import Turns

SIDE = ["path", "speaker", "channel"]


def by_label(turns: pd.DataFrame, probabilities: np.ndarray) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the first turn of each labelled row, and the mean probabilities of its speech."""
    labelled, seconds = (turns["label"] != "").to_numpy(), turns[["seconds"]].to_numpy()
    rows = turns["row"].to_numpy()[labelled]
    sums = (
        pd.DataFrame((seconds * probabilities)[labelled]).groupby(rows, sort=False).sum().to_numpy()
    )
    return turns[labelled].drop_duplicates("row"), sums / sums.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Prediction:
    """The class probabilities of turns.

    `turns` has every turn with its `note`, and `heard` those without a `problem`, under the same
    index. `probabilities` belong to the latter.
    """

    turns: pd.DataFrame
    heard: Turns
    probabilities: np.ndarray
    classes: list[str]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The rows of predictions.csv."""
        turns, heard = self.turns, self.heard.table.index
        probabilities = np.full((len(turns), len(self.classes)), np.nan)
        predicted = np.full(len(turns), "", object)
        probabilities[heard] = self.probabilities
        predicted[heard] = np.array(self.classes)[self.probabilities.argmax(axis=1)]
        head = turns[["path", "turn_start", "turn_end", "speaker_name"]].set_axis(
            ["path", "start", "end", "speaker"], axis=1
        )
        body = pd.DataFrame(probabilities.round(5), columns=self.classes)
        tail = turns[["problem", "channel", "note"]]
        return pd.concat([head.assign(predicted=predicted), body, tail], axis=1)

    @cached_property
    def windows(self) -> pd.DataFrame:
        """The `path`, `speaker`, `channel`, `start` and `end` of the speech that was heard."""
        table = self.heard.table.reset_index(drop=True)
        start = table["start"].fillna(0)  # a model of format 1 hears clips whole
        end = table["end"].fillna(start + table["seconds"])
        return table.assign(speaker=table["speaker_name"], start=start, end=end)[
            [*SIDE, "start", "end"]
        ]

    def summary(self) -> pd.DataFrame:
        """Return the rows of summary.csv: one for each speaker of each recording."""
        windows, emotions = self.windows, self.probabilities.copy()
        if (ordinary := ordinary_class(self.classes)) is not None:
            emotions[:, ordinary] = -1
        seconds = (windows["end"] - windows["start"]).to_numpy()
        sides = windows.groupby(SIDE, dropna=False, sort=False).ngroup().to_numpy()
        spoken = np.zeros((len(set(sides)), len(self.classes)))
        np.add.at(spoken, (sides, self.probabilities.argmax(axis=1)), seconds)
        peaks = pd.Series(emotions.max(axis=1)).groupby(sides).idxmax().to_numpy(int)
        strongest = windows.take(peaks).reset_index(drop=True)
        moments = {
            "strongest": np.array(self.classes)[emotions[peaks].argmax(axis=1)],
            "strongest_probability": emotions[peaks].max(axis=1).round(5),
            "strongest_start": strongest["start"],
            "strongest_end": strongest["end"],
            "problem": "",
        }
        shares = pd.DataFrame(spoken / spoken.sum(axis=1, keepdims=True), columns=self.classes)
        head = strongest[SIDE].assign(seconds=spoken.sum(axis=1).round(3))
        spoke = pd.concat([head, shares.round(4), pd.DataFrame(moments)], axis=1)
        silent = self.turns[~self.turns["path"].isin(windows["path"])].drop_duplicates("path")
        rows = pd.concat([spoke, silent[["path", "problem"]].assign(seconds=0.0)])
        order = {path: number for number, path in enumerate(self.turns["path"].unique())}
        rows = rows.assign(order=rows["path"].map(order)).sort_values(
            ["order", "channel", "speaker"]
        )
        return rows[spoke.columns].reset_index(drop=True)

"""The turns of a source and of a target, with their features."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.audio import Conditioning
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache, digest
from ser_transfer.corpora.table import some
from ser_transfer.corpora.utterances import domain_of
from ser_transfer.features import Extractor
from ser_transfer.features.extraction import Recordings
from ser_transfer.model.channel import Channel
from ser_transfer.model.speech import MISPLACED, find_turns

LEFT_OUT_SHOWN = 20


@dataclass(frozen=True)
class Turns:
    """A table of turns, as `find_turns` makes it, and a row of features for each."""

    table: pd.DataFrame
    X: np.ndarray

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: np.ndarray) -> "Turns":
        return Turns(self.table.iloc[rows], self.X[rows])

    def with_labels(self, labels: np.ndarray) -> "Turns":
        """Return the same turns with other labels."""
        return Turns(self.table.assign(label=labels), self.X)

    @property
    def labels(self) -> np.ndarray:
        """Each turn's label, or ""."""
        return self.table["label"].to_numpy(str)

    @property
    def labelled(self) -> "Turns":
        """The turns that have a label."""
        return self[np.flatnonzero(self.labels != "")]

    @property
    def domain(self) -> Domain:
        """The features as a domain, with the turns' labels, speakers and corpora."""
        return domain_of(self.table, self.X)


def by_own_ids(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with speakers known by their ids alone, whatever their manifest is called.

    An id that two of its corpora use stays qualified by the corpus.
    """
    namesakes = table.groupby("speaker_name")["speaker"].transform("nunique") > 1
    return table.assign(speaker=table["speaker"].where(namesakes, table["speaker_name"]))


def with_corrections(turns: pd.DataFrame) -> pd.DataFrame:
    """Return the turns less those that a labelled one mostly covers, whose speaker it takes."""
    if "label" not in turns or (turns["label"] == "").all():
        return turns
    misplaced = turns[(turns["label"] != "") & turns["problem"].str.startswith(MISPLACED)]
    if len(misplaced) and "place" in turns:
        lines = (f"\n  {place}: {why}" for place, why in misplaced[["place", "problem"]].to_numpy())
        raise UserError(
            f"These labels are for no audio. Correct them:{''.join(islice(lines, LEFT_OUT_SHOWN))}"
        )
    turns, replaced = turns.copy(), set[int]()
    starts, ends, channels = turns[["start", "end", "channel"]].to_numpy(float, na_value=np.nan).T
    labels, names, voices = (
        turns[name].to_numpy(str) for name in ("label", "speaker_name", "voice")
    )
    heirs, lengths = {}, ends - starts
    for rows in map(np.asarray, turns.groupby("path").indices.values()):
        rows = rows[np.argsort(labels[rows] != "", kind="stable")]  # labels after what they correct
        for position in np.flatnonzero(labels[rows] != ""):
            row, others = rows[position], rows[:position]
            others = others[~(np.abs(channels[others] - channels[row]) > 0)]
            shared = np.minimum(ends[others], ends[row]) - np.maximum(starts[others], starts[row])
            likeness = np.nan_to_num(shared / np.maximum(lengths[others], lengths[row]))
            is_own = (labels[others] == labels[row]) & (names[others] == names[row])
            if (likeness := likeness * (labels[others] == "")).max(initial=0) > 0:
                heirs[row] = others[likeness.argmax()]
                is_own |= (labels[others] == "") & (voices[others] == voices[heirs[row]])
            replaced.update(others[is_own & (shared > lengths[others] / 2)])
    for column in ("speaker", "speaker_name", "voice", "crowd"):
        turns.loc[list(heirs), column] = turns[column].array[list(heirs.values())]
    turns = turns.drop(index=list(replaced)).reset_index(drop=True)
    return turns.assign(crowd=turns["crowd"] & turns["voice"].duplicated(keep=False))


def turn_features(
    turns: pd.DataFrame,
    extractor: Extractor,
    conditioning: Conditioning | None,
    cache: Cache | None,
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the turns with any new `problem`, and the features of those that have none."""
    readable = turns[turns["problem"] == ""]
    X, faults = Recordings(readable, conditioning).usable_features(extractor, cache)
    turns.loc[readable.index[list(faults)], "problem"] = list(faults.values())
    return turns, np.delete(X, list(faults), axis=0)


def target_turns(
    table: pd.DataFrame,
    channel: Channel,
    extractor: Extractor,
    conditioning: Conditioning,
    cache: Cache | None,
) -> tuple[Turns, list[str]]:
    """Return each usable turn once, and notes on the others: folders hold the odd empty call."""
    turns = with_corrections(find_turns(by_own_ids(table), channel, cache))
    turns, X = turn_features(turns, extractor, conditioning, cache)
    usable = turns["problem"] == ""
    faults = turns[~usable].groupby(["path", "problem"], sort=False).size()
    lines = [
        f"\n  {path}: {problem}" + (f" ({count} turns)" if count > 1 else "")
        for (path, problem), count in zip(faults.index, faults, strict=True)
    ]
    if len(lines) > LEFT_OUT_SHOWN:
        lines[LEFT_OUT_SHOWN:] = [f"\n  and {len(lines) - LEFT_OUT_SHOWN} more"]
    if not usable.any():
        raise UserError(f"None of the target's recordings can be used:{''.join(lines)}")
    notes = [f"Left out of the target:{''.join(lines)}"] if lines else []
    lost = turns[(turns["label"] != "") & ~turns["row"].isin(turns["row"][usable])]
    if len(lost) and "place" in turns:
        notes.append(f"So these labels are not used: {some(lost['place'].unique().tolist(), 10)}.")
    # A copy would count as a new utterance, and in self-training confirm its original's label.
    heard = Turns(turns[usable], X)
    copies = _copies(heard)
    if copies.any():
        notes.append(f"Left out of the target: {copies.sum()} copies of its other utterances.")
    return heard[np.flatnonzero(~copies)], notes


def _copies(turns: Turns) -> np.ndarray:
    """Return whether each turn repeats another. Of those that are alike, a labelled one stays."""
    table = turns.table.assign(sound=list(map(digest, turns.X)))
    labelled = table[table["label"] != ""].drop_duplicates(["sound", "label"])
    if len(at_odds := labelled[labelled.duplicated("sound", keep=False)].sort_values("sound")):
        first, second = (f"{row['place']} says {row['label']}" for _, row in at_odds[:2].iterrows())
        raise UserError(f"Of the same sound, {first}, and {second}. Delete one.")
    return (
        table.sort_values("label", ascending=False, kind="stable")
        .duplicated("sound")[table.index]
        .to_numpy()
    )

"""The protocol of Campi's chapter 9: segments of recordings, and speakers held out in turn."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field, PositiveFloat, PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest
from ser_transfer.corpora.table import some
from ser_transfer.evaluation.protocols import Protocol, Split
from ser_transfer.evaluation.segments import SPAN, sounding_segments

MIN_SEGMENTS, MIN_SPEAKERS = 5, 2


class Rotation(Protocol):
    """Cuts recordings into segments, and holds out one speaker of each class in turn.

    The rotation runs within each sex until all speakers are tested. Let N be `segments`, or the
    number that the briefest speaker of the sex has if that is less. A fold trains on `train_share`
    of N segments for each class, spread evenly over its speakers, and tests on the rest of N for
    each held-out speaker. The other settings are those of `Protocol`.

    Parameters
    ----------
    seconds : float
        The length of a segment.
    segments : int
        The upper limit of N, at least 5.
    train_share : float
        The share of N that trains, from 0.3 to 0.9.
    by_sex : bool
        Whether each sex has its own rotation. The sexes are also pooled if any speaker's is
        unknown.
    folds : int or None
        The number of folds after which each sex's rotation stops. With None, it runs to its end.
    silence_db : float
        A segment is skipped if it lies this many dB below its recording's loudest.

    References
    ----------
    Campi (2021), Section 9.3.3.
    """

    # 5,000 samples at 44.1 kHz, and a few more for resampling to round off
    seconds: Annotated[float, Field(ge=0.01)] = 0.1135
    segments: Annotated[int, Field(ge=MIN_SEGMENTS)] = 442
    train_share: Annotated[float, Field(ge=0.3, le=0.9)] = 0.8
    by_sex: bool = True
    folds: PositiveInt | None = None
    silence_db: PositiveFloat = 40.0

    def examples(
        self, source: pd.DataFrame, target: pd.DataFrame, seed: int
    ) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
        """Return the segments that some fold uses, and notes on them.

        A column `folds` lists the folds that use each segment.
        """
        both = pd.concat([source, target])
        _require_speakers(source, both)
        by_sex = self.by_sex and (both["sex"] != "").all()
        notes = []
        if self.by_sex and not by_sex:
            notes.append("The sexes are pooled, as some speakers' sex is unknown.")
        source, target = (t.assign(group=t["sex"] if by_sex else "") for t in (source, target))
        groups = sorted(set(target["group"]))
        for group in groups:
            notes += _require_classes(source, target, group)

        onsets, silent = sounding_segments(both, self.seconds, self.silence_db)
        if silent:
            notes.append(f"{silent} silent or constant segments were skipped.")
        source, target = (self._ranked(table, onsets, seed) for table in (source, target))
        folds: list[tuple[pd.Index, pd.Index]] = []
        for group in groups:
            pool, tested = (table[table["group"] == group] for table in (source, target))
            size = self._size(pool, tested)
            train, test = round(self.train_share * size), size - int(self.train_share * size)
            notes.append(
                f"Segments{f' of {group} speakers' if group else ''}: {train} a class for training,"
                f" {test} a speaker for testing."
            )
            folds += islice(_rotate(pool, tested[tested["rank"] < test], train), self.folds)
        trains, tests = zip(*folds, strict=True)
        return _used(source, trains), _used(target, tests), notes

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        trains, tests = source["folds"].explode(), target["folds"].explode()
        splits = []
        for fold in sorted(set(tests)):
            train, test = (rows.index[rows == fold].to_numpy() for rows in (trains, tests))
            adapt = target.index[target["group"] == target.loc[test[0], "group"]].to_numpy()
            splits.append(Split(train, adapt, test))
        return splits

    def _ranked(self, table: pd.DataFrame, onsets: pd.DataFrame, seed: int) -> pd.DataFrame:
        """Return the segments, with each speaker's in one random order that `rank` gives.

        Folds take the lowest ranks, and so share as many segments as they can.
        """
        cut = table.merge(onsets, on=SPAN)
        counts = cut["speaker"].value_counts().reindex(table["speaker"].unique(), fill_value=0)
        if brief := counts.index[counts < MIN_SEGMENTS].tolist():
            raise UserError(
                f"Each speaker needs {MIN_SEGMENTS} segments of {self.seconds:g} s that are not"
                f" silent, and these have fewer: {some(brief)}. Leave them out."
            )
        cut = cut.assign(start=cut["onset"], end=cut["onset"] + self.seconds, rank=0)
        for speaker, rows in cut.groupby("speaker_name").groups.items():
            generator = np.random.default_rng([seed, int(digest(speaker), 16)])
            cut.loc[generator.permutation(rows), "rank"] = np.arange(len(rows))
        ordered = cut.drop(columns="onset").sort_values(["rank", "speaker"], kind="stable")
        return ordered.assign(rank=ordered.groupby("speaker").cumcount())

    def _size(self, *tables: pd.DataFrame) -> int:
        return min(self.segments, *(int(t["speaker"].value_counts().min()) for t in tables))


def _rotate(
    pool: pd.DataFrame, tested: pd.DataFrame, size: int
) -> Iterator[tuple[pd.Index, pd.Index]]:
    """Yield each fold's training and test rows.

    Speakers that the source lacks join the first fold. A class that has run out holds its speakers
    out again, untested, to keep the folds alike.
    """
    shared = pool[pool["speaker"].isin(tested["speaker"])]
    queues = [sorted(set(speakers)) for _, speakers in shared.groupby("label")["speaker"]]
    outsiders = set(tested["speaker"]) - set(pool["speaker"])
    for turn in range(max(map(len, queues), default=1)):
        held = [queue[turn % len(queue)] for queue in queues]
        new = [queue[turn] for queue in queues if turn < len(queue)]
        if turn == 0:
            new += outsiders
        train = pool[~pool["speaker"].isin(held)].groupby("label").head(size)
        yield train.index, tested.index[tested["speaker"].isin(new)]


def _used(table: pd.DataFrame, folds: tuple[pd.Index, ...]) -> pd.DataFrame:
    numbers = pd.concat([pd.Series(fold, rows) for fold, rows in enumerate(folds)])
    lists = numbers.groupby(level=0).agg(list)
    return table.loc[lists.index].assign(folds=lists)


def _require_speakers(source: pd.DataFrame, both: pd.DataFrame) -> None:
    if unknown := both.loc[both["speaker"] == "", "path"].nunique():
        raise UserError(
            f"protocol=rotation needs speaker ids, and {unknown} recordings have none."
            " Give a manifest with a speaker column."
        )
    labels = source.groupby("speaker")["label"].nunique()
    if mixed := labels.index[labels > 1].tolist():
        raise UserError(
            f"protocol=rotation needs one label a speaker, and these have several: {some(mixed)}."
            " Use protocol=speaker_out."
        )


def _require_classes(source: pd.DataFrame, target: pd.DataFrame, group: str) -> list[str]:
    """Return notes on the classes with one speaker to train on. Raise an error if one has none."""
    notes = []
    for label in sorted(set(source["label"])):
        speakers = set(
            source.loc[(source["label"] == label) & (source["group"] == group), "speaker"]
        )
        held, kind = int(target["speaker"].isin(speakers).any()), f"{group} {label}".strip()
        if len(speakers) <= held:
            pooling = ", or set protocol.by_sex=false" if group else ""
            raise UserError(
                f"The rotation needs {MIN_SPEAKERS} speakers of each class, and the source has"
                f" {len(speakers)} {kind}. Add speakers{pooling}."
            )
        if len(speakers) - held == 1:
            notes.append(f"Folds train on one {kind} speaker, so voice and class are confounded.")
    return notes

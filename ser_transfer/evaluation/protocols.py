"""Protocols: who trains, who is adapted to, and who is tested."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings


@dataclass(frozen=True)
class Split:
    """The rows of one fold, as index values of the source's and the target's tables.

    Fitting sees the labels of `train` and `labelled` only.

    Attributes
    ----------
    train, adapt, test : ndarray
        The rows to train on, to adapt to, and to test on.
    labelled : ndarray or None
        The target's rows whose labels may be used.
    train_on_labelled : bool
        Whether those rows join the classifier's training set.
    note : str
        What the result should say about this split.
    """

    train: np.ndarray
    adapt: np.ndarray
    test: np.ndarray
    labelled: np.ndarray | None = None
    train_on_labelled: bool = False
    note: str = ""


class Protocol(Settings):
    """The base of protocols, which divide the data into rows to train on, adapt to and test on.

    Parameters
    ----------
    same_speakers : bool
        Whether a training speaker may be tested on other recordings, as in speaker-dependent
        verification.

    References
    ----------
    Campi (2021), Table 8.2, for `same_speakers`.
    """

    same_speakers: bool = False

    def examples(
        self, source: pd.DataFrame, target: pd.DataFrame, seed: int
    ) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
        """Return the source's and the target's rows that `splits` divides, and notes on them.

        By default these are the utterances as they are.
        """
        return source, target, []

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        """Return one trial's folds. Their test sets are disjoint, and the same in every trial."""
        raise NotImplementedError


class CrossCorpus(Protocol):
    """Trains on the source, adapts to the unlabelled target, and tests on the target.

    Its settings are those of `Protocol`.
    """

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        return [Split(_rows(source), _rows(target), _rows(target))]


class SpeakerOut(Protocol):
    """Tests on each target speaker in turn, after training on the source without that speaker.

    Every fold adapts to the whole target. The other settings are those of `Protocol`.

    Parameters
    ----------
    folds : int or None
        The number of groups of speakers that are held out in turn, at least 2. With None, each
        speaker is a group.
    """

    folds: Annotated[int, Field(ge=2)] | None = None

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        speakers = _speakers(target, at_least=self.folds or 2, purpose="protocol=speaker_out")
        return [
            Split(
                train=_rows(source[~source["speaker"].isin(group)]),
                adapt=_rows(target),
                test=_rows(target[target["speaker"].isin(group)]),
            )
            for group in np.array_split(speakers, self.folds or len(speakers))
        ]


class TargetSlice(Protocol):
    """The base of protocols that draw labelled examples from the target's training part.

    They test on the target's test part. A target without such parts is halved by speaker. The other
    settings are those of `Protocol`.

    Parameters
    ----------
    cap : bool
        If the training part cannot supply the examples, true takes as many as it can, and the
        result says so. False raises an error.
    """

    cap: bool = False

    def _parts(
        self, source: pd.DataFrame, target: pd.DataFrame
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        if {"train", "test"} <= set(target["split"].unique()):
            pool, test = (target[target["split"] == part] for part in ("train", "test"))
        else:
            speakers = _speakers(target, at_least=2, purpose="Halving a target without a split")
            first = target["speaker"].isin(speakers[: len(speakers) // 2])
            pool, test = target[first], target[~first]
        return pool[pool["label"].isin(source["label"].unique())], test

    def _size(self, wanted: int, available: int) -> tuple[int, str]:
        if wanted <= available:
            return wanted, ""
        if not self.cap or not available:
            raise UserError(
                f"The protocol needs {wanted} labelled examples from the target's training part,"
                f" which can supply {available}. Ask for fewer, or set protocol.cap=true."
            )
        return available, f"{wanted} labelled target examples were capped at {available}."


class Matched(TargetSlice):
    """Trains on as many labelled target examples as the source has, in the source's place.

    This is matched instance number training (MINT). Its settings are those of `TargetSlice`.

    References
    ----------
    Deng (2016), Section 4.4.1.
    """

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        pool, test = self._parts(source, target)
        size, note = self._size(len(source), len(pool))
        drawn = np.sort(generator.choice(_rows(pool), size, replace=False))
        return [Split(drawn, _rows(test), _rows(test), note=note)]


class FewShot(TargetSlice):
    """Gives the method a few labelled target examples, equally many of each class.

    The other settings are those of `TargetSlice`.

    Parameters
    ----------
    size : int
        The number of those examples over all classes, rounded down to a multiple of the classes.
    train : {"source", "target", "both"}
        Whether the classifier trains on the adapted source, on those examples, or on both.

    References
    ----------
    Deng (2016), Section 4.3.1.
    """

    size: PositiveInt = 50
    train: Literal["source", "target", "both"] = "both"

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        pool, test = self._parts(source, target)
        classes = [_rows(rows) for _, rows in pool.groupby("label")]
        size, note = self._size(self.size, min(map(len, classes), default=0) * len(classes))
        if size < len(classes):
            raise UserError(f"protocol.size must be at least {len(classes)}, one for each class.")
        each = [generator.permutation(rows)[: size // len(classes)] for rows in classes]
        drawn = np.sort(np.concatenate(each))
        train = drawn if self.train == "target" else _rows(source)
        return [Split(train, _rows(test), _rows(test), drawn, self.train == "both", note)]


def _rows(table: pd.DataFrame) -> np.ndarray:
    return table.index.to_numpy()


def _speakers(table: pd.DataFrame, at_least: int, purpose: str) -> np.ndarray:
    if unknown := (table["speaker"] == "").sum():
        raise UserError(
            f"{purpose} needs speaker ids, and {unknown} target utterances have none."
            " Give a manifest with a speaker column."
        )
    speakers = np.unique(table["speaker"].to_numpy(str))
    if len(speakers) < at_least:
        raise UserError(
            f"{purpose} needs {at_least} target speakers, and there are {len(speakers)}."
        )
    return speakers

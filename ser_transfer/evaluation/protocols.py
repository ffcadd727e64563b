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
    """Index values of the tables' rows. Fitting sees the labels of `train` and `labelled` only."""

    train: np.ndarray
    adapt: np.ndarray
    test: np.ndarray
    labelled: np.ndarray | None = None
    train_on_labelled: bool = False
    note: str = ""


class Protocol(Settings):
    """`same_speakers` lets a training speaker be tested on other recordings, as in
    speaker-dependent verification (Campi, Table 8.2)."""

    same_speakers: bool = False

    def examples(
        self, source: pd.DataFrame, target: pd.DataFrame, seed: int
    ) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
        """The rows that `splits` deals out, and notes on them. By default, the utterances."""
        return source, target, []

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        """One trial's folds. Their test sets do not overlap, and are the same in every trial."""
        raise NotImplementedError


class CrossCorpus(Protocol):
    """Train on the source, adapt to the unlabelled target, test on the target."""

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        return [Split(_rows(source), _rows(target), _rows(target))]


class SpeakerOut(Protocol):
    """Test on each target speaker in turn, or on each of `folds` groups of them, after training
    on the source without those speakers. The whole target is adapted to."""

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
    """Draws labelled examples from the target's training part, and tests on its test part.

    A target without such parts is halved by speaker. With `cap`, a slice that is larger than the
    training part can supply is cut down, and the result says so.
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
    """MINT (Deng, section 4.4.1): train on as many target examples as the source has."""

    def splits(
        self, source: pd.DataFrame, target: pd.DataFrame, generator: np.random.Generator
    ) -> list[Split]:
        pool, test = self._parts(source, target)
        size, note = self._size(len(source), len(pool))
        drawn = np.sort(generator.choice(_rows(pool), size, replace=False))
        return [Split(drawn, _rows(test), _rows(test), note=note)]


class FewShot(TargetSlice):
    """`size` labelled target examples, as many of each class (Deng, section 4.3.1). The
    classifier trains on the adapted `source`, on those examples (`target`), or on `both`."""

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

"""A fitted pipeline with its features, applied to new recordings."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import softmax
from ser_transfer.core.storage import Cache, digest
from ser_transfer.corpora.files import is_audio, walk
from ser_transfer.evaluate.extraction import Recordings
from ser_transfer.evaluate.pipeline import Pipeline
from ser_transfer.evaluate.speech import speech_windows
from ser_transfer.evaluate.utterances import domain_of
from ser_transfer.features import Extractor


@dataclass(frozen=True)
class Model:
    """`about` says where it came from: sources and their licences, choices, class shares."""

    extractor: Extractor
    pipeline: Pipeline
    temperature: float
    about: dict[str, Any]

    @property
    def classes(self) -> list[str]:
        return self.pipeline.classes_.tolist()

    def predict(
        self, paths: Iterable[str | Path] | str | Path, channel: int | None = None
    ) -> pd.DataFrame:
        """A row per short recording, and per window of speech in a long one: `path`, `start`,
        `end`, `speaker`, `predicted`, each class's probability, and any `problem`.

        A folder stands for all the recordings in it.
        """
        given = [paths] if isinstance(paths, str | Path) else paths
        names = [name for path in given for name in _recordings(Path(path).expanduser())]
        unknown = dict.fromkeys(("speaker", "speaker_name", "corpus"), "")
        table = pd.DataFrame({"path": names, "start": np.nan, "end": np.nan, **unknown})
        return self.predict_table(table, channel)

    def predict_table(
        self, table: pd.DataFrame, channel: int | None = None, cache: Cache | None = None
    ) -> pd.DataFrame:
        windows, X = window_features(table, self.extractor, channel, cache)
        usable = (windows["problem"] == "").to_numpy()
        chances = np.full((len(windows), len(self.classes)), np.nan)
        predicted = np.full(len(windows), "", object)
        if usable.any():
            scores = self.pipeline.scores(domain_of(windows[usable].assign(label=""), X))
            chances[usable] = softmax(scores / self.temperature)
            predicted[usable] = self.pipeline.classes_[chances[usable].argmax(axis=1)]
        head = windows[["path", "start", "end"]].assign(
            speaker=windows["speaker_name"], predicted=predicted
        )
        body = pd.DataFrame(chances.round(5), columns=self.classes)
        return pd.concat([head, body, windows["problem"]], axis=1)


def window_features(
    table: pd.DataFrame, extractor: Extractor, channel: int | None, cache: Cache | None
) -> tuple[pd.DataFrame, np.ndarray]:
    """The table's windows of speech, and the features of those that have no `problem`."""
    windows = speech_windows(table, channel)
    readable = windows[windows["problem"] == ""]
    X, faults = Recordings(readable, channel).usable_features(extractor, cache)
    windows.loc[readable.index[list(faults)], "problem"] = list(faults.values())
    return windows, np.delete(X, list(faults), axis=0)


def adaptation_set(
    table: pd.DataFrame, extractor: Extractor, channel: int | None, cache: Cache | None
) -> tuple[Domain, list[str]]:
    """Each usable window once, and notes on the others: real folders hold the odd empty call."""
    windows, X = window_features(table, extractor, channel, cache)
    usable = windows["problem"] == ""
    unusable = windows.loc[~usable, ["path", "problem"]].to_numpy()
    lines = "".join(f"\n  {path}: {problem}" for path, problem in unusable)
    if not usable.any():
        raise UserError(f"None of the target's recordings can be used:{lines}")
    notes = [f"Left out of the target:{lines}"] * bool(lines)
    # A copy would count as a new utterance, and in self-training confirm its original's label.
    copies = pd.Series(map(digest, X)).duplicated().to_numpy()
    if copies.any():
        notes.append(f"Left out of the target: {copies.sum()} copies of its other utterances.")
    return domain_of(windows[usable].assign(label=""), X)[~copies], notes


def _recordings(path: Path) -> list[str]:
    inside = [str(path / name) for name in walk(path) if is_audio(name)]
    return inside or [str(path)]

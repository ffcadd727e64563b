"""Models of format 1, which heard speech as it came and took all classes for equally likely."""

from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.audio import AudioError, audio_info, load_audio
from ser_transfer.audio.activity import frame_levels
from ser_transfer.audio.silero import RATE
from ser_transfer.core.scales import softmax
from ser_transfer.core.serialization import class_of, kind_in_format_1
from ser_transfer.core.storage import Cache
from ser_transfer.features import Extractor
from ser_transfer.model.calibration import Calibration
from ser_transfer.model.channel import Channel
from ser_transfer.model.model import Model
from ser_transfer.model.pipeline import Pipeline
from ser_transfer.model.speech import NO_SPEECH, find_turns

# It heard a recording of up to this many seconds whole, unless that was a faint and steady sound.
HEARD_WHOLE = 15
FAINT, STEADY = 10 ** (-35 / 20), 10 ** (5 / 20)


class _Softmax(Calibration):
    temperature: float

    def __post_init__(self) -> None:
        self.baselines_ = {}

    def predict_proba(
        self, scores: np.ndarray, turns: pd.DataFrame, priors: np.ndarray | None = None
    ) -> np.ndarray:
        return softmax(scores / self.temperature + (0 if priors is None else np.log(priors)))


class _FormatOneModel(Model):
    def _identified(self, table: pd.DataFrame) -> pd.DataFrame:
        return table

    def _turns(self, table: pd.DataFrame, channel: Channel, cache: Cache | None) -> pd.DataFrame:
        turns = find_turns(table, channel, cache)
        spans = table[["path", "start", "end"]].to_numpy()
        tried = turns.loc[turns["problem"].isin(["", NO_SPEECH]), "row"].unique()
        own = channel if isinstance(channel, int) else None
        whole = turns["row"].isin([row for row in tried if _was_heard_whole(own, *spans[row])])
        for name in ("start", "end"):
            given = table[name].to_numpy()[turns["row"]]
            for column in (name, f"turn_{name}"):
                turns[column] = turns[column].mask(whole, given)
        turns.loc[whole, "problem"] = ""
        ends = turns["end"][whole].fillna(turns["path"][whole].map(lambda p: audio_info(p).seconds))
        turns.loc[whole, "seconds"] = ends - turns["start"][whole].fillna(0)
        return turns[~(whole & turns.duplicated(["row", "channel"]))].reset_index(drop=True)


def stages_of_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """Return a description's stages with kinds and versions in place of import paths."""
    versions = iter(content["feature_versions"])  # of its extractors, outermost first

    def migrated(value: Any) -> Any:
        match value:
            case {"class": path, "settings": settings, "state": state}:
                kind = kind_in_format_1(path)
                version = next(versions) if issubclass(class_of(kind), Extractor) else 1
                inside = {"settings": migrated(settings), "state": migrated(state)}
                return {"kind": kind, "version": version, **inside}
            case dict():
                return {key: migrated(item) for key, item in value.items()}
            case list():
                return [migrated(item) for item in value]
        return value

    return dict(migrated(content["stages"]))


def from_format_1(content: dict[str, Any], stages: dict[str, Any]) -> Model:
    """Return the model that a format 1 description and its stages stand for."""
    return _FormatOneModel(
        channel="mix",
        extractor=stages.pop("features"),
        pipeline=Pipeline(**stages),
        calibration=_Softmax(temperature=content["temperature"]),
        about=content["about"],
    )


def _was_heard_whole(channel: int | None, path: str, start: float, end: float) -> bool:
    end = np.fmin(end, np.nan_to_num(start) + HEARD_WHOLE + 1)
    try:
        signal = load_audio(path, RATE, start, end, channel, overrun=np.inf)
    except AudioError:
        return False
    levels = frame_levels(signal)
    idle = levels.max() <= min(FAINT, STEADY * np.quantile(levels, 0.1))
    return len(signal) <= HEARD_WHOLE * RATE and not idle

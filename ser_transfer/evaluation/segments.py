"""Recordings cut into short segments of sound."""

import numpy as np
import pandas as pd

from ser_transfer.audio import AudioError, audio_info, load_audio, unusable
from ser_transfer.core.progress import progress

SPAN = ["path", "start", "end"]


def sounding_segments(
    recordings: pd.DataFrame, seconds: float, silence_db: float
) -> tuple[pd.DataFrame, int]:
    """Return a table of the segments that are not silent, and the number of silent ones.

    A row holds its recording's `SPAN` and its `onset` in seconds. A segment is silent if it is
    constant, or `silence_db` below its recording's loudest.
    """
    spans = recordings[SPAN].drop_duplicates()
    onsets, silent, faults = [], 0, []
    for path, start, end in progress(spans.to_numpy(), "Cutting recordings"):
        try:
            rate = audio_info(path).rate
            x = load_audio(path, rate, start, end)
        except AudioError as error:
            faults.append((path, error.reason))
            continue
        size = int(np.ceil(seconds * rate))
        segments = x[: len(x) // size * size].reshape(-1, size)
        power = segments.var(axis=1) * (np.ptp(segments, axis=1) > 0)
        sounding = np.flatnonzero(power > power.max(initial=0) * 10 ** (-silence_db / 10))
        onsets.append(np.nan_to_num(start) + sounding * size / rate)
        silent += len(power) - len(sounding)
    if faults:
        raise unusable(faults)
    table = spans.assign(onset=pd.Series(onsets, spans.index, object)).explode("onset")
    return table.dropna(subset="onset").astype({"onset": float}), silent

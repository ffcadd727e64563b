"""Finds what to predict on: a short recording whole, a long one in windows of speech."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
import webrtcvad
from more_itertools import flatten

from ser_transfer.core.progress import progress
from ser_transfer.corpora import AudioError, load_audio
from ser_transfer.evaluate.extraction import Recordings

RATE, FRAME = 16_000, 480
FRAMES_PER_SECOND = RATE / FRAME
# In seconds. The public corpora's utterances last 1 to 10, and a window should be like them.
LONG_RECORDING, LONGEST_WINDOW, SHORTEST_WINDOW, SHORTEST_PAUSE, MARGIN = 15, 8, 0.5, 0.5, 0.1
SILENCE = 10 ** (-80 / 20)
# Hiss and hum stay within 4 dB. Speech spans 6 dB or more, even in noise as loud as itself.
FAINT, STEADY = 10 ** (-35 / 20), 10 ** (5 / 20)

Window = tuple[int, float, float, str]  # a row, a start, an end, and any problem


def speech_windows(table: pd.DataFrame, channel: int | None = None) -> pd.DataFrame:
    """The table with a row per window, and in `problem` why a recording has nothing to predict."""
    recordings = Recordings(table)

    def search(rows: Sequence[int]) -> list[list[Window]]:
        return [_windows(row, *recordings.spans[row], channel) for row in rows]

    chunks = recordings.in_chunks(search, range(len(table)))
    chunks = progress(chunks, "Finding speech", len(table), len)
    windows = list(flatten(flatten(chunks)))
    found = pd.DataFrame(windows, columns=["row", "start", "end", "problem"])
    repeated = table.take(found.pop("row").to_numpy(int)).reset_index(drop=True)
    return repeated.drop(columns=["start", "end"]).join(found)


def _windows(row: int, path: str, start: float, end: float, channel: int | None) -> list[Window]:
    try:
        return [(row, *span, "") for span in _spans(path, start, end, channel)]
    except AudioError as error:
        return [(row, start, end, error.reason)]


def _spans(path: str, start: float, end: float, channel: int | None) -> list[tuple[float, float]]:
    signal = load_audio(path, RATE, start, end, channel)
    if np.ptp(signal) < 2 * SILENCE:
        raise AudioError("silent")
    if _idle(signal):
        raise AudioError("no speech found")
    if len(signal) <= LONG_RECORDING * RATE:
        return [(start, end)]
    offset = np.nan_to_num(start)
    spans: list[tuple[float, float]] = []
    for first, last in _speech(signal):
        first, last = max(first - MARGIN, 0), min(last + MARGIN, len(signal) / RATE)
        cuts = np.linspace(first, last, math.ceil((last - first) / LONGEST_WINDOW) + 1)
        spans += [
            (round(offset + a, 3), round(offset + b, 3))
            for a, b in pairwise(cuts.tolist())
            if not _idle(signal[int(a * RATE) : int(b * RATE)])
        ]
    if not spans:
        raise AudioError("no speech found")
    return spans


def _frames(signal: np.ndarray) -> np.ndarray:
    return signal[: len(signal) // FRAME * FRAME].reshape(-1, FRAME)


def _idle(signal: np.ndarray) -> bool:
    """Faint and steady, like a line on which nobody talks. The detector takes that for speech."""
    levels = _frames(signal).std(axis=1)
    loudest = levels.max() if len(levels) else np.inf
    return loudest <= FAINT and loudest <= STEADY * np.quantile(levels, 0.1)


def _speech(signal: np.ndarray) -> np.ndarray:
    """Start and end, in seconds, of each stretch of speech."""
    frames = _frames(signal)
    # The detector expects speech at an ordinary level.
    loud = np.quantile(np.ptp(frames, axis=1), 0.99)
    gain = 32767 * np.clip(0.5 / max(loud, SILENCE), 1, 30)
    detector = webrtcvad.Vad(2)
    voiced = [
        detector.is_speech((gain * frame).clip(-32768, 32767).astype(np.int16).tobytes(), RATE)
        for frame in frames
    ]
    edges = np.flatnonzero(np.diff(voiced, prepend=False, append=False)) / FRAMES_PER_SECOND
    starts, ends = edges[::2], edges[1::2]
    bridged = np.flatnonzero(starts[1:] - ends[:-1] < SHORTEST_PAUSE)
    stretches = np.stack([np.delete(starts, bridged + 1), np.delete(ends, bridged)], axis=1)
    return stretches[stretches[:, 1] - stretches[:, 0] >= SHORTEST_WINDOW]

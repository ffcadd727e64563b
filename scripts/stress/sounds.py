"""Telephone calls made of clips, clips with harmless changes, and sounds without speech."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from scipy import signal

from ser_transfer.audio import Conditioning, load_audio

RATE, LINE_RATE = 16_000, 8_000
TURNS_A_SIDE, EMOTIONAL = 8, 0.1
EMOTIONS = {"anger": 0.6, "happiness": 0.2, "sadness": 0.2}
CROSSTALK, HISS = 10 ** (-25 / 20), 10 ** (-60 / 20)

CHANGES = {
    "pauses": lambda x: np.r_[np.zeros(3 * RATE + 137), x, np.zeros(2 * RATE)],
    "room tone": lambda x: np.r_[x, np.resize(quietest(x), 20 * RATE)],
    "offset": lambda x: x + 0.002,
    "gain": lambda x: 0.9 * x / np.abs(x).max(),
}


def quietest(x: np.ndarray) -> np.ndarray:
    tenths = x[: len(x) // 1600 * 1600].reshape(-1, 1600)
    return tenths[tenths.std(axis=1).argmin()]


def write(path: Path, x: np.ndarray, rate: int = RATE, coding: str = "PCM_24") -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, x, rate, coding)
    return str(path)


def side(clips: pd.DataFrame, angry: bool, rng: np.random.Generator) -> pd.DataFrame:
    """One speaker's turns, with no clip twice."""
    usual = clips[clips["label"] == ("anger" if angry else "neutral")]
    turns = usual.sample(min(len(usual), TURNS_A_SIDE), random_state=rng)
    if not angry:
        others = clips[clips["label"] != "neutral"]
        count = min(rng.binomial(len(turns), EMOTIONAL / (1 - EMOTIONAL)), len(others))
        weights = others["label"].map(EMOTIONS) / others.groupby("label")["path"].transform("size")
        drawn = rng.choice(len(others), count, replace=False, p=weights / weights.sum())
        turns = pd.concat([turns, others.iloc[drawn]])
    return turns.sample(frac=1, random_state=rng)


def call(path: Path, corpus: pd.DataFrame, angry: bool, seed: int) -> pd.DataFrame:
    """Writes a stereo call in μ-law, and returns its turns. The second side may be `angry`."""
    rng = np.random.default_rng([seed, angry])
    able = [rows for _, rows in corpus.groupby("speaker") if rows["label"].nunique() == 4]
    first, second = (able[index] for index in rng.choice(len(able), 2, replace=False))
    sides = side(first, False, rng).assign(channel=0), side(second, angry, rng).assign(channel=1)
    turns = pd.DataFrame(filter(None, chain(*zip_longest(*(s.to_dict("records") for s in sides)))))

    band = signal.butter(4, [300, 3400], "bandpass", fs=LINE_RATE, output="sos")
    pieces, spans, now = [], [], 0
    for clip, channel in turns[["path", "channel"]].to_numpy():
        x = load_audio(clip, LINE_RATE)
        x = signal.sosfilt(band, Conditioning(trim_db=35)(x, LINE_RATE) * x.std())
        gap = int(rng.uniform(0.3, 1) * LINE_RATE)
        pieces += [np.zeros((gap, 2)), np.outer(x, np.eye(2)[channel])]
        spans.append(np.array([now + gap, now := now + gap + len(x)]) / LINE_RATE)
    line = np.concatenate(pieces)
    line *= rng.uniform(0.3, 0.8, 2) / np.abs(line).max(axis=0)
    line += CROSSTALK * line[:, ::-1] + HISS * rng.standard_normal(line.shape)
    starts, ends = np.transpose(spans)
    return turns.assign(path=write(path, line, LINE_RATE, "ULAW"), start=starts, end=ends)


def without_speech(seconds: int) -> Iterator[tuple[str, np.ndarray]]:
    rng, t = np.random.default_rng(seconds), np.arange(seconds * RATE) / RATE

    def tones(*hertz: float | np.ndarray) -> np.ndarray:
        return sum(np.sin(2 * np.pi * np.cumsum(f + 0 * t) / RATE) for f in hertz) / len(hertz) / 4

    noise = rng.normal(0, 0.05, len(t))
    yield "noise", noise
    yield "rumble", signal.lfilter([0.1], [1, -0.98], noise)
    yield "idle line", noise / 50 * (t > 1)
    yield "dial tone", tones(350, 440)
    yield "ringing", tones(440, 480) * (t % 6 < 2)
    yield "busy", tones(480, 620) * (t % 1 < 0.5)
    yield "hum", tones(50, 100, 150, 250)
    yield "siren", tones(700 + 300 * np.sin(2 * np.pi * t))
    yield "clicks", 0.5 * (rng.random(len(t)) < 2e-4)
    keys = (rng.choice(row, 4 * seconds)[(4 * t).astype(int)] for row in ([697, 852], [1209, 1477]))
    yield "key tones", tones(*keys) * (4 * t % 1 < 0.5)
    for partials, pace in [(1, 3), (3, 2), (6, 4)]:
        notes = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9], pace * seconds) / 12)
        pitch = notes[(pace * t).astype(int)]
        tune = sum(tones(k * pitch) / k for k in range(1, partials + 1))
        yield f"tune of {partials} partials", tune * np.exp(-3 * (pace * t % 1))

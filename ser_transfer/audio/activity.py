"""Where in a signal there is speech, frame by frame, whatever its offset and level."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ser_transfer.audio.silero import CONTEXT, FRAME, RATE, speech_probabilities

FRAME_SECONDS = FRAME / RATE
BLOCK_FRAMES = 512
# The detector hears the loudest frame within a few seconds at one level. Quiet passages are raised
# by at most 26 dB more than the loudest, or it would find the talk in the next room.
LEVEL, LEVEL_SECONDS, QUIETEST = 0.1, 2.0, 0.05
# Speech goes on while it is possible, and must be likely for a syllable's length: the detector
# starts at the onset of a tone too, but soon drops it. Tones fool it more in the lowered copy,
# so each pair's second value, which is for that copy, asks for more.
POSSIBLE, LIKELY, SYLLABLE_SECONDS = 0.3, (0.8, 0.85), (0.18, 0.25)
# The detector doubts shouts and laughing speech, but not once their pitch is lowered by a fifth.
# A tone, on the other hand, it denies outright at its own pitch.
LOWERED, DOUBTED = 2 / 3, 0.1


def frame_levels(signal: np.ndarray) -> np.ndarray:
    """Return the standard deviation of each frame of a 16 kHz signal."""
    return np.concatenate([np.sqrt(np.square(block).mean(axis=1)) for block in _blocks(signal)])


def speech_frames(signal: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Return whether each frame of a 16 kHz signal is speech, given its `frame_levels`."""
    gains = LEVEL / loudest_nearby(levels, LEVEL_SECONDS).clip(min=QUIETEST * levels.max() + 1e-12)
    parts = np.split(gains[:, None], range(BLOCK_FRAMES, len(gains), BLOCK_FRAMES))
    levelled = map(np.multiply, _blocks(signal), parts)
    probabilities = speech_probabilities(map(_with_lowered_copy, levelled))
    speech = probabilities.max(axis=1) > POSSIBLE
    for first, last in runs(speech):
        likely = (probabilities[first:last] > LIKELY).sum(axis=0)
        is_denied = probabilities[first:last, 0].max() < DOUBTED
        if is_denied or (likely * FRAME_SECONDS < SYLLABLE_SECONDS).all():
            speech[first:last] = False
    return speech


def loudest_nearby(levels: np.ndarray, seconds: float) -> np.ndarray:
    """Return the highest level within `seconds` of each frame."""
    reach = round(seconds / FRAME_SECONDS)
    return sliding_window_view(np.pad(levels, reach), 2 * reach + 1).max(axis=1)


def runs(frames: np.ndarray, pause: float = 0) -> np.ndarray:
    """Return each run of true frames as (first, past the last), bridging gaps under `pause` s."""
    starts, ends = np.flatnonzero(np.diff(frames, prepend=False, append=False)).reshape(-1, 2).T
    bridged = np.flatnonzero((starts[1:] - ends[:-1]) * FRAME_SECONDS < pause)
    return np.stack([np.delete(starts, bridged + 1), np.delete(ends, bridged)], axis=1)


def _with_lowered_copy(frames: np.ndarray) -> np.ndarray:
    return np.stack([frames, frames @ _stretching()], axis=1)


@cache
def _stretching() -> np.ndarray:
    """Return the sinc interpolation matrix that spreads a frame's middle over all of it."""
    samples = np.arange(CONTEXT + FRAME) - (CONTEXT + FRAME) / 2
    distances = samples[:, None] - LOWERED * samples
    return (np.sinc(distances) * np.exp(-np.square(distances / 8))).astype(np.float32)


def _blocks(signal: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the frames, each after its context and less its mean, a block at a time."""
    for first in range(0, len(signal), BLOCK_FRAMES * FRAME):
        part = signal[max(first - CONTEXT, 0) : first + BLOCK_FRAMES * FRAME]
        before = 0 if first else CONTEXT
        part = np.pad(part, (before, (CONTEXT - before - len(part)) % FRAME), "edge")
        frames = sliding_window_view(part, CONTEXT + FRAME)[::FRAME]
        yield frames - frames.mean(axis=1, keepdims=True)

"""Cutting signals into overlapping frames, and what is measured on a frame's samples."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor


class Tape:
    """Signals laid end to end on one grid of frames, to be read in blocks of any size.

    Signal i owns the `counts[i]` frames from `firsts[i]` on. At least one frame that nobody owns
    follows each signal. Nothing is copied until a block is read.
    """

    def __init__(self, signals: Sequence[np.ndarray], length: int, hop: int) -> None:
        sizes = np.array([len(signal) for signal in signals])
        room = sizes // hop + 1
        self.signals, self.hop = signals, hop
        self.counts = (sizes - length) // hop + 1
        self.firsts = room.cumsum() - room
        self.frames = int(room.sum())

    def read(self, frame: int, samples: int) -> np.ndarray:
        """Return samples from the start of `frame` on, with zeros between and after signals."""
        block = np.zeros(samples, np.float32)
        first, last = self.firsts.searchsorted([frame, frame + samples // self.hop], "right") - 1
        for i in range(first, last + 1):
            offset = int(self.firsts[i] - frame) * self.hop
            piece = self.signals[i][max(-offset, 0) : samples - offset]
            block[max(offset, 0) :][: len(piece)] = piece
        return block

    def owners(self, frames: np.ndarray) -> np.ndarray:
        """Return the index of the signal that owns each of these frames, or -1 for none."""
        owners = self.firsts.searchsorted(frames, "right") - 1
        return np.where(frames < (self.firsts + self.counts)[owners], owners, -1)


def emphasised_frames(samples: Tensor, window: Tensor, hop: int, emphasis: float) -> Tensor:
    """Return windowed frames, (frames, len(window)), each pre-emphasised as if it stood alone."""
    # Frames overlap, so filtering the signal once and mending each frame's start is less work.
    filtered = samples.roll(1).mul_(-emphasis).add_(samples)
    frames = filtered.unfold(0, len(window), hop) * window
    frames[:, 0] = samples[::hop][: len(frames)] * ((1 - emphasis) * window[0])
    return frames


def zero_crossing_rate(samples: Tensor, length: int, hop: int) -> Tensor:
    """Return the sign changes per sample, over the inner samples of each frame.

    A zero counts as a crossing unless both its neighbours lie on the same side of it.
    """
    signs = samples.sign()
    before, here, after = signs[:-2], signs[1:-1], signs[2:]
    # Comparisons are several times faster into floats than into booleans.
    is_zero = here.clone().eq_(0)
    crossings = here.addcmul(is_zero, after).mul_(before).lt_(is_zero)
    # CUDA would multiply by a Python number's reciprocal, and so move ties.
    return crossings.unfold(0, length - 2, hop).sum(1) / samples.new_full((), length)

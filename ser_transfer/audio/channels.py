"""Tells channels that hold different people from several microphones on one."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from ser_transfer.audio.activity import FRAME_SECONDS, frame_levels, loudest_nearby, speech_frames
from ser_transfer.audio.loading import mixed

# An echo or a room delays a voice by up to this on its way into the other channel.
DELAY_SECONDS = 0.2
# In dB: a channel is in use within LOUD of its peak, and speaks for itself at ABOVE_LEAK over what
# leaks in from another. Nothing counts as fainter than FLOOR under the recording's peak.
LOUD, ABOVE_LEAK, FLOOR = 20, 10, 90
OWN_SECONDS = 0.3
# Channels whose levels are this alike, at a lag of up to so many seconds, hold one person.
# Crosstalk at −14 dB gives 0.4, and a speaker who walks from one microphone to the other 0.75.
ALIKE, LAG_SECONDS = 0.7, 0.5


@dataclass(frozen=True)
class Track:
    """One channel, or the mix if `channel` is None, with each frame's level and speech."""

    channel: int | None
    levels: np.ndarray
    speech: np.ndarray


def single_track(samples: np.ndarray, channel: int | None = None) -> Track:
    """Return the mix of 16 kHz samples, (frames, channels), under the name `channel`."""
    signal = mixed(samples)
    levels = frame_levels(signal)
    return Track(channel, levels, speech_frames(signal, levels))


def separate_tracks(samples: np.ndarray) -> list[Track]:
    """Return a track for each person who has a channel, without the others' crosstalk.

    Microphones on one person differ by a steady number of decibels, and give one mixed track. A
    channel without speech, such as one with music on hold, is left out of it.
    """
    if samples.shape[1] == 1:
        return [single_track(samples)]
    levels = np.stack([frame_levels(signal) for signal in samples.T])
    own = _above_leaks(levels)
    if not any(frames.any() for frames in own.values()):
        return [single_track(samples)]
    speech = list(map(speech_frames, samples.T, levels))
    speaking = [channel for channel, frames in enumerate(speech) if frames.any()]

    def has_own_voice(a: int, b: int) -> bool:
        return (speech[a] & own[a, b]).sum() * FRAME_SECONDS >= OWN_SECONDS

    def are_two_people(a: int, b: int) -> bool:
        return has_own_voice(a, b) and has_own_voice(b, a) and _likeness(*levels[[a, b]]) < ALIKE

    people: list[int] = []
    for a in sorted(speaking, key=lambda channel: -levels[channel].max()):
        if all(are_two_people(a, b) for b in people):
            people.append(a)
    if len(people) < 2 and len(speaking) != 1:
        return [single_track(samples)]
    return [
        Track(a, levels[a], np.all([speech[a], *(own[a, b] for b in people if b != a)], axis=0))
        for a in sorted(people)
    ]


def _likeness(first: np.ndarray, second: np.ndarray) -> float:
    """Return the highest cosine at a short lag between two channels' levels above their noise."""
    first, second = (levels - np.quantile(levels, 0.05) for levels in (first, second))
    products = np.correlate(np.pad(first, round(LAG_SECONDS / FRAME_SECONDS)), second, "valid")
    return float(products.max() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-20))


def _above_leaks(levels: np.ndarray) -> dict[tuple[int, int], np.ndarray]:
    """Return, for channels a and b, the frames in which a is louder than b's crosstalk explains."""
    peaks = np.stack([loudest_nearby(row, DELAY_SECONDS) for row in levels])
    decibels = 20 * np.log10(peaks.clip(min=levels.max() * 10 ** (-FLOOR / 20) + 1e-12))
    own = {}
    for a, b in permutations(range(len(levels)), 2):
        lead = decibels[a] - decibels[b]
        leak = np.quantile(lead[decibels[b] > decibels[b].max() - LOUD], 0.05)
        own[a, b] = lead > leak + ABOVE_LEAK
    return own

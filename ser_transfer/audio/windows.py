"""Cuts a recording into the stretches that each get a label."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ser_transfer.audio.activity import FRAME_SECONDS, runs
from ser_transfer.audio.channels import Track

# In seconds. Speech that lasts no longer, and has no long pause, is one utterance.
LONGEST_UTTERANCE, LONG_PAUSE = 15, 2.0
# The public corpora's utterances last 1 to 10 seconds, and a window should be like them.
LONGEST_WINDOW = 8
# The pause that ends a window where another person may go on, and where it is the same one
BETWEEN_TURNS, WITHIN_TURN = 0.2, 0.7
# The detector is late at the start of a word.
MARGIN = 0.1
# Speech that goes on this long beyond a turn is probably another person's.
EDGE = 0.5


class Window(NamedTuple):
    """A stretch of speech, in seconds from the start of its tracks."""

    start: float
    end: float
    channel: int | None


def free_windows(tracks: Sequence[Track], one_person: bool) -> list[Window]:
    """Return the windows of a recording whose turns are not known, in order of time."""
    pause = WITHIN_TURN if one_person or len(tracks) > 1 else BETWEEN_TURNS
    if len(tracks) == 1 and _is_utterance(tracks[0].speech, LONG_PAUSE):
        return list(_windows(tracks[0], tracks[0].speech, math.inf, LONGEST_UTTERANCE))
    windows: list[Window] = []
    for track in tracks:
        # Another person's answer ends a turn, however short the pause.
        others = np.any([other.speech for other in tracks], axis=0) & ~track.speech
        speech = track.speech.copy()
        for first, last in runs(~track.speech):
            inside = first > 0 and last < len(speech)
            brief = (last - first) * FRAME_SECONDS < pause
            speech[first:last] = inside and brief and others[first:last].mean() < 0.5
        windows += _windows(track, speech, 0, LONGEST_WINDOW)
    return sorted(windows, key=lambda window: window.start)


def own_track(tracks: Sequence[Track], turns: Sequence[tuple[float, float]]) -> Track:
    """Return the track of one speaker's turns: it has speech in them, and little round them."""

    def fit(track: Track) -> float:
        inside = sum(track.speech[_frames(*turn)].sum() for turn in turns)
        wider = sum(track.speech[_frames(a - EDGE, b + EDGE)].sum() for a, b in turns)
        return float(inside - (wider - inside) / 2)

    return max(tracks, key=fit)


def turn_windows(
    tracks: Sequence[Track], start: float, end: float, home: Track | None = None
) -> list[Window]:
    """Return the speech of one known turn, on its speaker's `home` track if it is heard there.

    That is one window, unless the turn is long or holds no speech.
    """
    frames, track = _frames(start, end), own_track(tracks, [(start, end)])
    if home and home.speech[frames].sum() > track.speech[frames].sum() / 3:
        track = home
    speech = track.speech[frames]
    whole = _is_utterance(speech, math.inf)
    cuts = (math.inf, LONGEST_UTTERANCE) if whole else (WITHIN_TURN, LONGEST_WINDOW)
    windows = _windows(track, speech, *cuts, frames.start)
    return [w._replace(start=max(w.start, start), end=min(w.end, end)) for w in windows]


def _frames(start: float, end: float) -> slice:
    return slice(max(int(start / FRAME_SECONDS), 0), max(math.ceil(end / FRAME_SECONDS), 0))


def _is_utterance(speech: np.ndarray, pause: float) -> bool:
    stretches = runs(speech, pause)
    return len(stretches) == 1 and np.ptp(stretches) * FRAME_SECONDS <= LONGEST_UTTERANCE


def _windows(
    track: Track, speech: np.ndarray, pause: float, longest: float, origin: int = 0
) -> Iterator[Window]:
    """Yield the windows of `speech`, a mask that starts at the track's frame `origin`."""
    for first, last in runs(speech, pause) + origin:
        cuts = np.array(_cuts(track.levels, first, last, round(longest / FRAME_SECONDS)))
        times = [
            first * FRAME_SECONDS - MARGIN,
            *cuts * FRAME_SECONDS,
            last * FRAME_SECONDS + MARGIN,
        ]
        for start, end in pairwise(times):
            yield Window(max(float(start), 0), float(end), track.channel)


def _cuts(levels: np.ndarray, first: int, last: int, longest: int) -> list[int]:
    """Return where to cut a long stretch: at the quietest tenth of a second in its middle half."""
    if last - first <= longest:
        return []
    quarter = (last - first) // 4
    quiet = np.convolve(levels[first + quarter : last - quarter], np.ones(3), "valid").argmin()
    cut = first + quarter + int(quiet) + 1
    return [*_cuts(levels, first, cut, longest), cut, *_cuts(levels, cut, last, longest)]

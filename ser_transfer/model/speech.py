"""From a table of recordings to a table of turns: who speaks when, and on which channel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from more_itertools import map_reduce

from ser_transfer.audio import AudioError
from ser_transfer.audio.channels import Track, separate_tracks, single_track
from ser_transfer.audio.loading import OVERRUN_SECONDS, load_channels
from ser_transfer.audio.rttm import Turn, check_inside, turns_beside
from ser_transfer.audio.silero import RATE
from ser_transfer.audio.windows import Window, free_windows, own_track, turn_windows
from ser_transfer.core.code import code_version, library_version
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import Cache, digest
from ser_transfer.features.extraction import Recordings
from ser_transfer.model.channel import Channel

NO_SPEECH, SILENT, TOO_SHORT = "no speech found", "silent", "too short"
# How the problems of a row that points at no audio start
MISPLACED = ("segment outside the file", "stated channel")
# In seconds: no sound this short can be told from a click.
SHORTEST = 0.025


class Found(NamedTuple):
    """A window of a table's `row`, or why the row has none.

    It is shown from `turn_start` to `turn_end`, and its speech lies from `start` to `end`.
    """

    row: int
    turn_start: float
    turn_end: float
    start: float = math.nan
    end: float = math.nan
    channel: int | None = None
    diarised: str = ""
    problem: str = ""
    separate: bool = False  # whether the recording's channels hold different people


class _Row(NamedTuple):
    row: int
    start: float
    end: float
    speaker: str
    channel: float  # as a manifest states it, or NaN

    @property
    def whole(self) -> bool:
        return math.isnan(self.start) and math.isnan(self.end)


@dataclass(frozen=True)
class _Recording:
    path: str
    content: str
    rows: list[_Row]
    turns: list[Turn]

    @property
    def span(self) -> tuple[float, float]:
        """The start and end, in seconds, of the stretch that covers all its rows."""
        starts, ends = np.array([(row.start, row.end) for row in self.rows]).T
        return float(np.nan_to_num(starts).min()), float(ends.max())


def find_turns(table: pd.DataFrame, channel: Channel, cache: Cache | None) -> pd.DataFrame:
    """Return the table with a row for each window of speech, and the columns of `Found`.

    A row with a `start` or an `end` is a turn already. Three more columns describe a window to
    `Calibration`: `seconds`, `voice` and `crowd`.
    """
    recordings = list(_recordings(table))
    spans = pd.DataFrame([(r.path, *r.span) for r in recordings], columns=["path", "start", "end"])

    def search(indices: Sequence[int]) -> list[list[Found]]:
        return [_cached(recordings[index], channel, cache) for index in indices]

    chunks = Recordings(spans).in_chunks(search, range(len(spans)))
    chunks = progress(chunks, "Finding speech", len(spans), len)
    rows = sorted((f for chunk in chunks for found in chunk for f in found), key=lambda f: f.row)
    found = pd.DataFrame(rows, columns=Found._fields).astype(
        {"row": int, "channel": "Int64", "separate": bool, "diarised": str, "problem": str}
    )
    repeated = table.take(found["row"].to_numpy()).reset_index(drop=True)
    return _with_voices(repeated.drop(columns=["start", "end"]).join(found))


def _with_voices(turns: pd.DataFrame) -> pd.DataFrame:
    """Return the turns with their `seconds`, and the `voice` whose baseline each shares.

    A manifest's speaker is one voice in all recordings, unless the recording holds several
    people. An RTTM file's speaker, a channel, or else the whole `crowd` is one in its recording.
    """
    shared = turns.groupby("row")["channel"].transform("nunique") > 1
    anonymous = (turns["diarised"] != "") | shared
    speaker = turns["speaker"].mask(anonymous, "")
    side = turns["diarised"].mask(turns["diarised"] == "", turns["channel"].fillna(-1).astype(str))
    voice = speaker.mask(speaker == "", "\0" + turns["path"] + "\0" + side)
    unknown = (speaker == "") & (turns["diarised"] == "") & ~turns["separate"]
    return turns.assign(
        speaker=speaker,
        speaker_name=turns["diarised"].mask(
            turns["diarised"] == "", turns["speaker_name"].mask(shared, "")
        ),
        seconds=turns["end"] - turns["start"],
        voice=voice,
        crowd=unknown & voice.duplicated(keep=False),
    )


def _recordings(table: pd.DataFrame) -> Iterator[_Recording]:
    rows: dict[tuple[str, str], list[_Row]] = {}
    listed = Recordings(table)
    channels = table["stated_channel"] if "stated_channel" in table else [math.nan] * len(table)
    facts = zip(listed.spans, listed.contents, table["speaker"].tolist(), channels, strict=True)
    for number, ((path, start, end), content, speaker, channel) in enumerate(facts):
        rows.setdefault((path, content), []).append(_Row(number, start, end, speaker, channel))
    for (path, content), own in rows.items():
        wanted = any(row.whole for row in own)
        yield _Recording(path, content, own, turns_beside(Path(path)) if wanted else [])


def _cached(recording: _Recording, channel: Channel, cache: Cache | None) -> list[Found]:
    """Return a recording's windows, from the cache if they are there.

    The cache knows a recording's rows by their order, since their numbers are the table's.
    """
    rows, turns = [row[1:] for row in recording.rows], [turn[:3] for turn in recording.turns]
    code = code_version(__name__), library_version("silero-vad")
    key = digest(code, recording.content, rows, turns, channel)
    if (stored := cache.get_json(key) if cache else None) is None:
        try:
            stored = list(_search(recording, channel))
        except AudioError as error:
            return [Found(*row[:3], problem=error.reason) for row in recording.rows]
        if cache:
            cache.put_json(key, stored)
    return [Found(recording.rows[index].row, *rest) for index, *rest in stored]


def _search(recording: _Recording, channel: Channel) -> Iterator[Found]:
    origin, limit = recording.span
    samples = load_channels(recording.path, RATE, origin, limit, overrun=math.inf)
    length = origin + len(samples) / RATE
    check_inside(recording.turns, length)
    everyone = _tracks(samples, channel)
    tracks = [track for track in everyone if channel in ("auto", "mix", track.channel)]
    nothing = NO_SPEECH if np.ptp(samples, axis=0).any() else SILENT
    nothing = nothing if len(samples) > SHORTEST * RATE else TOO_SHORT

    def placed(index: int, window: Window, speaker: str = "") -> Found:
        span = round(origin + window.start, 3), round(min(origin + window.end, length), 3)
        return Found(index, *span, *span, window.channel, speaker, separate=len(everyone) > 1)

    def local(start: float, end: float) -> tuple[float, float]:
        return np.nan_to_num(start) - origin, np.nan_to_num(end, nan=length) - origin

    # A speaker keeps to one channel, also where they interrupt another.
    spoken: list[_Row | Turn] = [
        *(row for row in recording.rows if not row.whole),
        *recording.turns,
    ]
    spans = map_reduce(spoken, lambda turn: turn.speaker, lambda turn: local(turn.start, turn.end))
    homes = {name: own_track(tracks, times) for name, times in spans.items() if name}

    def of_turn(index: int, start: float, end: float, speaker: str = "") -> list[Found]:
        (first, last), row = local(start, end), recording.rows[index]
        stated = (track for track in tracks if track.channel == row.channel)
        home = next(stated, homes.get(speaker or row.speaker))
        if origin + first >= length or origin + last > length + OVERRUN_SECONDS:
            outside = f"segment outside the file, which lasts {length:.2f} s"
            return [Found(index, start, end, diarised=speaker, problem=outside)]
        found = [placed(index, w, speaker) for w in turn_windows(tracks, first, last, home)]
        found = found or [Found(index, start, end, diarised=speaker, problem=nothing)]
        return found if len(found) > 1 else [found[0]._replace(turn_start=start, turn_end=end)]

    def of_whole(index: int, row: _Row) -> list[Found]:
        if recording.turns:
            return [found for turn in recording.turns for found in of_turn(index, *turn[:3])]
        free = free_windows(everyone, bool(row.speaker))
        return [placed(index, w) for w in free if w.channel in {t.channel for t in tracks}]

    # A stated channel counts only where the channels hold different people.
    sides = [track.channel for track in tracks] if len(everyone) > 1 else None
    for index, row in enumerate(recording.rows):
        is_sided = sides is not None and not math.isnan(row.channel)
        if sides and is_sided and row.channel not in sides:
            problem = f"stated channel {row.channel:.0f} is not among those heard: {sides}"
            yield Found(index, row.start, row.end, problem=problem)
        elif row.whole:
            found = [f for f in of_whole(index, row) if not is_sided or f.channel == row.channel]
            yield from found or [Found(index, row.start, row.end, problem=nothing)]
        else:
            yield from of_turn(index, row.start, row.end)


def _tracks(samples: np.ndarray, channel: Channel) -> list[Track]:
    if channel == "mix":
        return [single_track(samples)]
    if channel == "auto":
        return separate_tracks(samples)
    if channel >= samples.shape[1]:
        raise AudioError(f"no channel {channel}: it has {samples.shape[1]}, counted from 0")
    # Beside the others, so that their crosstalk is not taken for this side's speech
    apart = separate_tracks(samples) if samples.shape[1] > 1 else []
    is_among = any(track.channel == channel for track in apart)
    return apart if is_among else [single_track(samples[:, [channel]], channel)]

"""Who speaks when, from an RTTM file beside a recording."""

import math
from pathlib import Path
from typing import NamedTuple

from ser_transfer.core.errors import UserError

# A diariser's last frame may reach past the end of the audio.
OVERRUN_SECONDS = 0.25
# The format's other kinds of line, which say nothing of turns
OTHER_TYPES = (
    *("SPKR-INFO", "SEGMENT", "NOSCORE", "NO_RT_METADATA", "LEXEME", "NON-LEX", "NON-SPEECH"),
    *("FILLER", "EDIT", "IP", "SU", "CB", "A/P"),
)
EXAMPLE = "SPEAKER call 1 12.5 3.25 <NA> <NA> agent <NA> <NA>"


class Turn(NamedTuple):
    """A turn in seconds, with the file and line that name it."""

    start: float
    end: float
    speaker: str
    place: str


def turns_beside(recording: Path) -> list[Turn]:
    """Return the turns of call.wav that call.rttm or call.wav.rttm lists, in order of time."""
    stems = (recording.stem, recording.name)
    names = (recording.with_name(stem + suffix) for stem in stems for suffix in (".rttm", ".RTTM"))
    path = next(filter(Path.is_file, names), None)
    if path is None:
        return []
    by_recording: dict[str, dict[tuple[float, float, str], Turn]] = {}
    text = path.read_text("utf-8-sig", errors="replace")
    for number, line in enumerate(text.splitlines(), start=1):
        fields = line.split()
        if fields and not fields[0].startswith((";", "#")) and fields[0].upper() not in OTHER_TYPES:
            name, turn = _parse(fields, f"{path}, line {number}")
            by_recording.setdefault(name.casefold(), {}).setdefault(turn[:3], turn)
    # A diariser names a waveform as it likes, so the name counts only where there are several.
    own = {"_".join(stem.casefold().split()) for stem in stems}
    ours = [turns for name, turns in by_recording.items() if name in own or len(by_recording) == 1]
    if by_recording and not ours:
        raise UserError(
            f"{path} lists several recordings, but not {recording.stem}. Keep only its lines."
        )
    return sorted(turn for turns in ours for turn in turns.values() if turn.end > turn.start)


def check_inside(turns: list[Turn], seconds: float) -> None:
    """Raise an error for the first turn that lies outside a recording of this length."""
    for turn in turns:
        if turn.start > seconds or turn.end > seconds + OVERRUN_SECONDS:
            raise UserError(
                f"{turn.place}: the turn from {turn.start:g} to {turn.end:g} s lies outside the"
                f" recording, which lasts {seconds:.2f} s. The fifth field is a duration in"
                " seconds. Correct the line, or remove the file if it is another recording's."
            )


def _parse(fields: list[str], place: str) -> tuple[str, Turn]:
    try:
        # A recording's name may hold spaces. The two blanks after the times show where it ends.
        blanks = (i for i in range(5, len(fields) - 2) if fields[i : i + 2] == ["<NA>", "<NA>"])
        last = next(blanks, 5) - 3
        fields = [fields[0], "_".join(fields[1:last]), *fields[last:]]
        kind, name, _, *times = fields[:5]
        start, duration = (float(text.replace(",", ".")) for text in times)
        speaker = " ".join(fields[7 : max(len(fields) - 2, 8)])
        if kind.upper() != "SPEAKER" or not speaker or not math.isfinite(start + duration):
            raise ValueError
    except ValueError:
        raise UserError(f"{place} is no turn in UTF-8 text. Write it as: {EXAMPLE}") from None
    if min(start, duration) < 0:
        raise UserError(f"{place}: a time is negative, so outside the recording. Correct it.")
    return name, Turn(start, round(start + duration, 6), speaker.replace("<NA>", ""), place)

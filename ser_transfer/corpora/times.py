"""The start and end of a manifest's segments."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.sheet import OTHERS, heading_key
from ser_transfer.corpora.table import Row

BLANKS = ("", "na", "n/a", "nan", "nat", "null", "none", "-")
TIME = re.compile(r"(?:(\d+) days? ?)?((?:\d+:){0,2}(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)?")
DAY = 86_400
# Headings that mean times only as a pair, and only above times: a call has a from and a to too.
PAIRS = [("from", "to"), ("t0", "t1"), ("t1", "t2"), ("in", "out")]
WORDS = {
    "start": "start|begin|beg|onset|timestamp",
    "end": "end|stop|offset",
    "duration": "dur|duration",
}
# Before such a word these speak of a segment. Others, as in call_start, may mean the time of day.
SEGMENT = r"seg|utt|turn|clip|speech|t(beg|dur)"


def parse_times(manifest: Path, lines: dict[int, Row]) -> None:
    """Turn each row's `start` and `end` into seconds, or raise an error where they are in doubt."""
    rows = list(lines.values())
    others = [row.pop(OTHERS) for row in rows]
    _refuse_other_units(manifest, rows[0], others[0])
    _find_columns(manifest, rows, {name: [cells[name] for cells in others] for name in others[0]})
    points = any("." in row.get(name, "") for row in rows for name in ("start", "end"))
    for line, row in lines.items():
        typed = {name: row.pop(name, "") for name in ("start", "end", "duration")}
        typed = {name: text for name, text in typed.items() if text.lower() not in BLANKS}
        if "end" in typed or "start" not in typed:
            typed.pop("duration", None)
        for name, text in typed.items():
            row[name] = _seconds(text)
            if math.isnan(row[name]) or (points and re.fullmatch(r"\d+,\d{3}", text)):
                raise UserError(
                    f"{manifest}, line {line}: {name} is {text}. Give seconds, such as 12.5 or"
                    " 0:01:12.5, with no thousands separator."
                )
        if "duration" in row:
            row["end"] = row["start"] + row.pop("duration")
        if row.get("end", math.inf) <= row.get("start", 0):
            raise UserError(f"{manifest}, line {line}: the end must come after the start.")
        if typed:
            row["id"] += f"@{row.get('start', '')}-{row.get('end', '')}"


def _refuse_other_units(manifest: Path, row: Row, headings: Iterable[str]) -> None:
    """Passing over start_ms would silently turn segments into whole files."""
    for heading in headings:
        for name, words in {
            "start": "start|begin|onset",
            "end": "end|stop|finish|offset(?=..)",
        }.items():
            timed = rf"({words})(time)?(ms|msec|milli\w+|samples?|frames?)?(?![a-z])"
            if (
                name not in row
                and re.match(timed, heading.lower())
                and heading_key(heading) != "offsets"
            ):
                raise UserError(
                    f"{manifest}: give the column {heading} in seconds, and name it {name}."
                )


def _seconds(text: str) -> float:
    """Return a time in seconds, or NaN if the text is no time."""
    if not (text and (match := TIME.fullmatch(text.lower().replace(",", ".")))):
        return math.nan
    clock = reversed((match[2] or "0").split(":"))
    return DAY * int(match[1] or 0) + sum(float(part) * 60**i for i, part in enumerate(clock))


def _find_columns(manifest: Path, rows: list[Row], others: dict[str, list[str]]) -> None:
    """Take the times from columns under other headings, or raise an error if they are in doubt.

    To pass over a column of times would silently turn segments into whole files.
    """

    def take(**headings: str) -> None:
        for name, heading in headings.items():
            for row, text in zip(rows, others[heading], strict=True):
                row[name] = text

    headings = {heading_key(heading): heading for heading in others}
    # Beside an onset it is the end, and beside a duration the start, as in NeMo's manifests.
    offset = next((headings[key] for key in ("offset", "offsets") if key in headings), None)
    if offset and not {"start", "end"} <= rows[0].keys():
        take(**{"end" if "start" in rows[0] else "start": offset})
    for name, heading in _by_their_words(others).items():
        if name not in rows[0] and re.match(SEGMENT, heading_key(heading)):
            take(**{name: heading})
    given = {name: [row[name] for row in rows] for name in ("start", "end") if name in rows[0]}
    if len(given) == 2 or ("start" in given and "duration" in rows[0]):
        return
    for name, times in given.items():
        for heading, cells in others.items():
            if _precedes(*((times, cells) if name == "start" else (cells, times))):
                missing = "end" if name == "start" else "start"
                raise UserError(
                    f"{manifest} has a column for the {name} but none for the {missing}, which"
                    f" {heading} may be. Name it {missing}; or if it is not, add an empty column"
                    f" named {missing}."
                )
    if given:
        return
    for first, second in pairwise(others):
        if (heading_key(first), heading_key(second)) in PAIRS and _precedes(
            others[first], others[second]
        ):
            take(start=first, end=second)
            return
    if doubtful := _doubtful(rows, others):
        raise UserError(
            f"{manifest}: {' and '.join(doubtful)} may be the times of segments. Name them start"
            " and end or duration, in seconds; or if they are not, add empty columns of those"
            " names."
        )


def _by_their_words(others: dict[str, list[str]]) -> dict[str, str]:
    """Return the columns of times whose headings end in a word for start, end or duration."""
    return {
        name: heading
        for heading, cells in others.items()
        for name, words in WORDS.items()
        if re.search(rf"({words})(time)?(s|secs?|seconds)?$", heading_key(heading))
        and _holds_times(cells)
    }


def _doubtful(rows: list[Row], others: dict[str, list[str]]) -> list[str]:
    """Return columns named like a start with its end, or whose times part one file's rows."""
    named = _by_their_words(others)
    if "start" in named and (len(named) > 1 or "duration" in rows[0]):
        return list(named.values())
    paths = [row["path"] for row in rows]
    varying = [
        heading
        for heading, cells in others.items()
        if _holds_times(cells) and len(set(zip(paths, cells, strict=True))) > len(set(paths))
    ]
    return varying if len(varying) + ("duration" in rows[0]) > 1 else []


def _holds_times(cells: list[str]) -> bool:
    times = (_seconds(cell) < DAY for cell in cells if cell.lower() not in BLANKS)
    return next(times, False) and all(times)


def _precedes(earlier: list[str], later: list[str]) -> bool:
    """Return whether both hold times, and the first is the earlier in every row that has both."""
    pairs = (p for p in zip(earlier, later, strict=True) if {*map(str.lower, p)}.isdisjoint(BLANKS))
    ordered = (_seconds(first) < _seconds(second) < 1000 * DAY for first, second in pairs)
    return next(ordered, False) and all(ordered)

"""A manifest: a table of recordings, or of segments of them, with what is known about each."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.emotions import DIMENSIONS, canonical
from ser_transfer.corpora.feature_table import numbers_of, read_features
from ser_transfer.corpora.files import folded, is_audio, suffix, walk
from ser_transfer.corpora.hub import read_frame
from ser_transfer.corpora.sheet import OTHERS, WIDE, Sheet, is_sheet, read_sheet, read_table
from ser_transfer.corpora.table import Reading, Row, left_out, some
from ser_transfer.corpora.times import BLANKS, parse_times

# So many columns of numbers are worth a word, since they may have been meant as features.
MANY_NUMBERS = 5


class Manifest(Corpus):
    """A corpus that a table lists, with a row for each recording or segment.

    Its location is the table's file, or a folder with a file named `manifest` inside it. The other
    settings are those of `Corpus`, and docs/corpora.md describes the columns.

    Parameters
    ----------
    features : bool or None
        Whether its other columns of numbers are features, in place of audio. With None they are if
        20 or more have fractions, or there are no paths.
    """

    features: bool | None = False

    def fetch(self, site: Site) -> Reading:
        self._cache_dir = site.cache_dir
        return super().fetch(site)

    def lack(self, site: Site) -> str:
        if _find(site.location) or self._will_download(site):
            return ""
        if no_audio := super().lack(site):
            return f"{no_audio}; it needs the audio, and a manifest.csv that labels it"
        return f"{site.location} holds no manifest.csv to label its audio"

    def read(self, location: Path) -> Reading:
        path = _find(location) or location / "manifest.csv"
        if suffix(path.name) in ("parquet", "jsonl"):
            frame = read_frame(path, vars(self).get("_cache_dir"))
            return self._reading(path, partial(read_table, path, frame))
        return self._reading(path, lambda required: Sheet(read_sheet(path, required), {}))

    def _reading(self, path: Path, read: Callable[[tuple[str, ...]], Sheet]) -> Reading:
        if self.features is False:
            return self._recordings(path, read(("path",)).lines)
        lines, numbers = (sheet := read(())).lines, numbers_of(sheet)
        has_paths = "path" in next(iter(lines.values()), ())
        # Whole numbers beside paths are ratings or counts.
        measured = sum(bool((values % 1 > 0).any()) for values in numbers.values())
        if numbers and (self.features or measured >= WIDE or (len(numbers) > 1 and not has_paths)):
            return read_features(path, lines, numbers)
        if self.features:
            raise UserError(f"{path} has no columns of numbers, which features=table needs.")
        reading = self._recordings(path, lines if has_paths else read(("path",)).lines)
        if len(numbers) >= MANY_NUMBERS:
            say(
                f"{path}: the audio is used, and not its {len(numbers)} columns of numbers."
                " features=table uses those."
            )
        return reading

    def _recordings(self, path: Path, lines: dict[int, Row]) -> Reading:
        if not lines:
            raise UserError(f"{path} has a header but no rows. List one recording a line.")
        _locate_recordings(path, lines)
        parse_times(path, lines)
        notes = [note for name in DIMENSIONS for note in _parse_poles(name, list(lines.values()))]
        _parse_channels(list(lines.values()))
        first_lines: dict[tuple[Any, ...], int] = {}
        repeats = []
        for line, row in lines.items():
            row["place"] = f"{path}, line {line}"
            span = tuple(map(row.get, ("path", "start", "end", "stated_channel")))
            first = first_lines.setdefault(span, line)
            if first == line:
                continue
            if _facts(row) != _facts(lines[first]):
                raise UserError(
                    f"{path}: lines {first} and {line} say different things about {row['id']}."
                    " Delete one, or give each its own start and end."
                )
            repeats.append(f"line {line}")
        notes += [left_out(repeats, "listed twice")] if repeats else []
        return Reading([lines[line] for line in first_lines.values()], notes)


class TableManifest(Manifest):
    """A manifest that is a DataFrame. Its relative paths start at the current folder."""

    table: Any

    def lack(self, site: Site) -> str:
        return ""

    def read(self, location: Path) -> Reading:
        return self._reading(location, partial(read_table, location, self.table))


def _facts(row: Row) -> Row:
    return row | {"id": "", "place": "", "label": canonical(row.get("label", ""))}


def _find(location: Path) -> Path | None:
    if location.is_file():
        return location
    return next((location / file for file in walk(location) if is_sheet(file, "manifest")), None)


def _locate_recordings(manifest: Path, lines: dict[int, Row]) -> None:
    base, listing = manifest.parent.resolve(), cache(_listing)
    absent = []
    for line, row in lines.items():
        typed = os.path.expanduser(row["path"].replace("\\", "/"))  # noqa: PTH111
        if "\\" in row["path"] and os.path.isfile(base / row["path"]):  # noqa: PTH113
            typed = row["path"]
        path = Path(os.path.normpath(base / typed))
        found = path if os.path.isfile(path) else _as_on_disk(path, listing)  # noqa: PTH113
        if found is None and Path(typed).is_absolute():  # it may have moved with its manifest
            endings = (
                base.joinpath(*path.parts[first:]) for first in range(1, len(path.parts) - 1)
            )
            found = next(filter(os.path.isfile, endings), None)
        if found is None or not (found is path or found.is_file()):
            absent.append(f"{row['path'] or 'an empty path'} (line {line})")
        row.update(id=typed, path=str(found))
    if absent:
        raise UserError(
            f"{manifest}: found no file for {len(absent):,} of its {len(lines):,} rows:"
            f" {some(absent, 10)}.\nA path is absolute, or relative to {base}"
            + (
                ". If the other columns are features, add features=table."
                if len(next(iter(lines.values()))[OTHERS]) > 1
                else ""
            )
        )


def _as_on_disk(path: Path, listing: Callable[[Path], dict[str, list[str]]]) -> Path | None:
    """Return the one file that differs only in letter case, coding of accents or extension."""
    found = Path(path.anchor)
    for part in path.parts[1:]:
        names = listing(found).get(folded(part), [part])
        if part not in names and len(names) > 1:
            return None
        found /= part if part in names else names[0]
    return found if os.path.exists(found) else None  # noqa: PTH110


def _listing(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for entry in folder.glob("*") if os.path.isdir(folder) else []:  # noqa: PTH112
        for key in {entry.name, entry.stem if is_audio(entry.name) else entry.name}:
            names.setdefault(folded(key), []).append(entry.name)
    return names


def _parse_channels(rows: list[Row]) -> None:
    """Keep the channel of each row, if the column holds numbers and not words such as "web"."""
    typed = [canonical(row.pop("stated_channel", "")) for row in rows]
    typed = [{"left": "0", "right": "1"}.get(text, text) for text in typed]
    if all(text.isdecimal() for text in typed if text):
        for row, text in zip(rows, typed, strict=True):
            if text:
                row.update(stated_channel=int(text), id=f"{row['id']}:{text}")


def _parse_poles(dimension: str, rows: list[Row]) -> list[str]:
    """Turn a column's cells into poles, and return a note if it cannot be read.

    Numbers count by their sign. Zero goes where neutral does: positive, and low.
    """
    lower, upper = DIMENSIONS[dimension]
    at_zero = upper if "neutral" in DIMENSIONS[dimension][upper] else lower

    def pole(text: str) -> str | None:
        if (word := canonical(text)) in (lower, upper, *BLANKS):
            return "" if word in BLANKS else word
        try:
            value = float(word.replace(",", ".").replace("−", "-"))
        except ValueError:
            return None
        return None if not abs(value) <= 1 else at_zero if not value else (lower, upper)[value > 0]

    poles = {text: pole(text) for text in {row.get(dimension, "") for row in rows}}
    strange = sorted(text for text in poles if poles[text] is None)
    for row in rows:
        row[dimension] = "" if strange else poles[row.get(dimension, "")]
    if not strange:
        return []
    return [
        f"passed over the column {dimension}, which holds {some(strange)}."
        f" It takes {lower}, {upper}, or numbers from -1 to 1."
    ]

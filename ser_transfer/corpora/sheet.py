"""The columns of a manifest, from a file as a spreadsheet or a person saved it."""

import csv
import io
import re
import string
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.files import suffix
from ser_transfer.corpora.table import Row

if TYPE_CHECKING:
    import pandas as pd

SHEET_SUFFIXES = ("csv", "tsv", "txt", "xlsx")
DELIMITERS = "\t,;| "
ROWS_ABOVE_HEADER = 50
OPEN_QUOTE, OTHERS = "<open quote>", "<other columns>"
PADDING = string.whitespace + "\0\xa0\u200b\u3000\ufeff"
# Compared without case, spaces or punctuation. Where several are present, the earliest counts.
HEADINGS = {
    "path": "path filepath audiopath wavpath file filename audiofile wavfile audio wav fileid",
    "label": "label emotion emotionlabel class category",
    "speaker": "speaker speakerid speakername spk spkid actor actorid subject subjectid"
    " participant participantid",
    "sex": "sex gender speakersex speakergender",
    "start": "start starttime starts startsec startseconds starttimes begin begintime onset"
    " onsets onsettime tstart tmin xmin startsecs beginning",
    "end": "end endtime ends endsec endseconds endtimes stop stoptime finish"
    " finishtime offsettime tend tmax xmax endsecs",
    "duration": "duration durations durationsec durationseconds dur length",
    "valence": "valence",
    "arousal": "arousal activation",
    "split": "split set partition subset",
    "condition": "condition",
    "stated_channel": "channel",
}
# Text that a spreadsheet would run, and that is therefore written after an apostrophe
FORMULA = re.compile(r"[=+\-@\t\r](?![\d.]*$)")

Grid = Iterator[tuple[int, list[str]]]  # Each row that holds anything, with its line number.


def is_sheet(file: str, stem: str) -> bool:
    """Return whether a file has a spreadsheet's extension and this `stem`, in any letter case."""
    return suffix(file) in SHEET_SUFFIXES and Path(file).stem.lower() == stem


def as_written(text: str) -> str:
    """Return a cell without the apostrophe that kept a spreadsheet from running it."""
    return text[1:] if text[:1] == "'" and FORMULA.match(text, 1) else text


def read_sheet(
    path: Path, required: tuple[str, ...] = ("path",), example: str = "path,label,speaker"
) -> dict[int, Row]:
    """Return each row's cells as text, by line number.

    The cells lie under the names that `HEADINGS` has, and the rest under `OTHERS`.
    """
    grids = _worksheets(path) if path.suffix.lower() == ".xlsx" else _splittings(path)
    return _rows(path, grids, required, example)


def read_table(name: Path, table: "pd.DataFrame") -> dict[int, Row]:
    """Return what `read_sheet` would for the table saved as a file, whose header is line 1."""
    table = table.reset_index(drop=not set(table.index.names) - {None, *table.columns})
    cells = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    texts = ([str(cell) for cell in row] for row in [list(table.columns), *cells])
    return _rows(name, [_filled(enumerate(texts, start=1))], ("path",), "path,label,speaker")


def _rows(
    path: Path, grids: Iterable[Grid], required: tuple[str, ...], example: str
) -> dict[int, Row]:
    headers = []
    for grid in grids:
        top = list(islice(grid, ROWS_ABOVE_HEADER))
        for index, (_, cells) in enumerate(top):
            if (columns := _columns(cells)).keys() >= set(required):
                headers.append((columns, cells, chain(top[index + 1 :], grid)))
    if not headers:
        raise UserError(
            f"{path} has no column named {' or none named '.join(required)}."
            f" Its first line should name the columns, as in: {example}"
        )
    columns, header, body = max(headers, key=lambda candidate: len(candidate[0]))
    _check_header(path, header, columns)
    rows: dict[int, Row] = {}
    others = {cell: i for i, cell in enumerate(header) if cell and i not in columns.values()}
    for line, cells in body:
        if cells[-1] == OPEN_QUOTE:
            raise UserError(f"{path}, line {line}: a quote opens and never closes. Delete it.")
        if any(cells[len(header) :]):
            raise UserError(
                f"{path}, line {line}: more cells than the header's {len(header)}."
                " Put quotes round a value that holds the separator."
            )
        if cells != header:  # Joined files repeat it.
            padded = cells + [""] * len(header)
            rows[line] = {name: as_written(padded[index]) for name, index in columns.items()}
            rows[line][OTHERS] = {heading: padded[index] for heading, index in others.items()}
    return rows


def _columns(cells: list[str]) -> dict[str, int]:
    keys = [heading_key(cell) for cell in cells]
    return {
        name: keys.index(heading)
        for name, headings in HEADINGS.items()
        for heading in reversed(headings.split())
        if heading in keys
    }


def heading_key(heading: str) -> str:
    """Return a heading as it is compared: in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]", "", heading.lower())


def _check_header(path: Path, header: list[str], columns: dict[str, int]) -> None:
    keys = [heading_key(cell) for cell in header]
    for index in columns.values():
        if keys.count(keys[index]) > 1:
            raise UserError(f"{path} has two columns named {header[index]}. Rename one.")
    for cell in header:
        # Passing over start_ms would silently turn segments into whole files.
        for name, words in [
            ("start", "start|begin|onset"),
            ("end", "end|stop|finish|offset(?=..)"),
        ]:
            timed = rf"({words})(time)?(ms|msec|milli\w+|samples?|frames?)?(?![a-z])"
            if (
                name not in columns
                and re.match(timed, cell.lower())
                and heading_key(cell) != "offsets"
            ):
                raise UserError(f"{path}: give the column {cell} in seconds, and name it {name}.")


def _splittings(path: Path) -> Iterator[Grid]:
    """Yield the text, split at each possible delimiter. The header shows which one is right."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
    readings = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=1)
    # Bytes that are valid UTF-8 are that, however plausible they look as something else.
    text = str(max(readings, key=lambda r: "utf_8" in r.could_be_from_charset, default=""))
    for delimiter in DELIMITERS:
        yield _filled(_split(text, delimiter))


def _split(text: str, delimiter: str) -> Grid:
    """Yield the rows of the text, split at one delimiter.

    A quote that never closes takes in the rows below it, so such a row ends in a mark.
    """
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line, widest = 1, 2
    try:
        for cells in reader:
            widest = max(widest, len(cells))
            below = (part for cell in cells for part in cell.splitlines()[1:])
            swallowed = any(part.count(delimiter) >= widest - 1 for part in below)
            yield line, [*cells, OPEN_QUOTE] if swallowed else cells
            line = reader.line_num + 1
    except csv.Error:  # The cell has outgrown the parser's limit.
        yield line, [OPEN_QUOTE]


def _worksheets(path: Path) -> Iterator[Grid]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise UserError(f"{path} is not an Excel workbook. Save it as .xlsx or .csv.") from error
    for sheet in book.worksheets:
        rows = (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
        yield _filled(enumerate(rows, start=1))


def _filled(rows: Grid) -> Grid:
    stripped = ((line, [cell.strip(PADDING) for cell in cells]) for line, cells in rows)
    return ((line, cells) for line, cells in stripped if any(cells))

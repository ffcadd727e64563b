"""The columns of a manifest, from a file as a spreadsheet or a person saved it."""

import csv
import io
import re
import string
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.files import suffix
from ser_transfer.corpora.table import Row

if TYPE_CHECKING:
    import pandas as pd

SHEET_SUFFIXES = ("csv", "tsv", "txt", "xlsx", "parquet", "jsonl")
DELIMITERS = "\t,;| "
ROWS_ABOVE_HEADER = 50
# From this many columns of numbers, a table with paths holds features, and not just facts on audio.
WIDE = 20
OPEN_QUOTE, OTHERS = "<open quote>", "<other columns>"
PADDING = string.whitespace + "\0\xa0\u200b\u3000\ufeff"
# Compared without case, spaces or punctuation. Where several are present, the earliest counts.
HEADINGS = {
    "path": "path filepath audiofilepath audiopath wavpath file filename audiofile"
    " audiofilename wavfile audio wav fileid",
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


class Sheet(NamedTuple):
    """Each row's cells as text, by line number, and a table's other columns that are floats.

    The cells lie under the names that `HEADINGS` has, and the rest under `OTHERS`.
    """

    lines: dict[int, Row]
    numbers: dict[str, Any]


def is_sheet(file: str, stem: str) -> bool:
    """Return whether a file has a spreadsheet's extension and this `stem`, in any letter case."""
    return suffix(file) in SHEET_SUFFIXES and Path(file).stem.lower() == stem


def as_written(text: str) -> str:
    """Return a cell without the apostrophe that kept a spreadsheet from running it."""
    return text[1:] if text[:1] == "'" and FORMULA.match(text, 1) else text


def read_sheet(
    path: Path, required: tuple[str, ...] = ("path",), example: str = "path,label,speaker"
) -> dict[int, Row]:
    """Return the `lines` of a text file or a workbook, whose header has the `required` columns."""
    grids = _worksheets(path) if path.suffix.lower() == ".xlsx" else _splittings(path)
    return _rows(path, grids, required, example)


def read_table(name: Path, table: "pd.DataFrame", required: tuple[str, ...]) -> Sheet:
    """Return the sheet of a table, as if it had been saved as a file whose header is line 1."""
    import numpy as np

    table = table.reset_index(drop=not set(table.index.names) - {None, *table.columns})
    table, numbers = table.dropna(how="all").reset_index(drop=True), {}
    floats = [
        n for n, dtype in table.dtypes.items() if dtype.kind == "f" and not _columns([str(n)])
    ]
    if len(floats) >= WIDE:  # as text, they would take twenty times the memory
        numbers = dict(zip(map(str, floats), table[floats].to_numpy(float).T, strict=True))
        table = table.drop(columns=floats)
    for heading in table.columns[table.dtypes == "object"] if len(table) else ():
        if isinstance(first := table[heading].iloc[0], list | np.ndarray) and len(first) >= WIDE:
            vectors = _stacked(name, table.pop(heading))
            numbers |= {f"{heading}_{index}": column for index, column in enumerate(vectors.T)}
    cells = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    marks = [["."]] * (len(cells) + 1) if numbers else [[]] * (len(cells) + 1)  # no row is empty
    rows = zip([list(table.columns), *cells], marks, strict=True)
    texts = ([str(cell) for cell in [*row, *mark]] for row, mark in rows)
    return Sheet(
        _rows(name, [_filled(enumerate(texts, start=1))], required, "path,label,speaker"), numbers
    )


def _stacked(name: Path, column: "pd.Series") -> Any:
    import numpy as np

    try:
        return np.array(column.tolist(), float)
    except ValueError as error:
        raise UserError(f"{name}: give each row of {column.name} equally many numbers.") from error


def _rows(
    path: Path, grids: Iterable[Grid], required: tuple[str, ...], example: str
) -> dict[int, Row]:
    headers = []
    for grid in grids:
        top = list(islice(grid, ROWS_ABOVE_HEADER))
        for index, (_, cells) in enumerate(top):
            if (columns := _columns(cells)).keys() >= set(required) and (columns or not index):
                headers.append((columns, cells, chain(top[index + 1 :], grid)))
    if not headers:
        raise UserError(
            f"{path} has no column named {' or none named '.join(required) or 'path'}."
            f" Its first line should name the columns, as in: {example}"
        )
    columns, header, body = max(
        headers, key=lambda candidate: (len(candidate[0]), not candidate[0] and len(candidate[1]))
    )
    _check_header(path, header, columns)
    rows: dict[int, Row] = {}
    others = {cell: i for i, cell in enumerate(header) if cell and i not in columns.values()}
    if len(others) >= WIDE and (
        twice := [name for name, n in Counter(header).items() if name and n > 1]
    ):
        raise UserError(f"{path} has two columns named {twice[0]}. Rename one.")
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

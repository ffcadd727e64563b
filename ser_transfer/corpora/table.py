"""The utterance table, which every reader's rows become."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.emotions import canonical, spaced

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    *("id", "corpus", "path", "start", "end", "speaker", "sex"),
    *("label", "valence", "arousal", "split", "condition"),
)
TIMES = ("start", "end")
SEXES = {"f": "female", "w": "female", "woman": "female", "m": "male", "man": "male"}
EVERY = "*"  # The condition of a row that belongs to every condition, as genuine speech to attacks.
UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")

Row = dict[str, Any]


@dataclass
class Reading:
    """The utterances that a reader found, and its notes on them.

    Parameters
    ----------
    rows : list of dict
        A row needs `path` and an `id` of its own. The rest of `COLUMNS` is optional, and so is
        `place`, by which a message names the row's line.
    notes : list of str
        Sentences for the user, such as on files that were left out.
    """

    rows: list[Row]
    notes: list[str] = field(default_factory=list)


def tabulate(name: str, rows: list[Row], poles: dict[str, dict[str, str]]) -> "pd.DataFrame":
    """Return a corpus' rows as a table with all `COLUMNS`, in their standard spellings.

    `poles` gives, for valence and for arousal, the pole of a row that states only its label.
    """
    import pandas as pd

    columns = {
        column: [row.get(column, math.nan if column in TIMES else "") for row in rows]
        for column in COLUMNS
    }
    if garbled := [ascii(path) for path in columns["path"] if UNDECODED_BYTE.search(path)]:
        raise UserError(f"Rename these files, whose names are not in UTF-8: {some(garbled)}")
    columns["id"] = [f"{name}/{local}" for local in columns["id"]]
    columns["corpus"] = [name] * len(rows)
    for column in ("sex", "split", "condition"):
        columns[column] = [value.lower() for value in columns[column]]
    columns["sex"] = [SEXES.get(value, value) for value in columns["sex"]]
    labels = {label: canonical(label) for label in set(columns["label"])}
    for dimension, pole_of in poles.items():
        implied = {typed: pole_of.get(spaced(label), "") for typed, label in labels.items()}
        pairs = zip(columns[dimension], columns["label"], strict=True)
        columns[dimension] = [stated or implied[label] for stated, label in pairs]
    columns["label"] = [labels[label] for label in columns["label"]]
    for column in ("stated_channel", "vector"):
        if any(column in row for row in rows):
            columns[column] = [row.get(column, math.nan) for row in rows]
    return pd.DataFrame(columns).astype(dict.fromkeys(TIMES, float))


def some(items: Sequence[str], most: int = 3) -> str:
    """Return the first few items and the number of the rest, for a message."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def left_out(files: Sequence[str], reason: str) -> str:
    """Return a note that counts the files left out for a reason, and names the first few."""
    count = "1 file" if len(files) == 1 else f"{len(files):,} files"
    return f"left out {count} ({reason}): {some(files)}."

"""The files in `out/` that record a run."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import kind_in_format_1
from ser_transfer.core.storage import replacing, write_text
from ser_transfer.corpora.sheet import FORMULA, as_written
from ser_transfer.evaluation.rows import Row

FORMAT = 2
RESULTS, PREDICTIONS = "results.json", "predictions.csv"

# The content of results.json: `rows`, and what else the reports show
Results = dict[str, Any]


def write_results(folder: Path, results: Results) -> None:
    """Write results.json into a folder, with the number of its format."""

    # A key a line and an item of a list a line: readable, without a line for every number.
    def lines(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(map(_json, value)) + "\n ]"
        return _json(value)

    body = ",\n".join(f' "{k}": {lines(v)}' for k, v in {"format": FORMAT, **results}.items())
    write_text(folder / RESULTS, f"{{\n{body}\n}}\n")


def read_results(folder: Path) -> Results:
    """Return the content of a folder's results.json, in the current format."""
    path = folder / RESULTS
    try:
        results = json.loads(path.read_bytes())
        version, _ = int(results["format"]), results["rows"]
    except FileNotFoundError:
        raise UserError(f"There is no {path}. Set out= to the folder of a finished run.") from None
    except (ValueError, LookupError, TypeError) as error:
        raise UserError(f"{path} is damaged ({error}). Run its command again.") from error
    if version > FORMAT:
        raise UserError(f"{path} has format {version}, newer than {FORMAT}. Upgrade ser_transfer.")
    return dict(results) if version == FORMAT else _from_format_1(results)


def _from_format_1(results: Results) -> Results:
    """Convert results of format 1, which names its table and figure by import paths."""
    for name in ("table", "figure"):
        if node := results.get(name):
            node["kind"] = kind_in_format_1(node.pop("_target_"))
    for row in results["rows"]:
        if "sought" in row:
            row["is_detection"] = row.pop("sought")
    return results | {"format": FORMAT}


def cell_name(row: Row) -> str:
    """Return the name of a row's cell in a sweep, which lists its level on each axis."""
    return ", ".join(row["levels"].values())


def prediction_table(
    test: pd.DataFrame, classes: np.ndarray, scores: Mapping[str, np.ndarray]
) -> pd.DataFrame:
    """Return the rows of predictions.csv. `scores` has each method's (trials, rows, classes)."""
    blocks = []
    for method, trials in scores.items():
        for trial, values in enumerate(trials):
            head = {
                "path": test["path"].to_numpy(),
                "speaker": test["speaker_name"].to_numpy(),
                "method": method,
                "trial": trial,
                "label": test["label"].to_numpy(),
                "predicted": classes[values.argmax(axis=1)],
            }
            parts = [pd.DataFrame(head), pd.DataFrame(values.round(6), columns=classes)]
            if test[["start", "end"]].notna().any(axis=None):
                parts.append(test[["start", "end"]].reset_index(drop=True))
            blocks.append(pd.concat(parts, axis=1))
    return pd.concat(blocks, ignore_index=True)


def write_csv(path: Path, table: pd.DataFrame) -> None:
    """Write a table as CSV. Text that a spreadsheet would run gets a leading apostrophe."""
    safe = table.rename(columns=_as_text)
    for position, (_, column) in enumerate(table.items()):
        if not pd.api.types.is_numeric_dtype(column):
            risky = {text: _as_text(text) for text in column.unique() if _as_text(text) != text}
            safe.isetitem(position, column.replace(risky).array)
    with replacing(path) as scratch:
        safe.to_csv(scratch, index=False)


def read_csv(path: Path, texts: Sequence[str]) -> pd.DataFrame:
    """Return the table that `write_csv` wrote, in which the columns `texts` hold text."""
    table = pd.read_csv(path, converters=dict.fromkeys(texts, as_written))
    return table.rename(columns=as_written)


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)

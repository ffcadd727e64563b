"""The files in `out/` that record a run."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import replacing, write_text
from ser_transfer.evaluate.significance import holm

FORMAT = 1
RESULTS, PREDICTIONS = "results.json", "predictions.csv"
FORMULA = re.compile(r"[=+\-@\t\r](?![\d.]*$)")

# The content of results.json: `rows`, and what else the reports show
Results = dict[str, Any]
Row = dict[str, Any]


def write_results(folder: Path, results: Results) -> None:
    # A key a line and an item of a list a line: readable, without a line for every number.
    def lines(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(map(_json, value)) + "\n ]"
        return _json(value)

    body = ",\n".join(f' "{k}": {lines(v)}' for k, v in {"format": FORMAT, **results}.items())
    write_text(folder / RESULTS, f"{{\n{body}\n}}\n")


def read_results(folder: Path) -> Results:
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
    return dict(results)


def cell_name(row: Row) -> str:
    """Its levels in a sweep."""
    return ", ".join(row["levels"].values())


def with_holm(rows: Sequence[Row]) -> list[Row]:
    """The rows of one table, with `p_holm`: `p_paired` corrected for all its comparisons."""
    tested = [index for index, row in enumerate(rows) if row["p_paired"] is not None]
    corrected = dict(zip(tested, holm([rows[index]["p_paired"] for index in tested]), strict=True))
    return [row | {"p_holm": corrected.get(index)} for index, row in enumerate(rows)]


def write_predictions(
    folder: Path, test: pd.DataFrame, classes: np.ndarray, scores: Mapping[str, np.ndarray]
) -> None:
    """`scores` holds each method's (trials, utterances, classes)."""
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
    write_csv(folder / PREDICTIONS, pd.concat(blocks))


def write_csv(path: Path, table: pd.DataFrame) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.rename(columns=_as_text)
    for position, (_, column) in enumerate(table.items()):
        if not pd.api.types.is_numeric_dtype(column):
            risky = {text: _as_text(text) for text in column.unique() if _as_text(text) != text}
            safe.isetitem(position, column.replace(risky).array)
    with replacing(path) as scratch:
        safe.to_csv(scratch, index=False)


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)

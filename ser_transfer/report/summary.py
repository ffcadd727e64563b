"""Result rows as a table: one line a row, or laid out as in a thesis."""

from collections.abc import Sequence

import pandas as pd

from ser_transfer.evaluation.metrics import DETECTION
from ser_transfer.evaluation.rows import Row, value_of
from ser_transfer.report.results import Results
from ser_transfer.report.table import Place, Published, Table, look_up, pivot

ALPHA = 0.05
SETTINGS = ("source", "target", "features", "normalize", "classifier", "protocol", "selection")
# Axes that the method, source and target already show
IMPLIED = ("adapter", "pair")
NUMBERS = ("uar", "uar_sd", "war", "war_sd", "p_z", "p_paired", "p_holm", "n_test", "trials")
ORACLE = "ORACLE: settings were chosen on the test set's labels. An upper bound, not a result."
HEADINGS = {
    "accuracy": "accuracy",
    "f1": "F1",
    "precision": "prec.",
    "sensitivity": "sens.",
    "specificity": "spec.",
    "auc": "AUC",
    "eer": "EER",
}


def detects(rows: Sequence[Row]) -> bool:
    """Return whether all rows are of a task, such as spoofing, that reports a detector's scores."""
    return all(row.get("is_detection") for row in rows)


def method_name(row: Row) -> str:
    """Return the name of a row's method, marked if the oracle chose its settings."""
    return row["method"] + (" (ORACLE)" if row["selection"] == "oracle" else "")


def percent(row: Row, score: str) -> str:
    """Return a row's score in percent, with its standard deviation where the trials differ."""
    spread = f" ± {100 * value_of(row, f'{score}_sd'):.1f}"
    return f"{100 * value_of(row, score):.1f}{spread}".removesuffix(" ± 0.0")


def listing(results: Results) -> Table:
    """Return a table with a line for each row, and each baseline above its method.

    Settings that differ between the rows get a column, and the rest go into a note.
    """
    rows = results["rows"]
    described = [
        {key: value_of(row, key) for key in SETTINGS} | row.get("levels", {}) for row in rows
    ]
    keys = [key for key in dict.fromkeys(k for d in described for k in d) if key not in IMPLIED]
    varying = [key for key in keys if len({d.get(key) for d in described}) > 1]
    common = ", ".join(f"{key} {described[0][key]}" for key in keys if key not in varying)
    tests = {"p (z)": "p_z", "p (paired)": "p_paired"}
    if sum(row["p_paired"] is not None for row in rows) > 1:
        tests["p (Holm)"] = "p_holm"
    scores = {"war": "WAR"}
    if detects(rows):
        scores, common = HEADINGS, f"{common}; {rows[0]['positive']} is positive"
        tests = {
            name: key
            for name, key in tests.items()
            if any(value_of(r, key) is not None for r in rows)
        }

    def line(row: Row, settings: dict[str, str]) -> list[str]:
        interval = "{:.1f}–{:.1f}".format(*(100 * end for end in row["ci"])) if row["ci"] else ""
        names = [*(settings.get(key, "") for key in varying), method_name(row)]
        p_values = [p_text(value_of(row, key)) for key in tests.values()]
        percents = [percent(row, score) for score in scores]
        return [*names, percent(row, "uar"), interval, *percents, *p_values, str(row["n_test"])]

    # The cells of a sweep over adapters repeat their baseline.
    body = list({tuple(line(*pair)): None for pair in zip(rows, described, strict=True)})
    header = [*varying, "method", "UAR %", "95 % CI", *(f"{s} %" for s in scores.values()), *tests]
    reasons = [reason for row in rows if "levels" not in row for reason in _reasons(row)]
    notes, labels = [f"With {common}.", *notes_of(results), *reasons], len(varying) + 1
    return Table(
        results["title"], [*header, "n"], [*map(list, body)], notes, labels, numbers_of(rows)
    )


def tables_of(results: Results) -> list[Table]:
    """Return the `listing`, and for a stored model its precision and recall by class."""
    row = results["rows"][-1]
    if "reliability" not in row or "cells" in results:
        return [listing(results)]
    scores = row["precision_by_class"], row["recall_by_class"]
    body = [
        [name, *(f"{100 * of[name]:.1f}" if name in of else "–" for of in scores), f"{sum(n):.0f}"]
        for name, n in zip(row["classes"], row["confusion"], strict=True)
    ]
    gap = f"Its confidence misses its accuracy by {100 * row['calibration_error']:.1f} points."
    by_class = Table("By class", ["class", "precision %", "recall %", "n"], body, [gap])
    return [listing(results), by_class]


class Layout(Published):
    """Lays out a sweep as a table, with each cell's score at its levels of the sweep's axes.

    `published` is inherited from `Published`.

    Parameters
    ----------
    rows, columns : list of str
        The axes of the sweep whose levels name the table's rows, and its columns. An axis that is
        in neither list goes with the rows.
    score : str
        The score that is shown, in percent: "uar", "war", or for two classes "accuracy", "f1",
        "precision", "sensitivity", "specificity", "auc" or "eer".
    mean : bool
        Whether to add a row with each column's mean.
    """

    rows: list[str]
    columns: list[str]
    score: str = "uar"
    mean: bool = False

    def table(self, results: Results) -> Table:
        """Return the table of a sweep's results."""
        rows = method_rows(results)
        texts = dict.fromkeys(map(self._place, results["levels"]), "failed")
        texts |= {self._place(row["levels"]): percent(row, self.score) + marks(row) for row in rows}
        for column in {column for _, column in texts} if self.mean else ():
            values = [
                value_of(row, self.score) for row in rows if self._place(row["levels"])[1] == column
            ]
            texts[("mean",) * len(self.rows), column] = f"{100 * pd.Series(values).mean():.1f}"
        table = pivot(results["title"], self.rows, texts, self.published)
        table.notes = [_legend(rows, self.score), *notes_of(results)]
        table.numbers = numbers_of(rows)
        if self.published:
            places = (self._place(row["levels"]) for row in rows)
            table.numbers["published"] = [look_up(self.published, place) for place in places]
        return table

    def _place(self, levels: dict[str, str]) -> Place:
        """Return a cell's row and column.

        An axis that the user added goes with the rows, so that no cell hides another.
        """
        added = [f"{a}={level}" for a, level in levels.items() if a not in self.rows + self.columns]
        *first, last = (levels[axis] for axis in self.rows)
        columns = tuple(levels[axis] for axis in self.columns) or (self.score.upper(),)
        return (*first, ", ".join([last, *added])), columns


def method_rows(results: Results) -> list[Row]:
    """Return each cell's last row, which is its method's, or its baseline's if it has no other."""
    return list({row["cell"]: row for row in results["rows"]}.values())


def marks(row: Row) -> str:
    """Return the marks after a score: * for the z-test, † for the paired test, and the oracle's."""
    signs = {"*": row["p_z"], "†": row["p_holm"]}
    found = "".join(sign for sign, p in signs.items() if p is not None and p < ALPHA)
    return f"{found} (ORACLE)" if row["selection"] == "oracle" else found


def _legend(rows: Sequence[Row], score: str) -> str:
    trials = max((row["trials"] for row in rows), default=1)
    legend = f"{HEADINGS.get(score, score.upper())} in %"
    if trials > 1:
        legend += f", mean ± standard deviation of {trials} trials"
    if any(row["p_z"] is not None for row in rows):
        legend += (
            f". Better than the same pipeline without the adapter at p < {ALPHA}: * by the z-test,"
            " † by the paired test over speakers with Holm's correction"
        )
    rules = ", ".join(dict.fromkeys(row["selection"] for row in rows))
    return f"{legend}. Selection: {rules}."


def notes_of(results: Results) -> list[str]:
    """Return the notes under a table: any warning of the oracle, the run's own, and failures."""
    failures = [f"FAILED {f['cell']}: {f['message']}" for f in results.get("failures", [])]
    oracle = [ORACLE] if any(row["selection"] == "oracle" for row in results["rows"]) else []
    return [*oracle, *results["notes"], *failures]


def _reasons(row: Row) -> list[str]:
    reasons = [f"{row['method']}: {reason}" for reason in row["reasons"]]
    if shares := row["class_shares"]:
        listed = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
        reasons.append(f"{row['method']}: a rough estimate of the target's class shares: {listed}.")
    return reasons


def numbers_of(rows: Sequence[Row]) -> pd.DataFrame:
    """Return the rows' figures in full, for table.csv."""

    def record(row: Row) -> dict[str, object]:
        low, high = row["ci"] or (None, None)
        levels = {f"{axis}_level": level for axis, level in row.get("levels", {}).items()}
        named = {key: value_of(row, key) for key in (*SETTINGS, "method", *NUMBERS)}
        named |= {key: value_of(row, key) for key in ("positive", *DETECTION) if key in row}
        return levels | named | {"ci_low": low, "ci_high": high}

    return pd.DataFrame(map(record, rows))


def p_text(p: float | None) -> str:
    """Return a p-value as a table shows it."""
    if p is None:
        return ""
    return "<0.001" if p < 0.001 else f"{p:.3f}"

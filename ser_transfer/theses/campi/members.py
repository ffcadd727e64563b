"""Campi's tables: the machines that the kernel SVMs of a sweep tuned, each with its own scores.

The sweep has an axis `model`, and a cell on `features=shortcuts` goes into the notes.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal

import pandas as pd
from pydantic import Field

from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.rows import Row
from ser_transfer.report.results import Results, cell_name
from ser_transfer.report.summary import HEADINGS, method_rows, notes_of
from ser_transfer.report.table import Place, Published, Table, look_up, pivot

STREAM_NAMES = {"imf1": "IMF 1", "imf2": "IMF 2", "imf3": "IMF 3", "last": "last IMF"}
BLOCK = re.compile(r"(?:(?P<stream>.*)/)?(?P<feature>.*?)(?P<coefficient>\d*)")
SIDES = {
    "test": "on the test set",
    "inner": "on the training set's inner folds, which flatter it: they also chose each cost",
}
Score = Literal["accuracy", "f1", "precision", "sensitivity", "specificity", "auc", "eer"]
Member = dict[str, Any]


class MemberTable(Published):
    """The base of tables of the machines that the kernel SVMs of a sweep tuned."""

    def table(self, results: Results) -> Table:
        """Return the table of a sweep's results, with any scores of the shortcuts as notes."""
        rows = method_rows(results)
        shortcuts = [row for row in rows if row["features"] == "shortcuts"]
        models = [row for row in rows if row["features"] != "shortcuts"]
        if not models or not all("members" in row for row in models):
            raise UserError(
                "This table shows the machines of a two-class kernel SVM on one split, and"
                " a cell has none. Keep classifier=mkl_svm and protocol=cross_corpus, and one"
                " model besides the shortcuts. The finished cells are kept."
                + "".join(f"\nFAILED {f['cell']}: {f['message']}" for f in results["failures"])
            )
        table = self._table(results["title"], models)
        table.notes += [*map(_shortcut_note, shortcuts), *notes_of(results)]
        return table

    def _table(self, title: str, rows: list[Row]) -> Table:
        raise NotImplementedError


class Singles(MemberTable):
    """Tabulates the scores of the SVMs that have one block and one kernel each.

    `published` is inherited from `Published`.

    Parameters
    ----------
    rows, columns : list of str
        What names the table's rows, and its columns: axes of the sweep, or "stream", "feature",
        "coefficient" and "kernel". With no `columns`, each score has a column.
    score : str
        What a cell holds, in percent: "accuracy", "f1", "precision", "sensitivity", "specificity",
        "auc" or "eer".
    scored : {"test", "inner"}
        Whether the scores are those on the test set, or on the training set's inner folds.
    stream : str or None
        The one stream to show, such as "imf1". With None, all are shown.
    """

    rows: list[str]
    columns: list[str] = Field(default_factory=list)
    score: Score = "accuracy"
    scored: Literal["test", "inner"] = "test"
    stream: str | None = None

    def _table(self, title: str, rows: list[Row]) -> Table:
        singles = [
            (row["levels"] | _facets(member["terms"][0]), member)
            for row in rows
            for member in row["members"]
            if len(member["terms"]) == 1
            and self.stream in (None, member["terms"][0]["block"].partition("/")[0])
        ]
        labels = self._labels([facets for facets, _ in singles])
        published = {} if self.columns and self.score != "accuracy" else self.published
        texts: dict[Place, str] = {}
        records = []
        for facets, member in singles:
            line, column = (tuple(facets.get(n, "") for n in ns) for ns in (labels, self.columns))
            shown = {column: self.score} if column else {(h,): s for s, h in HEADINGS.items()}
            for heading, score in shown.items():
                mark = "*" if member["chosen"] and score == self.score else ""
                texts[line, heading] = mark + _percent(member[self.scored][score])
            figure = look_up(published, (line, column or ("accuracy",)))
            records.append(facets | _numbers(member) | ({"published": figure} if published else {}))

        order = {name: list(dict.fromkeys(f.get(name, "") for f, _ in singles)) for name in labels}
        places = sorted(texts, key=lambda p: [*map(list.index, order.values(), p[0])])
        table = pivot(title, labels, {place: texts[place] for place in places}, published)
        what = f"{HEADINGS[self.score]} in %" if self.columns else "scores in %"
        legend = f"One SVM each: {what} {SIDES[self.scored]}. table.csv has every score."
        if any(member["chosen"] for _, member in singles):
            legend += " * Chosen on the training folds."
        table.notes = [legend]
        table.numbers = pd.DataFrame(records)
        return table

    def _labels(self, facets: list[dict[str, str]]) -> list[str]:
        """Return the names that label the rows.

        Whatever an override makes vary joins them, so that no machine hides another.
        """
        frame, labels = pd.DataFrame(facets), list(self.rows)
        if unknown := [name for name in (*labels, *self.columns) if name not in frame]:
            raise UserError(f"table: there is no {unknown[0]}. There are: {', '.join(facets[0])}.")
        for name in facets[0]:
            shown = frame[[*labels, *self.columns]].drop_duplicates()
            if len(frame[list({*labels, *self.columns, name})].drop_duplicates()) > len(shown):
                labels.append(name)
        return labels


class Combinations(MemberTable):
    """Tabulates the weighted subsets of kernels of each model, the best on the inner folds first.

    `published` is inherited from `Published`.

    Parameters
    ----------
    in_full : str
        The level of the axis `model` of which every subset is shown. The other models show only the
        chosen subset and that of all kernels.
    """

    in_full: str

    def _table(self, title: str, rows: list[Row]) -> Table:
        texts: dict[Place, str] = {}
        records, notes = [], []
        for row in rows:
            subsets = [m for m in row["members"] if len(m["terms"]) > 1 or m["chosen"]]
            terms = [_describe(term) for term in subsets[-1]["terms"]]
            levels = row["levels"]
            listed = "; ".join(f"{number}: {term}" for number, term in enumerate(terms, 1))
            notes.append(f"Kernels of {cell_name(row)}. {listed}.")
            for member in sorted(subsets, key=lambda member: -member["inner_accuracy"]):
                weights = {str(terms.index(_describe(t)) + 1): t["weight"] for t in member["terms"]}
                line = (cell_name(row), "+".join(weights))
                record = levels | {"kernels": line[1]} | {f"w{n}": w for n, w in weights.items()}
                figure = {"published": look_up(self.published, (line, ("accuracy",)))}
                records.append(record | _numbers(member) | (figure if self.published else {}))
                if levels["model"] == self.in_full or member["chosen"] or member is subsets[-1]:
                    cells = self._cells(member, weights, len(terms))
                    texts |= {(line, (heading,)): text for heading, text in cells}
        table = pivot(title, ["model", "kernels"], texts, self.published)
        legend = (
            "w: each kernel's weight. Scores in % on the test set; inner is the accuracy on the"
            " training folds, which alone choose the coefficients, kernels, weights and subset."
            " * The chosen subset: the model's result. table.csv has every subset and score."
        )
        table.notes, table.numbers = [legend, *notes], pd.DataFrame(records)
        return table

    def _cells(
        self, member: Member, weights: dict[str, float], count: int
    ) -> Iterator[tuple[str, str]]:
        for number in map(str, range(1, count + 1)):
            yield f"w{number}", f"{weights[number]:.3f}" if number in weights else "–"
        yield "inner", _percent(member["inner_accuracy"])
        mark = "*" if member["chosen"] else ""
        yield "accuracy", mark + _percent(member["test"]["accuracy"])
        yield "EER", _percent(member["test"]["eer"])


def _facets(term: dict[str, Any]) -> dict[str, str]:
    parts = BLOCK.fullmatch(term["block"]).groupdict("raw")  # type: ignore[union-attr]
    feature = parts["feature"].upper() if parts["coefficient"] else parts["feature"]
    stream = STREAM_NAMES.get(parts["stream"], parts["stream"])
    return parts | {"stream": stream, "feature": feature, "kernel": term["kernel"]}


def _describe(term: dict[str, Any]) -> str:
    text = "{feature} {coefficient} of {stream}, {kernel}".format(**_facets(term))
    return " ".join(text.replace(" of raw", "").split())


def _numbers(member: Member) -> dict[str, Any]:
    inner = {f"inner_{score}": value for score, value in member["inner"].items()}
    return {"chosen": member["chosen"], "C": member["C"]} | member["test"] | inner


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _shortcut_note(row: Row) -> str:
    task = "".join(f", {level}" for axis, level in row["levels"].items() if axis != "model")
    return (
        f"Duration, level and leading silence alone{task}: accuracy {_percent(row['accuracy'])} %,"
        f" EER {_percent(row['eer'])} % on {row['n_test']} test utterances."
    )

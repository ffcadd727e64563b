"""A sweep's decisions on speakers, by sex and pooled (Campi, Figures 9.8 and 9.9)."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.rows import Row
from ser_transfer.evaluation.speaker_decisions import FLAGGED, sexes_and_pooled
from ser_transfer.report.drawing import (
    MARKERS,
    annotated_matrix,
    colours_of,
    draw_legend,
    figure,
    for_paper,
)
from ser_transfer.report.plots import Plot
from ser_transfer.report.results import Results, cell_name
from ser_transfer.report.speaker_files import DECIDED, SPEAKERS, caveat
from ser_transfer.report.summary import method_rows, notes_of
from ser_transfer.report.table import Place, Published, Table, pivot


class BySex(Published):
    """Tabulates the UAR over segments and the speakers decided correctly, by model and sex.

    Its one setting is `published`, from `Published`.

    References
    ----------
    Campi (2021), Figure 9.8.
    """

    def table(self, results: Results) -> Table:
        """Return the table of a sweep's results."""
        texts = {
            ((model, *row), column): text
            for model, result in _models(results).items()
            for sex, figures in result["by_sex"].items()
            for (row, column), text in self._entries(sex, figures)
        }
        labels, legend = self._headings()
        table = pivot(results["title"], ["model", *labels], texts, self.published)
        notes = [note for note in notes_of(results) if not note.startswith(DECIDED)]
        table.notes = [legend, _caveat(results), *notes]
        return table

    def _headings(self) -> tuple[list[str], str]:
        return ["sex"], "UAR is over segments. The speakers are those decided correctly."

    def _entries(self, sex: str, figures: dict[str, Any]) -> Iterator[tuple[Place, str]]:
        yield ((sex,), ("UAR %",)), f"{100 * figures['uar']:.1f}"
        for label, (right, count) in figures["speakers"].items():
            yield ((sex,), (f"{label} segments %",)), f"{100 * figures['recall'][label]:.1f}"
            yield ((sex,), (f"{label} speakers",)), f"{right} of {count}"


class SharesBySex(BySex):
    """Tabulates the mean share of flagged mini-batches in each stream, by model, sex and class.

    Its one setting is `published`, from `Published`.

    References
    ----------
    Campi (2021), Figure 9.9.
    """

    def _headings(self) -> tuple[list[str], str]:
        return ["stream"], "Mini-batches flagged as ill in %, averaged over the speakers."

    def _entries(self, sex: str, figures: dict[str, Any]) -> Iterator[tuple[Place, str]]:
        if not figures["flagged"]:
            raise UserError("Only classifier=fisher_glrt and gp_glrt flag mini-batches. Use one.")
        for stream, shares in figures["flagged"].items():
            for label, share in shares.items():
                yield ((stream,), (sex, label)), f"{100 * share:.1f}"


class Confusions(Plot):
    """Draws a two-class confusion matrix of segments for each model and sex.

    It has no settings.

    References
    ----------
    Campi (2021), Figure 9.8.
    """

    def draw(self, results: Results, folder: Path) -> None:
        models = _models(results)
        sexes = list(dict.fromkeys(sex for row in models.values() for sex in row["by_sex"]))
        size = (max(6, 0.8 + 1.9 * len(models)), 1.3 + 1.7 * len(sexes))
        caption = f"{_caveat(results)} In % of each true class's segments."
        with figure(for_paper(folder), results["title"], size, caption) as canvas:
            grid = canvas.subplots(len(sexes), len(models), squeeze=False)
            for column, (model, row) in zip(grid.T, models.items(), strict=True):
                for sex, figures in row["by_sex"].items():
                    axes, classes = column[sexes.index(sex)], row["classes"]
                    if len(classes) != 2:
                        raise UserError(f"The figure needs two classes, not {len(classes)}.")
                    recall = np.array([[figures["recall"].get(name, np.nan)] for name in classes])
                    percents = 100 * np.where(np.eye(2), recall, 1 - recall)
                    annotated_matrix(axes, percents, classes, classes)
                    title = f"{model}\n{sex}: UAR {100 * figures['uar']:.1f} %"
                    axes.set(title=title, xlabel="predicted", ylabel="true")
                    axes.label_outer()


class FlaggedShares(Plot):
    """Draws each speaker's share of flagged mini-batches in each stream, with the cut-off.

    There is a row of panels for each model, and a column for each sex.

    Parameters
    ----------
    null_class : str
        The label of the test's null class, whose score is the cut-off.

    References
    ----------
    Campi (2021), Figure 9.9.
    """

    null_class: str = "healthy"

    def draw(self, results: Results, folder: Path) -> None:
        models = {
            model: sexes_and_pooled(_speakers(folder, row))
            for model, row in _models(results).items()
        }
        first = next(iter(models.values()))
        colours = colours_of(first["pooled"]["label"])
        caption = (
            f"{_caveat(results)} A speaker is called ill if the mean over the streams lies above"
            " the black dash, the cut-off from that fold's training speakers."
        )
        size = (10, 1.6 + 1.9 * len(models))
        with figure(for_paper(folder), results["title"], size, caption) as canvas:
            widths = [len(rows) + 1 for rows in first.values()]
            grid = canvas.subplots(
                len(models), len(first), squeeze=False, sharey=True, width_ratios=widths
            )
            for places, (model, groups) in zip(grid, models.items(), strict=True):
                for axes, (sex, rows) in zip(places, groups.items(), strict=False):
                    x, shares = np.arange(len(rows)), rows.filter(like=FLAGGED)
                    for k, name in enumerate(shares):
                        style = {"marker": MARKERS[k % len(MARKERS)], "s": 16, "clip_on": False}
                        edges = list(rows["label"].map(colours))
                        axes.scatter(x, 100 * shares[name], c="none", edgecolors=edges, **style)
                        stream = str(name).removeprefix(FLAGGED)
                        axes.scatter([], [], c="none", edgecolors="0.2", label=stream, **style)
                    axes.hlines(100 * rows[self.null_class], x - 0.4, x + 0.4, "black", lw=0.8)
                    axes.set_xticks(x, rows["speaker"], rotation=90, fontsize=6)
                    axes.set(title=f"{model}, {sex}", ylabel="flagged (%)")
                    axes.grid(axis="y")
                    axes.label_outer()
                places[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5))
            axes.set_ylim(0, min(axes.get_ylim()[1], 100))
            draw_legend(canvas, colours)


def _models(results: Results) -> dict[str, Row]:
    rows = method_rows(results)
    if not all("by_sex" in row for row in rows):
        raise UserError(
            "Results by sex need one label and several test segments a speaker."
            " Use protocol=rotation, with protocol.segments=10 or more."
        )
    return {cell_name(row): row for row in rows}


def _speakers(folder: Path, row: Row) -> pd.DataFrame:
    texts = dict.fromkeys(("speaker", "sex", "label", "method"), str)
    table = pd.read_csv(folder / row["cell"] / SPEAKERS, converters=texts)
    return table[table["method"] == row["method"]].sort_values(["label", "sex", "speaker"])


def _caveat(results: Results) -> str:
    rows = results["rows"]
    data = ", ".join(dict.fromkeys(row[side] for row in rows for side in ("source", "target")))
    return caveat(data, all(len(row["by_sex"]) > 1 for row in rows))

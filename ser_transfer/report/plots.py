"""Figures of result rows. Settings such as `x` and `hue` name axes of the sweep."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from ser_transfer.core.stage import Settings
from ser_transfer.evaluation.rows import Row, value_of
from ser_transfer.report.drawing import MARKERS, annotated_matrix, figure, for_paper, panels
from ser_transfer.report.results import Results
from ser_transfer.report.summary import ORACLE, method_name, method_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass
class Line:
    """One series of a plot, number `index` of `count`, with percentages at some levels of x."""

    name: str
    index: int
    count: int
    places: list[str]
    mean: np.ndarray
    spread: np.ndarray


class Plot(Settings):
    """The base of figures that are drawn from a sweep's results."""

    def draw(self, results: Results, folder: Path) -> None:
        """Write the figure into a folder, as figure.png and figure.pdf."""
        raise NotImplementedError


class Series(Plot):
    """The base of plots of a score, as series over one axis of a sweep.

    Parameters
    ----------
    x : str
        The axis of the sweep whose levels lie along the x axis.
    hue : str
        The axis of the sweep with a series for each level.
    panel : str or None
        The axis of the sweep with a panel for each level.
    scores : list of str
        The scores, such as "uar" and "war". Each has its own panels.
    xlabel : str
        The label of the x axis.
    """

    x: str
    hue: str
    panel: str | None = None
    scores: list[str] = Field(default_factory=lambda: ["uar"])
    xlabel: str = ""

    def draw(self, results: Results, folder: Path) -> None:
        rows = method_rows(results)
        hues = _levels(rows, self.hue)
        views = [(level, s) for level in _levels(rows, self.panel) for s in self.scores]
        columns = min(len(views), 2)
        size = (3 + 2.2 * columns, 1.1 + 2.5 * -(-len(views) // columns))
        with figure(for_paper(folder), results["title"], size, _caption(rows)) as canvas:
            for axes, (level, score) in zip(
                panels(canvas, len(views), columns, sharey=True), views, strict=True
            ):
                shown = [row for row in rows if _level(row, self.panel) == level]
                for index, hue in enumerate(hues):
                    series = [row for row in shown if _level(row, self.hue) == hue]
                    mean, spread = (_percents(series, key) for key in (score, f"{score}_sd"))
                    places = [_level(row, self.x) for row in series]
                    line = Line(hue, index, len(hues), places, mean, spread)
                    self._add(axes, line, _levels(shown, self.x))
                axes.set(title=level, xlabel=self.xlabel, ylabel=f"{score.upper()} (%)")
                axes.grid(axis="y")
                if score == "uar":
                    chance = 100 / len(shown[0]["classes"])
                    axes.axhline(chance, color="0.4", linestyle=":", linewidth=1, label="chance")
            canvas.legend(*canvas.axes[0].get_legend_handles_labels(), loc="outside right center")

    def _add(self, axes: "Axes", line: Line, ticks: list[str]) -> None:
        raise NotImplementedError


class Bars(Series):
    """Draws scores as groups of bars, with their standard deviation over trials as error bars.

    Its settings are those of `Series`.
    """

    def _add(self, axes: "Axes", line: Line, ticks: list[str]) -> None:
        width = 0.84 / line.count
        x = np.array([ticks.index(p) for p in line.places]) + (line.index + 0.5) * width - 0.42
        bars = axes.bar(x, line.mean, width, yerr=line.spread, capsize=2, label=line.name)
        axes.bar_label(bars, fmt="%.1f", fontsize=7, padding=2)
        axes.set_xticks(range(len(ticks)), ticks)
        axes.margins(y=0.1)


class Curves(Series):
    """Draws scores as curves, each in a band of its standard deviation over trials.

    The levels of `x` must be numbers. The other settings are those of `Series`.

    Parameters
    ----------
    logarithmic : bool
        Whether the x axis is logarithmic.
    """

    logarithmic: bool = False

    def _add(self, axes: "Axes", line: Line, ticks: list[str]) -> None:
        x, marker = np.array(line.places, float), MARKERS[line.index % len(MARKERS)]
        [curve] = axes.plot(x, line.mean, marker=marker, markersize=3.5, label=line.name)
        band = (line.mean - line.spread, line.mean + line.spread)
        axes.fill_between(x, *band, color=curve.get_color(), alpha=0.15, linewidth=0)
        if self.logarithmic:
            axes.set_xscale("log", base=2)
            axes.minorticks_off()
        axes.set_xticks(np.array(ticks, float), ticks, rotation=45 if len(ticks) > 7 else 0)


class HeatMaps(Plot):
    """Draws the UAR from each source to each target, as a heat map for each method.

    It has no settings. The sweep must have the axis `pair`.
    """

    def draw(self, results: Results, folder: Path) -> None:
        rows = results["rows"]
        pairs = [_level(row, "pair").split(" → ") for row in rows]
        sources, targets = (list(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
        sources.sort(key=lambda name: targets.index(name) if name in targets else len(targets))
        names = [_row_method(row) for row in rows]
        matrices = {name: np.full((len(sources), len(targets)), np.nan) for name in names}
        for name, (source, target), row in zip(names, pairs, rows, strict=True):
            matrices[name][sources.index(source), targets.index(target)] = 100 * row["uar"]

        columns = min(len(matrices), 3)
        height = (1.3 + 0.4 * len(sources)) * -(-len(matrices) // columns)
        size = (max(5, (1.6 + 0.5 * len(targets)) * columns), 0.8 + height)
        chance = min(100 / len(row["classes"]) for row in rows)
        caption = f"UAR in %; chance is {chance:.0f}."
        with figure(for_paper(folder), results["title"], size, caption) as canvas:
            for axes, name in zip(panels(canvas, len(matrices), columns), matrices, strict=True):
                annotated_matrix(axes, matrices[name], sources, targets, low=chance)
                axes.set(title=name, xlabel="target", ylabel="source")


def draw_confusions(rows: Sequence[Row], path: Path) -> None:
    """Save a figure of each row's confusion matrix, side by side."""
    side = 1.6 + 0.4 * len(rows[0]["classes"])
    title = f"{rows[0]['source']} → {rows[0]['target']}, % of each true class"
    with figure([path], title, (max(4, side * len(rows)), side + 0.3)) as canvas:
        for axes, row in zip(panels(canvas, len(rows), len(rows)), rows, strict=True):
            annotated_matrix(axes, class_percents(row), row["classes"], row["classes"])
            heading = f"{method_name(row)}: UAR {100 * row['uar']:.1f} %"
            axes.set(title=heading, xlabel="predicted", ylabel="true")


def class_percents(row: Row) -> np.ndarray:
    """Return a row's confusion matrix in percent of each true class, or NaN for an untested one."""
    matrix = np.array(row["confusion"])
    totals = matrix.sum(axis=1, keepdims=True)
    return 100 * matrix / np.where(totals > 0, totals, np.nan)


def _row_method(row: Row) -> str:
    """Return the title of the heat map that a row belongs to.

    Under adapter=auto the baseline has auto's scaling and classifier, so it is named apart.
    """
    others = [f"{a} {level}" for a, level in row["levels"].items() if a not in ("pair", "adapter")]
    of_auto = (row["method"], row["selection"]) == ("none", "auto")
    return ", ".join(["auto without adaptation" if of_auto else method_name(row), *others])


def _level(row: Row, axis: str | None) -> str:
    return row["levels"][axis] if axis else ""


def _levels(rows: Sequence[Row], axis: str | None) -> list[str]:
    return list(dict.fromkeys(_level(row, axis) for row in rows))


def _percents(rows: Sequence[Row], key: str) -> np.ndarray:
    return 100 * np.array([value_of(row, key) for row in rows])


def _caption(rows: Sequence[Row]) -> str:
    trials = max(row["trials"] for row in rows)
    spread = f"Mean and standard deviation of {trials} trials. " if trials > 1 else ""
    return spread + ORACLE if any(row["selection"] == "oracle" for row in rows) else spread

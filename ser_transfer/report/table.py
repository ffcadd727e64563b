"""A table of text, shown in the terminal and written as Markdown, CSV and LaTeX."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import pandas as pd
import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import write_text
from ser_transfer.report.results import write_csv

LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "]": "{]}",
    "*": "$^{*}$",
    "±": r"$\pm$",
    "†": r"$^{\dagger}$",
    "‡": r"$^{\ddagger}$",
    "→": r"$\to$",
    "–": "--",
    "−": "$-$",
    "Δ": r"$\Delta$",
}


@dataclass
class Table:
    """A titled table of text, with notes below it.

    The first `labels` columns name the rows. `numbers`, if given, is what the CSV file holds.
    """

    title: str
    header: list[str]
    body: list[list[str]]
    notes: list[str] = field(default_factory=list)
    labels: int = 1
    numbers: pd.DataFrame | None = None

    def text(self) -> str:
        """Return what `show` prints."""
        self.show(printed := io.StringIO())
        return printed.getvalue().strip()

    def show(self, file: TextIO | None = None) -> None:
        """Print it at its full width, since a number that is folded or cut misleads."""
        plain = {"highlight": False, "markup": False, "emoji": False, "force_jupyter": False}
        console = Console(file=file, width=100_000, **plain)  # type: ignore[arg-type]
        table = rich.table.Table(
            box=rich.box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0)
        )
        for position, name in enumerate(self.header):
            left = position < self.labels
            table.add_column(Text(name), justify="left" if left else "right")
        for row in self.body:
            table.add_row(*map(Text, row))
        console.print(f"\n{self.title}\n", style="bold")
        console.print(table)
        if self.notes:
            console.print("", *self.notes, sep="\n")

    def write(self, folder: Path, name: str = "table") -> None:
        """Write the table into a folder as Markdown, LaTeX and CSV."""
        write_text(folder / f"{name}.md", self.markdown())
        write_text(folder / f"{name}.tex", self.latex())
        shown = pd.DataFrame(self.body, columns=self.header)
        write_csv(folder / f"{name}.csv", shown if self.numbers is None else self.numbers)

    def markdown(self) -> str:
        """Return the title, the table and the notes as Markdown."""

        def escape(text: str) -> str:
            return re.sub(r"[\\`*\[\]<|&]|(?<!\w)_|_(?!\w)", r"\\\g<0>", " ".join(text.split()))

        rule = ["---" if i < self.labels else "---:" for i in range(len(self.header))]
        header, *body = ([escape(text) for text in row] for row in [self.header, *self.body])
        lines = "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *body])
        return "\n\n".join([f"**{escape(self.title)}**", lines, *map(escape, self.notes)]) + "\n"

    def latex(self) -> str:
        """Return the table as a LaTeX environment, which needs the package booktabs."""

        def escape(text: str) -> str:
            return " ".join(text.split()).translate(str.maketrans(LATEX))

        header, *body = (" & ".join(map(escape, row)) + r" \\" for row in [self.header, *self.body])
        columns = "l" * self.labels + "r" * (len(self.header) - self.labels)
        lines = [
            r"% Needs \usepackage{booktabs}",
            r"\begin{table}",
            rf"\centering\{self._size()}",
            rf"\caption{{{escape(self.title)}}}",
            rf"\makebox[\linewidth]{{\begin{{tabular}}{{{columns}}}",
            *[r"\toprule", header, r"\midrule", *body, r"\bottomrule"],
            r"\end{tabular}}",
            rf"\par\smallskip\raggedright {escape(' '.join(self.notes))}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def _size(self) -> str:
        """Return the commands that fit it into the width of an article's text, as far as any do."""
        widths = [max(map(len, column)) for column in zip(self.header, *self.body, strict=True)]
        if sum(widths) + 2.5 * len(widths) <= 75:
            return "small"
        size = "footnotesize" if sum(widths) + len(widths) <= 80 else "scriptsize"
        return size + r"\setlength{\tabcolsep}{2pt}"


class Published(Settings):
    """The base of tables that can show a thesis' figures beside the measured ones.

    Parameters
    ----------
    published : dict
        The thesis' figures, nested by the names of the row and then of the column. They are only
        ever shown, and the caller empties this where the data are not the thesis'.
    """

    published: dict[str, Any] = field(default_factory=dict)


# The names of a cell's row, and of its column
Place = tuple[tuple[str, ...], tuple[str, ...]]


def pivot(
    title: str, labels: Sequence[str], texts: Mapping[Place, str], published: Mapping[str, Any]
) -> Table:
    """Return a table with each text at its place, and beside it any `published` figure.

    `labels` head the columns that name the rows. `published` is nested by row and column.
    """
    lines, columns = (list(dict.fromkeys(names)) for names in zip(*texts, strict=True))
    header, body = list(labels), [list(line) for line in lines]
    for column in columns:
        figures = [look_up(published, (line, column)) for line in lines]
        header.append(", ".join(column))
        if any(figures):
            header.append("published")
        for line, cells, figure in zip(lines, body, figures, strict=True):
            cells.append(texts.get((line, column), ""))
            if any(figures):
                cells.append(figure)
    return Table(title, header, body, labels=len(labels))


def look_up(published: Mapping[str, Any], place: Place) -> str:
    """Return the published figure of a place as text, or "" if there is none."""
    found: Any = published
    for name in (*place[0], *place[1]):
        found = found.get(name, {})
    return "" if found in ({}, None) else str(found)

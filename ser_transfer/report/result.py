"""The result of an evaluation, as Python sees it."""

import html
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from ser_transfer.core.storage import write_text
from ser_transfer.report.page import PAGE, render_page
from ser_transfer.report.results import PREDICTIONS, Results, read_csv, write_csv, write_results
from ser_transfer.report.summary import tables_of

# By file name: a table for a CSV file, or the arrays of an .npz file
Files = dict[str, pd.DataFrame | dict[str, np.ndarray]]


@dataclass(repr=False)
class Result:
    """A method's scores beside its baseline's. In a notebook it shows its report.

    Attributes
    ----------
    scores : DataFrame
        A row for the baseline and then one for the method, with the keys of `results.json`.
    predictions : DataFrame
        The content of `predictions.csv`: a row for each method, trial and test utterance.
    notes : list of str
        What weakens the result, and what was left out.
    folder : Path or None
        Where its files lie, if it was given an `out`.
    """

    results: Results
    folder: Path | None = None
    files: Files = field(default_factory=dict)

    @property
    def scores(self) -> pd.DataFrame:
        return pd.DataFrame(self.results["rows"])

    @property
    def predictions(self) -> pd.DataFrame:
        if isinstance(table := self.files.get(PREDICTIONS), pd.DataFrame):
            return table
        assert self.folder
        return read_csv(
            self.folder / PREDICTIONS, ["path", "speaker", "method", "label", "predicted"]
        )

    @property
    def notes(self) -> list[str]:
        return list(self.results["notes"])

    def page(self) -> str:
        """Return the report as one HTML page."""
        return render_page(self.results, tables_of(self.results), {"": self.results})

    def write(self, folder: Path) -> None:
        """Write the result's files into an empty folder."""
        for name, content in self.files.items():
            if isinstance(content, pd.DataFrame):
                write_csv(folder / name, content)
            else:
                np.savez(folder / name, allow_pickle=False, **content)
        write_text(folder / PAGE, self.page())
        write_results(folder, self.results)

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in tables_of(self.results))

    def _repr_html_(self) -> str:
        # In a frame, so that the page's style stays out of the notebook.
        page, style = html.escape(self.page()), "width:100%;height:42em;border:0"
        return f'<div><iframe sandbox style="{style}" srcdoc="{page}"></iframe></div>'

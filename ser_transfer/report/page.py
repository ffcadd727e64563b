"""report.html: one file for an evaluation, which needs no network and runs no script."""

import base64
from collections.abc import Sequence
from pathlib import Path

import jinja2

from ser_transfer.report.plots import class_percents
from ser_transfer.report.results import Results
from ser_transfer.report.summary import method_name
from ser_transfer.report.table import Table

PAGE, SPEAKERS_SHOWN = "report.html", 60

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("ser_transfer.report", "."),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render_page(
    results: Results,
    tables: Sequence[Table],
    cells: dict[str, Results],
    picture: Path | None = None,
) -> str:
    """Return the page. `cells` holds the results of each run on it, by heading."""
    return templates.get_template("page.html").render(
        tables=tables,
        command=results["command"],
        cells=cells,
        picture=picture and base64.b64encode(picture.read_bytes()).decode(),
        method_name=method_name,
        class_percents=class_percents,
        speakers_shown=SPEAKERS_SHOWN,
    )

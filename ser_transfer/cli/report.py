"""task=report: shows the finished run or sweep in `out` again, and sends it to the tracker."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ser_transfer.api.catalogue import Node
from ser_transfer.api.records import TABLES, recorded_files
from ser_transfer.cli.config import Config
from ser_transfer.core.output import Output
from ser_transfer.core.serialization import class_of
from ser_transfer.core.storage import write_text
from ser_transfer.report.page import PAGE, render_page
from ser_transfer.report.results import RESULTS, Results, cell_name, read_results
from ser_transfer.report.summary import tables_of
from ser_transfer.report.table import Table
from ser_transfer.report.tracking import Send


def run(config: Config) -> int:
    """Render, show and track the results in `out` again, and return the exit status."""
    config.needs("out")
    assert config.out
    read_results(config.out)
    out = Output(config.out, [], config.overwrite, True, partial(recorded_files, config.out, {}))
    with out.locked():
        render(replace(out, identity=out.writer(RESULTS) or []))
    with config.stage("tracking").open() as send:
        return publish(config.out, send)


def publish(out: Path, send: Send) -> int:
    """Show and track the results, and return the exit status, which shows failed cells."""
    results = read_results(out)
    for table in _tables(results)[: 1 if "cells" in results else None]:
        table.show()
    print(f"\nResults: {out}\n", end="", flush=True)
    send(out, results["fingerprint"])
    return max((failure["status"] for failure in results.get("failures", [])), default=0)


def render(out: Output) -> None:
    """Write the page, and a sweep's table and figure, from the results in the folder."""
    results = read_results(out.folder)
    tables, cells, picture = _tables(results), {"": results}, None
    with out.writing([name for name in results["files"] if name in (PAGE, *TABLES)]) as folder:
        if "cells" in results:
            tables[0].write(folder)
            headings = {row["cell"]: cell_name(row) for row in results["rows"]}
            cells = {heading: read_results(folder / cell) for cell, heading in headings.items()}
        if results.get("figure"):
            _stored(results["figure"]).draw(results, folder)
            picture = folder / "figure.png"
        write_text(folder / PAGE, render_page(results, tables, cells, picture))


def _tables(results: Results) -> list[Table]:
    """Return the tables of a result, with an experiment's own first."""
    tables = tables_of(results)
    if results.get("table"):
        tables[0].title, tables[0].notes = "Every run, with its baseline", []
        layout = _stored(results["table"])
        layout = layout if results["as_published"] else layout.clone_with_shared(published={})
        tables.insert(0, layout.table(results))
    return tables


def _stored(node: Node) -> Any:
    """Return the layout or plot that a stored description stands for."""
    return class_of(node["kind"])(**{k: v for k, v in node.items() if k != "kind"})

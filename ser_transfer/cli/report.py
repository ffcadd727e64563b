"""task=report: shows the finished run or sweep in `out` again, and sends it to the tracker."""

from pathlib import Path
from typing import Any

from ser_transfer.cli.build import build
from ser_transfer.cli.config import Config, Node
from ser_transfer.core.freezing import find_class
from ser_transfer.report.page import write_page
from ser_transfer.report.results import Results, cell_name, read_results
from ser_transfer.report.summary import listing
from ser_transfer.report.table import Table
from ser_transfer.report.tracking import Send


def run(config: Config) -> int:
    config.needs("out")
    assert config.out
    if "cells" not in (results := read_results(config.out)):
        write_page(config.out, results, [listing(results)], {"": results})
    with build(config.tracking, "tracking").open() as send:
        return publish(config.out, send)


def publish(out: Path, send: Send) -> int:
    """Returns the exit status, which shows failed cells."""
    results = read_results(out)
    table = _render_sweep(out, results) if "cells" in results else listing(results)
    table.show()
    print(f"\nResults: {out}\n", end="", flush=True)
    send(out, results["fingerprint"])
    return max((failure["status"] for failure in results.get("failures", [])), default=0)


def _render_sweep(out: Path, results: Results) -> Table:
    tables = [listing(results)]
    if results["table"]:
        tables[0].title = "Every run, with its baseline"
        layout = _stored(results["table"])
        layout = layout if results["as_published"] else layout.clone_with_shared(published={})
        tables.insert(0, layout.table(results))
    tables[0].write(out)
    picture = None
    if results["figure"]:
        _stored(results["figure"]).draw(results, out)
        picture = out / "figure.png"
    headings = {row["cell"]: cell_name(row) for row in results["rows"]}
    cells = {heading: read_results(out / cell) for cell, heading in headings.items()}
    write_page(out, results, tables, cells, picture)
    return tables[0]


def _stored(node: Node) -> Any:
    """A layout or a plot. Hydra would call whatever a result file from elsewhere names."""
    return find_class(node["_target_"])(**{k: v for k, v in node.items() if k != "_target_"})

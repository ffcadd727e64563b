"""A sweep: its cells checked together, launched, and gathered into one result."""

from pathlib import Path
from typing import Any

from more_itertools import unique_everseen

from ser_transfer.api import records
from ser_transfer.cli.arguments import key_of
from ser_transfer.cli.cells import Axes, Cell, expand
from ser_transfer.cli.config import Config
from ser_transfer.cli.launching import Failure, launch
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import describe
from ser_transfer.core.storage import digest


def run_sweep(base: Config, fixed: list[str], axes: Axes) -> int:
    """Run all cells, show and track their joint result, and return the exit status."""
    cells = expand(base, fixed, axes)
    for cell in cells:
        cell.config.refuse_unused()
    base.require([reference for cell in cells for reference in cell.config.references()])
    with base.stage("tracking").open() as send:
        out = _run(base, fixed, cells)

        from ser_transfer.cli.report import publish

        return publish(out, send)


def _run(base: Config, fixed: list[str], cells: list[Cell]) -> Path:
    from ser_transfer.api.methods import method_of
    from ser_transfer.cli.report import render
    from ser_transfer.report.results import RESULTS, write_results

    # Mistakes in any cell, or in the report, show before the first cell runs.
    for cell in cells:
        method_of(cell.config), cell.config.extractor()
    for name in ("table", "figure"):
        base.stage(name)
    cells = list(unique_everseen(cells, lambda cell: cell.name))
    names = [cell.name for cell in cells]
    with records.output(base, "sweep", *cells[0].levels, cells=names).locked() as out:
        out.check(_files(base))
        for cell in cells:
            cell.config.out, cell.config.command = out.folder / cell.name, base.command
        failures = launch(cells, base, fixed, out.folder)
        if all(failures):
            raise UserError("\n".join(dict.fromkeys(fault[0] for fault in failures if fault)))
        with out.staging(last=RESULTS) as scratch:
            config = records.write_config(scratch, out, base, {"identity": names})
            results = _gather(base, cells, failures, out.folder)
            write_results(scratch, results | {"files": [*results["files"], config]})
        render(out)
    return out.folder


def _files(base: Config) -> list[str]:
    """Return the names of the files that a sweep writes beside its record."""
    from ser_transfer.report.page import PAGE
    from ser_transfer.report.results import RESULTS

    return [RESULTS, PAGE, *(records.TABLES if base.figure else records.TABLE_FILES)]


def _gather(base: Config, cells: list[Cell], failures: list[Failure], out: Path) -> dict[str, Any]:
    from ser_transfer.evaluation.rows import with_holm
    from ser_transfer.report.results import read_results

    finished = [cell for cell, failure in zip(cells, failures, strict=True) if not failure]
    results = [read_results(out / cell.name) for cell in finished]
    rows = [
        row | {"cell": cell.name, "levels": cell.levels}
        for cell, result in zip(finished, results, strict=True)
        for row in result["rows"]
    ]
    applied = {key for cell in cells for key in cell.config.typed}
    changes = [word for word in base.changes() if key_of(word) in applied]
    notes = [*base.notes, *(note for result in results for note in result["notes"])]
    if base.sweep and changes:
        notes.append(f"Run with: {' '.join(changes)}.")
    return {
        "title": base.heading(f"Sweep over {', '.join(cells[0].levels) or 'one cell'}"),
        "command": base.command,
        "fingerprint": digest([result["fingerprint"] for result in results], failures),
        "notes": list(dict.fromkeys(notes)),
        "rows": with_holm(rows),
        "cells": [cell.name for cell in finished],
        "levels": [cell.levels for cell in cells],
        "failures": [
            {"cell": cell.name, "levels": cell.levels, "message": failure[0], "status": failure[1]}
            for cell, failure in zip(cells, failures, strict=True)
            if failure
        ],
        "as_published": base.as_published(),
        "table": describe(base.stage("table")),
        "figure": describe(base.stage("figure")),
        "files": _files(base),
    }

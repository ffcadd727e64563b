"""task=figure: a table or figure that needs no classifier."""

from pathlib import Path
from typing import TYPE_CHECKING

from ser_transfer.api import records
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError

if TYPE_CHECKING:
    from ser_transfer.theses.base import ThesisFigure

# A figure has no pipeline, so one set of overrides for all tables may hold more than these.
HEEDED = ("figure", "+figure", "features", "trials", "seed")


def run(config: Config) -> int:
    """Make the experiment's figure or table, and return the exit status."""
    if not config.figure or config.sweep:
        raise UserError(
            "task=figure draws an experiment's figure, such as +experiment=deng_fig_4_10, and such"
            " an experiment sets the task itself. task=list names them all."
        )

    figure = config.stage("figure").clone_with_shared(device=config.resolved_device())
    figure = figure if config.as_published() else figure.clone(published={})
    config.require(figure.corpora())
    with records.output(config).locked() as out:
        out.check(records.TABLES)
        with out.staging() as scratch:
            records.write_config(scratch, out, config, {"identity": out.identity})
            _make(figure, config, scratch)
    print(f"\nResults: {out.folder}")
    return 0


def _make(figure: "ThesisFigure", config: Config, out: Path) -> None:
    from ser_transfer.theses.base import FigureContext

    library = config.library()
    context = FigureContext(
        title=config.heading("Figure") if figure.corpora() else config.title or "Figure",
        out=out,
        library=library,
        extractor=config.extractor(),
        cache=config.cache(),
        seeds=config.seeds(),
    )
    if table := figure.make(context):
        table.notes += [*config.notes, *library.discrepancies(figure.corpora())]
        if changes := [word for word in config.changes() if word.startswith(HEEDED)]:
            table.notes.append(f"Run with: {' '.join(changes)}.")
        table.write(out)
        table.show()

"""task=figure: a table or figure that needs no classifier."""

from pathlib import Path
from typing import TYPE_CHECKING

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError

if TYPE_CHECKING:
    from ser_transfer.report.exhibit import Exhibit

# An exhibit has no pipeline, so one set of overrides for all tables may hold more than these.
HEEDED = ("figure", "+figure", "features", "trials", "seed")


def run(config: Config) -> int:
    if not config.figure or config.sweep:
        raise UserError(
            "task=figure draws an experiment's figure, such as +experiment=deng_fig_4_10, and such"
            " an experiment sets the task itself. task=list names them all."
        )

    exhibit = build.build(config.figure, "figure").clone_with_shared(device=build.device(config))
    exhibit = exhibit if config.as_published() else exhibit.clone(published={})
    build.require(config, exhibit.corpora())
    with record.output(config).locked() as out:
        out.check(record.TABLES)
        with out.staging() as scratch:
            record.write_config(scratch, out, config, {"identity": out.identity})
            _make(exhibit, config, scratch)
    print(f"\nResults: {out.folder}")
    return 0


def _make(exhibit: "Exhibit", config: Config, out: Path) -> None:
    from ser_transfer.report.exhibit import Studio

    library = build.library(config)
    studio = Studio(
        title=config.heading("Figure") if exhibit.corpora() else config.title or "Figure",
        out=out,
        library=library,
        extractor=build.extractor(config),
        cache=build.array_cache(config),
        seeds=config.seeds(),
    )
    if table := exhibit.make(studio):
        table.notes += [*config.notes, *library.discrepancies(exhibit.corpora())]
        if changes := [word for word in config.changes() if word.startswith(HEEDED)]:
            table.notes.append(f"Run with: {' '.join(changes)}.")
        table.write(out)
        table.show()

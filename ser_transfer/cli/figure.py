"""task=figure: a table or figure that needs no classifier."""

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError

# An exhibit has no pipeline, so one set of overrides for all tables may hold more than these.
HEEDED = ("figure", "+figure", "features", "trials", "seed")


def run(config: Config) -> int:
    if not config.figure or config.sweep:
        raise UserError(
            "task=figure draws an experiment's figure, such as +experiment=deng_fig_4_10, and such"
            " an experiment sets the task itself. task=list names them all."
        )

    from ser_transfer.report.exhibit import Studio

    exhibit = build.build(config.figure, "figure").clone_with_shared(device=build.device(config))
    exhibit = exhibit if config.as_published() else exhibit.clone(published={})
    build.require(config, exhibit.corpora())
    library = build.library(config)
    out = record.claim(config, ["table.md", "figure.png"])
    record.write_config(out, config, {"identity": [config.identity()]})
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
    print(f"\nResults: {out}")
    return 0

"""One run, or one cell of a sweep: from its configuration to its result files."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from ser_transfer.adapt import Domain
from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.cli.method import method, names
from ser_transfer.core.errors import UserError
from ser_transfer.core.output import Output
from ser_transfer.core.storage import digest
from ser_transfer.evaluate.copies import study_data
from ser_transfer.evaluate.extraction import Recordings
from ser_transfer.evaluate.pipeline import Pipeline
from ser_transfer.evaluate.runner import Outcome, Runner
from ser_transfer.evaluate.scoring import Scorer, check_positive
from ser_transfer.evaluate.selection import Selection
from ser_transfer.evaluate.study import Study
from ser_transfer.report.page import PAGE, write_page
from ser_transfer.report.results import (
    PREDICTIONS,
    RESULTS,
    Results,
    Row,
    read_results,
    with_holm,
    write_predictions,
    write_results,
)
from ser_transfer.report.speakers import write_speakers
from ser_transfer.report.summary import listing


def evaluate(config: Config) -> Path:
    """Leaves the result files in the folder that it returns, and keeps those that are current."""
    title = [
        *map(record.short_name, (config.source, config.target)),
        str(config.choices["adapter"]),
    ]
    out, provenance = record.output(config, *title), cache(partial(_provenance, config))

    def is_current() -> bool:
        with suppress(UserError):
            stored = read_results(out.folder)
            return (
                out.holds(stored["files"]) and stored["fingerprint"] == provenance()["fingerprint"]
            )
        return False

    if is_current():
        return out.folder
    sides = (config.source, config.target, config.adapt_on)
    scheme = build.build(config.labels, "labels")
    protocol = build.build(config.protocol, "protocol")
    (pipeline, selection), extractor = method(config), build.extractor(config)
    design = partial(Study.design, build.library(config), *sides, scheme, protocol, config.seeds())
    study = design()
    selection.check(pipeline, study.blank_problem())
    pipeline.check_size(max(len(split.train) for split in study.splits))
    check_positive(config.positive, study.classes)
    with out.locked():
        out.check([RESULTS, PREDICTIONS, PAGE])
        if not is_current():  # a run that held the lock may have been the same one
            study, data = study_data(
                design, extractor, config.one_channel(), build.array_cache(config), study
            )
            _run(config, out, title, study, data, (pipeline, selection), provenance())
    return out.folder


def _run(
    config: Config,
    out: Output,
    title: list[str],
    study: Study,
    data: Domain,
    chosen: tuple[Pipeline, Selection],
    run: dict[str, Any],
) -> None:
    (pipeline, selection), arrays = chosen, build.array_cache(config)
    runner = Runner(study, data, arrays, config.positive)
    outcomes = runner.run(pipeline, selection)
    rows = _rows(config, study, outcomes, selection.name)
    notes = [*_corpus_notes(config), *study.notes, *filter(None, map(_collapse, rows))]
    results = {
        "title": "{} → {}, {}".format(*title),
        "command": config.command,
        "fingerprint": run["fingerprint"],
        "notes": list(dict.fromkeys(notes)),
        "rows": rows,
        "projections": runner.projections(outcomes),
    }
    with out.staging(last=RESULTS) as scratch:  # results.json is what marks a run as finished
        name = record.write_config(scratch, out, config, run)
        _write(scratch, results | {"config": name}, study, outcomes)


def _provenance(config: Config) -> dict[str, Any]:
    sides = filter(None, (config.source, config.target, config.adapt_on))
    tables = list(map(build.library(config).load, sides))
    data = [(table.to_numpy().tolist(), Recordings(table).contents) for table in tables]
    features = build.extractor(config).fingerprint()
    return record.provenance(config, build.device(config), digest(data, features))


def _corpus_notes(config: Config) -> list[str]:
    library, references = build.library(config), config.references()
    corpora = map(library.corpus, references)
    notices = [f"{corpus.title}: {corpus.notice}" for corpus in corpora if corpus.notice]
    return notices + library.discrepancies(references)


def _collapse(row: Row) -> str:
    """Such a row sits at chance, and says nothing about how methods rank."""
    predicted = [sum(column) for column in zip(*row["confusion"], strict=True)]
    if max(predicted) < 0.98 * row["n_test"] or len(row["recall_by_class"]) < 2:
        return ""
    remedy = " Try normalize=corpus." * (row["normalize"] == "source")
    return (
        f"From {row['source']} to {row['target']}, some runs give one class to 98 % of the test"
        f" set or more.{remedy}"
    )


def _rows(config: Config, study: Study, outcomes: list[Outcome], selection: str) -> list[Row]:
    scorer, baseline = Scorer(study.test, study.classes, config.positive), outcomes[0]
    rows = []
    for outcome in outcomes:
        reasons = [reason for choice in outcome.choices for reason in choice.reasons]
        rows.append(
            {
                "source": "+".join(config.source),
                "target": "+".join(config.target),
                "method": "none" if outcome is baseline else config.choices["adapter"],
                **names(config, outcome.choices[0].pipeline),
                "protocol": config.choices["protocol"],
                "selection": selection,
                **scorer.figures(outcome.scores, None if outcome is baseline else baseline.scores),
                "reasons": list(dict.fromkeys(reasons)),
                "class_shares": outcome.class_shares,
                **({"members": outcome.members} if outcome.members else {}),
            }
        )
    return with_holm(rows)


def _write(out: Path, results: Results, study: Study, outcomes: list[Outcome]) -> None:
    scores = {row["method"]: o.scores for row, o in zip(results["rows"], outcomes, strict=True)}
    write_predictions(out, study.test, study.classes, scores)
    files = [RESULTS, PREDICTIONS, results["config"], PAGE]
    files += write_speakers(out, results, study, outcomes)
    write_page(out, results, [listing(results)], {"": results})
    write_results(out, results | {"files": files})

"""One run, or one cell of a sweep: from its configuration to its result files."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.cli.method import method, names
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest, staged
from ser_transfer.evaluate.extraction import Recordings
from ser_transfer.evaluate.leaks import forbid_shared_audio, forbid_shared_features
from ser_transfer.evaluate.runner import Outcome, Runner
from ser_transfer.evaluate.scoring import Scorer, check_positive
from ser_transfer.evaluate.study import Study
from ser_transfer.evaluate.utterances import domain_of
from ser_transfer.report.page import write_page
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
from ser_transfer.report.speakers import DECISIONS, SPEAKERS, write_speakers
from ser_transfer.report.summary import listing


def evaluate(config: Config) -> Path:
    """Leaves the result files in the folder that it returns, and keeps those that are current."""
    sides = (config.source, config.target, config.adapt_on)
    title = [*map(record.short_name, sides[:2]), str(config.choices["adapter"])]
    out, earlier = record.folder(config, *title), []
    provenance = cache(partial(_provenance, config))
    with suppress(UserError):
        earlier = (stored := read_results(out))["files"]
        whole = all((out / name).exists() for name in earlier)
        if whole and stored["fingerprint"] == provenance()["fingerprint"]:
            return out

    scheme = build.build(config.labels, "labels")
    protocol = build.build(config.protocol, "protocol")
    (pipeline, selection), extractor = method(config), build.extractor(config)
    study = Study.design(build.library(config), *sides, scheme, protocol, config.seeds())
    selection.check(pipeline, study.blank_problem())
    check_positive(config.positive, study.classes)
    record.claim(config, [RESULTS, PREDICTIONS], *title)
    channels = np.where(
        study.table["side"] == "source", np.nan, np.array(config.one_channel(), float)
    )
    recordings, run = Recordings(study.table.assign(channel=channels)), provenance()
    forbid_shared_audio(study.table, recordings.contents, study.splits)

    arrays = build.array_cache(config)
    data = domain_of(study.table, recordings.features(extractor, arrays))
    forbid_shared_features(study.table, data.X, study.splits)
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
    with staged(out, last=RESULTS) as scratch:  # results.json is what marks a run as finished
        name = record.write_config(scratch, config, run, beside=out)
        files = _write(scratch, results | {"config": name}, study, outcomes)
    for outdated in {SPEAKERS, DECISIONS}.intersection(earlier).difference(files):
        (out / outdated).unlink(missing_ok=True)
    return out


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


def _write(out: Path, results: Results, study: Study, outcomes: list[Outcome]) -> list[str]:
    scores = {row["method"]: o.scores for row, o in zip(results["rows"], outcomes, strict=True)}
    write_predictions(out, study.test, study.classes, scores)
    files = [RESULTS, PREDICTIONS, results["config"], "report.html"]
    files += write_speakers(out, results, study, outcomes)
    write_page(out, results, [listing(results)], {"": results})
    write_results(out, results | {"files": files})
    return files

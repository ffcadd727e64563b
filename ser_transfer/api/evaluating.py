"""One evaluation, or one cell of a sweep: from its job to its result."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from ser_transfer.api import records
from ser_transfer.api.examining import ModelEvaluation
from ser_transfer.api.job import Job
from ser_transfer.api.methods import method_of, stage_names
from ser_transfer.audio.rttm import turns_beside
from ser_transfer.core.errors import UserError
from ser_transfer.core.output import Output
from ser_transfer.core.stage import name_of
from ser_transfer.core.storage import digest
from ser_transfer.evaluation.copies import study_data
from ser_transfer.evaluation.rows import Row, with_holm
from ser_transfer.evaluation.runner import Outcome, Runner
from ser_transfer.evaluation.scoring import Scorer, check_positive
from ser_transfer.evaluation.study import Study
from ser_transfer.features import Extractor, GivenFeatures
from ser_transfer.features.extraction import Recordings
from ser_transfer.report.page import PAGE
from ser_transfer.report.result import Result
from ser_transfer.report.results import PREDICTIONS, RESULTS, prediction_table, read_results
from ser_transfer.report.speaker_files import speaker_files

# A row that gives one class to this share of the test set says nothing about how methods rank.
COLLAPSED = 0.98
SEARCH = "search.csv"


def run_evaluation(job: Job) -> Result:
    """Return the result of a job, and keep it in the job's folder. A current one is only read."""
    job.library().require(job.references())
    kind = ModelEvaluation if job.work == "examine" else _Evaluation
    if not job.keeps_files:
        return kind(job).run()
    out, provenance = records.output(job, *_title(job)), cache(partial(_provenance, job))

    def current() -> Result | None:
        if not job.is_described():
            return None
        with suppress(UserError):
            stored = read_results(out.folder)
            if out.holds(stored["files"]) and stored["fingerprint"] == provenance()["fingerprint"]:
                return Result(stored, out.folder)
        return None

    if result := current():
        return result
    evaluation = kind(job)
    with out.locked():
        out.check([RESULTS, PREDICTIONS, PAGE])
        # A run that held the lock may have been the same one.
        return current() or _kept(job, out, provenance(), evaluation.run())


class _Evaluation:
    """Mistakes show when it is made, before any audio is read."""

    def __init__(self, job: Job) -> None:
        self.job, self.method = job, method_of(job)
        sides = job.source, job.target, job.adapt_on
        rules = job.stage("labels"), job.stage("protocol")
        self.design = partial(Study.design, job.library(), *sides, *rules, job.seeds())
        self.study = self.design()
        self.extractor = _extractor(job, self.study.table)
        self.method.check(self.study.blank_problem())
        self.method.check_size(max(len(split.train) for split in self.study.splits))
        check_positive(job.positive, self.study.classes)

    def run(self) -> Result:
        job, arrays = self.job, self.job.cache()
        study, data = study_data(self.study, self.design, self.extractor, job.one_channel(), arrays)
        runner = Runner(study, data, arrays, job.positive)
        outcomes = runner.run(self.method)
        rows = with_holm([*self._rows(study, outcomes)])
        files, remarks = speaker_files(rows, study, outcomes)
        scores = {row["method"]: o.scores for row, o in zip(rows, outcomes, strict=True)}
        files[PREDICTIONS] = prediction_table(study.test, study.classes, scores)
        if tried := [
            {"fold": fold} | trial
            for fold, choice in enumerate(outcomes[-1].choices)
            for trial in choice.tried
        ]:
            files[SEARCH] = pd.DataFrame(tried)
        notes = [*_corpus_notes(job), *study.notes, *_collapses(rows), *remarks]
        results = {
            "title": "{} → {}, {}".format(*_title(job)),
            "command": job.command,
            "notes": list(dict.fromkeys(notes)),
            "rows": rows,
            "projections": runner.projections(outcomes),
        }
        return Result(results, files=files)

    def _rows(self, study: Study, outcomes: list[Outcome]) -> Iterator[Row]:
        job, baseline = self.job, outcomes[0]
        scorer = Scorer(study.test, study.classes, job.positive)
        for outcome in outcomes:
            reasons = [reason for choice in outcome.choices for reason in choice.reasons]
            names = stage_names(job, outcome.choices[0].pipeline)
            row = Row(
                source="+".join(job.source),
                target="+".join(job.target),
                method="none" if outcome is baseline else job.name("adapter"),
                features=name_of(self.extractor)
                if isinstance(self.extractor, GivenFeatures)
                else names["features"],
                normalize=names["normalize"],
                classifier=names["classifier"],
                protocol=job.name("protocol"),
                selection=self.method.rule,
                **scorer.figures(outcome.scores, None if outcome is baseline else baseline.scores),
                reasons=list(dict.fromkeys(reasons)),
                class_shares=outcome.class_shares,
            )
            if outcome.members:
                row["members"] = outcome.members
            yield row


def _extractor(job: Job, table: pd.DataFrame) -> Extractor:
    """Return the job's features, or those that its files give if it has no audio and names none.

    Files with other columns than those raise an error.
    """
    vectors, extractor = Recordings(table).vectors, job.extractor()
    files, whose = (
        list(dict.fromkeys(vector.file for vector in vectors if vector)),
        f"features={job.name('features')}",
    )
    if isinstance(extractor, GivenFeatures) and not all(vectors):
        raise UserError(
            f"features=table, but {table['corpus'].iloc[vectors.index(None)]} is audio."
            " Give its features as a file too."
        )
    if all(vectors) and (isinstance(extractor, GivenFeatures) or not job.names_features()):
        extractor, whose = GivenFeatures(columns=files[0].names), files[0].title
    for file in files:
        file.columns(extractor.names, whose)
    return extractor


def _kept(job: Job, out: Output, run: dict[str, Any], result: Result) -> Result:
    with out.staging(last=RESULTS) as scratch:  # results.json is what marks a run as finished
        record = records.write_config(scratch, out, job, run)
        files = [RESULTS, record, PAGE, *result.files]
        result.results |= {"fingerprint": run["fingerprint"], "config": record, "files": files}
        result.write(scratch)
    result.folder = out.folder
    return result


def _title(job: Job) -> list[str]:
    if job.work == "examine":
        return [job.model_name(), records.short_name(job.target)]
    return [*map(records.short_name, (job.source, job.target)), job.name("adapter")]


def _provenance(job: Job) -> dict[str, Any]:
    tables = map(job.library().load, filter(None, (job.source, job.target, job.adapt_on)))
    data = [(table.to_numpy().tolist(), Recordings(table).contents) for table in tables]
    if job.work == "examine":
        turns = [
            turns_beside(Path(path)) for path in job.library().load(job.target)["path"].unique()
        ]
        return records.provenance(job, digest(data, turns, job.model_digest()), __name__)
    return records.provenance(job, digest(data, job.extractor().fingerprint()), __name__)


def _corpus_notes(job: Job) -> list[str]:
    library, references = job.library(), job.references()
    corpora = map(library.corpus, references)
    notices = [f"{corpus.title}: {corpus.notice}" for corpus in corpora if corpus.notice]
    return notices + library.discrepancies(references)


def _collapses(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        predicted = [sum(column) for column in zip(*row["confusion"], strict=True)]
        if max(predicted) >= COLLAPSED * row["n_test"] and len(row["recall_by_class"]) > 1:
            remedy = " Try normalize=corpus." if row["normalize"] == "source" else ""
            yield (
                f"From {row['source']} to {row['target']}, some runs give one class to"
                f" {100 * COLLAPSED:.0f} % of the test set or more.{remedy}"
            )

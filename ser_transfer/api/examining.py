"""The evaluation of a stored model, or of the ready one."""

from contextlib import suppress

from ser_transfer.api import records
from ser_transfer.api.job import Job
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import name_of
from ser_transfer.corpora import LabelScheme
from ser_transfer.corpora.corrections import load_labelled
from ser_transfer.corpora.emotions import DIMENSIONS
from ser_transfer.evaluation.rows import Row, with_holm
from ser_transfer.evaluation.scoring import check_positive, class_notes
from ser_transfer.evaluation.stored import Examination
from ser_transfer.model.priors import ordinary_class
from ser_transfer.report.result import Result
from ser_transfer.report.results import PREDICTIONS, prediction_table

# Past this share of the errors, the model's lean towards ordinary speech is worth a word.
LEANING = 0.7


class ModelEvaluation:
    """Mistakes show when it is made, before any audio is read."""

    def __init__(self, job: Job) -> None:
        self.job, self.model = job, job.fitted_model()
        self.table = load_labelled(job.library(), job.target, self._scheme(), self.model.classes)
        if (self.table["label"] == "").all():
            raise UserError(
                "The target has no labels, so nothing can be scored. Name a manifest that has them,"
                " such as the corrections.csv that the page of task=predict saves."
            )
        check_positive(job.positive, self.model.pipeline.classes_)

    def run(self) -> Result:
        """Return the model's result."""
        job, model = self.job, self.model
        prediction = model.hear(self.table, job.channel, job.priors, job.cache())
        found = Examination.of(model, prediction, [] if model.taught else self._source_paths())
        stages = {"features": model.extractor, **model.pipeline.settings()}
        names = {group: model.about.get(group, name_of(stage)) for group, stage in stages.items()}
        row = Row(
            source="+".join(model.about.get("source", [])),
            target="+".join(job.target),
            method=job.model_name(),
            features=names["features"],
            normalize=names["normalize"],
            classifier=names["classifier"],
            protocol="stored_model",
            selection="fixed",
            **found.figures(job.positive),
            reasons=[],
            class_shares=None,
        )
        results = {
            "title": f"{job.model_name()} on {records.short_name(job.target)}",
            "command": job.command,
            "notes": [*found.notes, *class_notes(found.test, found.classes), *self._on_priors(row)],
            "rows": with_holm([row]),
            "projections": [],
        }
        scores = {row["method"]: found.probabilities[None]}
        return Result(
            results, files={PREDICTIONS: prediction_table(found.test, found.classes, scores)}
        )

    def _source_paths(self) -> list[str]:
        """Return the recordings of the model's sources, as far as they are on this machine."""
        library, paths = self.job.library(), []
        for reference in self.model.about.get("source", []):
            with suppress(UserError):
                if library.status(reference) == "present" or reference.partition(":")[0] in {
                    *self.table["corpus"]
                }:
                    paths += library.load([reference])["path"].tolist()
        return paths

    def _scheme(self) -> LabelScheme:
        """Return the job's label scheme, or by default the dimension whose poles the model has."""
        for dimension, poles in DIMENSIONS.items():
            if "labels" not in self.job.typed and set(self.model.classes) == set(poles):
                return LabelScheme(by=dimension)  # type: ignore[arg-type]
        return self.job.stage("labels")

    def _on_priors(self, row: Row) -> list[str]:
        if self.job.priors or (ordinary := ordinary_class(row["classes"])) is None:
            return []
        matrix, errors = row["confusion"], (1 - row["war"]) * row["n_test"]
        taken = sum(line[ordinary] for line in matrix) - matrix[ordinary][ordinary]
        if taken <= LEANING * errors or sum(matrix[ordinary]) > row["n_test"] / 2:
            return []
        name = row["classes"][ordinary]
        return [f"Most errors say {name}, which the model expects to be common. See priors=equal."]

"""One fit: from its job to a model that is adapted to the target."""

from dataclasses import replace
from pathlib import Path

from ser_transfer.api import records
from ser_transfer.api.job import Job
from ser_transfer.api.methods import method_of, stage_names
from ser_transfer.audio import Conditioning
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.core.storage import digest
from ser_transfer.corpora.corrections import load_labelled
from ser_transfer.corpora.utterances import load_source, load_speakers
from ser_transfer.model import Auto, Model
from ser_transfer.model.fitting import fit_model
from ser_transfer.model.folder import DESCRIPTION
from ser_transfer.model.priors import stated_priors
from ser_transfer.model.ready_source import ready_source
from ser_transfer.model.source import COPIES, Source
from ser_transfer.model.turn_features import target_turns
from ser_transfer.report.results import PREDICTIONS


def run_fit(job: Job) -> tuple[Model, Path | None]:
    """Return the model of a job, and the folder in which it is kept, if the job keeps files."""
    job.needs("target")
    library = job.library()
    library.require([*job.source, *job.target])
    method, scheme, extractor, arrays = (
        method_of(job),
        job.stage("labels"),
        job.extractor(),
        job.cache(),
    )
    ready = None if job.source else ready_source(scheme, extractor)
    labelled, notes = (ready.turns.table, []) if ready else load_source(library, job.source, scheme)

    # Mistakes show before the long work.
    method.check_size(len(labelled))
    classes = sorted(labelled["label"].unique())
    if job.target_labels:
        recordings = load_labelled(library, job.target, scheme, classes)
    else:
        recordings = load_speakers(library, job.target).assign(label="")
    given = set(recordings["label"]) - {""}
    if getattr(job.stage("adapter"), "needs_target_labels", False) and (
        lacking := {*classes} - given
    ):
        raise UserError(
            f"adapter={job.name('adapter')} needs labelled target examples of each class, and has"
            f" none of {', '.join(sorted(lacking))}. Label some, or use another adapter."
        )
    if job.priors is not None:
        stated_priors(job.priors, sorted({*classes, *given}))
    out = records.output(
        job, records.short_name(job.source) or "ready", records.short_name(job.target)
    )
    out.check(records.PRODUCTS["fit"] if job.keeps_files else [])

    channel = "auto" if job.channel is None else job.channel
    target, left_out = target_turns(recordings, channel, extractor, Conditioning(), arrays)
    # Damping mixes the columns, so it is left to a classifier that auto chooses.
    copies = COPIES if isinstance(method, Auto) and not method.classifier else 0
    licences = library.licences(job.source)
    source = ready or Source.from_table(labelled, extractor, licences, arrays, copies)
    model = fit_model(source, target, method, job.priors, arrays)
    about = {
        "source": job.source or list(source.licences),
        "source_utterances": len(labelled),
        **stage_names(job, model.pipeline),
        "adapter": job.name("adapter"),
        "fitted_with": job.training_words(),
        **model.about,
    }
    model = replace(model, channel=channel, about=about)
    for note in notes + left_out:
        say(note)
    if not job.keeps_files:
        return model, None

    run = records.provenance(job, digest(source.turns.X, target.X, target.labels), __name__)
    with out.locked(), out.staging(last=f"model/{DESCRIPTION}") as scratch:
        model.save(scratch / "model")
        records.write_config(scratch, out, job, run)
    if (out.folder / PREDICTIONS).exists():
        say(f"{out.folder / PREDICTIONS} was not made by this model. Run task=predict again.")
    return model, out.folder / "model"

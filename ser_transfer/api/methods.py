"""The method that a job's stages make up."""

from typing import Any

import pydantic

from ser_transfer.adapt import Adapter, NoAdapter
from ser_transfer.api.building import invalid
from ser_transfer.api.job import Job
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import name_of
from ser_transfer.evaluation.search import OptunaSearch
from ser_transfer.evaluation.selection import Fixed, GridSearch, Selected, Selection, SourceCV
from ser_transfer.model.method import Method
from ser_transfer.model.pipeline import Pipeline

SETTLED = ("normalize", "classifier")


def method_of(job: Job) -> Method:
    """Return the method of a job: the one that `adapter` names, or its pipeline and selection."""
    stages = {group: job.stage(group) for group in SETTLED}
    adapter, selection = job.stage("adapter"), job.stage("selection")
    if getattr(stages["classifier"], "reads_waveforms", False):
        _require_waveforms(job)
        adapter = NoAdapter()
    shared = {"device": job.resolved_device(), "random_state": job.seed}
    shared |= _blocks(job, stages["classifier"], adapter)
    try:
        if isinstance(adapter, Method):
            # An experiment's rule is meant for its other methods.
            if job.search or not (isinstance(selection, Fixed) or job.choices.get("experiment")):
                search = "Optuna" if job.search else f"selection={selection.name}"
                raise UserError(
                    f"adapter={job.name('adapter')} chooses its own settings. Name an adapter to"
                    f" go with {search}, such as adapter=dae or adapter=none."
                )
            given = {group: stages[group] for group in SETTLED if not job.is_left_to_auto(group)}
            return adapter.clone(**given).clone_with_shared(**shared)
        pipeline = Pipeline(adapter=adapter, **stages)
        if job.search:
            rule = selection if isinstance(selection, GridSearch) else SourceCV()
            selection = OptunaSearch(rule=rule, **job.search)
        elif isinstance(selection, GridSearch) and not selection.grid:
            # The classifier's axes come last: they reuse the adapter's fit.
            selection = selection.clone(grid=job.grid("adapter") | job.grid("classifier"))
        _check(selection, pipeline)
        return Selected(pipeline=pipeline, selection=selection).clone_with_shared(**shared)
    except pydantic.ValidationError as error:
        raise invalid(error) from error


def stage_names(job: Job, chosen: Pipeline) -> dict[str, str]:
    """Return the names of the features, and of the scaling and classifier that were used."""
    settled = {
        group: name_of(getattr(chosen, group)) if job.choices[group] == "auto" else job.name(group)
        for group in SETTLED
    }
    return {"features": job.name("features"), **settled}


def _require_waveforms(job: Job) -> None:
    """Scaling or adapting columns would garble them, so adapter=auto settles on none."""
    waveforms = all(name.endswith("/waveform") for name in job.extractor().blocks)
    if not (
        waveforms and job.name("normalize") == "none" and job.name("adapter") in ("none", "auto")
    ):
        raise UserError(
            f"classifier={job.name('classifier')} reads waveforms as they are."
            " Use it with features=emd_streams normalize=none adapter=none."
        )


def _blocks(job: Job, classifier: Any, adapter: Any) -> dict[str, Any]:
    """Which columns belong together, for a classifier that asks and has not been told."""
    if getattr(classifier, "blocks", ()) is not None:
        return {}
    if isinstance(adapter, Adapter) and type(adapter).transform is not Adapter.transform:
        raise UserError(
            f"classifier={job.name('classifier')} needs the features' own columns, and"
            f" adapter={job.name('adapter')} replaces them. Use classifier=kernel_svm, or an"
            " adapter that keeps them, such as adapter=none or adapter=kmm."
        )
    return {"blocks": job.extractor().blocks}


def _check(selection: Selection, pipeline: Pipeline) -> None:
    try:
        selection.check(pipeline)
    except pydantic.ValidationError as error:
        group = "classifier" if error.title == type(pipeline.classifier).__name__ else "adapter"
        raise invalid(
            error, f"{group}.grid." if isinstance(selection, GridSearch) else f"{group}."
        ) from error

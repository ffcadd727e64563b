"""The pipeline and the selection rule that a configuration asks for, and their names."""

from typing import Any

import pydantic

from ser_transfer.adapt import Adapter, NoAdapter
from ser_transfer.cli.build import build, device, extractor
from ser_transfer.cli.config import Config, invalid
from ser_transfer.core.errors import UserError
from ser_transfer.evaluate.pipeline import Pipeline
from ser_transfer.evaluate.selection import Fixed, GridSearch, Selection


def method(config: Config) -> tuple[Pipeline, Selection]:
    stages = {name: build(getattr(config, name), name) for name in Pipeline.__annotations__}
    if getattr(stages["classifier"], "reads_waveforms", False):
        _require_waveforms(config)
        stages["adapter"] = NoAdapter()
    selection = build(config.selection, "selection")
    if isinstance(stages["adapter"], Selection):
        if not isinstance(selection, Fixed):
            raise UserError(
                f"adapter={config.choices['adapter']} chooses its own settings. Name an adapter to"
                f" go with selection={selection.name}, such as adapter=dae or adapter=none."
            )
        given = {n: stages[n] for n in ("normalize", "classifier") if n not in config.left_unset()}
        selection, stages["adapter"] = stages["adapter"].clone(**given), NoAdapter()
    try:
        pipeline = Pipeline(**stages)
    except pydantic.ValidationError as error:
        raise invalid(error) from error
    if isinstance(selection, GridSearch):
        selection = selection.clone(grid=_grid(config, pipeline))
    shared = {"device": device(config), "random_state": config.seed} | _blocks(config, pipeline)
    return pipeline.clone_with_shared(**shared), selection.clone_with_shared(**shared)


def names(config: Config, chosen: Pipeline) -> dict[str, str]:
    """The options that the stages came from, or that adapter=auto chose in their place."""

    def option(group: str) -> str:
        if config.choices[group] != "auto":
            return str(config.choices[group])
        kind, files = type(getattr(chosen, group)).__name__, config.catalogue.options(group)
        return next(
            (name for name in files if f".{kind}\n" in files[name].read_text("utf-8")), kind
        )

    parts = [name for group, name in config.choices.items() if group.startswith("features@")]
    features = "+".join(map(str, reversed(parts))) or option("features")
    return {
        "features": config.features["model"] if features == "encoder" else features,
        "normalize": option("normalize"),
        "classifier": option("classifier"),
    }


def _require_waveforms(config: Config) -> None:
    """Scaling or adapting columns would garble them, so adapter=auto settles on none."""
    scaling, adapter = config.choices["normalize"], config.choices["adapter"]
    waveforms = all(name.endswith("/waveform") for name in extractor(config).blocks)
    if not (waveforms and scaling == "none" and adapter in ("none", "auto")):
        raise UserError(
            f"classifier={config.choices['classifier']} reads waveforms as they are."
            " Use it with features=emd_streams normalize=none adapter=none."
        )


def _blocks(config: Config, pipeline: Pipeline) -> dict[str, Any]:
    """Which columns belong together, for a classifier that asks."""
    if "blocks" not in pipeline.classifier.settings():
        return {}
    if type(pipeline.adapter).transform is not Adapter.transform:
        raise UserError(
            f"classifier={config.choices['classifier']} needs the features' own columns, and"
            f" adapter={config.choices['adapter']} replaces them. Use classifier=kernel_svm, or an"
            " adapter that keeps them, such as adapter=none or adapter=kmm."
        )
    return {"blocks": extractor(config).blocks}


def _grid(config: Config, pipeline: Pipeline) -> dict[str, list[Any]]:
    """The classifier's axes come last: they reuse the adapter's fit."""
    grid = {}
    for stage in ("adapter", "classifier"):
        for setting, given in (getattr(config, stage).get("grid") or {}).items():
            key, values = f"{stage}.{setting}", given if isinstance(given, list) else [given]
            if values and key not in config.pinned():
                grid[key] = values
                try:
                    for value in values:
                        pipeline.with_settings({key: value})
                except pydantic.ValidationError as error:
                    raise invalid(error, f"{stage}.grid.") from error
    return grid

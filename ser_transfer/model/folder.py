"""A model as a folder: model.json and its arrays."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy

from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize
from ser_transfer.core.stage import Settings, Stage
from ser_transfer.core.storage import digest, file_digest, staged
from ser_transfer.features import Encoder
from ser_transfer.model.format_1 import from_format_1, stages_of_format_1
from ser_transfer.model.model import Model
from ser_transfer.model.pipeline import Pipeline

FORMAT = 2
READY = Path(__file__).with_name("ready")
DESCRIPTION, ARRAYS = "model.json", "arrays.safetensors"
SURROUNDINGS = ("conditioning", "nuisance", "correction", "calibration", "novelty", "taught")

S = TypeVar("S", bound=Stage)


def save_model(model: Model, folder: Path) -> None:
    """Write the model into a folder, replacing one that is there only once it is whole."""
    arrays: dict[str, np.ndarray] = {}
    for encoder in _inside(model.extractor, Encoder):
        encoder.pin()
    stages = {"features": model.extractor, **model.pipeline.settings()}
    stages |= {name: getattr(model, name) for name in SURROUNDINGS}
    content = {
        "about": model.about,
        "channel": model.channel,
        "stages": {name: serialize(stage, arrays) for name, stage in stages.items()},
    }
    with staged(folder, last=DESCRIPTION) as scratch:
        (scratch / ARRAYS).write_bytes(safetensors.numpy.save(arrays))
        description = {"format": FORMAT, "checksum": _checksum(content, scratch), **content}
        (scratch / DESCRIPTION).write_text(json.dumps(description, indent=1))


def load_model(folder: Path | str | None = None, device: str = "auto") -> Model:
    """Return the model in a folder of any format so far, or by default the ready one."""
    folder = READY if folder is None else Path(folder).expanduser()
    model = read_model(folder)
    # A model fitted on a GPU must predict on any machine.
    for stage in _inside([model.extractor, model.pipeline], Stage):
        stage.device = device
    for encoder in _inside(model.extractor, Encoder):
        encoder.find_pinned(folder)
    return model


def read_model(folder: Path) -> Model:
    """Return a model as it is stored, without looking for its encoder."""
    if not (folder / DESCRIPTION).is_file():
        raise UserError(
            f"{folder} is no model folder: it has no {DESCRIPTION}."
            " task=fit writes one to OUT/model."
        )
    try:
        version, content = _read(folder)
        arrays = safetensors.numpy.load_file(folder / ARRAYS)
        stored = content["stages"] if version > 1 else stages_of_format_1(content)
        stages = {name: deserialize(stage, arrays) for name, stage in stored.items()}
        return (_assembled if version > 1 else from_format_1)(content, stages)
    except UserError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"The model in {folder} is damaged: {error}. Copy it again, or fit it anew."
        ) from error


def _assembled(content: dict[str, Any], stages: dict[str, Any]) -> Model:
    return Model(
        channel=content["channel"],
        extractor=stages.pop("features"),
        **{name: stages.pop(name, None) for name in SURROUNDINGS},
        pipeline=Pipeline(**stages),
        about=content["about"],
    )


def _read(folder: Path) -> tuple[int, dict[str, Any]]:
    content = json.loads((folder / DESCRIPTION).read_bytes())
    if (version := content.pop("format")) > FORMAT:
        raise UserError(
            f"The model in {folder} has format {version}, which is newer than this release's"
            f" {FORMAT}. Upgrade ser_transfer."
        )
    if content.pop("checksum") != _checksum(content, folder):
        raise ValueError(f"{DESCRIPTION} and {ARRAYS} do not match their checksum")
    return version, content


def _checksum(content: dict[str, Any], folder: Path) -> str:
    return digest(json.dumps(content, sort_keys=True), file_digest(folder / ARRAYS))


def _inside(value: object, kind: type[S]) -> Iterator[S]:
    """Yield the stages of one kind, however deeply they are nested."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, Settings):
        value = list(vars(value).values())
    if isinstance(value, list):
        for item in value:
            yield from _inside(item, kind)

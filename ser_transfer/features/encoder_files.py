"""Finds a pretrained model's files, in a folder or on the Hugging Face hub."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.core.storage import digest, file_digest

POINT_AT_COPY = "Check the name, or point at a local copy with features.model=FOLDER."
CONFIG = "config.json"
# A processor that transformers 5 saved has only the second.
FRONT_ENDS = ["preprocessor_config.json", "processor_config.json"]
# In order of preference. torch reads the second kind with weights_only, which runs no code.
WEIGHTS = [
    ["model.safetensors", "model-*.safetensors", "model.safetensors.index.json"],
    ["pytorch_model.bin", "pytorch_model-*.bin", "pytorch_model.bin.index.json"],
]


@dataclass(frozen=True)
class ModelFiles:
    """A pretrained model's folder, with its parsed configuration and its revision."""

    folder: Path
    config: dict[str, Any] = field(compare=False)
    # The hub's commit, or a digest of a local folder's files.
    revision: str

    @property
    def weights(self) -> list[Path]:
        """The files that hold the weights."""
        return [file for file in _files(self.folder) if file.suffix != ".json"]

    def checksum(self) -> str:
        """Return a digest of the files, which is the same for a download and any copy of it."""
        return _checksum(self.folder)


def find_model(model: str, remedy: str = POINT_AT_COPY) -> ModelFiles:
    """Return the files of a model in a folder or on the hub, downloading them if need be.

    It opens no connection if `model` is a folder or has been downloaded before. `remedy` ends the
    message if the model cannot be found.
    """
    local = Path(model).expanduser()
    if not local.is_dir() and (local.is_absolute() or model.startswith(".")):
        raise UserError(f"The model's folder {model} does not exist. {remedy}")
    folder = local if local.is_dir() else _from_hub(model, remedy)
    if not _files(folder):
        raise UserError(
            f"The model {model} is incomplete: it needs {CONFIG}, {FRONT_ENDS[0]}, and"
            f" {WEIGHTS[0][0]} or {WEIGHTS[1][0]}, whole or with all its shards."
        )
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise UserError(f"{folder / 'config.json'} is damaged: {error}") from error
    return ModelFiles(folder, config, _checksum(folder) if local.is_dir() else folder.name)


def _checksum(folder: Path) -> str:
    return digest(*map(file_digest, _files(folder)))


def _files(folder: Path) -> list[Path]:
    """Return the files of the settings and the weights, or none if any of them is missing."""
    front_ends = [folder / name for name in FRONT_ENDS if (folder / name).is_file()]
    for patterns in WEIGHTS:
        weights = sorted(path for pattern in patterns for path in folder.glob(pattern))
        if _are_whole(weights) and front_ends and (folder / CONFIG).is_file():
            return [folder / CONFIG, front_ends[0], *weights]
    return []


def _are_whole(weights: list[Path]) -> bool:
    """Return whether the weights are one file, or an index with all the shards that they name."""
    counts = [int(found[1]) for path in weights if (found := re.search(r"-of-(\d+)\.", path.name))]
    has_index = any(path.suffix == ".json" for path in weights)
    return has_index and len(counts) >= max(counts) if counts else len(weights) > has_index


def _from_hub(name: str, remedy: str) -> Path:
    import huggingface_hub

    try:
        config = huggingface_hub.try_to_load_from_cache(name, "config.json")
        if isinstance(config, str) and _files(Path(config).parent):
            return Path(config).parent
        say(f"Downloading {name} from Hugging Face, once.")
        for patterns in WEIGHTS:
            wanted = [CONFIG, *FRONT_ENDS, *patterns]
            folder = huggingface_hub.snapshot_download(name, allow_patterns=wanted)
            if _files(Path(folder)):
                break
    # The hub's errors and those of its HTTP client share no base class.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"The model {name} is no folder here, and could not be downloaded ({cause}). {remedy}"
        ) from error
    return Path(folder)

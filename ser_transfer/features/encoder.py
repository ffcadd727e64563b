"""Pretrained speech encoders as feature sets."""

import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np
import torch
from more_itertools import constrained_batches
from pydantic import Field, NonNegativeInt

from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.device import product_dtype, resolve_device
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest
from ser_transfer.features.base import Extractor
from ser_transfer.features.encoder_files import ModelFiles, find_model
from ser_transfer.features.encoder_networks import NETWORKS, Network, Whisper

# A product's rounding can depend on its number of rows. One utterance's frames nearly fill a
# processor, so there each runs alone, and its features are the same to the bit in any company.
BATCH_SAMPLES = {"cpu": 1, "cuda": 600 * 16_000}
_loading = threading.Lock()


class Encoder(Extractor):
    """Averages over time the hidden states of Whisper, wav2vec 2.0, HuBERT or WavLM.

    The model is downloaded on first use. A signal needs 25 ms at 16 kHz.

    Parameters
    ----------
    model : str
        A name on the Hugging Face hub, or a folder.
    layers : list of int, or None
        The layers, numbered as transformers' `hidden_states`: 0 is the input of the first block.
        With None, up to seven are spread from a sixth to two thirds of the depth, since the upper
        layers hold the words more than the voice.
    standardise : bool
        Whether each frame's state is z-scored first. Otherwise a few frames with huge states
        dominate the mean, which then measures the duration.

    Attributes
    ----------
    checksum_ : str
        A digest of the model's files, which `pin` notes.

    Examples
    --------
    >>> Encoder(model="openai/whisper-tiny", layers=[1, 2]).option  # nothing is loaded yet
    'whisper_tiny'
    """

    learns = ["checksum_"]
    min_samples: ClassVar[int] = 400

    model: Annotated[str, Field(min_length=1)] = "openai/whisper-small"
    layers: Annotated[list[NonNegativeInt], Field(min_length=1)] | None = None
    standardise: bool = True

    @property
    def option(self) -> str:
        """The name that results show: the model's, or for OpenAI's one such as whisper_small."""
        is_openais = re.fullmatch(r"openai/whisper-[\w-]+", self.model)
        return self.model.removeprefix("openai/").replace("-", "_") if is_openais else self.model

    @property
    def family(self) -> str:
        """The kind of network, such as "whisper" or "wavlm"."""
        return str(self._files.config["model_type"])

    @property
    def names(self) -> list[str]:
        config = self._files.config
        width = config.get("d_model") or config["hidden_size"]
        prefix = config["model_type"]
        return [f"{prefix}_layer{layer}_{unit}" for layer in self._layers for unit in range(width)]

    @property
    def runs_in_workers(self) -> bool:
        return resolve_device(self.device).type == "cpu"

    def fingerprint(self) -> str:
        device = resolve_device(self.device)
        arithmetic = device.type, product_dtype(device)
        weights = self._files.revision, self._layers
        return digest(code_version(*modules_of(self)), weights, self.standardise, arithmetic)

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        X = np.zeros((len(signals), len(self.names)), np.float32)
        if not len(signals):
            return X
        network = self._network
        windows = [
            (row, window)
            for row, x in enumerate(self._checked(signals))
            for window in np.array_split(x.astype(np.float32), -(-len(x) // network.window_samples))
        ]
        size = BATCH_SAMPLES[network.device.type]
        for batch in constrained_batches(windows, size, get_len=lambda w: len(w[1]), strict=False):
            means = network.pooled([window for _, window in batch], self.pool)
            for (row, window), mean in zip(batch, means, strict=True):
                X[row] += mean * (len(window) / len(signals[row]))
        return X

    def pin(self) -> None:
        """Note the weights and the layers in use, for a stored model."""
        if Path(self.model).expanduser().is_dir():
            self.model = str(self._files.folder.resolve())
        self.layers, self.checksum_ = list(self._layers), self._files.checksum()

    def find_pinned(self, folder: Path) -> None:
        """Find the pinned weights, preferring a copy in a stored model's `folder`.

        Weights with another checksum raise `UserError`.
        """
        copy = folder.absolute() / Path(self.model).name
        remedy = f"Copy or link the encoder that the model was fitted with to {copy}, or fit anew."
        if copy.is_dir():
            self.model = str(copy)
        self._files = find_model(self.model, remedy)
        if self._files.checksum() != self.checksum_:
            raise UserError(
                f"The encoder {self.model} has other weights or settings than when the model in"
                f" {folder} was fitted. {remedy}"
            )

    def is_matched_by(self, other: Extractor) -> bool:
        """Return whether `other` gives the features of this pinned encoder."""
        return isinstance(other, Encoder) and (
            other._files.checksum(),
            list(other._layers),
            other.standardise,
        ) == (self.checksum_, self.layers, self.standardise)

    def in_float32(self) -> Whisper:
        """Return the network of a Whisper encoder on the processor, with no product rounded."""
        return Whisper(self._files, self._layers, torch.device("cpu"), torch.float32)

    def pool(self, frames: torch.Tensor) -> torch.Tensor:
        """Return the mean over time of one layer's states."""
        if self.standardise:
            frames = torch.nn.functional.layer_norm(frames, frames.shape[1:])
        return frames.mean(dim=0)

    @cached_property
    def _files(self) -> ModelFiles:
        files = find_model(self.model)
        if (kind := files.config.get("model_type")) not in NETWORKS:
            raise UserError(
                f"The model {self.model} is of type {kind}. Choose one of: {', '.join(NETWORKS)}."
            )
        return files

    @cached_property
    def _layers(self) -> tuple[int, ...]:
        config = self._files.config
        depth = config.get("encoder_layers") or config["num_hidden_layers"]
        layers = self.layers or np.linspace(depth / 6, 2 * depth / 3, 7).round()
        if max(layers) > depth:
            raise UserError(f"{self.model} has layers 0 to {depth}, but features.layers={layers}.")
        return tuple(sorted({int(layer) for layer in layers}))

    @property
    def _network(self) -> Network:
        with _loading:  # or each thread would load a copy
            return _shared_network(self._files, self._layers, self.device)


@lru_cache(maxsize=2)
def _shared_network(files: ModelFiles, layers: tuple[int, ...], device: str) -> Network:
    """Return the loaded network, of which clones and the cells of a sweep share one copy."""
    resolved = resolve_device(device)
    return NETWORKS[files.config["model_type"]](files, layers, resolved, product_dtype(resolved))

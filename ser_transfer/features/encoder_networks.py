"""The two families of speech encoders, run without padding and only as deep as needed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from ser_transfer.core.errors import UserError
from ser_transfer.dsp.filterbanks import slaney_mel_bank
from ser_transfer.features.encoder_files import ModelFiles

INSTALL = 'Encoders other than Whisper need an extra: pip install "ser_transfer[encoders]"'

# Not cuDNN's, which builds a graph for each new length.
ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]

# (frames, width) -> (width,)
Pool = Callable[[Tensor], Tensor]


class Network:
    """The base of the loaded encoders, which pool the states of some layers.

    Layers are numbered as transformers' `hidden_states`: 0 is the input of the first block. Only
    products are rounded to `dtype`: sums along the residual path and norms stay in float32.
    """

    window_samples = 30 * 16_000

    def __init__(
        self, files: ModelFiles, layers: Sequence[int], device: torch.device, dtype: torch.dtype
    ) -> None:
        self.layers, self.device, self.dtype = layers, device, dtype
        self._load(files)

    def pooled(self, windows: Sequence[np.ndarray], pool: Pool) -> np.ndarray:
        """Return each window's states pooled over time, (len(windows), len(layers) * width)."""
        reduced = torch.autocast(self.device.type, self.dtype, self.dtype != torch.float32)
        with torch.inference_mode(), reduced, sdpa_kernel(ATTENTION_KERNELS):
            return self._pooled(windows, pool).cpu().numpy()

    def _load(self, files: ModelFiles) -> None:
        raise NotImplementedError

    def _pooled(self, windows: Sequence[np.ndarray], pool: Pool) -> Tensor:
        raise NotImplementedError


class Whisper(Network):
    """Runs the encoder of Whisper (Radford et al., 2023).

    The frames of a batch lie end to end, and attend only within their own window.
    """

    WINDOW, HOP = 400, 160
    ATTENTION = ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
    PRODUCTS = (*ATTENTION, "self_attn.out_proj", "fc1", "fc2")
    NORMS = ("self_attn_layer_norm", "final_layer_norm")

    def _load(self, files: ModelFiles) -> None:
        self.depth, self.heads = (
            files.config[f"encoder_{n}"] for n in ("layers", "attention_heads")
        )
        # A checkpoint names the encoder's weights by the head that it was saved with.
        with _loading(files.folder):
            stored = {k.partition("encoder.")[2]: v for f in files.weights for k, v in _tensors(f)}
        blocks = [f"layers.{layer}." for layer in range(max(self.layers))]
        dtypes = {
            **dict.fromkeys(("conv1", "conv2", "embed_positions", "layer_norm"), torch.float32),
            **{block + name: torch.float32 for block in blocks for name in self.NORMS},
            **{block + name: self.dtype for block in blocks for name in self.PRODUCTS},
        }
        _require_weights(files.folder, [n for n in dtypes if f"{n}.weight" not in stored])
        self.weights: dict[str, list[Tensor]] = {
            name: [
                stored[key].to(self.device, dtype)
                for key in (f"{name}.weight", f"{name}.bias")
                if key in stored
            ]
            for name, dtype in dtypes.items()
        }
        self.window_samples = 2 * self.HOP * len(self.weights["embed_positions"][0])
        hertz, bands = np.fft.rfftfreq(self.WINDOW, 1 / 16_000), files.config["num_mel_bins"]
        self.mel = torch.tensor(slaney_mel_bank(hertz, bands), device=self.device).float()
        self.hann = torch.hann_window(self.WINDOW, device=self.device)

    def _pooled(self, windows: Sequence[np.ndarray], pool: Pool) -> Tensor:
        return self.of_tensors([torch.tensor(w, device=self.device) for w in windows], pool)

    def of_tensors(self, windows: Sequence[Tensor], pool: Pool) -> Tensor:
        """Return what `pooled` does, in a form that can be exported."""
        embedded = [self._embed(window) for window in windows]
        lengths = [frames.shape[0] for frames in embedded]
        states, means = torch.cat(embedded), {}
        for layer in range(max(self.layers) + 1):
            if layer > 0:
                states = self._block(f"layers.{layer - 1}.", states, lengths)
            if layer == self.depth:
                states = self._norm("layer_norm", states)
            if layer in self.layers:
                means[layer] = torch.stack([pool(part) for part in states.split(lengths)])
        return torch.cat([means[layer] for layer in self.layers], dim=1)

    def _embed(self, signal: Tensor) -> Tensor:
        with torch.autocast(self.device.type, enabled=False):
            spectrum = torch.stft(
                signal, self.WINDOW, self.HOP, window=self.hann, return_complex=True
            )
            power = spectrum.real.square() + spectrum.imag.square()
            log_mel = (self.mel @ power[:, :-1]).clamp(min=1e-10).log10()
            frames = torch.maximum(log_mel, log_mel.max() - 8) / 4 + 1
        for stride in (1, 2):
            weight, bias = self.weights[f"conv{stride}"]
            frames = functional.gelu(functional.conv1d(frames, weight, bias, stride, padding=1))
        return self.weights["embed_positions"][0][: frames.shape[1]] + frames.T

    def _block(self, block: str, states: Tensor, lengths: list[int]) -> Tensor:
        def product(name: str, inputs: Tensor) -> Tensor:
            return functional.linear(inputs, *self.weights[block + name])

        normed = self._norm(block + "self_attn_layer_norm", states).to(self.dtype)
        # Each is (1, heads, frames, head width), cut into windows.
        queries, keys, values = (
            product(name, normed).unflatten(1, (1, self.heads, -1)).movedim(0, 2).split(lengths, 2)
            for name in self.ATTENTION
        )
        attended = map(functional.scaled_dot_product_attention, queries, keys, values)
        mixed = torch.cat([window.movedim(2, 0) for window in attended]).flatten(1)
        states = states + product("self_attn.out_proj", mixed)
        widened = product("fc1", self._norm(block + "final_layer_norm", states))
        return states + product("fc2", functional.gelu(widened))

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self.weights[name]
        return functional.layer_norm(states, weight.shape, weight, bias)


class Wav2Vec2(Network):
    """Runs wav2vec 2.0, HuBERT or WavLM, a window at a time, since most normalise over time."""

    def _load(self, files: ModelFiles) -> None:
        self.front_end, model = _from_transformers(files.folder)
        if max(self.layers) < len(model.encoder.layers):
            del model.encoder.layers[max(*self.layers, 1) :]
            if model.config.do_stable_layer_norm:
                model.encoder.layer_norm = torch.nn.Identity()
        self.model = model.requires_grad_(False).to(self.device)
        for module in self.model.modules():
            if isinstance(module, torch.nn.Linear):
                module.to(self.dtype)

    def _pooled(self, windows: Sequence[np.ndarray], pool: Pool) -> Tensor:
        means = []
        for window in windows:
            inputs = self.front_end(window, sampling_rate=16_000, return_tensors="pt")
            output = self.model(inputs.input_values.to(self.device), output_hidden_states=True)
            states = [output.hidden_states[layer][0] for layer in self.layers]
            means.append(torch.cat([pool(frames.float()) for frames in states]))
        return torch.stack(means)


NETWORKS = {"whisper": Whisper, "wav2vec2": Wav2Vec2, "hubert": Wav2Vec2, "wavlm": Wav2Vec2}


def _tensors(file: Path) -> Any:
    """Return the file's (name, tensor) pairs. Neither reader runs code from the file."""
    if file.suffix == ".safetensors":
        return safetensors.torch.load_file(file).items()
    return torch.load(file, "cpu", weights_only=True).items()


def _from_transformers(folder: Path) -> tuple[Any, Any]:
    try:
        import transformers
    except ImportError as error:
        raise UserError(INSTALL) from error

    # Otherwise it lists every weight of the heads that we leave out.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safely = {"local_files_only": True, "trust_remote_code": False}
    with _loading(folder):
        front_end = transformers.AutoFeatureExtractor.from_pretrained(folder, **safely)
        model, report = transformers.AutoModel.from_pretrained(
            folder, dtype=torch.float32, weights_only=True, output_loading_info=True, **safely
        )
    # The mask's embedding serves training only, and many checkpoints leave it out.
    _require_weights(folder, [key for key in report["missing_keys"] if key != "masked_spec_embed"])
    return front_end, model


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError, SafetensorError, UnpicklingError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UserError(f"The model in {folder} cannot be loaded: {cause}") from error


def _require_weights(folder: Path, missing: list[str]) -> None:
    if missing:
        raise UserError(f"The model in {folder} lacks weights, such as {min(missing)}.")

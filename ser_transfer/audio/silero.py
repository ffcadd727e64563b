"""Silero's voice activity detector (version 6), run on the weights in its makers' package.

The package's own runners are not used. Importing it sets torch to one thread, its TorchScript model
takes one frame a call, and its faster one needs ONNX Runtime, whose builds include telemetry.
"""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution

import numpy as np
import safetensors.torch
import torch
from torch import Tensor
from torch.nn import functional

RATE = 16_000
# In samples. The network sees each frame after the last few samples of the one before.
FRAME, CONTEXT = 512, 64
HOP, STRIDES = 128, (1, 2, 2, 1)


def speech_probabilities(blocks: Iterable[np.ndarray]) -> np.ndarray:
    """Return the probability of speech in each frame of some 16 kHz signals: (frames, signals).

    The frames come in consecutive blocks, each of shape (frames, signals, `CONTEXT` + `FRAME`).
    """
    weights, lstm = _network()
    state, found = None, []
    with torch.inference_mode():
        for block in blocks:
            embedded = _embedded(torch.from_numpy(block).flatten(0, 1), weights)
            hidden, state = lstm(embedded.unflatten(0, block.shape[:2]), state)
            logits = hidden.relu() @ weights["final_conv.weight"][0, :, 0]
            found.append((logits + weights["final_conv.bias"]).sigmoid())
    return torch.cat(found).numpy()


def _embedded(frames: Tensor, weights: dict[str, Tensor]) -> Tensor:
    basis = weights["stft_conv.weight"][:, 0]
    pieces = functional.pad(frames, (0, CONTEXT), "reflect").unfold(1, basis.shape[1], HOP)
    real, imaginary = (pieces.contiguous() @ basis.T).chunk(2, dim=2)
    states = (real.square() + imaginary.square()).sqrt()  # (frames, steps, channels)
    # As products, because a convolution is planned anew for each number of frames.
    for layer, stride in enumerate(STRIDES, start=1):
        kernel = weights[f"conv{layer}.weight"]
        patches = functional.pad(states, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2)
        states = functional.linear(patches, kernel.flatten(1), weights[f"conv{layer}.bias"]).relu()
    return states[:, 0]


@cache
def _network() -> tuple[dict[str, Tensor], torch.nn.LSTM]:
    file = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k.safetensors")
    weights = safetensors.torch.load_file(str(file))
    width = weights["lstm_cell.weight_hh"].shape[1]
    lstm = torch.nn.LSTM(width, width, device="meta")
    own = {name: weights[f"lstm_cell.{name.removesuffix('_l0')}"] for name in lstm.state_dict()}
    lstm.load_state_dict(own, assign=True)
    return weights, lstm.eval()

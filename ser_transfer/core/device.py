"""Where tensors live, and in which precision."""

import math
import os
import re
from functools import cache

import numpy as np
import torch
from numpy.typing import ArrayLike

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say

# The limits on oneDNN's instructions under which it would emulate bfloat16
WITHOUT_BFLOAT16 = ("SSE41", "AVX", "AVX2", "AVX2_VNNI", "AVX512_CORE", "AVX512_CORE_VNNI")

# The number of processes that use this one's card
_sharers = 1


def resolve_device(name: str) -> torch.device:
    """Return the device of this name. "auto" is a GPU if there is one that torch can compute on."""
    if name == "auto":
        return _automatic()
    if not re.fullmatch(r"cpu|cuda(:\d+)?", name):
        raise UserError(f"device={name}: give cpu, cuda, cuda:N or auto.")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise UserError(
            f"device={name}, but torch {torch.__version__} finds {torch.cuda.device_count()} GPUs."
            " Use device=cpu or device=auto, or install a CUDA build of torch."
        )
    if device.type == "cuda" and (fault := _fault(device)):
        raise UserError(f"device={name}, but {fault} Or use device=cpu.")
    return device


@cache
def _automatic() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    if fault := _fault(card := torch.device("cuda")):
        say(f"Running on the processor: {fault}")
    return torch.device("cpu") if fault else card


@cache
def _fault(card: torch.device) -> str:
    """Return why torch cannot compute on a card, or "".

    torch lists a card that it has no kernels for, and fails only at the first operation.
    """
    try:
        (torch.ones(2, 2, device=card) @ torch.ones(2, 2, device=card)).sum().item()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        return (
            f"torch {torch.__version__} cannot compute on this GPU ({cause}). An older card needs"
            " a build of torch for an older CUDA."
        )
    return ""


def share_gpus(worker: int, workers: int, spread: bool) -> None:
    """Give one of several workers its card, if they `spread` over the cards, and its memory."""
    global _sharers
    if cards := torch.cuda.device_count():
        _sharers = math.ceil(workers / cards) if spread else workers
        if spread:
            torch.cuda.set_device(worker % cards)


def gpu_bytes(device: torch.device) -> int:
    """Return this process' part of a card's size. What is free would differ from run to run."""
    return int(torch.cuda.get_device_properties(device).total_memory) // _sharers


def product_dtype(device: torch.device) -> torch.dtype:
    """Return bfloat16 where the hardware multiplies it natively; elsewhere it would be slower."""
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)
    else:  # an older torch does not tell, and float32 is always right
        native = hasattr(torch.cpu, "get_capabilities") and torch.cpu.get_capabilities().get(
            "avx512_bf16", False
        )
        native = native and os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper() not in WITHOUT_BFLOAT16
    return torch.bfloat16 if native else torch.float32


def as_tensor(array: ArrayLike, device: str, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    """Return the array as a tensor. It may share the array's memory, so leave it unchanged."""
    shareable = np.require(array, requirements=["C", "W"])
    return torch.as_tensor(shareable, dtype=dtype, device=resolve_device(device))

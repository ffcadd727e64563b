"""Where tensors live, and in which precision."""

import numpy as np
import torch
from numpy.typing import ArrayLike

from ser_transfer.core.errors import UserError


def resolve_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise UserError(
            f"device={name}, but torch {torch.__version__} finds {torch.cuda.device_count()} GPUs."
            " Use device=cpu or device=auto, or install a CUDA build of torch."
        )
    return device


def product_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; elsewhere it would be slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def as_tensor(array: ArrayLike, device: str, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    """May share memory with `array`, so leave the result unchanged."""
    shareable = np.require(array, requirements=["C", "W"])
    return torch.as_tensor(shareable, dtype=dtype, device=resolve_device(device))

"""The timings of a GPU, beside the processor of the same machine. `make gpu-check` runs them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from scripts.bench import Figure, best_seconds, speed_up, under
from scripts.bench.auto import WIDTHS, fit_seconds
from scripts.bench.autoencoder import compare
from ser_transfer.features import IS09, Encoder

GRID, HOUR, AUTO_SIZE = 120, 3600, 20_000
# The processor gets this part of the encoder's work, and its time is scaled up.
CPU_PART = 60


def measure(data_dir: Path | None) -> Iterator[Figure]:
    """The inputs are generated: the work depends on their size alone."""
    if not torch.cuda.is_available():
        yield Figure("GPU timings", "no GPU")
        return
    yield Figure("card", torch.cuda.get_device_name(), f"torch {torch.__version__}")
    yield compare(640, GRID, "cuda", 50)
    yield compare(8257, GRID, "cuda", 20)

    rng = np.random.default_rng(0)
    lengths = rng.integers(16_000, 5 * 16_000, HOUR // 3)
    clips = [0.1 * rng.standard_normal(length, np.float32) for length in lengths]
    for name, kind, part in [("IS09", IS09, 1), ("whisper_small", Encoder, CPU_PART)]:
        on_gpu = best_seconds(partial(kind(device="cuda").transform, clips), 2)
        on_cpu = part * best_seconds(partial(kind(device="cpu").transform, clips[::part]), 2)
        yield speed_up(f"{name}, an hour of clips, against the processor", on_gpu, on_cpu, 2)
    yield under("whisper_small, an hour of clips", on_gpu, 2, "s")
    seconds = fit_seconds(AUTO_SIZE, WIDTHS["whisper_small"], "cuda")
    yield under(f"auto, {AUTO_SIZE:,} against as many, whisper_small", seconds, 20, "s")

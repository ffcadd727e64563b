"""adapter=auto on features that are already extracted: choosing, fitting and predicting."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scripts.bench import Figure, seconds_and_gigabytes, under
from ser_transfer.adapt import Domain
from ser_transfer.model.auto import Auto
from ser_transfer.model.pipeline import Problem

WIDTHS = {"IS09": 384, "whisper_small": 5376}


def measure(data_dir: Path | None) -> Iterator[Figure]:
    """The inputs are generated: the work depends on their size alone."""
    for name, width in WIDTHS.items():
        yield under(f"auto, 1,000 against 1,000, {name}", fit_seconds(1_000, width), 10, "s")
        command = [sys.executable, "-m", __name__, "20000", str(width)]
        seconds, gigabytes = seconds_and_gigabytes(command)
        yield under(f"auto, 20,000 against 20,000, {name}", seconds, 300, "s")
        yield under(f"auto, 20,000 against 20,000, {name}, memory", gigabytes, 4, "GB")


def _corpus(size: int, width: int, seed: int) -> Domain:
    rng = np.random.default_rng(seed)
    y, speakers = rng.integers(4, size=size), rng.integers(size // 50, size=size)
    X = rng.standard_normal((size, width), np.float32)
    X[:, :4] += np.eye(4)[y]
    return Domain(X, y, np.char.add(f"{seed}/", speakers.astype(str)))


def fit_seconds(size: int, width: int, device: str = "cpu") -> float:
    problem = Problem(_corpus(size, width, 0), _corpus(size, width, 1))
    start = time.perf_counter()
    pipeline = Auto(device=device).choose(problem).pipeline
    pipeline.fit(problem.source, problem.target).predict(problem.target)
    return time.perf_counter() - start


if __name__ == "__main__":
    fit_seconds(*map(int, sys.argv[1:]))

"""The fits of Table 4.7 at the thesis' sizes, on generated features."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from scripts.bench import Figure, best_seconds
from scripts.bench.autoencoder import speech_like
from ser_transfer.adapt import ADAE, DAE, KLIEP, KMM, ULSIF, Domain, NoAdapter, SourceScaling
from ser_transfer.classify import LinearSVM
from ser_transfer.core.storage import Cache
from ser_transfer.model.pipeline import Pipeline, Problem, fit_each

SOURCES, TARGET, TRIALS = (430, 3593), 8257, 10


def labelled(count: int, seed: int) -> Domain:
    X = speech_like(count, seed)
    return Domain(X, X[:, 0] + np.random.default_rng(seed).standard_normal(count) > 0)


def table(device: str) -> None:
    target = labelled(TARGET, 0)

    def jobs(adapter: object, problems: list[Problem]) -> list[tuple[Pipeline, Problem]]:
        pipeline = Pipeline(normalize=SourceScaling(), adapter=adapter, classifier=LinearSVM())
        return [
            (pipeline.clone_with_shared(device=device, random_state=trial), problem)
            for trial, problem in enumerate(problems)
        ]

    with TemporaryDirectory() as folder:
        for size in SOURCES:
            cross = Problem(labelled(size, size), target)
            matched = [Problem(labelled(size, trial), target) for trial in range(TRIALS)]
            cells = [jobs(NoAdapter(), matched), jobs(NoAdapter(), [cross]), jobs(KMM(), [cross])]
            randomised = (KLIEP(), ULSIF(), DAE(hidden=256), ADAE())
            for cell in cells + [jobs(adapter, [cross] * TRIALS) for adapter in randomised]:
                for _, fitted in fit_each(cell, Cache(Path(folder))):
                    fitted.predict(target)


def measure(data_dir: Path | None) -> Iterator[Figure]:
    for device in ["cpu", *["cuda"] * torch.cuda.is_available()]:
        seconds = best_seconds(lambda device=device: table(device), repeats=1)
        yield Figure(f"Table 4.7 at the thesis' sizes, ten trials, {device}", f"{seconds:.0f} s")

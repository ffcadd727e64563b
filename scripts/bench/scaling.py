"""Every adapter, classifier and feature set at its usual size and far beyond: time and memory."""

import multiprocessing
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from scripts.bench import Figure
from ser_transfer.adapt import Adapter, Domain
from ser_transfer.classify import Classifier, LikelihoodRatioTest
from ser_transfer.features import Extractor
from tests.options import stages

# Examples of each domain, and features
SHAPES = [(1_000, 384), (10_000, 384), (1_000, 6_000)]
# Clips, and seconds each
CLIPS = [(30, 3), (300, 3), (900, 1), (2, 450)]
ITERATIONS = 25
# The larger encoders run the same code, and have a benchmark of their own.
LEFT_OUT = ("encoder", "whisper_base", "whisper_small")


def domain(count: int, width: int, seed: int) -> Domain:
    generator, y = np.random.default_rng(seed), np.arange(count) % 4
    X = generator.standard_normal((count, width), np.float32)
    X[:, :4] += np.eye(4, dtype=np.float32)[y]
    return Domain(X, y, np.arange(count) // 50)


def adapt(adapter: Adapter, count: int, width: int) -> Callable[[], object]:
    source, target = domain(count, width, 0), domain(count, width, 1)
    adapter = (
        adapter.clone_with_shared(max_iter=ITERATIONS) if "decay" in vars(adapter) else adapter
    )
    return lambda: (adapter.fit_adapt(source, target), adapter.transform(target.X))


def classify(classifier: Classifier, count: int, width: int) -> Callable[[], object]:
    train = domain(count, width, 0)
    return lambda: train.fit_classifier(classifier).predict(train.X)


def extract(extractor: Extractor, count: int, seconds: float) -> Callable[[], object]:
    noise = np.random.default_rng(0).standard_normal(
        (count, int(seconds * extractor.rate)), np.float32
    )
    signals = list(0.1 * noise)
    return lambda: extractor.transform(signals)


def _cost(job: Callable[..., Callable[[], object]], stage: object, sizes: list) -> list[str]:
    """The peak only ever rises, so the largest so far stands for each size."""
    job(stage, sizes[0][0] // 10, sizes[0][1])()  # imports and compilation
    cells = []
    for size in sizes:
        work, start = job(stage, *size), time.perf_counter()
        try:
            work()
            cells.append(f"{time.perf_counter() - start:.2f}")
        except ValueError:  # past a stated limit
            cells.append("refused")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return [" / ".join(cells) + " s", f"{peak:.1f} GB"]


def measure(data_dir: Path | None) -> Iterator[Figure]:
    kinds = [
        ("adapter", Adapter, adapt, SHAPES),
        ("classifier", Classifier, classify, SHAPES),
        ("features", Extractor, extract, CLIPS),
    ]
    for group, kind, job, sizes in kinds:
        for name, stage in stages(group, kind).items():
            if name in LEFT_OUT or name == "emd_streams" or isinstance(stage, LikelihoodRatioTest):
                continue  # the last two take short segments only: see the benchmark `fisher`
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as alone:
                seconds, peak = alone.submit(_cost, job, stage, sizes).result()
            yield Figure(f"{group}={name}", seconds, result=peak)

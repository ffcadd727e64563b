"""A DAE against torch.optim.LBFGS with autograd, on the same objective."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch

from scripts.bench import Figure, best_seconds, speed_up
from ser_transfer.adapt import DAE, ELMAE, Domain, fit_together
from ser_transfer.adapt.elm import RandomLayer
from ser_transfer.core.device import product_dtype
from ser_transfer.core.scales import moments, standardise, to_unit

HIDDEN, ITERATIONS, DECAY, MASKING = 256, 250, 1e-4, 0.01


def speech_like(count: int, seed: int = 0) -> np.ndarray:
    """Z-scores whose spectrum falls like that of IS09 features, as 1 / rank."""
    generator = np.random.default_rng(seed)
    basis = np.linalg.qr(generator.standard_normal((384, 384)))[0]
    X = generator.standard_normal((count, 384)) / np.sqrt(np.arange(1, 385)) @ basis
    return standardise(X, moments(X))


def peer_loss(Z: np.ndarray, device: str) -> float:
    torch.manual_seed(0)
    X = torch.tensor(to_unit(Z), device=device)
    noisy = X * (torch.rand_like(X) >= MASKING)
    layers = [
        torch.nn.Linear(384, HIDDEN, device=device),
        torch.nn.Linear(HIDDEN, 384, device=device),
    ]
    network = torch.nn.Sequential(layers[0], torch.nn.Sigmoid(), layers[1], torch.nn.Sigmoid())
    optimiser = torch.optim.LBFGS(
        network.parameters(), max_iter=ITERATIONS, line_search_fn="strong_wolfe"
    )

    def objective() -> torch.Tensor:
        optimiser.zero_grad()
        loss = (network(noisy) - X).square().sum(1).mean()
        loss = loss + DECAY / 2 * sum(layer.weight.square().sum() for layer in layers)
        loss.backward()
        return loss

    optimiser.step(objective)
    return objective().item()


@cache
def peer_run(count: int, device: str) -> tuple[float, float]:
    """Seconds and loss."""
    X, losses = speech_like(count), []
    return best_seconds(lambda: losses.append(peer_loss(X, device)), repeats=2), losses[0]


def compare(count: int, fits: int, device: str, target: float, **settings: object) -> Figure:
    data = Domain(speech_like(count))
    adapters = [DAE(hidden=HIDDEN, random_state=s, device=device, **settings) for s in range(fits)]
    peer, theirs = peer_run(count, device)
    ours = best_seconds(lambda: fit_together([(a, data, data) for a in adapters]), repeats=2)
    loss = np.mean([adapter.loss_ for adapter in adapters])
    changed = "".join(f", {name}={value}" for name, value in settings.items())
    work = (
        f"DAE, {fits} x {count} examples, {device}{changed}; loss {loss:.2f} against {theirs:.2f}"
    )
    return speed_up(work, ours, fits * peer, target, sound=loss <= theirs)


def product_rates(count: int) -> Figure:
    """A DAE's step is five matrix products of this shape, and they are the machine's limit."""
    dae, data = DAE(hidden=HIDDEN, device="cpu"), Domain(speech_like(count))
    dtype = product_dtype(torch.device("cpu"))
    X, W = torch.randn(count, 384, dtype=dtype), torch.randn(384, HIDDEN, dtype=dtype)
    limit = 5 * ITERATIONS / 100 * best_seconds(lambda: [(X @ W).shape for _ in range(100)])
    ours = best_seconds(lambda: dae.fit_adapt(data, data), repeats=1)
    rate = 5 * ITERATIONS * 2 * count * 384 * HIDDEN / limit / 1e9
    work = f"DAE, {count} examples, beside its matrix products alone ({rate:.0f} GFLOPS)"
    return Figure(work, f"{ours:.3g} s", f"{limit:.3g} s", f"{limit / ours:.0%} of the limit")


def elm_grid(count: int, hidden: int) -> Iterator[Figure]:
    source, target = Domain(speech_like(count, seed=1)), Domain(speech_like(count))
    grid = [(ELMAE(hidden=hidden, C=10.0**power), source, target) for power in range(-5, 9)]

    def encoders() -> None:
        [path] = RandomLayer.solve_all([RandomLayer(target.X, hidden, 0, "auto")], None)
        for adapter, *_ in grid:
            path.weights(adapter.C)

    one = best_seconds(lambda: fit_together(grid[:1]))
    for what, work in [("encoders", encoders), ("encoded sources", lambda: fit_together(grid))]:
        whole = best_seconds(work)
        name = f"ELM-AE's {what} for 14 values of C, against one fit; {count} x {hidden} hidden"
        times, ratio = (f"{whole:.3g} s", f"{one:.3g} s"), whole / one
        yield Figure(name, *times, f"{ratio:.1f} fits", "under 2", ratio < 2)


def measure(data_dir: Path | None) -> Iterator[Figure]:
    # The last two stand for a processor without bfloat16.
    for settings in ({}, {"precision": "float32"}, {"precision": "float32", "max_iter": 50}):
        yield compare(640, 1, "cpu", 3, **settings)
        yield compare(8257, 1, "cpu", 2, **settings)
    yield compare(640, 10, "cpu", 3)
    yield from map(product_rates, (640, 8257))
    for shape in [(640, 1024), (640, 7000), (3593, 2000)]:
        yield from elm_grid(*shape)

"""Trains networks in batches, each distinct one once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import torch
from more_itertools import chunked, divide, map_reduce

from ser_transfer.adapt import lbfgs
from ser_transfer.adapt.batching import Request
from ser_transfer.adapt.network import Branch, NetworkLoss, Sparsity
from ser_transfer.core.code import code_version
from ser_transfer.core.device import as_tensor, gpu_bytes, product_dtype, resolve_device
from ser_transfer.core.progress import progress
from ser_transfer.core.scales import to_unit
from ser_transfer.core.storage import Cache, digest

# A batch pays Python's overhead once. A core takes what its cache holds, or one network of up to
# the larger size; beyond that, all cores on one network are as fast.
CACHED_BYTES, CORE_BYTES = 16 << 20, 64 << 20
GPU_SHARE = 0.5

# "W0" and "b0" are the encoder, and "loss" the objective. "W1" and "b1" are the decoder where there
# is but one: nothing uses SHLA's two, and a grid of them would fill the cache.
Network = dict[str, np.ndarray]
Precision = Literal["auto", "float32"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Training(Request):
    """A request for the `Network` that minimises `NetworkLoss`.

    `inputs` and `outputs` hold z-scores, one array for each branch.
    """

    inputs: tuple[np.ndarray, ...]
    outputs: tuple[np.ndarray, ...]
    emphasis: tuple[float, ...] = (1.0,)
    hidden: int
    decay: float
    masking: float = 0.0
    anchor: np.ndarray | None = None  # all weights, flat
    sparsity: tuple[float, float] | None = None  # level and weight
    seed: int
    max_iter: int
    precision: Precision = "auto"
    device: str = "auto"

    @cached_property
    def trajectory(self) -> str:
        """A digest that identifies the descent, and is the same wherever that is stopped."""
        numbers = (self.emphasis, self.decay, self.masking, self.sparsity, self.seed)
        return digest(*self.inputs, *self.outputs, self.anchor, numbers, self.layout)

    @property
    def key(self) -> str:
        return f"{self.trajectory} {self.max_iter}"

    @property
    def layout(self) -> tuple[object, ...]:
        """The shapes and settings that the members of a batch must have in common."""
        shapes = tuple(array.shape for array in self.inputs + self.outputs)
        terms = (self.anchor is None, self.sparsity is None)
        return shapes, terms, self.hidden, self.precision, str(resolve_device(self.device))

    @property
    def peak_bytes(self) -> int:
        """An estimate of the most memory that training this network takes."""
        widths = self.inputs[0].shape[1] + sum(y.shape[1] for y in self.outputs)
        activations = sum(len(y) * (y.shape[1] + self.hidden) for y in self.outputs)
        return 4 * (widths * self.hidden * (2 * lbfgs.SLOTS + 8) + 7 * activations)

    @classmethod
    def solve_all(cls, requests: Sequence[Self], cache: Cache | None) -> list[Network]:
        stops = map_reduce(requests, lambda r: r.trajectory, lambda r: r.max_iter, set)
        distinct = {request.trajectory: request for request in requests}.values()
        groups = map_reduce(distinct, lambda r: (r.layout, tuple(sorted(stops[r.trajectory]))))

        batches = [
            (batch, counts)
            for (_, counts), group in groups.items()
            for batch in chunked(group, max(1, _budget(group[0]) // group[0].peak_bytes))
        ]
        networks: dict[tuple[str, int], Network] = {}
        for batch, counts in progress(
            batches, "Training networks", len(stops), lambda b: len(b[0])
        ):
            networks |= _solve_batch(batch, counts, cache)
        return [networks[request.trajectory, request.max_iter] for request in requests]


def _budget(member: Training) -> int:
    """Return the number of bytes that a batch of such networks may take."""
    device = resolve_device(member.device)
    if device.type == "cpu":
        return torch.get_num_threads() * min(max(member.peak_bytes, CACHED_BYTES), CORE_BYTES)
    return int(GPU_SHARE * gpu_bytes(device))


def _solve_batch(
    batch: Sequence[Training], stops: Sequence[int], cache: Cache | None
) -> dict[tuple[str, int], Network]:
    # Rounding steers the descent, so the key holds all that affects it, the batch's mates too.
    setting = digest(
        [member.trajectory for member in batch],
        code_version(__name__),
        (torch.get_num_threads(), _products(batch[0])),
    )
    keys = [digest(setting, stop) for stop in stops]
    stacks = [stack for key in keys if cache and (stack := cache.get(key))]
    if len(stacks) < len(keys):
        try:
            stacks = list(_train(batch, stops))
        except torch.OutOfMemoryError:  # another process holds part of the card
            if len(batch) == 1:
                raise
            stacks = []
        if not stacks:
            first, second = (_solve_batch(list(half), stops, cache) for half in divide(2, batch))
            return first | second
        for key, stack in zip(keys, stacks, strict=True):
            if cache:
                cache.put(key, stack)
    return {
        (member.trajectory, stop): {name: array[index] for name, array in stack.items()}
        for stop, stack in zip(stops, stacks, strict=True)
        for index, member in enumerate(batch)
    }


def _products(request: Training) -> torch.dtype:
    fastest = product_dtype(resolve_device(request.device))
    return fastest if request.precision == "auto" else torch.float32


def _train(batch: Sequence[Training], stops: Sequence[int]) -> Iterator[Network]:
    """Yield the batch's networks, stacked, after each iteration count in `stops`."""
    first = batch[0]
    generators = [np.random.default_rng(member.seed) for member in batch]
    branches = [_branch(batch, index, generators) for index in range(len(first.inputs))]

    def column(field: str) -> torch.Tensor:
        return as_tensor(np.array([getattr(member, field) for member in batch]), first.device)

    terms = (
        first.hidden,
        column("decay"),
        None if first.anchor is None else column("anchor"),
        Sparsity(*column("sparsity").T) if first.sparsity else None,
    )
    loss = NetworkLoss(branches, *terms, products=_products(first))
    exact = NetworkLoss(branches, *terms)
    # Each example's error is rounded, and those roundings average out.
    noise = max(torch.finfo(loss.dtype).eps / min(64, 2 * len(first.inputs[0]) ** 0.5), 1e-6)
    for parameters in lbfgs.minimize(loss, loss.start(generators), stops, noise):
        stack = {"loss": exact(parameters)[0]}
        for index, (W, b) in enumerate(exact.layers(parameters)[: 1 if len(branches) > 1 else 2]):
            stack |= {f"W{index}": W, f"b{index}": b}
        yield {name: tensor.contiguous().cpu().numpy() for name, tensor in stack.items()}


def _branch(batch: Sequence[Training], index: int, generators: list[np.random.Generator]) -> Branch:
    device = batch[0].device
    arrays = {id(a): a for member in batch for a in (member.inputs[index], member.outputs[index])}
    units = {key: as_tensor(to_unit(array), device) for key, array in arrays.items()}
    inputs = torch.stack([units[id(member.inputs[index])] for member in batch])
    # Eq. 3.28. One mask for the whole fit, since a line search needs a fixed objective.
    for examples, member, generator in zip(inputs, batch, generators, strict=True):
        count = generator.binomial(examples.numel(), member.masking)
        masked = generator.choice(examples.numel(), count, replace=False)
        examples.view(-1)[as_tensor(masked, device, torch.long)] = 0
    outputs = torch.stack([units[id(member.outputs[index])] for member in batch])
    return Branch(inputs, outputs, as_tensor([m.emphasis[index] for m in batch], device))

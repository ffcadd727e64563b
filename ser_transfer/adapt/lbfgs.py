"""L-BFGS for a batch of independent problems.

Each step evaluates every problem once, wherever it stands in its own line search. The long vectors
stay on their device. All that is decided needs only their inner products, and is done in numpy,
whose small operations cost a fraction of torch's.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

# Points (batch, size) -> values (batch,) and gradients (batch, size)
Objective = Callable[[Tensor], tuple[Tensor, Tensor]]

# Passing over the history costs as much as a small network, and a longer one gains little.
HISTORY = 5
SLOTS = HISTORY + 1
DIRECTION, GRADIENT = 0, 1
DECREASE, CURVATURE = 1e-4, 0.9
MAX_TRIES = 20


def minimize(
    objective: Objective, start: Tensor, stops: Sequence[int], noise: float = 0.0
) -> Iterator[Tensor]:
    """Minimise each problem, and yield the points after each rising iteration count in `stops`.

    `noise` is the objective's relative rounding error, within which a step counts as downhill. A
    problem whose line search fails has reached the limit of its precision, and stays there.
    """
    x, (value, gradient) = start, objective(start)
    history, iterations = _History(gradient), np.zeros(len(x), int)
    search = _LineSearch(_on_host(value), history.slope, noise)
    for stop in stops:
        while (running := search.alive & (iterations < stop)).any():
            step = search.step.copy()
            trial = x.addcmul(x.new_tensor(step[:, None]), history.direction)
            value, gradient = objective(trial)
            products = history.products_with(gradient)
            accepted = search.judge(_on_host(value), products[:, DIRECTION, -2], running)
            if accepted.any():
                moved = x.new_tensor(accepted[:, None], dtype=torch.bool)
                x = trial if accepted.all() else trial.where(moved, x)
                history.advance(accepted, step, products)
                search.restart(accepted, history.slope)
                iterations += accepted
        yield x


def _on_host(values: Tensor) -> np.ndarray:
    return values.cpu().numpy().astype(float)


class _LineSearch:
    """Brackets a step that meets the strong Wolfe conditions (Nocedal and Wright, section 3.5)."""

    def __init__(self, value: np.ndarray, slope: np.ndarray, noise: float) -> None:
        self.value, self.noise = value, noise
        self.step, self.first_slope, self.tries = np.zeros((3, len(value)))
        self.ends = np.zeros((len(value), 2, 2))  # the step and slope at each end of the bracket
        self.restart(np.ones(len(value), bool), slope)

    @property
    def alive(self) -> np.ndarray:
        """Whether each problem has a descent direction and tries left."""
        return (self.first_slope < 0) & (self.tries < MAX_TRIES)

    def restart(self, which: np.ndarray, slope: np.ndarray) -> None:
        """Begin a new search, from a step of 1, for the problems that `which` marks."""
        self.step[which], self.tries[which], self.ends[which] = 1, 0, 0
        self.ends[which, 1, 0] = np.inf
        self.first_slope[which] = self.ends[which, 0, 1] = slope[which]

    def judge(self, value: np.ndarray, slope: np.ndarray, running: np.ndarray) -> np.ndarray:
        """Return which problems accept their step, and give the other running ones their next."""
        allowed = DECREASE * self.step * self.first_slope + self.noise * np.abs(self.value)
        downhill = value <= self.value + allowed
        accepted = running & downhill & (np.abs(slope) <= -CURVATURE * self.first_slope)
        self.value[accepted] = value[accepted]
        for row in np.flatnonzero(running & ~accepted):
            too_short = downhill[row] and slope[row] < 0
            self.ends[row, 0 if too_short else 1] = self.step[row], slope[row]
            (low, low_slope), (high, high_slope) = self.ends[row]
            secant = low_slope / (low_slope - high_slope) if high_slope > 0 else 0.3
            between = low + min(max(secant, 0.1), 0.9) * (high - low)
            self.step[row] = between if high < np.inf else 4 * low
            self.tries[row] += 1
        return accepted


class _History:
    """The last directions and gradients, whose mixture is the next `direction`.

    A step passes over them twice: for their products with the new gradient, and to mix them.
    `vectors` is a ring for each problem, and everything else runs from oldest to newest.
    """

    def __init__(self, gradient: Tensor) -> None:
        batch, length = len(gradient), gradient.norm(dim=1)
        self.direction = -gradient / length.clamp(min=1)[:, None]
        self.vectors = gradient.new_zeros(batch, 2, SLOTS, gradient.shape[1])
        self.vectors[:, DIRECTION, 0], self.vectors[:, GRADIENT, 0] = self.direction, gradient
        self.newest = np.zeros(batch, int)
        self.steps = np.zeros((batch, HISTORY))
        self.dots = np.zeros((batch, 2, SLOTS, SLOTS))  # of each vector with each gradient
        self.dots[:, DIRECTION, -1, -1] = _on_host(-length * length.clamp(max=1))
        self.dots[:, GRADIENT, -1, -1] = _on_host(length * length)

    @property
    def slope(self) -> np.ndarray:
        """The objective's slope along `direction`, at the current point."""
        return self.dots[:, DIRECTION, -1, -1]

    def products_with(self, gradient: Tensor) -> np.ndarray:
        """Return the inner products of a gradient with the stored vectors, (batch, 2, SLOTS).

        They are in the order that holds if the step is accepted.
        """
        self._store(GRADIENT, self.newest + 1, gradient)
        products = _on_host(gradient[:, None] @ self.vectors.flatten(1, 2).mT)
        return _rotated(products.reshape(-1, 2, SLOTS), self.newest + 2)

    def advance(self, which: np.ndarray, steps: np.ndarray, products: np.ndarray) -> None:
        """Record the steps that `which` marks as accepted, and compute the next directions."""
        dots = self.dots[which]
        dots[..., :-1, :-1], dots[..., -1] = dots[..., 1:, 1:], products[which]
        dots[:, GRADIENT, -1] = dots[:, GRADIENT, :, -1]
        self.steps[which] = np.column_stack([self.steps[which, 1:], steps[which]])
        mix = np.zeros(products.shape)
        mix[~which, DIRECTION, -1], mix[which] = 1, _newton_mix(dots, self.steps[which])
        dots[:, DIRECTION, -1, -1] = (mix[which] * dots[..., -1]).sum(axis=(1, 2))
        self.dots[which], self.newest = dots, self.newest + which

        weights = self.vectors.new_tensor(_rotated(mix, -1 - self.newest).reshape(len(mix), 1, -1))
        self.direction = (weights @ self.vectors.flatten(1, 2))[:, 0]
        self._store(DIRECTION, self.newest, self.direction)

    def _store(self, kind: int, slots: np.ndarray, vectors: Tensor) -> None:
        rows = (2 * np.arange(len(slots)) + kind) * SLOTS + slots % SLOTS
        self.vectors.flatten(0, 2).index_copy_(
            0, torch.tensor(rows, device=vectors.device), vectors
        )


def _rotated(rings: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    return np.take_along_axis(rings, (firsts[:, None, None] + np.arange(SLOTS)) % SLOTS, axis=2)


def _newton_mix(dots: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Return the weights with which the stored vectors sum to the quasi-Newton step −Hg.

    This is the compact form of Byrd, Nocedal and Schnabel (1994, Eq. 3.1). Their s are `steps`
    times the directions D, and their y the differences Y of the gradients.
    """
    Dg, Yg = dots[:, DIRECTION, :-1, -1:], np.diff(dots[:, GRADIENT, :, -1:], axis=1)
    DY, YY = np.diff(dots[:, DIRECTION, :-1]), np.diff(np.diff(dots[:, GRADIENT]), axis=1)
    identity, steps = np.eye(HISTORY), steps[:, None]
    inverse = np.linalg.inv(np.triu(DY) + identity * (steps == 0))  # the first steps lack a past
    sy = identity * steps * DY
    scale = sy[:, -1:, -1:] / YY[:, -1:, -1:]
    p = inverse @ Dg
    mix = np.zeros((*dots.shape[:3], 1))
    mix[:, DIRECTION, :-1] = inverse.mT @ (scale * Yg - (sy + scale * YY) @ p)
    mix[:, GRADIENT, 1:] += scale * p
    mix[:, GRADIENT, :-1] -= scale * p
    mix[:, GRADIENT, -1:] -= scale
    return mix[..., 0]

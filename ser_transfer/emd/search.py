"""The cross-entropy searches for a partition (Algorithms 2 and 3).

The divergence of Eq. 7.17 is that of the bands plus those of the cells within each band, so the
bands are searched first and then each band's cells. Drawn all at once, as printed, the frequency
cuts stall wherever frequency drifts with time: none can move unless the time cuts move with it.
"""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Share
from ser_transfer.emd.partition import Partition

# This share of the density is uniform, so that an interval without points scores a finite
# divergence, which falls as it grows towards them.
UNIFORM = 1e-3
DENSITY_BINS = 1000

# The share of the points that each interval should hold, given the intervals' widths
TARGETS = {
    "equal_counts": lambda widths: np.full_like(widths, 1 / widths.shape[-1]),
    "area": lambda widths: widths,
}


class CrossEntropySearch(Partition):
    """The base of the searches that draw cuts, and move their distribution towards the best.

    The best have the least Kullback-Leibler divergence between the intervals' target shares and
    their shares of a kernel density estimate. The other settings are those of `Partition`.

    Parameters
    ----------
    objective : {"equal_counts", "area"}
        Whether the target shares are equal, or follow the intervals' widths. "area" is Eq. 7.10 as
        printed. It is degenerate: slivers beside one huge cell score almost zero.
    draws : int
        The number of sets of cuts that are drawn in a round.
    iterations : int
        The number of rounds.
    rho : float
        The share of a round's draws that count as the best.
    beta : float
        The weight of the previous round in each update.
    bandwidth : float
        The width of the density's kernel, in standard deviations of the points.
    random_state : int
        The seed of the draws.
    """

    objective: Literal["equal_counts", "area"] = "equal_counts"
    draws: PositiveInt = 100
    iterations: PositiveInt = 50
    rho: Annotated[float, Field(gt=0, le=1)] = 0.1
    beta: Share = 0.3
    bandwidth: PositiveFloat = 0.1
    random_state: NonNegativeInt = 0

    def draw(self, widths: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Return random widths near the given ones, (draws, intervals). Each row sums to 1."""
        raise NotImplementedError

    def cuts(self, points: np.ndarray, low: float, high: float, intervals: int) -> np.ndarray:
        distribution = self._distribution((points - low) / (high - low))
        grid = np.linspace(0, 1, len(distribution))
        rng = np.random.default_rng(self.random_state)
        widths = np.full(intervals, 1 / intervals)
        for _ in range(self.iterations):
            drawn = self.draw(widths, rng)
            drawn = drawn[drawn.all(axis=1)]  # Eq. 7.11: no interval may vanish
            if len(drawn):
                shares = np.diff(np.interp(drawn.cumsum(axis=1), grid, distribution), prepend=0)
                target = TARGETS[self.objective](drawn)
                divergences = (target * np.log(target / shares)).sum(axis=1)
                best = drawn[divergences.argsort()[: max(round(self.rho * self.draws), 1)]]
                widths = self.beta * widths + (1 - self.beta) * best.mean(axis=0)
        return low + (high - low) * widths.cumsum()[:-1]

    def _distribution(self, points: np.ndarray) -> np.ndarray:
        """Return the distribution function of a Gaussian density estimate reflected in [0, 1]."""
        from scipy.ndimage import gaussian_filter

        counts, _ = np.histogram(points, DENSITY_BINS, (0, 1))
        width = self.bandwidth * points.std() * DENSITY_BINS
        density = gaussian_filter(counts / len(points), width)
        return np.append(0, ((1 - UNIFORM) * density + UNIFORM / DENSITY_BINS).cumsum())


class MultinomialSearch(CrossEntropySearch):
    """Searches for cuts by dealing out the steps of a grid among the intervals.

    The other settings are those of `CrossEntropySearch`.

    Parameters
    ----------
    steps : int
        The number of grid steps along an axis, at least four for each band or cell.

    References
    ----------
    Campi (2021), Algorithm 3.

    Examples
    --------
    >>> points = np.linspace(0, 1, 500) ** 2  # whose median is 0.25
    >>> MultinomialSearch().cuts(points, low=0, high=1, intervals=2).round(2).tolist()
    [0.25]
    """

    steps: PositiveInt = 100

    def __post_init__(self) -> None:
        if self.steps < 4 * max(self.bands, self.time_cells):
            raise UserError(
                f"With {self.steps} steps, most draws of {self.bands} bands or {self.time_cells} "
                "cells would leave one empty. Give at least four steps for each."
            )

    def draw(self, widths: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return rng.multinomial(self.steps, widths, self.draws) / self.steps


class GaussianSearch(CrossEntropySearch):
    """Searches for cuts by drawing each from a normal distribution about its current place.

    The other settings are those of `CrossEntropySearch`.

    Parameters
    ----------
    spread : float
        The standard deviation of a draw, as a share of the axis.

    References
    ----------
    Campi (2021), Algorithm 2.

    Examples
    --------
    >>> points = np.linspace(0, 1, 500) ** 2  # whose median is 0.25
    >>> GaussianSearch().cuts(points, low=0, high=1, intervals=2).round(2).tolist()
    [0.25]
    """

    spread: PositiveFloat = 0.05

    def draw(self, widths: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        cuts = rng.normal(widths.cumsum()[:-1], self.spread, (self.draws, len(widths) - 1))
        # Sorting keeps the draws that are out of order, which with many cuts are nearly all.
        return np.diff(np.sort(cuts).clip(0, 1), prepend=0, append=1)

"""Feeds many series through the lanes of the Newton method."""

from typing import NamedTuple

import numpy as np

from ser_transfer.core.code import versioned
from ser_transfer.dsp.arima.filter import LAGS, SIZE, entry
from ser_transfer.dsp.arima.lanes import WIDTH, as_lanes, lanes
from ser_transfer.dsp.arima.newton import BEST, COEFFICIENTS, DAMPING, LOSS, PROMISE, TRIAL, iterate

# A fit has converged when a step promises less than this share of the sum of squares.
TOLERANCE = 1e-6
FIRST_DAMPING = 0.05


class Minima(NamedTuple):
    """The minimum of each series, one a row.

    `points` hold reflection coefficients, and serve as starts for other fits.
    """

    points: np.ndarray
    coefficients: np.ndarray
    squares: np.ndarray
    converged: np.ndarray


def minimise(series: np.ndarray, free: np.ndarray, starts: np.ndarray, max_iter: int) -> Minima:
    """Return the minimum nearest to each start, moving only the coordinates in `free`.

    No series affects another's result.
    """
    count, length = series.shape
    found = Minima(starts.copy(), np.zeros((count, SIZE)), np.zeros(count), np.zeros(count, bool))
    shapes = [(length,), (6, SIZE + 3), (SIZE + 1, length), (6, SIZE + 1, SIZE + 1)]
    if len(free):
        _descend(series, free, max_iter, *found, *map(lanes, shapes), *np.full((2, WIDTH), -1))
    else:
        found.squares[:], found.converged[:] = np.square(series[:, LAGS:]).sum(axis=1), True
    return found


@entry
@versioned
def _descend(
    series: np.ndarray,
    free: np.ndarray,
    max_iter: int,
    points: np.ndarray,
    coefficients: np.ndarray,
    squares: np.ndarray,
    converged: np.ndarray,
    x: np.ndarray,
    state: np.ndarray,
    rows: np.ndarray,
    matrices: np.ndarray,
    jobs: np.ndarray,
    steps: np.ndarray,
) -> None:
    """Fit every series. A lane takes the next as soon as it is done, and waits for no other."""
    following = finished = 0
    while finished < len(series):
        for lane in range(WIDTH):
            if jobs[lane] < 0 and following < len(series):
                jobs[lane], steps[lane] = following, 0
                for t in range(len(x)):
                    x[t, lane] = series[following, t]
                for i in range(SIZE):
                    state[TRIAL, i, lane] = points[following, i]
                state[BEST, LOSS, lane], state[BEST, DAMPING, lane] = np.inf, FIRST_DAMPING
                following += 1
        iterate(as_lanes(x), free, as_lanes(state), as_lanes(rows), as_lanes(matrices))
        for lane in range(WIDTH):
            job, loss = jobs[lane], state[BEST, LOSS, lane]
            steps[lane] += 1
            settled = state[BEST, PROMISE, lane] <= TOLERANCE * loss + 1e-12
            if job >= 0 and (settled or steps[lane] >= max_iter):
                for i in range(SIZE):
                    points[job, i] = state[BEST, i, lane]
                    coefficients[job, i] = state[COEFFICIENTS, i, lane]
                squares[job], converged[job], jobs[lane] = loss, settled, -1
                finished += 1

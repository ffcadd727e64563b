"""Conditional least squares for ARMA models, by a damped Newton method in a box.

A point holds the intercept and the reflection coefficients of both polynomials. A model is
stationary and invertible exactly where those lie between -1 and 1.
"""

from typing import Any

import numpy as np

from ser_transfer.dsp.arima.filter import (
    AR,
    LAGS,
    MA,
    SIZE,
    LaneArray,
    dot,
    inner,
    innovate,
    unfilter,
)
from ser_transfer.dsp.arima.lanes import if_less

BOUND = 1 - 1e-4
# The weight that holds a coordinate at a side of the box
PIN = 1e30
# A local model has these two Hessians of half the sum of squares, each with -gradient below it.
GAUSS, NEWTON = 0, 1
# Rows of the search's state, and what follows the coordinates in a row
TRIAL, BEST, COEFFICIENTS, STEP, PINS, TARGET = range(6)
LOSS, DAMPING, PROMISE = SIZE, SIZE + 1, SIZE + 2


@inner
def _levinson(point: LaneArray, out: LaneArray, jacobian: LaneArray) -> None:
    """Write the coefficients at a point, and ∂(coefficient i)/∂(coordinate j) as jacobian[j, i]."""
    out[0] = point[0]
    for i, sign in ((AR, 1.0), (MA, -1.0)):
        r1, r2, r3 = point[i], point[i + 1], point[i + 2]
        rest, part = sign * (1.0 - r2), jacobian[i:, i:]
        out[i], out[i + 1], out[i + 2] = (
            r1 * rest - sign * r2 * r3,
            sign * r2 - r1 * rest * r3,
            sign * r3,
        )
        part[0, 0], part[0, 1] = rest, 0.0 - r3 * rest
        part[1, 0], part[1, 1] = -sign * (r1 + r3), sign * (1.0 + r1 * r3)
        part[2, 0], part[2, 1], part[2, 2] = -sign * r2, 0.0 - r1 * rest, sign


@inner
def _differentiate(
    rows: LaneArray, coefficients: LaneArray, free: np.ndarray, model: LaneArray
) -> None:
    """Write the gradient and both Hessians in the coefficients. Overwrite the innovations."""
    e = rows[SIZE]
    for i in free:
        model[GAUSS, SIZE, i] = model[NEWTON, SIZE, i] = dot(e, rows[i], 0)
        for j in free:
            product = dot(rows[i], rows[j], 0) if j >= i else model[GAUSS, j, i]
            model[GAUSS, i, j] = model[NEWTON, i, j] = product
    if free[-1] >= MA:
        # Filtering e backwards gives every Σ e ∂²e as one product.
        unfilter(e, coefficients, len(e) - 1, LAGS - 1, -1)
    for j in range(MA, free[-1] + 1):
        for i in free:
            curvature = dot(e, rows[i], j - MA + 1)
            model[NEWTON, i, j] += curvature
            model[NEWTON, j, i] += curvature


@inner
def _chain(matrix: LaneArray, jacobian: LaneArray) -> None:
    """Apply the chain rule to each row in place, from the coefficients to the coordinates."""
    for row in range(len(matrix)):
        for i in (AR, MA):
            a, b, c = matrix[row, i], matrix[row, i + 1], matrix[row, i + 2]
            for k in range(i, i + 3):
                matrix[row, k] = (
                    a * jacobian[k, i] + b * jacobian[k, i + 1] + c * jacobian[k, i + 2]
                )


@inner
def _solve(matrix: LaneArray, state: LaneArray, free: np.ndarray, work: LaneArray) -> Any:
    """Write the damped step, with pinned coordinates at their targets. Return the least pivot."""
    size, ridge = len(free), state[BEST, DAMPING] * state[BEST, LOSS] + 1e-30
    for a in range(size):
        i = free[a]
        for b in range(a, size):
            work[a, b] = matrix[i, free[b]]
        work[a, a] = work[a, a] * (1 + 1e-13) + ridge + state[PINS, i]
        work[a, size] = matrix[SIZE, i] + state[PINS, i] * state[TARGET, i]
    least = 1.0
    for a in range(size):
        least, inverse = if_less(work[a, a], least, work[a, a], least), 1.0 / work[a, a]
        work[a, a] = inverse
        for b in range(a + 1, size):
            factor = work[a, b] * inverse
            for c in range(b, size + 1):
                work[b, c] -= factor * work[a, c]
    for a in range(size - 1, -1, -1):
        rest = work[a, size]
        for b in range(a + 1, size):
            rest -= work[a, b] * state[STEP, free[b]]
        state[STEP, free[a]] = rest * work[a, a]
    return least


@inner
def _propose(model: LaneArray, state: LaneArray, free: np.ndarray, work: LaneArray) -> None:
    """Write the next trial point. A coordinate that would leave the box stops at its side."""
    matrix, promise = model[NEWTON], 0.0
    for i in free:
        side = if_less(matrix[SIZE, i], 0.0, 0.0 - state[BEST, i], state[BEST, i])
        state[PINS, i], state[TARGET, i] = if_less(side, BOUND if i else np.inf, 0.0, PIN), 0.0
    least = _solve(matrix, state, free, work)
    for i in free:
        for j in free:
            matrix[i, j] = if_less(0.0, least, matrix[i, j], model[GAUSS, i, j])
    for attempt in range(3):
        _solve(matrix, state, free, work)
        for i in free:
            if not attempt:
                promise += matrix[SIZE, i] * state[STEP, i]
            reached, bound = state[BEST, i] + state[STEP, i], BOUND if i else np.inf
            inside = if_less(reached, -bound, -bound, if_less(bound, reached, bound, reached))
            state[PINS, i] = if_less(inside * inside, bound * bound, state[PINS, i], PIN)
            state[TRIAL, i], state[TARGET, i] = inside, inside - state[BEST, i]
    state[BEST, PROMISE] = promise


@inner
def iterate(
    x: LaneArray, free: np.ndarray, state: LaneArray, rows: LaneArray, matrices: LaneArray
) -> None:
    """Keep the trial point in the lanes where it is better, and propose the next."""
    new, kept, jacobian, work = matrices[:2], matrices[2:4], matrices[4], matrices[5]
    _levinson(state[TRIAL], state[COEFFICIENTS], jacobian)
    innovate(x, state[COEFFICIENTS], free, rows)
    loss, best = dot(rows[SIZE], rows[SIZE], 0), state[BEST, LOSS]
    _differentiate(rows, state[COEFFICIENTS], free, new)
    for kind in (GAUSS, NEWTON):
        _chain(new[kind], jacobian)
        _chain(new[kind, :SIZE].T, jacobian)
        for i in range(SIZE + 1):
            for j in range(SIZE):
                kept[kind, i, j] = if_less(loss, best, new[kind, i, j], kept[kind, i, j])
                new[kind, i, j] = 0.0
    for i in free:
        state[BEST, i] = if_less(loss, best, state[TRIAL, i], state[BEST, i])
    state[BEST, LOSS] = if_less(loss, best, loss, best)
    state[BEST, DAMPING] *= if_less(loss, best, 0.4, 4.0)
    _propose(kept, state, free, work)
    _levinson(state[BEST], state[COEFFICIENTS], jacobian)

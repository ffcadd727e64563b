"""The hinge-loss SVM on a Gram matrix, by sequential minimal optimisation (Fan et al., 2005).

With β = yα the dual is: maximise y·β − ½ βᵀKβ, where Σβ = 0 and each β lies between 0 and yC.
"""

import numba
import numpy as np

# LIBSVM's: the optimality gap, and the curvature that stands in where a kernel is indefinite.
TOLERANCE, LEAST_CURVATURE = 1e-3, 1e-12
# A round takes this many steps for each row that is still in play.
STEPS_PER_ROW, MAX_ROUNDS = 3, 1000
NO_ROW = np.iinfo(np.int64).min

compiled = numba.njit(cache=True, nogil=True, error_model="numpy")


@compiled
def solve(gram: np.ndarray, y: np.ndarray, weights: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return the SVM's β and then its bias for each of the rising `costs`: (costs, rows + 1).

    `y` holds +1 or -1 for each row, and the cost of row i is multiplied by `weights[i]`.
    """
    solutions = np.empty((len(costs), len(gram) + 1))
    beta, slope = np.zeros_like(y), y.copy()
    for step, cost in enumerate(costs):
        limit = cost * weights * y
        # The last solution starts the next. Where most of it was capped, it grows with the cap.
        if step:
            capped = (beta == costs[step - 1] * weights * y) & (beta != 0)
            if 2 * capped.sum() > np.count_nonzero(beta):
                growth = cost / costs[step - 1]
                beta, slope = np.where(capped, limit, growth * beta), y + growth * (slope - y)
        low, high = np.minimum(limit, 0), np.maximum(limit, 0)
        solutions[step, -1] = _optimise(gram, beta, slope, low, high)
        solutions[step, :-1] = beta
    return solutions


@compiled
def _optimise(
    gram: np.ndarray, beta: np.ndarray, slope: np.ndarray, low: np.ndarray, high: np.ndarray
) -> float:
    """Solve for one cost, changing `beta` and `slope` in place, and return the bias.

    Most rows soon rest at a bound, and the rounds then work on the others.
    """
    for _ in range(MAX_ROUNDS):
        rising, falling = beta < high, beta > low
        if not (rising.any() and falling.any()):  # only one class has weight
            return 1.0 if rising.any() else -1.0
        top, bottom = slope[rising].max(), slope[falling].min()
        if top - bottom < TOLERANCE:
            break
        rows = np.flatnonzero(rising & (slope >= bottom) | falling & (slope <= top))
        if 2 * len(rows) > len(gram):
            _ascend(gram, beta, slope, low, high)
            continue
        part, moved = np.empty((len(rows), len(rows)), gram.dtype), beta[rows]
        for place, row in enumerate(rows):
            for other, column in enumerate(rows):
                part[place, other] = gram[row, column]
        _ascend(part, moved, slope[rows], low[rows], high[rows])
        for place, row in enumerate(rows):
            change, kernel = moved[place] - beta[row], gram[row]
            for t in range(len(slope) if change else 0):
                slope[t] -= change * kernel[t]
        beta[rows] = moved
    free = (low < beta) & (beta < high)
    return slope[free].mean() if free.any() else (top + bottom) / 2


@compiled
def _ranked(value: float | np.floating, row: int) -> int:
    """Return an integer that sorts as `value` and ends in `row`.

    The maximum of such integers vectorises, which argmax does not.
    """
    bits = np.int64(np.float32(value).view(np.int32))
    return ((bits ^ ((bits >> 31) & 0x7FFFFFFF)) << 32) | row  # type: ignore[return-value]


@compiled
def _ascend(
    gram: np.ndarray, beta: np.ndarray, slope: np.ndarray, low: np.ndarray, high: np.ndarray
) -> None:
    """Run one round, which moves weight from a row j to a row i as long as a pair gains."""
    rows, diagonal = len(beta), np.diag(gram).copy()
    i = j = 0
    move = 0.0
    for _ in range(STEPS_PER_ROW * rows):
        riser = faller = NO_ROW
        row_i, row_j = gram[i], gram[j]
        for t in range(rows):
            here = slope[t] - move * (np.float64(row_i[t]) - row_j[t])
            slope[t] = here
            riser = max(riser, _ranked(here, t) if beta[t] < high[t] else NO_ROW)
            faller = max(faller, _ranked(-here, t) if beta[t] > low[t] else NO_ROW)
        if riser == NO_ROW or faller == NO_ROW:
            return
        i = riser & 0xFFFFFFFF
        top = slope[i]
        # Below the tolerance, since the ranks are rounded
        if top - slope[faller & 0xFFFFFFFF] < 0.99 * TOLERANCE:
            return

        partner, row_i, own = NO_ROW, gram[i], diagonal[i]
        for t in range(rows):
            gap = np.float32(top - slope[t])
            curvature = max(own + diagonal[t] - row_i[t] - row_i[t], np.float32(LEAST_CURVATURE))
            gain = _ranked(gap * abs(gap) / curvature, t)
            partner = max(partner, gain if beta[t] > low[t] else NO_ROW)
        j = partner & 0xFFFFFFFF

        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        bend = max(np.float64(own) + diagonal[j] - 2 * row_i[j], LEAST_CURVATURE)
        move = min((top - slope[j]) / bend, room_i, room_j)
        beta[i] = high[i] if move == room_i else beta[i] + move
        beta[j] = low[j] if move == room_j else beta[j] - move
    slope -= move * (gram[i].astype(np.float64) - gram[j])

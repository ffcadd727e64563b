"""The knots of the envelopes: a signal's extrema, and their continuation past its ends.

Maxima and minima alternate in one array, so even knots carry one envelope and odd knots the
other. A boundary rule takes the extrema at `[first, stop)`, adds MARGIN knots or one more on
either side, and returns the new range.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ser_transfer.emd.compiling import part

MARGIN = 8  # four waves
FIRST = MARGIN + 1
WORD = 64
# In a window whose peak is near 1, a smaller step is a rounding error and counts as level.
ROUNDING = 1e-13


@part
def find_extrema(x: np.ndarray, times: np.ndarray, values: np.ndarray) -> int:
    """Write the extrema of x into `times` and `values`, and return their number (Eq. 3.49).

    A plateau counts once, at its middle. The signs of WORD steps are packed into the bits of two
    integers, in a loop that vectorises, and only the steps at which the sign changes are visited.
    """
    count = arrival = direction = previous = 0
    for start in range(0, len(x) - 1, WORD):
        block = x[start : start + WORD + 1]
        rises = falls = 0
        for i in range(len(block) - 1):
            rises |= (block[i + 1] - block[i] > ROUNDING) << i
            falls |= (block[i + 1] - block[i] < -ROUNDING) << i
        changes = (rises ^ (rises << 1 | (previous > 0))) | (falls ^ (falls << 1 | (previous < 0)))
        while changes:
            i = trailing_zeros(changes)  # type: ignore[call-arg]
            changes &= changes - 1
            step = (rises >> i & 1) - (falls >> i & 1)
            arrival = start + i if previous else arrival
            below = (arrival + start + i) >> 1
            middle = below + ((arrival + start + i) & below & 1)  # a half rounds to even
            # An unsigned index is spared the test for counting from the end.
            times[np.uintp(count)], values[np.uintp(count)] = middle, block[np.uintp(i)]
            count += step * direction < 0
            direction, previous = step if step else direction, step
    return count


@part
def wave(x: np.ndarray, t: np.ndarray, v: np.ndarray, first: int, stop: int) -> tuple[int, int]:
    """Add knots that repeat the outermost maximum and minimum: Huang's characteristic waves."""
    for outwards, edge, end in ((-1, first, 0), (1, stop - 1, len(x) - 1)):
        gap, half_wave = abs(end - t[edge]), abs(t[edge] - t[edge - outwards])
        period = half_wave + max(half_wave, 2 * gap)
        if abs(x[end] - v[edge]) > abs(v[edge - outwards] - v[edge]) + ROUNDING:
            # The end sample would escape the envelopes, so it becomes an extremum.
            edge += outwards
            t[edge], v[edge], period = end, x[end], 2 * gap
        for _ in range(MARGIN):
            edge += outwards
            t[edge] = t[edge - 2 * outwards] + outwards * period
            v[edge] = v[edge - 2 * outwards]
        first, stop = min(first, edge), max(stop, edge + 1)
    return first, stop


@part
def symmetric(
    x: np.ndarray, t: np.ndarray, v: np.ndarray, first: int, stop: int
) -> tuple[int, int]:
    """Add the knots of the signal mirrored in its end samples, which makes extrema of them."""
    left, right = first - 1, stop
    t[left], v[left], t[right], v[right] = 0, x[0], len(x) - 1, x[-1]
    for k in range(1, MARGIN + 1):
        t[left - k], v[left - k] = -t[left + k], v[left + k]
        t[right + k], v[right + k] = 2 * t[right] - t[right - k], v[right - k]
    return left - MARGIN, right + MARGIN + 1


@part
def periodic(x: np.ndarray, t: np.ndarray, v: np.ndarray, first: int, stop: int) -> tuple[int, int]:
    """Add the knots of the repeated signal. An end sample is one if the signal turns there."""
    end_rises = x[-1] > v[stop - 1]
    seam_rises = x[0] > x[-1] if abs(x[0] - x[-1]) > ROUNDING else end_rises
    if (v[first] > x[0]) != seam_rises:
        first -= 1
        t[first], v[first] = 0, x[0]
    if end_rises != seam_rises:
        t[stop], v[stop] = len(x) - 1, x[-1]
        stop += 1
    for k in range(MARGIN):
        t[first - 1 - k], v[first - 1 - k] = t[stop - 1 - k] - len(x), v[stop - 1 - k]
        t[stop + k], v[stop + k] = t[first + k] + len(x), v[first + k]
    return first - MARGIN, stop + MARGIN


BOUNDARIES = {"wave": wave, "symmetric": symmetric, "periodic": periodic}

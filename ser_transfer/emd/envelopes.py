"""The five envelopes of section 3.7.

Each draws `curves[0]` from the even knots and `curves[1]` from the odd ones, at the times 0 to
`n - 1`. The two are worked out side by side, so the neighbours of knot `j` are `j ± 2`, and the
processor overlaps two recurrences that would each keep it waiting.
"""

import numpy as np
from numpy import ndarray

from ser_transfer.emd.compiling import part
from ser_transfer.emd.extrema import ROUNDING
from ser_transfer.emd.lanes import LANES, store_cubic

WORK_ROWS = 4


@part
def draw_cubic(
    curve: ndarray, n: int, left: float, right: float, c0: float, c1: float, c2: float, c3: float
) -> None:
    """Draw the cubic with these coefficients into `curve`, from time `left` to `right`.

    It may run on past `right`, so pieces are drawn from left to right on a padded curve.
    """
    for start in range(max(int(left), 0), min(int(right), n), LANES):
        store_cubic(curve, start, start - left, c0, c1, c2, c3)  # type: ignore[call-arg]


@part
def measure_chords(t: ndarray, v: ndarray, inverse_width: ndarray, chord: ndarray) -> None:
    """Write the inverse width and the slope of each chord from a knot to its envelope's next."""
    for j in range(len(t) - 2):
        inverse_width[j] = 1 / (t[j + 2] - t[j])
        chord[j] = (v[j + 2] - v[j]) * inverse_width[j]


@part
def draw_hermite(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw cubic pieces that have the slopes `work[2]` at the knots (Algorithm 7)."""
    inverse_width, chord, slope = work[0], work[1], work[2]
    for j in range(len(t) - 2):
        excess = slope[j] + slope[j + 2] - 2 * chord[j]
        c2 = (chord[j] - slope[j] - excess) * inverse_width[j]
        c3 = excess * inverse_width[j] * inverse_width[j]
        draw_cubic(curves[j & 1], n, t[j], t[j + 2], v[j], slope[j], c2, c3)


@part
def draw_spline(
    t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int, end_freedom: float
) -> None:
    """Draw cubic splines, whose curvature is continuous (Eq. 3.43).

    Thomas' algorithm finds the slopes. With an `end_freedom` of 1 the curvature is zero at the
    ends, and with 0 the slope is.
    """
    r, chord, slope, ratio = work[0], work[1], work[2], work[3]
    measure_chords(t, v, r, chord)
    count = len(t)
    for j in range(2):
        ratio[j], slope[j] = 0.5 * end_freedom, 1.5 * end_freedom * chord[j]
    # Both sweeps carry their last two results in variables, which is faster than reading them back.
    ratio0, ratio1, slope0, slope1 = ratio[0], ratio[1], slope[0], slope[1]
    for j in range(count - 4):
        pivot = 2 * (r[j] + r[j + 2]) - r[j] * ratio0
        right_side = 3 * (chord[j] * r[j] + chord[j + 2] * r[j + 2])
        ratio0, ratio1 = ratio1, r[j + 2] / pivot
        slope0, slope1 = slope1, (right_side - r[j] * slope0) * (ratio1 * (t[j + 4] - t[j + 2]))
        ratio[j + 2], slope[j + 2] = ratio1, slope1
    for j in range(count - 4, count - 2):
        slope[j + 2] = end_freedom * (3 * chord[j] - slope[j]) / (2 - ratio[j])
    slope0, slope1 = slope[count - 1], slope[count - 2]
    for j in range(count - 3, -1, -1):
        k = np.uintp(j)
        slope0, slope1 = slope1, slope[k] - ratio[k] * slope0
        slope[k] = slope1
    draw_hermite(t, v, work, curves, n)


@part
def natural(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw natural cubic splines, which have no curvature at the ends (Algorithm 5)."""
    draw_spline(t, v, work, curves, n, 1.0)


@part
def clamped(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw clamped cubic splines with level ends (Algorithm 6)."""
    draw_spline(t, v, work, curves, n, 0.0)


@part
def akima(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw the splines of Akima (1970).

    A knot's slope leans to the side on which the chords agree (Eq. 3.44).
    """
    chord, slope, m = work[1], work[2], work[3]
    measure_chords(t, v, work[0], chord)
    count = len(t)
    # m is the chords with two more at either end of each curve, continued linearly.
    for j in range(count - 2):
        m[j + 4] = chord[j]
    for j in range(4):
        m[3 - j] = 2 * m[5 - j] - m[7 - j]
        m[count + 2 + j] = 2 * m[count + j] - m[count - 2 + j]
    for j in range(count):
        bend_before, bend_after = abs(m[j + 2] - m[j]), abs(m[j + 6] - m[j + 4])
        bend = bend_before + bend_after
        lean = bend_before / bend if bend > ROUNDING else 0.5
        slope[j] = m[j + 2] + lean * (m[j + 4] - m[j + 2])
    draw_hermite(t, v, work, curves, n)


@part
def segment_power(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw power curves through three knots each, spliced together (Eqs. 3.45-3.46).

    The method and its exponent of 2.5 are those of Qin and Zhong (2006).
    """
    slope = work[0]
    count = len(t)
    for j in range(count):
        before, after = j - 2 if j >= 2 else j, j + 2 if j + 2 < count else j
        slope[j] = (v[after] - v[before]) / (t[after] - t[before])
    for j in range(count - 2):
        left, width, v0, v1 = t[j], t[j + 2] - t[j], v[j], v[j + 2]
        rise0, rise1 = slope[j] * width, slope[j + 2] * width
        # An outermost knot has no curve of its own, so its neighbour's holds alone.
        least, most = 1.0 if j < 2 else 0.0, 0.0 if j + 4 >= count else 1.0
        start = max(int(left), 0)
        piece = curves[j & 1][start : max(min(int(t[j + 2]), n), 0)]
        for i in range(len(piece)):
            u = (start + i - left) * (1 / width)
            w = 1 - u
            from_left = v0 + rise0 * u + (v1 - v0 - rise0) * u * u * np.sqrt(u)
            from_right = v1 - rise1 * w + (v0 - v1 + rise1) * w * w * np.sqrt(w)
            piece[i] = from_left + (least * w + most * u) * (from_right - from_left)


@part
def b_spline(t: ndarray, v: ndarray, work: ndarray, curves: ndarray, n: int) -> None:
    """Draw curves whose mean is a cubic B-spline series on all extrema (Eqs. 3.40-3.41).

    The method is that of Chen et al. (2006). A curve's coefficient is the knot's value where the
    knot is its own, and else the mean of the two neighbours. The mean of the curves then has the
    binomial weights ¼, ½, ¼.
    """
    value, slope, bend = work[0], work[1], work[2]
    for side in range(2):
        coefficient = work[3]
        for j in range(1, len(t) - 1):
            coefficient[j] = v[j] if j & 1 == side else (v[j - 1] + v[j + 1]) / 2
        # De Boor's differences give the value and two derivatives at each knot.
        for j in range(2, len(t) - 2):
            before, after = t[j] - t[j - 1], t[j + 1] - t[j]
            slope0 = 3 * (coefficient[j] - coefficient[j - 1]) / (t[j + 1] - t[j - 2])
            slope1 = 3 * (coefficient[j + 1] - coefficient[j]) / (t[j + 2] - t[j - 1])
            bend[j] = (slope1 - slope0) / (before + after)
            slope[j] = slope0 + bend[j] * before
            value[j] = coefficient[j] + (before * before * slope1 - after * after * slope0) / (
                3 * (before + after)
            )
        for j in range(2, len(t) - 3):
            c3 = (bend[j + 1] - bend[j]) / (3 * (t[j + 1] - t[j]))
            draw_cubic(curves[side], n, t[j], t[j + 1], value[j], slope[j], bend[j], c3)


ENVELOPES = {
    "natural": natural,
    "clamped": clamped,
    "akima": akima,
    "segment_power": segment_power,
    "b_spline": b_spline,
}

"""The innovations of ARMA models and their derivatives, eight series at a time.

x[t] = δ + Σ α[i] x[t-i] + e[t] + Σ β[j] e[t-j], with e = 0 on the first three values.
"""

from typing import Any

import numpy as np
from numba import njit

from ser_transfer.core.code import versioned
from ser_transfer.dsp.arima.lanes import WIDTH, as_lanes

# Coefficients lie in the order of Campi's Eq 9.17: δ, α1-α3, β1-β3.
LAGS, AR, MA, SIZE = 3, 1, 4, 7

LaneArray = Any
# Without reference counts, which would cost more than the arithmetic
inner = njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[call-overload]
entry = njit(error_model="numpy", nogil=True, cache=True)


@inner
def unfilter(row: LaneArray, coefficients: LaneArray, first: int, last: int, step: int) -> None:
    """Divide `row` by the moving-average polynomial in place, forwards or backwards in time."""
    b1, b2, b3 = coefficients[MA], coefficients[MA + 1], coefficients[MA + 2]
    y1 = y2 = y3 = 0.0
    for t in range(first, last, step):
        y1, y2, y3 = row[np.uintp(t)] - b3 * y3 - b2 * y2 - b1 * y1, y1, y2
        row[np.uintp(t)] = y1


@inner
def innovate(x: LaneArray, coefficients: LaneArray, free: np.ndarray, rows: LaneArray) -> None:
    """Write e into the last of `rows`, and -∂e/∂(coefficient i) into each row i in `free`."""
    length, e = len(x), rows[SIZE]
    intercept, a1, a2, a3 = coefficients[0], coefficients[1], coefficients[2], coefficients[3]
    for t in range(length - LAGS):
        e[t + LAGS] = x[t + LAGS] - intercept - a1 * x[t + 2] - a2 * x[t + 1] - a3 * x[t]
    unfilter(e, coefficients, LAGS, length, 1)
    for i in free:
        # Later moving-average rows are the first one delayed.
        source = x[LAGS - i :] if i < MA else rows[SIZE if i == MA else i - 1][LAGS - 1 :]
        for t in range(length - LAGS):
            rows[i, t + LAGS] = source[t] if i else 1.0
        if i <= MA:
            unfilter(rows[i], coefficients, LAGS, length, 1)


@inner
def dot(a: LaneArray, b: LaneArray, lag: int) -> Any:
    """Return Σ a[t] b[t - lag], added up in four sums that do not wait for each other."""
    a, b = a[LAGS:], b[LAGS - lag :]
    s0 = s1 = s2 = s3 = 0.0
    for block in range(len(a) // 4):
        t = 4 * block
        s0, s1 = s0 + a[t] * b[t], s1 + a[t + 1] * b[t + 1]
        s2, s3 = s2 + a[t + 2] * b[t + 2], s3 + a[t + 3] * b[t + 3]
    for t in range(len(a) // 4 * 4, len(a)):
        s0 += a[t] * b[t]
    return (s0 + s1) + (s2 + s3)


@entry
@versioned
def innovate_blocks(
    x: np.ndarray, coefficients: np.ndarray, free: np.ndarray, rows: np.ndarray
) -> None:
    """Run `innovate` on each block of eight series."""
    for block in range(len(x)):
        innovate(as_lanes(x)[block], as_lanes(coefficients)[block], free, as_lanes(rows)[block])


def innovations(series: np.ndarray, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the innovations e of each series under its own model, and -∂e/∂coefficients.

    For n series of length T, their shapes are (n, T - 3) and (n, 7, T - 3).
    """
    count, length = series.shape

    def blocks(array: np.ndarray) -> np.ndarray:
        padded = np.pad(array.astype(float), ((0, -count % WIDTH), (0, 0)))
        return padded.reshape(-1, WIDTH, array.shape[1]).transpose(0, 2, 1).copy()

    x = blocks(series)
    rows = np.zeros((len(x), SIZE + 1, length, WIDTH))
    innovate_blocks(x, blocks(coefficients[:, :SIZE]), np.arange(SIZE), rows)
    rows = np.moveaxis(rows, 3, 1).reshape(-1, SIZE + 1, length)[:count, :, LAGS:]
    return rows[:, SIZE], rows[:, :SIZE]

"""The stopping rules of section 3.6.

A rule makes one sift of `mode`, given its two envelopes, and says whether `mode` is now an IMF.
`source` is the signal that the mode is being sifted from.
"""

from typing import NamedTuple

from numpy import ndarray

from ser_transfer.emd.compiling import part, summing_part


class Limits(NamedTuple):
    """The thresholds of the stopping rules, which are the settings of `EMD` with these names."""

    theta1: float
    theta2: float
    alpha: float
    sd: float
    orthogonality: float


@part
def subtract_mean(mode: ndarray, a: ndarray, b: ndarray) -> None:
    """Subtract the mean of the envelopes `a` and `b` from the mode, in place."""
    for i in range(len(mode)):
        mode[i] -= (a[i] + b[i]) / 2


@part
def is_balanced(mode: ndarray, a: ndarray, b: ndarray, extrema: int, limits: Limits) -> bool:
    """Return whether the envelopes' mean is small beside their amplitude, and Eq. 3.4 holds.

    The first test is that of Rilling et al. (2003).
    """
    above_theta1 = above_theta2 = crossings = 0
    for i in range(len(mode)):
        mean, amplitude = abs(a[i] + b[i]), abs(a[i] - b[i])
        above_theta1 += mean > limits.theta1 * amplitude
        above_theta2 += mean > limits.theta2 * amplitude
    if above_theta2 or above_theta1 > limits.alpha * len(mode):
        return False
    for i in range(len(mode) - 1):
        crossings += (mode[i] > 0) != (mode[i + 1] > 0)
    return abs(crossings - extrema) <= 1


@part
def fixed(
    mode: ndarray, a: ndarray, b: ndarray, source: ndarray, extrema: int, limits: Limits
) -> bool:
    """Sift and never stop, so that only `max_sifts` ends the sifting."""
    subtract_mean(mode, a, b)
    return False


@summing_part
def cauchy(
    mode: ndarray, a: ndarray, b: ndarray, source: ndarray, extrema: int, limits: Limits
) -> bool:
    """Sift, and return whether that changed the mode little (Eq. 3.16, as a ratio of sums)."""
    change = energy = 0.0
    for i in range(len(mode)):
        change += (a[i] + b[i]) * (a[i] + b[i]) / 4
        energy += mode[i] * mode[i]
    subtract_mean(mode, a, b)
    return change < limits.sd * energy


@part
def mean_fluctuation(
    mode: ndarray, a: ndarray, b: ndarray, source: ndarray, extrema: int, limits: Limits
) -> bool:
    """Return True if the mode is balanced (Eqs. 3.17-3.18), and otherwise sift."""
    if is_balanced(mode, a, b, extrema, limits):
        return True
    subtract_mean(mode, a, b)
    return False


@summing_part
def energy_difference(
    mode: ndarray, a: ndarray, b: ndarray, source: ndarray, extrema: int, limits: Limits
) -> bool:
    """Sift, unless the mode is balanced and that would not lessen the energy error (Eq. 3.30)."""
    if is_balanced(mode, a, b, extrema, limits):
        error = next_error = 0.0
        for i in range(len(mode)):
            sifted = mode[i] - (a[i] + b[i]) / 2
            error += mode[i] * (mode[i] - source[i])
            next_error += sifted * (sifted - source[i])
        if abs(next_error) >= abs(error):
            return True
    subtract_mean(mode, a, b)
    return False


@summing_part
def orthogonality(
    mode: ndarray, a: ndarray, b: ndarray, source: ndarray, extrema: int, limits: Limits
) -> bool:
    """Sift, unless the mode is balanced and the orthogonality index has reached its limit.

    The index is Eq. 3.32, as a ratio of sums.
    """
    if is_balanced(mode, a, b, extrema, limits):
        with_source = with_rest = 0.0
        for i in range(len(mode)):
            mean = (a[i] + b[i]) / 2
            with_source += mean * source[i]
            with_rest += mean * (source[i] - mean)
        if abs(with_source) >= limits.orthogonality * abs(with_rest):
            return True
    subtract_mean(mode, a, b)
    return False


RULES = {
    "mean_fluctuation": mean_fluctuation,
    "cauchy": cauchy,
    "energy_difference": energy_difference,
    "orthogonality": orthogonality,
    "fixed": fixed,
}

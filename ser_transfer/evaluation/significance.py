"""Is a gain in UAR more than luck? All tests are one-sided."""

import math
from collections.abc import Sequence

import numpy as np

# Five speakers cannot give a p-value below 1/32, nor a bootstrap worth the name.
MIN_SPEAKERS = 6
EXACT_SPEAKERS = 16
FLIPS, RESAMPLES = 20_000, 2_000


def z_test(baseline: float, method: float, count: int) -> float:
    """Return the one-sided p-value of the pooled two-proportion test that the method is better.

    Parameters
    ----------
    baseline, method : float
        The two scores, from 0 to 1.
    count : int
        The number of test utterances.

    References
    ----------
    Deng (2016), Eq 2.42, which prints a z that is too small by √2.

    Examples
    --------
    >>> round(z_test(0.5, 0.6, count=200), 3)
    0.022
    """
    pooled = (baseline + method) / 2
    spread = math.sqrt(2 * pooled * (1 - pooled) / count)
    return math.erfc((method - baseline) / spread / math.sqrt(2)) / 2 if spread else 0.5


def paired_test(baseline_hits: np.ndarray, method_hits: np.ndarray, totals: np.ndarray) -> float:
    """Return the one-sided p-value of the gain in UAR, by a permutation test over speakers.

    It flips the sign of each speaker's share of the gain: in all patterns up to 16 speakers, and
    otherwise in 20,000 random ones.

    Parameters
    ----------
    baseline_hits, method_hits : ndarray of shape (speakers, classes)
        The numbers of utterances that each classified correctly.
    totals : ndarray of shape (speakers, classes)
        The numbers of test utterances.

    Examples
    --------
    If all six speakers gain, only one of the 64 patterns does as well.

    >>> totals = np.full((6, 2), 10)
    >>> paired_test(totals - 5, totals - 4, totals) == 1 / 64
    True
    """
    return flip_test(uar_parts(method_hits - baseline_hits, totals))


def uar_parts(hits: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Return what each speaker adds to the UAR, given counts of shape (speakers, classes)."""
    per_class = totals.sum(axis=0)
    return (hits / per_class.clip(min=1)).sum(axis=1) / np.count_nonzero(per_class)


def flip_test(gains: np.ndarray) -> float:
    """Return the share of sign patterns under which the gains would sum to as much as they do."""
    if len(gains) <= EXACT_SPEAKERS:
        patterns = np.arange(2 ** len(gains))[:, None] >> np.arange(len(gains)) & 1
        flipped = patterns @ gains
    else:
        generator = np.random.default_rng(0)
        flipped = np.zeros(FLIPS)  # the first stays as observed
        for gain in gains:
            flipped[1:] += gain * (generator.random(FLIPS - 1) < 0.5)
    # Flipping some speakers leaves the gain as large only if their own sum is not positive.
    return float(np.mean(flipped <= 1e-12))


def interval(hits: np.ndarray, totals: np.ndarray) -> tuple[float, float]:
    """Return the 95 % confidence limits of UAR, from a bootstrap over speakers.

    For two to five speakers they come from the jackknife and Student's t, and are no closer than
    those over utterances.

    Parameters
    ----------
    hits, totals : ndarray of shape (speakers, classes)
        The numbers of utterances that were classified correctly, and of all test utterances.

    Examples
    --------
    >>> hits = np.array([[5, 5], [6, 6], [7, 7], [7, 7], [8, 8], [9, 9]])
    >>> low, high = interval(hits, np.full((6, 2), 10))
    >>> 0.5 < low < 0.7 < high < 0.9
    True
    """
    from scipy.special import ndtr, stdtrit

    speakers = len(hits)
    if speakers < MIN_SPEAKERS:
        rests = zip(hits.sum(axis=0) - hits, totals.sum(axis=0) - totals, strict=True)
        others = [uar_parts(right[None], tested[None])[0] for right, tested in rests]
        reach = stdtrit(speakers - 1, 0.975) * math.sqrt(speakers - 1) * np.std(others)
        reach = max(reach, utterance_margin(hits.sum(axis=0), totals.sum(axis=0)))
        middle = uar_parts(hits, totals).sum()
        return max(float(middle - reach), 0), min(float(middle + reach), 1)
    draws = np.random.default_rng(0).multinomial(speakers, [1 / speakers] * speakers, RESAMPLES)
    drawn = draws @ totals
    scored = drawn.any(axis=1)
    uars = (draws @ hits / drawn.clip(min=1)).sum(axis=1)[scored] / (drawn > 0).sum(axis=1)[scored]
    # Plain percentiles are too narrow for a few speakers; Hesterberg (2015) widens them as t does.
    tail = ndtr(stdtrit(speakers - 1, 0.025) * math.sqrt(speakers / (speakers - 1)))
    low, high = np.quantile(uars, [tail, 1 - tail])
    return float(low), float(high)


def utterance_margin(hits: np.ndarray, totals: np.ndarray) -> float:
    """Return half the 95 % interval of UAR if utterances were independent, given counts by class.

    As Agresti and Coull do, it adds two hits and two misses, so that it is never zero.
    """
    hits, totals, classes = hits[totals > 0], totals[totals > 0], np.count_nonzero(totals)
    recalls = (hits + 2 / classes) / (totals + 4 / classes)
    return float(1.96 * np.sqrt(np.sum(recalls * (1 - recalls) / (totals + 4 / classes))) / classes)


def holm(p_values: Sequence[float]) -> list[float]:
    """Return the p-values of a table's comparisons after Holm's step-down correction, in order.

    Examples
    --------
    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    scaled = np.asarray(p_values, float)[order] * np.arange(len(order), 0, -1)
    return np.maximum.accumulate(scaled).clip(max=1)[np.argsort(order)].tolist()

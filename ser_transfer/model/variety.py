"""Whether a target holds a variety of emotions, or mostly ordinary speech."""

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.core.scales import moments
from ser_transfer.model.turn_features import Turns

# Mostly neutral targets reach 0.26 and balanced ones start at 0.30, on Whisper's features.
VARIED = 0.28
# The middle three fifths of a target, which a tenth of emotional turns does not widen
QUANTILES, IN_NORMAL_DEVIATIONS = (0.2, 0.8), 1.683


def is_varied(source: Domain, of_source: np.ndarray, target: Turns, of_target: np.ndarray) -> bool:
    """Return whether the target spreads along the main axis of the source's emotions.

    `of_source` and `of_target` are a discriminant's scores of rows that it has not seen. The spread
    must exceed that within a class of the source, and its `variety` must exceed `VARIED`.
    """
    codes = np.unique(source.labels, return_inverse=True)[1]
    centres, axis = _main_axis(of_source, codes)
    spread = robust_spread(_within_voices(of_target @ axis, target.table))
    of_one_class = robust_spread(of_source @ axis - centres[codes])
    return spread > of_one_class and variety(source, target, spread / centres.std()) > VARIED


def variety(source: Domain, target: Turns, of_scores: float) -> float:
    """Return the geometric mean of the target's spread in scores and in z-scores per feature.

    The first misleads where the source's classes lie close, and the second on a noisy target.
    """
    corpora = np.unique(np.asarray(source.corpora), return_inverse=True)[1]
    centred = source.X - _means(source.X, corpora)[corpora]
    scale = moments(centred)[1].astype(np.float32)
    _, axis = _main_axis(centred / scale, np.unique(source.labels, return_inverse=True)[1])
    along = _within_voices(target.X @ (axis / scale), target.table)
    return float(np.sqrt(of_scores * robust_spread(along) / np.sqrt(len(axis))))


def _main_axis(X: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes' centres along the direction in which they differ most, and that direction."""
    centres = _means(X, codes)
    axis = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[2][0]
    return centres @ axis, axis


def _within_voices(values: np.ndarray, turns: pd.DataFrame) -> np.ndarray:
    """Less the mean of each voice in its recording, since lines and rooms differ. Clips stay."""
    series = pd.Series(values - values.mean(), turns.index)
    voices = series.groupby([turns["path"], turns["voice"]])
    sizes = voices.transform("size")
    departures = (series - voices.transform("mean")) * np.sqrt(sizes / (sizes - 1).clip(lower=1))
    return departures.where(sizes > 1, series).to_numpy()


def _means(X: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.stack([X[groups == group].mean(axis=0) for group in range(groups.max() + 1)])


def robust_spread(values: np.ndarray) -> float:
    """Return the standard deviation of a Gaussian whose middle is as wide as that of the values."""
    return float(np.ptp(np.quantile(values, QUANTILES))) / IN_NORMAL_DEVIATIONS

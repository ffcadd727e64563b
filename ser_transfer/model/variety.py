"""Whether a target holds a variety of emotions, or mostly ordinary speech."""

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.classify import Discriminant
from ser_transfer.core.scales import moments
from ser_transfer.model.turn_features import Turns

# On Whisper's features, mostly neutral targets reach 0.081 and balanced ones start at 0.088.
VARIED = 0.084
# Of the axes along which the classes differ most. The first, from sadness to anger, tells most.
AXIS_WEIGHTS = (2, 1, 1)
# The middle three fifths of a target, which a tenth of emotional turns does not widen
QUANTILES, IN_NORMAL_DEVIATIONS = (0.2, 0.8), 1.683


def variety(source: Domain, target: Turns, device: str) -> float:
    """Return the target's spread along the source's axes of emotion, against its whole spread.

    It is measured in the target's own z-scores, so that neither a noisy line nor many voices pass
    for emotion. Above `VARIED`, the target counts as varied.
    """
    axes = _emotion_axes(source, device)
    departures = _within_voices(target.X, target.table)
    along = departures @ (axes / moments(departures)[1]).astype(np.float32).T
    spreads = np.log([robust_spread(values) + 1e-12 for values in along.T])
    variance = np.exp(2 * np.average(spreads, weights=AXIS_WEIGHTS[: len(axes)]))
    # Independent features would have the variance 1 along any axis.
    return float(np.sqrt(max(variance - 1, 0) / axes.shape[1]))


def robust_spread(values: np.ndarray) -> float:
    """Return the standard deviation of a Gaussian whose middle is as wide as that of the values."""
    return float(np.ptp(np.quantile(values, QUANTILES))) / IN_NORMAL_DEVIATIONS


def _emotion_axes(source: Domain, device: str) -> np.ndarray:
    """Return a discriminant's unit directions, ordered by how far the classes' centres differ."""
    corpora = np.unique(np.asarray(source.corpora), return_inverse=True)[1]
    Z = source.X - _means(source.X, corpora)[corpora]
    Z /= moments(Z)[1].astype(np.float32)
    model = Discriminant(device=device).fit(Z, source.labels, speakers=source.speakers)
    centres = model.contrasts_ @ model.coef_.T
    count = min(len(centres) - 1, len(AXIS_WEIGHTS))
    axes = np.linalg.svd(centres - centres.mean(axis=0))[2][:count] @ model.coef_
    return axes / np.linalg.norm(axes, axis=1, keepdims=True).clip(min=1e-12)


def _within_voices(X: np.ndarray, turns: pd.DataFrame) -> np.ndarray:
    """Return the features less the mean of each voice in its recording, as lines and rooms differ.

    A voice's only turn in a recording, such as a clip, loses just the overall mean.
    """
    departures = X - X.mean(axis=0)
    for rows in turns.groupby(["path", "voice"]).indices.values():
        if (size := len(rows)) > 1:
            departures[rows] = (X[rows] - X[rows].mean(axis=0)) * (size / (size - 1)) ** 0.5
    return departures


def _means(X: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.stack([X[groups == group].mean(axis=0) for group in range(groups.max() + 1)])

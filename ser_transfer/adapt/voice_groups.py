"""Groups of like voices, which stand in for speakers whose ids are not known."""

from typing import Self

import numpy as np

from ser_transfer.adapt.base import Domain
from ser_transfer.classify.base import balanced
from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample
from ser_transfer.classify.speakers import Speakers
from ser_transfer.core.scales import softmax
from ser_transfer.core.stage import Stage

# More groups, or smaller ones, begin to follow the emotions.
GROUPS, GROUP_SIZE = 8, 25
SHRINKAGE, MOST_AXES = 0.001, 64


class VoiceGroups(Stage):
    """Sorts utterances into groups of like voices, and subtracts each group's mean.

    The groups are found by k-means along the axes that best tell the source's speakers apart, less
    those along which the target's emotions seem to differ.

    Parameters
    ----------
    strength : float
        The part of a group's mean that is subtracted.

    Attributes
    ----------
    directions_ : ndarray of shape (groups, features)
        An utterance belongs to the group whose direction has the largest product with it.
    means_ : ndarray of shape (groups, features)
        What is subtracted.
    """

    learns = ["directions_", "means_"]
    strength: float = 1.0

    def fit(self, source: Domain, voices: np.ndarray, Z: np.ndarray) -> Self:
        """Learn from a source that its `voices` were taken out of, and the target's z-scores."""
        from scipy.cluster.vq import kmeans

        axes = self._axes(source, voices, Z)
        points = _unit(Z @ axes.T)
        count = int(np.clip(len(Z) // GROUP_SIZE, 1, GROUPS))
        # Sorted, so that the order of the rows does not choose the starting points
        centres = kmeans(points[np.argsort(points[:, 0])], count, iter=5, seed=0)[0]
        self.directions_ = (_unit(centres) @ axes).astype(np.float32)
        members = np.eye(len(centres), dtype=np.float32)[self._groups(Z)]
        self.means_ = self.strength * (members.T @ Z) / members.sum(axis=0).clip(min=1)[:, None]
        return self

    def transform(self, Z: np.ndarray) -> np.ndarray:
        """Return each row less its group's mean."""
        return Z - self.means_[self._groups(Z)]

    def _groups(self, Z: np.ndarray) -> np.ndarray:
        return np.einsum("nd,kd->nk", Z, self.directions_, order="C").argmax(axis=1)

    def _axes(self, source: Domain, voices: np.ndarray, Z: np.ndarray) -> np.ndarray:
        """Return the axes on which voices are compared: (axes, features)."""
        codes = np.unique(source.labels, return_inverse=True)[1]
        sample = WeightedSample(source.X, balanced(codes, np.ones(len(codes))))
        covariance = ShrunkCovariance([sample], SHRINKAGE, self.device)
        solved = covariance.solve(voices)
        variances, mixtures = (a[..., -MOST_AXES:] for a in np.linalg.eigh(solved @ voices.T))
        kept = variances >= 1e-4 * variances.max()
        axes = (mixtures[:, kept] / np.sqrt(variances[kept].clip(min=1e-30))).T @ solved

        contrasts = Speakers(source.labels, len(source)).means(source.X) - sample.mean
        scores = Z @ covariance.solve(contrasts).T
        memberships = softmax(2 * scores / max(scores.std(), 1e-12))
        of_classes = (memberships - memberships.mean(axis=0)).T @ (Z @ axes.T)
        emotions = np.linalg.svd(of_classes)[2][: min(len(contrasts), len(axes)) - 1]
        return axes - emotions.T @ (emotions @ axes)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-30)

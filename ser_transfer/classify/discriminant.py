"""A linear discriminant that avoids the directions in which speakers differ."""

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat

from ser_transfer.classify.base import LinearClassifier, balanced
from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample
from ser_transfer.classify.speakers import Speakers


class Discriminant(LinearClassifier):
    """A regularised linear discriminant that avoids the directions in which speakers differ.

    It scores class k by (x − μ)ᵀ (Σ + `speaker_penalty`·V + λI)⁻¹ (μₖ − μ), with the classes
    balanced. Σ is the covariance of the examples, and V that of the speakers' mean departures from
    their classes. Without speakers this is ridge regression on class indicators.

    Parameters
    ----------
    shrinkage : float
        λ as a share of the total variance. Only directions that hold more than that share are
        damped.
    speaker_penalty : float
        The weight of V. With 0, the speakers are ignored.

    Attributes
    ----------
    contrasts_ : ndarray of shape (classes, features)
        μₖ − μ for each class. `LinearClassifier` has the other attributes.

    Examples
    --------
    >>> model = Discriminant().fit([[-2], [-1], [1], [2]], ["calm", "calm", "loud", "loud"])
    >>> model.contrasts_.tolist()
    [[-1.5], [1.5]]
    >>> model.predict([[0.5]]).tolist()
    ['loud']
    """

    learns = ["contrasts_"]
    shrinkage: PositiveFloat = 0.015
    speaker_penalty: NonNegativeFloat = 4.0

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        weights = balanced(codes, weights)
        examples = WeightedSample(np.asarray(X, np.float32), weights / weights.sum())
        members = np.eye(len(self.classes_), dtype=np.float32)[codes]
        self.contrasts_ = len(self.classes_) * examples.covariance_with(members)

        samples, groups = [examples], Speakers(speakers, len(X))
        if groups.comparable and self.speaker_penalty:
            departures = groups.sums(examples.X) - groups.sums(members) @ self.contrasts_
            voices = departures / groups.counts[:, None].astype(np.float32)
            samples.append(
                WeightedSample(voices, self.speaker_penalty * groups.sums(examples.weights))
            )
        coef = ShrunkCovariance(samples, self.shrinkage, self.device).solve(self.contrasts_)
        self._keep(coef, -coef @ examples.mean)

"""Correlation alignment (Sun, Feng and Saenko, 2016)."""

from typing import ClassVar

import numpy as np
import torch
from pydantic import PositiveFloat
from torch import Tensor

from ser_transfer.adapt.base import Adapter, Domain
from ser_transfer.core.device import as_tensor


class CORAL(Adapter):
    """Gives the source the mean and covariance of the target, by correlation alignment.

    A centred source example x becomes x (Cₛ + λI)^(−½) (Cₜ + λI)^(½) plus the target's mean. The
    target stays as it is, so nothing is stored.

    Parameters
    ----------
    penalty : float
        The amount λ that is added to each variance.

    References
    ----------
    Sun, Feng and Saenko (2016).

    Examples
    --------
    >>> source, target = Domain(np.array([[-1.0], [1.0]])), Domain(np.array([[2.0], [8.0]]))
    >>> CORAL(penalty=1e-6).fit_adapt(source, target).X.round(2).tolist()
    [[2.0], [8.0]]
    """

    unsupervised: ClassVar[bool] = True
    penalty: PositiveFloat = 1.0

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        ours, theirs = as_tensor(source.X, self.device), as_tensor(target.X, self.device)
        mean = theirs.mean(dim=0)
        X = ours - ours.mean(dim=0)
        X = self._times_power(X, X, -0.5)
        X = self._times_power(X, theirs - mean, 0.5).add_(mean)
        return source.replace(X=np.asarray(X.cpu()))

    def _times_power(self, X: Tensor, centred: Tensor, power: float) -> Tensor:
        """Return X (C / λ + I)^power, where C is the covariance of `centred`.

        The factors of λ cancel between the two calls. The power is the identity outside the rows'
        span, so the smaller Gram matrix is enough.
        """
        wide = len(centred) < centred.shape[1]
        gram = centred @ centred.T if wide else centred.T @ centred
        squares, vectors = torch.linalg.eigh(gram.double())
        squares = squares.clamp(min=1e-12)
        gains = torch.expm1(power * torch.log1p(squares / (len(centred) * self.penalty)))
        axes = vectors.T.float()
        if wide:
            axes, gains = axes @ centred, gains / squares
        return torch.addmm(X, (X @ axes.T).mul_(gains.float()), axes)

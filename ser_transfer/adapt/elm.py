"""The extreme learning machine autoencoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from ser_transfer.adapt.base import Adapter, Domain, Plan
from ser_transfer.adapt.batching import Request
from ser_transfer.core.device import as_tensor
from ser_transfer.core.scales import checked, moments, standardise, to_unit
from ser_transfer.core.storage import Cache, digest


@dataclass(frozen=True)
class RidgePath:
    """The ridge regression of X on H, solved for every C at once.

    The weights are W = left · diag(1 / (λ + 1/C)) · right, where λ are the eigenvalues of the
    smaller Gram matrix of H.
    """

    left: torch.Tensor  # (hidden, rank)
    eigenvalues: torch.Tensor
    right: torch.Tensor  # (rank, features)
    explained: torch.Tensor  # of X's energy, by each eigenvector
    energy: float

    @classmethod
    def solve(cls, H: torch.Tensor, X: torch.Tensor, dual: bool) -> Self:
        """Return the path, from the eigenvectors of HHᵀ if `dual` and otherwise of HᵀH."""
        eigenvalues, vectors = torch.linalg.eigh(H @ H.T if dual else H.T @ H)
        real = eigenvalues > 1e-13 * eigenvalues[-1]
        eigenvalues, vectors = eigenvalues[real], vectors[:, real]
        left, right = (H.T @ vectors, vectors.T @ X) if dual else (vectors, vectors.T @ (H.T @ X))
        explained = right.square().sum(1) / (1 if dual else eigenvalues)
        return cls(left.float(), eigenvalues, right.float(), explained, float(X.square().sum()))

    def weights(self, C: float) -> torch.Tensor:
        """Return the weights W for this C, of shape (hidden, features)."""
        return self.left @ (self.right / (self.eigenvalues + 1 / C).float()[:, None])

    def objective(self, C: float) -> float:
        """Return the minimum of ‖X − HW‖² + ‖W‖² / C."""
        kept = self.eigenvalues / (self.eigenvalues + 1 / C)
        return self.energy - float(kept @ self.explained)


@dataclass(frozen=True, eq=False)
class RandomLayer(Request):
    """A request for the `RidgePath` that reconstructs z-scores X from a random sigmoid layer."""

    X: np.ndarray
    hidden: int
    seed: int
    device: str

    @cached_property
    def key(self) -> str:
        return digest(self.X, self.hidden, self.seed, self.device)

    @classmethod
    def solve_all(cls, requests: Sequence[Self], cache: Cache | None) -> list[RidgePath]:
        return [RidgePath.solve(*r.layers(), dual=r.hidden > len(r.X)) for r in requests]

    def layers(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the hidden activations and the inputs, in double precision."""
        X = as_tensor(to_unit(self.X), self.device)
        draws = np.random.default_rng(self.seed).random((X.shape[1] + 1, self.hidden), np.float32)
        weights = as_tensor(2 * draws - 1, self.device)
        # Centred and scaled so that the units are nonlinear but not saturated, at any width.
        inputs = (X - 0.5) * (16 / X.shape[1] ** 0.5)
        return weights[0].addmm(inputs, weights[1:]).sigmoid_().double(), X.double()


class ELMAE(Adapter):
    """Encodes both domains with an extreme learning machine autoencoder of the target.

    A ridge regression reconstructs the target from a random hidden layer, and its weights then
    serve as a linear encoder.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    C : float
        The inverse of the ridge penalty.
    random_state : int
        The seed of the random layer.

    Attributes
    ----------
    weights_ : array of shape (hidden, features)
        The encoder.
    loss_ : float
        The regression's objective, divided by the number of target examples.
    moments_ : array
        The mean and standard deviation of the source's codes, which standardise all codes.

    References
    ----------
    Deng (2016), Eqs. 3.43 and 3.44.

    Examples
    --------
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 6)))
    >>> elm = ELMAE(hidden=8)
    >>> elm.fit_adapt(source, target).X.shape, elm.weights_.shape
    ((20, 8), (8, 6))
    """

    option = "elm_ae"
    learns = ["loss_", "moments_", "weights_"]
    unsupervised: ClassVar[bool] = True
    hidden: PositiveInt = 1024
    C: PositiveFloat = 1.0
    random_state: NonNegativeInt = 0

    def plan(self, source: Domain, target: Domain) -> Plan:
        [path] = yield [RandomLayer(target.X, self.hidden, self.random_state, self.device)]
        self.weights_ = path.weights(self.C).cpu().numpy()
        self.loss_ = path.objective(self.C) / len(target)
        codes = self._encode(source.X)
        self.moments_ = moments(codes)
        return source.replace(X=standardise(codes, self.moments_))

    def transform(self, X: np.ndarray) -> np.ndarray:
        return standardise(self._encode(checked(X, self.weights_.shape[1])), self.moments_)

    def _encode(self, X: np.ndarray) -> np.ndarray:
        # Standardising removes the codes' offset anyway; without it they keep more digits.
        inputs, weights = (as_tensor(a, self.device) for a in (to_unit(X) - 0.5, self.weights_))
        return (inputs @ weights.T).cpu().numpy()

"""Kernel mean matching: Deng (2016), section 3.2.1.1."""

from typing import Annotated

import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor

from ser_transfer.adapt.base import Domain
from ser_transfer.adapt.importance.base import ImportanceWeighting
from ser_transfer.adapt.importance.gaussian import (
    exp_,
    log_kernel,
    median_distance,
    squared_distances,
)
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Share

BLOCK_ROWS = 512
# These two steer how soon ADMM converges, not where.
PENALTY = 0.03
RELAXATION = 1.8
STEPS_BETWEEN_CHECKS = 5


class KMM(ImportanceWeighting):
    """Weights the source so that its mean in kernel space matches that of the target.

    Kernel mean matching minimises ½ βᵀKβ − κᵀβ over the weights β of the n source examples. The
    other settings and attributes are those of `ImportanceWeighting`.

    Parameters
    ----------
    width : float
        The kernel's σ, as a multiple of the median distance from source to target examples.
    bound : float
        The largest β. Scaling to a mean of 1 follows, and can carry a weight past it.
    slack : float or None
        How far the mean of β may lie from 1. None stands for 1 − 1 / √n.
    tol : float
        The solver, ADMM, stops when its residuals fall below this share of Σβ.
    max_iter : int
        The largest number of ADMM steps.
    max_source : int
        The largest n that is accepted, since the kernel matrix takes 4n² bytes.

    Attributes
    ----------
    beta_ : array of shape (n,)
        The solution, before it is scaled and floored.
    n_iter_ : int
        The number of steps that were taken.
    objective_ : float
        The objective at the solution, divided by n².
    width_ : float
        The kernel's σ, in the units of the data.

    References
    ----------
    Deng (2016), section 3.2.1.1 and Eq. 3.3.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.linspace(-2, 2, 40)[:, None]
    >>> weights = KMM().fit_adapt(Domain(X), Domain(X[20:])).weights
    >>> bool(weights[:20].mean() < 1 < weights[20:].mean())
    True
    """

    learns = ["beta_", "n_iter_", "objective_", "width_"]
    width: PositiveFloat = 1.0
    bound: Annotated[float, Field(ge=1)] = 1000.0
    slack: Share | None = None
    tol: PositiveFloat = 0.001
    max_iter: PositiveInt = 500
    max_source: PositiveInt = 20_000

    def _check(self, source: Domain, target: Domain) -> None:
        super()._check(source, target)
        self.check_size(len(source))

    def check_size(self, examples: int) -> None:
        if (n := examples) > self.max_source:
            raise UserError(
                f"KMM takes at most {self.max_source:,} source examples, and {n:,} would need"
                f" about {4 * n**2 / 1e9:.2g} GB. Use adapter=ulsif or adapter=kliep, which have"
                f" no limit, or a smaller source, or set adapter.max_source={n}."
            )

    def _ratios(self, source: Tensor, target: Tensor) -> Tensor:
        n = len(source)
        self.width_ = self.width * median_distance(source, target)
        kappa, K = source.new_zeros(n), source.new_zeros(n, n)
        for block in target.split(BLOCK_ROWS):
            kappa += self._kernel(block, source).sum(dim=0) * (n / len(target))
        for start in range(0, n, BLOCK_ROWS):  # Cholesky reads only the upper triangle
            rows = slice(start, start + BLOCK_ROWS)
            K[rows, start:] = self._kernel(source[rows], source[start:])
        beta = self._solve(K, kappa)
        self.beta_ = beta.cpu().numpy()
        return beta

    def _kernel(self, X: Tensor, Y: Tensor) -> Tensor:
        return exp_(log_kernel(squared_distances(X, Y), self.width_))

    def _solve(self, K: Tensor, kappa: Tensor) -> Tensor:
        """Return β by ADMM, in which x meets the constraint on the sum and β the bounds.

        K is overwritten. One factorisation absorbs its huge spread of eigenvalues, which stalls
        gradient methods.
        """
        n = len(K)
        slack = 1 - n**-0.5 if self.slack is None else self.slack
        rho = PENALTY * n**0.5
        K.fill_diagonal_(1 + rho)
        L, failed = torch.linalg.cholesky_ex(K.T, out=(K.T, K.new_zeros((), dtype=torch.int32)))
        if failed:
            raise UserError(
                "KMM's kernel is lost in rounding: some examples lie thousands of widths from the"
                " rest. Standardise the features (normalize=corpus), or raise adapter.width."
            )

        def solve(b: Tensor) -> Tensor:
            half = torch.linalg.solve_triangular(L, b[:, None], upper=False)
            return torch.linalg.solve_triangular(L.T, half, upper=True)[:, 0]

        beta, dual = torch.ones_like(kappa), torch.zeros_like(kappa)
        shift = solve(beta)
        shift /= shift.mean()  # the cheapest way to add 1 to the mean
        for step in range(1, self.max_iter + 1):
            x = solve(kappa.add(beta - dual, alpha=rho))
            mean = x.mean()
            x.addcmul_(shift, mean.clamp(1 - slack, 1 + slack) - mean)
            dual += beta.lerp(x, RELAXATION)
            previous, beta = beta, dual.clamp(0, self.bound)
            dual -= beta
            if step % STEPS_BETWEEN_CHECKS == 0:
                residual = (x - beta).abs().sum() + (x - previous).abs().sum()
                if residual < self.tol * beta.sum():
                    break
        self.n_iter_ = step
        quadratic = (beta @ L).square().sum() - rho * beta @ beta
        self.objective_ = float(quadratic / 2 - kappa @ beta) / n**2
        return beta

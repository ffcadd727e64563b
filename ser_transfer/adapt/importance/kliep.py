"""The Kullback-Leibler importance estimation procedure: Deng (2016), section 3.2.1.3."""

import math
from typing import Annotated

import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor

from ser_transfer.adapt.importance.base import MAX_HELD_OUT, KernelModel
from ser_transfer.adapt.importance.gaussian import exp_, log_kernel, log_sum_exp

SELECTION_STEPS = 30
STEPS_BETWEEN_CHECKS = 5


class KLIEP(KernelModel):
    """Weights the source by the Kullback-Leibler importance estimation procedure.

    It maximises the target's mean log β, while β averages 1 over the source. With each kernel
    divided by its mean over the source, β is a mixture, and this is the problem of finding its most
    likely proportions. The other settings and attributes are those of `KernelModel`, whose `widths`
    are multiples of the median distance.

    Parameters
    ----------
    folds : int
        The number of folds of the target, for choosing the width.
    tol : float
        The fit ends once its objective is provably this close to the maximum.
    max_iter : int
        The largest number of steps of expectation maximisation.

    Attributes
    ----------
    objective_ : float
        The target's mean log β.
    scores_ : array of shape (widths,)
        The held-out log-likelihood of each width. The highest is chosen.

    References
    ----------
    Deng (2016), section 3.2.1.3 and Eq. 3.15.

    Examples
    --------
    >>> import numpy as np
    >>> from ser_transfer.adapt import Domain
    >>> X = np.linspace(-2, 2, 40)[:, None]
    >>> weights = KLIEP().fit_adapt(Domain(X), Domain(X[20:])).weights
    >>> bool(weights[:20].mean() < 1 < weights[20:].mean())
    True
    """

    learns = ["objective_", "scores_"]
    folds: Annotated[int, Field(ge=2)] = 5
    tol: PositiveFloat = 0.01
    max_iter: PositiveInt = 500

    def _fit(self, source: Tensor, target: Tensor, widths: Tensor) -> tuple[Tensor, Tensor]:
        log_means = torch.stack([log_sum_exp(log_kernel(source, w), dim=0) for w in widths])
        log_means -= math.log(len(source))

        def log_components(distances: Tensor, which: slice) -> Tensor:
            """Return the log of each normalised kernel, of shape (widths, examples, centres)."""
            return log_kernel(distances, widths[which, None, None]).sub_(log_means[which, None])

        scores = self._cross_validate(log_components(target[:MAX_HELD_OUT], slice(None)))
        self.scores_, best = scores.cpu().numpy(), int(scores.argmax())
        logs = log_components(target, slice(best, best + 1))
        everything = torch.ones(1, len(target), dtype=torch.bool, device=target.device)
        log_shares = _fit_mixtures(logs, everything, self.max_iter, self.tol)
        self.objective_ = float(_mean_log_ratio(logs, log_shares))
        return widths[best], log_shares[0, 0] - log_means[best]

    def _cross_validate(self, logs: Tensor) -> Tensor:
        n = logs.shape[1]
        fold = torch.arange(n, device=logs.device) % self.folds
        log_shares = _fit_mixtures(
            logs, fold != fold[: self.folds, None], SELECTION_STEPS, self.tol
        )
        return _mean_log_ratio(logs, log_shares[:, fold])


def _mean_log_ratio(logs: Tensor, log_shares: Tensor) -> Tensor:
    return log_sum_exp(logs + log_shares, dim=2).mean(dim=1)


def _fit_mixtures(logs: Tensor, used: Tensor, steps: int, tol: float) -> Tensor:
    """Return log proportions of shape (widths, folds, centres), by EM with Nesterov's momentum.

    `used` marks each fold's examples. A fold lacks the centres of the examples it leaves out, since
    a kernel that sits on a held-out example would make the narrowest width win.
    """
    # A factor per example leaves the optimum where it is, and keeps every row from underflow.
    components = exp_(logs - logs.amax(dim=2, keepdim=True))
    frequencies = used / used.sum(dim=1, keepdim=True)
    log_shares = frequencies[:, : logs.shape[2]].log().log_softmax(dim=1).repeat(len(logs), 1, 1)
    velocity = torch.zeros_like(log_shares)
    for step in range(steps):
        ratios = exp_(log_shares.clone()) @ components.mT
        # EM's step. By Jensen's inequality its largest entry bounds the distance to the optimum.
        gain = ((frequencies / ratios) @ components).log_()
        if step % STEPS_BETWEEN_CHECKS == 0 and gain.max() < tol:
            break
        velocity = gain.add_(velocity, alpha=step / (step + 3))
        log_shares = (log_shares + velocity).log_softmax(dim=2)
    return log_shares

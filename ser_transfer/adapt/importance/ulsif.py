"""Unconstrained least-squares importance fitting: Deng (2016), section 3.2.1.2."""

import torch
from torch import Tensor

from ser_transfer.adapt.importance.base import MAX_HELD_OUT, Grid, KernelModel
from ser_transfer.adapt.importance.gaussian import exp_, log_kernel


class ULSIF(KernelModel):
    """Weights the source by unconstrained least-squares importance fitting.

    It minimises ½ αᵀHα − hᵀα + μ/2 αᵀα, and then clips α at zero. The other settings and attributes
    are those of `KernelModel`, whose `widths` are multiples of the median distance.

    Parameters
    ----------
    ridges : tuple of float
        The candidates for the ridge penalty μ.

    Attributes
    ----------
    objective_ : float
        The objective at the clipped α.
    ridge_ : float
        The chosen μ.
    scores_ : array of shape (widths, ridges)
        The leave-one-out error of each pair of candidates. The lowest is chosen.

    References
    ----------
    Deng (2016), section 3.2.1.2 and Eq. 3.9.

    Examples
    --------
    >>> import numpy as np
    >>> from ser_transfer.adapt import Domain
    >>> X = np.linspace(-2, 2, 40)[:, None]
    >>> weights = ULSIF().fit_adapt(Domain(X), Domain(X[20:])).weights
    >>> bool(weights[:20].mean() < 1 < weights[20:].mean())
    True
    """

    learns = ["objective_", "ridge_", "scores_"]
    ridges: Grid = (0.001, 0.01, 0.1, 1.0, 10.0)

    def _fit(self, source: Tensor, target: Tensor, widths: Tensor) -> tuple[Tensor, Tensor]:
        def bases(width: Tensor) -> tuple[Tensor, Tensor]:
            # H squares the condition number, which single precision cannot bear.
            ours, theirs = (exp_(log_kernel(side.double(), width)) for side in (source, target))
            return ours, theirs

        scores = torch.stack([leave_one_out(*bases(width), self.ridges) for width in widths])
        row, column = divmod(int(scores.argmin()), len(self.ridges))
        self.scores_, self.ridge_ = scores.cpu().numpy(), self.ridges[column]

        phi_source, phi_target = bases(widths[row])
        H, h = phi_source.T @ phi_source / len(source), phi_target.mean(dim=0)
        H.diagonal().add_(self.ridge_)
        alpha = torch.linalg.solve(H, h).clamp(min=0)
        self.objective_ = float(alpha @ H @ alpha / 2 - h @ alpha)
        return widths[row], alpha.log()


def leave_one_out(source: Tensor, target: Tensor, ridges: tuple[float, ...]) -> Tensor:
    """Return for each ridge the mean of ½ β(sᵢ)² − β(tᵢ), where β is fitted without sᵢ and tᵢ.

    `source` and `target` are basis values of shape (examples, centres), with rows sᵢ and tᵢ. Each
    refit is a Sherman-Morrison update.
    """
    n_source, n_target = len(source), len(target)
    pairs = min(n_source, n_target, MAX_HELD_OUT)
    s, t = source[:pairs], target[:pairs]
    gram = source.T @ source / (n_source - 1)
    h = (target.sum(dim=0) - t) / (n_target - 1)  # row i lacks tᵢ
    identity = torch.eye(len(gram), dtype=gram.dtype, device=gram.device)

    def score(ridge: float) -> Tensor:
        inverse = torch.linalg.inv(gram + ridge * identity)
        alpha, update = h @ inverse, s @ inverse
        step = torch.linalg.vecdot(s, alpha) / (n_source - 1 - torch.linalg.vecdot(s, update))
        alpha.addcmul_(update, step[:, None]).clamp_(min=0)
        return (torch.linalg.vecdot(s, alpha).square() / 2 - torch.linalg.vecdot(t, alpha)).mean()

    return torch.stack([score(ridge) for ridge in ridges])

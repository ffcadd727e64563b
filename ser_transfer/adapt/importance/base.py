"""What the importance estimators share: Eq. 3.1 of Deng (2016), and the model of Eq. 3.4."""

from typing import Annotated, ClassVar

import numpy as np
import torch
from pydantic import Field, NonNegativeInt, PositiveFloat
from torch import Tensor

from ser_transfer.adapt.base import Adapter, Domain, Plan
from ser_transfer.adapt.importance.gaussian import log_kernel, median_distance, squared_distances
from ser_transfer.core.device import as_tensor
from ser_transfer.core.errors import UserError

Grid = Annotated[tuple[PositiveFloat, ...], Field(min_length=1)]

# Cross-validation holds out at most this many examples, so its cost has a ceiling.
MAX_HELD_OUT = 2000


class ImportanceWeighting(Adapter):
    """The base of the adapters that multiply the source's weights by an estimated density ratio.

    Parameters
    ----------
    floor : float
        The least weight, so that no class can vanish.

    Attributes
    ----------
    weights_ : array of shape (source examples,)
        The importance weights, which average 1.
    objective_ : float
        The value of the method's objective, before the floor is applied.
    width_ : float
        The Gaussian kernel's σ, in the units of the data.
    """

    learns = ["weights_"]
    floor: Annotated[float, Field(gt=0, le=1)] = 0.001

    unsupervised: ClassVar[bool] = True

    def plan(self, source: Domain, target: Domain) -> Plan:
        yield from ()
        self._check(source, target)
        X, Y = as_tensor(source.X, self.device), as_tensor(target.X, self.device)
        # Distances come from products, which lose precision far from the origin.
        origin = X[:: 1 + len(X) // 16].median(dim=0).values
        ratios = self._ratios(X - origin, Y - origin).double().clamp(min=1e-30).cpu().numpy()
        if not np.isfinite(ratios).all():
            raise UserError("The features are too large to square. Set normalize=corpus.")
        self.weights_ = self.floor + (1 - self.floor) * ratios / ratios.mean()
        given = 1 if source.weights is None else source.weights
        return source.replace(weights=given * self.weights_)

    def _check(self, source: Domain, target: Domain) -> None:
        if min(len(source), len(target)) < 2:
            raise UserError(
                f"{type(self).__name__} needs 2 examples of each domain, but the source has"
                f" {len(source)} and the target {len(target)}. Add some, or use adapter=none."
            )

    def _ratios(self, source: Tensor, target: Tensor) -> Tensor:
        """Return the density ratio at each source row, up to a common factor."""
        raise NotImplementedError


class KernelModel(ImportanceWeighting):
    """The base of the estimators that model the density ratio as a sum of Gaussian kernels.

    The model is β(x) = Σ αₗ k(x, cₗ), with α ≥ 0 and centres cₗ drawn from the target. The other
    settings and attributes are those of `ImportanceWeighting`.

    Parameters
    ----------
    centres : int
        The number of target examples that carry a kernel. In a smaller target, all do.
    widths : tuple of float
        The candidates for σ, as multiples of the median distance from source to target examples.
    random_state : int
        The seed that draws the centres and the held-out examples.

    Attributes
    ----------
    centres_ : array of int
        The centres' row numbers in the target.
    log_alpha_ : array
        The logarithm of each centre's coefficient α.

    References
    ----------
    Deng (2016), Eq. 3.4.
    """

    learns = ["centres_", "log_alpha_", "width_"]
    centres: Annotated[int, Field(ge=2, le=MAX_HELD_OUT)] = 100
    widths: Grid = (0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0)
    random_state: NonNegativeInt = 0

    def _ratios(self, source: Tensor, target: Tensor) -> Tensor:
        # Drawn on the host, so that a seed means the same on every device.
        generator = torch.Generator().manual_seed(self.random_state)
        source_order = torch.randperm(len(source), generator=generator).to(source.device)
        target_order = torch.randperm(len(target), generator=generator).to(target.device)
        chosen = target_order[: self.centres]
        from_source = squared_distances(source, target[chosen])
        from_target = squared_distances(target, target[chosen])
        widths = source.new_tensor(self.widths) * median_distance(source, target)
        width, log_alpha = self._fit(from_source[source_order], from_target[target_order], widths)
        self.width_ = float(width)
        self.centres_, self.log_alpha_ = chosen.cpu().numpy(), log_alpha.cpu().numpy()
        return (log_kernel(from_source, width) + log_alpha).logsumexp(dim=1).softmax(dim=0)

    def _fit(self, source: Tensor, target: Tensor, widths: Tensor) -> tuple[Tensor, Tensor]:
        """Return the best width and log α, from squared distances of shape (examples, centres).

        The rows are shuffled, and target row l is centre l.
        """
        raise NotImplementedError

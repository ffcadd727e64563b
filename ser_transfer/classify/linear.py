"""Linear classifiers, one class against the rest, solved exactly."""

from collections.abc import Callable
from typing import Literal, Self

import numpy as np
import torch
from pydantic import PositiveFloat

from ser_transfer.classify.base import LinearClassifier, balanced
from ser_transfer.core.device import as_tensor
from ser_transfer.core.scales import SPAN, moments, standardise, to_unit

MAX_NEWTON_STEPS = 100
# Z-scores have at most a ninth of a column beyond ±3, by Chebyshev's inequality.
MOST_CLIPPED = 0.2


class AgainstTheRest(LinearClassifier):
    """The base of linear classifiers that separate each class from all the others.

    Parameters
    ----------
    class_weight : "balanced" or None
        "balanced" rescales the examples' weights so that all classes have the same total.
    """

    class_weight: Literal["balanced"] | None = "balanced"

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        if self.class_weight:
            weights = balanced(codes, weights)
        signs = np.where(codes[:, None] == np.arange(len(self.classes_)), 1.0, -1.0)
        tensors = (as_tensor(a, self.device, torch.float64) for a in (self._map(X), signs, weights))
        coef, intercept = self._solve(*tensors)
        self._keep(coef.T.cpu().numpy(), intercept.cpu().numpy())

    def _solve(
        self, X: torch.Tensor, signs: torch.Tensor, weights: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        raise NotImplementedError


class LinearSVM(AgainstTheRest):
    """A linear support vector machine with the squared hinge loss, as in LIBLINEAR.

    It minimises ½‖w‖² + C Σ max(0, 1 − y w·x)², with x in the unit range, which spans z-scores from
    −3 to 3 and clips the rest. As in LIBLINEAR, the intercept is the penalised weight of a constant
    input. `AgainstTheRest` has the other settings.

    Parameters
    ----------
    C : float
        The cost of errors. A higher one fits the training set more closely.
    standardise : bool or "auto"
        Whether to turn the input into z-scores first. "auto" does so where it plainly is not in
        z-scores.

    Attributes
    ----------
    moments_ : ndarray of shape (2, features), or None
        The means and standard deviations by which the input is scaled, if it is.
        `LinearClassifier` has the other attributes.

    Examples
    --------
    >>> hertz, y = [[100], [120], [220], [240]], ["calm", "calm", "loud", "loud"]
    >>> LinearSVM(C=10).fit(hertz, y).predict([[110], [230]]).tolist()
    ['calm', 'loud']
    """

    learns = ["moments_"]
    C: PositiveFloat = 0.5
    standardise: bool | Literal["auto"] = "auto"

    def for_z_scores(self) -> Self:
        return self.clone(standardise=self.standardise is True)

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        wanted = _is_unscaled(X) if self.standardise == "auto" else self.standardise
        self.moments_ = moments(X) if wanted else None
        super()._fit(X, codes, weights, speakers)

    def _map(self, X: np.ndarray) -> np.ndarray:
        by = vars(self).get("moments_")
        return to_unit(X if by is None else standardise(X, by))

    def _solve(
        self, X: torch.Tensor, signs: torch.Tensor, weights: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        X, lift = row_space(torch.nn.functional.pad(X, (0, 1), value=1))
        costs = 2 * self.C * weights
        hessian = X.T @ (costs[:, None] * X)
        hessian.diagonal().add_(1)
        if signs.shape[1] == 2:
            w = _squared_hinge(X, signs[:, 1], costs, hessian)
            solution = lift(torch.stack([-w, w], dim=1))
        else:
            each = [_squared_hinge(X, y, costs, hessian.clone()) for y in signs.T]
            solution = lift(torch.stack(each, dim=1))
        return solution[:-1], solution[-1]


class Ridge(AgainstTheRest):
    """A classifier by ridge regression from z-scores to ±1 for each class.

    `AgainstTheRest` has the other settings, and `LinearClassifier` the attributes.

    Parameters
    ----------
    penalty : float
        The squared weights cost this times the number of features, so that one setting suits
        feature sets of any width.

    Examples
    --------
    >>> model = Ridge(penalty=2).fit([[-1], [1]], ["calm", "loud"])
    >>> model.class_scores([[1]]).round(2).tolist()
    [[-0.5, 0.5]]
    """

    penalty: PositiveFloat = 2.0

    def _solve(
        self, X: torch.Tensor, signs: torch.Tensor, weights: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        shares, roots = weights / weights.sum(), weights.sqrt()[:, None]
        x_mean, y_mean = shares @ X, shares @ signs
        rows, lift = row_space((X - x_mean).mul_(roots))
        gram = rows.T @ rows
        gram.diagonal().add_(self.penalty * X.shape[1])
        coef = lift(_solve_definite(gram, rows.T @ (roots * (signs - y_mean))))
        return coef, y_mean - x_mean @ coef


def _is_unscaled(X: np.ndarray) -> bool:
    clipped = (np.abs(X) > SPAN / 2).mean(axis=0).max()
    return bool(clipped > MOST_CLIPPED or X.std(axis=0).max() < 0.1)


def row_space(X: torch.Tensor) -> tuple[torch.Tensor, Callable[[torch.Tensor], torch.Tensor]]:
    """Return the rows in an orthonormal basis of their span, and the map of weights back out.

    Penalised weights lie in that span, so a wide problem costs no more than a square one.
    """
    if X.shape[0] >= X.shape[1]:
        return X, lambda weights: weights
    gram = X @ X.T
    gram.diagonal().add_(1e-12 * gram.trace() + 1e-300)  # duplicate rows make it singular
    factor = torch.linalg.cholesky(gram)
    return factor, lambda w: X.T @ torch.linalg.solve_triangular(factor.T, w, upper=True)


def _solve_definite(matrix: torch.Tensor, columns: torch.Tensor) -> torch.Tensor:
    factor = torch.linalg.cholesky(matrix, upper=True)
    half = torch.linalg.solve_triangular(factor.T, columns, upper=False)
    return torch.linalg.solve_triangular(factor, half, upper=True)


def _squared_hinge(
    X: torch.Tensor, y: torch.Tensor, costs: torch.Tensor, hessian: torch.Tensor
) -> torch.Tensor:
    """Return the weights by the finite Newton method (Keerthi and DeCoste, 2005).

    It solves least squares on the examples inside the margin, until they stay the same. `hessian`
    starts with all inside, and is overwritten.
    """
    w, margins = X.new_zeros(X.shape[1]), torch.zeros_like(y)
    inside = torch.ones_like(y, dtype=torch.bool)
    steps = 0.7 ** torch.arange(24, dtype=X.dtype, device=X.device)[:, None]
    for _ in range(MAX_NEWTON_STEPS):
        goal = _solve_definite(hessian, X.T @ (costs * y * inside)[:, None])[:, 0]
        goal_margins = y * (X @ goal)
        if torch.equal(goal_margins < 1, inside):
            return goal
        tried, tried_margins = w.lerp(goal, steps), margins.lerp(goal_margins, steps)
        best = (tried.square().sum(1) + (1 - tried_margins).relu().square() @ costs).argmin()
        w, margins = tried[best], tried_margins[best]
        crossed = (margins < 1) != inside
        inside = margins < 1
        rows = X[crossed]
        hessian.addmm_(rows.T, torch.where(inside, costs, -costs)[crossed, None] * rows)
    return w

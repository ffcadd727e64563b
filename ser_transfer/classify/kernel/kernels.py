"""The six kernels of Campi's Table 4.2, each with the grid of her Section 4.9."""

from copy import copy
from functools import cache, cached_property
from itertools import product
from typing import ClassVar, Literal, Self

import numpy as np

from ser_transfer.core.cores import in_threads
from ser_transfer.core.stage import Settings

KernelName = Literal["rbf", "laplace", "polynomial", "sigmoid", "bessel", "linear"]
OFFSETS, DEGREES, ORDERS = (2**-5, 2**-4, 2**-3, 2**-2), (1, 2, 3), (1, 2)
QUANTILE_ROWS = 512
# A kernel works on this many values at a time, so that its steps stay in the cache.
BLOCK_VALUES = 1 << 17
# Interpolating this table is right to single precision, and beyond it the kernel is below 1e-6.
BESSEL_STEPS, BESSEL_REACH = 512, 600


class Pairs:
    """Holds the inner products and distances between two matrices' rows, each computed once.

    Parameters
    ----------
    left, right : ndarray of shape (rows, features)
        Without `right`, the rows of `left` are paired with each other.

    Attributes
    ----------
    products, squares : ndarray of shape (left rows, right rows)
        The inner products, and the squared Euclidean distances.
    width : int
        The number of features.
    """

    def __init__(self, left: np.ndarray, right: np.ndarray | None = None) -> None:
        left = left.astype(np.float64)
        right = left if right is None else right.astype(np.float64)
        left_norms, right_norms = (np.einsum("ij,ij->i", side, side) for side in (left, right))
        self.width = left.shape[1]
        self.products, self.squares = np.empty((2, len(left), len(right)), np.float32)
        for rows in _blocks(self.products, 32 * BLOCK_VALUES):
            self.products[rows] = products = left[rows] @ right.T
            products *= -2
            products += left_norms[rows, None] * (1 - 1e-12)  # so that equal rows round to 0
            products += right_norms
            products.clip(min=0, out=self.squares[rows])

    def __getitem__(self, rows: slice) -> "Pairs":
        part = copy(self)
        part.products, part.squares = self.products[rows], self.squares[rows]
        return part

    @property
    def distances(self) -> np.ndarray:
        """The Euclidean distances, of shape (left rows, right rows)."""
        return np.sqrt(self.squares)

    @cached_property
    def spread(self) -> np.ndarray:
        """The 10 % and 90 % quantiles of the squared distances between distinct rows."""
        step = -(-len(self.squares) // QUANTILE_ROWS)
        sample = self.squares[::step, ::step]
        return np.quantile(sample[sample > 0], [0.1, 0.9]) if sample.any() else np.ones(2)


class Kernel(Settings):
    """The base of the SVMs' kernels. Called on `Pairs`, a kernel returns their Gram matrix.

    Parameters
    ----------
    gamma : float
        The factor γ on the inner product or the distance.

    Attributes
    ----------
    grid : dict
        The values that tuning tries for each setting other than `gamma`.
    """

    grid: ClassVar[dict[str, tuple[float, ...]]] = {}
    gamma: float = 1.0

    def __call__(self, pairs: Pairs) -> np.ndarray:
        gram = np.empty_like(pairs.products)
        in_threads(
            lambda rows: np.copyto(gram[rows], self._of(pairs[rows])), _blocks(gram, BLOCK_VALUES)
        )
        return gram

    def _of(self, pairs: Pairs) -> np.ndarray:
        raise NotImplementedError

    @property
    def name(self) -> str:
        """The kernel's name in `KERNELS`, such as "rbf"."""
        return type(self).__name__.lower()

    @classmethod
    def candidates(cls, training: Pairs) -> list[Self]:
        """Return a kernel for each point of `grid`, with γ set from the training rows."""
        gamma, points = float(cls.scale(training)), product(*cls.grid.values())
        return [cls(gamma=gamma, **dict(zip(cls.grid, point, strict=True))) for point in points]

    @staticmethod
    def scale(training: Pairs) -> float:
        """Return the γ that suits these training rows, by default 1 / features."""
        return 1 / training.width


class Linear(Kernel):
    """The linear kernel is γ x·y.

    Its one setting is `Kernel`'s `gamma`, which tuning sets to 1 / features.

    References
    ----------
    Campi (2021), Table 4.2.

    Examples
    --------
    >>> Linear(gamma=0.5)(Pairs(np.array([[1, 2]]), np.array([[3, 4]]))).item()
    5.5
    """

    def _of(self, pairs: Pairs) -> np.ndarray:
        return self.gamma * pairs.products


class Polynomial(Kernel):
    """The polynomial kernel is (γ x·y + offset)^degree.

    `gamma` is inherited from `Kernel`, and tuning sets it to 1 / features.

    Parameters
    ----------
    offset : float
        The constant that is added to the scaled inner product.
    degree : int
        The exponent, at least 1.

    References
    ----------
    Campi (2021), Table 4.2, with the grid of Section 4.9.

    Examples
    --------
    >>> Polynomial(offset=1, degree=2)(Pairs(np.array([[1, 2]]), np.array([[3, 4]]))).item()
    144.0
    """

    grid: ClassVar = {"degree": DEGREES, "offset": OFFSETS}
    offset: float = 0.0
    degree: int = 1

    def _of(self, pairs: Pairs) -> np.ndarray:
        return _power(self.gamma * pairs.products + self.offset, self.degree)


class Sigmoid(Kernel):
    """The sigmoid kernel is tanh(γ x·y + offset).

    `gamma` is inherited from `Kernel`, and tuning sets it to 1 / features.

    Parameters
    ----------
    offset : float
        The constant that is added to the scaled inner product.

    References
    ----------
    Campi (2021), Table 4.2, with the grid of Section 4.9.

    Examples
    --------
    >>> round(Sigmoid(offset=-1)(Pairs(np.array([[1]]), np.array([[2]]))).item(), 4)  # tanh(1)
    0.7616
    """

    grid: ClassVar = {"offset": OFFSETS}
    offset: float = 0.0

    def _of(self, pairs: Pairs) -> np.ndarray:
        return np.tanh(self.gamma * pairs.products + self.offset)


class RBF(Kernel):
    """The radial basis function kernel is exp(-γ ‖x - y‖²).

    Its one setting is `Kernel`'s `gamma`. Tuning sets it to the mean reciprocal of the 10 % and 90
    % quantiles of the squared distances between training rows.

    References
    ----------
    Campi (2021), Table 4.2.

    Examples
    --------
    >>> round(RBF(gamma=0.25)(Pairs(np.array([[0]]), np.array([[2]]))).item(), 4)  # exp(-1)
    0.3679
    """

    def _of(self, pairs: Pairs) -> np.ndarray:
        return np.exp(-self.gamma * pairs.squares)

    @staticmethod
    def scale(training: Pairs) -> float:
        return np.mean(1 / training.spread)


class Laplace(Kernel):
    """The Laplace kernel is exp(-γ ‖x - y‖), with the Euclidean distance.

    Its one setting is `Kernel`'s `gamma`. Tuning sets it to the mean reciprocal of the 10 % and 90
    % quantiles of the distances between training rows.

    References
    ----------
    Campi (2021), Table 4.2.

    Examples
    --------
    >>> round(Laplace(gamma=0.5)(Pairs(np.array([[0]]), np.array([[2]]))).item(), 4)  # exp(-1)
    0.3679
    """

    def _of(self, pairs: Pairs) -> np.ndarray:
        return np.exp(-self.gamma * pairs.distances)

    @staticmethod
    def scale(training: Pairs) -> float:
        return np.mean(training.spread**-0.5)


class Bessel(Laplace):
    """The Bessel kernel is [Γ(ν+2) (2/z)^(ν+1) J_(ν+1)(z)]^degree, where z = γ ‖x - y‖.

    It is normalised to 1 at z = 0, where the thesis' form is 0. `gamma` is inherited from `Kernel`,
    and tuned as for `Laplace`.

    Parameters
    ----------
    order : int
        ν, which is one less than the order of the Bessel function J.
    degree : int
        The exponent, at least 1.

    References
    ----------
    Campi (2021), Table 4.2, with the grid of Section 4.9.

    Examples
    --------
    >>> gram = Bessel(order=1)(Pairs(np.array([[0], [1]])))
    >>> gram[0].astype(float).round(3).tolist()  # 1, and 8 J₂(1)
    [1.0, 0.919]
    """

    grid: ClassVar = {"degree": DEGREES, "order": ORDERS}
    order: int = 1
    degree: int = 1

    def _of(self, pairs: Pairs) -> np.ndarray:
        values, slopes = _bessel_table(self.order)
        places = (self.gamma * BESSEL_STEPS * pairs.distances).clip(max=len(slopes) - 1)
        whole = np.floor(places)
        rows = whole.astype(np.intp)
        return _power(values.take(rows) + (places - whole) * slopes.take(rows), self.degree)


KERNELS: dict[str, type[Kernel]] = {
    kind.__name__.lower(): kind for kind in (RBF, Laplace, Polynomial, Sigmoid, Bessel, Linear)
}


def _blocks(matrix: np.ndarray, values: int) -> list[slice]:
    step = max(1, values // matrix.shape[1])
    return [slice(start, start + step) for start in range(0, len(matrix), step)]


def _power(base: np.ndarray, degree: int) -> np.ndarray:
    """Return `base ** degree` by multiplying, since numpy's power is many times slower."""
    return base if degree == 1 else base * _power(base, degree - 1)


@cache
def _bessel_table(order: int) -> tuple[np.ndarray, np.ndarray]:
    from scipy.special import hyp0f1

    z = np.arange(BESSEL_STEPS * BESSEL_REACH) / BESSEL_STEPS
    values = hyp0f1(order + 2, -(z**2) / 4)
    return values.astype(np.float32), np.diff(values).astype(np.float32)

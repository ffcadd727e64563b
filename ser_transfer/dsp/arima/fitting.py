"""ARIMA(p, 1, q) fits of many short series at once (Campi, Eqs 9.3 to 9.6), for p and q up to 3.

The likelihood is conditional on the first three differences at every order, so AICs compare.
Parameters are padded to eight: the intercept, three AR, three MA, and the innovation variance.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ser_transfer.core.cores import in_threads
from ser_transfer.core.errors import UserError
from ser_transfer.dsp.arima.filter import LAGS, SIZE, innovations
from ser_transfer.dsp.arima.search import Minima, minimise

# The least innovation variance of a fit, which keeps the likelihood of a perfect one finite
VARIANCE_FLOOR = 1e-6
# The fewest values that a series needs for a fit
MIN_LENGTH = LAGS + SIZE + 2
BLOCK_SERIES = 1024


class Order(NamedTuple):
    """The order of an ARMA model.

    Parameters
    ----------
    p, q : int
        The numbers of autoregressive and of moving-average coefficients, each from 0 to 3.
    intercept : bool
        Whether the model has a constant term.

    Examples
    --------
    >>> Order(p=2, q=1).estimated.astype(int).tolist()
    [0, 1, 1, 0, 1, 0, 0, 1]
    """

    p: int
    q: int
    intercept: bool = False

    @property
    def estimated(self) -> np.ndarray:
        """A mask of the eight parameters, which is true for those that the model has."""
        lags = np.arange(LAGS)
        return np.r_[self.intercept, lags < self.p, lags < self.q, True]


# The 15 orders of Table 9.1, and the model that nests them all
REDUCED_ORDERS = tuple(Order(p, q) for p in range(4) for q in range(4) if p + q < 6)
FULL_ORDER = Order(3, 3, intercept=True)


class Fits(NamedTuple):
    """The result of `fit_arma`, for each series and each order.

    Attributes
    ----------
    parameters : array of shape (series, orders, 8)
        The intercept, three AR and three MA coefficients, and the innovation variance. Those that
        an order lacks are zero.
    log_likelihood : array of shape (series, orders)
        The Gaussian log-likelihood, conditional on the first three values.
    aic : array of shape (series, orders)
        Akaike's information criterion, of which the lowest is the best.
    converged : bool array of shape (series, orders)
        A fit that did not converge holds the best point found.

    Examples
    --------
    >>> fits = fit_arma(np.random.default_rng(0).normal(size=(5, 50)), [Order(1, 0), Order(0, 1)])
    >>> fits.parameters.shape, fits.aic.shape
    ((5, 2, 8), (5, 2))
    """

    parameters: np.ndarray
    log_likelihood: np.ndarray
    aic: np.ndarray
    converged: np.ndarray


def unit_differences(signals: np.ndarray) -> np.ndarray:
    """Return the differences along the last axis, scaled to a root mean square of 1.

    Without that scaling, AIC would favour silence. A constant signal gives zeros.

    Parameters
    ----------
    signals : array of shape (..., samples)
        The signals. Their differences are one sample shorter.

    Examples
    --------
    >>> unit_differences(np.array([[0, 5, 0], [7, 7, 7]])).tolist()
    [[1.0, -1.0], [0.0, 0.0]]
    """
    steps = np.diff(np.asarray(signals, float))
    level = np.sqrt(np.einsum("...t,...t->...", steps, steps) / steps.shape[-1])[..., None]
    return np.divide(steps, level, out=steps, where=level > 0)


def fit_arma(series: np.ndarray, orders: Sequence[Order], max_iter: int = 200) -> Fits:
    """Return the `Fits` of a stationary, invertible ARMA model of each order to each series.

    Parameters
    ----------
    series : array of shape (series, length)
        Finite rows of at least `MIN_LENGTH` values, near unit RMS, as `unit_differences` gives.
    orders : sequence of Order
        The models to fit, such as `REDUCED_ORDERS` or `[FULL_ORDER]`.
    max_iter : int
        The largest number of Newton steps from each starting point.

    References
    ----------
    Campi (2021), Eqs. 9.3 to 9.6.

    Examples
    --------
    >>> noise = np.random.default_rng(0).normal(size=(1, 2000))
    >>> fits = fit_arma(noise[:, 1:] + 0.5 * noise[:, :-1], [Order(p=0, q=1)])
    >>> round(float(fits.parameters[0, 0, 4]), 1)  # the first moving-average coefficient
    0.5
    """
    series = np.ascontiguousarray(series, float)
    if series.ndim != 2 or series.shape[1] < MIN_LENGTH or not np.isfinite(series).all():
        raise UserError(f"ARMA fits need finite series of {MIN_LENGTH} or more values, one a row.")
    if not orders or not all(0 <= p <= LAGS and 0 <= q <= LAGS for p, q, _ in orders):
        raise UserError(f"Give at least one ARMA order, with p and q from 0 to {LAGS}.")
    blocks = np.array_split(series, len(series) // BLOCK_SERIES + 1)
    fits = in_threads(lambda block: _fit_block(block, orders, max_iter), blocks)
    return Fits(*map(np.concatenate, zip(*fits, strict=True)))


def _fit_block(series: np.ndarray, orders: Sequence[Order], max_iter: int) -> Fits:
    @cache
    def best(order: Order) -> Minima:
        starts = [best(nested).points for nested in _nested(order, orders)]
        free = np.flatnonzero(order.estimated[:SIZE])
        runs = [minimise(series, free, start, max_iter) for start in starts or [origin]]
        winner = np.argmin([run.squares for run in runs], axis=0), np.arange(len(series))
        return Minima(*(np.stack(field)[winner] for field in zip(*runs, strict=True)))

    origin, count = np.zeros((len(series), SIZE)), series.shape[1] - LAGS
    _, coefficients, squares, converged = (
        np.stack(field, axis=1) for field in zip(*map(best, orders), strict=True)
    )
    variance = np.maximum(squares / count, VARIANCE_FLOOR)
    likelihood = _gaussian(squares, variance, count)
    aic = 2 * np.array([order.estimated.sum() for order in orders]) - 2 * likelihood
    return Fits(np.dstack([coefficients, variance]), likelihood, aic, converged)


def _nested(order: Order, wanted: Sequence[Order]) -> list[Order]:
    """Return the orders whose fits an order starts from.

    Mixed models have several minima, so they get several starts.
    """
    p, q, intercept = order
    below = [Order(p - 1, q, intercept), Order(p, q - 1, intercept)]
    apart = [Order(p, 0, intercept), Order(0, q, intercept), Order(p - 1, q - 1, intercept)]
    return [nested for nested in below if nested in wanted] or (apart if p and q else [])


def _gaussian(squares: np.ndarray, variance: np.ndarray, count: int) -> np.ndarray:
    return -(count * np.log(2 * np.pi * variance) + squares / variance) / 2


def log_likelihood(series: np.ndarray, parameters: np.ndarray) -> np.ndarray:
    """Return the log-likelihood of each series under its own model, given its first three values.

    Parameters
    ----------
    series : array of shape (series, length)
        One series a row.
    parameters : array of shape (series, 8)
        The model of each series, laid out as in `Fits`.

    Examples
    --------
    >>> white_noise = np.array([[0, 0, 0, 0, 0, 0, 0, 1.0]])
    >>> log_likelihood(np.zeros((1, 5)), white_noise).round(3).tolist()  # twice -½ log 2π
    [-1.838]
    """
    e, _ = innovations(series, parameters)
    return _gaussian(np.square(e).sum(axis=1), parameters[:, SIZE], e.shape[1])


def gradient(series: np.ndarray, parameters: np.ndarray) -> np.ndarray:
    """Return the Fisher score of each series: the eight derivatives of its `log_likelihood`.

    Parameters
    ----------
    series, parameters : arrays
        As for `log_likelihood`.

    References
    ----------
    Campi (2021), Eq. 4.70.

    Examples
    --------
    >>> white_noise = np.array([[0, 0, 0, 0, 0, 0, 0, 1.0]])
    >>> gradient(np.array([[0, 0, 0, 1, 2]]), white_noise).tolist()
    [[3.0, 2.0, 0.0, 0.0, 2.0, 0.0, 0.0, 1.5]]
    """
    e, slopes = innovations(series, parameters)
    variance = parameters[:, SIZE]
    excess = (np.vecdot(e, e) / variance - e.shape[1]) / 2
    return np.column_stack([np.vecdot(slopes, e[:, None]), excess]) / variance[:, None]


def score_forms(parameters: np.ndarray, weights: np.ndarray, length: int) -> np.ndarray:
    """Return a weighted sum of many models' Fisher scores, as eight quadratic forms.

    Innovations are linear in z = (1, series), so each derivative of the log-likelihood is zᵀ A z,
    and the models' matrices A add. `fisher_scores` evaluates the forms.

    Parameters
    ----------
    parameters : array of shape (models, 8)
        The models, laid out as in `Fits`.
    weights : array of shape (models, 8)
        The weight of each derivative of each model.
    length : int
        The length of the series that will be scored.

    References
    ----------
    Campi (2021), Eq. 9.19.

    Examples
    --------
    >>> models = np.tile([0, 0.5, 0, 0, 0, 0, 0, 1], (3, 1))
    >>> score_forms(models, np.ones((3, 8)), length=20).shape
    (8, 21, 21)
    """
    models, count, inputs = len(parameters), length - LAGS, LAGS + 2
    # The responses to the constant and to the first four values. Later ones are the last, delayed.
    impulses = np.tile(np.eye(inputs, length, -1), (models, 1))
    repeated = np.repeat(parameters, inputs, axis=0)
    constant = ~impulses.any(axis=1)
    repeated[~constant, 0] = 0
    e, slopes = innovations(impulses, repeated)
    slopes[~constant, 0] = 0

    variance = repeated[:, SIZE, None, None]
    partners = np.hstack([slopes / variance, e[:, None] / (2 * variance**2)])
    partners *= np.repeat(weights, inputs, axis=0)[:, :, None]
    # Backwards in time, the product of two delayed responses is a sum along a diagonal.
    sums = e[:, ::-1].reshape(models, -1).T @ partners[..., ::-1].reshape(models, -1)
    sums = sums.reshape(inputs, count, inputs, SIZE + 1, count)
    for delay in range(count - 2, -1, -1):
        sums[:, delay, ..., :-1] += sums[:, delay + 1, ..., 1:]
    source = np.minimum(np.arange(length + 1), inputs - 1)
    delays = np.arange(length + 1) - source
    forms = sums[source[:, None], delays[:, None], source, :, delays].transpose(2, 0, 1).copy()
    forms[SIZE, 0, 0] -= count / 2 * (weights[:, SIZE] / parameters[:, SIZE]).sum()
    return forms


def fisher_scores(series: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """Return the eight summed scores of each series, at the same cost for any number of models.

    Parameters
    ----------
    series : array of shape (series, length)
        One series a row.
    forms : array of shape (8, length + 1, length + 1)
        The result of `score_forms`.

    Examples
    --------
    >>> series, model = np.sin([np.arange(20)]), np.array([[0, 0.5, 0, 0, 0.2, 0, 0, 1]])
    >>> forms = score_forms(model, np.ones((1, 8)), length=20)
    >>> np.allclose(fisher_scores(series, forms), gradient(series, model))
    True
    """
    side_by_side = np.hstack(list(forms))
    scores = np.empty((len(series), len(forms)))
    for start in range(0, len(series), 128):  # so that the products stay in the processor's cache
        z = np.insert(series[start : start + 128], 0, 1.0, axis=1)
        scores[start : start + 128] = np.vecdot(
            (z @ side_by_side).reshape(len(z), len(forms), -1), z[:, None]
        )
    return scores

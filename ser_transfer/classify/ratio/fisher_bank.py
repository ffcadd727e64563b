"""A class's bank of ARIMA models: the best of each training segment (Campi, Section 9.4)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ser_transfer.core.code import code_version
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache, digest
from ser_transfer.dsp import arima

# Fits reach the cache after this many segments, so that an interrupted run loses little.
SEGMENTS_AT_ONCE = 128


class Bank(NamedTuple):
    """The best ARIMA model of each training segment. Every field has a row for each segment."""

    parameters: np.ndarray  # of the fit of least AIC among its mini-batches and orders (Eq 9.8)
    order: np.ndarray  # that fit's index among the orders
    scale: np.ndarray  # 1 / the RMS of that model's scores on the segment; 0 where not estimated
    wins: np.ndarray  # the mini-batches on which each order is best (Eq 9.6)
    failures: np.ndarray  # fits that did not converge, and so did not compete

    def forms(self, rows: np.ndarray, length: int) -> np.ndarray:
        """Return the quadratic forms that give the summed scores of the models in `rows`.

        Each model is weighted by the wins of its order (Eq 9.19). `rows` is a mask of the segments,
        and `length` is that of the series to be scored.
        """
        rows = rows & self.wins.any(axis=1)
        if not rows.any():
            raise UserError("None of a class's ARIMA fits converged. Raise max_iter.")
        wins = self.wins[rows].sum(axis=0)[self.order[rows], None]
        return arima.score_forms(
            self.parameters[rows], self.scale[rows] * wins / wins.sum(), length
        )


def fit_bank(
    series: np.ndarray, orders: Sequence[arima.Order], max_iter: int, cache: Cache | None
) -> Bank:
    """Return the bank of `series`, which is (segments, mini-batches, samples).

    Each segment's fits are cached, so a fold reuses those of all folds before it.
    """
    code = code_version(__name__)
    keys = [digest(code, orders, max_iter, segment) for segment in series]
    entries = {key: entry for key in keys if cache and (entry := cache.get(key))}
    missing = [row for row, key in enumerate(keys) if key not in entries]
    for start in range(0, len(missing), SEGMENTS_AT_ONCE):
        rows = missing[start : start + SEGMENTS_AT_ONCE]
        for row, *values in zip(rows, *_fit(series[rows], orders, max_iter), strict=True):
            entries[keys[row]] = dict(zip(Bank._fields, values, strict=True))
            if cache:
                cache.put(keys[row], entries[keys[row]])
    return Bank(*(np.stack([entries[key][name] for key in keys]) for name in Bank._fields))


def _fit(series: np.ndarray, orders: Sequence[arima.Order], max_iter: int) -> Bank:
    count, _, length = series.shape
    sounding = np.asarray(series.any(axis=2))
    fits = arima.fit_arma(series[sounding], orders, max_iter)
    shape = (*sounding.shape, len(orders))
    aic, parameters = np.full(shape, np.inf), np.zeros((*shape, 8))
    aic[sounding], parameters[sounding] = (
        np.where(fits.converged, fits.aic, np.inf),
        fits.parameters,
    )
    batch, order = np.divmod(aic.reshape(count, -1).argmin(axis=1), len(orders))
    best = parameters[np.arange(count), batch, order]

    # Unscaled, the few models with a root at the unit circle would drown all the others.
    squares = np.zeros((*sounding.shape, 8))
    squares[sounding] = arima.gradient(series[sounding], best[np.nonzero(sounding)[0]]) ** 2
    power = squares.sum(axis=1) / sounding.sum(axis=1, keepdims=True).clip(min=1)
    # A model's scores vanish on its own mini-batch, so they are floored at those of white noise.
    scale = np.array([o.estimated for o in orders])[order] / np.sqrt(power.clip(min=length / 2))

    won = (aic.argmin(axis=2)[..., None] == np.arange(len(orders))) & np.isfinite(aic)
    failed = np.isinf(aic) & sounding[..., None]
    return Bank(best, order, scale, won.sum(axis=1), failed.sum(axis=(1, 2)))

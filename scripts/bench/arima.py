"""Batched ARIMA fits against statsmodels, with both judged by the conditional likelihood."""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from scripts.bench import Figure, best_seconds, speed_up
from ser_transfer.audio import load_audio
from ser_transfer.dsp.arima import (
    FULL_ORDER,
    REDUCED_ORDERS,
    Order,
    fit_arma,
    log_likelihood,
    unit_differences,
)
from ser_transfer.dsp.arima.filter import innovations

SERIES, PEER_FITS = 10_000, 120


def simulated(count: int, seed: int = 0) -> np.ndarray:
    """Differenced mini-batches of ARIMA processes of random orders."""
    generator = np.random.default_rng(seed)

    def polynomial() -> np.ndarray:
        a = np.ones(1)
        for reflection in generator.uniform(-0.9, 0.9, generator.integers(4)):
            a = np.r_[a, 0] - reflection * np.r_[0, a[::-1]]
        return a

    steps = [
        lfilter(polynomial(), polynomial(), generator.standard_normal(300)) for _ in range(count)
    ]
    return unit_differences(np.cumsum(steps, axis=1)[:, -100:])


def spoken(count: int, data_dir: Path) -> np.ndarray:
    generator = np.random.default_rng(0)
    paths = generator.permutation(sorted(map(str, data_dir.rglob("*.wav"))))[:60]
    speech = np.concatenate([load_audio(path, 44_100) for path in paths])
    series = unit_differences(speech[: len(speech) // 100 * 100].reshape(-1, 100))
    return generator.permutation(series[series.any(axis=1)])[:count]


def statsmodels_parameters(x: np.ndarray, order: Order) -> np.ndarray:
    """Its coefficients, with the variance that suits the conditional likelihood best."""
    from statsmodels.tsa.arima.model import ARIMA

    p, q, intercept = order
    parameters = np.zeros(8)
    try:
        with warnings.catch_warnings(action="ignore"):
            fit = ARIMA(x, order=(p, 0, q), trend="c" if intercept else "n").fit()
        parameters[order.estimated] = fit.params
    except np.linalg.LinAlgError:  # it gives up on a few nearly deterministic series
        pass
    parameters[0] *= 1 - parameters[1:4].sum()  # from the mean to the intercept
    parameters[7] = max(np.square(innovations(x[None], parameters[None])[0]).mean(), 1e-6)
    return parameters


def compare(work: str, series: np.ndarray, orders: tuple[Order, ...]) -> Figure:
    rows = np.arange(PEER_FITS)
    columns = rows % len(orders)
    ours = fit_arma(series[rows], orders).log_likelihood[rows, columns]
    seconds = best_seconds(lambda: fit_arma(series, orders), 2) / len(series) / len(orders)
    statsmodels_parameters(series[0], orders[0])
    start = time.perf_counter()
    theirs = [statsmodels_parameters(series[row], orders[columns[row]]) for row in rows]
    peer = (time.perf_counter() - start) / PEER_FITS
    share = np.mean(ours >= log_likelihood(series[rows], np.array(theirs)) - 1e-3)
    return speed_up(f"{work}, a fit; as likely on {share:.0%}", seconds, peer, 500, share >= 0.95)


def measure(data_dir: Path | None) -> Iterator[Figure]:
    inputs = {"simulated": simulated(SERIES)} | (
        {"speech": spoken(SERIES, data_dir)} if data_dir else {}
    )
    for name, series in inputs.items():
        yield compare(f"ARIMA, 15 orders, {name}", series, REDUCED_ORDERS)
        yield compare(f"ARIMA(3,1,3), {name}", series, (FULL_ORDER,))

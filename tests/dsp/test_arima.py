import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.signal import lfilter

from scripts.bench.arima import simulated, statsmodels_parameters
from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.dsp.arima import (
    FULL_ORDER,
    REDUCED_ORDERS,
    Order,
    fisher_scores,
    fit_arma,
    gradient,
    log_likelihood,
    score_forms,
    unit_differences,
)

ORDERS = (*REDUCED_ORDERS, FULL_ORDER)


def fit_all(series):
    pair = fit_arma(series, REDUCED_ORDERS), fit_arma(series, [FULL_ORDER])
    return type(pair[0])(*(np.concatenate(field, axis=1) for field in zip(*pair, strict=True)))


def plain_likelihood(x, parameters):
    driven = lfilter(np.r_[1, -parameters[1:4]], 1, x)[3:] - parameters[0]
    e = lfilter([1], np.r_[1, parameters[4:7]], driven)
    return -(len(e) * np.log(2 * np.pi * parameters[7]) + e @ e / parameters[7]) / 2


def test_known_score():
    forms = score_forms(np.array([[0, 0.5, 0, 0, 0, 0, 0, 1.0]]), np.ones((1, 8)), 5)
    [score] = fisher_scores(np.array([[0.0, 0, 1, 2, 3]]), forms)
    assert score[[1, 7]] == pytest.approx([5.5, 2.125])


def test_summed_scores_match_finite_differences():
    series, weights = simulated(11), np.random.default_rng(0).uniform(size=(6, 8))
    bank = fit_arma(series[:6], [Order(1, 1, True)]).parameters[:, 0] + 0.02
    bank[:, 4] *= 0.8

    def differences(x, model):
        steps = 1e-6 * np.eye(8)
        return [
            (plain_likelihood(x, model + h) - plain_likelihood(x, model - h)) / 2e-6 for h in steps
        ]

    expected = [(weights * [differences(x, model) for model in bank]).sum(axis=0) for x in series]
    scores = fisher_scores(series, score_forms(bank, weights, 99))
    np.testing.assert_allclose(scores, expected, rtol=1e-5)
    pairs = list(map(differences, series[6:], bank))
    np.testing.assert_allclose(gradient(series[6:], bank[:5]), pairs, rtol=1e-5)


@pytest.mark.parametrize("length", [99, 30])
def test_likelihood_and_aic_are_those_of_the_parameters(length):
    series = simulated(9)[:, :length]
    fits = fit_all(series)
    for column, (p, q, intercept) in enumerate(ORDERS):
        models = fits.parameters[:, column]
        expected = np.array(list(map(plain_likelihood, series, models)))
        np.testing.assert_allclose(fits.log_likelihood[:, column], expected)
        np.testing.assert_allclose(log_likelihood(series, models), expected)
        np.testing.assert_allclose(fits.aic[:, column], 2 * (p + q + intercept + 1 - expected))
        assert not models[:, ~ORDERS[column].estimated].any()


def test_autoregression_is_least_squares():
    x = simulated(1)[0]
    design = np.column_stack([np.ones(96), x[2:-1], x[1:-2], x[:-3]])
    fitted = fit_arma(x[None], [Order(3, 0, True)]).parameters[0, 0]
    np.testing.assert_allclose(fitted[:4], np.linalg.lstsq(design, x[3:])[0], atol=2e-3)


def test_a_general_optimiser_cannot_improve_the_fits():
    series = simulated(12, seed=1)
    fits = fit_arma(series, [Order(2, 1)])
    free = Order(2, 1).estimated
    for x, model, ours in zip(
        series, fits.parameters[:, 0], fits.log_likelihood[:, 0], strict=True
    ):

        def loss(values, x=x):
            return -plain_likelihood(x, np.insert(values, [0, 2, 3, 3], 0))

        bounds = [(None, None), (-1, 1), (-0.9999, 0.9999), (1e-3, None)]
        assert -minimize(loss, model[free], bounds=bounds).fun < ours + 1e-2


def share_as_good_as_statsmodels(series):
    rows = np.arange(len(series))
    theirs = [statsmodels_parameters(x, ORDERS[row % 16]) for row, x in enumerate(series)]
    ours = fit_all(series).log_likelihood[rows, rows % 16]
    return np.mean(ours >= log_likelihood(series, np.array(theirs)) - 1e-3)


def test_as_likely_as_statsmodels_on_simulated_series():
    assert share_as_good_as_statsmodels(simulated(48, seed=2)) >= 0.95


def test_as_likely_as_statsmodels_on_speech(real_data):
    speech = load_audio(min((real_data / "emodb").rglob("*.wav")), 44_100)
    batches = speech[: len(speech) // 100 * 100].reshape(-1, 100)
    assert (
        share_as_good_as_statsmodels(unit_differences(batches[:: len(batches) // 32][:32])) >= 0.95
    )


def test_awkward_series_give_finite_stationary_invertible_fits():
    t = np.arange(100.0)
    awkward = [0 * t, t, t**3, np.sin(t / 9), (-1) ** t, 1.1**t, t == 50, t == 99, t == 1]
    series = np.vstack([unit_differences(np.array(awkward)), simulated(20)])
    fits = fit_all(series)
    assert np.isfinite(fits.aic).all()
    for model in fits.parameters.reshape(-1, 8):
        for polynomial in (np.r_[1, -model[1:4]], np.r_[1, model[4:7]]):
            assert np.abs(np.roots(polynomial)).max() < 1 + 1e-5


def test_a_larger_order_is_never_less_likely():
    likelihood = fit_arma(simulated(200), REDUCED_ORDERS).log_likelihood
    for i, small in enumerate(REDUCED_ORDERS):
        for j, large in enumerate(REDUCED_ORDERS):
            if small.p <= large.p and small.q <= large.q:
                assert (likelihood[:, j] >= likelihood[:, i] - 1e-9).all()


def test_a_fit_does_not_depend_on_its_neighbours():
    series = simulated(30)
    together, alone = fit_all(series), fit_all(series[[17, 3]])
    np.testing.assert_array_equal(together.parameters[[17, 3]], alone.parameters)


def test_unfinished_fits_are_marked():
    series = simulated(50)
    assert fit_arma(series, [FULL_ORDER]).converged.all()
    assert fit_arma(series, [FULL_ORDER], max_iter=1).converged.mean() < 0.1


@pytest.mark.parametrize(
    ("series", "order"),
    [
        (np.ones((1, 5)), Order(1, 0)),
        (np.full((1, 99), np.nan), Order(1, 0)),
        (np.ones((1, 99)), Order(4, 0)),
    ],
)
def test_bad_input(series, order):
    with pytest.raises(UserError, match="ARMA"):
        fit_arma(series, [order])

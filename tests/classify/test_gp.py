import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from ser_transfer.classify import GPGLRT, Embedding, GaussianProcess
from ser_transfer.classify.ratio.gp_algebra import deviance, log_likelihood
from ser_transfer.classify.ratio.gp_kernels import KERNELS, candidates
from ser_transfer.core.errors import UserError

TIMES = np.arange(100)


def draws(family, parameters, count, noise=0.01, seed=0):
    covariance = KERNELS[family](np.subtract.outer(TIMES, TIMES), *parameters) + noise * np.eye(100)
    return (
        np.random.default_rng(seed).standard_normal((count, 100)) @ np.linalg.cholesky(covariance).T
    )


def test_known_likelihood_and_slope():
    y, K = np.array([1.0, -1]), np.array([[1, 0.5], [0.5, 1]])
    assert log_likelihood(y, K) == pytest.approx(-3.694036)


def test_known_likelihood_ratio():
    x = np.ones(2)
    assert deviance(x, 4 * np.eye(2)) - deviance(x, np.eye(2)) == pytest.approx(1.272589)


def test_kernels_follow_their_formulas():
    lag = np.array([0.7])
    smooth, wave = np.exp(-0.49 / 8), np.exp(-2 * np.sin(np.pi * 0.7 / 3) ** 2 / 0.25)
    assert KERNELS["squared_exponential"](lag, 2) == pytest.approx(smooth)
    assert KERNELS["rational_quadratic"](lag, 2, 7) == pytest.approx((1 + 0.49 / 56) ** -7)
    assert KERNELS["periodic"](lag, 0.5, 3) == pytest.approx(wave)
    assert KERNELS["locally_periodic"](lag, 2, 0.5, 3) == pytest.approx(smooth * wave)
    assert KERNELS["spectral_mixture"](lag, 1 / 1.4, 1 / (4 * np.pi) ** 2) == pytest.approx(-smooth)


@pytest.mark.parametrize(
    ("family", "parameters"),
    [
        ("squared_exponential", (25.0,)),
        ("periodic", (0.25, 50.0)),
        ("spectral_mixture", (0.3, 5e-5)),
    ],
)
def test_alignment_finds_the_kernel_behind_the_data(family, parameters):
    assert (family, parameters) in candidates("thesis", 100)
    process = GaussianProcess(families=[family], search="thesis", refine=False).fit(
        3 * draws(family, parameters, 2000)
    )
    assert process.parameters_ == list(parameters)
    assert process.alignment_ > 0.98
    assert (process.variance_, process.noise_) == pytest.approx((9, 0.09), rel=0.2)


def test_the_wide_grid_finds_a_tone():
    process = GaussianProcess(refine=False).fit(draws("spectral_mixture", (0.13, 1e-4), 500))
    assert process.family_ == "spectral_mixture"
    assert process.parameters_[0] == pytest.approx(0.13, rel=0.12)


@pytest.mark.parametrize(
    ("family", "parameters"),
    [("rational_quadratic", (12, 1)), ("spectral_mixture", (0.03, 3e-5))],
)
def test_bands_cover_draws_from_a_kernel_off_the_grid(family, parameters):
    rows, hidden = 3 * draws(family, parameters, 340, noise=1e-4), TIMES % 50 >= 35
    embedding = Embedding().fit(rows[:40, None])
    [process] = embedding.components_
    assert (process.variance_, process.noise_) == pytest.approx((9, 9e-4), rel=0.35)
    inside = []
    for row in rows[40:]:
        mean, covariance = embedding.predict(TIMES[~hidden], row[~hidden], TIMES[hidden])
        inside.append(
            (row[hidden] - mean) ** 2 < 1.96**2 * (covariance.diagonal() + process.noise_)
        )
    assert np.mean(inside) == pytest.approx(0.95, abs=0.025)


def test_the_last_samples_of_a_stretch_count():
    process = GaussianProcess(search="thesis", refine=False).fit(np.r_[np.zeros(299), 1])
    assert process.variance_ > 0


def test_prediction_and_likelihood_match_scikit_learn():
    rows = draws("squared_exponential", (6,), 200)
    embedding = Embedding(process=GaussianProcess(families=["squared_exponential"])).fit(
        rows[:, None]
    )
    [process], new = embedding.components_, np.array([3.5, 50.2, 104])
    kernel = process.variance_ * RBF(*process.parameters_)
    oracle = GaussianProcessRegressor(kernel, alpha=process.noise_, optimizer=None)
    oracle.fit(TIMES[:, None], rows[0])
    expected = oracle.predict(new[:, None], return_cov=True)
    for ours, theirs in zip(embedding.predict(TIMES, rows[0], new), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-8)
    assert embedding.log_likelihood(rows[0]) == pytest.approx(oracle.log_marginal_likelihood())


def test_components_add_and_can_be_told_apart():
    peaks = [(0.2, 1e-4), (0.03, 1e-4)]
    streams = np.stack([draws("spectral_mixture", p, 200, seed=i) for i, p in enumerate(peaks)], 1)
    embedding, signal = Embedding().fit(streams[1:]), streams[0].sum(axis=0)
    covariance = sum(component.covariance(TIMES) for component in embedding.components_)
    assert embedding.log_likelihood(signal) == pytest.approx(
        multivariate_normal(cov=covariance).logpdf(signal)
    )
    parts = [embedding.predict(TIMES, signal, TIMES, [stream])[0] for stream in (0, 1)]
    np.testing.assert_allclose(sum(parts), embedding.predict(TIMES, signal, TIMES)[0], atol=1e-9)
    assert min(np.corrcoef(*pair)[0, 1] for pair in zip(parts, streams[0], strict=True)) > 0.95


def test_the_test_tells_two_processes_apart():
    healthy, ill = (
        draws("spectral_mixture", (f, 1e-3), 2000, 0.1, seed).reshape(40, -1)
        for seed, f in enumerate((0.1, 0.2))
    )
    test = GPGLRT().fit(np.vstack([healthy[:20], ill[:20]]), np.repeat(["healthy", "ill"], 20))
    assert 0.02 < test.evidence(healthy[20:]).by_row["decisions"].mean() < 0.08
    assert test.evidence(ill[20:]).by_row["decisions"].mean() > 0.95


def test_bad_input():
    with pytest.raises(UserError, match="positive definite"):
        log_likelihood(np.ones(2), np.array([[1.0, 2], [2, 1]]))
    with pytest.raises(UserError, match="not all zero"):
        GaussianProcess().fit(np.zeros(100))
    process = GaussianProcess(families=["squared_exponential"])
    embedding = Embedding(process=process).fit(draws("squared_exponential", (6,), 1)[0])
    with pytest.raises(UserError, match="each of the 100 times"):
        embedding.predict(TIMES, np.ones(5), TIMES)
    with pytest.raises(UserError, match="at most 5,000 samples"):
        embedding.log_likelihood(np.ones(1_000_000))

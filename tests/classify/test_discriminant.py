import numpy as np
import pytest
from sklearn.linear_model import Ridge

from ser_transfer.classify import Discriminant, covariance
from ser_transfer.classify.covariance import ShrunkCovariance, WeightedSample
from ser_transfer.classify.speakers import Speakers

SHAPES = [(50, 8), (12, 40)]


@pytest.mark.parametrize("shape", SHAPES)
def test_without_speakers_it_is_ridge_regression(shape):
    X, y = np.random.default_rng(0).normal(3, 2, shape), np.minimum(np.arange(shape[0]) % 4, 2)
    weights = 1 / (3 * np.bincount(y)[y])
    variance = np.trace(np.cov(X.T, aweights=weights, ddof=0))
    peer = Ridge(alpha=0.05 * variance).fit(X, 3 * np.eye(3)[y] - 1, weights)
    ours = Discriminant(shrinkage=0.05).fit(X, y)
    np.testing.assert_allclose(ours.class_scores(X), peer.predict(X), atol=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
def test_leverages_give_the_leave_one_out_fit(shape, monkeypatch):
    monkeypatch.setattr(covariance, "BLOCK_ROWS", 5)
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal(shape).astype(np.float32), rng.standard_normal((shape[0], 1))
    X, y = X - X.mean(axis=0), y - y.mean()
    sample = WeightedSample(X, np.ones(len(X)))
    shrunk = ShrunkCovariance([sample], 0.1, "cpu")
    fitted = sample.project(shrunk.solve(sample.covariance_with(y)))
    without = Ridge(alpha=shrunk.floor, fit_intercept=False).fit(X[:-1], y[:-1]).predict(X[-1:])
    np.testing.assert_allclose(
        shrunk.leave_one_out(sample)(fitted, y)[-1], without.ravel(), atol=1e-4
    )


def test_a_feature_that_varies_by_speaker_counts_less():
    rng = np.random.default_rng(0)
    y, speakers = np.arange(400) % 2, np.arange(400) // 20
    voices = rng.standard_normal(20)[speakers]
    X = y[:, None] + np.c_[voices / voices.std(), rng.standard_normal(400)]
    blind, aware = (Discriminant().fit(X, y, speakers=ids).coef_[1] for ids in (None, speakers))
    assert blind[0] / blind[1] == pytest.approx(1, abs=0.3)
    assert aware[0] / aware[1] < 0.3


@pytest.mark.parametrize("share", [0, 0.3, 0.8])
def test_speakers_share_of_variance_ignores_unknown_speakers(share):
    rng = np.random.default_rng(0)
    ids = rng.integers(100, size=300)
    X = share**0.5 * rng.standard_normal((100, 50))[ids]
    X += (1 - share) ** 0.5 * rng.standard_normal(X.shape)
    X[:30] = 99
    speakers = Speakers(np.where(np.arange(300) < 30, "", ids.astype(str)), 300)
    assert speakers.share_of_variance(X) == pytest.approx(share, abs=0.03)

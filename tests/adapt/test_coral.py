import numpy as np
import pytest

from ser_transfer.adapt import CORAL, Domain


def sample(rows, width, seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, width)) @ rng.standard_normal((width, width)) / width**0.5
    return (X - X.mean(axis=0)) / X.std(axis=0)


@pytest.mark.parametrize(("ours", "theirs", "width"), [(80, 60, 10), (12, 20, 40), (60, 9, 30)])
def test_matches_skada(ours, theirs, width):
    skada = pytest.importorskip("skada")
    source, target = sample(ours, width, 0), sample(theirs, width, 1)
    sides = np.repeat([1, -1], [ours, theirs])
    # skada's (1 − r) C + r I is a multiple of C + λI with λ = r / (1 − r). The multiple cancels.
    peer = skada.CORALAdapter(reg=0.2).fit_transform(np.r_[source, target], sample_domain=sides)
    train = CORAL(penalty=0.25).fit_adapt(Domain(source), Domain(target))
    np.testing.assert_allclose(train.X, peer[:ours], atol=1e-4)


def test_source_takes_the_targets_moments():
    source, target = 3 * sample(200, 4, 0) + 5, sample(150, 4, 1) - 2
    y = np.arange(200) % 2
    train = CORAL(penalty=1e-6).fit_adapt(Domain(source, y), Domain(target))
    np.testing.assert_allclose(train.X.mean(axis=0), -2, atol=1e-4)
    np.testing.assert_allclose(np.cov(train.X.T, ddof=0), np.cov(target.T, ddof=0), atol=1e-3)
    np.testing.assert_array_equal(train.y, y)


def test_a_single_target_row_only_whitens_and_shifts():
    train = CORAL().fit_adapt(Domain(sample(5, 9, 0)), Domain(np.ones((1, 9))))
    np.testing.assert_allclose(train.X.mean(axis=0), 1, atol=1e-5)

import numpy as np
import pytest
from scipy.signal import lfilter

from ser_transfer.classify import GPGLRT, FisherGLRT
from ser_transfer.classify.ratio.fisher import shrunk
from ser_transfer.classify.ratio.fisher_bank import fit_bank
from ser_transfer.classify.ratio.glrt import SKIPPED
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize
from ser_transfer.core.storage import Cache
from ser_transfer.dsp import arima

both_tests = pytest.mark.parametrize("kind", [FisherGLRT, GPGLRT])


def population(rng, pole, speakers, segments=1, spread=0.0, length=5000):
    """Integrated AR(1) segments; each speaker has a pole of their own."""
    poles = rng.normal(pole, spread, speakers).clip(-0.95, 0.95)
    steps = [lfilter([1], [1, -a], rng.standard_normal((segments, length))) for a in poles]
    return np.vstack(steps).cumsum(axis=1)


def training_set(rng, poles=(0.3, 0.8), speakers=5, segments=4, **more):
    X = np.vstack([population(rng, pole, speakers, segments, **more) for pole in poles])
    labels = np.repeat(["healthy", "ill"], speakers * segments)
    return X, labels, None, np.repeat(np.arange(2 * speakers), segments)


@pytest.fixture
def small():
    return training_set(np.random.default_rng(0), speakers=3, segments=2, length=1000)


@pytest.mark.parametrize("test", [FisherGLRT(), FisherGLRT(joint=False), GPGLRT(differences=True)])
@pytest.mark.parametrize("poles", [(0.3, 0.8), (0.8, 0.3)])
def test_two_populations_are_told_apart(poles, test):
    rng = np.random.default_rng(1)
    test = test.clone().fit(*training_set(rng, poles))
    healthy, ill = (population(rng, pole, 40) for pole in poles)
    assert 0.02 < test.evidence(healthy).by_row["decisions"].mean() < 0.08
    assert test.evidence(ill).by_row["decisions"].mean() > 0.95
    assert (test.predict(healthy) == "healthy").all()
    assert (test.predict(ill) == "ill").all()


@pytest.mark.parametrize("spread", [0.0, 0.1])
def test_identical_populations_are_seldom_flagged(spread):
    rng = np.random.default_rng(2)
    test = FisherGLRT().fit(*training_set(rng, (0.5, 0.5), spread=spread))
    assert (
        0
        < test.evidence(population(rng, 0.5, 100, spread=spread)).by_row["decisions"].mean()
        < 0.08
    )


def test_the_printed_statistic_ignores_the_data():
    for U in np.random.default_rng(0).standard_normal((3, 8)):
        assert U @ np.linalg.solve(shrunk(np.outer(U, U), 0.1), U) == pytest.approx(1.095890)


def test_a_bank_holds_each_segments_least_aic(small):
    series = arima.unit_differences(small[0][:3].reshape(3, 10, 100))
    series[0, 0] = 0
    bank = fit_bank(series, arima.REDUCED_ORDERS, 200, None)
    for row, segment in enumerate(series):
        fits = arima.fit_arma(segment[segment.any(axis=1)], arima.REDUCED_ORDERS)
        best = np.unravel_index(fits.aic.argmin(), fits.aic.shape)
        np.testing.assert_array_equal(bank.parameters[row], fits.parameters[best])
        assert (
            bank.wins[row].tolist() == np.bincount(fits.aic.argmin(axis=1), minlength=15).tolist()
        )


def test_a_segment_is_fitted_once(small, tmp_path, monkeypatch):
    X, y, _, speakers = small
    fresh = FisherGLRT().fit(*small).decision_function(X)
    FisherGLRT().with_cache(Cache(tmp_path)).fit(X[1:], y[1:], None, speakers[1:])
    fitted, fit = [], arima.fit_arma
    monkeypatch.setattr(arima, "fit_arma", lambda x, *rest: fitted.append(len(x)) or fit(x, *rest))
    resumed = FisherGLRT().with_cache(Cache(tmp_path)).fit(*small)
    assert fitted == [10]
    np.testing.assert_array_equal(resumed.decision_function(X), fresh)


@both_tests
def test_a_stored_model_decides_alike_and_holds_no_cache(kind, small, tmp_path):
    test, arrays = kind().with_cache(Cache(tmp_path)).fit(*small), {}
    restored = deserialize(serialize(test, arrays), arrays)
    assert restored.cache is None
    np.testing.assert_array_equal(restored.class_scores(small[0]), test.class_scores(small[0]))


@both_tests
def test_level_does_not_matter(kind, small):
    test = kind().fit(*small)
    quiet, loud = (test.evidence(small[0] * gain).by_row["statistics"] for gain in (2.0**-20, 1))
    np.testing.assert_allclose(quiet, loud)


@both_tests
def test_constant_stretches_are_skipped_and_counted(kind, small):
    X = small[0]
    X[0, :300], X[7] = 0.25, 0
    test = kind().fit(*small)
    assert test.left_out_["constant training mini-batches"] == 13
    assert (test.evidence(X[:1]).by_row["decisions"][0, 0] == SKIPPED).tolist() == [True] * 3 + [
        False
    ] * 7
    assert np.isfinite(test.class_scores(X[:7])).all()
    with pytest.raises(UserError, match="1 of the segments are silent"):
        test.class_scores(X)


def test_streams_are_tested_apart():
    rng = np.random.default_rng(3)
    X, *rest = training_set(rng, length=2000)
    same = population(rng, 0.5, len(X), length=2000)
    test = FisherGLRT(blocks={"a/waveform": (0, 2000), "b/waveform": (2000, 4000)})
    test.fit(np.hstack([same, X]), *rest)
    ill = np.hstack([population(rng, pole, 10, length=2000) for pole in (0.5, 0.8)])
    shares = test.evidence(ill).by_row["decisions"].mean(axis=(0, 2))
    assert test.streams == ["a", "b"]
    assert shares[0] < 0.15 < 0.9 < shares[1]


def test_unconverged_fits_are_counted_or_refused(small):
    assert FisherGLRT(max_iter=8).fit(*small).left_out_["fits that did not converge"] > 0
    with pytest.raises(UserError, match="Raise max_iter"):
        FisherGLRT(max_iter=1).fit(*small)


@both_tests
def test_bad_input(kind, small):
    X, y, *_ = small
    for message, arguments in {
        "null_class": (X, np.where(y == "ill", "ill", "well")),
        "2 training segments": (X[:7], y[:7]),
        "silent or constant": (X * (y == "ill")[:, None], y),
        "finite": (X + np.nan, y),
        "Lower batch": (X[:, :50], y),
        "no weights": (X, y, np.arange(len(X))),
    }.items():
        with pytest.raises(UserError, match=message):
            kind().fit(*arguments)

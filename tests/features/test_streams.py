import numpy as np
import pytest
from scipy import stats

from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize
from ser_transfer.core.storage import Cache
from ser_transfer.dsp.families import FAMILIES
from ser_transfer.emd import EMD
from ser_transfer.features import Cepstra, Concatenation, EMDStreams, Series, Shortcuts, streams

QUICK = EMD(max_sifts=3)
SIGNALS = [np.random.default_rng(n).normal(0, 0.1, n).astype("f4") for n in (3000, 6100, 4000)]
EXTRACTORS = [
    Cepstra(families=list(FAMILIES), emd=QUICK),
    Cepstra(families=["lpc", "mfcc"], pool=False, length=2000, emd=QUICK),
    Cepstra(pitch=150, band=(4000, 5000)),
    Series(emd=QUICK),
    Series(statistics=[], length=500, fit="crop"),
    Shortcuts(),
    Concatenation(parts=[Shortcuts(), Cepstra(), Cepstra(families=["plp"])]),
]


@pytest.fixture(params=EXTRACTORS, ids=lambda extractor: type(extractor).__name__)
def extractor(request):
    return request.param


def test_names_and_blocks_cover_the_columns(extractor):
    X = extractor.transform(SIGNALS)
    assert X.dtype == np.float32
    assert X.shape == (3, len(set(extractor.names)))
    assert [i for span in extractor.blocks.values() for i in range(*span)] == [*range(X.shape[1])]
    assert extractor.transform([]).shape == (0, X.shape[1])


def test_a_row_depends_on_its_signal_alone_and_survives_storage(extractor):
    stored = deserialize(serialize(extractor, {}), {})
    assert stored.fingerprint() == extractor.fingerprint()
    np.testing.assert_array_equal(
        stored.transform(SIGNALS[1:2])[0], extractor.transform(SIGNALS)[1]
    )


def test_odd_signals_give_finite_features(extractor):
    ramp, click = np.linspace(-1, 1, 900), np.eye(1, 3000, 1500)[0]
    odd = [np.zeros(900), np.ones(400), ramp, click, 1e-30 * ramp, np.sin(np.arange(2000))]
    assert np.isfinite(extractor.transform([*odd, 9000 * SIGNALS[0]])).all()


def test_nan_is_refused_by_name(extractor):
    with pytest.raises(UserError, match="Signal 0 has samples that are not finite"):
        extractor.transform([np.where(np.arange(900) == 500, np.nan, 0.1)])


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Cepstra(pool=False), "Set length"),
        (lambda: Series(statistics=[]), "Set length"),
        (lambda: Cepstra(length=100), "400 or more"),
        (lambda: Cepstra(band=(4000, 9000)), "below 8000"),
        (lambda: Cepstra().transform([np.ones(3)]), "3 samples"),
        (lambda: Concatenation(parts=[Cepstra(rate=8000)]).transform(SIGNALS), "16000 Hz"),
    ],
)
def test_mistakes_are_named(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


@pytest.mark.parametrize(("length", "frames"), [(60_000, 134), (40_000, 89)])
def test_the_thesis_has_sixty_trajectories(length, frames):
    thesis = Cepstra(rate=44_100, length=length, frame=1102, hop=441, pool=False, energy=False)
    blocks = thesis.clone(emd=QUICK).blocks
    assert len(blocks) == 60
    assert blocks["imf2/mfcc3"] == (14 * frames, 15 * frames)


def test_a_name_means_its_stream_coefficient_and_functional():
    pooled = Cepstra(families=["lfcc", "mfcc"], emd=QUICK, trim_db=None)
    imf2 = QUICK.streams(SIGNALS[0])[1]
    frames = Cepstra(pool=False, length=len(imf2), fit="crop", trim_db=None)
    contour = frames.transform([imf2])[0, slice(*frames.blocks["raw/mfcc3"])]
    smooth = np.convolve(np.pad(contour, 1, "edge"), np.ones(3) / 3, "valid")[:-2]
    found = pooled.transform(SIGNALS[:1])[0, pooled.names.index("imf2/mfcc_3_max")]
    assert found == pytest.approx(smooth.max(), abs=1e-4)


def test_statistics_agree_with_scipy():
    windows = SIGNALS[0].reshape(10, -1).astype(float)
    expected = [
        *(summary(windows, axis=1) for summary in (np.mean, np.var, np.min, np.max)),
        stats.kurtosis(windows, axis=1, fisher=False),
        stats.skew(windows, axis=1),
        np.sqrt((windows**2).mean(axis=1)),
    ]
    found = Series(series=["samples"], trim_db=None).transform(SIGNALS[:1])[0]
    np.testing.assert_allclose(found, np.ravel(expected), rtol=1e-5)


def test_a_missing_imf_shifts_nothing():
    library = Series(series=["samples", "frequency"], statistics=["mean"], emd=EMD(), trim_db=None)
    tone = np.sin(2 * np.pi * 500 * np.arange(4800) / 16_000)
    found = dict(zip(library.names, library.transform([tone])[0], strict=True))
    assert found["imf1/frequency_mean5"] == pytest.approx(500, abs=1)
    assert found["imf3/frequency_mean5"] == 0


def test_a_signal_is_decomposed_once_and_the_cache_changes_nothing(tmp_path, monkeypatch):
    sets = [Cepstra(emd=QUICK), Cepstra(families=["gfcc"], emd=QUICK), Series(emd=QUICK)]
    expected = [extractor.transform(SIGNALS) for extractor in sets]
    calls, real = [], EMD.streams
    monkeypatch.setattr(EMD, "streams", lambda *a, **k: calls.append(1) or real(*a, **k))
    for extractor, X in zip(sets, expected, strict=True):
        np.testing.assert_array_equal(extractor.with_cache(Cache(tmp_path)).transform(SIGNALS), X)
    assert len(calls) == len(SIGNALS)
    Cepstra(emd=EMD(max_sifts=2)).with_cache(Cache(tmp_path)).transform(SIGNALS)
    assert len(calls) == 2 * len(SIGNALS)


def test_a_change_to_the_engine_leaves_no_cache_in_use(tmp_path, edit_source):
    sets = [Cepstra(emd=QUICK), Series(), EMDStreams(), Concatenation(parts=[Series(emd=QUICK)])]
    fingerprints = set()
    for _ in range(2):
        fingerprints |= {extractor.fingerprint() for extractor in sets}
        sets[0].with_cache(Cache(tmp_path)).transform(SIGNALS)
        edit_source("emd/extrema.py")
    assert len(fingerprints) == 2 * len(sets)
    assert len(list(tmp_path.glob("streams/*/*"))) == 2 * len(SIGNALS)


def test_one_stream_has_the_columns_that_it_has_among_all():
    five, one = Series(emd=QUICK), Series(emd=QUICK, stream="last")
    columns = [five.names.index(name) for name in one.names]
    assert list(one.blocks) == ["last/samples", "last/frequency", "last/spline"]
    np.testing.assert_array_equal(one.transform(SIGNALS), five.transform(SIGNALS)[:, columns])
    with pytest.raises(ValueError, match="needs a decomposition"):
        Series(stream="last")


def test_cached_streams_stay_within_their_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "CACHED_STREAM_GB", 150e-6)
    Cepstra(emd=QUICK).with_cache(Cache(tmp_path)).transform(SIGNALS)
    assert 0 < sum(path.stat().st_size for path in tmp_path.glob("streams/*/*")) <= 150_000


def test_shortcuts():
    [found] = Shortcuts().transform([np.repeat([0, 0.1, 0.1, 0.1], 8000)])
    np.testing.assert_allclose(found, [2, 10 * np.log10(0.0075), 0.5], rtol=1e-5)

import numpy as np
import opensmile
import pytest
import scipy.signal
import scipy.stats
import soundfile
import torch

from ser_transfer.core.errors import UserError
from ser_transfer.features import IS09, functionals, is09
from ser_transfer.features.base import MAX_MAGNITUDE

NAMES = np.array(IS09().names)
IS_POSITION = np.char.endswith(NAMES, "Pos")


def utterance(seed, samples=None):
    """A gliding voice with octave jumps, through a resonance, with noise and digital silence."""
    rng = np.random.default_rng(seed)
    time = np.arange(samples or rng.integers(720, 30_000)) / 16_000
    f0 = rng.uniform(110, 240) * (1 + 0.2 * np.sin(9 * time)) * (1 + (np.sin(14 * time) > 0.9))
    voice = scipy.signal.lfilter([1], [1, -1.2, 0.7], np.cumsum(f0 / 16_000) % 1 - 0.5)
    mix = voice * np.maximum(np.cos(11 * time), 0) + 0.003 * rng.standard_normal(len(time))
    return (rng.uniform(0.01, 0.3) * mix * (np.cos(11 * time) > -0.9)).astype(np.float32)


@pytest.fixture(scope="module")
def smile():
    return opensmile.Smile(opensmile.FeatureSet.IS09, opensmile.FeatureLevel.Functionals)


def assert_agrees_with(smile, signals):
    ours = IS09().transform(signals)
    theirs = np.stack([smile(signal, 16_000).ravel() for signal in signals])
    close = np.abs(ours - theirs) <= 1e-2 * theirs.std(0)
    assert not list(NAMES[~close.all(0) & ~IS_POSITION])
    assert not list(NAMES[close.mean(0) < 0.9])


def test_names_are_those_of_opensmile(smile):
    assert IS09().names == smile.feature_names


def test_agrees_with_opensmile_on_generated_speech(smile):
    assert_agrees_with(smile, [utterance(seed) for seed in range(40)])


@pytest.mark.parametrize("corpus", ["emodb", "ravdess", "nemo"])
def test_agrees_with_opensmile_on_real_speech(smile, real_data, corpus):
    paths = sorted(p for p in (real_data / corpus).rglob("*") if p.suffix in (".wav", ".flac"))
    clips = [soundfile.read(path, dtype="float32", always_2d=True)[0] for path in paths[::15]]
    assert_agrees_with(smile, [clip.mean(1) for clip in clips])


def test_features_are_the_same_bits_in_any_company(monkeypatch):
    signals = [utterance(seed) for seed in range(40)]
    signals += [utterance(0, 400), 1e5 * utterance(1), utterance(2, 1_500_000), np.zeros(999)]
    together = IS09().transform(signals)
    np.testing.assert_array_equal(together, [IS09().transform([x])[0] for x in signals])
    monkeypatch.setattr(is09, "TAPE_SAMPLES", 100_000)
    np.testing.assert_array_equal(together, IS09().transform(signals[::-1])[::-1])


def test_silence_and_the_shortest_signals_give_finite_features():
    signals = [np.zeros(16_000), np.full(900, 1e-30), np.ones(900), np.full(900, MAX_MAGNITUDE)]
    features = IS09().transform(signals + [utterance(0, n) for n in (400, 560, 720, 880)])
    assert features.dtype == np.float32
    assert np.isfinite(features).all()
    assert all(name.startswith("pcm_zcr_sma_") for name in NAMES[features[0] != 0])


def test_no_signals_give_no_rows():
    assert IS09().transform([]).shape == (0, 384)


def test_samples_beyond_full_scale_neither_wrap_nor_clip():
    signal = utterance(0, 8000)
    signal /= np.abs(signal).max()
    energy = IS09().transform([signal / 2, signal * 4])[:, NAMES == "pcm_RMSenergy_sma_max"]
    assert energy[1] == pytest.approx(8 * energy[0], rel=1e-3)


@pytest.mark.parametrize(
    ("signal", "cause"),
    [
        (np.zeros(399), "399 samples"),
        (np.zeros(0), "0 samples"),
        (np.r_[np.zeros(500), np.nan], "not finite"),
        (np.r_[np.zeros(500), -np.inf], "not finite"),
        (np.full(500, 1e30), "beyond"),
        (np.zeros((500, 2)), "mono"),
        (np.zeros(500, np.int16), "int16"),
    ],
)
def test_a_bad_signal_is_named_with_the_cause(signal, cause):
    with pytest.raises(UserError, match=f"Signal 1 .*{cause}"):
        IS09().transform([np.zeros(400), signal])


@pytest.mark.parametrize("frames", [3, 100, 720_000])
def test_functionals_match_scipy_up_to_two_hours_and_ignore_padding(frames):
    time = np.arange(frames)
    series = np.float32(1000 + time / frames + np.random.default_rng(0).gamma(2, size=frames))
    padded = torch.tensor(np.r_[series, np.float32([1e9, -1e9])])
    x = series.astype(float)
    line = np.polyfit(time, x, 1)
    expected = [x.max(), x.min(), np.ptp(x), x.argmax(), x.argmin(), x.mean(), *line]
    expected += [np.mean((x - np.polyval(line, time)) ** 2), x.std()]
    expected += [scipy.stats.skew(x), scipy.stats.kurtosis(x, fisher=False)]
    found = functionals.functionals(padded[None], torch.tensor([frames]))[0]
    np.testing.assert_allclose(found, expected, rtol=1e-6)


@pytest.mark.usefixtures("gpu")
def test_the_gpu_agrees_with_the_cpu_and_with_itself():
    signals = [utterance(seed) for seed in range(40)]
    on_cpu, on_gpu = (IS09(device=device).transform(signals) for device in ("cpu", "cuda"))
    assert (np.abs(on_gpu - on_cpu) <= 1e-2 * on_cpu.std(0)).mean(0).min() >= 0.9
    np.testing.assert_array_equal(IS09(device="cuda").transform(signals[3:5]), on_gpu[3:5])

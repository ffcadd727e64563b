import numpy as np
import pytest
from scipy.signal import hilbert
from sklearn.metrics import roc_auc_score

from ser_transfer.audio import load_audio
from ser_transfer.corpora import Library
from ser_transfer.corpora.standins.mastering import LEVEL, trimmed
from ser_transfer.corpora.standins.tremor import Voice, voiced_as
from tests.corpora.libraries import library, option
from tests.corpora.trees import build_tree

RATE = 16_000
TONE = np.sin(2 * np.pi * 400 * np.arange(2 * RATE) / RATE)


def test_a_tone_trembles_by_the_stated_amounts():
    signal = voiced_as(Voice(0.8, 2.5, -200), TONE, RATE, np.random.default_rng(0))
    analytic = hilbert(signal)[2000:-2000:160]
    turn = np.angle(analytic[1:] / analytic[:-1])  # A steady tone makes four whole cycles a step.
    semitones = 12 * np.log2(1 + turn / (8 * np.pi))
    assert semitones.std() * np.sqrt(2) == pytest.approx(0.8, rel=0.05)
    assert (20 * np.log10(abs(analytic))).std() * np.sqrt(2) == pytest.approx(2.5, rel=0.05)
    assert 4 <= np.fft.rfftfreq(len(turn), 0.01)[abs(np.fft.rfft(turn)).argmax()] <= 7.5


def test_breath_has_its_stated_level():
    signal = voiced_as(Voice(0, 0, -8), TONE, RATE, np.random.default_rng(0))
    share = np.corrcoef(signal, TONE)[0, 1] ** 2
    assert 10 * np.log10((1 - share) / share) == pytest.approx(-8, abs=1)


def test_a_click_is_not_the_start_of_speech():
    signal = np.concatenate([np.zeros(800), np.ones(160), np.zeros(3040), TONE, np.zeros(800)])
    np.testing.assert_array_equal(trimmed(signal, RATE), TONE)


@pytest.mark.parametrize(("difference", "low", "high"), [(0, 0.3, 0.7), (1, 0.9, 1)])
def test_the_populations_differ_as_much_as_is_asked(tmp_path, capsys, difference, low, high):
    size = {"speakers": 15, "seconds": 0.5, "rate": 8000}
    corpus = option("corpus", "synthetic_voices", difference=difference, **size)
    table = Library(tmp_path, {}, tmp_path, ["voices"], lambda _: corpus).load(["voices"])
    assert list(table.value_counts(["sex", "label"])) == [15] * 4
    assert "says nothing about Parkinson's disease" in capsys.readouterr().err

    signals = np.array([load_audio(path, 8000) for path in table["path"]])
    np.testing.assert_allclose(signals.std(axis=1), LEVEL, rtol=0.01)
    treble = np.log(abs(np.fft.rfft(signals))[:, 1700:]).mean(axis=1)
    assert low <= roc_auc_score(table["label"] == "ill", treble) <= high


def test_half_the_actors_of_each_sex_and_split_are_ill(tmp_path):
    build_tree("ravdess", tmp_path / "ravdess", per_class=1)
    table = library(tmp_path, tmp_path / "cache").load(["pseudo_tremor:read"])
    assert table["speaker"].is_unique
    assert list(table.value_counts(["sex", "split", "label"])) == [1] * 8
    levels = [load_audio(path, RATE).std() for path in table["path"]]
    np.testing.assert_allclose(levels, LEVEL, rtol=0.01)

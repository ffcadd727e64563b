"""No test here needs Piper's voices. Those that need another tool skip without it."""

import sys

import numpy as np
import pytest
from scipy.signal import lfilter

from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.corpora import Library
from ser_transfer.corpora.standins.attacks import Original
from ser_transfer.corpora.standins.mastering import LEVEL
from ser_transfer.corpora.standins.spoof import ATTACKS, MARGIN, _finished
from ser_transfer.corpora.standins.vocoder import spectra
from tests.corpora.libraries import NAMES, option
from tests.corpora.trees import build_tree

# 160 Hz through a formant at 1 kHz.
VOWEL = lfilter([0.01], [1, -1.9 * np.cos(np.pi / 8), 0.9025], (np.arange(20_001) % 100 < 1) - 0.01)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    build_tree("ravdess", root / "ravdess", per_class=1)
    return root


def load(data, cache_dir, **settings):
    def define(name):
        return option("corpus", name, download=None).clone(**settings if "spoof" in name else {})

    return Library(data, {}, cache_dir, NAMES, define).load(["pseudo_spoof"])


def faked(name, speech):
    try:
        attack = ATTACKS[name]()
    except UserError as error:
        pytest.skip(str(error))
    return attack(
        Original(speech, "Kids are talking by the door", "male"), np.random.default_rng(0)
    )


@pytest.mark.parametrize("name", ["world", "lpc", "griffin_lim"])
def test_a_copy_keeps_pitch_and_formant_and_is_another_waveform(name):
    copy = faked(name, VOWEL)
    assert len(copy) == len(VOWEL)
    assert abs(spectra(copy)).mean(axis=0).argmax() * 16_000 / 512 == pytest.approx(1000, abs=100)
    likeness = [np.corrcoef(copy[:-lag], copy[lag:])[0, 1] for lag in range(60, 140)]
    assert 60 + np.argmax(likeness) == pytest.approx(100, abs=1)
    assert np.corrcoef(copy, VOWEL)[0, 1] < 0.99


@pytest.mark.parametrize("size", [20_001, 36_000])
def test_a_synthesiser_fills_the_length_of_the_original(size):
    speech = faked("espeak", np.zeros(size))
    assert len(speech) == size
    assert min(speech[:800].std(), speech[-800:].std()) > 0.02 * speech.std()


def test_neither_an_offset_nor_its_drift_survives_mastering():
    drift = VOWEL.std() * (1 + np.sin(np.arange(len(VOWEL)) * 2 * np.pi * 4 / 16_000))
    plain, shifted = (_finished(x, np.random.default_rng(0)) for x in (VOWEL, VOWEL + drift))
    assert abs(shifted.mean()) < LEVEL / 1000
    assert (shifted - plain).std() < LEVEL / 100
    assert np.corrcoef(plain[MARGIN:-MARGIN], VOWEL)[0, 1] > 0.99


def test_copies_match_their_originals_and_stay_with_their_speakers(data, tmp_path):
    table = load(data, tmp_path, attacks=["griffin_lim"], utterances={"train": 2, "test": 1})
    genuine, spoof = (rows.reset_index() for _, rows in table.groupby("label"))
    assert genuine[["speaker", "sex", "split"]].equals(spoof[["speaker", "sex", "split"]])
    assert list(genuine.groupby(["split", "sex"]).size()) == [2, 2, 4, 4]
    assert set(table.groupby("speaker")["split"].nunique()) == {1}
    for paths in zip(genuine["path"], spoof["path"], strict=True):
        pair = np.array([load_audio(path, 16_000) for path in paths])
        np.testing.assert_allclose(pair.std(axis=1), LEVEL, rtol=0.01)
        np.testing.assert_allclose(pair[:, :MARGIN].std(axis=1), LEVEL / 178, rtol=0.15)
        assert not np.allclose(*pair, atol=0.01)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"attacks": ["world"]}, r"needs pyworld.*pip install 'ser_transfer\[spoof\]'"),
        ({"attacks": ["piper"]}, "apt-get install espeak-ng"),
        ({"attacks": [], "sentences": {}}, "no text for 03-01-01"),
    ],
)
def test_what_is_missing_is_named(data, tmp_path, monkeypatch, settings, message):
    monkeypatch.setitem(sys.modules, "pyworld", None)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=message):
        load(data, tmp_path, **settings)
    assert not list(tmp_path.rglob("*.wav"))

from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy.signal import freqz, lfilter
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ser_transfer.audio import load_audio
from ser_transfer.corpora import Library, Synthetic
from ser_transfer.corpora.standins.vocoder import FRAME, filtered, lpc_envelopes
from ser_transfer.corpora.standins.whispering import whisper
from ser_transfer.features import IS09
from tests.corpora.libraries import library, option
from tests.corpora.trees import build_tree


def features(table):
    return IS09(device="cpu").transform([load_audio(path, 16_000) for path in table["path"]])


def fitted(table):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return model.fit(features(table), table["label"])


def contents(table):
    return [Path(path).read_bytes() for path in table["path"]]


def tiny(cache_dir, **settings):
    corpus = Synthetic(title="Tiny", speakers=1, takes=1, **settings)
    return Library(cache_dir, {}, cache_dir, ["tiny"], lambda _: corpus).load(["tiny"])


def test_the_synthetic_pair_is_learnable_imperfectly_and_shifted(tmp_path):
    corpora = library(tmp_path, tmp_path)
    references = ("synthetic_a:train", "synthetic_a:test", "synthetic_b:test")
    train, test, shifted = (corpora.load([reference]) for reference in references)
    assert not set(train["speaker"]) & set(test["speaker"])
    assert set(train["sex"]) == set(test["sex"]) == {"female", "male"}
    model = fitted(train)
    within, across = (model.score(features(table), table["label"]) for table in (test, shifted))
    assert 0.5 < within < 0.95
    assert across < within - 0.1


def test_generated_audio_is_reproducible_repaired_and_never_stale(tmp_path, capsys):
    first = tiny(tmp_path / "a")
    audio = contents(first)
    assert contents(tiny(tmp_path / "b")) == audio
    assert not set(contents(tiny(tmp_path / "a", seed=1))) & set(audio)
    Path(first["path"][0]).unlink()
    assert contents(tiny(tmp_path / "a")) == audio
    assert capsys.readouterr().err.count("synthetic audio, not speech") == 4


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("standins/synthetic", True),
        ("standins/vocoder", True),
        ("manifest", False),
        ("standins/attacks", False),
    ],
)
def test_only_an_edit_to_its_own_code_generates_a_corpus_again(
    tmp_path, edit_source, edited, stale
):
    before = tiny(tmp_path)["path"][0]
    edit_source(f"corpora/{edited}.py")
    assert (tiny(tmp_path)["path"][0] != before) == stale


def test_a_built_tree_is_learnable(tmp_path):
    build_tree("fau_aibo", tmp_path / "fau_aibo")
    corpora, valence = library(tmp_path, tmp_path), option("labels", "valence")
    train, test = (valence.apply(corpora.load([f"fau_aibo:{part}"])) for part in ("train", "test"))
    assert fitted(train).score(features(test), test["label"]) > 0.8


@pytest.mark.parametrize("size", [1, 256, 1000])
def test_a_flat_envelope_changes_nothing(size):
    signal = np.random.default_rng(0).standard_normal(size)
    np.testing.assert_allclose(filtered(signal, np.ones(1)), signal, atol=1e-12)


def test_the_lpc_envelope_of_an_autoregressive_process_is_its_filter():
    poles = [1, -1.2, 0.8]
    signal = lfilter([0.1], poles, np.random.default_rng(0).standard_normal(64_000))
    _, response = freqz([0.1], poles, FRAME // 2 + 1, include_nyquist=True)
    np.testing.assert_allclose(np.median(lpc_envelopes(signal, 2), 0), abs(response), rtol=0.05)


def test_a_whisper_keeps_the_formant_and_the_pauses_and_loses_the_pitch():
    voiced = lfilter(
        [0.01], [1, -1.9 * np.cos(2 * np.pi / 16), 0.9025], np.arange(16_000) % 100 < 1
    )
    whispered = whisper(np.append(voiced, np.zeros(4000)), 18, np.random.default_rng(0))

    def periodicity(signal):
        return np.corrcoef(signal[:15_000], signal[100:15_100])[0, 1]

    assert periodicity(voiced) > 0.99
    assert abs(periodicity(whispered)) < 0.15
    assert abs(np.fft.rfft(whispered[:16_000])).argmax() == pytest.approx(1000, abs=150)
    assert abs(whispered[17_000:]).max() < 1e-6


def test_pseudo_whisper_pairs_each_utterance_and_follows_its_source(tmp_path):
    build_tree("ravdess", tmp_path / "ravdess", per_class=1)

    def load(condition):
        return library(tmp_path, tmp_path / "cache").load([f"pseudo_whisper:{condition}"])

    normal, whispered = load("normal"), load("whispered")
    assert set(normal["label"]) == {"anger", "fear", "happiness", "neutral"}
    assert normal[["speaker", "sex", "label"]].equals(whispered[["speaker", "sex", "label"]])
    assert not set(normal["path"]) & set(whispered["path"])

    soundfile.write(normal["path"][0], np.full(6400, 0.1), 16_000)
    changed = np.not_equal(contents(load("whispered")), contents(whispered))
    assert list(np.flatnonzero(changed)) == [0]

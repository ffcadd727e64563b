from importlib.metadata import distribution

import numpy as np
import pytest
import torch

from scripts.stress.sounds import without_speech
from ser_transfer.audio import Conditioning, load_audio
from ser_transfer.audio.activity import FRAME_SECONDS, runs
from ser_transfer.audio.channels import single_track
from ser_transfer.audio.silero import CONTEXT, FRAME, speech_probabilities
from ser_transfer.corpora.standins.whispering import whisper
from tests.audio.voices import RATE, conversation, voice


def speech(signal):
    return single_track(np.float32(signal)[:, None]).speech


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_the_detector_agrees_with_its_makers_model():
    signal = 4 * conversation([(0.5, 2, 0)], 3.2, channels=1)[:, 0]
    file = distribution("silero-vad").locate_file("silero_vad/data/silero_vad.jit")
    theirs = torch.jit.load(str(file))
    expected = [theirs(frame, RATE).item() for frame in torch.from_numpy(signal).split(FRAME)]
    padded = np.pad(signal, (CONTEXT, 0))
    frames = np.lib.stride_tricks.sliding_window_view(padded, CONTEXT + FRAME)[::FRAME, None]
    found = speech_probabilities(np.array_split(frames.copy(), 3))
    assert np.ptp(expected) > 0.9
    np.testing.assert_allclose(found[:, 0], expected, atol=0.02)


@pytest.mark.parametrize(("gain", "offset"), [(1, 0), (0.003, 0), (10, 0), (1, 0.3)])
def test_speech_is_found_at_any_level_and_offset(gain, offset):
    signal = conversation([(1, 3, 0), (20, 22, 0)], 25, channels=1)[:, 0]
    found = runs(speech(gain * signal + offset), 0.5) * FRAME_SECONDS
    np.testing.assert_allclose(found, [(1, 3), (20, 22)], atol=0.25)


@pytest.mark.parametrize("seconds", [3, 40])
def test_tones_noise_and_tunes_are_no_speech(seconds):
    assert [name for name, sound in without_speech(seconds) if speech(sound).any()] == []


def test_real_shouts_and_whispers_are_found(real_data):
    shouts = [load_audio(p, RATE) for p in sorted(real_data.glob("ravdess/*/03-01-05-02-01-01*"))]
    usual = [load_audio(p, RATE) for p in sorted(real_data.glob("emodb/wav/*a01N*"))]
    whispers = [whisper(signal, 18, np.random.default_rng(0)) for signal in usual]
    assert min(speech(signal).sum() for signal in shouts + whispers) * FRAME_SECONDS > 0.5


@pytest.mark.parametrize("seed", range(5))
def test_conditioning_undoes_pauses_offset_and_gain(seed):
    rng, signal = np.random.default_rng(seed), np.pad(voice(1, seed), 800)
    changed = np.pad(signal, rng.integers(0, 3 * RATE, 2)) * 10 ** rng.uniform(-2, 1) + 0.01
    expected, found = Conditioning()(signal, RATE), Conditioning()(changed, RATE)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    assert found.std() == pytest.approx(Conditioning().level)


def test_runs_bridge_only_the_short_gaps():
    frames = np.array(list("1101000110"), int).astype(bool)
    assert runs(frames).tolist() == [[0, 2], [3, 4], [7, 9]]
    assert runs(frames, 2 * FRAME_SECONDS).tolist() == [[0, 4], [7, 9]]
    assert runs(frames[4:7]).tolist() == []

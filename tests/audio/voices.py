"""Speech-like sounds at known times."""

import numpy as np

from ser_transfer.corpora.standins.synthetic import PROSODY, SPEECHLIKE, speak

RATE = 16_000


def voice(seconds, seed=0, emotion="neutral", pitch=120):
    rng = np.random.default_rng(seed)
    return speak(PROSODY[emotion], pitch, 1.0, RATE, int(seconds * RATE), rng, SPEECHLIKE)


def conversation(turns, seconds, channels=2):
    """Each turn is (start, end, channel), over a faint hiss."""
    samples = np.random.default_rng(0).normal(0, 1e-4, (int(seconds * RATE), channels))
    for seed, (start, end, channel) in enumerate(turns):
        speech = voice(end - start, seed, pitch=120 + 30 * channel)
        samples[int(start * RATE) :][: len(speech), channel] += speech
    return samples.astype(np.float32)

"""What each class of a stand-in goes through, so that none is known by level, silence or offset."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

LEVEL = 0.03  # RMS. It leaves 30 dB for the peaks.
NOISE_DB = -45.0  # Relative to LEVEL. It covers the digital silence in a synthesiser's pauses.
SPEECH_DB = -25.0  # Relative to the loudest frame.
FRAME_SECONDS = 0.01
CLICK = 3  # Frames. A sound that lasts no longer is not the start of speech.
RUMBLE_HZ = 40.0  # Below any voice.


def trimmed(signal: np.ndarray, rate: int) -> np.ndarray:
    """Return the signal from its first frame of speech to its last."""
    frame = round(FRAME_SECONDS * rate)
    energy = np.add.reduceat(np.square(signal), np.arange(0, len(signal), frame))
    energy = np.median(sliding_window_view(np.pad(energy, CLICK), 2 * CLICK + 1), axis=1)
    speech = np.flatnonzero(energy >= energy.max() * 10 ** (SPEECH_DB / 10))
    return signal[speech[0] * frame : (speech[-1] + 1) * frame]


def centred(signal: np.ndarray, rate: int) -> np.ndarray:
    """Return the signal without its offset from zero, by a zero-phase high-pass filter.

    A vocoder's offset drifts, so subtracting the mean would leave some.
    """
    steepness = (np.fft.rfftfreq(len(signal), 1 / rate) / RUMBLE_HZ) ** 8
    return np.fft.irfft(np.fft.rfft(signal) * steepness / (1 + steepness), len(signal))


def levelled(signal: np.ndarray) -> np.ndarray:
    """Return the signal scaled to the RMS `LEVEL`."""
    return signal * LEVEL / max(float(np.sqrt(np.mean(np.square(signal)))), 1e-12)


def mastered(signal: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return the signal at the common level, with the common noise floor added."""
    return levelled(signal) + LEVEL * 10 ** (NOISE_DB / 20) * rng.standard_normal(len(signal))

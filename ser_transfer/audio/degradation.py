"""Speech as another line, another room and another cut would have left it."""

import numpy as np

from ser_transfer.audio.conditioning import Conditioning
from ser_transfer.core.storage import digest

SECONDS = (0.5, 8.0)


class Degradation(Conditioning):
    """Conditions a random copy of the signal, which is the same for the same signal.

    The copy is cut or repeated to another length and coloured. It may be reverberant, noisy, and
    limited to the telephone's band.
    """

    def __call__(self, signal: np.ndarray, rate: int) -> np.ndarray:
        rng = np.random.default_rng(int(digest(signal), 16))
        speech = super().__call__(signal, rate)
        size = int(rate * np.exp(rng.uniform(*np.log(SECONDS))))
        speech = np.resize(np.roll(speech, rng.integers(len(speech))), size)

        padded = 1 << (size + rate).bit_length()  # so that the room's tail does not wrap round
        hertz = np.fft.rfftfreq(padded, 1 / rate)
        spectrum = np.fft.rfft(speech, padded) * _colour(hertz, 4, rng)
        if rng.random() < 0.4:
            spectrum *= np.fft.rfft(_room(rate, rng), padded)
        if rng.random() < 0.6:
            noise = np.fft.rfft(rng.standard_normal(size), padded) * _colour(hertz, 6, rng)
            noise /= (1 + hertz / 500) ** rng.random()
            ratio = np.linalg.norm(spectrum) / np.linalg.norm(noise)
            spectrum += noise * ratio * 10 ** (-rng.uniform(10, 35) / 20)
        if rng.random() < 0.5:
            low, high = rng.uniform(50, 350), rng.uniform(3400, 4000)
            spectrum *= (hertz < high) / np.hypot(1, (low / (hertz + 1)) ** 4)
        return super().__call__(np.fft.irfft(spectrum)[:size], rate)


def _colour(hertz: np.ndarray, decibels: float, rng: np.random.Generator) -> np.ndarray:
    """Return a smooth random gain, whose standard deviation is `decibels`."""
    knots = np.log(np.geomspace(60, 8000, 7))
    return 10 ** (np.interp(np.log1p(hertz), knots, rng.normal(0, decibels, len(knots))) / 20)


def _room(rate: int, rng: np.random.Generator) -> np.ndarray:
    """Return an impulse response: the direct sound, and a tail that falls by 60 dB within 1 s."""
    size = int(rng.uniform(0.2, 0.8) * rate)
    tail = rng.standard_normal(size) * np.logspace(0, -3, size)
    return np.r_[1, tail * 10 ** (rng.uniform(-12, 3) / 20) / np.linalg.norm(tail)]

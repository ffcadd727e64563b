"""Speech-like audio in which emotion shapes the prosody, for the demonstration and for tests."""

from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from ser_transfer.corpora.corpus import Site
from ser_transfer.corpora.standins.generated import Generated, generator
from ser_transfer.corpora.standins.vocoder import FRAME, HOP, filtered
from ser_transfer.corpora.table import Reading


class Prosody(NamedTuple):
    """The manner in which an utterance is spoken."""

    pitch: float  # Semitones above the speaker's own.
    movement: float  # Standard deviation of the pitch, in semitones.
    loudness: float  # dB.
    tilt: float  # dB per octave, added to the voice's slope.
    pace: float  # Syllables a second.


PROSODY = {
    "anger": Prosody(4.0, 2.0, 7.0, 2.5, 5.5),
    "happiness": Prosody(6.0, 3.2, 3.5, 0.8, 4.8),
    "neutral": Prosody(0.0, 1.3, 0.0, 0.0, 4.3),
    "sadness": Prosody(-1.5, 0.7, -4.5, -2.0, 3.3),
}
# How far takes of one emotion differ, which makes the classes overlap.
SPREAD = Prosody(1.5, 0.4, 2.0, 0.7, 0.4)
VOWELS = np.array([[730, 1090, 2440], [530, 1840, 2480], [300, 2250, 3000], [450, 850, 2400]])
BANDWIDTHS = np.array([90, 120, 170])
PITCH = {"male": 115.0, "female": 200.0}
TRACT = {"male": 1.0, "female": 1.15}
# Formants this sharp are what a trained detector takes for speech.
SPEECHLIKE = 2


def speak(
    prosody: Prosody,
    pitch: float,
    tract: float,
    rate: int,
    size: int,
    rng: np.random.Generator,
    sharpness: int = 1,
) -> np.ndarray:
    """Return `size` samples of glottal pulses and breath through three moving formants.

    `pitch` is the speaker's own in Hz, `tract` scales the formants' frequencies, and `sharpness` is
    the order of each resonance.
    """
    time = np.arange(size) / rate
    syllable = time * prosody.pace + rng.uniform()
    knots = np.arange(np.ceil(syllable[-1]) + 1)
    melody = np.interp(syllable, knots, rng.standard_normal(len(knots)))
    f0 = pitch * 2 ** ((prosody.pitch + prosody.movement * melody) / 12)
    pulses = np.diff(np.floor(np.cumsum(f0 / rate)), prepend=0) * np.sqrt(rate / f0)
    source = (pulses + 0.1 * rng.standard_normal(size)) * (0.15 + np.sin(np.pi * syllable) ** 2)

    centres = syllable[np.minimum(np.arange(0, size + HOP, HOP), size - 1)]
    vowels = tract * rng.choice(VOWELS, len(knots))
    hertz = np.fft.rfftfreq(FRAME, 1 / rate)
    resonances = sum(
        1
        / np.hypot(1, (hertz - np.interp(centres, knots + 0.5, formant)[:, None]) / width)
        ** sharpness
        for formant, width in zip(vowels.T, BANDWIDTHS, strict=True)
    )
    slope = 10 ** ((prosody.tilt - 6) * np.log2(np.maximum(hertz, 200) / 200) / 20)
    speech = filtered(source, resonances * slope * (hertz > 40))
    return speech * 0.02 * 10 ** (prosody.loudness / 20) / speech.std()


class Synthetic(Generated):
    """A corpus of generated one-second utterances, in which four emotions shape the prosody.

    Such corpora differ by their voices and their channel. The first half of the speakers is the
    `train` split. The other settings are those of `Corpus`.

    Parameters
    ----------
    notice : str
        The warning that is given on every use.
    seed : int
        It draws the voices and the takes.
    speakers : int
        The number of speakers, who are men and women in turn.
    takes : int
        The utterances of each speaker in each emotion.
    rate : int
        The sample rate in Hz.
    register : float
        The semitones by which all voices lie higher.
    gain_db : float
        The channel's gain in dB.
    noise_db : float
        The level of the channel's white noise, in dB relative to full scale.
    band_hz : (float, float)
        The lower and upper edge of the channel's pass band, in Hz.
    """

    notice: str = "synthetic audio, not speech. Its scores say nothing about real recordings."
    seed: int = 0
    speakers: PositiveInt = 8
    takes: PositiveInt = 5
    rate: PositiveInt = 16_000
    register: float = 0.0
    gain_db: float = 0.0
    noise_db: float = -65.0
    band_hz: tuple[PositiveFloat, PositiveFloat] = (50.0, 7500.0)

    def fetch(self, site: Site) -> Reading:
        rows, takes = [], {}
        for speaker, emotion, take in product(range(self.speakers), PROSODY, range(self.takes)):
            name, sex = f"s{speaker + 1:02d}_{emotion}_{take + 1}", list(PITCH)[speaker % 2]
            split = "train" if speaker < self.speakers / 2 else "test"
            facts = {"speaker": f"s{speaker + 1:02d}", "sex": sex, "label": emotion, "split": split}
            rows.append({"id": name, **facts})
            takes[name] = partial(self._utterance, speaker, sex, emotion, take)
        paths = self._record(site, takes, self.rate)
        return Reading([row | {"path": paths[row["id"]]} for row in rows])

    def _utterance(self, speaker: int, sex: str, emotion: str, take: int) -> np.ndarray:
        voice, rng = generator(self.seed, speaker), generator(self.seed, speaker, emotion, take)
        habit = 0.7 * voice.normal(0, SPREAD)
        prosody = Prosody(*rng.normal(habit + PROSODY[emotion], SPREAD))
        pitch = PITCH[sex] * 2 ** (self.register / 12)
        tract = TRACT[sex] * voice.uniform(0.95, 1.05) * 2 ** (self.register / 36)
        speech = speak(prosody, pitch, tract, self.rate, self.rate, rng, SPEECHLIKE)

        hertz, (low, high) = np.fft.rfftfreq(self.rate, 1 / self.rate), self.band_hz
        channel = hertz**2 / np.hypot(hertz**2, low**2) / np.hypot(1, (hertz / high) ** 4)
        heard = np.fft.irfft(np.fft.rfft(speech) * channel, self.rate) * 10 ** (self.gain_db / 20)
        return heard + 10 ** (self.noise_db / 20) * rng.standard_normal(self.rate)

"""Stand-ins for MDVR-KCL: voices of which half are given tremor and breathiness."""

from collections import Counter
from dataclasses import field
from functools import partial
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
import soxr
from pydantic import Field, PositiveInt

from ser_transfer.corpora.corpus import Site
from ser_transfer.corpora.standins.derived import RATE, Derived, states
from ser_transfer.corpora.standins.generated import Generated, generator
from ser_transfer.corpora.standins.mastering import levelled, mastered, trimmed
from ser_transfer.corpora.standins.synthetic import PITCH, PROSODY, SPREAD, TRACT, Prosody, speak
from ser_transfer.corpora.standins.whispering import whisper
from ser_transfer.corpora.table import Reading, Row

Difference = Annotated[float, Field(ge=0, le=2)]


class Voice(NamedTuple):
    """How much tremor and breathiness a speaker has."""

    tremor: float  # Peak swing of the pitch, in semitones.
    wobble: float  # Peak swing of the level, in dB.
    breath: float  # Level of the breath noise, in dB relative to the voice.


HEALTHY = Voice(0.1, 0.3, -30.0)
ILL = Voice(0.8, 2.5, -8.0)
BETWEEN_SPEAKERS = Voice(0.03, 0.1, 1.5)  # Standard deviations, the same in both classes.
TREMOR_HZ = (4.0, 7.0)
LABELS = ("healthy", "ill")
OVERSAMPLING = 8  # Without it, interpolation would dull the voices that tremble.
ORDER = 18


def voice_of(label: str, difference: float, rng: np.random.Generator) -> Voice:
    """Draw a speaker's voice from a class. `difference` scales the gap between the classes."""
    shift = difference * LABELS.index(label) * np.subtract(ILL, HEALTHY)
    return Voice(*rng.normal(shift + HEALTHY, BETWEEN_SPEAKERS))


def voiced_as(voice: Voice, speech: np.ndarray, rate: int, rng: np.random.Generator) -> np.ndarray:
    """Return the speech with the voice's breath noise, and then its swinging speed and level.

    Both classes go through this one chain.
    """
    breathy = levelled(speech) + levelled(whisper(speech, ORDER, rng)) * 10 ** (voice.breath / 20)
    step = 2 * np.pi * rng.uniform(*TREMOR_HZ) / rate  # Radians a sample.
    samples = np.arange(len(speech))
    phase = step * samples + rng.uniform(0, 2 * np.pi)
    # The speed, and so the pitch, is the derivative of this position.
    position = samples - (2 ** (voice.tremor / 12) - 1) / step * np.cos(phase)
    fine = soxr.resample(breathy, 1, OVERSAMPLING)
    trembling = np.interp(position * OVERSAMPLING, np.arange(len(fine)), fine)
    return mastered(trembling * 10 ** (voice.wobble * np.sin(phase) / 20), rng)


class SyntheticVoices(Generated):
    """A stand-in for MDVR-KCL with generated voices, of which half have tremor and breathiness.

    Each speaker has one recording. The other settings are those of `Corpus`.

    Parameters
    ----------
    seed : int
        It draws the voices.
    speakers : int
        The number of speakers of each sex and class.
    seconds : float
        The length of a recording, from 0.1 to 600.
    rate : int
        The sample rate in Hz, from 8,000 to 96,000.
    difference : float
        The gap between the classes, from 0 to 2. At 0 both are drawn from one population; at 1 they
        centre on `HEALTHY` and `ILL`.
    """

    seed: int = 0
    speakers: PositiveInt = 4
    seconds: Annotated[float, Field(ge=0.1, le=600)] = 3.0
    rate: Annotated[int, Field(ge=8000, le=96_000)] = 44_100
    difference: Difference = 1.0

    def fetch(self, site: Site) -> Reading:
        rows, takes = [], {}
        for sex, label, number in product(PITCH, LABELS, range(self.speakers)):
            name = f"{sex}_{label}_{number + 1:02d}"
            split = "train" if number < self.speakers / 2 else "test"
            rows.append({"id": name, "speaker": name, "sex": sex, "label": label, "split": split})
            takes[name] = partial(self._recording, name, sex, label)
        paths = self._record(site, takes, self.rate)
        return Reading([row | {"path": paths[row["id"]], "condition": "read"} for row in rows])

    def _recording(self, name: str, sex: str, label: str) -> np.ndarray:
        rng = generator(self.seed, name)
        prosody = Prosody(*rng.normal(PROSODY["neutral"], np.multiply(SPREAD, 0.7)))
        tract, size = TRACT[sex] * rng.uniform(0.95, 1.05), round(self.seconds * self.rate)
        speech = speak(prosody, PITCH[sex], tract, self.rate, size, rng)
        return voiced_as(voice_of(label, self.difference, rng), speech, self.rate, rng)


class PseudoTremor(Derived):
    """A stand-in for MDVR-KCL in which tremor and breathiness are added to real speech.

    Each speaker has one recording. Within each sex and split, every second speaker is labelled ill.
    `base` is inherited from `Derived`, and the other settings from `Corpus`.

    Parameters
    ----------
    emotions : list of str
        The labels of the originals. Utterances of the earlier labels are taken first.
    utterances : int
        The most utterances that are joined into a speaker's recording.
    difference : float
        The gap between the classes, from 0 to 2, as in `SyntheticVoices`.
    """

    emotions: list[str] = field(default_factory=lambda: ["neutral", "calm"])
    utterances: PositiveInt = 6
    difference: Difference = 1.0

    def fetch(self, site: Site) -> Reading:
        rows: list[Row] = []
        takes, used = {}, []
        seen: Counter[tuple[str, str]] = Counter()
        for speaker, originals in self._by_speaker(site).items():
            own = list(originals.values())[: self.utterances]
            sex, split = own[0]["sex"], own[0]["split"]
            label = LABELS[seen[sex, split] % 2]
            seen[sex, split] += 1
            name = f"{len(rows) + 1:02d}_{label}"
            rows.append(
                {"id": name, "speaker": speaker, "sex": sex, "label": label, "split": split}
            )
            takes[name] = partial(self._recording, speaker, label, own)
            used += own
        paths = self._record(site, takes, RATE, states(used))
        return Reading([row | {"path": paths[row["id"]], "condition": "read"} for row in rows])

    def _recording(self, speaker: str, label: str, originals: list[Row]) -> np.ndarray:
        rng = generator(speaker)
        speech = np.concatenate([levelled(trimmed(self._speech(row), RATE)) for row in originals])
        return voiced_as(voice_of(label, self.difference, rng), speech, RATE, rng)

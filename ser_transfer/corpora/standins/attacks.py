"""Ways to fake an utterance. Those in this module resynthesise it from its own analysis."""

import importlib
import warnings
from types import ModuleType
from typing import NamedTuple

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.standins.derived import RATE
from ser_transfer.corpora.standins.vocoder import filtered, lpc_envelopes, overlap_added, spectra

PERIOD_MS = 5.0
LPC_ORDER = 18
GRIFFIN_LIM_STEPS = 32


class Original(NamedTuple):
    """A genuine utterance, with the text and the speaker's sex that an attack may need."""

    speech: np.ndarray  # float64 at RATE, without silence at its ends.
    text: str
    sex: str


class Attack:
    """The base of attacks. A constructor raises UserError if something has to be installed."""

    def __call__(self, original: Original, rng: np.random.Generator) -> np.ndarray:
        """Return a fake of the original, with as many samples as the original has."""
        raise NotImplementedError


class GriffinLim(Attack):
    """Keeps the magnitudes of the spectrogram and invents its phases (Griffin and Lim, 1984)."""

    def __call__(self, original: Original, rng: np.random.Generator) -> np.ndarray:
        magnitudes, size = np.abs(spectra(original.speech)), len(original.speech)
        estimate = rng.standard_normal(size)
        for _ in range(GRIFFIN_LIM_STEPS):
            estimate = overlap_added(magnitudes * np.sign(spectra(estimate)), size)
        return estimate


class Vocoder(Attack):
    """The base of attacks that track the pitch with the WORLD vocoder."""

    def __init__(self) -> None:
        self.world = extra("pyworld")

    def _pitch(self, speech: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return F0 in Hz, which is 0 where unvoiced, and its times in seconds."""
        f0, times = self.world.dio(speech, RATE, frame_period=PERIOD_MS)
        return self.world.stonemask(speech, f0, times, RATE), times


class World(Vocoder):
    """Resynthesises from pitch, envelope and aperiodicity (Morise, Yokomori and Ozawa, 2016)."""

    def __call__(self, original: Original, rng: np.random.Generator) -> np.ndarray:
        speech = original.speech
        f0, times = self._pitch(speech)
        envelope = self.world.cheaptrick(speech, f0, times, RATE)
        aperiodicity = self.world.d4c(speech, f0, times, RATE)
        return self.world.synthesize(f0, envelope, aperiodicity, RATE, PERIOD_MS)[: len(speech)]


class LPC(Vocoder):
    """Excites each frame's all-pole envelope with pulses where voiced, and noise elsewhere."""

    def __call__(self, original: Original, rng: np.random.Generator) -> np.ndarray:
        speech = original.speech
        f0 = np.repeat(self._pitch(speech)[0], round(RATE * PERIOD_MS / 1000))[: len(speech)]
        # Less their mean, which the envelope's gain at 0 Hz would turn into an offset.
        pulses = np.diff(np.floor(np.cumsum(f0 / RATE)), prepend=0) - f0 / RATE
        voiced = pulses * np.sqrt(RATE / np.maximum(f0, 1))  # Unit variance, like the noise.
        excitation = np.where(f0 > 0, voiced, rng.standard_normal(len(speech)))
        return filtered(excitation, lpc_envelopes(speech, LPC_ORDER))


def extra(module: str) -> ModuleType:
    """Import a module of the extra `spoof`, or raise an error that says how to install it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # pyworld imports pkg_resources.
            return importlib.import_module(module)
    except ImportError as error:
        raise UserError(
            f"The spoof stand-in needs {module} ({error}). In the project's folder, run"
            " `make stand-ins`, or: pip install 'ser_transfer[spoof]'"
        ) from error

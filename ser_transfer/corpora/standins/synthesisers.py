"""Attacks by text-to-speech.

eSpeak NG and Piper's own code are under the GPL. So the former runs as a separate program, and
Piper's voices run on onnxruntime.
"""

import io
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.corpora.standins.attacks import Attack, Original, extra
from ser_transfer.corpora.standins.derived import RATE
from ser_transfer.corpora.standins.mastering import trimmed

SLOWNESS = (0.6, 1.0, 1.5, 2.1)  # The range within which a voice's pace is set.
ESPEAK_VOICES = {"female": "en+f3", "male": "en+m3"}
ESPEAK_WORDS_A_MINUTE = 175
ESPEAK_PITCH = (35, 65)  # Of 99. Otherwise two takes of one length would be the same recording.
PIPER_REPOSITORY = "rhasspy/piper-voices"
PIPER_VOICES = {"female": "ljspeech", "male": "john"}
PIPER_TIMING_NOISE = 0.3


class Synthesiser(Attack):
    """The base of attacks that say the original's text at the original's pace.

    Resampling takes up what is left of the difference in length.
    """

    def __init__(self) -> None:
        if not shutil.which("espeak-ng"):
            raise UserError(
                "The spoof stand-in needs the program espeak-ng. Run `make stand-ins`, or"
                " `apt-get install espeak-ng`, or `brew install espeak-ng`."
            )
        self._seconds: dict[tuple[str, str], list[float]] = {}

    def __call__(self, original: Original, rng: np.random.Generator) -> np.ndarray:
        line, size = (original.text, original.sex), len(original.speech)
        if line not in self._seconds:
            trials = (self._say(*line, slowness, rng) for slowness in SLOWNESS)
            self._seconds[line] = [len(trimmed(speech, rate)) / rate for speech, rate in trials]
        slowness = float(np.interp(size / RATE, self._seconds[line], SLOWNESS))
        speech = trimmed(*self._say(*line, slowness, rng))
        return soxr.resample(speech, len(speech), size)

    def _say(
        self, text: str, sex: str, slowness: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, int]:
        """Return the samples of the spoken text, and their rate in Hz."""
        raise NotImplementedError


class Espeak(Synthesiser):
    """Speaks by eSpeak NG's formant synthesis."""

    def _say(
        self, text: str, sex: str, slowness: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, int]:
        pace, pitch = round(ESPEAK_WORDS_A_MINUTE / slowness), rng.integers(*ESPEAK_PITCH)
        wav = _espeak(text, "--stdout", f"-v{ESPEAK_VOICES[sex]}", f"-s{pace}", f"-p{pitch}")
        return soundfile.read(io.BytesIO(wav))


class Piper(Synthesiser):
    """Speaks with one of Piper's neural voices for each sex."""

    def __init__(self) -> None:
        super().__init__()
        runtime = extra("onnxruntime")
        runtime.disable_telemetry_events()
        runtime.set_seed(0)  # The models draw their own noise.
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # The same rounding whatever the number of cores.
        say(f"Using two Piper voices from {PIPER_REPOSITORY}; the first use downloads 130 MB.")
        self._voices: dict[str, tuple[Any, dict[str, Any]]] = {
            sex: (
                runtime.InferenceSession(_piper_file(name, "onnx"), options),
                json.loads(Path(_piper_file(name, "onnx.json")).read_bytes()),
            )
            for sex, name in PIPER_VOICES.items()
        }

    def _say(
        self, text: str, sex: str, slowness: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, int]:
        model, card = self._voices[sex]
        # A start mark, padding after each symbol, and an end mark.
        symbols = "_".join(f"^{_phonemes(text, card['espeak']['voice'])}.$")
        ids = [number for symbol in symbols for number in card["phoneme_id_map"][symbol]]
        scales = [card["inference"]["noise_scale"], slowness, PIPER_TIMING_NOISE]
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        return model.run(None, inputs)[0].ravel(), card["audio"]["sample_rate"]


@cache
def _phonemes(text: str, language: str) -> str:
    return " ".join(_espeak(text, "-q", "--ipa", f"-v{language}").decode().split())


def _espeak(text: str, *options: str) -> bytes:
    run = subprocess.run(["espeak-ng", *options], input=text.encode(), capture_output=True)
    if run.returncode:
        raise UserError(f"espeak-ng failed: {run.stderr.decode(errors='replace').strip()}")
    return run.stdout


def _piper_file(voice: str, suffix: str) -> str:
    file = f"en/en_US/{voice}/medium/en_US-{voice}-medium.{suffix}"
    try:
        return extra("huggingface_hub").hf_hub_download(PIPER_REPOSITORY, file)
    except OSError as error:
        raise UserError(
            f"Could not download {file} from {PIPER_REPOSITORY} on the Hugging Face hub."
            " Check the connection, or point HF_HOME at a cache that holds it."
        ) from error

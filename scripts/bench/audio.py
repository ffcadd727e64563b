"""The tasks that read audio, as whole commands on files of many kinds, beside decoding alone."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import soundfile

from scripts.bench import SER, Figure, best_seconds, seconds_and_gigabytes
from ser_transfer.audio import load_audio
from ser_transfer.corpora.standins.synthetic import PROSODY, SPEECHLIKE, speak

# Files, seconds each, rate, channels, format
CORPORA = [
    (200, 3, 16_000, 1, "wav"),
    (2_000, 3, 16_000, 1, "wav"),
    (20_000, 1, 16_000, 1, "wav"),
    (2, 3_000, 16_000, 1, "wav"),
    (1_000, 3, 44_100, 2, "flac"),
    (500, 3, 44_100, 2, "mp3"),
]
DECOMPOSED = [(4, 3, 16_000, 1, "wav"), (40, 3, 16_000, 1, "wav"), (1, 300, 44_100, 2, "flac")]
WORK = "{:,} files of {} s, {} Hz, {} channels, {}"


def write(folder: Path, count: int, seconds: float, rate: int, channels: int, kind: str) -> Path:
    """Stretches of a minute of generated speech, each with noise of its own."""
    generator = np.random.default_rng(0)
    speech = speak(PROSODY["neutral"], 120, 1, rate, 60 * rate, generator, SPEECHLIKE)
    folder.mkdir(parents=True)
    for index in range(count):
        with soundfile.SoundFile(folder / f"{index}.{kind}", "w", rate, channels) as file:
            for part in np.diff([*np.arange(0, seconds, 30), seconds]):
                stretch = speech[generator.integers(30 * rate) :][: int(part * rate), None]
                file.write(stretch + generator.uniform(-1e-3, 1e-3, (len(stretch), channels)))
    return folder


def decode(folder: Path) -> int:
    paths = list(folder.iterdir())
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(samples, paths, chunksize=1 + len(paths) // 16))


def samples(path: Path) -> int:
    return len(load_audio(path, 16_000))


def cold_and_warm(work: str, words: list[str], decoding: str = "") -> Figure:
    (cold, peak), (warm, _) = (seconds_and_gigabytes([*SER, *words]) for _ in range(2))
    return Figure(work, f"{cold:.1f} s, warm {warm:.1f} s", decoding, f"{peak:.1f} GB")


def measure(data_dir: Path | None) -> Iterator[Figure]:
    for shape in CORPORA:
        with tempfile.TemporaryDirectory() as scratch:
            audio = write(Path(scratch) / "audio", *shape)
            decoding = f"decoding {best_seconds(lambda: decode(audio), 1):.1f} s"  # noqa: B023
            tasks = {
                "extract": [f"source={audio}"],
                "fit": ["source=synthetic_a", f"target={audio}", "features=is09"],
                "predict": [f"model={scratch}/fit/model", f"target={audio}"],
            }
            for task, words in tasks.items():
                words += [f"task={task}", f"cache_dir={scratch}/{task}", f"out={scratch}/{task}"]
                yield cold_and_warm(f"{task}, {WORK.format(*shape)}", words, decoding)
    for shape in DECOMPOSED:
        with tempfile.TemporaryDirectory() as scratch:
            audio = write(Path(scratch) / "audio", *shape)
            words = ["task=decompose", f"source={audio}", f"out={scratch}/out"]
            yield cold_and_warm(f"decompose, {WORK.format(*shape)}", words)

"""The Parkinson's experiment on generated audio of MDVR-KCL's size, from empty caches.

`python -m scripts.bench.fisher` times the full rotation too, which takes some minutes.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile

from scripts.bench import Figure, seconds_and_gigabytes, under
from ser_transfer.corpora.standins.synthetic import PITCH, PROSODY, TRACT, speak
from ser_transfer.corpora.standins.tremor import voice_of, voiced_as

RATE, SECONDS, TAKE = 44_100, 120, 2
SPEAKERS = {
    ("female", "healthy"): 19,
    ("female", "ill"): 4,
    ("male", "healthy"): 2,
    ("male", "ill"): 12,
}
# The briefest man has 372 segments.
BRIEFEST_SECONDS = 42.3


def write_corpus(folder: Path) -> Path:
    """A short take repeats under fresh noise, so that no two segments share a cached fit."""
    generator, rows = np.random.default_rng(0), []
    for (sex, label), count in SPEAKERS.items():
        for number in range(count):
            name = f"{sex}_{label}_{number}"
            tract = TRACT[sex] * generator.uniform(0.95, 1.05)
            take = speak(PROSODY["neutral"], PITCH[sex], tract, RATE, TAKE * RATE, generator)
            take = voiced_as(voice_of(label, 1.0, generator), take, RATE, generator)
            size = round(RATE * (BRIEFEST_SECONDS if name == "male_ill_0" else SECONDS))
            noise = 1e-4 * generator.standard_normal(size, np.float32)
            soundfile.write(folder / f"{name}.wav", np.resize(take, size) + noise, RATE)
            rows.append({"path": f"{name}.wav", "speaker": name, "sex": sex, "label": label})
    pd.DataFrame(rows).to_csv(folder / "voices.csv", index=False)
    return folder / "voices.csv"


def experiment(manifest: Path, folds: str) -> tuple[float, float]:
    """Seconds and peak gigabytes of all three system models, which have seven streams."""
    with tempfile.TemporaryDirectory() as scratch:
        return seconds_and_gigabytes(
            [
                *(sys.executable, "-m", "ser_transfer", "-m", "features.system=1,2,3"),
                *(f"source={manifest}", f"target={manifest}", "classifier=fisher_glrt"),
                *("protocol=rotation", f"protocol.folds={folds}", "tracking=none"),
                *(f"cache_dir={scratch}/cache", f"out={scratch}/out"),
            ]
        )


def measure(data_dir: Path | None, full: bool = False) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        manifest = write_corpus(Path(folder))
        seconds, gigabytes = experiment(manifest, "1")
        yield under("Fisher test, one fold a sex", seconds / 60, 20, "min")
        yield under("Fisher test, one fold a sex, memory", gigabytes, 4, "GB")
        if full:
            seconds, gigabytes = experiment(manifest, "null")
            yield Figure("Fisher test, all 31 folds", f"{seconds / 60:.3g} min")
            yield under("Fisher test, all 31 folds, memory", gigabytes, 4, "GB")


if __name__ == "__main__":
    for figure in measure(None, full=True):
        print(f"{figure.work}: {figure.ours}", flush=True)

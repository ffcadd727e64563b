"""IS09 beside the opensmile package: speed per core, agreement, and memory on a long recording."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import opensmile
import soundfile
import soxr
import torch

from scripts.bench import Figure, best_seconds, seconds_and_gigabytes, speed_up, under
from ser_transfer.features import IS09

TWO_HOURS = """
import numpy as np
from ser_transfer.features import IS09
IS09(device="cpu").transform([np.resize(np.linspace(-0.5, 0.5, 90, dtype="f4"), 7200 * 16000)])
"""


def measure(data_dir: Path | None) -> Iterator[Figure]:
    # First, because a child's peak counts the memory that this process holds when it starts.
    _, gigabytes = seconds_and_gigabytes([sys.executable, "-c", TWO_HOURS])
    yield under("IS09, memory for a two-hour recording of 0.46 GB", gigabytes, 1.5, "GB")

    signals = recordings(data_dir) if data_dir else generated()
    hours = sum(map(len, signals)) / IS09.rate / 3600
    work = f"IS09, {hours:.1f} h of {'speech' if data_dir else 'generated audio'}"
    smile = opensmile.Smile(opensmile.FeatureSet.IS09, opensmile.FeatureLevel.Functionals)
    theirs: list[np.ndarray] = []
    peer = best_seconds(lambda: theirs.extend(smile(x, IS09.rate).ravel() for x in signals), 1)

    on_cpu, threads = partial(IS09(device="cpu").transform, signals), torch.get_num_threads()
    torch.set_num_threads(1)
    yield speed_up(f"{work}, one core", best_seconds(on_cpu), peer, target=4)
    torch.set_num_threads(threads)
    if threads > 1:
        yield Figure(f"{work}, {threads} threads", f"{best_seconds(on_cpu):.3g} s")
    if data_dir:
        yield from agreement(on_cpu(), np.stack(theirs))


def agreement(ours: np.ndarray, theirs: np.ndarray) -> Iterator[Figure]:
    varies = theirs.std(0) > 0
    names = np.array(IS09().names)[varies]
    r = np.array([np.corrcoef(ours[:, i], theirs[:, i])[0, 1] for i in np.flatnonzero(varies)])
    is_pitch = np.char.startswith(names, "F0") | np.char.startswith(names, "voiceProb")
    is_position = np.char.endswith(names, "Pos")
    for what, value, target in [
        ("energy, MFCC and zero crossings, lowest", r[~is_pitch & ~is_position].min(), 0.999),
        ("their positions, lowest", r[~is_pitch & is_position].min(), 0.99),
        ("voicing and F0, median", np.median(r[is_pitch]), 0.95),
    ]:
        work = f"IS09, correlation with opensmile: {what}"
        yield Figure(work, f"{value:.6f}", target=f"{target}", met=bool(value >= target))


def recordings(data_dir: Path) -> list[np.ndarray]:
    signals = []
    for corpus in ("emodb", "ravdess", "nemo"):
        for path in sorted((data_dir / corpus).rglob("[!.]*")):
            if path.suffix.lower() in (".wav", ".flac"):
                samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
                mono = soxr.resample(samples.mean(1), rate, IS09.rate)
                # opensmile wraps samples of 1.0 and above round to negative.
                signals.append(mono.clip(-1, 32_767 / 32_768))
    return signals


def generated() -> list[np.ndarray]:
    """Bursts of a buzz in noise, voiced about half the time."""
    rng = np.random.default_rng(0)
    signals = []
    for seconds in rng.uniform(1, 5, 600):
        time = np.arange(0, seconds, 1 / IS09.rate)
        buzz = (rng.uniform(130, 300) * time % 1 - 0.5) * (np.sin(12 * time) > 0)
        signals.append((0.3 * buzz + rng.normal(0, 0.002, len(time))).astype(np.float32))
    return signals

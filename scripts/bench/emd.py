"""EMD beside EMD-signal: speed per core, agreement, growth with the window, and memory."""

import os
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import PyEMD
import soundfile
from scipy.signal import lfilter

from scripts.bench import Figure, best_seconds, seconds_and_gigabytes, speed_up, under
from ser_transfer.core.cores import cores
from ser_transfer.emd import EMD, STREAMS, EqualCounts, GaussianSearch, MultinomialSearch
from ser_transfer.emd.envelopes import ENVELOPES
from ser_transfer.emd.stopping import RULES

WINDOW, SAMPLES = 5000, 1_000_000
FIXED = EMD(stop="fixed", max_imfs=8, max_sifts=10)
FIRST_CALL = "from ser_transfer.emd import decompose; decompose([0, 1, 0, 1, 0])"
AN_HOUR = """
import numpy as np
from ser_transfer.emd import EMD
x = np.random.default_rng(0).standard_normal(3600 * 16000, dtype="f4")
for rows in EMD(stop="fixed", max_sifts=10).blocks(x): pass
"""


def measure(data_dir: Path | None) -> Iterator[Figure]:
    # First, because a child's peak counts the memory that this process holds when it starts.
    _, gigabytes = seconds_and_gigabytes([sys.executable, "-c", AN_HOUR])
    yield under("EMD, memory for an hour at 16 kHz, with its 0.23 GB of input", gigabytes, 1, "GB")
    with tempfile.TemporaryDirectory() as empty:
        command = ["env", f"NUMBA_CACHE_DIR={empty}", sys.executable, "-c", FIRST_CALL]
        for state in ("compiling", "cached"):
            seconds, _ = seconds_and_gigabytes(command)
            yield Figure(f"EMD, import and first call, {state}", f"{seconds:.3g} s")

    x = speech(data_dir) if data_dir else generated()
    threads = cores()
    if threads > 1:
        yield per_window(f"EMD, 8 IMFs of 10 sifts, {threads} threads", FIXED, x)
    os.environ["NUMBA_NUM_THREADS"] = "1"
    yield from beside_emd_signal(x, "speech" if data_dir else "generated audio")
    for name in ENVELOPES:
        yield per_window(f"EMD, envelope={name}", FIXED.clone(envelope=name), x)
    for name in RULES:
        yield per_window(f"EMD, 10 IMFs of up to 50 sifts, stop={name}", EMD(stop=name), x)
    for window in (500, 50_000, SAMPLES):
        yield per_window(f"EMD, window={window:,}", FIXED.clone(window=window), x)

    segments = EMD().streams(x, STREAMS[:3]).reshape(3, -1, WINDOW).swapaxes(0, 1)
    for partition in (EqualCounts(), MultinomialSearch(), GaussianSearch()):
        seconds = best_seconds(partial(partition.band_limited, segments)) / len(segments)
        work = f"Band-limited IMFs of a segment, {type(partition).__name__}"
        yield Figure(work, f"{1000 * seconds:.3g} ms")


def per_window(work: str, emd: EMD, x: np.ndarray) -> Figure:
    seconds = best_seconds(partial(emd.decompose, x)) * WINDOW / len(x)
    return Figure(f"{work}, per {WINDOW:,} samples", f"{1000 * seconds:.3g} ms")


def beside_emd_signal(x: np.ndarray, source: str) -> Iterator[Figure]:
    windows, reference = x.reshape(-1, WINDOW)[::4], PyEMD.EMD(FIXE=FIXED.max_sifts)
    theirs: list[np.ndarray] = []
    peer = best_seconds(lambda: theirs.extend(reference(w, max_imf=8) for w in windows), 2)
    ours = best_seconds(lambda: [FIXED.decompose(w) for w in windows])
    work = f"EMD, {len(windows)} windows of {source}, 8 IMFs of 10 sifts, one core"
    yield speed_up(work, ours, peer, target=40)

    middle = np.s_[:3, WINDOW // 10 : -WINDOW // 10]
    lowest = min(
        np.corrcoef(FIXED.decompose(window)[middle], imfs[middle]).diagonal(3).min()
        for window, imfs in zip(windows, theirs, strict=False)
    )
    work = "EMD, correlation of IMFs 1 to 3 with EMD-signal's, lowest"
    yield Figure(work, f"{lowest:.6f}", target="0.99", met=bool(lowest >= 0.99))


def speech(data_dir: Path) -> np.ndarray:
    """One window from the middle of each of 200 recordings of EMO-DB."""
    paths = sorted((data_dir / "emodb").rglob("[!.]*.wav"))[::2][: SAMPLES // WINDOW]
    signals = (soundfile.read(path)[0] for path in paths)
    return np.concatenate([x[len(x) // 2 :][:WINDOW] for x in signals])


def generated() -> np.ndarray:
    return lfilter([0.05], [1, -1.3, 0.6], np.random.default_rng(0).normal(size=SAMPLES))

"""The cepstral families beside spafe, and kernel tuning beside scikit-learn, on one core."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC
from spafe.features import bfcc, gfcc, lfcc, lpc, mfcc, msrcc, ngcc, psrcc, rplp
from threadpoolctl import threadpool_limits

from scripts.bench import Figure, best_seconds, speed_up
from ser_transfer.classify import MKLSVM
from ser_transfer.classify.folds import inner_folds
from ser_transfer.dsp.families import BANDS, PERCEPTUAL_BANDS
from ser_transfer.features import Cepstra

RATE, SAMPLES, SIGNALS = 44_100, 60_000, 40
BANKED = {"nfft": 2048, "nfilts": BANDS}
PERCEPTUAL = {"nfft": 2048, "nfilts": PERCEPTUAL_BANDS, "pre_emph": True}
PEERS: dict[str, Any] = {
    "mfcc": partial(mfcc.mfcc, **BANKED),
    "lfcc": partial(lfcc.lfcc, **BANKED),
    "bfcc": partial(bfcc.bfcc, **BANKED),
    "gfcc": partial(gfcc.gfcc, **BANKED),
    "imfcc": partial(mfcc.imfcc, high_freq=RATE / 2, **BANKED),
    "lpc": lpc.lpc,
    "lpcc": lpc.lpcc,
    "msrcc": partial(msrcc.msrcc, **BANKED),
    "ngcc": partial(ngcc.ngcc, **BANKED),
    "plp": partial(rplp.plp, **PERCEPTUAL),
    "psrcc": partial(psrcc.psrcc, **BANKED),
    "rplp": partial(rplp.rplp, **PERCEPTUAL),
}


def measure(data_dir: Path | None) -> Iterator[Figure]:
    """On generated inputs: the cost of a cepstrum does not depend on the samples."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with threadpool_limits(1):
        yield from families()
        yield tuning()
    torch.set_num_threads(threads)


def families() -> Iterator[Figure]:
    signals = list(np.random.default_rng(0).normal(0, 0.1, (SIGNALS, SAMPLES)).astype(np.float32))
    thesis = Cepstra(rate=RATE, length=SAMPLES, frame=1102, hop=441, pool=False)
    for name, peer in PEERS.items():
        ours = thesis.clone(families=[name], energy=False, trim_db=None, fit="crop")
        yield speed_up(
            f"{name.upper()}, {SIGNALS} signals of {SAMPLES:,} samples, beside spafe",
            best_seconds(partial(ours.transform, signals)),
            best_seconds(lambda peer=peer: [peer(x, RATE) for x in signals], 2),  # type: ignore[misc]
            target=5,
        )


def tuning(blocks: int = 60, width: int = 134, rows: int = 200) -> Figure:
    y = np.arange(rows) % 2
    X = np.random.default_rng(0).normal(0.15 * y[:, None], 1, (rows, blocks * width))
    spans = {f"{i % 5}/{i}": (i * width, (i + 1) * width) for i in range(blocks)}
    ours = MKLSVM(kernels=["rbf"], blocks=spans).fit(X, y)  # type: ignore[arg-type]
    folds = PredefinedSplit(inner_folds(y, None, ours.folds))
    theirs = []

    def search() -> None:
        for block, span in spans.items():
            svc = SVC(gamma=ours.members_[f"{block}:rbf"].terms[0].kernel.gamma)
            grid = GridSearchCV(svc, {"C": ours.costs}, cv=folds).fit(X[:, slice(*span)], y)
            theirs.append(grid.best_score_ - ours.members_[f"{block}:rbf"].accuracy)

    peer = best_seconds(search, 1)
    work = f"Tuning {blocks} RBF SVMs on {rows} examples, beside scikit-learn's grid search"
    return speed_up(work, best_seconds(lambda: ours.fit(X, y)), peer, 2, np.mean(theirs) < 0.002)

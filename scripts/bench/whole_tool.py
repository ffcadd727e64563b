"""Whole commands against nkululeko, and the overheads of tracking, sweeps and prediction."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.bench import SER, Figure, seconds_and_gigabytes, speed_up, under
from tests.corpora.libraries import library, option

# `make bench` installs it, in an environment of its own.
NKULULEKO = Path(sys.prefix) / "nkululeko" / "bin" / "python"
EXPERIMENT = """
[EXP]
root = ./
name = peer
[DATA]
databases = ['emodb', 'ravdess']
emodb = emodb.csv
emodb.type = csv
emodb.absolute_path = True
emodb.split_strategy = train
ravdess = ravdess.csv
ravdess.type = csv
ravdess.absolute_path = True
ravdess.split_strategy = test
target = emotion
labels = ['anger', 'happiness', 'neutral', 'sadness']
[FEATS]
type = ['os']
scale = standard
[MODEL]
type = svm
n_jobs = 2
"""


def seconds(*command: object) -> float:
    return seconds_and_gigabytes([*map(str, command)])[0]


def peer_command(data_dir: Path) -> list[object]:
    for name in ("emodb", "ravdess"):
        table = option("labels", "four").apply(library(data_dir, Path("cache")).load([name]))
        columns = {"path": "file", "label": "emotion", "speaker": "speaker", "sex": "gender"}
        table["speaker"] = name + table["speaker"]
        table[list(columns)].rename(columns=columns).to_csv(f"{name}.csv", index=False)
    Path("peer.ini").write_text(EXPERIMENT)
    return [NKULULEKO, "-m", "nkululeko.nkululeko", "--config", "peer.ini"]


def measure(data_dir: Path | None) -> Iterator[Figure]:
    if not data_dir:
        return
    data_dir = data_dir.absolute()
    pair = [*SER, "source=emodb", "target=ravdess", "labels=four", f"data_dir={data_dir}"]
    plain = [*pair, "adapter=none"]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        cold = seconds(*plain)
        warm = min(seconds(*plain, f"seed={seed}", "tracking=none") for seed in (1, 2, 3))
        tracked = min(seconds(*plain, f"seed={seed}") for seed in (4, 5, 6))
        if NKULULEKO.exists():
            peer = peer_command(data_dir)
            work = "EMO-DB to RAVDESS, whole command"
            yield speed_up(f"{work}, cold, new MLflow store; nkululeko", cold, seconds(*peer), 3)
            again = min(seconds(*peer) for _ in range(3))
            yield speed_up(f"{work}, warm, untracked; nkululeko", warm, again, 1)
        yield under("what MLflow adds to it", tracked - warm, 2, "s")

        sweep = seconds(*plain, "-m", "seed=range(100)", "trials=1", "tracking=none")
        yield under("a cell of a sweep of 100 such runs, fit included", sweep / 100, 0.4, "s")
        seconds(*pair, "task=fit", "features=is09", "out=run")
        files = sorted(data_dir.glob("emodb/**/*.wav"))[:3]
        predict = [*SER, "task=predict", "model=run/model"]
        one = min(seconds(*predict, f"target={file}") for file in files)
        yield under("task=predict on one file, IS09", one, 3, "s")

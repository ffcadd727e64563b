"""Kills, full disks and crowds. Forked children skip the seconds that imports take."""

import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from ser_transfer.cli import main

KILLS = int(os.environ.get("KILLS", 5))
IDLE = """
import os, pathlib, time
from filelock import FileLock
from ser_transfer.adapt import Adapter

class Idle(Adapter):
    def fit_adapt(self, source, target):
        with FileLock(f"{os.getpid()}.busy"):
            time.sleep(40)
            pathlib.Path(f"{os.getpid()}.done").touch()
"""

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


@pytest.fixture
def line(synthetic, manifest):
    sides = f"source={manifest(synthetic['a'], 'a.csv')} target={manifest(synthetic['b'])}"
    return f"{sides} adapter=adae adapter.hidden=32 adapter.max_iter=40 trials=3 device=cpu"


def start(line, prepare=lambda: None):
    def child():
        prepare()
        sys.exit(main(line.split()))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    return process


def finish(process):
    process.join(120)
    process.kill()
    return process.exitcode


@pytest.fixture(autouse=True)
def one_thread():
    """OpenMP's threads do not survive a fork."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def test_a_killed_run_ends_like_an_uninterrupted_one(cli, line):
    expected = cli(f"{line} cache_dir=first").predictions
    began = time.monotonic()
    assert finish(start(f"{line} tracking=none cache_dir=timed out=timed")) == 0
    moments = (
        (time.monotonic() - began)
        * (np.arange(KILLS) + np.random.default_rng(0).random(KILLS))
        / KILLS
    )
    endings = []
    for index, moment in enumerate(moments):
        process = start(f"{line} tracking=none cache_dir=cache{index} out=out{index}")
        time.sleep(moment)
        process.kill()
        endings.append(finish(process))
        assert cli(f"{line} cache_dir=cache{index}", out=f"out{index}").predictions.equals(expected)
    assert -signal.SIGKILL in endings


def test_ctrl_c_exits_cleanly(cli, line, monkeypatch):
    monkeypatch.setattr(
        "ser_transfer.adapt.lbfgs.minimize", lambda *_: signal.raise_signal(signal.SIGINT)
    )
    run = cli(f"{line} cache_dir=own", status=130)
    assert "Interrupted" in run.stderr
    assert list(run.out.glob("[!.]*")) == []


def test_a_full_disk_leaves_the_earlier_result_whole(cli, line, synthetic, manifest):
    out = cli(f"{line} cache_dir=own").out
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    manifest(synthetic["b"][:150])
    cli(f"{line} cache_dir=own", out="elsewhere")  # so that only the results are left to write
    full = start(
        f"{line} tracking=none cache_dir=own out=out",
        lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert finish(full) == 2
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


def test_a_full_disk_leaves_the_earlier_model_and_its_record(cli):
    fit = "task=fit source=synthetic_a target=synthetic_b features=is09 overwrite=true"
    out = cli(f"{fit} adapter=none").out
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    full = start(
        f"{fit} adapter=dae adapter.max_iter=1 cache_dir=own out=out",
        lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert finish(full) == 2
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before


def test_of_two_runs_into_one_folder_one_is_refused(cli, line):
    runs = [start(f"{line} tracking=none cache_dir=own out=out seed={seed}") for seed in (0, 1)]
    endings = list(map(finish, runs))
    assert sorted(endings) == [0, 2]
    assert f"seed: {endings.index(0)}" in Path("out/config.yaml").read_text()


def test_a_killed_sweep_takes_its_workers_along(tmp_path):
    (tmp_path / "idle.py").write_text(IDLE)
    words = "-m source=synthetic_a target=synthetic_b tracking=none adapter=none seed=0,1"
    words += " adapter._target_=idle.Idle hydra/launcher=joblib hydra.launcher.n_jobs=2"
    sweep = subprocess.Popen([sys.executable, "-m", "ser_transfer", *words.split()], cwd=tmp_path)
    try:
        while not (locks := list(tmp_path.glob("*.busy"))):
            assert sweep.poll() is None
            time.sleep(0.1)
    finally:
        sweep.kill()
        sweep.wait()
    with FileLock(locks[0], timeout=20):  # its worker holds it for as long as it lives
        assert not list(tmp_path.glob("*.done"))


def test_output_that_is_not_utf_8_is_no_fault(tmp_path, cache_dir):
    words = f"source=synthetic_a target=synthetic_b trials=1 tracking=none cache_dir={cache_dir}"
    run = subprocess.run(
        [sys.executable, "-m", "ser_transfer", *words.split(), "out=結果"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr
    assert b"UAR" in run.stdout


def test_eight_jobs_at_once_share_a_cold_cache_and_a_new_database(tmp_path, monkeypatch):
    from mlflow import MlflowClient

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    line = "source=synthetic_a target=synthetic_b adapter=none trials=1 device=cpu"
    assert [*map(finish, [start(f"{line} seed={seed}") for seed in range(8)])] == [0] * 8
    client = MlflowClient(f"sqlite:///{tmp_path}/outputs/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name("ser_transfer").experiment_id])
    assert [run.info.status for run in runs] == ["FINISHED"] * 8
    assert len({run.data.metrics["uar"] for run in runs}) == 1

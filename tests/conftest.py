import json
import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest

from ser_transfer.cli import main

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
# `make test ARGS=...` is meant for pytest, not for the make targets that tests run.
for name in ("ARGS", "MAKEFLAGS"):
    os.environ.pop(name, None)
REAL_DATA = Path(os.environ.get("DATA_DIR", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def real_data():
    if not all((REAL_DATA / name).is_dir() for name in ("emodb", "ravdess", "nemo")):
        pytest.skip("needs EMO-DB, RAVDESS and nEMO: set DATA_DIR to the folder that holds them")
    return REAL_DATA.absolute()


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def three_cores(monkeypatch):
    """Workers and threads, though the suite keeps each process to one core."""
    monkeypatch.setattr("ser_transfer.core.cores.cores", lambda: 3)
    warnings.filterwarnings("ignore", "This DataLoader will create")


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    out: Path

    @property
    def rows(self):
        return json.loads((self.out / "results.json").read_text())["rows"]

    @property
    def predictions(self):
        return pd.read_csv(
            self.out / "predictions.csv", keep_default_na=False, dtype={"speaker": str}
        )


@pytest.fixture
def cli(tmp_path, cache_dir, monkeypatch, capsys):
    """Runs the command line in an empty folder, and checks its exit status.

    `line` is split at spaces; each of `words` is passed as it is.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, *words, out="out", status=0):
        defaults = ["tracking=none", f"cache_dir={cache_dir}", f"out={out}"]
        capsys.readouterr()
        result = Run(main([*defaults, *line.split(), *words]), *capsys.readouterr(), tmp_path / out)
        assert result.status == status, result.stderr
        return result

    return run

import json
import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest
import torch

import ser_transfer
from ser_transfer.cli import main
from ser_transfer.core import code
from ser_transfer.core.device import resolve_device
from ser_transfer.core.errors import UserError
from tests.corpora.libraries import library
from tests.emulated_gpu import emulated_gpus

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
REAL_DATA = Path(os.environ.get("DATA_DIR", Path(__file__).parents[1] / "data"))
# `make test ARGS=...` is meant for pytest, not for the make targets that tests run.
for name in ("ARGS", "MAKEFLAGS"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session")
def real_data():
    if not all((REAL_DATA / name).is_dir() for name in ("emodb", "ravdess", "nemo")):
        pytest.skip("needs EMO-DB, RAVDESS and nEMO: set DATA_DIR to the folder that holds them")
    return REAL_DATA.absolute()


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def synthetic(cache_dir):
    """The utterance tables of the two synthetic corpora."""
    corpora = library(cache_dir / "nowhere", cache_dir)
    return {side: corpora.load([f"synthetic_{side}"]) for side in "ab"}


@pytest.fixture(scope="session")
def ready():
    """The model that ships in the package, whose encoder downloads on first use."""
    try:
        return ser_transfer.load()
    except UserError as error:
        if "download" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture
def three_cores(monkeypatch):
    """Workers and threads, though the suite keeps each process to one core."""
    monkeypatch.setattr("ser_transfer.core.cores.cores", lambda: 3)
    warnings.filterwarnings("ignore", "This DataLoader will create")


@pytest.fixture
def gpu():
    """A real card where there is one, and otherwise an emulated one, which must then be used."""
    if torch.cuda.is_available():
        yield
        return
    with emulated_gpus() as cards:
        resolve_device("cuda")
        before = cards.operations
        yield
    assert cards.operations > before


@pytest.fixture
def edit_source(monkeypatch):
    """Makes a file of the package read as if a line had been added to it."""

    def forget():
        code.code_version.cache_clear()
        code._read.cache_clear()

    def edit(name, line="EDITED = True"):
        read, added = Path.read_bytes, {code.PACKAGE / name: f"\n{line}\n".encode()}
        monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + added.get(path, b""))
        forget()

    yield edit
    forget()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "gpu" in item.fixturenames:
            item.add_marker("gpu")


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
        assert status in (result.status, None), result.stderr
        return result

    return run

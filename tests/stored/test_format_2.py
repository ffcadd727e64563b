"""format_2.zip was written when that format was new. It is never made again, only read."""

import zipfile
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile

import ser_transfer
from ser_transfer.core.serialization import PACKAGES
from tests.audio.voices import RATE, conversation


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    zipfile.ZipFile(Path(__file__).with_name("format_2.zip")).extractall(folder)
    return folder


@pytest.mark.parametrize("name", ["auto", "dae"])
def test_a_model_predicts_what_it_did(stored, tmp_path, name):
    call = conversation([(1, 3, 0), (3.4, 5, 1), (5.4, 8, 0)], 9)
    soundfile.write(tmp_path / "call.wav", call, RATE, "FLOAT")
    model = ser_transfer.load(stored / "models" / name)
    columns = ["start", "end", "channel", *model.classes]
    found = model.predict(tmp_path / "call.wav")[columns].astype(float)
    expected = pd.read_csv(stored / "models" / name / "expected.csv")[columns]
    np.testing.assert_allclose(found, expected, atol=0.04)


def test_a_result_gives_the_table_that_it_did(stored, cli):
    folder = stored / "results" / "matrix"
    expected = (folder / "table.md").read_text()
    (folder / "table.md").unlink()
    cli("task=report", out=folder)
    assert (folder / "table.md").read_text() == expected
    assert (folder / "figure.png").stat().st_size > 5000


def test_no_two_packages_export_one_kind():
    names = [name for p in PACKAGES for name in import_module(f"ser_transfer.{p}").__all__]
    assert len(names) == len(set(names))

"""format_1.zip was written by the first release. It is never made again, only read."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile

import ser_transfer
from ser_transfer.core.serialization import class_of, kind_in_format_1

ARCHIVE = zipfile.Path(Path(__file__).with_name("format_1.zip"))


def names(folder):
    return sorted(entry.name for entry in (ARCHIVE / folder).iterdir())


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    ARCHIVE.root.extractall(folder)
    return folder


def write_chirps(folder):
    times = np.arange(8000) / 16_000
    for pitch in (110, 170, 260):
        harmonics = sum(np.sin(2 * np.pi * k * pitch * times * (1 + times)) / k for k in (1, 2, 5))
        soundfile.write(folder / f"{pitch}.wav", pitch / 2000 * harmonics * times, 16_000)
    return sorted(folder.glob("*.wav"))


def test_every_class_that_a_file_may_name_keeps_its_settings():
    for name, settings in json.loads((ARCHIVE / "classes.json").read_text()).items():
        assert set(settings) <= set(class_of(kind_in_format_1(name)).__dataclass_fields__), name


@pytest.mark.parametrize("name", names("models"))
def test_a_model_predicts_what_it_did(stored, tmp_path, name):
    model = ser_transfer.load(stored / "models" / name)
    expected = pd.read_csv(stored / "models" / name / "expected.csv")
    found = model.predict(write_chirps(tmp_path))
    np.testing.assert_allclose(found[model.classes], expected[model.classes], atol=0.02)


def test_a_model_has_a_summary_and_is_not_scored_on_its_source(stored, cli):
    model = f"model={stored / 'models/auto'}"
    out = cli(f"task=predict {model} target=synthetic_b:test audio=none", out="p").out
    assert (pd.read_csv(out / "summary.csv")["seconds"] > 0).all()
    assert "NaN" not in (out / "report.html").read_text()
    [row] = cli(f"{model} target=synthetic_a").rows
    assert row["n_taught"] == row["n_test"] == 80


@pytest.mark.parametrize("name", names("results"))
def test_a_result_gives_the_table_that_it_did(stored, cli, name):
    folder = stored / "results" / name
    expected = (folder / "table.md").read_text()
    (folder / "table.md").unlink()
    cli("task=report", out=folder)
    assert (folder / "table.md").read_text() == expected
    assert (folder / "figure.png").stat().st_size > 5000

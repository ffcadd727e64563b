import json
import shutil

import numpy as np
import pytest
import soundfile

import ser_transfer
from ser_transfer.adapt import Adapter
from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from tests.options import stages

FIT = "task=fit source=synthetic_a features=is09"
CLASSES = ["anger", "happiness", "neutral", "sadness"]
MAPPING = [n for n, a in stages("adapter", Adapter).items() if not a.needs_target_labels]


@pytest.fixture
def model(cli):
    return cli(f"{FIT} target=synthetic_b adapter=none", out="run").out / "model"


@pytest.mark.parametrize("adapter", [*MAPPING, "auto"])
def test_a_stored_model_of_any_adapter_labels_each_clip_by_itself(
    cli, synthetic, manifest, adapter
):
    target = manifest(synthetic["b"], columns=["path"])
    method = f"target={target} adapter={adapter} priors=equal"
    if adapter in ("dae", "shla", "adae", "dae_nn"):
        method += " adapter.hidden=64 adapter.max_iter=10"
    fitted = cli(f"{FIT} {method}", out="run")
    assert {path.name for path in (fitted.out / "model").iterdir()} == {
        "model.json",
        "arrays.safetensors",
    }

    rows = cli(f"task=predict model=run/model target={target}", status=2).predictions
    rows = rows.merge(synthetic["b"][["path", "label"]]).query("problem == ''")
    assert len(rows) > 140
    assert (rows["predicted"] == rows["label"]).mean() > 0.38  # chance is 0.25 ± 0.035
    probabilities = rows[CLASSES].astype(float)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-4)

    alone = ser_transfer.load(fitted.out / "model").predict([rows["path"].iloc[9]])
    np.testing.assert_allclose(alone[CLASSES], probabilities[9:10], atol=1e-4)


def test_the_model_carries_its_sources_licences(cli, real_data):
    run = cli(
        "task=fit source=ravdess:test:male target=synthetic_b adapter=none features=is09",
        f"data_dir={real_data}",
    )
    assert "CC BY-NC-SA 4.0" in run.stdout
    assert ser_transfer.load(run.out / "model").about["licences"] == {"ravdess": "CC BY-NC-SA 4.0"}


def test_bad_files_get_a_reason_and_the_others_a_label(cli, model, synthetic, tmp_path):
    calls = tmp_path / "calls"
    calls.mkdir()
    shutil.copy(synthetic["b"]["path"][0], calls / "good.wav")
    soundfile.write(calls / "silent.wav", np.zeros(16_000), 16_000)
    soundfile.write(calls / "tiny.wav", np.linspace(-1, 1, 50), 16_000)
    soundfile.write(calls / "vacant.wav", np.random.default_rng(0).normal(0, 1e-3, 8_000), 8_000)
    (calls / "unreadable.wav").write_text("not audio")
    run = cli(f"task=predict model={model} target=calls", status=2)
    good, *bad = run.predictions.itertuples()
    assert (good.predicted in CLASSES, good.problem) == (True, "")
    assert [(row.predicted, row.anger) for row in bad] == [("", "")] * 4
    assert [row.problem[:6] for row in bad[:2]] == ["silent", "too sh"]
    assert bad[-1].problem == "no speech found"
    assert "unreadable.wav" in run.stderr
    from_python = ser_transfer.load(model).predict(calls)
    columns = ["path", "predicted", "problem"]
    assert from_python[columns].to_numpy().tolist() == run.predictions[columns].to_numpy().tolist()


def test_copies_of_a_recording_count_once(cli, synthetic, tmp_path):
    (tmp_path / "calls").mkdir()
    for index in range(24):
        shutil.copy(synthetic["b"]["path"][index % 2], tmp_path / f"calls/{index}.wav")
    run = cli(f"{FIT} target=calls")
    assert "22 copies" in run.stderr
    assert "(2, where 20 are needed)" in run.stdout
    assert "no class shares" in run.stdout


def test_a_source_of_one_speaker_and_many_classes_fits_with_advice(cli, synthetic, manifest):
    source = manifest(synthetic["a"].assign(speaker="anna", label=[*CLASSES, "fear"] * 32))
    run = cli(f"task=fit source={source} target=synthetic_b features=is09")
    assert "labels=four" in run.stdout


def test_a_model_on_features_that_have_changed_is_refused(model, monkeypatch):
    extractor = ser_transfer.load(model).extractor
    monkeypatch.setattr(type(extractor), "version", extractor.version + 1)
    with pytest.raises(UserError, match="computes differently"):
        ser_transfer.load(model)


def test_a_long_call_gets_a_row_for_each_turn_of_one_side(cli, model, real_data, tmp_path):
    turns = [load_audio(path, 16_000) for path in sorted(real_data.glob("emodb/wav/03a0[12]*"))[:4]]
    call = np.random.default_rng(0).normal(0, 1e-3, (40 * 16_000, 2))
    starts = [(2, 0), (11, 1), (20, 0), (31, 0)]
    for (second, side), turn in zip(starts, turns, strict=True):
        call[second * 16_000 :][: len(turn), side] += turn
    soundfile.write(tmp_path / "call.wav", call, 16_000)

    for channel, expected in [("0", [2, 20, 31]), ("1", [11]), ("mix", [2, 11, 20, 31])]:
        rows = cli(
            f"task=predict model={model} target=call.wav channel={channel}", out=f"side {channel}"
        ).predictions
        np.testing.assert_allclose(rows["start"], expected, atol=0.4)
        assert (rows["end"] - rows["start"]).between(1, 3).all()
        assert rows["predicted"].isin(CLASSES).all()


def test_predicting_into_the_folder_of_the_fit_keeps_both_records(cli, model):
    out = cli(f"task=predict model={model} target=synthetic_a", out="run").out
    assert "task: fit" in (out / "config.yaml").read_text()
    assert "task: predict" in (out / "config-predict.yaml").read_text()


@pytest.mark.parametrize(
    ("file", "harm", "said"),
    [
        ("arrays.safetensors", lambda content: content[:-4] + b"\1\2\3\4", "damaged"),
        ("arrays.safetensors", lambda content: b"", "damaged"),
        ("model.json", lambda content: content[:100], "damaged"),
        ("model.json", lambda content: content.replace(b"anger", b"fear"), "damaged"),
        ("model.json", lambda content: content.replace(b'"format": 2', b'"format": 3'), "newer"),
    ],
)
def test_a_damaged_or_newer_model_is_refused_by_name(model, file, harm, said):
    (model / file).write_bytes(harm((model / file).read_bytes()))
    with pytest.raises(UserError, match=said) as error:
        ser_transfer.load(model)
    assert str(model) in str(error.value)


@pytest.mark.parametrize(
    ("name", "said"), [("os:system", "damaged"), ("antigravity:X", "may not import")]
)
def test_loading_a_model_runs_no_code(model, monkeypatch, name, said):
    monkeypatch.setattr("ser_transfer.model.folder._checksum", lambda *_: "forged")
    description = json.loads((model / "model.json").read_text()) | {"checksum": "forged"}
    description["stages"]["adapter"]["kind"] = name
    (model / "model.json").write_text(json.dumps(description))
    with pytest.raises(UserError, match=said):
        ser_transfer.load(model)

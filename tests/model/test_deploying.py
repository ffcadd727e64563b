import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile
import torch

import ser_transfer
from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.model.graph import Graph

ALONE = """
import json, sys, numpy, onnxruntime
session = onnxruntime.InferenceSession(sys.argv[1])
signals = numpy.load(sys.argv[2]).values()
found = [session.run(["probabilities"], {"signal": x[None]})[0].tolist() for x in signals]
print(json.dumps([session.get_modelmeta().custom_metadata_map, found]))
"""


@pytest.fixture(scope="module")
def model(cache_dir):
    return ser_transfer.fit("synthetic_a", "synthetic_b", features="is09", cache_dir=cache_dir)


@pytest.fixture(scope="module")
def tiny(ready, synthetic, cache_dir):
    def fit(labels=0, **settings):
        target = synthetic["b"][["path", "label"]].sample(60, random_state=0)
        target = target.assign(label=target["label"].where(np.arange(60) < labels, ""))
        source = synthetic["a"][["path", "label", "speaker"]][::3]
        return ser_transfer.fit(
            source, target, features="whisper_tiny", cache_dir=cache_dir, **settings
        )

    return fit


def test_audio_from_memory_is_heard_as_its_file_is(model, synthetic, tmp_path):
    whole, rate = soundfile.read(synthetic["a"]["path"][0], dtype="int16")
    soundfile.write(path := tmp_path / "a.wav", whole, rate)
    (tmp_path / "list.csv").write_text("path\na.wav\n")
    expected, x = model.predict(path).drop(columns="path"), whole / 2**15
    assert expected["predicted"].ne("").all()
    arrays = [whole, x, x[None], x[:, None], x.tolist(), torch.tensor(x), whole.astype("i4") << 16]
    with path.open("rb") as file:
        found = [model.predict(given) for given in (file, path.read_bytes(), tmp_path / "list.csv")]
    found += [model.predict(array, sample_rate=rate) for array in arrays]
    for rows in found:
        pd.testing.assert_frame_equal(rows.drop(columns="path"), expected)
    assert [rows["path"][0] for rows in found[:3]] == [str(path), "<audio 0>", str(path)]
    mixed = model.predict([x, b"no audio", io.BytesIO(path.read_bytes()), x[:0]], sample_rate=rate)
    assert mixed["path"].tolist() == [f"<audio {number}>" for number in range(4)]
    assert mixed["problem"].ne("").tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    ("audio", "rate", "message"),
    [
        (np.zeros(9), None, "needs its sample_rate"),
        (np.zeros(9), 16, "in hertz"),
        (np.zeros((2, 2, 9)), 16_000, "shape"),
        (np.zeros((99, 99)), 16_000, "99 channels"),
        (b"raw", 16_000, "frombuffer"),
        (io.StringIO(), None, '"rb"'),
        (None, None, "NoneType is no audio"),
    ],
)
def test_what_is_no_audio_is_named(model, audio, rate, message):
    with pytest.raises(UserError, match=message):
        model.predict(audio, sample_rate=rate)


def test_threads_get_what_one_caller_does(model, synthetic, three_cores):
    batches = [synthetic["a"]["path"][start::16].tolist() for start in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(model.predict, batches))
    for rows, batch in zip(together, batches, strict=True):
        pd.testing.assert_frame_equal(rows, model.predict(batch))


@pytest.mark.parametrize(
    "settings",
    [
        {"labels": 8, "priors": {"neutral": 0.9}},
        {"priors": "equal"},
        {"adapter": "coral", "classifier": "linear_svm"},
    ],
)
def test_the_graph_gives_the_probabilities_of_a_lone_turn(tiny, synthetic, settings):
    model = tiny(**settings)
    table = synthetic["b"][::9].assign(speaker="", speaker_name="", corpus="", label="")
    found = model.hear(table)
    X, seconds = found.heard.X, found.heard.table["seconds"].to_numpy(np.float32)
    head = Graph(model).head(torch.tensor(X), torch.tensor(seconds))
    np.testing.assert_allclose(head, found.probabilities, atol=2e-3)


def test_the_file_runs_on_onnxruntime_and_numpy_alone(tiny, synthetic, cli, tmp_path):
    onnxruntime = pytest.importorskip("onnxruntime")
    (model := tiny(priors="equal")).save(tmp_path / "m")
    file = cli("task=export model=m").out / "model.onnx"
    assert str(Path(ser_transfer.__file__).parent).encode() not in file.read_bytes()
    (bare := tmp_path / "bare").mkdir()
    for module in (np, onnxruntime):
        for folder in Path(module.__file__).parents[1].glob(f"{module.__name__}*"):
            (bare / folder.name).symlink_to(folder)
    signals = [load_audio(path, 16_000) for path in synthetic["a"]["path"][::8]]
    odd = [np.zeros(1, "f4"), np.resize(signals[0], 31 * 16_000)]
    np.savez("signals.npz", *signals, *odd)
    command = [sys.executable, "-S", "-c", ALONE, file, "signals.npz"]
    printed = subprocess.check_output(command, env={"PYTHONPATH": str(bare)})

    metadata, found = json.loads(printed)
    assert json.loads(metadata["classes"]) == model.classes
    assert "MIT" in json.loads(metadata["licences"])["whisper-tiny"]
    assert np.shape(found) == (len(signals) + 2, 1, 4)
    np.testing.assert_allclose(np.sum(found, axis=2), 1, atol=1e-5)
    expected = model.predict(signals, sample_rate=16_000)[model.classes].to_numpy()
    assert np.median(np.abs(np.array(found)[:-2, 0] - expected).max(axis=1)) < 0.02


def test_a_model_that_cannot_be_exported_says_why(model, tiny, tmp_path):
    for unfit, why in [
        (model, "features are is09"),
        (tiny(adapter="elm_ae"), "adapter=elm_ae"),
    ]:
        with pytest.raises(UserError, match=why):
            unfit.export(tmp_path / "model.onnx")
    assert not list(tmp_path.iterdir())

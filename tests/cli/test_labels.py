"""Labels of the target in task=fit, and a stored model in task=evaluate."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_fscore_support

import ser_transfer
from ser_transfer.audio import load_audio
from ser_transfer.evaluation.stored import reliability
from ser_transfer.model.validation import wilson

FIT = "task=fit source=synthetic_a features=is09"


@pytest.fixture
def clips(synthetic, tmp_path):
    """A folder `calls` of 48 unlabelled clips, and their table."""
    table = synthetic["b"].sample(frac=1, random_state=0).groupby("label").head(12)
    (tmp_path / "calls").mkdir()
    paths = [f"calls/{number}.wav" for number in range(len(table))]
    for path, copy in zip(table["path"], paths, strict=True):
        shutil.copy(path, tmp_path / copy)
    return table.assign(path=paths).reset_index(drop=True)


def about(run):
    return json.loads((run.out / "model/model.json").read_text())["about"]


def weights(run):
    return (run.out / "model/arrays.safetensors").read_bytes()


def test_labels_count_however_they_are_given(cli, clips, manifest):
    manifest(clips[:12], "some.csv", ["path", "label"])
    manifest(clips[12:], "rest.csv", ["path"])
    manifest(clips.assign(label=clips["label"][:12]), "all.csv", ["path", "label"])
    bare = cli(f"{FIT} target=calls", out="bare")
    assert "labels" not in about(bare)
    assert weights(cli(f"{FIT} target=[calls,some.csv] target_labels=false", out="off")) == weights(
        bare
    )
    predicted = []
    for number, target in enumerate(
        ["[calls,some.csv]", "[some.csv,calls]", "[rest.csv,some.csv]", "all.csv"]
    ):
        run = cli(f"{FIT} target={target}", out=f"fit{number}")
        assert f"learnt from {sum(about(run)['labels'].values())} labels" in run.stdout
        assert "Cross-validated" in run.stdout
        assert about(run)["target_utterances"] == about(bare)["target_utterances"]
        assert weights(run) != weights(bare)
        predicted.append(ser_transfer.load(run.out / "model").predict("calls")["predicted"])
    assert all(other.equals(predicted[0]) for other in predicted[1:])


@pytest.mark.parametrize(
    "more", ["", "priors={neutral:0.7}", "adapter=coral", "adapter=sae adapter.max_iter=5"]
)
def test_a_class_that_the_source_lacks_is_added(cli, synthetic, manifest, more):
    manifest(synthetic["a"].query("label != 'sadness'"), "source.csv")
    table = synthetic["b"].assign(label=synthetic["b"]["label"].replace("sadness", "gloom"))
    given = table.sample(frac=1, random_state=0).groupby("label").head(8)
    used = table.index.isin(given.index) | (table["label"] == "neutral") | ("priors" not in more)
    manifest(table.assign(label=given["label"])[used], columns=["path", "label"])
    run = cli(f"task=fit source=source.csv target=target.csv features=is09 {more}")
    assert "add to the classes: gloom" in run.stdout
    rest = table.drop(given.index)
    rows = ser_transfer.load(run.out / "model").predict(rest["path"], priors="equal")
    rows = rows.assign(label=rest["label"].to_numpy()).query("problem == ''")
    found = (rows["predicted"] == "gloom").groupby(rows["label"] == "gloom").mean()
    assert found[True] > found[False] + 0.2


def test_cross_validation_does_not_see_the_labels_that_it_scores(cli, clips, manifest):
    manifest(clips.assign(label=np.random.default_rng(0).permutation(clips["label"])), "lots.csv")
    manifest(clips, "true.csv")
    by_lot, true = (
        about(cli(f"{FIT} target={n}.csv", out=n))["cross_validation"] for n in ("lots", "true")
    )
    assert by_lot["interval"][0] < 0.25 < true["interval"][0]


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (["calls/0.wav,,,anger", "other.wav,,,anger"], ["line 3", "not in the target"]),
        (["other.wav,,,anger"], ["line 2", "not in the target"]),
        (["calls/gone.wav,,,anger"], ["line 2", "no file"]),
        (["calls/0.wav,,,angr", "calls/1.wav,,,angr"], ["line 2", "line 3", "mean anger?"]),
        (["calls/0.wav,,,Nuetral"], ["line 2", "mean neutral?"]),
        (
            ["calls/0.wav,,,irony", "calls/1.wav,,,irony", "calls/2.wav,,,ironny"],
            ["line 4", "irony?"],
        ),
        (["calls/0.wav,,,sadd", "calls/1.wav,,,sadd"], ["line 3", "mean sadness?"]),
        (["calls/0.wav,,,?", "calls/1.wav,,,?"], ["line 3", "needs a name"]),
        (["calls/0.wav,,,"], ["no labels"]),
        (["calls/0.wav,900,903,anger"], ["line 2", "outside the file"]),
        (["calls/0.wav,,,x"], ["line 2", "two labels"]),
        (["calls/0.wav,,,anger", "calls/0.wav,,,sad"], ["lines 2 and 3"]),
        (
            ["calls/0.wav,0,1,anger", "calls/0.wav,0.1,0.9,sad"],
            ["line 2 says anger", "line 3 says"],
        ),
        (["calls/0.wav,,,anger", "calls/0.wav,0.1,0.9,sad"], ["line 2 says anger", "line 3 says"]),
        (["calls/0.wav,,,anger", "calls/copy.wav,,,sad"], ["same sound", "line 2", "line 3"]),
    ],
)
def test_a_doubtful_correction_is_named_and_nothing_is_fitted(cli, clips, lines, named):
    for copy in ("other.wav", "calls/copy.wav"):
        shutil.copy("calls/0.wav", copy)
    Path("corrections.csv").write_text("\n".join(["path,start,end,label", *lines]))
    run = cli(f"{FIT} target=[calls,corrections.csv] labels=four", status=2)
    assert all(text in run.stderr for text in named), run.stderr
    assert not (run.out / "model").exists()


def test_a_correction_takes_its_turns_place_and_speaker(cli, clips, synthetic):
    first, second = (np.pad(load_audio(p, 16_000), 8000) for p in synthetic["a"]["path"][[0, 50]])
    soundfile.write("calls/long.wav", np.r_[first, second], 16_000)
    middle, length = len(first) / 16_000, len(second) / 16_000
    lines = [
        f"SPEAKER x 1 {a} {b} <NA> <NA> ann <NA> <NA>\n" for a, b in [(0, middle), (middle, length)]
    ]
    Path("calls/long.rttm").write_text("".join(lines))
    Path("one.csv").write_text(f"path,start,end,label\ncalls/long.wav,0.2,{middle},anger\n")
    cli(f"{FIT} target=calls")
    before = cli("task=predict model=out/model target=calls/long.wav", out="p").predictions
    scored = cli("model=out/model target=[calls,one.csv]", out="e").predictions
    assert scored[["speaker", "label"]].to_numpy().tolist() == [["ann", "anger"]]
    assert scored["anger"][0] == pytest.approx(before["anger"][0], abs=0.02)


def test_a_label_holds_for_its_channel_and_moves_with_its_folder(cli, clips, synthetic):
    first, second = (np.pad(load_audio(p, 16_000), 8000) for p in synthetic["a"]["path"][[0, 50]])
    soundfile.write(
        "calls/two.wav", np.c_[np.r_[first, 0 * second], np.r_[0 * first, second]], 16_000
    )
    Path("sides.csv").write_text("path,channel,label\n/moved/calls/two.wav,right,anger\n")
    cli(f"{FIT} target=[calls,sides.csv]")
    both = cli("task=predict model=out/model target=[calls/two.wav,sides.csv]", out="p").predictions
    assert both["channel"].tolist() == [0, 1]
    Path("sides.csv").write_text("path,channel,label\ncalls/two.wav,0,sad\ncalls/two.wav,1,anger\n")
    scored = cli("model=out/model target=sides.csv", out="e")
    assert (scored.rows[0]["n_taught"], scored.predictions["label"].tolist()) == (1, ["sadness"])


def test_a_stored_model_is_scored_as_it_predicts(cli, clips, manifest):
    cli(f"{FIT} target=calls")
    manifest(clips)
    run = cli("model=out/model target=target.csv", out="scored")
    [row], model = run.rows, ser_transfer.load("out/model")
    rows = model.predict("target.csv").assign(label=clips["label"]).query("problem == ''")
    precision, recall, *_ = precision_recall_fscore_support(rows["label"], rows["predicted"])
    assert (row["n_test"], row["n_taught"]) == (len(rows), 0)
    assert list(row["recall_by_class"].values()) == pytest.approx(recall)
    assert list(row["precision_by_class"].values()) == pytest.approx(precision)
    assert "precision" in run.stdout
    assert "reliability curve" in (run.out / "report.html").read_text()
    assert ser_transfer.evaluate(target="target.csv", model=model).scores["uar"][0] == row["uar"]
    assert "By class" in cli("task=report", out="scored").stdout
    assert (
        "does not use adapter="
        in cli("model=out/model target=target.csv adapter=dae", status=2).stderr
    )
    assert "no labels" in cli("model=out/model target=calls", status=2).stderr


def test_audio_that_was_fitted_on_is_left_out(cli, clips, manifest, synthetic):
    manifest(clips[:12], "some.csv")
    taught = sum(about(cli(f"{FIT} target=[calls,some.csv]"))["labels"].values())
    for path in clips["path"][:6]:  # saved again, so that only the sound tells
        soundfile.write(path, 0.5 * load_audio(path, 16_000), 16_000, "PCM_24")
    manifest(pd.concat([clips, synthetic["a"][:5]]))
    run = cli("model=out/model target=target.csv", out="scored")
    assert run.rows[0]["n_taught"] == taught + 5
    assert f"fitted on their labels: {taught + 5}" in run.stdout
    assert {Path(path).stem for path in run.predictions["path"]} <= {*map(str, range(12, 48))}
    assert "nothing left" in cli("model=out/model target=synthetic_a", out="x", status=2).stderr


def test_the_ready_model_knows_its_own_corpora(cli, ready, real_data, manifest):
    own, other = (
        sorted(real_data.glob(files))[:3] for files in ("emodb/**/*W?.*", "ravdess/**/03*")
    )
    manifest({"path": own + other, "label": "anger"}, columns=["path", "label"])
    [row] = cli("target=target.csv").rows
    assert (row["method"], row["n_taught"], row["n_test"]) == ("ready model", 3, 3)


def test_the_summary_adds_up_the_predictions(cli, clips, manifest):
    cli(f"{FIT} target=calls")
    x = np.concatenate([np.pad(load_audio(path, 16_000), 16_000) for path in clips["path"][:12]])
    soundfile.write("long.wav", x, 16_000)
    soundfile.write("silent.wav", 0 * x, 16_000)
    run = cli("task=predict model=out/model target=[silent.wav,long.wav]", status=2)
    rows = run.predictions[1:].astype(
        dict.fromkeys(["start", "end", "anger", "happiness", "sadness"], float)
    )
    silent, spoken = pd.read_csv(run.out / "summary.csv").to_dict("records")
    assert (silent["seconds"], silent["problem"]) == (0, "silent")
    seconds = (rows["end"] - rows["start"]).groupby(rows["predicted"]).sum()
    assert spoken["seconds"] == pytest.approx(seconds.sum())
    assert [spoken[name] for name in seconds.index] == pytest.approx(
        seconds / seconds.sum(), abs=1e-4
    )
    peak = rows[["anger", "happiness", "sadness"]].max(axis=1).max()
    at = rows.set_index("start").loc[spoken["strongest_start"]]
    assert spoken["strongest_probability"] == at[spoken["strongest"]] == peak


def test_reliability_and_its_interval_agree_with_the_libraries():
    rng = np.random.default_rng(0)
    hits = rng.random(300) < (confidence := rng.uniform(0.25, 1, 300))
    accuracy, mean = calibration_curve(hits, confidence, n_bins=10)
    np.testing.assert_allclose(reliability(confidence, hits)[:2], [mean, accuracy])
    expected = binomtest(31, 40).proportion_ci(method="wilson")
    assert wilson(31 / 40, 40) == pytest.approx(expected, abs=1e-4)

import json
import shutil

import numpy as np
import pytest
import yaml
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from ser_transfer.adapt import Adapter
from ser_transfer.features import IS09
from tests.options import stages

PAIR = "source=synthetic_a target=synthetic_b"
TINY = "adapter.hidden=16 adapter.max_iter=10"
CONTRACT = {"source", "target", "method", "features", "normalize", "classifier", "classes"}
CONTRACT |= {"n_test", "trials", "uar", "uar_sd", "war", "confusion", "p_z", "p_paired", "ci"}


def test_a_run_prints_its_table_and_writes_the_files_of_the_contract(cli):
    run = cli(f"{PAIR} adapter=shla {TINY} trials=3")
    baseline, method = run.rows
    assert set(method) >= CONTRACT
    assert (baseline["method"], method["method"]) == ("none", "shla")
    assert (method["normalize"], method["classifier"]) == ("corpus", "linear_svm")
    assert baseline["p_z"] is None
    assert method["ci"][0] < method["uar"] < method["ci"][1]
    assert f"{100 * method['uar']:.1f} ± {100 * method['uar_sd']:.1f}" in run.stdout
    assert f"{method['p_paired']:.3f}" in run.stdout
    assert "synthetic" in run.stdout

    predictions, classes = run.predictions, method["classes"]
    assert list(predictions) == [
        "path",
        "speaker",
        "method",
        "trial",
        "label",
        "predicted",
        *classes,
    ]
    assert (predictions[classes].idxmax(axis=1) == predictions["predicted"]).all()
    trials = [rows for _, rows in predictions[predictions["method"] == "shla"].groupby("trial")]
    uars = [balanced_accuracy_score(rows["label"], rows["predicted"]) for rows in trials]
    wars = [accuracy_score(rows["label"], rows["predicted"]) for rows in trials]
    assert [method["uar"], method["uar_sd"]] == pytest.approx([np.mean(uars), np.std(uars, ddof=1)])
    assert method["war"] == pytest.approx(np.mean(wars))
    assert method["uar_sd"] > 0

    config = yaml.safe_load((run.out / "config.yaml").read_text())
    assert config["adapter"]["hidden"] == 16
    assert {"versions", "data", "device", "threads"} <= set(config["run"])


def test_scaling_per_corpus_repairs_the_synthetic_shift(cli):
    scaled = {n: cli(f"{PAIR} adapter=none normalize={n}", out=n) for n in ("source", "corpus")}
    assert scaled["corpus"].rows[0]["uar"] > scaled["source"].rows[0]["uar"] + 0.05


SELECTING = f"adapter=dae {TINY} classifier.grid=null selection="
UNSUPERVISED = [n for n, a in stages("adapter", Adapter).items() if not a.needs_target_labels]


@pytest.mark.parametrize(
    "method",
    [
        *(f"adapter={name}" for name in [*UNSUPERVISED, "auto"]),
        *(SELECTING + rule for rule in ("source_cv", "weighted_cv", "reverse")),
        "adapter=none normalize=speaker",
    ],
)
def test_shuffling_the_targets_labels_changes_no_prediction(cli, synthetic, manifest, method):
    target = synthetic["b"]
    shuffled = target.assign(label=np.random.default_rng(0).permutation(target["label"]))
    if method.removeprefix("adapter=") in ("dae", "shla", "adae", "dae_nn"):
        method += f" {TINY}"
    runs = [
        cli(f"source=synthetic_a target={manifest(table)} trials=1 {method}", out=name)
        for name, table in [("true", target), ("shuffled", shuffled)]
    ]
    true, blind = (run.predictions.drop(columns="label") for run in runs)
    assert true.equals(blind)
    assert runs[0].rows[0]["uar"] > runs[1].rows[0]["uar"]


@pytest.mark.parametrize("method", [f"adapter=sae {TINY}", "adapter=none protocol=matched"])
def test_protocols_with_target_labels_never_see_the_test_sets(cli, synthetic, manifest, method):
    target, columns = synthetic["b"], ("path", "label", "speaker", "split")
    shuffled, tested = target.copy(), target["split"] == "test"
    shuffled.loc[tested, "label"] = np.random.default_rng(0).permutation(target["label"][tested])
    runs = [
        cli(
            f"source=synthetic_a:train target={manifest(t, columns=columns)} trials=2 {method}",
            out=n,
        )
        for n, t in [("true", target), ("shuffled", shuffled)]
    ]
    assert (
        runs[0].predictions.drop(columns="label").equals(runs[1].predictions.drop(columns="label"))
    )
    assert set(runs[0].predictions["path"]) == set(target["path"][tested])


def test_the_oracle_is_marked_wherever_it_is_shown(cli):
    run = cli(f"{PAIR} trials=1 {SELECTING}oracle")
    assert run.rows[1]["selection"] == "oracle"
    assert "dae (ORACLE)" in run.stdout
    assert "dae (ORACLE)" in (run.out / "report.html").read_text()


def test_selection_leaves_a_setting_that_was_given_alone(cli):
    reason = cli(f"{PAIR} trials=1 {SELECTING}source_cv").rows[1]["reasons"][0]
    assert "adapter.decay" in reason
    assert "adapter.hidden" not in reason


def test_predictions_do_not_depend_on_the_state_of_the_cache(cli, tmp_path, synthetic, manifest):
    sides = f"source={manifest(synthetic['a'], 'a.csv')} target={manifest(synthetic['b'])}"
    line = f"{sides} adapter=adae {TINY} trials=2 cache_dir={tmp_path / 'own'}"
    cold = cli(line, out="cold")
    for entry in sorted((tmp_path / "own").rglob("*/*/*"))[::2]:
        entry.unlink()
    assert cli(line, out="half").predictions.equals(cold.predictions)
    assert cli(line, out="warm").predictions.equals(cold.predictions)


def test_other_classes_are_predicted_and_counted_but_not_scored(cli, synthetic, manifest):
    source = manifest(synthetic["a"].query("label != 'sadness'"), "source.csv")
    target = manifest(synthetic["b"].query("label != 'anger'"))
    run = cli(f"source={source} target={target} adapter=none trials=1")
    [row] = run.rows
    assert (row["n_test"], row["n_unscored"], len(run.predictions)) == (80, 40, 120)
    assert row["uar"] == pytest.approx(np.mean(list(row["recall_by_class"].values())))
    assert "sadness (40)" in run.stdout
    assert "no anger" in run.stdout


def test_without_six_speakers_there_is_no_paired_test(cli, synthetic, manifest):
    anonymous = manifest(synthetic["b"], columns=["path", "label"])
    for index, target in enumerate([anonymous, "synthetic_b:test"]):
        method = cli(f"source=synthetic_a target={target} adapter=kmm", out=str(index)).rows[1]
        assert method["p_z"] > 0
        assert method["p_paired"] is None
        assert (method["ci"] is None) == (target == anonymous)


def test_an_adaptation_set_can_differ_from_the_test_set(cli):
    line = f"source=synthetic_a adapt_on=synthetic_b:train adapter=dae {TINY} trials=1"
    half, whole = cli(f"{line} target=synthetic_b:test", out="a"), cli(f"{line} target=synthetic_b")
    both = half.predictions.merge(whole.predictions, on=["path", "method"])
    assert len(both) == 160
    np.testing.assert_allclose(both["anger_x"], both["anger_y"], atol=1e-4)


def test_a_finished_result_is_kept_until_its_data_change(cli, synthetic, manifest):
    line = f"source=synthetic_a target={manifest(synthetic['b'])} adapter=none"
    stamp = (cli(line).out / "predictions.csv").stat().st_mtime_ns
    assert (cli(line).out / "predictions.csv").stat().st_mtime_ns == stamp
    manifest(synthetic["b"][:100])
    assert cli(line).rows[0]["n_test"] == 100


def test_another_configuration_does_not_overwrite_a_result(cli):
    first = cli(f"{PAIR} adapter=none").rows
    refused = cli(f"{PAIR} adapter=kmm", status=2)
    assert "overwrite=true" in refused.stderr
    assert refused.rows == first
    assert len(cli(f"{PAIR} adapter=kmm overwrite=true").rows) == 2


@pytest.mark.parametrize("name", ["my calls", "é,à=1", "[take 2]", "it's ${x}", "007"])
def test_paths_need_only_the_shells_quoting(cli, synthetic, manifest, tmp_path, monkeypatch, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    manifest(synthetic["b"], f"{name}/list.csv")
    run = cli("source=synthetic_a adapter=none", f"target=~/{name}/list.csv", out=name)
    assert run.rows[0]["n_test"] == 160


def test_users_text_stays_text(cli, synthetic, manifest):
    names = {"anger": "=cmd()", "happiness": "<b>x</b>", "neutral": "$a_1$ & b"}
    tables = [synthetic[side].replace({"label": names}) for side in "ab"]
    source, target = manifest(tables[0], "a.csv"), manifest(tables[1].assign(speaker="@<i>"))
    run = cli(f"source={source} target={target} adapter=none trials=1")
    page = (run.out / "report.html").read_text()
    assert "<b>x" not in page
    assert "&lt;b&gt;x" in page
    assert "'=cmd()" in set(run.predictions["label"]) & set(run.predictions)
    assert set(run.predictions["speaker"]) == {"'@<i>"}


def test_extract_writes_the_features_of_the_source(cli, synthetic, tmp_path):
    stored = np.load(cli("task=extract source=synthetic_a").out / "features.npz")
    assert stored["X"].shape == (160, 384)
    assert list(stored["paths"]) == list(synthetic["a"]["path"])
    assert list(stored["names"]) == IS09().names


def test_report_shows_a_stored_run_again_and_refuses_a_newer_one(cli):
    first = cli(f"{PAIR} adapter=kmm")
    (first.out / "report.html").unlink()
    assert cli("task=report").stdout == first.stdout
    assert (first.out / "report.html").exists()
    shutil.copytree(first.out, first.out.with_name("newer"))
    (first.out.with_name("newer") / "results.json").write_text(
        json.dumps({"format": 3, "rows": []})
    )
    assert "format 3" in cli("task=report", out="newer", status=2).stderr


@pytest.mark.parametrize(
    ("scaling", "expected"), [("source", 37.9), ("corpus", 44.4), ("speaker", 48.9)]
)
def test_real_speech_scores_as_with_opensmile_and_liblinear(cli, real_data, scaling, expected):
    rows = cli(
        f"+experiment=matrix adapter=none trials=1 normalize={scaling} data_dir={real_data}",
        "among=[emodb,ravdess,nemo]",
        "figure=null",
    ).rows
    pairs = [row["uar"] for row in rows if "+" not in row["source"]]
    assert len(pairs) == 6
    assert 100 * np.mean(pairs) == pytest.approx(expected, abs=1)


def test_what_weakens_a_result_is_in_its_notes(cli, synthetic, manifest):
    target = synthetic["b"].copy()
    target.loc[:6, "label"], target.loc[20, "speaker"] = "angery", ""
    target.loc[40:59, "speaker"] = synthetic["a"]["speaker"][0]
    mostly_anger = synthetic["a"].query("label == 'anger' or index % 3 == 0")
    sides = f"source={manifest(mostly_anger, 'a.csv')} target={manifest(target)}"
    constant = "classifier=ridge classifier.penalty=1e9 classifier.class_weight=null"
    run = cli(f"{sides} labels=four adapter=none {constant}")
    notes = " ".join(json.loads((run.out / "results.json").read_text())["notes"])
    for part in ("angery (7)", "1 test utterances have no", "different people", "one class"):
        assert part in notes


@pytest.mark.parametrize(("ours", "theirs"), [("悲伤", "悲伤"), ("怒り", "怒り"), ("1", "1.0")])
def test_a_label_is_one_class_in_both_manifests(cli, synthetic, manifest, ours, theirs):
    source = manifest(synthetic["a"].replace({"label": {"anger": ours}}), "a.csv")
    target = manifest(synthetic["b"].replace({"label": {"anger": theirs}}))
    [row] = cli(f"source={source} target={target} adapter=none trials=1").rows
    assert (ours in row["classes"], row["n_test"]) == (True, 160)


def test_auto_copes_with_a_target_of_two_utterances(cli, synthetic, manifest):
    run = cli(f"source=synthetic_a target={manifest(synthetic['b'][4:6])} trials=1")
    assert run.rows[1]["normalize"] == "source"


def test_damaged_generated_audio_is_made_again(cli, tmp_path):
    line = "task=extract source=synthetic_a cache_dir=own"
    before = np.load(cli(line).out / "features.npz")["X"]
    clip = next(tmp_path.glob("own/corpora/*/*.wav"))
    clip.write_bytes(clip.read_bytes()[:2000])
    np.testing.assert_array_equal(np.load(cli(line).out / "features.npz")["X"], before)


def test_a_replaced_result_leaves_none_of_its_files_behind(cli):
    line = "adapter=none trials=1 features=shortcuts overwrite=true"
    voices = "source=synthetic_voices target=synthetic_voices protocol=rotation protocol.folds=1"
    assert (cli(f"{voices} {line}").out / "speakers.csv").exists()
    assert not (cli(f"source=synthetic_a target=synthetic_b {line}").out / "speakers.csv").exists()

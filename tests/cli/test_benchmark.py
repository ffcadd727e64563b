"""The benchmark, features from files, and Optuna's search."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import permutation_test

import ser_transfer
from ser_transfer.evaluation.selection import SourceCV
from ser_transfer.evaluation.significance import interval
from tests.evaluation.test_auto import corpus

ROOT = Path(__file__).parents[2]
EMOTIONS = np.array(["anger", "happiness", "neutral", "sadness"])
PAIR = "source=a.csv target=b.csv trials=1"


def frame(seed, speakers=12):
    domain = corpus(seed, 120)
    table = pd.DataFrame(domain.X.astype("f4")).add_prefix("f")
    labels = EMOTIONS[np.unique(domain.y, return_inverse=True)[1]]
    people = [f"s{seed}{n % speakers}" if speakers else "" for n in range(len(table))]
    return table.assign(label=labels, speaker=people)


@pytest.fixture
def tables(cli):
    found = {"a": frame(0), "b": frame(1)}
    for name, table in found.items():
        table.to_csv(f"{name}.csv", index=False)
    return found


def test_features_give_one_result_in_every_form(cli, tables):
    expected, b = cli(PAIR).rows[-1], tables["b"]
    assert (expected["features"], expected["uar"] > 0.6) == ("table", True)
    X = b.filter(regex=r"f\d")
    b.assign(path="gone.wav")[["path", *b.columns[::-1]]].to_csv("index.csv")
    b.to_csv("german.csv", sep=";", decimal=",", index=False)
    b.to_parquet("b.parquet")
    texts = {key: b[name].to_numpy(str) for key, name in [("y", "label"), ("speakers", "speaker")]}
    np.savez("b.npz", X=X, names=X.columns.to_numpy(str), **texts)
    for name in ("index.csv", "german.csv", "b.parquet", "b.npz"):
        assert (
            cli(f"{PAIR} target={name}", out=f"of {name}".replace(" ", "_")).rows[-1]["confusion"]
            == expected["confusion"]
        )
    packed = [
        t[["label", "speaker"]].assign(e=list(t[X.columns].to_numpy())) for t in tables.values()
    ]
    for sides in (tables.values(), packed):
        assert ser_transfer.evaluate(*sides, trials=1).scores["uar"].iloc[-1] == expected["uar"]


def test_extracted_features_stand_in_for_their_audio(cli):
    for side in "ab":
        cli(f"task=extract source=synthetic_{side}", out=side)
    pairs = [
        ("synthetic_a", "synthetic_b"),
        ("a/features.npz", "b/features.npz"),
        ("a/features.npz", "synthetic_b"),
    ]
    rows = [
        cli(f"source={a} target={b} trials=1", out=f"run{n}").rows[-1]
        for n, (a, b) in enumerate(pairs)
    ]
    assert rows[0]["confusion"] == rows[1]["confusion"] == rows[2]["confusion"]
    assert (
        "differ in their columns"
        in cli("source=a/features.npz target=synthetic_b features=mfcc", status=2).stderr
    )
    assert "no audio" in cli("task=fit source=a/features.npz target=synthetic_b", status=2).stderr


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda t: t.rename(columns={"f3": "other"}), ["1 only in", "other", "f3"]),
        (lambda t: t.assign(f7=t["f7"].mask(t.index == 4)), ["line 6 of f7"]),
        (lambda t: t.assign(f7=t["f7"].mask(t.index == 4, np.inf)), ["line 6 of f7"]),
        (
            lambda t: t.assign(f7=t["f7"].astype(str).mask(t.index == 4, "#DIV/0!")),
            ["line 6 of f7"],
        ),
        (
            lambda t: t.assign(code=t["label"].str.len() + (t["label"] == "neutral")),
            ["decides code"],
        ),
        (lambda t: t.assign(clip=t.index + 7), ["clip counts the rows"]),
        (lambda t: pd.concat([t, frame(0)[:1].round(4)]), ["also lie in the training set"]),
        (lambda t: pd.concat([t, frame(0)[:1]]), ["also lie in the training set"]),
    ],
)
def test_faulty_features_are_named(cli, tables, spoil, named):
    spoil(tables["b"]).to_csv("b.csv", index=False)
    message = cli(PAIR, status=2).stderr
    assert all(text in message for text in named), message


def test_changed_features_are_computed_again(cli, tables):
    before = cli(PAIR).rows[-1]["uar"]
    noise = tables["b"].filter(regex=r"f\d").sample(frac=1, random_state=0).reset_index(drop=True)
    tables["b"].assign(**noise).to_csv("b.csv", index=False)
    assert cli(PAIR).rows[-1]["uar"] < before - 0.2


def test_the_benchmark_is_one_table_of_methods_by_target(cli, tables):
    Path("c").mkdir()
    frame(2, speakers=3).to_csv("c/features.csv", index=False)
    frame(3, speakers=0).to_parquet("d.parquet")
    methods = ["none", "coral", "auto", "skada.CORALAdapter", "within_corpus"]
    among = "among=[a.csv,b.csv,c/features.csv,d.parquet]"
    run = cli(f"+experiment=benchmark {among} also=[{methods[3]}] only=[{','.join(methods)}]")
    header, _, *lines = (
        line.strip("| ").split(" | ")
        for line in (run.out / "table.md").read_text().splitlines()
        if line.startswith("|")
    )
    assert header[:6] == ["method", "a", "b", "c", "d", "mean"]
    table = {
        line[0]: dict(zip(header[1:6], line[1:], strict=False)) | {"tests": line[6:]}
        for line in lines
    }
    assert list(table) == [*methods[:4], "within corpus"]
    assert table["within corpus"]["d"] == "–"
    assert [cell.endswith("‡") for cell in list(table["auto"].values())[:4]] == [False] * 3 + [True]
    assert "± 0.0" not in (run.out / "report.html").read_text()

    rows = [row for row in run.rows if row["levels"]["method"] == "auto"]
    baseline, auto = (np.mean([row["uar"] for row in rows[n::2]]) for n in (0, 1))
    assert table["auto"]["mean"].startswith(f"{100 * auto:.1f}±")
    assert table["auto"]["tests"][0] == f"{100 * (auto - baseline):+.1f}"
    gains = np.concatenate(
        [
            np.subtract(b["uar_parts"], a["uar_parts"])
            for a, b in zip(rows[::2], rows[1::2], strict=True)
        ]
    )
    assert gains.sum() / 4 == pytest.approx(auto - baseline)
    peer = permutation_test(
        [gains], np.sum, permutation_type="samples", alternative="greater", rng=0
    )
    assert float(table["auto"]["tests"][1].lstrip("\\<")) == pytest.approx(
        3 * peer.pvalue, abs=0.02
    )


@pytest.mark.parametrize("speakers", [2, 3, 5])
def test_few_speakers_get_an_interval_that_covers(speakers):
    rng, totals, covered = np.random.default_rng(0), np.full((speakers, 4), 20), []
    for _ in range(300):
        low, high = interval(rng.binomial(totals, rng.uniform(0.5, 0.9, (speakers, 1))), totals)
        covered.append(low <= 0.7 <= high)
    assert np.mean(covered) > 0.92


def test_the_benchmark_is_a_make_target():
    planned = ["make", "--dry-run", "--old-file=.venv/.ready", "benchmark"]
    assert "+experiment=benchmark" in subprocess.check_output(planned, cwd=ROOT, text=True)


def test_a_budget_spans_every_axis():
    grid = {"adapter.a": [1, 2, 3], "adapter.b": [4, 5, 6], "adapter.c": [7, 8]}
    points = SourceCV(grid=grid, budget=3).points()
    assert len(points) == 3
    assert {key: sorted({point[key] for point in points}) for key in grid} == grid


def test_every_method_gets_the_same_budget(cli, tables):
    run = cli(
        f"{PAIR} adapter=elm_ae selection=source_cv selection.budget=2",
        "classifier.grid={C:[0.1,1,9]}",
    )
    assert "from 6 settings" in run.stdout
    assert "from 3 settings" in run.stdout


SEARCH = (
    f"-m {PAIR} hydra/sweeper=optuna hydra.sweeper.n_trials=5 adapter=elm_ae"
    " adapter.hidden=interval(4,30) classifier.C=tag(log,interval(0.01,10))"
)


def test_optuna_maximises_the_rules_rating_and_never_sees_the_targets_labels(cli, tables):
    run = cli(SEARCH)
    tried = pd.read_csv(run.out / "search.csv")
    best = tried.loc[tried["rating"].idxmax()]
    assert (len(tried), tried["adapter.hidden"].dtype.kind) == (5, "i")
    assert f"adapter.hidden={best['adapter.hidden']:.0f} " in run.rows[-1]["reasons"][0]
    assert run.rows[-1]["selection"] == "source_cv"
    tables["b"].assign(label=np.roll(tables["b"]["label"], 1)).to_csv("b.csv", index=False)
    pd.testing.assert_frame_equal(pd.read_csv(cli(SEARCH).out / "search.csv"), tried)
    oracle = cli(f"{SEARCH} selection=oracle hydra/sweeper/sampler=random", out="oracle")
    assert "(ORACLE)" in oracle.stdout
    assert oracle.rows[-1]["uar"] == pytest.approx(
        pd.read_csv(oracle.out / "search.csv")["rating"].max(), abs=0.02
    )


def test_a_search_runs_in_each_cell_of_a_sweep(cli, tables):
    cells = json.loads((cli(f"{SEARCH} normalize=corpus,source").out / "results.json").read_text())[
        "cells"
    ]
    assert [Path("out", cell, "search.csv").exists() for cell in cells] == [True, True]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-m classifier.C=interval(0.1,10)", "add hydra/sweeper=optuna"),
        ("classifier.C=interval(0.1,10)", "add hydra/sweeper=optuna"),
        ("-m hydra/sweeper=optuna classifier.C=interval(0.1,10)", "Name an adapter"),
        ("-m hydra/sweeper=optuna adapter=none", "nothing to search"),
        ("-m hydra/sweeper=optuna adapter=none classifier.C=interval(-1,1)", "classifier.C=-1"),
        ("-m hydra/sweeper=optuna adapter=none classifier.D=interval(1,2)", "no setting"),
        ("-m hydra/sweeper=optuna adapter=none classifier.C=interval(2,1)", "lower end"),
        ("adapter=sklearn.decomposition.PCA", "no adapter of skada's"),
    ],
)
def test_mistakes_are_named(cli, tables, words, message):
    assert message in cli(f"{PAIR} {words}", status=2).stderr


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [
        ("features.smile", "features=egemaps", "opensmile"),
        ("evaluation.search", "hydra/sweeper=optuna adapter=none classifier.C=1,2", "optuna"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(cli, monkeypatch, module, words, extra):
    monkeypatch.setattr(f"ser_transfer.{module}.find_spec", lambda name: None)
    assert (
        f"ser_transfer[{extra}]"
        in cli(f"source=synthetic_a target=synthetic_b {words}", status=2).stderr
    )

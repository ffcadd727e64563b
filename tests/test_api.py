"""evaluate and fit, from Python."""

import json
import sys
from pathlib import Path
from types import ModuleType

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

import ser_transfer
from ser_transfer.adapt import SHLA, Adapter
from ser_transfer.audio import load_audio
from ser_transfer.classify import LinearSVM
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import describe
from ser_transfer.features import IS09, Cepstra, Extractor
from tests.options import stages

PAIR = "source=synthetic_a target=synthetic_b"


@pytest.fixture
def evaluate(cache_dir, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source="synthetic_a", target="synthetic_b", **settings):
        return ser_transfer.evaluate(
            source, target, cache_dir=cache_dir, **{"trials": 1} | settings
        )

    return run


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("", {}),
        ("adapter=coral labels=valence", {"adapter": "coral", "labels": "valence"}),
        (
            "adapter=shla adapter.hidden=8 adapter.max_iter=5",
            {"adapter": SHLA(hidden=8, max_iter=5)},
        ),
        ("adapter=sae adapter.max_iter=5", {"adapter": "sae", "adapter.max_iter": 5}),
        ("adapter=coral selection=source_cv", {"adapter": "coral", "selection": "source_cv"}),
        ("features=[is09,mfcc]", {"features": ["is09", "mfcc"]}),
        ("features=[is09,shortcuts]", {"features": [IS09(), "shortcuts"]}),
        ("features=is09 classifier=linear_svm", {"features": IS09(), "classifier": LinearSVM()}),
        (
            "labels=arousal classifier=sklearn.linear_model.LogisticRegression classifier.C=0.1",
            {"labels": "arousal", "classifier": LogisticRegression(C=0.1)},
        ),
    ],
)
def test_a_call_gives_what_the_command_does(cli, evaluate, line, settings):
    result = evaluate(**settings)
    assert not list(Path().iterdir())
    command = cli(f"{PAIR} trials=1 {line}")
    assert json.loads(json.dumps(result.results["rows"])) == command.rows
    assert list(result.scores.columns) == list(command.rows[0])
    pd.testing.assert_frame_equal(result.predictions, command.predictions, check_dtype=False)


def test_a_result_is_kept_where_asked_and_read_again(evaluate):
    first = evaluate(out="run", adapter="kmm")
    written = Path("run/results.json").stat().st_mtime_ns
    again = evaluate(out="run", adapter="kmm")
    assert Path("run/results.json").stat().st_mtime_ns == written
    pd.testing.assert_frame_equal(again.predictions, first.predictions, check_dtype=False)
    with pytest.raises(UserError, match="another configuration"):
        evaluate(out="run")


def test_a_table_is_a_corpus_and_its_text_stays_text(evaluate, synthetic):
    table = synthetic["b"][["path", "label", "speaker"]]
    assert evaluate(target=table).scores["uar"].equals(evaluate().scores["uar"])
    indexed = table.assign(speaker="<script>" + table["speaker"]).set_index("path")
    result = evaluate(indexed, indexed, protocol="speaker_out", adapter="none")
    assert "UAR" in repr(result)
    assert "script&amp;gt;s01" in result._repr_html_()
    assert "<script" not in result.page()


def test_the_leak_checks_hold_in_python_too(evaluate, synthetic):
    with pytest.raises(UserError, match="also lie in the training set"):
        evaluate(target=synthetic["a"][["path", "label"]])


@pytest.mark.parametrize(
    "classifier", [KNeighborsClassifier(), RandomForestClassifier(20), LogisticRegression()]
)
def test_any_scikit_learn_classifier_takes_weights_and_seeds(evaluate, classifier):
    first, again = (evaluate(classifier=classifier, adapter="kmm").scores for _ in range(2))
    assert first["uar"].min() > 0.4
    assert first["uar"].equals(again["uar"])
    assert not hasattr(classifier, "classes_")


@pytest.mark.parametrize("classifier", [None, LogisticRegression(), SVC()])
def test_a_fitted_model_is_saved_and_loaded(evaluate, synthetic, cache_dir, classifier):
    settings = {"features": "is09", "classifier": classifier, "cache_dir": cache_dir}
    model = ser_transfer.fit(["synthetic_a"], synthetic["b"][["path"]], **settings)
    assert "Trained on 160 utterances" in repr(model)
    model.save("model")
    clips = synthetic["b"]["path"][:5]
    assert ser_transfer.load("model").predict(clips).equals(model.predict(clips))
    assert model.predict(clips.to_frame()).equals(model.predict(clips))
    assert "ser_transfer." not in Path("model/model.json").read_text()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"adaptor": "coral"}, "no setting adaptor.*adapter"),
        ({"adapter": "corral"}, "no adapter 'corral'.*coral"),
        ({"adapter": SHLA}, r"Pass SHLA\(\)"),
        ({"adapter": LinearSVM()}, "adapter="),
        ({"classifier": StandardScaler()}, "no classifier"),
        ({"labels": ["anger"]}, "no such stage"),
        ({"trials": 0}, "trials=0"),
        ({"priors": "equal"}, "does not use priors"),
        ({"target": pd.DataFrame({"x": [1]})}, "no column named path"),
    ],
)
def test_a_mistake_is_named(evaluate, settings, said):
    with pytest.raises(UserError, match=said):
        evaluate(**settings)


@pytest.mark.parametrize("cell", ["GAIN = 3", "def louder(x): return x + GAIN"])
def test_an_extractor_from_a_notebook_is_not_served_stale(monkeypatch, cell):
    monkeypatch.setitem(sys.modules, "notebook", notebook := ModuleType("notebook"))
    notebook.Extractor = Extractor
    exec("GAIN = 2\ndef louder(x): return GAIN * x", vars(notebook))
    exec(
        "class Level(Extractor):\n def transform(self, X): return [louder(x) for x in X]",
        vars(notebook),
    )
    before = notebook.Level().fingerprint()
    assert notebook.Level().fingerprint() == before
    exec(cell, vars(notebook))
    assert notebook.Level().fingerprint() != before


def test_a_result_of_objects_is_never_taken_for_current(evaluate):
    few, many = (
        evaluate(
            classifier=make_pipeline(FunctionTransformer(keep), SVC()), adapter="none", out="run"
        )
        for keep in (lambda X: X[:, :1], lambda X: X)
    )
    assert few.scores["uar"][0] != many.scores["uar"][0]


def test_an_object_is_searched_like_its_option_and_an_empty_search_says_so(evaluate):
    def reason(classifier):
        result = evaluate(adapter="none", selection="source_cv", classifier=classifier)
        return result.scores["reasons"][0][0]

    assert reason(LinearSVM()) == reason("linear_svm")
    assert "no grid" in reason(LinearSVM(C=3))


@pytest.mark.parametrize("name", stages("adapter", Adapter))
def test_an_adapter_is_cloned(name):
    adapter = stages("adapter", Adapter)[name]
    assert clone(adapter) is not adapter
    assert describe(clone(adapter)) == describe(adapter)


def test_a_search_runs_from_the_signals(synthetic):
    signals = [load_audio(path, 16_000) for path in synthetic["a"]["path"]]
    steps = Pipeline([("features", Cepstra(length=8000)), ("svm", LinearSVM())])
    grid = {"features__fit": ["resample", "crop"], "svm__C": [0.1, 1]}
    search = GridSearchCV(steps, grid, cv=2, error_score="raise").fit(
        signals, synthetic["a"]["label"]
    )
    assert search.best_score_ > 0.4
    assert len(np.unique(search.cv_results_["mean_test_score"])) > 2

"""Chapter 8's tables and figures, tiny, on generated trees in the layouts of the real corpora."""

import re

import hydra
import pandas as pd
import pytest

from ser_transfer.api.catalogue import CONF, Catalogue
from ser_transfer.cli.cells import expand
from ser_transfer.cli.composing import compose
from tests.corpora.trees import build_tree

EXPERIMENTS = [n for n in Catalogue().options("experiment") if re.match(r"campi_(fig_)?[8a]", n)]
TINY = "features.length=2500 classifier.costs=[1]"
# One of each kind, and what shrinks it
TABLES = {
    "8_5": "features.families=[mfcc,plp]",
    "a1": "",
    "a11": "",
    "a15": "only=[imf2,last,shortcuts]",
    "a17": "",
    "a19": "",
    "a36": "only=[a04]",
    "8_summary": "only=[male,a02]",
}
FIGURES = {
    "8_3": "",
    "8_5": "",
    "8_6": "figure.streams=[imf1]",
    "8_7": "figure.streams=[raw]",
    "8_8": "features.length=2500 +figure.iterations=300",
    "a5": "figure.streams=[imf1]",
}


@pytest.fixture(scope="session")
def trees(tmp_path_factory):
    root = tmp_path_factory.mktemp("campi")
    build_tree("campi_1", root / "campi_1", per_class=4)
    build_tree("asvspoof2019", root / "asvspoof2019")
    return root


@pytest.fixture
def make(cli, trees):
    def run(name, words="", **keywords):
        tiny = TINY * ("fig" not in name)
        return cli(f"+experiment=campi_{name} data_dir={trees} {tiny} {words}", **keywords)

    return run


def test_every_results_table_and_figure_has_an_experiment():
    tables = [f"8_{n}" for n in (4, 5, 6, 7, 10, 11, 13, 14, 15, 16)]
    tables += [f"a{n}" for n in range(1, 40)]
    figures = [f"fig_8_{n}" for n in range(3, 9)] + [f"fig_a{n}" for n in range(1, 7)]
    assert {f"campi_{name}" for name in tables + figures} <= set(EXPERIMENTS)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_composes_on_both_kinds_of_corpora(name):
    catalogue = Catalogue()
    with hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        words = [f"+experiment={name}", "corpora=open"]
        real, stand_in = compose(words[:1], catalogue), compose(words, catalogue)
        assert re.match("campi_[12]|asvspoof2019", real.source[0])
        assert real.protocol["same_speakers"] == real.source[0].startswith("campi")
        assert stand_in.source[0].startswith("pseudo_spoof")
        assert not stand_in.protocol["same_speakers"]
        assert real.stage("table") or real.stage("figure")
        assert ("features=shortcuts" in repr(real.sweep)) == ("fig" not in name)


def test_stand_ins_are_named_and_get_no_published_figures():
    words = ["+experiment=campi_a28", "corpora=open"]
    with hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        config = compose(words, Catalogue())
        sources = {cell.config.source[0] for cell in expand(config, words, {})}
    assert sources == {f"pseudo_spoof:male:{voice}:train" for voice in ("espeak", "griffin_lim")}
    assert "stand-in" in config.heading("")
    assert "RAVDESS's men stand in for the woman of dataset 2." in config.notes
    assert not config.as_published()


@pytest.mark.parametrize("name", TABLES)
def test_makes_its_table(make, name):
    run = make(name, TABLES[name])
    text, numbers = (run.out / "table.md").read_text(), pd.read_csv(run.out / "table.csv")
    assert numbers["eer"].between(0, 1).all()
    assert (run.out / "table.tex").read_text().isascii()
    if name != "8_summary":
        assert "Duration, level and leading silence alone" in text
        assert numbers["published"].notna().mean() > 0.9


@pytest.mark.parametrize("name", FIGURES)
def test_draws_its_figure(make, name):
    out = make(f"fig_{name}", FIGURES[name]).out
    assert (out / "figure.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "figure.pdf").read_bytes().startswith(b"%PDF")


def test_the_marked_subset_is_the_best_on_the_training_folds_and_the_runs_result(make):
    run = make("8_13")
    table = pd.read_csv(run.out / "table.csv")
    for row in run.rows[:2]:
        subsets = table[table["model"] == row["levels"]["model"]]
        [chosen] = subsets[subsets["chosen"]].itertuples()
        assert subsets["kernels"].nunique() == 26
        assert subsets.filter(regex=r"^w\d").sum(axis=1).to_numpy() == pytest.approx(1)
        assert chosen.inner_accuracy == subsets["inner_accuracy"].max()
        assert (chosen.accuracy, chosen.eer) == pytest.approx((row["accuracy"], row["eer"]), 1e-5)
    published = table.set_index(["model", "kernels"])["published"]
    assert (published["EMD-MFCC", "2+4"], published["MFCC", "1+2+3+4+5"]) == (98.2, 60.1)
    assert (run.out / "figure.pdf").exists()


def test_a_setting_that_adds_machines_adds_rows(make):
    run = make("a12", "classifier.kernels=[rbf,linear]")
    assert (run.out / "table.md").read_text().count("| linear |") == 12


def test_a_classifier_without_members_is_refused(make):
    assert "classifier=mkl_svm" in make("a12", "only=[shortcuts]", status=2).stderr


def test_a_single_run_shows_a_detectors_scores(cli, trees):
    sides = "source=asvspoof2019:train:a01 target=asvspoof2019:dev:a01"
    run = cli(f"{sides} data_dir={trees} features=shortcuts adapter=none trials=1")
    assert "EER %" in run.stdout
    assert "spoof is positive" in run.stdout
    assert "equal error rate" in (run.out / "report.html").read_text()


def test_the_positive_class_can_be_named(cli, trees):
    sides = "source=asvspoof2019:train:a01 target=asvspoof2019:dev:a01"
    words = f"{sides} data_dir={trees} features=shortcuts adapter=none classifier=kernel_svm"
    [usual] = cli(f"{words} trials=1").rows
    run = cli(f"{words} trials=1 positive=genuine overwrite=true")
    [named] = run.rows
    assert "genuine is positive" in run.stdout
    machines = [
        (a["test"], b["test"]) for a, b in zip(usual["members"], named["members"], strict=True)
    ]
    assert any(a["sensitivity"] != a["specificity"] for a, _ in machines)
    for a, b in [(usual, named), *machines]:
        assert (a["sensitivity"], a["auc"]) == pytest.approx((b["specificity"], b["auc"]))
    assert "has genuine, spoof" in cli(f"{words} positive=fake", status=2).stderr


@pytest.mark.parametrize("name", ["a17", "fig_8_4"])
def test_a_missing_corpus_is_named_with_the_way_round(cli, tmp_path, name):
    message = cli(f"+experiment=campi_{name} data_dir={tmp_path}", status=2).stderr
    assert message.count("Campi's dataset 1 is") == 1
    assert "CORPORA=open" in message

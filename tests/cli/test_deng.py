"""Every table and figure, tiny, on generated trees in the layouts of the real corpora."""

import pandas as pd
import pytest

from ser_transfer.api.catalogue import Catalogue
from tests.corpora.trees import build_tree

EXPERIMENTS = [name for name in Catalogue().options("experiment") if name.startswith("deng")]
CORPORA = ("abc", "avic", "emodb", "enterface", "fau_aibo", "gewec", "susas", "vam")
TINY = (
    "trials=2 adapter.max_iter=3 adapter.decay=0.01 adapter.gamma=1 adapter.C=1 protocol.cap=true"
)
# Enough of each sweep to reach every kind of row
PART = {
    "deng_4_6": "only=[{source}] adapter.hidden=4",
    "deng_4_7": "only=[{source}] adapter.hidden=4",
    "deng_4_8": "only=[{source}] adapter.hidden=4",
    "deng_4_10": "only=[Valence,Both]",
    "deng_4_11": "only=[Emotion] adapter.hidden=4 protocol.folds=2",
    "deng_4_12": "only=[Arousal,None,ELM-AE] adapter.hidden=4 protocol.folds=2",
    "deng_4_13": "only=[Valence,None,DAE] adapter.hidden=4",
    "deng_4_14": "figure.hidden=[4] +figure.adapters={{DAE:{{max_iter:3}},SHLA:{{max_iter:3}}}}",
    "deng_fig_4_1": "only=[50] adapter.hidden=4",
    **{f"deng_fig_4_{n}": "only=[50,Reconstructed] adapter.hidden=4" for n in range(2, 6)},
    "deng_fig_4_6": "only=[Reconstructed] adapter.hidden=4",
    "deng_fig_4_7": "only=[CT]",
    "deng_fig_4_8": "only=[64,A-DAE]",
    "deng_fig_4_9": "only=[CT]",
    "deng_fig_4_12": "only=[64,ELM-AE]",
}


@pytest.fixture(scope="session")
def trees(tmp_path_factory):
    root = tmp_path_factory.mktemp("trees")
    for name in (*CORPORA, "ravdess", "nemo"):
        build_tree(name, root / name)
    return root


def make(cli, trees, name, corpora="thesis", status=0):
    part = PART.get(name, "").format(source={"thesis": "ABC", "open": "nEMO"}[corpora])
    return cli(
        f"+experiment={name} corpora={corpora} data_dir={trees} {TINY} {part}", status=status
    )


@pytest.mark.parametrize("corpora", ["thesis", "open"])
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_makes_its_table_or_figure(cli, trees, name, corpora):
    run = make(cli, trees, name, corpora)
    made = {path.name for path in run.out.iterdir() if path.is_file() and path.stat().st_size}
    assert ({"figure.png", "figure.pdf"} <= made) == ("fig" in name)
    if name != "deng_fig_4_10":
        assert {"table.md", "table.csv", "table.tex"} <= made
        heading, _, header, *_ = (run.out / "table.md").read_text().splitlines()
        assert ("stand-in" in heading) == (corpora == "open" and name != "deng_4_5")
        assert corpora == "thesis" or "published" not in header


def test_published_figures_stand_beside_the_measured_ones(cli, trees):
    run = make(cli, trees, "deng_4_7")
    table = pd.read_csv(run.out / "table.csv").set_index("method_level")
    assert list(table.index) == ["MINT", "CT", "KLIEP", "uLSIF", "KMM", "DAE", "A-DAE"]
    assert table.loc["A-DAE", "published"] == "64.18 ± 0.23"
    assert set(table["normalize"]) == {"source"}
    assert table["n_test"].nunique() == 1
    measured = f"{100 * table.loc['CT', 'uar']:.1f}"
    assert f"| CT | {measured} | 55.28 ± 0.00 |" in (run.out / "table.md").read_text()
    assert r"55.28 $\pm$ 0.00" in (run.out / "table.tex").read_text()
    assert "published: 18,216" in run.stdout


def test_corpus_statistics_come_from_the_files(cli, real_data):
    run = cli(f"+experiment=deng_4_1 corpora=open data_dir={real_data}")
    emodb = pd.read_csv(run.out / "table.csv", index_col=0)["EMO-DB"]
    assert list(emodb[["Male", "Female", "Negative", "Positive"]]) == ["5", "5", "351", "142"]


def test_all_missing_corpora_are_named_with_the_way_round(cli, tmp_path):
    message = make(cli, tmp_path, "deng_fig_4_9", status=2).stderr
    for needed in ("ABC is", "SUSAS is", "FAU AEC is", str(tmp_path / "susas"), "CORPORA=open"):
        assert needed in message


def test_overriding_an_axis_is_refused(cli, trees):
    run = cli(f"+experiment=deng_4_7 data_dir={trees} source=emodb", status=2)
    assert "only=[ABC]" in run.stderr


def test_a_corpus_and_one_made_from_it_have_the_same_speakers(cli, trees):
    run = cli(f"source=ravdess target=pseudo_whisper:whispered data_dir={trees}", status=2)
    assert "speakers also lie in the training set" in run.stderr

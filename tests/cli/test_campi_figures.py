"""Campi's illustrations and chapter 9, tiny, on a generated tree in MDVR-KCL's layout."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
import soundfile

from ser_transfer.api.catalogue import Catalogue
from ser_transfer.classify.ratio import fisher_bank
from ser_transfer.report import drawing
from tests.corpora.trees import build_tree

NAMES = [
    name.removeprefix("campi_fig_")
    for name in Catalogue().options("experiment")
    if re.match("campi_fig_[34679]_", name)
]
TINY = "protocol.segments=6 protocol.seconds=0.03 protocol.folds=1 features.length=1200"
SMALLER = {"6_gp": "+figure.process.families=[squared_exponential]"}
WITHOUT_TABLE = {"3_2", "4_4", "4_5", "6_1", "6_2", "9_5"}


@pytest.fixture(scope="session")
def trees(tmp_path_factory):
    """Two speakers of each sex and class. One man is at UPDRS II-5 stage 3, the others at 0."""
    root = tmp_path_factory.mktemp("parkinsons")
    build_tree("mdvr_kcl", root / "mdvr_kcl", per_class=0)
    [path] = root.glob("**/ReadText/PD/ID27*")
    path.rename(path.with_name("ID27_pd_4_3_1.wav"))
    return root


@pytest.fixture
def captions(monkeypatch, request):
    """Of the figures saved. They are saved without layout and at a low resolution, to be quick."""
    from matplotlib.figure import Figure

    texts, save, full_pdf = [], Figure.savefig, "pdf" in request.node.name

    def quickly(canvas, path, **options):
        texts.append(canvas.get_supxlabel().replace("\n", " "))
        canvas.set_layout_engine("none")
        if path.suffix == ".png" or full_pdf:
            save(canvas, path, **options)
        else:
            path.touch()

    monkeypatch.setitem(drawing.STYLE, "savefig.dpi", 20)
    monkeypatch.setattr(Figure, "savefig", quickly)
    return texts


@pytest.fixture
def make(cli, trees, captions):
    def run(name, words="", **keywords):
        return cli(f"+experiment=campi_fig_{name} data_dir={trees} {TINY} {words}", **keywords)

    return run


def table(run):
    return pd.read_csv(run.out / "table.csv", index_col=0)


def test_every_results_figure_of_chapter_9_has_an_experiment():
    assert {f"9_{n}" for n in (1, 2, 3, 4, 5, 8, 9, 10)} <= set(NAMES)


@pytest.mark.parametrize("name", ["3_2", "9_8"])
def test_a_figure_comes_as_a_pdf_too(make, name):
    assert (make(name).out / "figure.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", NAMES)
def test_draws_its_figure_and_says_what_it_is(make, captions, name):
    out = make(name, SMALLER.get(name, "")).out
    assert (out / "figure.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "table.tex").exists() == (name not in WITHOUT_TABLE)
    if name.startswith("9"):
        texts = [
            captions[0],
            *(p.read_text() for p in out.glob("*.*") if p.suffix in (".md", ".html")),
        ]
        for text in texts:
            assert re.search("research method, .* no diagnosis. Data: (mdvr_kcl:read|none)", text)
        if name not in WITHOUT_TABLE:
            assert {"female", "male", "pooled"} <= set(
                re.findall(r"\w+", (out / "table.md").read_text())
            )


def test_stand_ins_are_named_and_get_no_published_figures(make, captions):
    run = make("9_1", "corpora=open")
    assert "published" not in run.stdout
    assert "Data: synthetic_voices" in captions[0]
    assert "stand-in" not in make("3_4", "corpora=open", out="formula").stdout


def test_patients_are_counted_by_the_score_in_their_file_names(make):
    counts = table(make("9_2"))
    assert counts[["female", "male", "pooled"]].T.to_dict("list") == {
        "UPDRS 0": [2, 1, 3],
        "UPDRS 3": [0, 1, 1],
    }
    assert list(counts["published"]) == [2, 0]


def test_figures_share_their_fits_and_agree_with_the_decisions(make, monkeypatch):
    confusions = make("9_8", "only=[system_model_3]", out="a")
    monkeypatch.setattr(fisher_bank, "_fit", None)
    shares = make("9_9", "only=[system_model_3]", out="b")
    shown = [table(make("9_10", f"figure.segment={n}", out=f"c{n}"))["pooled, ill"] for n in (1, 2)]

    [row] = confusions.rows
    pooled = table(confusions).set_index("sex").loc["pooled"]
    recalls = 100 * np.diag(row["confusion"]) / np.sum(row["confusion"], axis=1)
    assert list(pooled.filter(like="segments")) == pytest.approx(recalls, abs=0.06)

    # Each speaker has two test segments here, and Figure 9.10 has shown both.
    saved = np.load(shares.out / shares.rows[0]["cell"] / "decisions.npz")
    decisions = np.ma.masked_equal(saved["decisions"][saved["label"] == "ill"], -1)
    flagged = 100 * decisions.mean(axis=2).mean(axis=0).data
    assert flagged.any()
    assert list(table(shares)["pooled, ill"]) == pytest.approx(flagged, abs=0.06)
    assert np.mean(shown, axis=0) == pytest.approx(flagged, abs=0.51)


@pytest.mark.parametrize("name", ["9_3", "9_9"])
def test_without_a_speaker_table_the_figures_are_pooled_and_say_so(
    make, captions, trees, tmp_path, name
):
    shutil.copytree(trees, tmp_path / "data", ignore=shutil.ignore_patterns("speakers.csv"))
    run = make(name, f"data_dir={tmp_path / 'data'}")
    assert "female" not in (run.out / "table.csv").read_text()
    assert "only pooled figures" in captions[0]


def test_equal_counts_fill_the_cells_evenly_and_the_printed_objective_does_not(make):
    emptiest = table(make("7_cuts"))["emptiest cell %"]
    assert emptiest["equal counts"] == pytest.approx(100 / 12, abs=0.1)
    assert emptiest["multinomial search"] > 5 > emptiest.iloc[-1]


@pytest.mark.parametrize(
    ("name", "words", "advice"),
    [
        ("9_10", "figure.segment=9", "Lower figure.segment"),
        ("9_10", "features=mfcc_stacked", "features=emd_streams"),
        ("9_1", "source=synthetic_a", "one label each"),
        ("9_2", "source=mdvr_kcl:read figure.without=[healthy,ill]", "Add others"),
        ("9_5", "figure.kernels.squared_exponential=[[1,2]]", "each of: length"),
    ],
)
def test_refuses_what_it_cannot_draw(make, name, words, advice):
    assert advice in make(name, words, status=2).stderr


def test_a_silent_recording_is_named(make, manifest, tmp_path):
    soundfile.write(tmp_path / "mute.wav", np.zeros(16_000), 16_000)
    path = manifest([{"path": "mute.wav", "label": "healthy", "speaker": "a"}])
    assert "mute.wav has no" in make("6_1", f"source={path}", status=2).stderr

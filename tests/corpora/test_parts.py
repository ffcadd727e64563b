"""References with several parts, and the speaker table that gives them the sexes."""

import pytest

from ser_transfer.cli.arguments import quote_paths
from ser_transfer.core.errors import UserError
from ser_transfer.corpora import LabelScheme, Library
from ser_transfer.evaluation.leaks import forbid_shared_audio
from ser_transfer.evaluation.protocols import CrossCorpus
from ser_transfer.evaluation.study import Study
from tests.corpora.libraries import library, option
from tests.corpora.trees import build_tree


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    for name in ("asvspoof2019", "campi_1"):
        build_tree(name, root / name)
    return root


@pytest.fixture
def mdvr(tmp_path):
    """Three empty recordings under the speaker table that it is given."""

    def mdvr(*lines):
        for file in ("HC/ID00_hc_0_0_0.wav", "HC/ID22hc_0_0_0.wav", "PD/ID02_pd_2_0_0.wav"):
            path = tmp_path / "mdvr_kcl" / "ReadText" / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        if lines:
            (tmp_path / "mdvr_kcl" / "Speakers.csv").write_text("\n".join(lines))
        return library(tmp_path, tmp_path)

    return mdvr


def test_one_sex_and_one_attack_keep_their_genuine_speech(data):
    corpora = library(data, data)
    table = corpora.load(["asvspoof2019:train:female:a01"])
    assert table.value_counts(["split", "sex", "label", "condition"]).to_dict() == {
        ("train", "female", "genuine", "*"): 4,
        ("train", "female", "spoof", "a01"): 4,
    }
    assert table.equals(corpora.load(["asvspoof2019:A01:female:train"]))
    assert len(corpora.load(["asvspoof2019:dev:male:a01", "asvspoof2019:dev:male:a02"])) == 12


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        (
            "campi_1:test:ibn",
            "parts are: espeak, female, google, ibm, male, sapi5, t1, test, train",
        ),
        ("campi_1:*", "has no split"),
        ("campi_1:train:test", "no utterances that are train and test"),
        ("campi_1:test:male:ibm", "no utterances that are test and male and ibm"),
        ("asvspoof2019:eval:a01", "no utterances that are eval and a01"),
        ("campi_3:test:male", "'campi_3' is not a corpus"),
    ],
)
def test_parts_that_select_nothing_are_refused(data, reference, message):
    with pytest.raises(UserError, match=message):
        library(data, data).load([reference])


def test_a_balanced_subset_has_as_many_of_each_speaker_and_attack(data):
    subsets = {"few": {"balanced": {"train": 2, "dev": 1}}}
    corpus = option("corpus", "asvspoof2019", subsets=subsets)
    corpora = Library(data, {}, data, ["asvspoof2019"], lambda _: corpus)
    counts = corpora.load(["asvspoof2019:few"]).value_counts(["split", "speaker", "condition"])
    assert (list(counts["train"]), list(counts["dev"]), len(counts)) == ([2] * 16, [1] * 16, 32)


def test_a_path_with_a_comma_and_a_colon_takes_several_parts(tmp_path):
    folder = tmp_path / "a,b 10:30"
    folder.mkdir()
    rows = ["1.wav,f,*", "2.wav,f,x", "3.wav,f,y", "4.wav,m,x", "5.wav,f,"]
    for row in rows:
        (folder / row[:5]).touch()
    (folder / "m.csv").write_text("\n".join(["path,sex,condition", *rows]))
    reference = f"{folder}/m.csv:female:x"
    assert quote_paths(f"source={reference}", sweeping=True) == f"source='{reference}'"
    ids = library(tmp_path, tmp_path).load([reference])["id"]
    assert list(ids) == ["m.csv/1.wav", "m.csv/2.wav"]


def test_without_a_speaker_table_the_sexes_are_pooled_and_that_is_said(mdvr):
    corpora = mdvr()
    assert len(corpora.load(["mdvr_kcl:read:female"])) == 3
    assert "the sexes are pooled" in corpora.discrepancies(["mdvr_kcl:female"])[0]


def test_a_speaker_whom_the_table_lacks_is_named(mdvr):
    corpora = mdvr("Subject;Gender", "id00;F", "ID02;male")
    assert list(corpora.load(["mdvr_kcl:female"])["speaker"]) == ["ID00"]
    assert "no sex for ID22" in corpora.discrepancies(["mdvr_kcl"])[0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["speaker,age", "ID00,60"], "as in: speaker,sex"),
        (["speaker,sex", "ID00,1"], "line 2: the sex is 1"),
        (["speaker,sex", "ID00,f", "ID00,m"], "line 3: ID00"),
        (["speaker,sex", "0,f"], "They are ID00, ID02, ID22"),
    ],
)
def test_a_bad_speaker_table(mdvr, lines, message):
    with pytest.raises(UserError, match=message):
        mdvr(*lines).load(["mdvr_kcl"])


def test_a_speaker_is_tested_after_training_only_on_request(data):
    def design(target, **settings):
        sides = (["campi_1:train:female:t1"], [target], [])
        return Study.design(
            library(data, data), *sides, LabelScheme(), CrossCorpus(**settings), [0]
        )

    with pytest.raises(UserError, match=r"protocol\.same_speakers=true"):
        design("campi_1:test:female:t1")
    assert "also trained on" in design("campi_1:test:female:t1", same_speakers=True).notes[0]
    assert design("campi_1:test:male:t1", same_speakers=True).notes == []
    study = design("campi_1:female:t1", same_speakers=True)
    with pytest.raises(UserError, match="recordings"):
        forbid_shared_audio(study.table, study.table["path"].tolist(), study.splits)

import pytest

from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.corpora import Library, Release
from tests.corpora.libraries import NAMES, library, option
from tests.corpora.trees import LAYOUTS, build_tree

# Deng (2016), Table 4.4. All other labels of these corpora are positive.
NEGATIVE = {
    "abc": {"aggressive", "nervous", "tired"},
    "avic": {"boredom"},
    "emodb": {"anger", "boredom", "fear", "disgust", "sadness"},
    "enterface": {"anger", "disgust", "fear", "sadness"},
    "fau_aibo": {"negative"},
    "gewec": {"anger", "fear"},
    "susas": {"high stress", "screaming", "fear"},
    "vam": {"q3", "q4"},
}
LEFT_OUT = {
    "asvspoof2019": ["1 file (no label)"],
    "enterface": ["1 file (subject 6"],
    "iemocap": ["2 files (no label)"],
    "ravdess": ["1 file (song)", "1 file (second copy)"],
}


def test_every_corpus_that_is_not_generated_has_a_tree():
    assert {name for name in NAMES if not option("corpus", name).stand_in} == set(LAYOUTS)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_release_is_read_as_it_was_written(name, tmp_path):
    truth = build_tree(name, tmp_path / name.removesuffix("_5") / "as unpacked", per_class=1)
    corpora = library(tmp_path, tmp_path / "cache")
    table = corpora.load([name])

    found = table[list(truth[0])].sort_values("path").to_dict("records")
    assert found == sorted(truth, key=lambda row: row["path"])
    assert table["id"].is_unique
    emotional = name not in ("asvspoof2019", "campi_1", "campi_2", "mdvr_kcl")
    assert set(table["valence"]) == ({"negative", "positive"} if emotional else {""})
    if name in NEGATIVE:
        assert set(table["label"][table["valence"] == "negative"]) == NEGATIVE[name]
    assert {len(load_audio(path, 16_000)) for path in table["path"]} == {6400}

    *omissions, counts = corpora.discrepancies([name])
    assert "published" in counts
    assert len(omissions) == len(LEFT_OUT.get(name, []))
    assert all(reason in " ".join(omissions) for reason in LEFT_OUT.get(name, []))


def test_letter_case_and_format_do_not_matter(tmp_path):
    folder = tmp_path / "EmoDB" / "WAV"
    folder.mkdir(parents=True)
    for name in ("03A01FA.WAV", "08a01wa.flac", "._08a01Wa.wav", "interview.wav"):
        (folder / name).touch()
    corpora = library(tmp_path, tmp_path)
    assert list(corpora.load(["EMODB"])["label"]) == ["happiness", "anger"]
    assert "WAV/interview.wav" in corpora.discrepancies(["emodb"])[0]


def test_the_subset_of_deng_leaves_out_its_listed_ids(tmp_path):
    subset = option("corpus", "emodb").subsets["deng"].without
    (tmp_path / "emodb").mkdir()
    for stem in ("03a01Fa", *subset):
        (tmp_path / "emodb" / f"{stem}.wav").touch()
    assert len(subset) == 42
    assert list(library(tmp_path, tmp_path).load(["emodb:deng"])["id"]) == ["emodb/03a01Fa"]


def test_audio_without_its_label_files_is_an_error(tmp_path):
    (tmp_path / "fau_aibo").mkdir()
    (tmp_path / "fau_aibo" / "Ohm_01_015_00.wav").touch()
    with pytest.raises(UserError, match=r"(?s)no utterances of FAU AEC.*no label"):
        library(tmp_path, tmp_path).load(["fau_aibo"])


def test_a_new_corpus_is_one_definition(tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("ann-w.wav", "bob-t.wav"):
        (tmp_path / "mine" / name).touch()
    mine = Release(
        title="Mine",
        pattern=r"(?P<speaker>\w+)-(?P<label>\w)",
        codes={"label": {"w": "Angry", "t": "tense"}},
        arousal={"high": ["tense"]},
        expected={"utterances": 2, "high": 2},
    )
    corpora = Library(tmp_path, {}, tmp_path, ["mine"], lambda _: mine)
    assert corpora.load(["mine"])[["speaker", "label", "valence"]].to_numpy().tolist() == [
        ["ann", "anger", "negative"],
        ["bob", "tense", ""],
    ]
    assert corpora.discrepancies(["mine"]) == []


def test_a_column_built_from_an_unknown_group_is_refused():
    with pytest.raises(ValueError, match="'actor', but no pattern has that group"):
        Release(title="Mine", pattern="(?P<label>.+)", columns={"speaker": "{actor}"})


def test_the_real_corpora_have_their_known_counts(real_data, tmp_path):
    corpora = library(real_data, tmp_path)
    four = option("labels", "four").apply(corpora.load(["emodb", "ravdess", "nemo"]))
    assert four["corpus"].value_counts().to_dict() == {"emodb": 339, "ravdess": 672, "nemo": 769}
    assert corpora.discrepancies(["emodb", "ravdess"]) == []

    table_4_9 = option("labels", "gewec").apply(corpora.load(["emodb:deng"]))
    assert list(table_4_9["label"].value_counts().sort_index()) == [127, 55, 64, 78]
    actors = corpora.load(["ravdess"]).groupby(["split", "sex"])["speaker"].nunique()
    assert list(actors) == [6, 6, 6, 6]

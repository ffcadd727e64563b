import os
import subprocess
import sys

import pytest

from ser_transfer.core.errors import UserError
from ser_transfer.corpora import COLUMNS
from tests.corpora.libraries import library


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return library(tmp_path / "data", tmp_path / "cache")


@pytest.fixture
def touch(tmp_path):
    def touch(*files):
        for file in files:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).touch()

    return touch


def test_one_error_lists_all_that_is_missing(corpora, touch, tmp_path):
    touch("data/gewec/a.wav")
    with pytest.raises(UserError) as error:
        corpora.require(["susas", "fau_aibo:train", "fau_aibo:test", "gewec", "ravdes", "no/such"])
    message = str(error.value)
    assert message.count("FAU AEC is missing") == 1
    for part in ("Linguistic Data Consortium", str(tmp_path / "data" / "susas"), "+roots.susas="):
        assert part in message
    for part in ("no manifest.csv", "Did you mean ravdess?", str(tmp_path / "no" / "such")):
        assert part in message


def test_generated_corpora_are_not_missing_but_what_they_need_may_be(corpora, tmp_path):
    corpora.require(["synthetic_a"])
    assert not (tmp_path / "cache").exists()
    with pytest.raises(UserError, match="RAVDESS is missing"):
        corpora.require(["pseudo_whisper"])


def test_status_and_licences(corpora, touch):
    touch("data/CREMA-D/1001_DFA_ANG_XX.wav", "calls/a.wav")
    assert [corpora.status(name) for name in ("crema_d", "abc")] == ["present", "missing"]
    assert corpora.licences(["emodb:deng", "calls"]) == {"emodb": "CC BY 4.0"}
    assert "ravdess" in corpora.licences(["pseudo_whisper"])


def test_roots_point_elsewhere_and_must_name_a_corpus(touch, tmp_path):
    touch("berlin/03a01Fa.wav")
    assert len(library(tmp_path, tmp_path, {"EmoDB": tmp_path / "berlin"}).load(["emodb"])) == 1
    with pytest.raises(UserError, match=r"roots\.emdb names no corpus\. Did you mean emodb"):
        library(tmp_path, tmp_path, {"emdb": tmp_path / "berlin"}).require(["synthetic_a"])


def test_sub_folders_label_a_folder(corpora, touch, tmp_path):
    touch("calls/train/Angry/1.wav", "calls/test/joy/x/1.WAV", "calls/misc/1.m4a")
    touch("calls/notes.txt", "calls/train/Angry/._1.wav", "calls/.git/2.wav")
    (tmp_path / "calls" / "misc" / "loop").symlink_to(tmp_path / "calls")
    table = corpora.load(["calls"])
    assert tuple(table.columns) == COLUMNS
    assert table[["id", "label", "split", "arousal"]].to_numpy().tolist() == [
        ["calls/misc/1.m4a", "", "", ""],
        ["calls/test/joy/x/1.WAV", "happiness", "test", "high"],
        ["calls/train/Angry/1.wav", "anger", "train", "high"],
    ]
    assert table["path"][0] == str(tmp_path / "calls" / "misc" / "1.m4a")
    assert "misc" in corpora.discrepancies(["calls"])[-1]


def test_each_location_has_one_name_of_its_own(corpora, touch, tmp_path):
    touch("a/calls/1.wav", "b/calls/1.wav", "a/emodb/1.wav")
    table = corpora.load(["a/calls", "b/calls", tmp_path / "b/../a/calls", "a/emodb"])
    assert list(table["corpus"]) == ["calls", "b/calls", "a/emodb"]
    assert list(table.index) == [0, 1, 2]
    assert corpora.load(["b/calls"])["corpus"][0] == "b/calls"


def test_paths_as_a_shell_leaves_them(corpora, touch, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    touch("home/día [1], a=b 10:30/test/1.wav")
    for ending in ("", ":TEST", "/test/1.wav"):
        assert len(corpora.load([f"~/día [1], a=b 10:30{ending}"])) == 1


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("calls:tset", "Its parts are: test"),
        ("empty", "holds no audio"),
        ("empty/notes.pdf", "neither audio nor a manifest"),
        ("absent.csv:train", r"no file or folder .*absent\.csv$"),
        ("", "not a corpus"),
    ],
)
def test_bad_references(corpora, touch, reference, message):
    touch("calls/test/1.wav", "empty/notes.pdf")
    with pytest.raises(UserError, match=message):
        corpora.load([reference])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_is_named(corpora, touch):
    touch(os.fsdecode(b"calls/caf\xe9.wav"))
    with pytest.raises(UserError, match=r"not in UTF-8.*caf"):
        corpora.load(["calls"])


def test_discrepancies_are_said_once(touch, tmp_path, capsys):
    touch("tess/OAF_back_angry.wav")
    for _ in range(2):
        library(tmp_path, tmp_path).load(["tess"])
    assert capsys.readouterr().err.count("1 utterances (published: 2,800)") == 1


def test_the_import_is_light():
    code = "import sys, ser_transfer.corpora; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    heavy = {b"torch", b"scipy", b"sklearn", b"pandas", b"av", b"pooch", b"pyworld", b"onnxruntime"}
    assert not heavy & set(loaded.split())

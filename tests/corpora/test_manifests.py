import unicodedata

import openpyxl
import pandas as pd
import pytest

from ser_transfer.core.errors import UserError
from tests.corpora.libraries import library

CLEAN = """path,label,speaker,start,end
audio/a.wav,anger,03,0.25,1.5
audio/café.wav,happiness,3,61.5,62
audio/b.wav,NA,None,,
"""
BODY = CLEAN.partition("\n")[2]
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".25", ",25"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "title": "File list; May\n\n" + CLEAN,
    "other headings": "File Name,Emotion,Speaker ID,Start (s),End (s)\n" + BODY,
    "padding and case": CLEAN.replace("anger", " Angry\xa0").replace("happiness", "JOY"),
    "backslashes": CLEAN.replace("/", "\\"),
    "case of paths": CLEAN.replace("audio/a.wav", "Audio/A.WAV"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no extensions": CLEAN.replace(".wav", ""),
    "clock times": CLEAN.replace("61.5,62", "0:01:01.5,1:02"),
    "durations": CLEAN.replace("end", "duration").replace(",1.5", ",1.25").replace("62", ".5"),
    **{
        f"times as {names}": CLEAN.replace("start,end", names)
        for names in ("onset,offset", "Start,Finish", "from,to", "tmin,tmax", "seg_start,seg_end")
    },
    "offset and duration": CLEAN.replace("start,end", "offset,duration")
    .replace(",1.5", ",1.25")
    .replace("62", ".5"),
    "audformat's times": CLEAN.replace("61.5,62", "0 days 00:01:01.500000,0 days 00:01:02").replace(
        "None,,", "None,NaT,NaT"
    ),
    "joined to itself": CLEAN + CLEAN,
}


@pytest.fixture
def load(tmp_path):
    (tmp_path / "audio").mkdir()
    for name in ("a", "b", "café"):
        (tmp_path / "audio" / f"{name}.wav").touch()

    def load(content, name="calls.csv", part=""):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        table = library(tmp_path, tmp_path).load([f"{tmp_path / name}{part}"])
        assert table["id"].is_unique
        return table.drop(columns=["id", "corpus"])

    return load


def test_values_stay_as_typed(load, tmp_path):
    table = load(CLEAN)
    assert list(table["speaker"]) == ["03", "3", "None"]
    assert list(table["label"]) == ["anger", "happiness", ""]
    assert list(table["start"].fillna(-1)) == [0.25, 61.5, -1]
    assert table["path"][1] == str(tmp_path / "audio" / "café.wav")


@pytest.mark.parametrize("form", SAVED)
def test_saved_another_way_it_gives_the_same_table(load, form):
    pd.testing.assert_frame_equal(load(SAVED[form]), load(CLEAN))


def test_a_workbook_gives_the_same_table(load, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Calls"],
        [],
        ["File", "Emotion", "Speaker", "Start", "End"],
        ["audio/a.wav", "anger", "03", 0.25, 1.5],
        ["audio/café.wav", "happy", 3, 61.5, 62],
        ["audio/b.wav", "NA", "None"],
    ):
        sheet.append(row)
    book.save(tmp_path / "calls.xlsx")
    pd.testing.assert_frame_equal(load(None, "calls.xlsx"), load(CLEAN))


def test_numeric_labels_parts_and_quoted_text(load):
    text = (
        'path,label,gender,split,text\naudio/a.wav,0,F,Train,"Well,\nyes"\naudio/b.wav,1,m,test,\n'
    )
    assert load(text, part=":train")[["label", "sex"]].to_numpy().tolist() == [["0", "female"]]
    assert list(load(text)["label"]) == ["0", "1"]


def test_valence_and_arousal_as_numbers_or_words(load):
    table = load(
        "path;label;valence;arousal\n"
        "audio/a.wav;;-0,4;0,2\naudio/b.wav;anger;Positive;\naudio/café.wav;;0;0\n"
    )
    assert list(table["valence"]) == ["negative", "positive", "positive"]
    assert list(table["arousal"]) == ["high", "high", "low"]


def test_ratings_on_another_scale_are_not_guessed_at(load, capsys):
    table = load("path,label,valence\naudio/a.wav,sad,1\naudio/b.wav,,4.5\n")
    assert list(table["valence"]) == ["negative", ""]
    assert "passed over the column valence, which holds 4.5" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column named path"),
        ("audio/a.wav,anger\n", "no column named path"),
        ("path,label\n", "no rows"),
        ("path,label,Label\naudio/a.wav,a,b\n", "two columns named label"),
        ("path\nx.wav\naudio/a.wav\naudio\n", r"2 of its 3 rows: x.wav \(line 2\), audio \(line 4"),
        ("path,label\n,anger\n", r"an empty path \(line 2"),
        ("path,start\naudio/a.wav,0,5\n", "line 2: more cells"),
        ('path,text\naudio/a.wav,"So\naudio/b.wav,no\n', "line 2: a quote opens"),
        ('path,text\naudio/a.wav,"So\n' + "audio/b.wav,no\n" * 10_000, "line 2: a quote opens"),
        ("path,start\naudio/a.wav,soon\n", "line 2: start is soon"),
        ("path,start\naudio/a.wav,-1\n", "line 2: start is -1"),
        ("path;start;end\naudio/a.wav;999.5;1,002\n", "thousands separator"),
        ("path,start,end\naudio/a.wav,2,1\n", "end must come after"),
        ("path,start_ms\naudio/a.wav,200\n", "start_ms in seconds"),
        ("path,label\naudio/a.wav,sad\n./audio/a.wav,angry\n", "lines 2 and 3 say different"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)


def test_text_named_xlsx_is_refused(load):
    with pytest.raises(UserError, match="not an Excel workbook"):
        load(CLEAN, "calls.xlsx")

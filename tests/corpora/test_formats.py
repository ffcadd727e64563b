"""Corpora as audformat and Hugging Face keep them."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest
import soundfile

from tests.corpora.libraries import library

TABLE = pd.DataFrame(
    {
        "file_name": ["train/a.wav", "train/b.wav", "test/c.wav"],
        "label": ["anger", "neutral", "sadness"],
        "speaker": ["ann", "ann", "bob"],
    }
)


@pytest.fixture
def root(tmp_path):
    for number, name in enumerate(TABLE["file_name"]):
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(tmp_path / "set" / name, np.full(32_000, number / 9), 16_000)
    return tmp_path / "set"


def read(path, *columns):
    table = library(path.parent / "data", path.parent / "cache").load([str(path)])
    table = table.assign(name=[Path(path).name[-5:] for path in table["path"]]).sort_values("name")
    return table[["name", "label", "speaker", *columns]].to_numpy().tolist()


EXPECTED = [["a.wav", "anger", "ann"], ["b.wav", "neutral", "ann"], ["c.wav", "sadness", "bob"]]
WITH_SPLITS = [
    [*row, split] for row, split in zip(EXPECTED, ["train", "train", "test"], strict=True)
]
WRITERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "parquet": pd.DataFrame.to_parquet,
}


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("by_split", [False, True])
def test_an_audio_folder_has_its_metadata(root, kind, by_split):
    for folder in ("train", "test") if by_split else ("",):
        rows = TABLE[TABLE["file_name"].str.startswith(folder)]
        rows = rows.assign(file_name=rows["file_name"].str.removeprefix(f"{folder}/"))
        WRITERS[kind](rows, root / folder / f"metadata.{kind}")
    assert read(root, "split") == WITH_SPLITS
    assert by_split or read(root / f"metadata.{kind}") == EXPECTED


def test_a_parquet_file_may_hold_its_audio_and_number_its_classes(root):
    audio = [{"bytes": (root / name).read_bytes(), "path": name} for name in TABLE["file_name"]]
    table = pyarrow.table({"audio": audio, "label": [2, 1, 0], "speaker_id": TABLE["speaker"]})
    classes = {"label": {"names": ["sad", "neutral", "angry"], "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": classes}})}
    pyarrow.parquet.write_table(table.replace_schema_metadata(metadata), root / "all.parquet")
    rows = read(root / "all.parquet", "path")
    (shards := root.with_name("shards") / "data").mkdir(parents=True)
    (root / "all.parquet").rename(shards / "test-00000-of-00001.parquet")
    assert read(shards.parent, "split") == [[*row, "test"] for row in EXPECTED]
    assert [row[:3] for row in rows] == EXPECTED
    assert [Path(row[3]).read_bytes() for row in rows] == [item["bytes"] for item in audio]


@pytest.mark.parametrize("segmented", [False, True])
def test_an_audformat_database_gives_its_gold_standard(root, segmented):
    audformat = pytest.importorskip("audformat")
    db, files = audformat.Database("mine"), TABLE["file_name"].tolist()
    db.schemes["emotion"] = audformat.Scheme(labels=["angry", "neutral", "sad"])
    people = {"ann": {"gender": "female"}, "bob": {"gender": "male"}}
    db.schemes["speaker"] = audformat.Scheme(labels=people)

    def add(name, rows, scheme, values, split=None):
        times = (
            [["0.5s"] * len(rows), ["1.5s"] * len(rows)]
            if segmented and scheme == "emotion"
            else []
        )
        index = audformat.segmented_index(rows, *times) if times else audformat.filewise_index(rows)
        if split:
            db.splits[split] = audformat.Split(split)
        db[name] = audformat.Table(index, split_id=split)
        db[name][scheme] = audformat.Column(scheme_id=scheme)
        db[name][scheme].set(values)

    add("files", files, "speaker", TABLE["speaker"].tolist())
    add("emotion.rater", files, "emotion", ["sad"] * 3)
    add("emotion.train.gold_standard", files[:2], "emotion", ["angry", "neutral"], "train")
    add("emotion.test.gold_standard", files[2:], "emotion", ["sad"], "test")
    db.save(str(root))
    assert read(root, "split") == read(root / "db.yaml", "split") == WITH_SPLITS
    assert [row[3] for row in read(root, "sex")] == ["female", "female", "male"]
    assert not segmented or read(root, "start", "end")[0][3:] == [0.5, 1.5]

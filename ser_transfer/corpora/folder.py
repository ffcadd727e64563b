"""A plain folder of recordings."""

import os
import posixpath
import re
from dataclasses import replace
from pathlib import Path

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.emotions import EMOTIONS, POLES, canonical
from ser_transfer.corpora.files import is_audio, is_recording, suffix, walk
from ser_transfer.corpora.hub import METADATA
from ser_transfer.corpora.manifest import Manifest
from ser_transfer.corpora.table import Reading, Row, left_out, some

MEANINGS = {"label": EMOTIONS | POLES, "split": frozenset({"train", "dev", "test"})}
# What task=decompose writes for each recording
MODE = re.compile(r"(.*/|)(imf\d\d|residue)\.wav")


class Folder(Corpus):
    """A corpus of all the recordings in a folder, at any depth, or of one recording.

    A sub-folder that is named after an emotion or a pole gives the label, and one named train, dev
    or test gives the split. A `metadata.csv`, `.jsonl` or `.parquet`, as in Hugging Face's audio
    folders, is a manifest of the files that it lists. The settings are those of `Corpus`.
    """

    def lack(self, site: Site) -> str:
        files = (site.location / file for file in walk(site.location))
        return (
            "" if site.location.is_file() or any(map(is_recording, files)) else super().lack(site)
        )

    def read(self, location: Path) -> Reading:
        if location.is_file():
            return Reading([{"id": location.name, "path": str(location)}])
        files, notes = recordings_in(location)
        meanings = {name: _meaning(name) for name in {file.rpartition("/")[0] for file in files}}
        rows = [
            {"id": file, "path": f"{location}/{file}", **meanings[file.rpartition("/")[0]]}
            for file in files
        ]
        rows = _with_metadata(location, rows, notes)
        unlabelled = [row["id"] for row in rows if not row.get("label")]
        if not 0 < len(unlabelled) < len(rows):
            return Reading(rows, notes)
        folders = sorted({file.rpartition("/")[0] or "." for file in unlabelled})
        note = (
            f"no label for {len(unlabelled):,} of {len(rows):,} files, whose folders are not named"
            f" after a known emotion: {some(folders, 10)}. A manifest can give any label."
        )
        return Reading(rows, [*notes, note])


class Shards(Corpus):
    """A dataset that is a folder of Parquet files, each of whose names may start with its split.

    The settings are those of `Corpus`.
    """

    def lack(self, site: Site) -> str:
        return ""

    def fetch(self, site: Site) -> Reading:
        found = Reading([])
        for file in shards_in(site.location):
            reading = Manifest(title=file).fetch(replace(site, location=site.location / file))
            split = _meaning(Path(file).stem.partition("-")[0]).get("split", "")
            found.rows += [{"split": split} | row for row in reading.rows]
            found.notes += reading.notes
        return found


def shards_in(folder: Path) -> list[str]:
    """Return the Parquet files of a folder that has no audio files."""
    if any(map(is_audio, walk(folder))):
        return []
    return [file for file in walk(folder) if suffix(file) == "parquet"]


def recordings_in(folder: Path) -> tuple[list[str], list[str]]:
    """Return the recordings at any depth, and notes that count the files that were passed over.

    The modes of a decomposition count as recordings only in a folder that holds no others.
    """
    files = {file: is_recording(folder / file) for file in walk(folder)}
    audio = [file for file in files if files[file]]

    def is_mode(file: str) -> bool:
        match = MODE.fullmatch(file)
        return (
            match is not None
            and f"{match[1]}residue.wav" in files
            and (f"{match[1]}imf01.wav" in files or f"{match[1]}imfs.npz" in files)
        )

    recordings = [file for file in audio if not is_mode(file)] or audio
    passed_over = {
        "written by task=decompose": sorted({*audio} - {*recordings}),
        "not audio": [
            file
            for file in files
            if not files[file] and suffix(file) != "rttm" and Path(file).name not in METADATA
        ],
    }
    return recordings, [left_out(names, why) for why, names in passed_over.items() if names]


def _with_metadata(location: Path, rows: list[Row], notes: list[str]) -> list[Row]:
    """Return the rows, with those that a metadata file lists as it has them."""
    described: dict[str, list[Row]] = {}
    for file in (file for file in walk(location) if file.rpartition("/")[2] in METADATA):
        try:
            reading = Manifest(title=file).read(location / file)
        except UserError as error:  # it may be another program's file
            notes.append(f"passed over {file}, so its labels and speakers too. {error}")
            continue
        notes += reading.notes
        for row in reading.rows:
            described.setdefault(os.path.realpath(row["path"]), []).append(
                row | {"id": posixpath.join(posixpath.dirname(file), row["id"])}
            )
    if not described:
        return rows
    return [
        row | {name: value for name, value in own.items() if value != ""} | {"path": row["path"]}
        for row in rows
        for own in described.get(os.path.realpath(row["path"]), [{}])
    ]


def _meaning(folder: str) -> Row:
    """Return the label and split that a folder's path names. The innermost name wins."""
    names = [canonical(name).replace("validation", "dev") for name in folder.split("/")]
    return {column: name for name in names for column in MEANINGS if name in MEANINGS[column]}

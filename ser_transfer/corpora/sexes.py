"""The speaker table, in which a user gives the sexes that a release does not state."""

import re
from pathlib import Path

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.files import walk
from ser_transfer.corpora.sheet import is_sheet, read_sheet
from ser_transfer.corpora.table import SEXES, Reading, some

POOLED = (
    "the sexes{} are pooled, and :female and :male each select everybody. To tell them apart, put a"
    " speakers.csv with the columns speaker and sex into {}"
)


def is_speaker_table(file: str) -> bool:
    """Return whether a file is named speakers.csv, or the like in another format."""
    return is_sheet(file, "speakers")


def with_sexes(reading: Reading, location: Path, lists: re.Pattern[str] | None) -> Reading:
    """Return the reading with the sexes of the speaker table, or else of the release's `lists`."""
    files = list(walk(location))
    sexes = _listed(location, files, lists) if lists else {}
    if table := next(filter(is_speaker_table, files), None):
        stated = _read(location / table)
        speakers = sorted({row["speaker"] for row in reading.rows})
        if not any(stated.get(speaker.lower()) for speaker in speakers):
            raise UserError(
                f"{location / table} lists none of the speakers. They are {some(speakers)}."
            )
        sexes |= {speaker: sex for speaker, sex in stated.items() if sex}
    rows = [row | {"sex": sexes.get(row["speaker"].lower(), "")} for row in reading.rows]

    notes, told = list(reading.notes), {row.get("split", "") for row in rows if row["sex"]}
    if pooled := sorted({row.get("split", "") for row in rows} - told):
        notes.append(POOLED.format(f" of {' and '.join(pooled)}" if told else "", location))
    if unknown := {
        row["speaker"] for row in rows if row.get("split", "") in told and not row["sex"]
    }:
        notes.append(
            f"{table or 'the release'} gives no sex for {some(sorted(unknown))}, whom :female and"
            " :male leave out."
        )
    return Reading(rows, notes)


def _listed(location: Path, files: list[str], lists: re.Pattern[str]) -> dict[str, str]:
    return {
        line.split()[0].lower(): match["sex"].lower()
        for file in files
        if (match := re.search(lists.pattern, file, re.IGNORECASE))
        for line in (location / file).read_text("utf-8-sig", errors="replace").splitlines()
        if line.strip()
    }


def _read(path: Path) -> dict[str, str]:
    sexes: dict[str, str] = {}
    for line, row in read_sheet(path, required=("speaker", "sex"), example="speaker,sex").items():
        sex = SEXES.get(row["sex"].lower(), row["sex"].lower())
        if sex not in ("", *SEXES.values()):
            raise UserError(f"{path}, line {line}: the sex is {row['sex']}. Give female or male.")
        if sexes.setdefault(row["speaker"].lower(), sex) != sex:
            raise UserError(
                f"{path}, line {line}: {row['speaker']} is listed with another sex above."
            )
    return sexes

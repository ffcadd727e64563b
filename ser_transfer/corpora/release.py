"""The generic reader: a corpus as its makers ship it, described by patterns."""

import re
from collections import defaultdict
from dataclasses import field
from pathlib import Path

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings
from ser_transfer.corpora.corpus import Corpus
from ser_transfer.corpora.files import AUDIO_SUFFIXES, is_audio, suffix, walk
from ser_transfer.corpora.table import Reading, Row, left_out


class Annotations(Settings):
    """Text files whose lines add named groups to the utterances that share the group `key`."""

    files: re.Pattern[str]
    line: re.Pattern[str]
    key: str = "stem"

    def read(self, root: Path, files: list[str]) -> dict[str, dict[str, str]]:
        """Return the named groups of each matching line, by its `key` in lower case."""
        name, line = _path_ending(self.files), re.compile(self.line.pattern, re.IGNORECASE)
        entries = {}
        for file in filter(name.search, files):
            lines = (root / file).read_text("utf-8-sig", errors="replace").splitlines()
            for match in filter(None, map(line.match, lines)):
                entries[match[self.key].lower()] = match.groupdict("")
        return entries


class Release(Corpus):
    """A corpus as its makers ship it, read by patterns for the paths of its files.

    Letter case never matters. `Corpus` has the other settings.

    Parameters
    ----------
    pattern : regular expression
        Matches the end of a path without its extension. Its named groups give the columns.
    annotations : Annotations or None
        Text files whose lines add more groups.
    columns : dict of str to str
        Format strings that build columns from the groups.
    codes : dict of str to dict
        For a column, what each of its codes stands for. A code for None leaves its utterances out.
    leave_out : dict of str to regular expression
        Reasons for leaving recordings out, each with the pattern of their paths.
    ignore : regular expression or None
        Matches the paths of audio files that are no utterances, which are left out without a note.
    """

    pattern: re.Pattern[str]
    annotations: Annotations | None = None
    columns: dict[str, str] = field(default_factory=dict)
    codes: dict[str, dict[str, str | None]] = field(default_factory=dict)
    leave_out: dict[str, re.Pattern[str]] = field(default_factory=dict)
    ignore: re.Pattern[str] | None = None

    def __post_init__(self) -> None:
        patterns = [self.pattern, *([self.annotations.line] if self.annotations else [])]
        groups = {"stem": ""} | {name: "" for each in patterns for name in each.groupindex}
        shared = {"stem", *self.pattern.groupindex} & set(patterns[-1].groupindex)
        if self.annotations and self.annotations.key not in shared:
            raise UserError(f"both patterns need the group {self.annotations.key}")
        try:
            "".join(self.columns.values()).format_map(groups)
        except KeyError as error:
            raise UserError(f"`columns` uses {error}, but no pattern has that group") from error

    def read(self, location: Path) -> Reading:
        files = list(walk(location))
        entries = self.annotations.read(location, files) if self.annotations else {}
        pattern = _path_ending(self.pattern)
        unwanted = {why: re.compile(p.pattern, re.IGNORECASE) for why, p in self.leave_out.items()}
        codes = {
            column: {code.lower(): value for code, value in values.items()}
            for column, values in self.codes.items()
        }
        rows: dict[str, Row] = {}
        omitted = defaultdict(list)
        for file in self._recordings(files):
            if reasons := [why for why, path in unwanted.items() if path.search(file)]:
                omitted[reasons[0]].append(file)
            elif not (match := pattern.search(f"{location.name}/{file.rpartition('.')[0]}")):
                omitted["not named as in the release"].append(file)
            elif not (row := self._row(match, entries, codes)).get("label"):
                omitted["no label"].append(file)
            elif row["id"].lower() in rows:
                omitted["second copy"].append(file)
            else:
                rows[row["id"].lower()] = row | {"path": f"{location}/{file}"}
        notes = [left_out(names, why) for why, names in omitted.items()]
        return Reading([rows[key] for key in sorted(rows)], notes)

    def _recordings(self, files: list[str]) -> list[str]:
        """Return the audio files that are not ignored, in the order of preference among copies."""
        audio = filter(is_audio, files)
        if self.ignore:
            ignored = re.compile(self.ignore.pattern, re.IGNORECASE)
            audio = filter(lambda file: not ignored.search(file), audio)
        return sorted(audio, key=lambda file: AUDIO_SUFFIXES.index(suffix(file)))

    def _row(
        self,
        match: re.Match[str],
        entries: dict[str, dict[str, str]],
        codes: dict[str, dict[str, str | None]],
    ) -> Row:
        groups = defaultdict(str, match.groupdict(""), stem=match.string.rpartition("/")[2])
        if self.annotations:
            groups.update(entries.get(groups[self.annotations.key].lower(), {}))
        built = {column: text.format_map(groups) for column, text in self.columns.items()}
        row: Row = {"id": groups["stem"], **groups, **built}
        for column, values in codes.items():
            typed = row.get(column, "")
            row[column] = values.get(typed.lower(), typed)
        return {} if None in row.values() else row


def _path_ending(pattern: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"(?:^|/)(?:{pattern.pattern})$", re.IGNORECASE)

"""From what a user types as source or target to the utterance table."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ser_transfer.core.errors import UserError, did_you_mean
from ser_transfer.core.progress import say, say_once
from ser_transfer.corpora.audformat_database import HEADER, Audformat
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.emotions import spaced
from ser_transfer.corpora.feature_table import FeatureArchive
from ser_transfer.corpora.files import is_recording, suffix
from ser_transfer.corpora.folder import Folder, Shards, shards_in
from ser_transfer.corpora.manifest import Manifest, TableManifest
from ser_transfer.corpora.parts import readings_of, select
from ser_transfer.corpora.sheet import SHEET_SUFFIXES
from ser_transfer.corpora.table import tabulate

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class _Entry:
    name: str
    corpus: Corpus
    site: Site


class Library:
    """The corpora of one run, which it finds, reads and narrows by reference.

    A reference is a corpus name, a manifest, a folder or a recording, followed by any number of
    `:part`s, each of which narrows it.

    Parameters
    ----------
    data_dir : Path
        The folder that holds a sub-folder for each named corpus.
    roots : mapping of str to Path
        The locations of named corpora that lie elsewhere.
    cache_dir : Path
        Where generated corpora are kept.
    names : sequence of str
        The names of the known corpora.
    define : callable
        Builds the `Corpus` of one of `names`.
    features : bool or None
        Whether a table's columns of numbers are its features. None judges by the table.
    audio_only : bool
        Whether to refuse a file that holds features.
    """

    def __init__(
        self,
        data_dir: Path,
        roots: Mapping[str, Path],
        cache_dir: Path,
        names: Sequence[str],
        define: Callable[[str], Corpus],
        features: bool | None = False,
        audio_only: bool = True,
    ) -> None:
        self.data_dir, self.cache_dir = _absolute(data_dir), _absolute(cache_dir)
        self.roots = {name.lower(): _absolute(root) for name, root in roots.items()}
        self.names = list(names)
        self._define, self._features, self._audio_only = define, features, audio_only
        self._spellings = {name.lower(): name for name in names}
        self._entries: dict[str | Path, _Entry] = {}
        self._tabled: dict[str, _Entry] = {}
        self._tables: dict[str, tuple[pd.DataFrame, list[str]]] = {}
        self._places: dict[str, str] = {}

    def add_table(self, name: str, table: "pd.DataFrame") -> None:
        """Let `name` refer to a table with a manifest's columns."""
        site = Site(_absolute(name), True, self.cache_dir, self.load)
        corpus = TableManifest(title=name, table=table, features=self._features)
        self._tabled.setdefault(name, _Entry(name, corpus, site))

    def corpus(self, reference: str) -> Corpus:
        """Return the corpus that a reference names, whatever its parts."""
        return self._resolve(reference)[0].corpus

    def corpus_named(self, name: str) -> Corpus:
        """Return the corpus that a loaded table calls `name`."""
        return next(e.corpus for e in (self._entries | self._tabled).values() if e.name == name)

    def place(self, utterance: str) -> str:
        """Return the line or file that a loaded utterance came from, given its id."""
        return self._places[utterance]

    def unnamed(self) -> list[str]:
        """Return the folders of `data_dir` that have a manifest.csv, and are no named corpus."""
        taken = {self._named(name).site.location for name in self.names}
        found = (path.parent for path in self.data_dir.glob("*/manifest.csv"))
        return sorted(folder.name for folder in found if folder not in taken)

    def status(self, name: str) -> str:
        """Return whether a corpus is present, missing or yet to be downloaded, in words."""
        entry, _ = self._resolve(name)
        return entry.corpus.status(entry.site)

    def licences(self, references: Sequence[str]) -> dict[str, str]:
        """Return the stated licences of these corpora and of those that they are made from."""
        entries = self._involved(references)
        return {entry.name: entry.corpus.licence for entry in entries if entry.corpus.licence}

    def discrepancies(self, references: Sequence[str]) -> list[str]:
        """Return notes on counts that differ from the published ones, and on files left out."""
        self.require(references)
        return [note for entry in self._involved(references) for note in self._read(entry)[1]]

    def require(self, references: Sequence[str]) -> None:
        """Raise one error for everything that is missing, without reading or downloading."""
        problems = [
            f"roots.{name} names no corpus.{did_you_mean(name, self.names)}"
            for name in self.roots
            if name not in self._spellings
        ]
        for reference in references:
            try:
                problems += filter(None, map(self._problem, self._involved([reference])))
            except UserError as error:
                problems.append(str(error))
        if problems:
            raise UserError("\n".join(dict.fromkeys(problems)))

    def load(self, references: Sequence[str]) -> "pd.DataFrame":
        """Return the utterances of all references in their order, each utterance once."""
        import pandas as pd

        if not references:
            raise UserError("No corpus is named. Give a corpus name, a manifest or a folder.")
        for note in self.discrepancies(references):
            say_once(note)
        tables = [
            select(entry.name, entry.corpus, self._read(entry)[0], parts)
            for entry, parts in map(self._resolve, references)
        ]
        return pd.concat(tables).drop_duplicates("id", ignore_index=True)

    def _resolve(self, reference: str) -> tuple[_Entry, list[str]]:
        for text, parts in readings_of(str(reference)):
            if text in self._tabled:
                return self._tabled[text], parts
            if text.lower() in self._spellings:
                return self._named(self._spellings[text.lower()]), parts
            if text and os.path.exists(_absolute(text)):  # noqa: PTH110
                return self._located(_absolute(text)), parts
            if text and (manifest := self.data_dir / text / "manifest.csv").is_file():
                return self._located(manifest, text), parts
        if Path(text).name != text or suffix(text):
            raise UserError(f"There is no file or folder {_absolute(text)}")
        raise UserError(
            f"'{text}' is not a corpus, nor a file or folder in {Path.cwd()}."
            f"{did_you_mean(text, self.names)}\nThe corpora are: {', '.join(self.names)}."
        )

    def _named(self, name: str) -> _Entry:
        if name not in self._entries:
            corpus = self._define(name)
            folder = corpus.folder or name
            root = self.roots.get(name.lower()) or self.roots.get(folder.lower())
            alike = spaced(folder.lower())  # CREMA-D will do for crema_d.
            spellings = (p for p in self.data_dir.glob("*") if spaced(p.name.lower()) == alike)
            location = root or max(spellings, default=self.data_dir / folder)
            site = Site(location, root is not None, self.cache_dir, self.load)
            self._entries[name] = _Entry(name, corpus, site)
        return self._entries[name]

    def _located(self, location: Path, own_name: str = "") -> _Entry:
        """Return a path's entry, named by the shortest end of it that no other corpus has."""
        key = location.resolve()
        if key not in self._entries:
            taken = {*self.names, *(entry.name for entry in self._entries.values())}
            endings = ("/".join(location.parts[-n:]) for n in range(1, len(location.parts)))
            name = next((ending for ending in endings if ending not in taken), str(location))
            corpus = self._reader(location, name := own_name or name)
            site = Site(location, True, self.cache_dir, self.load)
            self._entries[key] = _Entry(name, corpus, site)
        return self._entries[key]

    def _reader(self, location: Path, name: str) -> Corpus:
        kind = suffix(location.name) if location.is_file() else ""
        if location.name == HEADER or (location / HEADER).is_file():
            return Audformat(title=name)
        if kind in SHEET_SUFFIXES:
            return Manifest(title=name, features=self._features)
        if kind == "npz" and self._audio_only:
            raise UserError(
                f"{location} holds features and no audio, so only task=evaluate takes it."
            )
        if kind == "npz":
            return FeatureArchive(title=name)
        if not (location.is_dir() or is_recording(location)):
            raise UserError(
                f"{location} is neither audio nor a manifest ({', '.join(SHEET_SUFFIXES)})."
            )
        return (Shards if shards_in(location) else Folder)(title=name)

    def _involved(self, references: Sequence[str]) -> list[_Entry]:
        """Return the corpora referred to and those that they are made from, each once."""
        entries: dict[str, _Entry] = {}
        for reference in references:
            entry, _ = self._resolve(reference)
            entries |= {each.name: each for each in [*self._involved(entry.corpus.needs()), entry]}
        return list(entries.values())

    def _problem(self, entry: _Entry) -> str:
        lack = entry.corpus.lack(entry.site)
        if not lack or entry.name not in self.names:
            return lack and f"{lack}."
        source = f"  Get it: {entry.corpus.obtain}\n" if entry.corpus.obtain else ""
        return (
            f"{entry.corpus.title} is missing: {lack}.\n{source}"
            f"  Unpack it into {entry.site.location}, or point to it with +roots.{entry.name}=DIR"
        )

    def _read(self, entry: _Entry) -> tuple["pd.DataFrame", list[str]]:
        if entry.name not in self._tables:
            if entry.corpus.notice:
                say(f"{entry.name}: {entry.corpus.notice}")
            reading = entry.corpus.fetch(entry.site)
            notes = [f"{entry.name}: {note}" for note in reading.notes]
            if not reading.rows:
                empty = f"Found no utterances of {entry.corpus.title} in {entry.site.location}"
                raise UserError("\n".join([empty, *notes, "See docs/corpora.md for the layout."]))
            table = tabulate(entry.name, reading.rows, entry.corpus.poles())
            notes += [f"{entry.name}: {note}" for note in entry.corpus.miscounts(table)]
            places = (str(row.get("place", row["path"])) for row in reading.rows)
            self._places |= zip(table["id"].tolist(), places, strict=True)
            self._tables[entry.name] = table, notes
        return self._tables[entry.name]


def _absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111

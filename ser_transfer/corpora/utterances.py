"""From references to tables of utterances, and from those to domains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.corpora import Folder, LabelScheme, Library

COLUMNS = {
    "path",
    "start",
    "end",
    "speaker",
    "method",
    "trial",
    "label",
    "predicted",
    "problem",
    "channel",
    "note",
    "seconds",
    "strongest",
}
# Numbers can name this many classes if they are whole, and this many if they are grades like 2.5.
MOST_CODES, MOST_GRADES = 40, 11


def load_source(
    library: Library, references: Sequence[str], scheme: LabelScheme
) -> tuple[pd.DataFrame, list[str]]:
    """Return the labelled utterances of the task, and notes on those left out."""
    loaded = load_speakers(library, references)
    table = scheme.apply(loaded)
    labelled = table[table["label"] != ""]
    if labelled["label"].nunique() < 2:
        raise UserError(
            f"The source needs two classes, and under this label scheme it has"
            f" {classes_of(labelled)}; its own labels are {classes_of(loaded)}.\nChoose other"
            " `labels`, give a table with a column named label, or sort the files into a folder per"
            " emotion."
        )
    check_classes(labelled["label"], "source")
    notes = []
    if unlabelled := len(table) - len(labelled):
        notes.append(f"{unlabelled} source utterances have no label and are left out.")
    return labelled, notes + scheme.strangers(loaded)


def check_classes(labels: pd.Series, side: str) -> None:
    """Raise an error if the labels of the source or the target cannot serve as classes."""
    if reserved := COLUMNS.intersection(labels.unique()):
        raise UserError(f"A class may not be called {min(reserved)}, a column of our CSV files.")
    values = pd.to_numeric(
        pd.Series(labels.unique(), dtype=str).str.replace(",", "."), errors="coerce"
    )
    is_whole = (values % 1 == 0).all()
    most = min(
        MOST_CODES if is_whole else MOST_GRADES, max(len(labels) // 2, 10 if is_whole else 3)
    )
    if values.notna().mean() > 0.9 and len(values) > most:
        raise UserError(
            f"The {side}'s labels are {len(values)} different numbers from {values.min():g} to"
            f" {values.max():g}, which is a measurement and no set of classes. Group them into a"
            " few; or name the column valence or arousal, scale it from -1 to 1, and use"
            " labels=valence or labels=arousal."
        )


def load_speakers(library: Library, references: Sequence[str]) -> pd.DataFrame:
    """Return the table of utterances, with `speaker` qualified by corpus.

    One name in two corpora is two people, unless one corpus is made from the other or both are read
    from one folder. `speaker_name` keeps the name as it was given, and `released` marks the rows of
    named corpora.
    """

    def origin(name: str) -> str:
        if name not in library.names:
            return name
        corpus = library.corpus(name)
        return [*corpus.needs(), corpus.folder or name][0]

    table = library.load(references)
    origins = {name: origin(name) for name in table["corpus"].unique()}
    people = zip(table["corpus"].tolist(), table["speaker"].tolist(), strict=True)
    speakers = [name and f"{origins[corpus]}/{name}" for corpus, name in people]
    released = table["corpus"].isin(library.names)
    return table.assign(speaker_name=table["speaker"], speaker=speakers, released=released)


def load_listed(manifests: Sequence[pd.DataFrame | Path | str]) -> pd.DataFrame:
    """Return what `load_speakers` does, for manifests and for tables with their columns."""
    library, references = Library(Path(), {}, Path(), [], lambda name: Folder(title=name)), []
    for number, manifest in enumerate(manifests):
        if isinstance(manifest, pd.DataFrame):
            library.add_table(name := f"table {number + 1}" if number else "table", manifest)
        references.append(name if isinstance(manifest, pd.DataFrame) else str(manifest))
    return load_speakers(library, references)


def domain_of(table: pd.DataFrame, X: np.ndarray) -> Domain:
    """Return the features `X` as a domain, with the table's labels, speakers and corpora."""
    labels, speakers, corpora = (table[n].to_numpy(str) for n in ("label", "speaker", "corpus"))
    return Domain(X, labels, speakers, corpora=corpora)


def classes_of(table: pd.DataFrame) -> str:
    """Return the table's labels as a list in words, for a message."""
    return ", ".join(sorted(set(table["label"]) - {""})) or "none"

"""The `:part` of a reference: a split, a sex, a condition or a named subset."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.corpus import Corpus
from ser_transfer.corpora.table import EVERY, SEXES

if TYPE_CHECKING:
    import pandas as pd


def readings_of(reference: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each way to divide a reference into a corpus and its parts, fewest parts first.

    There can be several, because paths hold colons too.

    Examples
    --------
    >>> list(readings_of("emodb:female"))
    [('emodb:female', []), ('emodb', ['female'])]
    """
    words = reference.split(":")
    for cut in range(len(words), 0, -1):
        yield ":".join(words[:cut]), [word.lower() for word in words[cut:] if word]
        if {"/", "\\"} & set(words[cut - 1]):  # No part has a slash, so the path ends here.
            return


def select(name: str, corpus: Corpus, table: "pd.DataFrame", parts: list[str]) -> "pd.DataFrame":
    """Return the rows that lie in all of `parts`."""
    chosen = table
    for part in parts:
        chosen = chosen.loc[_members(name, corpus, table, part)]
    # Rows of every condition alone mean that the chosen one does not occur in the other parts.
    wants_condition = table["condition"].isin(parts).any()
    if chosen.empty or (wants_condition and (chosen["condition"] == EVERY).all()):
        raise UserError(f"{name} has no utterances that are {' and '.join(parts)}. Drop a part.")
    return chosen


def _members(name: str, corpus: Corpus, table: "pd.DataFrame", part: str) -> "pd.Series":
    subsets = {key.lower(): subset for key, subset in corpus.subsets.items()}
    if part in subsets:
        return subsets[part].members(name, table)
    if corpus.speaker_table and part in SEXES.values():
        pooled = (table["sex"] == "").groupby(table["split"]).transform("all")
        return pooled | (table["sex"] == part)
    columns = table[["split", "sex", "condition"]]
    members = (columns == part).any(axis=1)
    if part == EVERY or not members.any():
        values = {value for column in columns for value in columns[column].unique()}
        parts = ", ".join(sorted({*values, *subsets} - {"", EVERY}))
        known = f"Its parts are: {parts}." if parts else "It has no parts."
        raise UserError(f"{name} has no split, sex, condition or subset '{part}'. {known}")
    if (table["condition"] == part).any():
        return members | (table["condition"] == EVERY)
    return members

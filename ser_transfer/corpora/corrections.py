"""The labels of a target: joined to its recordings, and checked before anything rests on them."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError, did_you_mean
from ser_transfer.corpora import LabelScheme, Library, Manifest
from ser_transfer.corpora.emotions import EMOTIONS, POLES, SYNONYMS, canonical
from ser_transfer.corpora.utterances import check_classes, load_speakers

# What the page of task=predict calls the manifest that it saves
CORRECTIONS = "corrections"
FAULTS_SHOWN = 20


def load_labelled(
    library: Library, references: Sequence[str], scheme: LabelScheme, classes: Sequence[str]
) -> pd.DataFrame:
    """Return the table of a target, of which any rows may have a `label` under the scheme.

    A row's `place` names its line. `classes` are those that are known already.
    """
    table = load_speakers(library, references)
    table = _joined(table.assign(place=table["id"].map(library.place)), library)
    _refuse(_slips(table[~table["released"]], classes), "labels may be typing slips")
    kept = scheme.apply(table.assign(row=table.index))
    table["label"] = kept.set_index("row")["label"].reindex(table.index, fill_value="")
    labelled = table[table["label"] != ""]
    check_classes(labelled["label"], "target")
    _refuse(_disagreements(labelled), "pairs of labels disagree. Delete one of each")
    return table


def _refuse(faults: Iterator[str], what: str) -> None:
    if lines := [f"\n  {fault}" for fault in faults]:
        rest = f"\n  and {len(lines) - FAULTS_SHOWN} more" if len(lines) > FAULTS_SHOWN else ""
        raise UserError(f"These {what}:{''.join(lines[:FAULTS_SHOWN])}{rest}")


def are_corrections(table: pd.DataFrame, library: Library) -> pd.Series:
    """Return whether each row belongs to a manifest that only corrects the other references.

    That is one which the page saved, or which labels a recording that another has without a label.
    """
    real, unlabelled = table["path"].map(cache(os.path.realpath)), _unlabelled(table)
    is_listed = _are_listed(table, library)

    def corrects(name: Any) -> bool:
        is_own = table["corpus"] == name
        shares = real[is_own & ~unlabelled].isin(real[~is_own & (unlabelled | ~is_listed)]).any()
        return bool(shares) or Path(name).name.lower().startswith(CORRECTIONS)

    found = table["corpus"].isin([*filter(corrects, table["corpus"][is_listed].unique())])
    return found & (not found.all())


def _unlabelled(table: pd.DataFrame) -> pd.Series:
    return (table[["label", "valence", "arousal"]] == "").all(axis=1)


def _are_listed(table: pd.DataFrame, library: Library) -> pd.Series:
    """Return whether each row comes from a user's manifest."""
    names = table["corpus"][~table["released"]].unique()
    return table["corpus"].isin([n for n in names if isinstance(library.corpus_named(n), Manifest)])


def _joined(table: pd.DataFrame, library: Library) -> pd.DataFrame:
    """Return the table with each manifest of labels made part of the corpus beside it."""
    if table["corpus"].nunique() < 2:
        return table
    real, unlabelled = table["path"].map(cache(os.path.realpath)), _unlabelled(table)
    is_listed, is_correction = _are_listed(table, library), are_corrections(table, library)
    idle = is_listed & unlabelled & (is_correction | real.isin(real[~is_listed]))
    for name in table["corpus"][idle.groupby(table["corpus"]).transform("all")].unique():
        raise UserError(
            f"{name} lists the target's recordings again, but no labels. Name the column that has"
            " them label; or if it only gives speakers or times, name it in place of the folder."
        )
    homes = table[~is_correction].set_index(real[~is_correction])
    homes = homes[~homes.index.duplicated()]
    strangers = table[is_correction & ~unlabelled & ~real.isin(homes.index)]
    _refuse(
        (f"{place}: {path}" for place, path in strangers[["place", "path"]].to_numpy()),
        "corrections are for recordings that are not in the target. Add those, or delete the lines",
    )
    for column in ("path", "corpus"):
        table[column] = table[column].mask(is_correction, real.map(homes[column]))
    # A few labelled clips are no corpus to scale by itself, and their speakers are the others'.
    if unlabelled[~is_correction].any():
        apart = is_listed & ~unlabelled.groupby(table["corpus"]).transform("any")
        table.loc[apart & ~is_correction, "corpus"] = table["corpus"][unlabelled].dropna().iloc[0]
        people = (
            table[~is_correction & ~apart].groupby(["corpus", "speaker_name"])["speaker"].first()
        )
        moved = table[is_correction | apart]
        own = zip(moved["corpus"], moved["speaker_name"], moved["speaker"], strict=True)
        table.loc[moved.index, "speaker"] = [people.get(who[:2], who[2]) for who in own]
    return table[~(is_correction & unlabelled)].reset_index(drop=True)


def _slips(table: pd.DataFrame, classes: Sequence[str]) -> Iterator[str]:
    """Yield each unknown label that is a keystroke from a likelier one, or that stands alone."""
    counts = table["label"].value_counts().drop("", errors="ignore")
    known = {*classes, *EMOTIONS, *POLES}
    words = [*classes, *sorted(known), *(word for words in SYNONYMS.values() for word in words)]
    for label in counts.index.difference(list(known)):
        likelier = [*words, *counts.index[counts > counts[label]]]
        near = next((word for word in likelier if _is_slip(label, word)), None)
        hint = f" Did you mean {canonical(near)}?" if near else did_you_mean(label, classes)
        if near or counts[label] == 1 or not any(map(str.isalnum, label)):
            rule = " If not, rename it." if near else " A new class needs a name, and two labels."
            for place in table.loc[table["label"] == label, "place"]:
                yield f"{place}: {label}.{hint}{rule}"


def _is_slip(label: str, word: str) -> bool:
    """Return whether one letter was added, dropped, changed or moved. Digits tell classes apart."""

    def shortened(text: str) -> set[str]:
        return {
            text,
            *(text[:i] + text[i + 1 :] for i in range(len(text)) if not text[i].isdigit()),
        }

    # Words of three letters, such as mad and sad, are often one letter apart.
    is_telling = max(len(word), len(label)) > 3 or (
        len(word) == 3 and sorted(word) == sorted(label)
    )
    return is_telling and not shortened(label).isdisjoint(shortened(word))


def _disagreements(labelled: pd.DataFrame) -> Iterator[str]:
    """Yield each pair of labels that differ on most of one person's stretch of a recording."""
    mixed = labelled[labelled.groupby("path")["label"].transform("nunique") > 1]
    spans = mixed.reindex(columns=[*{*mixed, "stated_channel"}]).fillna({"start": 0, "end": np.inf})
    for _, rows in spans.sort_values("start").groupby("path"):
        still_open: list[Any] = []
        for b in list[Any](rows.itertuples()):
            still_open = [a for a in still_open if a.end > b.start]
            for a in still_open:
                two_people = "" != a.speaker_name != b.speaker_name != ""
                apart = two_people or abs(a.stated_channel - b.stated_channel) > 0
                shorter = min(a.end - a.start, b.end - b.start)
                if a.label != b.label and not apart and min(a.end, b.end) - b.start >= shorter / 2:
                    yield f"{a.place} says {a.label}, and {b.place} says {b.label}"
            still_open.append(b)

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


def _joined(table: pd.DataFrame, library: Library) -> pd.DataFrame:
    """Return the table with each manifest of labels made part of the corpus beside it.

    One that shares a recording with another reference, or that the page saved, only corrects. So
    all its recordings must lie in the others.
    """
    if table["corpus"].nunique() < 2:
        return table
    real = table["path"].map(cache(os.path.realpath))
    unlabelled = (table[["label", "valence", "arousal"]] == "").all(axis=1)
    manifests = {
        name: rows.index
        for name, rows in table[~table["released"]].groupby("corpus")
        if isinstance(library.corpus_named(str(name)), Manifest)
        and not unlabelled[rows.index].all()
    }
    is_listed = table["corpus"].isin(list(manifests))

    def corrects(name: Any) -> bool:
        others = real[(table["corpus"] != name) & (unlabelled | ~is_listed)]
        own = real[manifests[name]][~unlabelled]
        return bool(own.isin(others).any()) or Path(name).name.lower().startswith(CORRECTIONS)

    is_correction = table["corpus"].isin([*filter(corrects, manifests)])
    homes = table[~is_correction].set_index(real[~is_correction])
    homes = homes[~homes.index.duplicated()]
    if homes.empty:
        return table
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
        if near or counts[label] == 1:
            rule = "" if near else " A new class needs two labels."
            for place in table.loc[table["label"] == label, "place"]:
                yield f"{place}: {label}.{hint}{rule}"


def _is_slip(label: str, word: str) -> bool:
    """Return whether one letter was added, dropped, changed or moved. Digits tell classes apart."""

    def shortened(text: str) -> set[str]:
        return {
            text,
            *(text[:i] + text[i + 1 :] for i in range(len(text)) if not text[i].isdigit()),
        }

    return len(word) > 3 and not shortened(label).isdisjoint(shortened(word))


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

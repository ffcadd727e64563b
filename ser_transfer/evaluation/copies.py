"""The features of a study, in which each recording counts once and none has leaked."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.core.storage import Cache
from ser_transfer.corpora.utterances import domain_of
from ser_transfer.evaluation import leaks
from ser_transfer.evaluation.study import Study
from ser_transfer.features import Extractor
from ser_transfer.features.extraction import Recordings


def study_data(
    study: Study,
    design: Callable[..., Study],
    extractor: Extractor,
    channel: int | None,
    cache: Cache | None,
) -> tuple[Study, Domain]:
    """Return the study without its copies, and its features. `design` makes it anew.

    Copies would count as independent in every test of significance. The `channel` is the target's.
    """

    def heard() -> Recordings:
        own = np.where(study.table["side"] == "source", np.nan, np.array(channel, float))
        return Recordings(study.table.assign(channel=own))

    recordings = heard()
    if without := _copies(study.table, recordings.keys):
        study = design(without)
        recordings = heard()
    leaks.forbid_shared_audio(study.table, recordings.contents, study.splits)
    X = recordings.features(extractor, cache)
    if saved_again := _copies(study.table, leaks.feature_names(X)):
        study = design(without | saved_again)
        recordings = heard()
        X = recordings.features(extractor, cache)
    leaks.forbid_shared_features(study.table, X, study.splits)
    if any(recordings.vectors):
        leaks.forbid_rounded_copies(study.table, X, study.splits)
    leaks.forbid_altered_copies(recordings, study.splits, cache)
    return study, domain_of(study.table, X)


def _copies(table: pd.DataFrame, names: Sequence[str]) -> dict[tuple[str, str], str]:
    """Return the reason for each utterance to leave out, by its side and id.

    Rows with equal `names` are copies, unless the name is "".

    A named corpus stays as it was released, so that its figures compare with published ones.
    """
    rows = table.assign(name=names, unlabelled=table["label"] == "", own=~table["released"])
    rows = rows[(rows["name"] != "") & rows.duplicated(["side", "name"], keep=False)]
    if rows.empty:
        return {}
    rows = rows.sort_values(["own", "unlabelled"], kind="stable")
    groups = [rows["side"], rows["name"]]
    at_odds = rows["label"].mask(rows["unlabelled"]).groupby(groups).transform("nunique") > 1
    is_copy = rows["id"] != rows.groupby(groups)["id"].transform("first")
    spare = ((is_copy | at_odds) & rows["own"]).reindex(table.index, fill_value=False)
    whole = spare.groupby([table["side"], table["id"]]).transform("all")
    reasons = np.where(at_odds, "copies that differ in label", "copies of other utterances")
    found = rows.assign(reason=reasons)[whole[rows.index]]
    return {(side, name): why for side, name, why in found[["side", "id", "reason"]].to_numpy()}

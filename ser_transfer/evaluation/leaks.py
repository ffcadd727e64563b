"""Stops a run whose test set was, in part, trained on."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.storage import Cache, digest
from ser_transfer.evaluation.landmarks import copies_between
from ser_transfer.evaluation.protocols import Split
from ser_transfer.features.extraction import Recordings

# In seconds: longer than any recording, and the overlap that rounding may give neighbours
FOREVER, ROUNDING = 1e6, 0.002
# Fewer features can be equal by chance.
TELLING_FEATURES = 32
# So many continuous features are not all this close by chance, in z-scores.
CONTINUOUS_FEATURES, CLOSE = 6, 0.002


def forbid_shared_speakers(table: pd.DataFrame, splits: Iterable[Split]) -> None:
    """Raise an error if a split tests on a speaker whom it also trains on."""
    _forbid(splits, _spans(table["speaker"].tolist()), "speakers", table["speaker"])


def forbid_shared_audio(table: pd.DataFrame, contents: list[str], splits: Iterable[Split]) -> None:
    """Raise an error if a split tests on audio that it also trains on.

    Copies of one file count as that file, and segments of it must not overlap.
    """
    spans = _spans(contents, table["start"].fillna(0), table["end"].fillna(FOREVER))
    _forbid(splits, spans, "recordings", table["path"])


def feature_names(X: np.ndarray) -> list[str]:
    """Return a name for each row that a lossless copy shares, or "": silence proves nothing."""
    return [digest(row) if np.count_nonzero(row) >= TELLING_FEATURES else "" for row in X]


def forbid_shared_features(table: pd.DataFrame, X: np.ndarray, splits: Iterable[Split]) -> None:
    """Raise an error if a test recording is a training one that was saved again without loss."""
    _forbid(splits, _spans(feature_names(X)), "recordings", table["path"])


def forbid_rounded_copies(table: pd.DataFrame, X: np.ndarray, splits: Iterable[Split]) -> None:
    """Raise an error if a test row's given features are a training row's, perhaps rounded."""
    from scipy.spatial import KDTree

    columns = X[:, np.unique(np.linspace(0, X.shape[1] - 1, TELLING_FEATURES).astype(int))]
    is_continuous = [len(np.unique(column)) > len(X) / 4 for column in columns.T]
    if sum(is_continuous) < CONTINUOUS_FEATURES:
        return
    Z = standardise(columns[:, is_continuous], moments(columns[:, is_continuous]))
    for split in {digest(s.test, _taught(s)): s for s in splits}.values():
        distances = KDTree(Z[_taught(split)]).query(
            Z[split.test], p=np.inf, distance_upper_bound=CLOSE
        )[0]
        if len(shared := split.test[np.isfinite(distances) & X[split.test].any(axis=1)]):
            _refuse(len(shared), "rows", table["path"].iloc[shared[0]])


def forbid_altered_copies(recordings: Recordings, splits: list[Split], cache: Cache | None) -> None:
    """Raise an error if a test recording is a trimmed or compressed copy of a training one.

    Named corpora hold none of each other's recordings, so pairs within them do not count.
    """
    table = recordings.table
    taught, tested = (
        np.unique(np.concatenate(rows))
        for rows in zip(*((_taught(split), split.test) for split in splits), strict=True)
    )
    has_audio = np.array([not vector for vector in recordings.vectors])
    taught, tested = taught[has_audio[taught]], tested[has_audio[tested]]
    if (
        not (len(taught) and len(tested))
        or table["released"].to_numpy()[np.r_[taught, tested]].all()
    ):
        return
    pairs = copies_between(recordings, tested, taught, cache)
    pairs = pairs[~table["released"].to_numpy()[pairs].all(axis=1)]
    for split in splits:
        shared = pairs[np.isin(pairs[:, 0], split.test) & np.isin(pairs[:, 1], _taught(split))]
        if len(shared):
            copy, original = table["path"].to_numpy()[shared[0]]
            _refuse(len(set(shared[:, 0])), "recordings", f"{copy}, whose sound is in {original}")


def _taught(split: Split) -> np.ndarray:
    return split.train if split.labelled is None else np.union1d(split.train, split.labelled)


def _spans(
    names: Sequence[str], start: pd.Series | float = 0, end: pd.Series | float = FOREVER
) -> np.ndarray:
    """Return each row's stretch of one time line, on which every name has a part of its own."""
    codes = pd.factorize(pd.Series(names).replace("", None))[0]
    origins = FOREVER * np.where(codes < 0, -1 - np.arange(len(codes)), codes)
    return np.column_stack([origins + start + ROUNDING, origins + end])


def _forbid(splits: Iterable[Split], spans: np.ndarray, what: str, names: pd.Series) -> None:
    for split in splits:
        rows = _taught(split)
        taught = spans[rows[np.argsort(spans[rows, 0])]]
        reach = np.r_[-np.inf, np.maximum.accumulate(taught[:, 1])]
        starts, ends = spans[split.test].T
        shared = split.test[reach[np.searchsorted(taught[:, 0], ends)] > starts]
        if len(found := names[shared].unique()):
            _refuse(len(found), what, found[0])


def _refuse(count: int, what: str, example: str) -> None:
    raise UserError(
        f"{count} of the test set's {what} also lie in the training set, such as {example}. That"
        " would inflate the score.\nRemove them from one side; within one corpus use"
        " protocol=speaker_out, or source=NAME:train target=NAME:test."
    )

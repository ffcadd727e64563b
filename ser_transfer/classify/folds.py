"""Cross-validation folds that keep each speaker on one side."""

import numpy as np


def groups_of(speakers: np.ndarray | None, size: int) -> np.ndarray:
    """Return a number for each row's speaker. A row without an id is a speaker of its own."""
    names = [""] * size if speakers is None else map(str, speakers)
    own = [name or f" {row:09}" for row, name in enumerate(names)]
    return np.unique(own, return_inverse=True)[1]


def speaker_folds(codes: np.ndarray, speakers: np.ndarray | None, count: int) -> np.ndarray:
    """Return each row's fold, such that all of a speaker's rows share one.

    The speaker with most rows comes first, and each goes to the fold that holds least of their
    classes. Few speakers fill fewer than `count` folds.
    """
    groups = groups_of(speakers, len(codes))
    shares = np.zeros((groups.max() + 1, codes.max() + 1))
    np.add.at(shares, (groups, codes), 1 / np.bincount(codes)[codes])
    held, folds = np.zeros((count, shares.shape[1])), np.empty(len(shares), int)
    for group in np.argsort(-np.bincount(groups), kind="stable"):
        folds[group] = (held @ shares[group]).argmin()
        held[folds[group]] += shares[group]
    return folds[groups]


def inner_folds(codes: np.ndarray, speakers: np.ndarray | None, count: int) -> np.ndarray:
    """Return `speaker_folds`, but deal a class that would lie in only one fold row by row."""
    folds = speaker_folds(codes, speakers, count)
    confined = [code for code in np.unique(codes) if not np.ptp(folds[codes == code])]
    if speakers is None or not confined:
        return folds
    anonymous = np.where(np.isin(codes, confined), "", np.asarray(speakers, str))
    return speaker_folds(codes, anonymous, count)

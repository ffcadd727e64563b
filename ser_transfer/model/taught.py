"""Recognises the audio whose labels a model was fitted on, so that it is never scored on that."""

import copy
from typing import Self

import numpy as np
import pandas as pd

from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import digest
from ser_transfer.features.extraction import Recordings
from ser_transfer.model.turn_features import Turns

# A prime, so that no layers of an encoder fall on each other
SKETCH_WIDTH = 251
# In root mean square z-scores. Resampled and Opus copies lie under it, and other takes above 0.3.
COPY_DISTANCE = 0.25
# Fewer features can be that close by chance.
TELLING_FEATURES = 256
BLOCK_ROWS = 1024


class Taught(Settings):
    """The record of the labelled turns of a fit. It holds no audio, path or label.

    A turn counts as one of them if it overlaps one in the same file, has its name in a named
    corpus, or has nearly its features.

    Attributes
    ----------
    files_, names_ : ndarray of shape (turns,)
        Digests of each turn's file, and of its name in a named corpus.
    spans_ : ndarray of shape (turns, 3)
        Each turn's start, end and channel.
    moments_ : ndarray of shape (2, features)
        The source's means and standard deviations.
    sketches_ : ndarray of shape (turns, 251)
        Sums of each turn's z-scores, which keep the distances between turns.
    """

    learns = ["files_", "moments_", "names_", "sketches_", "spans_"]

    def fit(self, turns: Turns) -> Self:
        """Record a source's turns."""
        self.moments_ = moments(turns.X).astype(np.float32)
        self.files_, self.names_, self.spans_, self.sketches_ = self._describe(turns)
        return self

    def having_met(self, turns: Turns) -> Self:
        """Return a copy that records these turns too."""
        wider, known = copy.copy(self), (self.files_, self.names_, self.spans_, self.sketches_)
        joined = map(np.concatenate, zip(known, self._describe(turns), strict=True))
        wider.files_, wider.names_, wider.spans_, wider.sketches_ = joined
        return wider

    def holds(self, turns: Turns) -> np.ndarray:
        """Return whether each of the turns is a recorded one."""
        files, names, spans, sketches = self._describe(turns)
        found = (names != 0) & np.isin(names, self.names_)
        for row in np.flatnonzero(np.isin(files, self.files_)):
            (starts, ends, channels), own = self.spans_[self.files_ == files[row]].T, spans[row]
            shared = np.minimum(ends, own[1]) - np.maximum(starts, own[0])
            most = shared > np.minimum(ends - starts, own[1] - own[0]) / 2
            found[row] |= (most & ~(np.abs(channels - own[2]) > 0)).any()
        if self.moments_.shape[1] >= TELLING_FEATURES:
            known = self.sketches_.astype(np.float32)
            for start in range(0, len(turns), BLOCK_ROWS):
                block = sketches[start : start + BLOCK_ROWS].astype(np.float32)
                nearest = ((known**2).sum(axis=1) - 2 * block @ known.T).min(axis=1)
                squares = nearest + (block**2).sum(axis=1)
                found[start : start + BLOCK_ROWS] |= squares < COPY_DISTANCE**2
        return found

    def _describe(self, turns: Turns) -> tuple[np.ndarray, ...]:
        table, width = turns.table, turns.X.shape[1]
        names = np.where(table["released"], _numbers(table["id"].map(digest)), 0)
        spans = table[["start", "end", "channel"]].astype(float).fillna({"start": 0, "end": 1e9})
        Z = np.pad(standardise(turns.X, self.moments_), [(0, 0), (0, -width % SKETCH_WIDTH)])
        sketches = sum(np.hsplit(Z, Z.shape[1] // SKETCH_WIDTH)) / np.sqrt(width)
        files = _numbers(pd.Series(Recordings(table).contents))
        return files, names, spans.to_numpy(), np.clip(sketches, -100, 100).astype(np.float16)


def _numbers(digests: pd.Series) -> np.ndarray:
    return np.array([int(text[:15], 16) for text in digests], np.int64)

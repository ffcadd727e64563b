"""Reads the segments of a recording that has no index in one pass, if they come in order."""

import math
import os
import threading
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ser_transfer.audio.decoders import cut, open_decoder, stamp

# The next segment may start this long before the last one's end.
LOOK_BACK_SECONDS = 30


class _Cursor:
    def __init__(self, path: Path) -> None:
        self.stamp, self.decoder = stamp(path), open_decoder(path)
        self.recent: deque[tuple[int, np.ndarray]] = deque()
        self._ahead, self._end = self.decoder.blocks(0, math.inf), 0

    def blocks(self) -> Iterator[tuple[int, np.ndarray]]:
        yield from list(self.recent)
        for block in self._ahead:
            horizon = self._end - LOOK_BACK_SECONDS * self.decoder.rate
            while len(self.recent) > 1 and self.recent[1][0] < horizon:
                self.recent.popleft()
            self.recent.append((self._end, block))
            self._end += len(block)
            yield self.recent[-1]


# By process and thread. A forked worker must neither move nor free its parent's.
_cursors: dict[tuple[int, int], _Cursor] = {}


def resumed_blocks(path: Path, first: int, count: float) -> Iterator[np.ndarray]:
    """Yield what `Decoder.blocks` does, going on from where the last call for this file stopped."""
    owner = os.getpid(), threading.get_ident()
    cursor = _cursors.pop(owner, None)
    if cursor and not (cursor.stamp == stamp(path) and cursor.recent[0][0] <= first):
        cursor.decoder.close()
        cursor = None
    cursor = cursor or _Cursor(path)
    yield from cut(cursor.blocks(), first, count)
    if cursor.recent:  # Only after success, so that a fault is met again.
        _cursors[owner] = cursor

"""From an utterance table to features, through the cache."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import Cache, digest, file_digest
from ser_transfer.corpora import AudioError, load_audio
from ser_transfer.features import Concatenation, Extractor

# Raise it with any change to what `load_audio` returns.
DECODING_VERSION = 1
# Audio is decoded, and its features are stored, in pieces of at most this size.
CHUNK_FILES, CHUNK_BYTES = 128, 16 << 20
BYTES_PER_SECOND = 32_000


@dataclass(frozen=True)
class Recordings:
    """The audio behind a table's `path`, `start` and `end`."""

    table: pd.DataFrame
    channel: int | None = None

    @cached_property
    def contents(self) -> list[str]:
        """Each row's file by content, wherever it lies."""
        return list(map(cache(_content), self.table["path"].tolist()))

    @cached_property
    def keys(self) -> list[str]:
        rows = zip(self.contents, self._spans, strict=True)
        return [digest(content, *span, self.channel) for content, (_, *span) in rows]

    def features(self, extractor: Extractor, cache: Cache | None) -> np.ndarray:
        """One row per utterance; or one error that names every unusable file."""
        X, faults = self.usable_features(extractor, cache)
        if faults:
            lines = dict.fromkeys(f"  {self._name(row)}: {faults[row]}" for row in sorted(faults))
            raise UserError(
                f"{len(lines)} of the recordings cannot be used:\n" + "\n".join(lines) + "\n"
                "Replace or remove them and run again. The others' features are kept."
            )
        return X

    def usable_features(
        self, extractor: Extractor, cache: Cache | None
    ) -> tuple[np.ndarray, dict[int, str]]:
        """The features, and why the rows that hold zeros could not be used."""
        if isinstance(extractor, Concatenation):
            blocks, reasons = zip(
                *(self.usable_features(part, cache) for part in extractor.parts), strict=True
            )
            return np.hstack(blocks), {row: why for part in reasons for row, why in part.items()}

        setting = digest(extractor.fingerprint(), DECODING_VERSION)
        keys = [digest(setting, key) for key in self.keys]
        X, missing = np.zeros((len(keys), len(extractor.names)), np.float32), []
        for row, key in enumerate(keys):
            if entry := cache and cache.get(key):
                X[row] = entry["features"]
            else:
                missing.append(row)

        faults: dict[int, str] = {}
        with progress("Extracting features", len(missing)) as advance:
            for decoded in self._decode(missing, extractor):
                faults |= {row: why for row, why in decoded.items() if isinstance(why, str)}
                signals = {row: s for row, s in decoded.items() if isinstance(s, np.ndarray)}
                if signals:
                    X[list(signals)] = extractor.transform_cached(list(signals.values()), cache)
                for row in signals:
                    if not np.isfinite(X[row]).all():
                        faults[row], X[row] = "its features are not finite", 0
                    elif cache:
                        cache.put(keys[row], {"features": X[row]})
                advance(len(decoded))
        return X, faults

    @cached_property
    def _spans(self) -> list[tuple[str, float, float]]:
        return list(self.table[["path", "start", "end"]].itertuples(index=False, name=None))

    def _name(self, row: int) -> str:
        path, start, end = self._spans[row]
        return path if np.isnan([start, end]).all() else f"{path} ({start:g} to {end:g} s)"

    def _decode(
        self, rows: list[int], extractor: Extractor
    ) -> Iterator[dict[int, np.ndarray | str]]:
        """Chunks of signals, or reasons. The next is decoded while the caller works on this one."""

        def signal(row: int) -> np.ndarray | str:
            path, start, end = self._spans[row]
            try:
                samples = load_audio(path, extractor.rate, start, end, self.channel)
            except AudioError as error:
                return error.reason
            if len(samples) < extractor.min_samples:
                lengths = 1000 * np.array([len(samples), extractor.min_samples]) / extractor.rate
                return "too short: {:.0f} ms, where the features need {:.0f}".format(*lengths)
            return samples

        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            ahead = None
            for chunk in self._chunks(rows):
                current, ahead = ahead, zip(chunk, pool.map(signal, chunk), strict=True)
                if current:
                    yield dict(current)
            if ahead:
                yield dict(ahead)

    def _chunks(self, rows: list[int]) -> Iterator[list[int]]:
        chunk: list[int] = []
        size = 0.0
        for row in rows:
            path, start, end = self._spans[row]
            chunk.append(row)
            size += (end - start) * BYTES_PER_SECOND if end > start else _size(path)
            if len(chunk) == CHUNK_FILES or size >= CHUNK_BYTES or row == rows[-1]:
                yield chunk
                chunk, size = [], 0


def _content(path: str) -> str:
    try:
        return file_digest(path)
    except OSError:  # decoding will give the reason, beside those of the other files
        return path


def _size(path: str) -> int:
    return Path(path).stat().st_size if os.access(path, os.R_OK) else 0

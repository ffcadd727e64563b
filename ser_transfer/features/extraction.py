"""From an utterance table to features, through the cache."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd
from more_itertools import constrained_batches, map_reduce

from ser_transfer.audio import AudioError, Conditioning, load_audio, unusable
from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.cores import cores, in_workers
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import Cache, digest, file_digest
from ser_transfer.features import Concatenation, Extractor
from ser_transfer.features.given import Vector

# Audio is decoded, and its features are stored, in chunks of at most this size.
CHUNK_FILES, CHUNK_BYTES = 256, 4 << 20
# Features that are computed here, perhaps on a GPU, get several chunks at once to keep it busy.
BATCH_FILES, BATCH_SECONDS = 2048, 600
# Of the files that are being decoded at one time, unless one alone has more
BYTES_AT_ONCE = 256 << 20
BYTES_PER_SECOND = 32_000

T = TypeVar("T")
# Each row's signal or features, or why it has none
Chunk = dict[int, np.ndarray | str]


@dataclass(frozen=True)
class Recordings:
    """The audio behind a table's `path`, `start` and `end`, and its `channel` if it has one.

    Features are those of the signals after `conditioning`.
    """

    table: pd.DataFrame
    conditioning: Conditioning | None = None

    @cached_property
    def contents(self) -> list[str]:
        """A digest of each row's file, which is the same wherever the file lies."""
        of_file, rows = cache(_content), zip(self.table["path"].tolist(), self.vectors, strict=True)
        return [repr(vector) if vector else of_file(path) for path, vector in rows]

    @cached_property
    def vectors(self) -> list[Vector | None]:
        """The features of each row that has those in place of audio."""
        column = self.table.reindex(columns=["vector"])["vector"].tolist()
        return [vector if isinstance(vector, Vector) else None for vector in column]

    @cached_property
    def keys(self) -> list[str]:
        """A digest of each row's audio: the file's content, the span and the channel."""
        rows = zip(self.contents, self.spans, self.channels, strict=True)
        return [digest(content, *span, channel) for content, (_, *span), channel in rows]

    @cached_property
    def channels(self) -> list[int | None]:
        """The channel of each row, where None stands for the mix of all channels."""
        column = self.table.reindex(columns=["channel"])["channel"].tolist()
        return [None if pd.isna(channel) else int(channel) for channel in column]

    def features(self, extractor: Extractor, cache: Cache | None) -> np.ndarray:
        """Return a row of features per utterance, or raise one error naming all unusable files."""
        X, faults = self.usable_features(extractor, cache)
        if faults:
            named = ((self._name(row), faults[row]) for row in sorted(faults))
            raise unusable(named, " The others' features are kept.")
        return X

    def usable_features(
        self, extractor: Extractor, cache: Cache | None
    ) -> tuple[np.ndarray, dict[int, str]]:
        """Return the features, with zeros in unusable rows, and the reason for each such row."""
        if any(self.vectors):
            return self._with_given(extractor, cache)
        if isinstance(extractor, Concatenation):
            blocks, reasons = zip(
                *(self.usable_features(part, cache) for part in extractor.parts), strict=True
            )
            return np.hstack(blocks), {row: why for part in reasons for row, why in part.items()}

        decoding = code_version(load_audio.__module__, *modules_of(self.conditioning))
        setting = digest(extractor.fingerprint(), self.conditioning, decoding)
        keys = [digest(setting, key) for key in self.keys]
        X, missing = np.zeros((len(keys), len(extractor.names)), np.float32), []
        for row, key in enumerate(keys):
            if entry := cache and cache.get(key):
                X[row] = entry["features"]
            else:
                missing.append(row)
        # In order of time, a recording without an index is decoded once for all its segments.
        missing.sort(key=lambda row: (self.spans[row][0], np.nan_to_num(self.spans[row][1])))

        def described(chunk: Chunk) -> Chunk:
            signals = {row: s for row, s in chunk.items() if isinstance(s, np.ndarray)}
            found = extractor.transform(list(signals.values())) if signals else ()
            for row, values in zip(signals, np.asarray(found, np.float32), strict=True):
                is_finite = np.isfinite(values).all()
                chunk[row] = values if is_finite else "its features are not finite"
                if cache and is_finite:
                    cache.put(keys[row], {"features": values})
            return chunk

        decoded, faults = partial(self._decoded, extractor.with_cache(cache)), {}
        if extractor.runs_in_workers:
            chunks = self.in_chunks(lambda rows: described(decoded(rows)), missing)
        else:
            signals = (item for chunk in self.in_chunks(decoded, missing) for item in chunk.items())
            batches = constrained_batches(
                signals, BATCH_SECONDS * extractor.rate, BATCH_FILES, lambda i: len(i[1]), False
            )
            chunks = (described(dict(batch)) for batch in batches)
        for chunk in progress(chunks, "Extracting features", len(missing), len):
            for row, result in chunk.items():
                if isinstance(result, str):
                    faults[row] = result
                else:
                    X[row] = result
        return X, faults

    def _with_given(
        self, extractor: Extractor, cache: Cache | None
    ) -> tuple[np.ndarray, dict[int, str]]:
        X, faults = np.zeros((len(self.table), len(extractor.names)), np.float32), {}
        for file, rows in map_reduce(
            range(len(X)), lambda row: (v := self.vectors[row]) and v.file
        ).items():
            if file:
                own = [vector.row for row in rows if (vector := self.vectors[row])]
                X[rows] = file.X[np.ix_(own, file.columns(extractor.names, "the run"))]
            else:
                X[rows], found = Recordings(self.table.take(rows)).usable_features(extractor, cache)
                faults = {rows[position]: why for position, why in found.items()}
        return X, faults

    def in_chunks(self, work: Callable[[Sequence[int]], T], rows: Sequence[int]) -> Iterator[T]:
        """Yield the results of `work` on a few of the rows at a time, in order, on all cores."""
        size, sizes = CHUNK_BYTES, {row: _size(*self.spans[row]) for row in rows}
        if rows and sizes[rows[0]] < size:
            yield work(rows[:1])  # here, so that the workers inherit what it imports and compiles
            rows = rows[1:]
        largest, total = max([size, *sizes.values()]), sum(sizes.values())
        if total > size:  # then no core should wait for another's last chunk
            size = min(size, total // (4 * cores()) + 1)
        chunks = constrained_batches(rows, size, CHUNK_FILES, sizes.get, strict=False)
        yield from in_workers(work, list(chunks), BYTES_AT_ONCE // largest)

    @cached_property
    def spans(self) -> list[tuple[str, float, float]]:
        """The path of each row, with its start and end in seconds."""
        return list(self.table[["path", "start", "end"]].itertuples(index=False, name=None))

    def _name(self, row: int) -> str:
        path, start, end = self.spans[row]
        return path if np.isnan([start, end]).all() else f"{path} ({start:g} to {end:g} s)"

    def _decoded(self, extractor: Extractor, rows: Sequence[int]) -> Chunk:
        def signal(path: str, start: float, end: float, channel: int | None) -> np.ndarray | str:
            try:
                samples = load_audio(path, extractor.rate, start, end, channel)
            except AudioError as error:
                return error.reason
            if self.conditioning and len(samples):
                samples = self.conditioning(samples, extractor.rate)
            if len(samples) < extractor.min_samples:
                lengths = 1000 * np.array([len(samples), extractor.min_samples]) / extractor.rate
                return "too short: {:.0f} ms, where the features need {:.0f}".format(*lengths)
            return samples

        return {row: signal(*self.spans[row], self.channels[row]) for row in rows}


def _content(path: str) -> str:
    try:
        return file_digest(path)
    except OSError:  # decoding will give the reason, beside those of the other files
        return path


def _size(path: str, start: float, end: float) -> int:
    if end > start:
        return int(min(end - start, 1e6) * BYTES_PER_SECOND)
    return Path(path).stat().st_size if os.access(path, os.R_OK) else 0

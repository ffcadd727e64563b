"""Atomic writes, content digests, and the cache that is built on both."""

import hashlib
import json
import os
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import safetensors.numpy
import xxhash

from ser_transfer.core.progress import say_once

CHECKSUM_BYTES = 16
# The coarsest file systems keep time to within this.
STAMP_SECONDS = 3
# Backup programs pass over a folder with this file, and so does the search for recordings.
CACHE_TAG, TAG_TEXT = "CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n"
CACHE_GB = 10.0
# A cache is measured about this often while its limit's worth is written.
LOOKS = 64
# The least that a file takes on a disk
BLOCK_BYTES = 4096
HEX = "[0-9a-f]"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` when the block ends.

    Readers then never see half a file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def staged(folder: Path, last: str) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `folder` when the block ends.

    They move in the order of their names, but the file `last` moves last. A disk that fills up then
    spoils none of the files that are there.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".") as scratch:
        yield Path(scratch)
        for file in sorted(Path(scratch).iterdir(), key=lambda f: (f.name == last, f.name)):
            file.replace(folder / file.name)


def write_text(path: Path, text: str) -> None:
    """Write a UTF-8 file atomically."""
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def digest(*parts: object) -> str:
    """Return a hash of the parts. Arrays count by their bytes, everything else by its repr."""
    state = xxhash.xxh3_128()
    for part in parts:
        if isinstance(part, np.ndarray):
            state.update(repr((part.shape, part.dtype.str)).encode())
            state.update(np.ascontiguousarray(part).view(np.uint8).data)
        else:
            state.update(repr(part).encode() + b"\0")
    return state.hexdigest()


def file_digest(path: Path | str) -> str:
    """Return a hash of a file's content.

    A process reads the file once, unless its stamps change or are too fresh to show a change.
    """
    info = os.stat(path)  # noqa: PTH116 - a Path costs more than the call
    settled = time.time() - max(info.st_mtime, info.st_ctime) > STAMP_SECONDS
    stamps = (info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
    return _read_digest(path, stamps if settled else uuid.uuid4())


@lru_cache(maxsize=200_000)
def _read_digest(path: Path | str, version: object) -> str:
    with Path(path).open("rb", buffering=0) as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


def tag_as_cache(folder: Path) -> None:
    """Mark a folder so that backup programs and the search for recordings pass over it."""
    if not (folder / CACHE_TAG).exists():
        write_text(folder / CACHE_TAG, TAG_TEXT)


@dataclass(frozen=True)
class Cache:
    """Named arrays under content digests, one file each, so that parallel jobs need no lock.

    Past `gigabytes`, the entries that were used longest ago are deleted. A cache that cannot be
    written is only read.
    """

    folder: Path
    gigabytes: float = CACHE_GB

    def get(self, key: str) -> dict[str, np.ndarray] | None:
        """Return the entry, or None where it is absent or damaged."""
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        if checksum != xxhash.xxh3_128_digest(payload):
            return None
        return safetensors.numpy.load(payload)

    def put(self, key: str, arrays: Mapping[str, np.ndarray]) -> None:
        """Store arrays under a key, and now and then shrink the cache to its limit."""
        payload = safetensors.numpy.save({k: np.asarray(v, order="C") for k, v in arrays.items()})
        checksum = xxhash.xxh3_128_digest(payload)
        try:
            tag_as_cache(self.folder)
            with replacing(self._path(key)) as scratch:
                scratch.write_bytes(checksum + payload)
        except OSError as error:
            say_once(f"Nothing new is kept in the cache {self.folder}: {error.strerror}.")
            return
        # By lot, so that jobs need no common count of what they have written.
        if SystemRandom().uniform(0, self.gigabytes * 1e9 / LOOKS) < max(len(payload), BLOCK_BYTES):
            self._shrink()

    def get_json(self, key: str) -> Any:
        """Return what `put_json` stored, or None."""
        entry = self.get(key)
        return entry and json.loads(entry["json"].tobytes())

    def put_json(self, key: str, value: object) -> None:
        """Store a value that JSON can hold under a key."""
        self.put(key, {"json": np.frombuffer(json.dumps(value).encode(), np.uint8)})

    def _shrink(self) -> None:
        entries, size = [], 0
        for path in self.folder.glob(f"**/{HEX * 2}/{HEX * 30}"):
            with suppress(OSError):  # another job is shrinking it
                info = path.stat()
                entries.append((max(info.st_atime, info.st_mtime), info.st_size, path))
        for _, length, path in sorted(entries, reverse=True):
            size += max(length, BLOCK_BYTES)
            if size > self.gigabytes * 1e9:
                with suppress(OSError):
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self.folder / f"{key[:2]}/{key[2:]}"

"""A run's folder, in which no file is replaced that the run did not write itself."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypedDict

from filelock import FileLock, Timeout

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.core.storage import file_digest, write_text

LEDGER, LOCK, FORMAT = ".files.json", ".lock", 1


class _Entry(TypedDict):
    """Who wrote a file. Without a digest it was being written, and may hold anything."""

    identity: list[str]
    digest: str | None


@dataclass(frozen=True)
class Output:
    """A folder with a ledger of which configuration wrote each file, and with what content.

    Parameters
    ----------
    folder : Path
        Where the files go.
    identity : list of str
        Names the configuration. A sweep has a name for each cell, and may gain more.
    overwrite : bool
        Whether any file may be replaced.
    reusable : bool
        Whether another configuration's files may be replaced, as in a folder named after the run.
    earlier : callable
        Returns the identity of each file in a folder that has no ledger.
    """

    folder: Path
    identity: list[str]
    overwrite: bool = False
    reusable: bool = False
    earlier: Callable[[], dict[str, list[str]]] = dict

    @contextmanager
    def locked(self) -> Iterator[Self]:
        """Keep other runs waiting, so that each sees all or none of another's files."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for another run that writes to {self.folder}.")
            lock.acquire()
        try:
            yield self
        finally:
            lock.release()

    def check(self, names: Iterable[str]) -> None:
        """Raise an error if one of these files is there and may not be replaced."""
        for name in names:
            if self.overwrite or not (self.folder / name).exists():
                continue
            writer = self.writer(name)
            if writer is None:
                fault = "was not written by this tool, or has been edited since. Move it, choose"
            elif not (self.reusable or set(writer) <= set(self.identity)):
                fault = "comes from another configuration. Choose"
            else:
                continue
            raise UserError(
                f"{self.folder / name} {fault} another out=, or add overwrite=true to replace it."
            )

    def has_begun(self) -> bool:
        """Return whether this configuration has written here before."""
        return any(entry["identity"] == self.identity for entry in self._ledger().values())

    def holds(self, names: Iterable[str]) -> bool:
        """Return whether all these files are as this configuration wrote them."""
        ledger = self._ledger()
        return all(
            (self.folder / name).is_file() and ledger.get(name) == self._entry(name)
            for name in names
        )

    @contextmanager
    def writing(self, names: Collection[str]) -> Iterator[Path]:
        """Check the names, yield the folder, and record those of the files that are there then."""
        self.check(names)
        ledger = self._ledger()
        self._save(ledger | dict.fromkeys(names, _Entry(identity=self.identity, digest=None)))
        try:
            yield self.folder
        finally:
            written = {name: self._entry(name) for name in names if (self.folder / name).is_file()}
            self._save({n: entry for n, entry in ledger.items() if n not in names} | written)

    @contextmanager
    def staging(self, last: str = "") -> Iterator[Path]:
        """Yield a scratch folder whose files move in when the block ends, and `last` last.

        A disk that fills up then spoils none of the files that are there. A result that loses a
        file to this one is removed whole, but for the files that were edited.
        """
        with TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
            yield Path(scratch)
            files = (path for path in Path(scratch).rglob("*") if path.is_file())
            names = sorted(path.relative_to(scratch).as_posix() for path in files)
            ledger = self._ledger()
            displaced = [ledger[name]["identity"] for name in names if name in ledger]
            with self.writing(names):
                for name, entry in ledger.items():
                    outdated = name not in names and entry["identity"] in displaced
                    if outdated and entry["digest"] and self.writer(name):
                        (self.folder / name).unlink()
                for name in sorted(names, key=last.__eq__):
                    (self.folder / name).parent.mkdir(exist_ok=True)
                    Path(scratch, name).replace(self.folder / name)

    def writer(self, name: str) -> list[str] | None:
        """Return the identity that wrote a file, or None if it is not as any run left it."""
        entry, path = self._ledger().get(name), self.folder / name
        is_intact = entry and path.is_file() and entry["digest"] in (None, file_digest(path))
        return entry["identity"] if entry and is_intact else None

    def _entry(self, name: str) -> _Entry:
        return _Entry(identity=self.identity, digest=file_digest(self.folder / name))

    def _ledger(self) -> dict[str, _Entry]:
        try:
            return dict(json.loads((self.folder / LEDGER).read_bytes())["files"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return {name: _Entry(identity=who, digest=None) for name, who in self.earlier().items()}

    def _save(self, ledger: dict[str, _Entry]) -> None:
        write_text(self.folder / LEDGER, json.dumps({"format": FORMAT, "files": ledger}))

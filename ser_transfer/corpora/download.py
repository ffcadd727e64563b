"""Fetching an open corpus."""

import time
import zipfile
import zlib
from pathlib import Path

from pydantic import PositiveInt

from ser_transfer.core.code import library_version
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import console, say
from ser_transfer.core.stage import Settings
from ser_transfer.corpora.files import is_audio, make_once, walk
from ser_transfer.corpora.sexes import is_speaker_table

TIMEOUT_SECONDS = 30
# In seconds: the pause before each new attempt, and the longest that a server may ask for
PAUSES, LONGEST_PAUSE = (1, 3, 9), 120
PASSING_FAULTS = (429, 500, 502, 503, 504)


class Download(Settings):
    """A ZIP archive, checked by its `md5` or, failing one, by the number of its audio `files`."""

    url: str
    megabytes: PositiveInt
    md5: str | None = None
    files: PositiveInt | None = None

    def into(self, folder: Path, title: str, licence: str) -> None:
        """Download the archive and unpack it into `folder`, unless that is in use already."""

        def fill(scratch: Path) -> None:
            say(f"Downloading {title} (about {self.megabytes} MB, {licence}) into {folder}")
            say(f"  from {self.url}\n  If you have a copy, stop and set data_dir to its parent.")
            self._unpack(self._retrieve(scratch), scratch / "release")

        try:
            make_once(folder, fill, is_made=lambda: is_in_use(folder))
        except (OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise UserError(
                f"Could not download {title}: {error}\n"
                f"Try again, or fetch {self.url} yourself and unpack it into {folder}"
            ) from error

    def _retrieve(self, folder: Path) -> Path:
        import pooch
        import requests

        pooch.get_logger().setLevel("WARNING")
        # Zenodo refuses clients that do not name themselves.
        agent = {"User-Agent": f"ser_transfer/{library_version('ser_transfer')}"}
        fetch = pooch.HTTPDownloader(console.is_terminal, timeout=TIMEOUT_SECONDS, headers=agent)
        known_hash, pauses = self.md5 and f"md5:{self.md5}", list(PAUSES)
        while True:
            try:
                return Path(
                    pooch.retrieve(self.url, known_hash, "archive", folder, downloader=fetch)
                )
            except requests.RequestException as error:
                answer = error.response
                if not pauses or (answer is not None and answer.status_code not in PASSING_FAULTS):
                    raise
                asked = "" if answer is None else answer.headers.get("Retry-After", "")
                pause = max(pauses.pop(0), min(int(asked), LONGEST_PAUSE) if asked.isdigit() else 0)
                say(f"  The transfer failed ({type(error).__name__}). Trying again in {pause} s.")
                time.sleep(pause)

    def _unpack(self, archive: Path, folder: Path) -> None:
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(folder)  # Drops ".." and leading slashes, and makes no links.
        archive.unlink()
        found = sum(map(is_audio, walk(folder)))
        if not found:
            raise ValueError("the archive holds no audio.")
        if self.files and found != self.files:
            raise ValueError(f"the archive holds {found:,} audio files, not {self.files:,}.")


def is_in_use(folder: Path) -> bool:
    """Return whether a folder holds any file but a speaker table, which may precede a download."""
    return not all(map(is_speaker_table, walk(folder)))

"""Finding files in folders as users have them, and making a folder whole or not at all."""

import os
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from ser_transfer.core.progress import say
from ser_transfer.core.storage import CACHE_TAG

# Where a release holds one recording in several formats, the earliest of these is read.
AUDIO_SUFFIXES = (
    *("wav", "wave", "flac", "aif", "aiff", "aifc", "sph", "nist", "au", "caf", "w64", "rf64"),
    *("mp3", "ogg", "oga", "opus", "m4a", "aac", "wma", "amr", "3gp", "mka"),
    *("m4b", "mp2", "mpga", "weba", "ac3"),
    *("avi", "mp4", "m4v", "mov", "mkv", "webm", "flv", "wmv", "mpg", "mpeg"),
)


def folded(name: str) -> str:
    """Return a name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def suffix(name: str) -> str:
    """Return a file name's extension in lower case and without the dot, or ""."""
    return name.rpartition(".")[2].lower() if "." in name else ""


def is_audio(name: str) -> bool:
    """Return whether a file name has the extension of an audio or video format."""
    return suffix(name) in AUDIO_SUFFIXES


def is_recording(path: Path) -> bool:
    """Return whether a file holds audio, or claims to by its name and so is owed a reason."""
    if is_audio(path.name):
        return True
    from ser_transfer.audio.decoders import holds_audio

    return holds_audio(path)


def walk(root: Path) -> Iterator[str]:
    """Yield every visible file outside caches, sorted, as a POSIX path from `root`."""
    seen = set()
    for folder, folders, names in os.walk(root, onerror=_cannot_list, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen:  # A link back to a folder above.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(_visible, folders))
        if CACHE_TAG in names and len(seen) > 1:
            folders.clear()
            continue
        prefix = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        yield from (prefix + name for name in sorted(filter(_visible, names)))


def _cannot_list(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        say(f"Cannot look into {error.filename}: {error.strerror}.")


def _visible(name: str) -> bool:
    return not name.startswith(".") and name != "__MACOSX"


def make_once(folder: Path, fill: Callable[[Path], None], is_made: Callable[[], bool]) -> None:
    """Let one of any number of jobs `fill` a scratch folder, which then becomes `folder`."""
    if is_made():
        return
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f".{folder.name}.partial")
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if is_made():
            return
        shutil.rmtree(scratch, ignore_errors=True)  # A killed job leaves one.
        scratch.mkdir()
        try:
            fill(scratch)
            if folder.is_dir():  # It may hold hidden files, and others' files are never deleted.
                for file in scratch.iterdir():
                    file.replace(folder / file.name)
            else:
                scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

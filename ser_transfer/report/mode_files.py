"""One recording's decomposition on disk: a WAV file for each row, the array, and the plot.

Everything passes through in blocks, so memory does not grow with the recording.
"""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import soundfile

from ser_transfer.core.storage import replacing
from ser_transfer.report.modes import Overview, plot_decomposition

ARRAYS, PLOT, FORMAT = "imfs.npz", "imfs.png", 1
BLOCK = 1 << 18
MAX_SAMPLES = 1_000_000_000  # A WAV file holds 4 GB.


def write_decomposition(
    folder: Path, blocks: Iterable[np.ndarray], rate: int, title: str, key: str
) -> None:
    """Write a decomposition's WAV files, plot and arrays, in place of any in the folder.

    `blocks` are its successive columns. The arrays are written last, so that their `key` vouches
    for the whole folder.
    """
    for stale in mode_files(folder):
        stale.unlink()
    sounds = _write_sounds(folder, blocks, rate)
    shape = len(sounds), soundfile.info(sounds[0]).frames
    columns = map(np.array, zip(*map(_read, sounds), strict=True))
    plot_decomposition([folder / PLOT], Overview.of(columns, shape, rate), title)
    with replacing(folder / ARRAYS) as scratch:
        names = [sound.stem for sound in sounds]
        np.savez(scratch, allow_pickle=False, format=FORMAT, rate=rate, names=names, key=key)
        _append_rows(scratch, sounds, shape)


def mode_files(folder: Path) -> list[Path]:
    """Return the files in a folder that a decomposition would replace, the arrays first."""
    names = ARRAYS, PLOT, "imf[0-9][0-9].wav", "residue.wav"
    return [path for name in names for path in folder.glob(name)]


def stored_key(folder: Path) -> str | None:
    """Return the key of the decomposition in a folder, or None unless it is complete."""
    try:
        with np.load(folder / ARRAYS) as arrays:
            files = [PLOT, *(f"{name}.wav" for name in arrays["names"])]
            return str(arrays["key"]) if all((folder / f).exists() for f in files) else None
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return None


def _write_sounds(folder: Path, blocks: Iterable[np.ndarray], rate: int) -> list[Path]:
    """Write and return the files of the IMFs that any window has, and then the residue's."""
    with ExitStack() as stack:
        files: dict[Path, soundfile.SoundFile] = {}
        kept = set()
        for rows in blocks:
            names = [*(f"imf{k:02}" for k in range(1, len(rows))), "residue"]
            for name, row in zip(names, rows, strict=True):
                if (path := folder / f"{name}.wav") not in files:
                    scratch = stack.enter_context(replacing(path))
                    # As floats, because an IMF may exceed full scale.
                    sound = soundfile.SoundFile(scratch, "w", rate, 1, "FLOAT")
                    files[path] = stack.enter_context(sound)
                files[path].write(row)
                if name == "residue" or row.any():
                    kept.add(path)
    for silent in files.keys() - kept:
        silent.unlink()
    return sorted(kept)


def _read(sound: Path) -> Iterator[np.ndarray]:
    return soundfile.blocks(sound, BLOCK, dtype="float32")


def _append_rows(archive: Path, sounds: Sequence[Path], shape: tuple[int, int]) -> None:
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": shape}
    with zipfile.ZipFile(archive, "a") as npz, npz.open("imfs.npy", "w", force_zip64=True) as npy:
        np.lib.format.write_array_header_1_0(npy, header)
        for sound in sounds:
            npy.writelines(block.tobytes() for block in _read(sound))

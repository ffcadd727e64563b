"""Whatever a caller hands to a model, as a table of recordings."""

import io
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import soundfile

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.files import suffix
from ser_transfer.corpora.folder import recordings_in
from ser_transfer.corpora.sheet import SHEET_SUFFIXES
from ser_transfer.corpora.utterances import load_listed

MOST_CHANNELS, RATES = 32, range(4_000, 768_001)
BYTES = bytes | bytearray | memoryview


@contextmanager
def as_table(
    audio: Any, sample_rate: float | None
) -> Iterator[tuple[pd.DataFrame, dict[str, str]]]:
    """Yield a table of the recordings, and a name for each that lies in a temporary file.

    Audio from memory goes through such a file, so that it is heard exactly as a recording is.
    """
    if isinstance(audio, Mapping):  # as Hugging Face's datasets give it
        audio, sample_rate = audio.get("array"), audio.get("sampling_rate", sample_rate)
    is_one = (
        isinstance(audio, str | BYTES | pd.DataFrame)
        or not isinstance(audio, Iterable)
        or hasattr(audio, "read")
        or _is_array(audio)
    )
    items = [audio] if is_one else list(audio)
    if sample_rate is not None and not any(map(_is_array, items)):
        raise UserError(
            "sample_rate belongs to arrays, and a file states its own. For raw samples in bytes,"
            " pass numpy.frombuffer(data, numpy.int16)."
        )
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        listed, paths, names = [], [], {}
        for number, item in enumerate(items):
            if isinstance(item, pd.DataFrame) or _is_manifest(item):
                listed.append(item)
            elif isinstance(item, str | os.PathLike):
                paths += _recordings(Path(item).expanduser())
            else:
                own = getattr(item, "name", None)
                name = own if isinstance(own, str) else f"<audio {number}>"
                paths.append(path := f"{folder}/{number}.{suffix(Path(name).name)[:8] or 'audio'}")
                _write(item, path, sample_rate)
                names[path] = name
        unknown = dict.fromkeys(("speaker", "speaker_name", "corpus"), "")
        plain = {
            "path": pd.Series([*dict.fromkeys(paths)], dtype=str),
            "start": np.nan,
            "end": np.nan,
        }
        table = pd.DataFrame(plain | unknown)
        yield pd.concat([load_listed(listed), table], ignore_index=True) if listed else table, names


def _is_array(item: Any) -> bool:
    if isinstance(item, list | tuple):
        return bool(item) and isinstance(item[0], Real) and isinstance(item[-1], Real)
    is_typed = hasattr(item, "dtype") and hasattr(item, "shape")
    return is_typed and getattr(item.dtype, "kind", "f") not in "OUST"


def _is_manifest(item: Any) -> bool:
    return isinstance(item, str | os.PathLike) and suffix(Path(item).name) in SHEET_SUFFIXES


def _recordings(path: Path) -> list[str]:
    return [str(path / name) for name in recordings_in(path)[0]] or [str(path)]


def _write(item: Any, path: str, sample_rate: float | None) -> None:
    if _is_array(item):
        if sample_rate not in RATES:
            raise UserError(
                f"An array needs its sample_rate in hertz, as sample_rate=16000: not {sample_rate}."
            )
        soundfile.write(path, _samples(item), int(sample_rate or 0), "FLOAT", format="RF64")
    elif isinstance(item, BYTES):
        Path(path).write_bytes(item)
    elif isinstance(item, io.TextIOBase):
        raise UserError('The file is open for text. Open it with the mode "rb".')
    elif hasattr(item, "read"):
        with Path(path).open("wb") as file:
            shutil.copyfileobj(item, file)
    else:
        raise UserError(
            f"A {type(item).__name__} is no audio. Give a path, a manifest, a DataFrame, a file's"
            " bytes, an open file, or an array with its sample_rate."
        )


def _samples(array: Any) -> np.ndarray:
    """Return an array or a tensor as floats of shape (frames, channels), with a full scale of 1."""
    if hasattr(array, "detach"):
        array = (array.float() if array.is_floating_point() else array).detach().cpu()
    samples = np.asarray(array)
    frames = np.atleast_2d(samples)
    if samples.ndim not in (1, 2) or samples.dtype.kind not in "iuf":
        fault = f"is {samples.dtype} of shape {samples.shape}"
    elif min(frames.shape) > MOST_CHANNELS:
        fault = f"would have {min(frames.shape)} channels"
    else:
        frames = frames.T if len(frames) <= frames.shape[1] else frames
        if samples.dtype.kind == "f":
            return frames.astype(np.float32).reshape(-1, max(frames.shape[1], 1))
        # Python's and numpy's default integers say nothing of their scale, which is usually this.
        half = 2.0 ** (15 if samples.itemsize == 8 else 8 * samples.itemsize - 1)
        return (frames / half - (samples.dtype.kind == "u")).astype(np.float32)
    raise UserError(
        f"The array {fault}. Give one recording's samples, with any channels on either axis; and"
        " several recordings as a list."
    )

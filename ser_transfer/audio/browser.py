"""Audio in a form that every browser plays."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from ser_transfer.audio.loading import blocks_of, load_audio

RATE = 16_000
# Of libsndfile's range of bit rates: 32 kbit/s. At a constant rate, a browser seeks exactly.
COMPRESSION = 0.84
PEAK = 0.7
PLAYED = {
    "WAV": ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "ULAW", "ALAW"),
    "WAVEX": ("PCM_16", "PCM_24"),
    "FLAC": ("PCM_16", "PCM_24"),
    "OGG": ("VORBIS", "OPUS"),
}


def plays_in_browsers(path: str) -> bool:
    """Return whether browsers play this file as it is, and find a moment in it."""
    if path.lower().endswith(".mp3"):
        return True
    try:
        info = soundfile.info(path)
    except (soundfile.SoundFileError, TypeError):  # The latter asks for the rate of a .raw file.
        return False
    return info.subtype in PLAYED.get(info.format, ())


def excerpt(path: str, start: float, end: float, channel: int | None) -> bytes:
    """Return a stretch of a recording as MP3, at a level that is easy to hear."""
    samples = load_audio(path, RATE, start, end, channel)
    _write_mp3(file := io.BytesIO(), [samples * (PEAK / max(np.abs(samples).max(), 1e-6))])
    return file.getvalue()


def write_copy(path: str, copy: Path) -> None:
    """Write the mix of a whole recording as MP3, a block at a time."""
    with copy.open("w+b") as file:
        _write_mp3(file, (block.mean(axis=1) for block in blocks_of(path, RATE)))


def _write_mp3(file: BinaryIO, blocks: Iterable[np.ndarray]) -> None:
    coding = {"format": "MP3", "compression_level": COMPRESSION, "bitrate_mode": "CONSTANT"}
    with soundfile.SoundFile(file, "w", RATE, 1, **coding) as mp3:
        for block in blocks:
            mp3.write(block.clip(-1, 1))

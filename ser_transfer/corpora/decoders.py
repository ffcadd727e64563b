"""libsndfile, and FFmpeg for what it cannot read, behind one interface."""

import math
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile

from ser_transfer.core.errors import UserError

BLOCK_FRAMES = 1 << 20
UNKNOWN_LENGTH = 1 << 62  # libsndfile counts more for a stream whose header gives no length.
WARM_UP_SECONDS = 0.5  # A lossy decoder needs the frames before the first one that counts.
LFS_POINTER = b"version https://git-lfs"


class AudioError(UserError):
    """`reason` is short, for lists of files. The message adds the `path`, where it is known."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason, self.path = reason, ""

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}. Replace or remove it." if self.path else self.reason


class Decoder(Protocol):
    rate: int
    channels: int

    def seconds(self) -> float: ...

    def blocks(self, first: int, count: float) -> Iterator[np.ndarray]:
        """Up to `count` frames from frame `first` on, as float32 (frames, channels)."""

    def close(self) -> None: ...


@contextmanager
def decoding(path: Path | str) -> Iterator[Decoder]:
    try:
        with closing(_open(Path(path))) as decoder:
            yield decoder
    except AudioError as error:
        error.path = str(path)
        raise


def _open(path: Path) -> Decoder:
    try:
        file = soundfile.SoundFile(os.fspath(path))
    except (soundfile.SoundFileError, TypeError):  # The latter asks for the rate of a .raw file.
        _check_contents(path)
        return _FFmpeg(path)
    # libsndfile needs the length in the header, and gives silence after each seek in an MP3.
    if 0 < file.frames < UNKNOWN_LENGTH and file.format != "MP3":
        return _Libsndfile(file)
    file.close()
    return _FFmpeg(path)


def _check_contents(path: Path) -> None:
    try:
        with path.open("rb") as file:
            head = file.read(len(LFS_POINTER))
    except OSError as error:
        raise AudioError(f"unreadable: {error.strerror}") from error
    if not head:
        raise AudioError("empty")
    if head == LFS_POINTER:
        raise AudioError("a Git LFS pointer, not audio: run `git lfs pull`")


class _Libsndfile:
    def __init__(self, file: soundfile.SoundFile) -> None:
        self._file = file
        self.rate, self.channels = file.samplerate, file.channels

    def seconds(self) -> float:
        return self._file.frames / self.rate

    def blocks(self, first: int, count: float) -> Iterator[np.ndarray]:
        count = min(count, self._file.frames - first)
        try:
            if first and count > 0:
                self._go_to(first)
            while count > 0 and len(block := self._read(count)):
                count -= len(block)
                yield block
        except soundfile.SoundFileError as error:
            raise AudioError("unreadable: damaged or cut short") from error

    def close(self) -> None:
        self._file.close()

    def _go_to(self, frame: int) -> None:
        if self._file.seekable():
            self._file.seek(frame)
            return
        while frame and len(skipped := self._read(frame)):  # GSM and other telephone codecs.
            frame -= len(skipped)

    def _read(self, count: float) -> np.ndarray:
        return self._file.read(int(min(count, BLOCK_FRAMES)), dtype="float32", always_2d=True)


class _FFmpeg:
    def __init__(self, path: Path) -> None:
        import av

        try:
            # A playlist with an audio file's name must not reach the network.
            options = {"protocol_whitelist": "file"}
            self._file = av.open(str(path.absolute()), options=options, metadata_errors="ignore")
        except av.FFmpegError as error:
            raise AudioError("unreadable: not audio, or damaged") from error
        streams = [s for s in self._file.streams.audio if s.codec_context and s.rate]
        if not streams:
            self.close()
            raise AudioError("unreadable: no audio track")
        self._stream = streams[0]
        self.rate, self.channels = self._stream.rate, self._stream.channels

    def seconds(self) -> float:
        if self._stream.duration and self._stream.time_base:
            return float(self._stream.duration * self._stream.time_base)
        if self._file.duration:
            return self._file.duration / 1e6
        with closing(_FFmpeg(Path(self._file.name))) as whole:
            return sum(map(len, whole.blocks(0, math.inf))) / self.rate

    def blocks(self, first: int, count: float) -> Iterator[np.ndarray]:
        import av

        try:
            for position, block in self._decode(first / self.rate - WARM_UP_SECONDS):
                if position >= first + count:
                    return
                stop = int(min(first + count - position, len(block)))
                if len(wanted := block[max(first - position, 0) : stop]):
                    yield wanted
        except (av.FFmpegError, ValueError) as error:
            raise AudioError("unreadable: damaged or cut short") from error

    def close(self) -> None:
        self._file.close()

    def _decode(self, seconds: float) -> Iterator[tuple[int, np.ndarray]]:
        """Blocks from no later than `seconds`, each with the index of its first frame."""
        import av

        origin, tick = self._stream.start_time or 0, self._stream.time_base or 1
        position = None if seconds > 0 else 0
        if position is None:
            self._file.seek(origin + int(seconds / tick), stream=self._stream)
        as_float = av.AudioResampler(format="flt", rate=self.rate)
        for frame in self._file.decode(self._stream):
            if position is None:
                position = round(((frame.pts or 0) - origin) * tick * self.rate)
            for converted in as_float.resample(frame):
                block = converted.to_ndarray().reshape(converted.samples, -1)
                yield position, block
                position += len(block)

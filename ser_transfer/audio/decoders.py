"""libsndfile, and FFmpeg for what it cannot read, behind one interface."""

import math
import mmap
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import soundfile

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say_once

BLOCK_FRAMES = 1 << 20
UNKNOWN_LENGTH = 1 << 62  # libsndfile counts more for a stream whose header gives no length.
WARM_UP_SECONDS = 0.5  # A lossy decoder needs the frames before the first one that counts.
LFS_POINTER = b"version https://git-lfs"
# A file is text if its start holds only these bytes.
TEXT_BYTES, TEXT = 4096, bytes([9, 10, 13, *range(32, 256)])
# What starts a stream. libsndfile stops at a second one, as recorders and `cat` write them.
STREAM_MARKS = {"OGG": b"OggS\0\2", "FLAC": b"fLaC", "WAV": b"WAVEfmt ", "WAVEX": b"WAVEfmt "}
# FFmpeg's containers with an index. In the others a seek is a guess, or times start anew.
INDEXED = ("mov", "matroska", "avi", "asf")

# Bare streams of frames, in which an outsize packet holds a damaged stretch or, where two files
# were joined, a tag
BARE, LONGEST_PACKET, TAG = ("mp3", "aac"), 4096, re.compile(rb"ID3[\2-\4]\0|^TAG|APETAGEX")


class AudioError(UserError):
    """The error for a recording that cannot be used.

    Parameters
    ----------
    reason : str
        A few words on the fault, short enough for a list of files.

    Attributes
    ----------
    path : str
        The recording, which the message names, or "" where it is not known.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason, self.path = reason, ""

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}. Replace or remove it." if self.path else self.reason


class Decoder(Protocol):
    """An open recording, whichever library reads it."""

    rate: int
    channels: int
    seekable: bool  # If not, `blocks` decodes all that comes before the first frame.

    def seconds(self) -> float:
        """Return the recording's length in seconds."""

    def blocks(self, first: int, count: float) -> Iterator[np.ndarray]:
        """Yield up to `count` frames from frame `first` on, as float32 (frames, channels)."""

    def close(self) -> None:
        """Close the file."""


@contextmanager
def decoding(path: Path | str) -> Iterator[Decoder]:
    """Yield a file's decoder and then close it. Any `AudioError` meanwhile gets the path."""
    try:
        with closing(open_decoder(Path(path))) as decoder:
            yield decoder
    except AudioError as error:
        error.path = str(path)
        raise


def open_decoder(path: Path) -> Decoder:
    """Return the decoder for a file's content, whatever its name."""
    if path.suffix.lower() == ".mp3":  # libsndfile would print its doubts about the header
        _checked_head(path)
        return _FFmpeg(path)
    try:
        file = soundfile.SoundFile(os.fspath(path))
    except (soundfile.SoundFileError, TypeError):  # The latter asks for the rate of a .raw file.
        is_wave = STREAM_MARKS["WAV"] in _checked_head(path)
        return _FFmpeg(path, is_wave and _holds_twice(stamp(path), STREAM_MARKS["WAV"]))
    # libsndfile needs the length in the header, and gives silence after each seek in an MP3.
    joined = file.format in STREAM_MARKS and _holds_twice(stamp(path), STREAM_MARKS[file.format])
    if 0 < file.frames < UNKNOWN_LENGTH and file.format != "MP3" and not joined:
        return _Libsndfile(file)
    file.close()
    return _FFmpeg(path, joined)


def holds_audio(path: Path) -> bool:
    """Return whether a file of any name starts with sound of its own, as a playlist does not."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            if not file.read(TEXT_BYTES).translate(None, TEXT):
                return False
        with decoding(path) as decoder:
            return sum(map(len, decoder.blocks(0, decoder.rate))) >= decoder.rate / 20
    except (AudioError, OSError):
        return False


def stamp(path: Path | str) -> tuple[str, int, int]:
    """Return what names a file for as long as it is not changed."""
    info = Path(path).stat()
    return os.fspath(path), info.st_size, info.st_mtime_ns


@lru_cache(maxsize=16)
def _holds_twice(file: tuple[str, int, int], mark: bytes) -> bool:
    with (
        Path(file[0]).open("rb") as opened,
        mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        return content.find(mark) != content.rfind(mark)


def _checked_head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(len(LFS_POINTER))
    except OSError as error:
        raise AudioError(f"unreadable: {error.strerror}") from error
    if not head:
        raise AudioError("empty")
    if head == LFS_POINTER:
        raise AudioError("a Git LFS pointer, not audio: run `git lfs pull`")
    return head


class _Libsndfile:
    def __init__(self, file: soundfile.SoundFile) -> None:
        self._file = file
        self.rate, self.channels, self.seekable = file.samplerate, file.channels, file.seekable()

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
        if self.seekable:
            self._file.seek(frame)
            return
        while frame and len(skipped := self._read(frame)):  # GSM and other telephone codecs.
            frame -= len(skipped)

    def _read(self, count: float) -> np.ndarray:
        return self._file.read(int(min(count, BLOCK_FRAMES)), dtype="float32", always_2d=True)


class _FFmpeg:
    def __init__(self, path: Path, joined: bool = False) -> None:
        import av

        # A playlist with an audio file's name must not reach the network.
        options = {"protocol_whitelist": "file", "ignore_length": str(int(joined))}
        # Before version 19, a tag that is not UTF-8 is an error.
        old = int(av.__version__.partition(".")[0]) < 19
        lenient: dict[str, Any] = {"metadata_errors": "ignore"} if old else {}
        try:
            self._file = av.open(str(path.absolute()), options=options, **lenient)
        except av.FFmpegError as error:
            raise AudioError("unreadable: not audio, or damaged") from error
        streams = [s for s in self._file.streams.audio if s.codec_context and s.codec_context.rate]
        if not streams:
            self.close()
            raise AudioError("unreadable: no audio track")
        self._stream, self._joined = streams[0], joined
        codec = self._stream.codec_context
        self.rate, self.channels = codec.rate, codec.layout.nb_channels
        self.seekable = self._file.format.name.startswith(INDEXED)

    def seconds(self) -> float:
        if self.seekable and self._stream.duration and self._stream.time_base:
            return float(self._stream.duration * self._stream.time_base)
        if self.seekable and self._file.duration:
            return self._file.duration / 1e6
        with closing(_FFmpeg(Path(self._file.name), self._joined)) as whole:
            return sum(map(len, whole.blocks(0, math.inf))) / self.rate

    def blocks(self, first: int, count: float) -> Iterator[np.ndarray]:
        import av

        faults = av.FFmpegError, ValueError  # a cursor may be closed after the module, at exit
        try:
            since = first / self.rate - WARM_UP_SECONDS if self.seekable else 0
            yield from cut(self._decode(since), first, count)
        except faults as error:
            raise AudioError("unreadable: damaged or cut short") from error

    def close(self) -> None:
        self._file.close()

    def _decode(self, seconds: float) -> Iterator[tuple[int, np.ndarray]]:
        """Yield blocks from no later than `seconds`, each with the index of its first frame."""
        import av

        origin, tick = self._stream.start_time or 0, self._stream.time_base or 1
        position = None if seconds > 0 else 0
        if position is None:
            self._file.seek(origin + int(seconds / tick), stream=self._stream)
        layout = {1: "mono", 2: "stereo"}.get(self.channels)

        @cache
        def converter(*kind: object) -> av.AudioResampler:  # joined streams can differ in all
            return av.AudioResampler("flt", layout, self.rate)

        for lost, frame in self._frames():
            if position is None:
                position = round(((frame.pts or 0) - origin) * tick * self.rate)
            if lost:
                since, until = position / self.rate, (position + lost) / self.rate
                say_once(f"{self._file.name}: damaged from about {since:.1f} to {until:.1f} s.")
                yield position, np.zeros((lost, self.channels), np.float32)
                position += lost
            kind = frame.format.name, frame.layout.name, frame.rate
            for converted in converter(*kind).resample(frame):
                block = converted.to_ndarray().reshape(converted.samples, -1)
                yield position, block
                position += len(block)

    def _frames(self) -> Iterator[tuple[int, Any]]:
        """Yield each frame that can be decoded, after the number of samples lost before it.

        That number is estimated from the bytes, so that what follows keeps its place in time.
        """
        import av

        fault, good_bytes, good_samples, lost_bytes = None, 0, 0, 0
        for packet in self._file.demux(self._stream):
            try:
                frames = packet.decode()
            except av.InvalidDataError as error:
                fault, frames = error, None
            is_junk = self._file.format.name in BARE and packet.size > LONGEST_PACKET
            if frames is None or is_junk:
                lost_bytes += 0 if TAG.search(bytes(packet)) else packet.size
            else:
                good_bytes += packet.size
                good_samples += sum(frame.samples for frame in frames)
            for frame in frames or ():
                yield lost_bytes * good_samples // max(good_bytes, 1), frame
                lost_bytes = 0
        if fault and not good_samples:
            raise fault


def cut(blocks: Iterable[tuple[int, np.ndarray]], first: int, count: float) -> Iterator[np.ndarray]:
    """Yield `count` frames from frame `first` on, of blocks that come with their positions."""
    for position, block in blocks:
        if position >= first + count:
            return
        stop = int(min(first + count - position, len(block)))
        if len(wanted := block[max(first - position, 0) : stop]):
            yield wanted

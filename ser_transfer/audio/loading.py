"""Any recording, or a segment of one, as mono samples at a given rate."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr

from ser_transfer.audio.cursor import resumed_blocks
from ser_transfer.audio.decoders import AudioError, Decoder, decoding
from ser_transfer.core.errors import UserError

OVERRUN_SECONDS = 1.0  # An end time may have been rounded up by this much.
LOUDEST = 1e5  # Floats on a 16-bit scale still pass.
SILENT_SHARE = 1e-4  # Of the loudest channel's energy: -40 dB.


class AudioInfo(NamedTuple):
    """The length and sampling rate of a recording.

    Attributes
    ----------
    seconds : float
        The length.
    rate : int
        The sampling rate in hertz.
    """

    seconds: float
    rate: int


def audio_info(path: Path | str) -> AudioInfo:
    """Return the length and sampling rate of the recording at `path`, as an `AudioInfo`."""
    with decoding(path) as decoder:
        return AudioInfo(decoder.seconds(), decoder.rate)


def load_audio(
    path: Path | str,
    rate: int,
    start: float = math.nan,
    end: float = math.nan,
    channel: int | None = None,
    overrun: float = OVERRUN_SECONDS,
) -> np.ndarray:
    """Return a recording, or a segment of it, as mono float32 samples.

    Full scale is 1, and nothing is clipped.

    Parameters
    ----------
    path : Path or str
        A file that libsndfile or FFmpeg can read.
    rate : int
        The sampling rate of the result, in hertz.
    start, end : float
        The segment, in seconds. NaN stands for the file's own start or end.
    channel : int or None
        The channel, counted from 0. None mixes those that carry sound.
    overrun : float
        How many seconds `end` may lie after the file's end.

    Raises
    ------
    AudioError
        If the file is unreadable or damaged, or lacks the segment or the channel.
    """
    return mixed(load_channels(path, rate, start, end, channel, overrun))


def load_channels(
    path: Path | str,
    rate: int,
    start: float,
    end: float,
    channel: int | None = None,
    overrun: float = OVERRUN_SECONDS,
) -> np.ndarray:
    """Return the samples as (frames, channels), with one column if a `channel` is named."""
    return np.concatenate(list(blocks_of(path, rate, start, end, channel, overrun)))


def blocks_of(
    path: Path | str,
    rate: int,
    start: float = math.nan,
    end: float = math.nan,
    channel: int | None = None,
    overrun: float = OVERRUN_SECONDS,
) -> Iterator[np.ndarray]:
    """Yield what `load_channels` returns, a block of frames at a time."""
    start = 0.0 if math.isnan(start) else start
    end = math.inf if math.isnan(end) else end
    with decoding(path) as decoder:
        if not 0 <= start < end:
            raise AudioError(f"segment from {start:g} s to {end:g} s is empty or starts before 0")
        if channel is not None and not 0 <= channel < decoder.channels:
            raise AudioError(f"no channel {channel}: it has {decoder.channels}, counted from 0")
        blocks = _segment(Path(path), decoder, start, end, overrun)
        if channel is not None:
            blocks = (block[:, channel : channel + 1] for block in blocks)
        if decoder.rate != rate:
            blocks = _resampled(blocks, decoder.rate, rate)
        for block in blocks:
            peak = max(block.max(initial=0), -block.min(initial=0))
            if not np.isfinite(peak):
                raise AudioError("non-finite samples")
            if peak > LOUDEST:
                raise AudioError(f"samples up to {peak:.0e}, where full scale is 1")
            yield block


def unusable(faults: Iterable[tuple[str, str]], comfort: str = "") -> UserError:
    """Return one error that lists all the recordings that cannot be used.

    Parameters
    ----------
    faults : iterable of (str, str)
        Each recording's name, with the reason.
    comfort : str
        Text to end the message with, such as a sentence on what was kept.
    """
    lines = dict.fromkeys(f"  {name}: {reason}\n" for name, reason in faults)
    return UserError(
        f"{len(lines)} of the recordings cannot be used:\n{''.join(lines)}"
        f"Replace or remove them and run again.{comfort}"
    )


def _segment(
    path: Path, decoder: Decoder, start: float, end: float, overrun: float
) -> Iterator[np.ndarray]:
    """Yield a segment's blocks, at least one, or raise an error.

    It trusts the samples, not the length in the header.
    """
    first = round(start * decoder.rate)
    wanted = math.inf if math.isinf(end) else round(end * decoder.rate) - first
    found = 0
    read = decoder.blocks if decoder.seekable or not first else partial(resumed_blocks, path)
    for block in read(first, wanted):
        found += len(block)
        yield block
    if not found and not first:
        raise AudioError("empty")
    if not found or (math.isfinite(end) and wanted - found > overrun * decoder.rate):
        span = f"{start:g} s to " + ("the end" if math.isinf(end) else f"{end:g} s")
        raise AudioError(f"segment outside the file: {span} of {decoder.seconds():.2f} s")


def _resampled(blocks: Iterator[np.ndarray], rate: int, new_rate: int) -> Iterator[np.ndarray]:
    """Resample block by block, so that a long recording is never in memory at its own rate."""
    block = next(blocks)
    stream = soxr.ResampleStream(rate, new_rate, block.shape[1])
    for following in blocks:
        yield stream.resample_chunk(np.ascontiguousarray(block))
        block = following
    yield stream.resample_chunk(np.ascontiguousarray(block), last=True)


def mixed(samples: np.ndarray) -> np.ndarray:
    """Return the mean of the channels that carry sound: a dead one would halve the level."""
    if samples.shape[1] == 1:
        return samples[:, 0]
    energy = np.einsum("fc,fc->c", samples, samples, dtype=np.float64)
    live = energy >= SILENT_SHARE * energy.max()
    mix = np.einsum("fc,c->f", samples, (live / live.sum()).astype(np.float32))
    cancelled = np.einsum("f,f->", mix, mix, dtype=np.float64) < SILENT_SHARE * energy.max()
    return samples[:, energy.argmax()].copy() if cancelled else mix

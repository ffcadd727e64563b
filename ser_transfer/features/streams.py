"""The base of Campi's feature sets: a conditioned signal, whole or as the five EMD streams."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import field
from types import MethodType
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat

from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.cores import one_core
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache, digest
from ser_transfer.dsp import conditioning
from ser_transfer.emd import EMD, STREAMS, Stream
from ser_transfer.features.base import Extractor

# Streams take 20 bytes a sample. Beyond this, the oldest leave the cache.
CACHED_STREAM_GB = 4
# Series of features are kept for whole corpora, so their width is limited.
MAX_LENGTH = 200_000
TO_LENGTH = {"resample": conditioning.resampled, "crop": conditioning.cropped}


class StreamExtractor(Extractor):
    """The base of the feature sets that describe a conditioned signal, or its EMD streams.

    It trims, aligns the pitch, band-passes, fixes the length and decomposes, in that order. Each
    step is left out where its setting is None.

    Parameters
    ----------
    rate : int
        The sample rate in hertz. The result counts as sampled at it, whatever `length` does.
    trim_db : float or None
        Both ends are cut where they lie this many decibels below the loudest 10 ms.
    pitch : float or None
        The median pitch is moved to this many hertz, and the formants move with it.
    band : (float, float) or None
        The edges in hertz of a band-pass filter. The lower may be 0.
    length : int or None
        The number of samples to which every signal is brought.
    fit : {"resample", "crop"}
        How `length` is reached: by resampling, which warps the spectrum, or by cutting or
        repeating.
    emd : EMD or None
        The decomposition into five streams. Without it, the one stream is the signal, "raw".
    stream : {"imf1", "imf2", "imf3", "last", "residual"} or None
        The only one of the five streams to keep. None keeps them all.
    """

    runs_in_workers = True

    rate: Annotated[int, Field(ge=8000, le=192_000)] = 16_000  # type: ignore[misc]
    trim_db: PositiveFloat | None = 40.0
    pitch: Annotated[float, Field(ge=60, le=500)] | None = None
    band: tuple[NonNegativeFloat, PositiveFloat] | None = None
    length: Annotated[int, Field(gt=0, le=MAX_LENGTH)] | None = None
    fit: Literal["resample", "crop"] = field(default="resample", repr=False)  # type: ignore[assignment]
    emd: EMD | None = None
    stream: Stream | None = None

    def __post_init__(self) -> None:
        if self.band and not self.band[0] < self.band[1] < self.rate / 2:
            raise UserError(
                f"The band {list(self.band)} must rise and end below {self.rate // 2} Hz, which is"
                " half the rate. Change band or rate."
            )
        if self.stream and not self.emd:
            raise UserError(f"stream={self.stream} needs a decomposition. Use an emd_ feature set.")
        if self.length and self.length < self.min_samples:
            raise UserError(f"length={self.length} is too short. Use {self.min_samples} or more.")

    @property
    def min_samples(self) -> int:  # type: ignore[override]
        return self.rate // 100

    @property
    def stream_names(self) -> Sequence[str]:
        """The names of the streams that are described, in order."""
        if self.stream:
            return [self.stream]
        return STREAMS if self.emd else ["raw"]

    @property
    def names(self) -> list[str]:
        return [f"{block}_{column}" for block, columns in self._layout() for column in columns]

    @property
    def blocks(self) -> dict[str, tuple[int, int]]:
        spans, start = {}, 0
        for block, columns in self._layout():
            spans[block] = (start, start := start + len(columns))
        return spans

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        if not len(signals):
            return np.empty((0, len(self.names)), np.float32)
        store = Cache(self.cache.folder / "streams", CACHED_STREAM_GB) if self.cache else None
        # What is cached must round alike, whether a worker computed it or not.
        with one_core() if self.cache else nullcontext():
            return self._describe(self.streams(x, store) for x in self._checked(signals))

    def conditioned(self, signal: np.ndarray) -> np.ndarray:
        """Return the signal after every step but the decomposition."""
        x = signal.astype(np.float32, copy=False)
        if self.trim_db:
            speech = x[conditioning.speech_span(x, self.rate, self.trim_db)]
            x = speech if len(speech) >= self.min_samples else x
        if self.pitch:
            x = conditioning.at_pitch(x, self.rate, self.pitch)
        if self.band:
            x = conditioning.band_passed(x, self.rate, *self.band)
        return TO_LENGTH[self.settings()["fit"]](x, self.length) if self.length else x

    def streams(self, signal: np.ndarray, store: Cache | None = None) -> np.ndarray:
        """Return the conditioned signal's streams as float32, (len(stream_names), samples)."""
        x = self.conditioned(signal)
        if self.emd is None:
            return x[None]
        key = digest(x, self.emd, code_version(*modules_of(self.emd)))
        if not (entry := store and store.get(key)):
            entry = {"streams": self.emd.streams(x, dtype=np.float32)}
            if store:
                store.put(key, entry)
        return entry["streams"][[STREAMS.index(self.stream)] if self.stream else slice(None)]

    def _layout(self) -> list[tuple[str, Sequence[object]]]:
        """Return the name of each block in order, with what tells its columns apart."""
        raise NotImplementedError

    def _describe(self, recordings: Iterator[np.ndarray]) -> np.ndarray:
        """Return a row of features for each recording's streams."""
        raise NotImplementedError


# scikit-learn needs `fit` for its method, so the setting of that name is read through `settings()`.
StreamExtractor.fit = property(  # type: ignore[assignment]
    lambda self: MethodType(Extractor.fit, self), lambda self, value: vars(self).update(fit=value)
)

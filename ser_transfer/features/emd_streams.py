"""The waveforms that Campi's three system models see (Section 6.3)."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ser_transfer.core.errors import UserError
from ser_transfer.emd import EMD, STREAMS, EqualCounts, Partition
from ser_transfer.features.base import Extractor

IMFS = STREAMS[:3]
# This many equal samples in a row are digital silence.
SILENT_RUN = 50


class EMDStreams(Extractor):
    """Gives a segment's waveform as features: as it is, as IMFs, or as band-limited IMFs.

    Parameters
    ----------
    system : {1, 2, 3}
        The thesis' system model: the signal itself (1), IMFs 1 to 3 (2), or the bands that
        `partition` makes of those (3).
    rate : int
        The sample rate in hertz.
    length : int
        The number of samples that are taken from the start. A segment must have at least as many,
        and fewer than twice as many.
    emd : EMD
        The decomposition, for systems 2 and 3.
    partition : Partition
        The time-frequency partition, for system 3.

    References
    ----------
    Campi (2021), section 6.3.

    Examples
    --------
    >>> imfs = EMDStreams(system=2, length=200)
    >>> imfs.transform([np.sin(np.arange(200))]).shape, imfs.stream_names
    ((1, 600), ('imf1', 'imf2', 'imf3'))
    """

    runs_in_workers = True

    system: Literal[1, 2, 3] = 3
    rate: Annotated[int, Field(ge=8000, le=192_000)] = 44_100  # type: ignore[misc]
    length: Annotated[int, Field(ge=100, le=50_000)] = 5000
    emd: EMD = Field(default_factory=EMD)
    partition: Partition = Field(default_factory=EqualCounts)

    @property
    def stream_names(self) -> Sequence[str]:
        """The names of the system's waveforms, in order."""
        bands = [f"band{m + 1}" for m in range(self.partition.bands)]
        return (["signal"], IMFS, bands)[self.system - 1]

    @property
    def names(self) -> list[str]:
        return [f"{stream}_{t}" for stream in self.stream_names for t in range(self.length)]

    @property
    def blocks(self) -> dict[str, tuple[int, int]]:
        return {
            f"{stream}/waveform": (index * self.length, (index + 1) * self.length)
            for index, stream in enumerate(self.stream_names)
        }

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        X = np.empty((len(signals), len(self.stream_names) * self.length), np.float32)
        for row, signal in zip(X, self._checked(signals), strict=True):
            row[:] = self.streams(signal).ravel()
        return X

    def streams(self, x: np.ndarray) -> np.ndarray:
        """Return the segment's waveforms, of shape (len(stream_names), length)."""
        if not self.length <= len(x) < 2 * self.length:
            raise UserError(
                f"These features take segments of {self.length / self.rate:.4f} s or a little more,"
                f" and a signal lasts {len(x) / self.rate:.4f} s. Use protocol=rotation, which cuts"
                " recordings into segments of protocol.seconds, or a manifest with start and end."
            )
        x = x[: self.length]
        if self.system == 1:
            return x[None]
        imfs = self.emd.streams(x, IMFS)
        streams = imfs if self.system == 2 else self.partition.band_limited(imfs)
        # Envelopes swing across silence, and would fill it with waves that were never recorded.
        return streams * ~_silent(x)


def _silent(x: np.ndarray) -> np.ndarray:
    runs = np.cumsum(np.diff(x, prepend=x[0]) != 0)
    return np.bincount(runs)[runs] >= SILENT_RUN

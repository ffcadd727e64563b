"""The bands of a signal's frames: windowing, the FFT, one real value a bin, and a filter bank."""

from collections.abc import Callable, Sequence

import numba
import numpy as np
import torch

EMPHASIS = 0.97
SAMPLES_AT_ONCE, BANDS_AT_ONCE = 1 << 17, 8

# A measure writes one real value for each complex bin. Compiled, it takes a single pass.
Measure = Callable[[np.ndarray, np.ndarray], None]
compiled = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})


@compiled
def power(bins: np.ndarray, out: np.ndarray) -> None:
    """Write the squared magnitude of each bin into `out`."""
    for i in range(len(out)):
        out[i] = bins[i].real * bins[i].real + bins[i].imag * bins[i].imag


@compiled
def magnitude(bins: np.ndarray, out: np.ndarray) -> None:
    """Write the magnitude of each bin into `out`."""
    power(bins, out)
    for i in range(len(out)):
        out[i] = np.sqrt(out[i])


@compiled
def phase(bins: np.ndarray, out: np.ndarray) -> None:
    """Write the angle of each bin into `out`, in (-π, π], or 0 in silence.

    It sums the arctangent's series, since that vectorises.
    """
    real = np.float32
    for i in range(len(out)):
        x, y = bins[i].real, bins[i].imag
        small, large = min(abs(x), abs(y)), max(abs(x), abs(y), real(1e-30))
        # Measured from the nearer of the axis and the diagonal, the angle is at most π/8.
        is_diagonal = small > real(np.tan(np.pi / 8)) * large
        t = (small - large if is_diagonal else small) / (small + large if is_diagonal else large)
        series = real(0)
        for odd in range(13, 0, -2):
            series = real(1 / odd) - t * t * series
        angle = t * series + real(np.pi / 4 if is_diagonal else 0)
        angle = real(np.pi / 2) - angle if abs(y) > abs(x) else angle
        angle = real(np.pi) - angle if x < 0 else angle
        out[i] = -angle if y < 0 else angle


class Spectrograph:
    """Applies several filter banks to one FFT of the pre-emphasised, Hamming-windowed frames.

    Each bank weighs its own measure of the bins: their power, magnitude or phase.
    """

    def __init__(
        self, banks: Sequence[tuple[Measure, np.ndarray]], frame: int, hop: int, size: int
    ) -> None:
        self.banks, self.hop = banks, hop
        self.tiles = [_tiles(bank) for _, bank in banks]
        self.window = torch.hamming_window(frame, periodic=False)
        self.padded = torch.zeros(max(SAMPLES_AT_ONCE // size, 1), size)
        self.values = {m: np.empty((len(self.padded), size // 2 + 1), np.float32) for m, _ in banks}

    def __call__(self, streams: np.ndarray) -> list[np.ndarray]:
        """Return (streams, bands, frames) for each bank, from float32 (streams, samples)."""
        samples = np.empty_like(streams)
        np.multiply(streams[:, :-1], -EMPHASIS, out=samples[:, 1:])
        samples[:, 0] = 0
        samples += streams
        framed = torch.from_numpy(samples).unfold(1, len(self.window), self.hop)
        count = framed.shape[1]
        bands = [np.empty((len(streams), len(bank), count), bank.dtype) for _, bank in self.banks]
        pieces = -(-count // len(self.padded))
        step = -(-count // pieces)
        for stream, frames in enumerate(framed):
            for start in range(0, count, step):
                piece = slice(start, start + step)
                self._fill(frames[piece], [out[stream, :, piece] for out in bands])
        return bands

    def _fill(self, frames: torch.Tensor, outs: list[np.ndarray]) -> None:
        count = frames.shape[0]
        padded = self.padded[:count]
        torch.mul(frames, self.window, out=padded[:, : frames.shape[1]])
        bins = torch.fft.rfft(padded).numpy().ravel()
        for measure, values in self.values.items():
            measure(bins, values[:count].ravel())
        for (measure, bank), tiles, out in zip(self.banks, self.tiles, outs, strict=True):
            values = self.values[measure][:count].astype(bank.dtype, copy=False)
            for rows, columns in tiles:
                np.matmul(bank[rows, columns], values[:, columns].T, out=out[rows])


def _tiles(bank: np.ndarray) -> list[tuple[slice, slice]]:
    """Return slices of a few bands and the bins that they weigh, to skip a sparse bank's zeros."""
    tiles, height = [], len(bank) if np.count_nonzero(bank) > bank.size / 2 else BANDS_AT_ONCE
    for first in range(0, len(bank), height):
        rows = slice(first, first + height)
        used = np.abs(bank[rows]).sum(axis=0) > 0
        tiles.append((rows, slice(used.argmax(), len(used) - used[::-1].argmax())))
    return tiles

"""Power spectra, and the transforms that take them to cepstra and correlations."""

import numpy as np
import torch
from torch import Tensor


def power_spectrum(frames: Tensor) -> Tensor:
    """Return the squared magnitudes of each frame's FFT, of shape (frames, size / 2 + 1)."""
    squares = torch.view_as_real(torch.fft.rfft(frames)).square_()
    return squares[..., 0] + squares[..., 1]


def to_lags(spectrum: Tensor) -> Tensor:
    """Return the autocorrelation from a power spectrum, or the cepstrum from its logarithm.

    The lags run from 0 to size / 2. They are circular, and not divided by the size, which would
    cost a pass.
    """
    return torch.fft.irfft(spectrum, norm="forward")[:, : spectrum.shape[1]]


def cepstral_basis(bands: int, coefficients: int, lifter: int = 0) -> np.ndarray:
    """Return rows 1 to `coefficients` of the orthonormal DCT-II, with any HTK sine lifter."""
    orders = np.arange(1, coefficients + 1)[:, None]
    basis = np.sqrt(2 / bands) * np.cos(np.pi * orders * (np.arange(bands) + 0.5) / bands)
    return basis * (1 + lifter / 2 * np.sin(np.pi * orders / lifter)) if lifter else basis

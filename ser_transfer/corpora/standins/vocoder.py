"""The source-filter model: an excitation shaped by a spectral envelope that changes in time."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

FRAME = 512
HOP = FRAME // 2
# Its square sums to one over frames that overlap by half.
WINDOW = np.sin(np.pi * (np.arange(FRAME) + 0.5) / FRAME)
WINDOW_ENERGY = FRAME / 2
NOISE_FLOOR = 1e-6  # As a share of a frame's power. It keeps a tone's envelope finite.


def spectra(signal: np.ndarray) -> np.ndarray:
    """Return the short-time spectra, (frames, FRAME / 2 + 1). Frame i centres on sample i * HOP."""
    padded = np.pad(signal, (HOP, HOP + -len(signal) % HOP))
    return np.fft.rfft(sliding_window_view(padded, FRAME)[::HOP] * WINDOW)


def overlap_added(spectrogram: np.ndarray, size: int) -> np.ndarray:
    """Return `size` samples of the signal that has these spectra. It inverts `spectra`."""
    frames = np.fft.irfft(spectrogram) * WINDOW
    return (frames[:-1, HOP:] + frames[1:, :HOP]).ravel()[:size]


def filtered(excitation: np.ndarray, envelopes: np.ndarray) -> np.ndarray:
    """Return the excitation under `envelopes`, which has a gain for each entry of its spectra."""
    return overlap_added(spectra(excitation) * envelopes, len(excitation))


def lpc_envelopes(signal: np.ndarray, order: int) -> np.ndarray:
    """Return the gains that give white noise of unit variance each frame's all-pole spectrum."""
    import torch

    from ser_transfer.dsp.prediction import predictor

    lags = np.fft.irfft(np.abs(spectra(signal)) ** 2)[:, : order + 1] / WINDOW_ENERGY
    weights = predictor(torch.from_numpy(lags.T), NOISE_FLOOR).numpy().T
    inverse = np.c_[np.ones(len(lags)), -weights]
    error = (inverse * lags).sum(axis=1) + NOISE_FLOOR * lags[:, 0]
    return np.sqrt(error)[:, None] / np.abs(np.fft.rfft(inverse, FRAME))

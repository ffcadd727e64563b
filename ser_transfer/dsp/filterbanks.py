"""Filter banks: matrices of shape (bands, bins) that weigh the bins of a spectrum."""

import numpy as np

# Of Glasberg and Moore (1990): an auditory filter is f / EAR_QUALITY + NARROWEST_ERB hertz wide.
EAR_QUALITY, NARROWEST_ERB = 9.26449, 24.7


def mel(hertz: np.ndarray) -> np.ndarray:
    """Return the frequencies on the mel scale of the HTK book."""
    return 1127 * np.log1p(hertz / 700)


def triangular_bank(positions: np.ndarray, bands: int) -> np.ndarray:
    """Return half-overlapping triangles of height 1, evenly spaced on the scale of `positions`.

    `positions` places each bin on that scale: `mel(frequencies)` gives a mel bank, and the
    frequencies themselves a linear one.
    """
    edges, step = np.linspace(positions[0], positions[-1], bands + 2, retstep=True)
    return np.maximum(1 - np.abs(positions - edges[1:-1, None]) / step, 0)


def mel_bank(hertz: np.ndarray, bands: int) -> np.ndarray:
    """Return triangles evenly spaced in mels, with sides straight in hertz (Campi, Eq. 8.4)."""
    edges = 700 * np.expm1(np.linspace(0, mel(hertz[-1]), bands + 2) / 1127)
    return triangular_bank(np.interp(hertz, edges, np.arange(bands + 2)), bands)


def slaney_mel_bank(hertz: np.ndarray, bands: int) -> np.ndarray:
    """Return Whisper's bank: triangles of equal area, on a scale linear up to 1 kHz (15 mels)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(hertz[-1] / 1000) / step, bands + 2)
    edges = 1000 * np.where(mels < 15, mels / 15, np.exp(step * (mels - 15)))
    triangles = triangular_bank(np.interp(hertz, edges, np.arange(bands + 2)), bands)
    return triangles * 2 / (edges[2:] - edges[:-2])[:, None]


def inverted_mel_bank(hertz: np.ndarray, bands: int) -> np.ndarray:
    """Return the mel bank mirrored, so that the first and narrowest band is the highest."""
    return mel_bank(hertz, bands)[:, ::-1].copy()


def bark_bank(hertz: np.ndarray, bands: int) -> np.ndarray:
    """Return Hermansky's (1990) critical bands: flat for one Bark, with exponential skirts."""
    barks = 6 * np.arcsinh(hertz / 600)
    offsets = barks - np.linspace(0, barks[-1], bands + 2)[1:-1, None]
    slopes = np.minimum(2.5 * (offsets + 0.5), 0.5 - offsets).clip(max=0)
    return 10**slopes * ((offsets >= -1.3) & (offsets <= 2.5))


def gammatone_bank(hertz: np.ndarray, bands: int, chirp: float = 0) -> np.ndarray:
    """Return fourth-order gammatone gains of height 1, evenly spaced in ERBs from 0 Hz.

    A `chirp` skews them into Irino and Patterson's gammachirps.
    """
    corner = EAR_QUALITY * NARROWEST_ERB
    centres = np.geomspace(corner, hertz[-1] + corner, bands + 1)[:-1, None] - corner
    offsets = (hertz - centres) / (1.019 * (centres / EAR_QUALITY + NARROWEST_ERB))
    gains = np.exp(chirp * np.arctan(offsets)) / (1 + offsets**2) ** 2
    return gains / gains.max(axis=1, keepdims=True)


def equally_loud(bank: np.ndarray, hertz: np.ndarray) -> np.ndarray:
    """Return the bank with each band scaled by the ear's sensitivity at its peak.

    The equal-loudness curve is that of Hermansky (1990).
    """
    w2 = (2 * np.pi * hertz[bank.argmax(axis=1), None]) ** 2
    return bank * (w2 + 56.8e6) * w2**2 / ((w2 + 6.3e6) ** 2 * (w2 + 0.38e9))


def cosine_bank(bins: int, lags: int) -> np.ndarray:
    """Return the matrix from a one-sided power spectrum to autocorrelation lags 0 to `lags`."""
    bank = np.cos(np.outer(np.arange(lags + 1), np.linspace(0, np.pi, bins))) / (bins - 1)
    bank[:, [0, -1]] /= 2
    return bank

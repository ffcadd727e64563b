"""The twelve cepstral families of Campi's Table 8.3: a spectrum, a bank and a transform each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import torch
from torch import Tensor

from ser_transfer.dsp import filterbanks as banks
from ser_transfer.dsp.cepstra import cepstral_basis
from ser_transfer.dsp.prediction import predictor, predictor_cepstrum
from ser_transfer.dsp.spectra import Measure, Spectrograph, magnitude, phase, power

COEFFICIENTS, BANDS, PERCEPTUAL_BANDS = 12, 40, 26
FLOOR, ROOT, CHIRP = 1e-10, 0.3, 2
SINGLE, DOUBLE = np.dtype(np.float32), np.dtype(np.float64)
# After this many frames RASTA's pole has decayed below single precision.
RASTA_POLE, RASTA_FRAMES = 0.94, 256


@cache
def _constant(make: Callable[..., np.ndarray], dtype: torch.dtype, *sizes: int) -> Tensor:
    return torch.tensor(make(*sizes), dtype=dtype)


def _dct(bands: Tensor) -> Tensor:
    return _constant(cepstral_basis, bands.dtype, BANDS, COEFFICIENTS) @ bands


def _log(bands: Tensor) -> Tensor:
    return bands.clamp_min(FLOOR).log_()


def _root(bands: Tensor, exponent: float) -> Tensor:
    """Return sign(x) |x|^exponent, through the logarithm, which is several times as fast as pow."""
    return bands.abs().log_().mul_(exponent).exp_().copysign_(bands)


def _log_cepstrum(bands: Tensor) -> Tensor:
    return _dct(_log(bands))


def _root_cepstrum(bands: Tensor, exponent: float = ROOT) -> Tensor:
    return _dct(_root(bands, exponent))


def _all_pole_cepstrum(lags: Tensor) -> Tensor:
    return predictor_cepstrum(predictor(lags))


def _perceptual(bands: Tensor) -> Tensor:
    """Return the cepstrum of an all-pole model of loudness (Hermansky, 1990).

    The outer bands are repeated at both ends.
    """
    loudness = _root(torch.cat([bands[:, :1], bands, bands[:, -1:]], 1), 1 / 3).double()
    to_lags = _constant(banks.cosine_bank, loudness.dtype, PERCEPTUAL_BANDS + 2, COEFFICIENTS)
    return _all_pole_cepstrum(to_lags @ loudness)


def _rasta_response() -> np.ndarray:
    return np.convolve([0.2, 0.1, 0, -0.1, -0.2], RASTA_POLE ** np.arange(RASTA_FRAMES))


def _rasta(bands: Tensor) -> Tensor:
    """Band-pass each band's logarithm over time, from a steady start (Hermansky et al., 1991)."""
    levels, response = _log(bands), _constant(_rasta_response, bands.dtype)
    frames = levels.shape[-1]
    size = 1 << (frames + len(response)).bit_length()
    spectrum = torch.fft.rfft(levels - levels[..., :1], size) * torch.fft.rfft(response, size)
    return torch.fft.irfft(spectrum)[..., :frames].exp()


@dataclass(frozen=True)
class Family:
    """A kind of cepstrum: a measure of each FFT bin, a filter bank, and a transform of bands."""

    bank: Callable[[np.ndarray], np.ndarray]  # of the bins' frequencies
    transform: Callable[[Tensor], Tensor] = _log_cepstrum  # of (streams, bands, frames)
    measure: Measure = power
    # Double where prediction follows, which is ill-conditioned on a narrow-band stream.
    dtype: np.dtype[np.floating] = SINGLE


def _lag_bank(hertz: np.ndarray) -> np.ndarray:
    return banks.cosine_bank(len(hertz), COEFFICIENTS)


def _loud_bark_bank(hertz: np.ndarray) -> np.ndarray:
    return banks.equally_loud(banks.bark_bank(hertz, PERCEPTUAL_BANDS), hertz)


_mel_bank = partial(banks.mel_bank, bands=BANDS)
FAMILIES = {
    "mfcc": Family(_mel_bank),
    "lfcc": Family(partial(banks.triangular_bank, bands=BANDS)),
    "bfcc": Family(partial(banks.bark_bank, bands=BANDS)),
    "gfcc": Family(
        partial(banks.gammatone_bank, bands=BANDS), partial(_root_cepstrum, exponent=1 / 3)
    ),
    "imfcc": Family(partial(banks.inverted_mel_bank, bands=BANDS)),
    "lpc": Family(_lag_bank, predictor, dtype=DOUBLE),
    "lpcc": Family(_lag_bank, _all_pole_cepstrum, dtype=DOUBLE),
    "msrcc": Family(_mel_bank, _root_cepstrum, magnitude),
    "ngcc": Family(partial(banks.gammatone_bank, bands=BANDS, chirp=CHIRP)),
    "plp": Family(_loud_bark_bank, _perceptual),
    "psrcc": Family(_mel_bank, _root_cepstrum, phase),
    "rplp": Family(
        partial(banks.mel_bank, bands=PERCEPTUAL_BANDS), lambda bands: _perceptual(_rasta(bands))
    ),
}
LOG_ENERGY = Family(lambda hertz: banks.cosine_bank(len(hertz), 0), _log)


class CepstralAnalyser:
    """Computes the coefficients of several families in one pass over the frames."""

    def __init__(self, families: Sequence[Family], rate: int, frame: int, hop: int) -> None:
        # Padded by the prediction order at least, so that no lag wraps around.
        size = 1 << (frame + COEFFICIENTS - 1).bit_length()
        hertz = np.fft.rfftfreq(size, 1 / rate)
        measured_banks = [(f.measure, f.bank(hertz).astype(f.dtype)) for f in families]
        self.families, self.bands = families, Spectrograph(measured_banks, frame, hop, size)

    @torch.inference_mode()
    def __call__(self, streams: np.ndarray) -> Tensor:
        """Return all the families' coefficients, of shape (streams, coefficients, frames).

        `streams` is float32, of shape (streams, samples).
        """
        pairs = zip(self.families, map(torch.from_numpy, self.bands(streams)), strict=True)
        return torch.cat([family.transform(bands).float() for family, bands in pairs], 1)

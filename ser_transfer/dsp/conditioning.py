"""What is done to a recording before analysis: trimming, filtering, pitch and length."""

import numpy as np
import soxr
import torch

from ser_transfer.dsp.cepstra import power_spectrum, to_lags

LOWEST_PITCH, HIGHEST_PITCH, VOICED = 60, 500, 0.5


def speech_span(signal: np.ndarray, rate: int, decibels: float) -> slice:
    """Return the span from the first to the last 10 ms within `decibels` of the loudest."""
    step = rate // 100
    energies = np.add.reduceat(np.square(signal), np.arange(0, len(signal), step))
    loud = np.flatnonzero(energies >= energies.max() * 10 ** (-decibels / 10))
    return slice(loud[0] * step, (loud[-1] + 1) * step)


def cropped(signal: np.ndarray, length: int) -> np.ndarray:
    """Return the first `length` samples.

    A shorter signal is repeated, since padding with silence would betray its length.
    """
    return signal[:length] if len(signal) >= length else np.resize(signal, length)


def resampled(signal: np.ndarray, length: int) -> np.ndarray:
    """Return the whole signal resampled to `length` samples, which scales its frequencies."""
    return cropped(soxr.resample(signal, len(signal), length), length)


def band_passed(signal: np.ndarray, rate: int, low: float, high: float) -> np.ndarray:
    """Return the signal after a fourth-order Butterworth filter, run forwards and backwards.

    The band runs from `low`, which may be 0, to `high` hertz.
    """
    from scipy.signal import butter, sosfiltfilt

    edges, kind = ((low, high), "bandpass") if low else (high, "lowpass")
    return sosfiltfilt(butter(4, edges, kind, fs=rate, output="sos"), signal).astype(signal.dtype)


def median_pitch(signal: np.ndarray, rate: int) -> float | None:
    """Return the median pitch of the voiced frames in hertz, or None if no frame is voiced.

    A frame's pitch is that of its highest autocorrelation peak between 60 and 500 Hz. The frame is
    voiced if that peak exceeds half its energy.

    Parameters
    ----------
    signal : array of shape (samples,)
        A mono recording in floats. One shorter than 50 ms has no frame.
    rate : int
        The sample rate in hertz.

    Examples
    --------
    >>> median_pitch(np.sin(2 * np.pi * 200 * np.arange(4000) / 16_000), 16_000)
    200.0
    """
    shortest, longest = rate // HIGHEST_PITCH, rate // LOWEST_PITCH
    if len(signal) < 3 * longest:
        return None
    periods = []
    for frames in torch.tensor(signal).unfold(0, 3 * longest, longest).split(1024):
        centred = torch.nn.functional.pad(frames - frames.mean(1, keepdim=True), (0, longest))
        lags = to_lags(power_spectrum(centred))
        # Until it first turns negative, the correlation is the flank of its peak at lag 0.
        peaks = lags * (lags.cummin(1).values < 0)
        heights, places = peaks[:, shortest:longest].max(1)
        periods.append(places[heights > VOICED * lags[:, 0]] + shortest)
    voiced = torch.cat(periods)
    return rate / voiced.median().item() if len(voiced) else None


def at_pitch(signal: np.ndarray, rate: int, pitch: float) -> np.ndarray:
    """Return the signal at the same length, with its median pitch moved to `pitch` hertz.

    A phase vocoder stretches it, and resampling brings it back, so the formants move too. Unvoiced
    signals stay as they are.
    """
    found = median_pitch(signal, rate)
    if found is None:
        return signal
    ratio, size = pitch / found, 1 << (rate // 40).bit_length()
    window = torch.hann_window(size)
    spectra = torch.stft(
        torch.tensor(signal), size, window=window, pad_mode="constant", return_complex=True
    )
    spectra = torch.nn.functional.pad(spectra, (0, 1))
    times = torch.arange(0, spectra.shape[1] - 1, 1 / ratio, dtype=torch.float64)
    earlier = times.long().clamp_max(spectra.shape[1] - 2)
    before, after = spectra[:, earlier], spectra[:, earlier + 1]
    advances = after.angle() - before.angle()
    phases = before[:, :1].angle() + advances.cumsum(1) - advances
    frames = torch.polar(before.abs().lerp(after.abs(), (times - earlier).float()), phases)
    stretched = torch.istft(frames, size, window=window, length=round(len(signal) * ratio))
    return resampled(stretched.numpy(), len(signal))

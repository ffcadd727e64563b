"""Voicing from the autocorrelation, the pitch period from the cepstrum, and a steady contour."""

import numpy as np
import torch
from torch import Tensor

PEAK_SHARE = 0.6
# Periods are whole numbers, so a change of exactly 40 % occurs. It is a jump, however it rounds.
JUMP = 0.4 - 1e-6
FOLLOWING, FOLLOWING_A_JUMP = 0.3, 0.1


def voicing(autocorrelation: Tensor, shortest: int) -> Tensor:
    """Return each frame's highest absolute peak from lag `shortest` on, as a share of lag 0.

    A silent frame gives 0.
    """
    heights = autocorrelation[:, shortest - 1 : -1].abs()
    # Only rising lags and the last one count, which leaves out the flank of the peak at lag 0.
    rising = torch.gt(heights[:, 1:], heights[:, :-1], out=torch.empty_like(heights[:, 1:]))
    rising[:, -1] = 1
    energy = autocorrelation[:, 0].clamp_min(torch.finfo(heights.dtype).tiny)
    return rising.mul_(heights[:, 1:]).amax(1) / energy


def cepstral_period(cepstrum: Tensor, shortest: int) -> Tensor:
    """Return the lag in samples of the first strong peak beyond `shortest`, or else infinity."""
    level = cepstrum[:, shortest:-1].amax(1) + cepstrum[:, :-1].abs().mean(1)
    here = cepstrum[:, shortest + 1 : -1]
    threshold = torch.maximum(cepstrum[:, shortest:-2], cepstrum[:, shortest + 2 :])
    is_peak = threshold.clamp_min_(PEAK_SHARE * level[:, None]).lt_(here)
    # The first peak is the one farthest from the end, and amax is much faster than argmax.
    from_end = is_peak.mul_(torch.arange(here.shape[1], 0, -1, device=here.device)).amax(1)
    return torch.where(from_end > 0, cepstrum.shape[1] - 1 - from_end, torch.inf)


def without_jumps(pitches: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Return the pitches, with those far from their signal's running mean replaced by it.

    `pitches` are those of voiced frames, and `owners` names the signal of each.
    """
    steady, signal, mean = [], None, 0.0
    for pitch, owner in zip(pitches.tolist(), owners.tolist(), strict=True):
        if owner != signal:
            signal, mean = owner, pitch
        is_near = abs(pitch - mean) < JUMP * mean
        steady.append(pitch if is_near else mean)
        mean += (FOLLOWING if is_near else FOLLOWING_A_JUMP) * (pitch - mean)
    return np.array(steady, pitches.dtype)


def smoothed(pitch: Tensor) -> Tensor:
    """Return the contour one frame late, without lone voiced frames, and neighbours averaged."""
    padded = torch.nn.functional.pad(pitch, (2, 0))
    before, here, after = padded[:-2], padded[1:-1], padded[2:]
    return torch.where(before > 0, (before + here) / 2, here * (after > 0)) * (here > 0)

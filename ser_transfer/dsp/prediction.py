"""Linear prediction, on arrays of shape (..., lags or coefficients, frames)."""

import torch
from torch import Tensor

# A floor of white noise, as a share of the power, keeps pure tones solvable.
NOISE_FLOOR = 1e-10


def predictor(lags: Tensor, floor: float = NOISE_FLOOR) -> Tensor:
    """Return the weights a of x[t] ≈ Σ a_k x[t − k], from autocorrelation lags 0 to p.

    This is the Levinson-Durbin recursion. Silence gives zeros.
    """
    error = lags[..., 0, :] * (1 + floor) + torch.finfo(lags.dtype).tiny
    weights, order = torch.zeros_like(lags[..., 1:, :]), lags.shape[-2] - 1
    for k in range(order):
        mirrored = weights[..., :k, :].flip(-2)
        reflection = (lags[..., k + 1, :] - (mirrored * lags[..., 1 : k + 1, :]).sum(-2)) / error
        weights[..., :k, :].addcmul_(mirrored, reflection[..., None, :], value=-1)
        weights[..., k, :] = reflection
        error = error * (1 - reflection.square())
    return weights


def predictor_cepstrum(weights: Tensor) -> Tensor:
    """Return cepstral coefficients 1 to p of the all-pole model with these weights."""
    orders = torch.arange(1, weights.shape[-2] + 1, device=weights.device)[:, None]
    scaled = weights * orders  # n c_n = n a_n + Σ k c_k a_(n−k)
    for k in range(1, weights.shape[-2]):
        scaled[..., k:, :].addcmul_(scaled[..., k - 1 : k, :], weights[..., :-k, :])
    return scaled / orders

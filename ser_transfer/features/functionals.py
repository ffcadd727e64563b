"""From contours over frames to a fixed number of statistics per signal."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

NAMES = (
    *("max", "min", "range", "maxPos", "minPos", "amean"),
    *("linregc1", "linregc2", "linregerrQ", "stddev", "skewness", "kurtosis"),
)
DELTA_REACH = 2


def summarise(contours: Tensor, firsts: np.ndarray, counts: np.ndarray, block: int) -> Tensor:
    """Return the functionals of each smoothed contour and of its delta, for each signal.

    Signal i has the `counts[i]` columns of `contours`, (contours, frames), from `firsts[i]` on.
    About `block` frames are worked on at a time. The result has the shape (signals, 2, contours,
    functionals).
    """
    device = contours.device
    summary = contours.new_empty(len(counts), 2, len(contours), len(NAMES))
    for members, width in _similar_lengths(counts, block):
        rows, first, count = torch.tensor(
            np.stack([members, firsts[members], counts[members]]), device=device
        )
        # One frame before and three after, for the average and the delta; the ends repeat.
        steps = torch.arange(-1, width + DELTA_REACH + 1, device=device).clamp_min(0)
        frames = first[:, None] + steps.minimum(count[:, None] - 1)
        # The last frames, whose delta would reach past the end, are left out.
        kept = (count - DELTA_REACH).clamp_min(1)
        # A signal longer than a block goes a few contours at a time.
        pieces = contours.chunk(-(-width // block))
        parts = [_summarise_frames(piece, frames, kept) for piece in pieces]
        summary[rows] = torch.cat(parts, 1).permute(2, 0, 1, 3)
    return summary


def _summarise_frames(contours: Tensor, frames: Tensor, kept: Tensor) -> Tensor:
    picked = contours.gather(1, frames.flatten().expand(len(contours), -1))
    smooth = moving_average(picked.unflatten(1, frames.shape))
    return functionals(torch.stack([smooth[..., :-DELTA_REACH], delta(smooth)]), kept)


def _similar_lengths(counts: np.ndarray, block: int) -> Iterator[tuple[np.ndarray, int]]:
    """Yield batches of about `block` frames, as the signals' numbers and their padded width.

    A signal's width follows from its own length alone, and with it the order of every sum.
    """
    step = np.maximum(2 ** np.log2(counts).astype(int) // 4, 32)
    widths = -(-counts // step) * step
    for width in np.unique(widths).tolist():
        members, size = np.flatnonzero(widths == width), max(block // width, 1)
        for start in range(0, len(members), size):
            yield members[start : start + size], width


def moving_average(x: Tensor) -> Tensor:
    """Return the average over three frames. The result lacks the first and the last frame."""
    # Positions depend on ties, and those on rounding: keep the order of the sum, and divide by a
    # tensor, since CUDA would multiply by a Python number's reciprocal.
    return (x[..., 1:-1] + x[..., :-2]).add_(x[..., 2:]).div_(x.new_full((), 3))


def delta(x: Tensor) -> Tensor:
    """Return the regression slope over five frames. The first repeats; the last two are lost."""
    x = torch.cat([x[..., :1], x[..., :1], x], -1)
    near, far = x[..., 3:-1] - x[..., 1:-3], x[..., 4:] - x[..., :-4]
    return near.add_(far, alpha=2).div_(x.new_full((), 10))


def functionals(series: Tensor, counts: Tensor) -> Tensor:
    """Return the statistics in `NAMES`, over the first `counts[i]` frames of each signal i.

    The shape goes from (..., signals, frames) to (..., signals, 12). Positions and the fitted line
    count in frames. A constant has skewness and kurtosis 0.
    """
    time = torch.arange(series.shape[-1], dtype=torch.float64, device=series.device)
    inside, n, start = time < counts[:, None], counts.double(), series[..., :1]
    series = series.where(inside, start)
    (high, high_at), (low, low_at) = series.max(-1), series.min(-1)

    # Measured from the first value, the padding and any constant are exactly zero.
    centred = series.double().sub_(start.double())
    shift = centred.sum(-1) / n
    centred.addcmul_(shift[..., None], inside.double(), value=-1)
    mean = start[..., 0] + shift
    squares = centred.square()
    variance = squares.sum(-1) / n
    covariance = (centred * time).sum(-1) / n
    spread = variance.where(variance > 0, 1)
    skewness = centred.mul_(squares).sum(-1) / (n * spread * spread.sqrt())
    kurtosis = squares.square_().sum(-1) / (n * spread * spread)

    slope = covariance * 12 / (n * n - 1).clamp_min(1)
    offset = mean - slope * (n - 1) / 2
    error = (variance - slope * covariance).clamp_min(0)
    extremes = [high, low, high - low, high_at, low_at]
    moments = [mean, slope, offset, error, variance.sqrt(), skewness, kurtosis]
    return torch.stack(extremes + moments, -1).float()

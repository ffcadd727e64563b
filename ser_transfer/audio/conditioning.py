"""What is done to a stretch of speech so that its features depend on the speech alone."""

import numpy as np
import torch
from pydantic import PositiveFloat
from torch import Tensor
from torch.nn import functional

from ser_transfer.core.stage import Settings

ENVELOPE_SECONDS, SHORTEST_SECONDS = 0.025, 0.2


class Conditioning(Settings):
    """A callable that trims a signal, removes its offset from zero and brings it to one level.

    Parameters
    ----------
    trim_db : float
        What lies this many decibels under the loudest moment is cut from both ends. The cut is to
        the sample, so that the result does not depend on where a detector's frames happen to fall.
    level : float
        The standard deviation of what remains, where full scale is 1.

    Examples
    --------
    >>> tone_in_silence = np.pad(np.sin(np.arange(16_000)), 8_000)
    >>> speech = Conditioning(level=0.1)(tone_in_silence, rate=16_000)
    >>> print(f"{len(speech) / 16_000:.1f} s at {speech.std():.2f}")
    1.0 s at 0.10
    """

    trim_db: PositiveFloat = 30.0
    level: PositiveFloat = 0.05

    def __call__(self, signal: np.ndarray, rate: int) -> np.ndarray:
        return self.of_tensor(torch.tensor(signal), rate).numpy()

    def of_tensor(self, signal: Tensor, rate: int) -> Tensor:
        """Do the same to a tensor, without a branch, so that an exported graph can hold it."""
        speech = signal.double()[self._is_kept(signal.double(), rate)]
        speech = speech - speech.mean()
        return (speech * (self.level / speech.square().mean().sqrt().clamp(min=1e-12))).float()

    def _is_kept(self, signal: Tensor, rate: int) -> Tensor:
        width, centred = round(ENVELOPE_SECONDS * rate), signal - signal.mean()
        sums = functional.pad(torch.stack([centred, centred.square()]), (1, width)).cumsum(dim=1)
        mean, square = (sums[:, width:-1] - sums[:, : -width - 1]) / width  # from each sample on
        times = torch.arange(signal.shape[0])
        variance = (square - mean.square()).where(times + width <= signal.shape[0], -1)
        loud = variance >= variance.max() * 10 ** (-self.trim_db / 10)
        # Each end keeps to the inner edge of its window, which a tightly cut clip holds too.
        first, last = times.where(loud, signal.shape[0]).min() + width, (times * loud).max()
        return (last - first < SHORTEST_SECONDS * rate) | ((first <= times) & (times < last))

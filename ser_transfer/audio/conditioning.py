"""What is done to a stretch of speech so that its features depend on the speech alone."""

import numpy as np
from pydantic import PositiveFloat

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
        speech = signal[self._loud_span(signal, rate)].astype(float)
        speech -= speech.mean()
        return (speech * (self.level / max(speech.std(), 1e-12))).astype(np.float32)

    def _loud_span(self, signal: np.ndarray, rate: int) -> slice:
        width, shortest = round(ENVELOPE_SECONDS * rate), SHORTEST_SECONDS * rate
        if len(signal) < shortest:
            return slice(None)
        centred = signal - signal.mean(dtype=float)
        sums = np.pad(np.cumsum([centred, centred**2], axis=1), [(0, 0), (1, 0)])
        mean, square = (sums[:, width:] - sums[:, :-width]) / width
        variance = square - mean**2
        loud = np.flatnonzero(variance >= variance.max() * 10 ** (-self.trim_db / 10))
        # Each end keeps to the inner edge of its window, which a tightly cut clip holds too.
        first, last = loud[0] + width, loud[-1]
        return slice(first, last) if last - first >= shortest else slice(None)

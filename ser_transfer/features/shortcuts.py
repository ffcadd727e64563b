"""What a classifier can learn without listening."""

from collections.abc import Sequence

import numpy as np
from pydantic import PositiveFloat

from ser_transfer.dsp.conditioning import speech_span
from ser_transfer.features.base import Extractor


class Shortcuts(Extractor):
    """Measures only duration, level and leading silence.

    A good score on these features exposes a flaw in the data.

    Parameters
    ----------
    trim_db : float
        The leading silence ends with the first 10 ms within this many decibels of the loudest.

    Examples
    --------
    >>> signal = np.repeat([0.0, 0.5], 8000)
    >>> Shortcuts().transform([signal]).round(1).tolist()
    [[1.0, -9.0, 0.5]]
    """

    runs_in_workers = True

    trim_db: PositiveFloat = 40.0

    @property
    def names(self) -> list[str]:
        return ["duration_seconds", "level_db", "leading_silence_seconds"]

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        features = np.empty((len(signals), len(self.names)), np.float32)
        for number, signal in enumerate(self._checked(signals)):
            x = signal.astype(np.float32, copy=False)
            level = 10 * np.log10(np.square(x).mean() + 1e-20)
            lead = speech_span(x, self.rate, self.trim_db).start
            features[number] = len(x) / self.rate, level, lead / self.rate
        return features

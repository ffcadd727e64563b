"""What a feature set must provide."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Stage
from ser_transfer.core.storage import digest

# Far above any recording, and far below where a power spectrum would overflow
MAX_MAGNITUDE = 1e6


class Extractor(Stage):
    """Turns each signal into one vector, whichever other signals share the call."""

    rate: ClassVar[int] = 16_000
    min_samples: ClassVar[int] = 1
    # Raise it with any change to the values, so that models fitted on the old ones are refused.
    version: ClassVar[int] = 1

    @property
    def names(self) -> list[str]:
        raise NotImplementedError

    @property
    def blocks(self) -> dict[str, tuple[int, int]]:
        """The spans of columns that belong together, in order, each named "stream/part"."""
        return {type(self).__name__.lower(): (0, len(self.names))}

    @property
    def runs_in_workers(self) -> bool:
        """True promises that `transform` works in a forked process: no GPU, no state to keep."""
        return False

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        """Mono float signals at `rate`, full scale ±1 -> float32, (len(signals), len(names))."""
        raise NotImplementedError

    def fingerprint(self) -> str:
        """Names everything besides the audio that the values depend on."""
        code = code_version(*modules_of(self))
        return digest(type(self).__qualname__, self.version, self.settings(), code)

    def _checked(self, signals: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        for number, signal in enumerate(map(np.asarray, signals)):
            if signal.ndim != 1 or signal.dtype.kind != "f":
                fault = f"is {signal.dtype} of shape {signal.shape}. Pass mono floats within ±1"
            elif len(signal) < self.min_samples:
                fault = f"has {len(signal)} samples, and needs {self.min_samples}. Leave it out"
            elif not -MAX_MAGNITUDE <= float(signal.min()) <= float(signal.max()) <= MAX_MAGNITUDE:
                fault = "has samples that are not finite, or far beyond ±1. Repair it"
            else:
                yield signal
                continue
            raise UserError(f"Signal {number} {fault}.")

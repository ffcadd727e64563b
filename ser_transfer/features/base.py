"""What a feature set must provide."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from ser_transfer.core.code import code_of
from ser_transfer.core.errors import UserError
from ser_transfer.core.memory import reuse_freed_memory
from ser_transfer.core.stage import Stage
from ser_transfer.core.storage import digest

# Far above any recording, and far below where a power spectrum would overflow
MAX_MAGNITUDE = 1e6


class Extractor(Stage):
    """The base of all feature sets, which turn each signal into one vector.

    The vector does not depend on which other signals share the call. A subclass overrides `names`
    and `transform`. The setting `device` is that of `Stage`.

    Attributes
    ----------
    rate : int
        The sample rate, in hertz, that signals must have.
    min_samples : int
        The length of the shortest signal that it takes.
    """

    rate: ClassVar[int] = 16_000
    min_samples: ClassVar[int] = 1

    @property
    def names(self) -> list[str]:
        """The name of each feature, in the order of the columns."""
        raise NotImplementedError

    @property
    def blocks(self) -> dict[str, tuple[int, int]]:
        """The spans of columns that belong together, in order, each named "stream/part"."""
        return {type(self).__name__.lower(): (0, len(self.names))}

    @property
    def runs_in_workers(self) -> bool:
        """Whether `transform` works in a forked process, needing no GPU and keeping no state."""
        return False

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        """Return the features as float32, of shape (len(signals), len(names)).

        The signals are mono floats at `rate`, with a full scale of ±1.
        """
        raise NotImplementedError

    def fit(self, signals: Sequence[np.ndarray], y: object = None) -> Self:
        """Return this extractor, which learns nothing, so that it works in scikit-learn's tools."""
        return self

    def fit_transform(self, signals: Sequence[np.ndarray], y: object = None) -> np.ndarray:
        """Return what `transform` does."""
        return self.transform(signals)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Return `names` as scikit-learn asks for them."""
        return np.array(self.names, object)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), TransformerTags(), requires_fit=False)

    def fingerprint(self) -> str:
        """Return a digest of everything besides the audio that the values depend on."""
        code = code_of(self)
        return digest(type(self).__qualname__, self.version, self.settings(), code)

    def _checked(self, signals: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        reuse_freed_memory()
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

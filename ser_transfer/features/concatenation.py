"""Several feature sets side by side."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import name_of
from ser_transfer.core.storage import digest
from ser_transfer.features.base import Extractor


class Concatenation(Extractor):
    """Puts the columns of several feature sets side by side.

    Parameters
    ----------
    parts : list of Extractor
        The feature sets, in order. Each computes on its own `device`.

    Examples
    --------
    >>> from ser_transfer.features import IS09, Shortcuts
    >>> Concatenation(parts=[IS09(), Shortcuts()]).blocks
    {'0_is09': (0, 384), '1_shortcuts': (384, 387)}
    """

    parts: Annotated[list[Extractor], Field(min_length=1)]

    @property
    def min_samples(self) -> int:  # type: ignore[override]
        return max(part.min_samples for part in self.parts)

    @property
    def option(self) -> str:
        """The name that results give this feature set: those of its parts, joined by "+"."""
        return "+".join(map(name_of, self.parts))

    @property
    def names(self) -> list[str]:
        names = [name for part in self.parts for name in part.names]
        if len(set(names)) == len(names):
            return names
        return [f"{i}_{name}" for i, part in enumerate(self.parts) for name in part.names]

    @property
    def blocks(self) -> dict[str, tuple[int, int]]:
        spans: dict[str, tuple[int, int]] = {}
        offset = 0
        for i, part in enumerate(self.parts):
            spans |= {f"{i}_{n}": (offset + a, offset + b) for n, (a, b) in part.blocks.items()}
            offset += len(part.names)
        return spans

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        if any(part.rate != self.rate for part in self.parts):
            raise UserError(f"A part does not take {self.rate} Hz. Transform it on its own.")
        return np.hstack([part.transform(signals) for part in self.parts])

    def fingerprint(self) -> str:
        return digest(*(part.fingerprint() for part in self.parts))

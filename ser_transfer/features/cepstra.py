"""Cepstral coefficients of the signal or of its EMD streams (Campi, Section 8.2 and Table 8.3)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import numpy as np
import torch
from more_itertools import constrained_batches
from pydantic import Field, PositiveInt
from torch import Tensor

from ser_transfer.core.errors import UserError
from ser_transfer.dsp.families import COEFFICIENTS, FAMILIES, LOG_ENERGY, CepstralAnalyser
from ser_transfer.features import functionals
from ser_transfer.features.streams import StreamExtractor

FamilyName = Literal[
    "mfcc", "lfcc", "bfcc", "gfcc", "imfcc", "lpc", "lpcc", "msrcc", "ngcc", "plp", "psrcc", "rplp"
]
# Contours are pooled once they hold this many values, in blocks that fit a core's cache.
VALUES_HELD, VALUES_A_BLOCK = 1 << 22, 1 << 17


class Cepstra(StreamExtractor):
    """Describes each stream by twelve coefficients of each of some cepstral families.

    The other settings are those of `StreamExtractor`.

    Parameters
    ----------
    families : tuple of str
        Any of "mfcc" (mel), "lfcc" (linear), "imfcc" (inverted mel), "bfcc" (Bark), "gfcc"
        (gammatone), "ngcc" (gammachirp), "msrcc" and "psrcc" (roots of magnitude and of phase),
        "lpc" and "lpcc" (linear prediction and its cepstrum), "plp" (perceptual linear prediction)
        and "rplp" (the same with RASTA).
    frame, hop : int
        The length of a frame and the step between frames, in samples.
    energy : bool
        Whether the log energy is added as one more contour.
    pool : bool
        If true, each contour and its delta give IS09's twelve functionals, and a block of columns
        is a family of one stream. If false, a block is one coefficient over all frames, as in the
        thesis, which needs a `length`.

    References
    ----------
    Campi (2021), section 8.2 and Table 8.3.

    Examples
    --------
    >>> mfcc = Cepstra()
    >>> mfcc.transform([np.sin(np.arange(4000) / 10)]).shape, mfcc.blocks
    ((1, 312), {'raw/mfcc': (0, 288), 'raw/energy': (288, 312)})
    """

    families: Annotated[tuple[FamilyName, ...], Field(min_length=1)] = ("mfcc",)
    frame: Annotated[int, Field(ge=128, le=1 << 16)] = 400
    hop: PositiveInt = 160
    energy: bool = True
    pool: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = tuple(dict.fromkeys(self.families))
        if not (self.pool or self.length):
            raise UserError("Trajectories need one length for all. Set length, or pool=true.")

    @property
    def min_samples(self) -> int:  # type: ignore[override]
        return max(self.frame, super().min_samples)

    def _layout(self) -> list[tuple[str, Sequence[object]]]:
        counted = [str(n + 1) for n in range(COEFFICIENTS)]
        orders: dict[str, list[str]] = dict.fromkeys(self.families, counted)
        orders |= {"energy": [""]} if self.energy else {}
        parts = [(f"{s}/{kind}", orders[kind]) for s in self.stream_names for kind in orders]
        if self.pool:
            columns = [f"{delta}{name}" for delta in ("", "de_") for name in functionals.NAMES]
            return [
                (part, [f"{order}_{column}".lstrip("_") for order in numbers for column in columns])
                for part, numbers in parts
            ]
        frames = range(((self.length or 0) - self.frame) // self.hop + 1)
        return [(part + order, frames) for part, numbers in parts for order in numbers]

    @torch.inference_mode()
    def _describe(self, recordings: Iterator[np.ndarray]) -> np.ndarray:
        families = [FAMILIES[name] for name in self.families]
        if self.energy:
            families.append(LOG_ENERGY)
        analyse = CepstralAnalyser(families, self.rate, self.frame, self.hop)
        contours = (analyse(streams).flatten(0, 1) for streams in recordings)
        if not self.pool:
            return torch.stack(list(contours)).flatten(1).numpy()
        batches = constrained_batches(contours, VALUES_HELD, get_len=Tensor.numel, strict=False)
        return torch.cat(list(map(_pooled, batches))).numpy()


def _pooled(batch: tuple[Tensor, ...]) -> Tensor:
    counts = np.array([contours.shape[1] for contours in batch])
    block = VALUES_A_BLOCK // len(batch[0])
    summary = functionals.summarise(torch.cat(batch, 1), counts.cumsum() - counts, counts, block)
    return summary.transpose(1, 2).flatten(1)

"""A stand-in for whispered speech."""

from dataclasses import field
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field

from ser_transfer.corpora.corpus import Site
from ser_transfer.corpora.standins.derived import RATE, Derived, states
from ser_transfer.corpora.standins.generated import generator
from ser_transfer.corpora.standins.vocoder import filtered, lpc_envelopes
from ser_transfer.corpora.table import Reading, Row

PRE_EMPHASIS = 0.97


class PseudoWhisper(Derived):
    """A stand-in for whispered speech, made by replacing the voicing of real speech with noise.

    Each utterance is there as it was, under the condition "normal", and again under "whispered".
    `base` is inherited from `Derived`, and the other settings from `Corpus`.

    Parameters
    ----------
    emotions : list of str
        The labels of the utterances that are used.
    order : int
        The order of the linear prediction that gives the spectral envelope, from 2 to 64.
    """

    emotions: list[str] = field(default_factory=lambda: ["anger", "fear", "happiness", "neutral"])
    order: Annotated[int, Field(ge=2, le=64)] = 18

    def fetch(self, site: Site) -> Reading:
        originals = self._originals(site)
        takes = {name: partial(self._whisper, name, row) for name, row in originals.items()}
        paths = self._record(site, takes, RATE, states(originals.values()))
        whole = {"start": np.nan, "end": np.nan, "condition": "whispered"}
        rows = [row | {"id": f"normal/{n}", "condition": "normal"} for n, row in originals.items()]
        rows += [
            row | whole | {"id": f"whispered/{name}", "path": paths[name]}
            for name, row in originals.items()
        ]
        return Reading(rows)

    def _whisper(self, name: str, row: Row) -> np.ndarray:
        return whisper(self._speech(row), self.order, generator(name))


def whisper(speech: np.ndarray, order: int, rng: np.random.Generator) -> np.ndarray:
    """Return noise under the speech's LPC envelope.

    The pre-emphasis stays in, because a whisper has no glottal roll-off.
    """
    flattened = np.append(speech[:1], speech[1:] - PRE_EMPHASIS * speech[:-1])
    return filtered(rng.standard_normal(len(speech)), lpc_envelopes(flattened, order))

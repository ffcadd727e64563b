"""A labelled source, as a model hears it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ser_transfer.audio import Conditioning
from ser_transfer.audio.degradation import Degradation
from ser_transfer.core.storage import Cache
from ser_transfer.features import Extractor
from ser_transfer.features.extraction import Recordings
from ser_transfer.model.calibration import USUAL_SECONDS
from ser_transfer.model.novelty import Novelty
from ser_transfer.model.nuisance import NuisanceProjection
from ser_transfer.model.speech import find_turns
from ser_transfer.model.taught import Taught
from ser_transfer.model.turn_features import Turns

# More degraded copies than this change little.
COPIES = 400


@dataclass(frozen=True)
class Source:
    """Labelled turns, how their features were made, and what was learnt from degraded copies."""

    turns: Turns
    extractor: Extractor
    conditioning: Conditioning
    nuisance: NuisanceProjection | None
    novelty: Novelty
    taught: Taught
    licences: dict[str, str]

    @classmethod
    def from_table(
        cls,
        table: pd.DataFrame,
        extractor: Extractor,
        licences: dict[str, str],
        cache: Cache | None,
        copies: int = COPIES,
    ) -> Self:
        """Extract the speech of each labelled utterance, or all of it where none is found.

        Up to `copies` of them are extracted again after `Degradation`.
        """
        # With a start, a row is one turn, whatever its pauses or an RTTM file say.
        found = find_turns(table.assign(start=table["start"].fillna(0)), "mix", cache)
        given = table[["start", "end"]].take(found["row"].to_numpy()).reset_index(drop=True)
        found = found.fillna(given).fillna({"seconds": USUAL_SECONDS})
        conditioning = Conditioning()
        turns = Turns(found, Recordings(found, conditioning).features(extractor, cache))
        nuisance, novelty = None, Novelty().fit(turns.X)
        if copies:
            # By content, so that neither the rows' order nor another corpus draws all anew.
            copied = turns[np.sort(np.argsort(Recordings(found).keys)[:copies])]
            degraded = Recordings(copied.table, Degradation()).features(extractor, cache)
            nuisance = NuisanceProjection().fit(copied.X, degraded)
            novelty = novelty.having_met(degraded)
        return cls(turns, extractor, conditioning, nuisance, novelty, Taught().fit(turns), licences)

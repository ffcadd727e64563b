"""The base of stand-ins that are made from the recordings of another corpus."""

import os
from collections.abc import Iterable

import numpy as np

from ser_transfer.audio import load_audio
from ser_transfer.core.storage import file_digest
from ser_transfer.corpora.corpus import Site
from ser_transfer.corpora.standins.generated import Generated
from ser_transfer.corpora.table import Row

RATE = 16_000


class Derived(Generated):
    """The base of stand-ins that are made from some recordings of another corpus.

    Parameters
    ----------
    base : str
        The name of that corpus.
    emotions : list of str
        The labels of the recordings that are used.
    """

    base: str = "ravdess"
    emotions: list[str]

    def needs(self) -> list[str]:
        return [self.base]

    def _originals(self, site: Site) -> dict[str, Row]:
        """Return the base's rows of these emotions, each under a name that can be a file's."""
        table = site.load([self.base])
        return {
            row["id"].partition("/")[2].replace("/", "_"): {str(k): v for k, v in row.items()}
            for row in table[table["label"].isin(self.emotions)].to_dict("records")
        }

    def _by_speaker(self, site: Site) -> dict[str, dict[str, Row]]:
        """Return each speaker's originals, in the order of `emotions`."""
        speakers: dict[str, dict[str, Row]] = {}
        originals = self._originals(site).items()
        for name, row in sorted(originals, key=lambda item: self.emotions.index(item[1]["label"])):
            speakers.setdefault(row["speaker"], {})[name] = row
        return dict(sorted(speakers.items()))

    def _speech(self, row: Row) -> np.ndarray:
        return load_audio(row["path"], RATE, row["start"], row["end"])


def states(rows: Iterable[Row]) -> list[tuple[object, ...]]:
    """Return a description of the recordings that changes whenever one of them does."""
    readable = (row for row in rows if os.access(row["path"], os.R_OK))  # others fail in decoding
    return [(row["id"], row["start"], row["end"], file_digest(row["path"])) for row in readable]

"""A stand-in for spoofed speech."""

import re
from dataclasses import field
from functools import cache, partial
from typing import Literal

import numpy as np
from pydantic import PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.corpus import Site
from ser_transfer.corpora.standins.attacks import LPC, Attack, GriffinLim, Original, World
from ser_transfer.corpora.standins.derived import RATE, Derived, states
from ser_transfer.corpora.standins.generated import generator
from ser_transfer.corpora.standins.mastering import centred, mastered, trimmed
from ser_transfer.corpora.standins.synthesisers import Espeak, Piper
from ser_transfer.corpora.table import EVERY, Reading, Row

ATTACKS: dict[str, type[Attack]] = {
    "world": World,
    "lpc": LPC,
    "griffin_lim": GriffinLim,
    "espeak": Espeak,
    "piper": Piper,
}
MARGIN = RATE // 20  # Samples of silence at each end.
FADE = RATE // 200


class PseudoSpoof(Derived):
    """A stand-in for spoofed speech, with genuine utterances and a copy of each by each attack.

    A copy has its original's speaker, split, text, length, level and silence at the ends, and
    neither has an offset from zero. `base` is inherited from `Derived`, and the other settings from
    `Corpus`.

    Parameters
    ----------
    emotions : list of str
        The labels of the originals. Utterances of the earlier labels are taken first.
    utterances : dict of str to int
        For each split, how many utterances are taken from each of its speakers.
    attacks : list of str
        Any of "world", "lpc", "griffin_lim", "espeak" and "piper".
    sentences : dict of str to str
        Maps a regular expression to the text of the originals whose names match it.
    """

    emotions: list[str] = field(default_factory=lambda: ["neutral", "calm", "sadness"])
    utterances: dict[str, PositiveInt] = field(default_factory=lambda: {"train": 16, "test": 8})
    attacks: list[Literal["world", "lpc", "griffin_lim", "espeak", "piper"]]
    sentences: dict[str, str]

    def fetch(self, site: Site) -> Reading:
        originals = {
            name: row
            for own in self._by_speaker(site).values()
            for place, (name, row) in enumerate(own.items())
            if place < self.utterances.get(row["split"], 0)
        }

        @cache
        def tools() -> dict[str, Attack]:
            """Make all attacks at the first take, so that a missing tool stops the job at once."""
            return {attack: ATTACKS[attack]() for attack in self.attacks}

        @cache
        def original(name: str) -> Original:
            row = originals[name]
            return Original(
                trimmed(self._speech(row), RATE).astype(float), self._text(name), row["sex"]
            )

        def take(kind: str, name: str) -> np.ndarray:
            rng, attack = generator(kind, name), tools().get(kind)
            return _finished(attack(original(name), rng) if attack else original(name).speech, rng)

        rows: list[Row] = []
        takes = {}
        for kind in ("genuine", *self.attacks):
            label, condition = ("spoof", kind) if kind in ATTACKS else ("genuine", EVERY)
            for name, row in originals.items():
                facts = {column: row[column] for column in ("speaker", "sex", "split")}
                rows.append(
                    {"id": f"{kind}_{name}", "label": label, "condition": condition, **facts}
                )
                takes[f"{kind}_{name}"] = partial(take, kind, name)
        paths = self._record(site, takes, RATE, states(originals.values()))
        return Reading([row | {"path": paths[row["id"]]} for row in rows])

    def _text(self, name: str) -> str:
        for pattern, text in self.sentences.items():
            if re.match(pattern, name):
                return text
        raise UserError(f"{self.title} has no text for {name}. Add it to `sentences`.")


def _finished(speech: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    samples = np.arange(len(speech))
    fades = np.minimum(np.minimum(samples, samples[::-1]) / FADE, 1)
    return mastered(np.pad(centred(speech, RATE) * fades, MARGIN), rng)

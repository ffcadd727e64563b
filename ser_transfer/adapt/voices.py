"""Takes a speaker's voice out of their features, and leaves their mood in."""

from typing import Annotated

import numpy as np
from pydantic import Field

from ser_transfer.adapt.base import Domain
from ser_transfer.adapt.normalize import CorpusScaling
from ser_transfer.adapt.voice_groups import VoiceGroups
from ser_transfer.classify import Discriminant
from ser_transfer.classify.speakers import Speakers

# The mean of this many utterances is half voice, and half chance.
HALF_VOICE_UTTERANCES = 3
# Voices explain up to this share of the variance of emotion scores. One emotion per speaker adds
# as much again, or more.
VOICE_SHARE = 0.3


class VoiceScaling(CorpusScaling):
    """Standardises each corpus, and then subtracts part of each speaker's mean.

    A source speaker loses their mean departure from their classes. Where the target's speakers are
    not known, groups of like voices stand in for them. That needs the source's speakers, without
    which such a target keeps the scaling of `CorpusScaling`.

    Parameters
    ----------
    strength : float
        From 0 to 1. A target speaker with n utterances loses `strength` · n / (n + 3) of their
        mean.

    Attributes
    ----------
    speakers_ : list of str
        The target's speakers who have more than one utterance.
    voices_ : array of shape (speakers, features)
        What is subtracted from each one's z-scores.
    groups_ : VoiceGroups or None
        The groups, if the target's speakers cannot be compared.

    Examples
    --------
    >>> target = Domain(np.repeat([[0.0], [2.0]], 3, axis=0), speakers=["ann"] * 3 + ["bob"] * 3)
    >>> scaling = VoiceScaling()
    >>> _ = scaling.fit_scale(target, target)
    >>> scaling.transform(target).X.ravel().tolist()
    [-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]
    """

    option = "voice"
    learns = ["groups_", "speakers_", "voices_"]
    strength: Annotated[float, Field(ge=0, le=1)] = 1.0

    def __post_init__(self) -> None:
        self.groups_: VoiceGroups | None = None

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        source, Z = super().fit_scale(source, target), super().transform(target).X
        speakers = Speakers(target.speakers, len(target))
        parts = (self.strength / (speakers.counts + HALF_VOICE_UTTERANCES)).astype(np.float32)
        repeated = (speakers.counts > 1) & speakers.comparable
        self.speakers_ = speakers.names[repeated].tolist()
        self.voices_, self.groups_ = (parts[:, None] * speakers.sums(Z))[repeated], None
        if source.y is None or not Speakers(source.speakers, len(source)).comparable:
            return source
        source, voices = _without_voices(source)
        if not speakers.comparable:
            groups = VoiceGroups(strength=self.strength, device=self.device)
            self.groups_ = groups.fit(source, voices, Z)
        return source

    def known_speakers(self) -> list[str]:
        return list(self.speakers_)

    def transform(self, target: Domain) -> Domain:
        scaled = super().transform(target)
        if self.groups_:
            return scaled.replace(X=self.groups_.transform(scaled.X))
        voices = dict(zip(self.speakers_, self.voices_, strict=True))
        if target.speakers is not None:
            for row, speaker in zip(scaled.X, map(str, target.speakers), strict=True):
                row -= voices.get(speaker, 0)
        return scaled


def _without_voices(source: Domain) -> tuple[Domain, np.ndarray]:
    """Return the source less each speaker's voice, and those voices.

    A voice is the mean departure from the classes, so it holds no mood.
    """
    classes, speakers = (Speakers(ids, len(source)) for ids in (source.labels, source.speakers))
    residuals = source.X - classes.spread(classes.means(source.X))
    voices = speakers.means(residuals, HALF_VOICE_UTTERANCES)
    return source.replace(X=source.X - speakers.spread(voices)), voices


def mood(source: Domain, target: Domain, device: str) -> float:
    """Return how far the target's speakers differ in emotion, from 0 to 1 (each shows only one).

    Moods show in that speakers explain more of the source's emotion scores than voices can. Both
    domains must be z-scores, and the target's speakers must be comparable.
    """
    speakers = Speakers(target.speakers, len(target))
    scores = source.fit_classifier(Discriminant(device=device)).class_scores(target.X)
    of_scores = speakers.share_of_variance(scores / scores.std(axis=0).clip(min=1e-12))
    return float(np.clip(of_scores / VOICE_SHARE - 1, 0, 1))

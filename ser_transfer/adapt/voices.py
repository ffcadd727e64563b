"""Takes a speaker's voice out of their features, and leaves their mood in."""

from typing import Annotated

import numpy as np
from pydantic import Field

from ser_transfer.adapt.base import Domain
from ser_transfer.adapt.normalize import CorpusScaling
from ser_transfer.classify import Discriminant
from ser_transfer.classify.speakers import Speakers

# The mean of this many utterances is half voice, and half chance.
HALF_VOICE_UTTERANCES = 3
# Voices explain up to this share of the variance of emotion scores. One emotion per speaker adds
# as much again, or more.
VOICE_SHARE = 0.25


class VoiceScaling(CorpusScaling):
    """Scales by corpus, then takes part of each target speaker's mean away.

    The part is `strength` for a speaker with many utterances, and less for one with few. Unknown
    speakers keep their corpus' scaling. The source needs no speaker ids.
    """

    option = "voice"
    learns = ["speakers_", "voices_"]
    strength: Annotated[float, Field(ge=0, le=1)] = 1.0

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        scaled = super().fit_scale(source, target)
        speakers = Speakers(target.speakers, len(target))
        parts = (self.strength / (speakers.counts + HALF_VOICE_UTTERANCES)).astype(np.float32)
        repeated = speakers.counts > 1
        self.speakers_ = speakers.names[repeated].tolist()
        self.voices_ = (parts[:, None] * speakers.sums(super().transform(target).X))[repeated]
        return scaled

    def known_speakers(self) -> list[str]:
        return list(self.speakers_)

    def transform(self, target: Domain) -> Domain:
        scaled = super().transform(target)
        voices = dict(zip(self.speakers_, self.voices_, strict=True))
        if target.speakers is not None:
            for row, speaker in zip(scaled.X, map(str, target.speakers), strict=True):
                row -= voices.get(speaker, 0)
        return scaled


def mood(source: Domain, target: Domain, device: str) -> float:
    """How far the target's speakers differ in emotion: 0 if not at all, 1 if each shows one only.

    A voice shifts all features alike, and a mood shifts those that carry emotion. So the sign is
    that speakers explain more of the source's emotion scores than of the features at large.
    Takes z-scores, and a target whose speakers are comparable.
    """
    speakers = Speakers(target.speakers, len(target))
    scores = source.fit_classifier(Discriminant(device=device)).class_scores(target.X)
    of_scores = speakers.share_of_variance(scores / scores.std(axis=0).clip(min=1e-12))
    of_voices = min(speakers.share_of_variance(target.X), VOICE_SHARE)
    return float(np.clip((of_scores - of_voices) / VOICE_SHARE, 0, 1))

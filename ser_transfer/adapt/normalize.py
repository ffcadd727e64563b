"""Normalisers: from raw features to z-scores, without labels."""

import numpy as np

from ser_transfer.adapt.base import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.stage import Stage

# The mean of fewer utterances holds more emotion than voice; that of one would erase it.
MIN_UTTERANCES = 4


class Normalizer(Stage):
    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        """The source in z-scores. Learns what `transform` needs."""
        raise NotImplementedError

    def transform(self, target: Domain) -> Domain:
        """Target data in z-scores, each row regardless of the others."""
        raise NotImplementedError

    def known_speakers(self) -> list[str]:
        """Return the target's speakers who are scaled in a way of their own."""
        return []


class NoScaling(Normalizer):
    """For features that are z-scores already."""

    option = "none"

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        return source

    def transform(self, target: Domain) -> Domain:
        return target


class SourceScaling(Normalizer):
    """Both sides by the source's `moments_`."""

    option = "source"
    learns = ["moments_"]

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        self.moments_ = moments(source.X)
        return self.transform(source)

    def transform(self, target: Domain) -> Domain:
        return target.replace(X=standardise(target.X, self.moments_))


class CorpusScaling(Normalizer):
    """Each corpus by its own moments. Target data from elsewhere takes the whole target's."""

    option = "corpus"
    learns = ["moments_"]

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        if len(target) < MIN_UTTERANCES:
            raise UserError(
                f"Scaling the target by itself needs {MIN_UTTERANCES} utterances, and it has"
                f" {len(target)}. Use normalize=source."
            )
        self.moments_ = self._measure(target)
        return self._scale(source, self._measure(source))

    def transform(self, target: Domain) -> Domain:
        return self._scale(target, self.moments_)

    def _groupings(self, domain: Domain) -> dict[str, np.ndarray | None]:
        """From coarse to fine; a row is scaled by the finest of its groups that has moments."""
        return {"corpus": domain.corpora}

    def _groups(self, domain: Domain) -> dict[str, np.ndarray]:
        groups = {"all": np.ones(len(domain), bool)}
        for kind, names in self._groupings(domain).items():
            if names is not None:
                groups |= {f"{kind} {n}": names == n for n in np.unique(names) if str(n)}
        return groups

    def _measure(self, domain: Domain) -> dict[str, np.ndarray]:
        return {
            name: moments(domain.X[rows])
            for name, rows in self._groups(domain).items()
            if name == "all" or rows.sum() >= MIN_UTTERANCES
        }

    def _scale(self, domain: Domain, known: dict[str, np.ndarray]) -> Domain:
        Z, left = np.empty(domain.X.shape, np.float32), np.ones(len(domain), bool)
        for name, rows in reversed(self._groups(domain).items()):
            if name in known:
                Z[rows & left] = standardise(domain.X[rows & left], known[name])
                left &= ~rows
        return domain.replace(X=Z)


class SpeakerScaling(CorpusScaling):
    """Each speaker by their own moments; unknown and rare speakers by their corpus'."""

    option = "speaker"

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        for side, domain in (("source", source), ("target", target)):
            if domain.speakers is None or not any(map(str, domain.speakers)):
                raise UserError(
                    f"normalize=speaker needs speaker ids, and the {side} has none."
                    " Give a manifest with a speaker column, or use normalize=corpus."
                )
        return super().fit_scale(source, target)

    def known_speakers(self) -> list[str]:
        return [n.removeprefix("speaker ") for n in self.moments_ if n.startswith("speaker ")]

    def _groupings(self, domain: Domain) -> dict[str, np.ndarray | None]:
        return {"corpus": domain.corpora, "speaker": domain.speakers}

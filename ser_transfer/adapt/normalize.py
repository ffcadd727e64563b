"""Normalisers: from raw features to z-scores, without labels."""

import numpy as np

from ser_transfer.adapt.base import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.stage import Stage

# The mean of fewer utterances holds more emotion than voice; that of one would erase it.
MIN_UTTERANCES = 4


class Normalizer(Stage):
    """The base of all normalisers, which turn raw features into z-scores without labels.

    A subclass overrides `fit_scale` and `transform`.
    """

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        """Learn what `transform` needs, and return the source in z-scores."""
        raise NotImplementedError

    def transform(self, target: Domain) -> Domain:
        """Return target data in z-scores. No row's result depends on the other rows."""
        raise NotImplementedError

    def known_speakers(self) -> list[str]:
        """Return the target's speakers who are scaled in a way of their own."""
        return []


class NoScaling(Normalizer):
    """Leaves the features as they are, for those that are z-scores already.

    Examples
    --------
    >>> target = Domain(np.eye(2))
    >>> NoScaling().transform(target) is target
    True
    """

    option = "none"

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        return source

    def transform(self, target: Domain) -> Domain:
        return target


class SourceScaling(Normalizer):
    """Standardises both domains by the mean and standard deviation of the source.

    Attributes
    ----------
    moments_ : array
        The mean and standard deviation of each feature in the source.

    Examples
    --------
    >>> source, target = Domain(np.array([[0.0], [2.0]])), Domain(np.array([[5.0]]))
    >>> scaling = SourceScaling()
    >>> scaling.fit_scale(source, target).X.tolist(), scaling.transform(target).X.tolist()
    ([[-1.0], [1.0]], [[4.0]])
    """

    option = "source"
    learns = ["moments_"]

    def fit_scale(self, source: Domain, target: Domain) -> Domain:
        self.moments_ = moments(source.X)
        return self.transform(source)

    def transform(self, target: Domain) -> Domain:
        return target.replace(X=standardise(target.X, self.moments_))


class CorpusScaling(Normalizer):
    """Standardises each corpus by its own mean and standard deviation.

    The target needs four utterances. Target data from a smaller or an unknown corpus is scaled by
    the moments of the whole target.

    Attributes
    ----------
    moments_ : dict of arrays
        The features' means and standard deviations in the whole target and in each of its corpora.

    Examples
    --------
    >>> X = np.array([[0.0], [0.0], [2.0], [2.0]])
    >>> scaling = CorpusScaling()
    >>> _ = scaling.fit_scale(Domain(X), Domain(X + 10))
    >>> scaling.transform(Domain(X + 10)).X.ravel().tolist()
    [-1.0, -1.0, 1.0, 1.0]
    """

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
        """Return the ways to group the rows, from coarse to fine.

        A row is scaled by the finest of its groups that has moments.
        """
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
    """Standardises each speaker by their own mean and standard deviation.

    Both domains need speaker ids. Unknown speakers, and those with fewer than four utterances, are
    scaled as by `CorpusScaling`.

    Attributes
    ----------
    moments_ : dict of arrays
        Those of `CorpusScaling`, and those of each target speaker.

    Examples
    --------
    >>> X = np.array([[0.0], [2.0]] * 2 + [[10.0], [30.0]] * 2)
    >>> domain = Domain(X, speakers=["ann"] * 4 + ["bob"] * 4)
    >>> SpeakerScaling().fit_scale(domain, domain).X.ravel().tolist()
    [-1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0]
    """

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

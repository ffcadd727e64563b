"""adapter=auto: settles scaling, classifier and adaptation without target labels."""

import numpy as np

from ser_transfer.adapt import (
    Adapter,
    CorpusScaling,
    NoAdapter,
    Normalizer,
    SelfTraining,
    SourceScaling,
    VoiceScaling,
)
from ser_transfer.adapt.opinions import SHRINKAGE
from ser_transfer.adapt.voice_groups import GROUP_SIZE
from ser_transfer.adapt.voices import mood
from ser_transfer.classify import Classifier, Discriminant
from ser_transfer.classify.speakers import Speakers
from ser_transfer.core.storage import Cache
from ser_transfer.model.method import Choice, Method
from ser_transfer.model.pipeline import Pipeline, Problem

# The fewest target utterances to scale the target by itself, and per class to learn from it
TO_SCALE = 8
TO_LEARN = 5
# Feature sets that are made by hand have fewer values, and encoders' more.
FEW_FEATURES = 512


class Auto(Method):
    """The method that chooses scaling, classifier and adapter from the unlabelled target.

    Parameters
    ----------
    normalize : Normalizer or None
        The scaling to keep. With None it is chosen, as the adapter always is.
    classifier : Classifier or None
        The classifier to keep. With None it is a `Discriminant`.

    References
    ----------
    docs/auto.md gives the rules and their accuracy.

    Examples
    --------
    It adapts only to a target that is large enough.

    >>> from ser_transfer.adapt import Domain
    >>> X = np.random.default_rng(0).normal(size=(40, 3))
    >>> source = Domain(X[:20], np.repeat(["calm", "loud"], 10))
    >>> for target in (Domain(X[20:24]), Domain(X[20:])):
    ...     print(type(Auto().choose(Problem(source, target)).pipeline.adapter).__name__)
    NoAdapter
    SelfTraining
    """

    normalize: Normalizer | None = None
    classifier: Classifier | None = None

    @property
    def rule(self) -> str:
        return "auto"

    def check(self, problem: Problem) -> None:
        if self.normalize:
            problem.scaled(self.normalize.clone())

    def check_size(self, examples: int) -> None:
        if self.classifier:
            self.classifier.check_size(examples)

    def choose(self, problem: Problem, cache: Cache | None = None) -> Choice:
        moods = self._mood(problem)
        normalize, why_normalize = self._normalize(problem, moods)
        adapter, why_adapter = self._adapter(problem, moods)
        classifier, why_classifier = self._classifier()
        chosen = Pipeline(normalize=normalize, adapter=adapter, classifier=classifier)
        reasons = [why_normalize, why_adapter, why_classifier]
        return Choice(chosen.clone_with_shared(device=self.device), reasons)

    def _mood(self, problem: Problem) -> float | None:
        """Return how far the target's speakers each keep to one emotion, from 0 to 1.

        It is None where the speakers cannot be compared.
        """
        target = problem.target
        if len(target) < TO_SCALE or not Speakers(target.speakers, len(target)).comparable:
            return None
        scaled = problem.scaled(CorpusScaling())
        return round(mood(scaled.source, scaled.target, self.device), 1)

    def _normalize(self, problem: Problem, moods: float | None) -> tuple[Normalizer, str]:
        if self.normalize is not None:
            return self.normalize, "The scaling is the one that was asked for."
        if len(problem.target) < TO_SCALE:
            return SourceScaling(), (
                f"The target is scaled like the source: its own scale needs {TO_SCALE} utterances."
            )
        if moods is None and self._can_group(problem):
            return VoiceScaling(), (
                "Each corpus is scaled by itself, and the mean of each group of like voices is"
                " taken out. Speaker ids in the target, with several utterances each, do better."
            )
        if moods is None:
            return CorpusScaling(), (
                "Each corpus is scaled by itself. Speaker ids in the target, with several"
                " utterances each, would let voices be taken out too."
            )
        if moods == 1:
            return CorpusScaling(), (
                "Each corpus is scaled by itself, but not each speaker: the target's speakers seem"
                " to keep to one emotion each, which that would erase."
            )
        differ = "differ in emotion as well" if moods else "differ in voice more than in emotion"
        return VoiceScaling(strength=round(1 - moods, 2)), (
            f"Each corpus is scaled by itself, and up to {1 - moods:.0%} of each target speaker's"
            f" mean is taken out: the speakers seem to {differ}."
        )

    def _can_group(self, problem: Problem) -> bool:
        source, target = problem.source, problem.target
        is_one_speaker = target.speakers is not None and len({*target.speakers} - {""}) == 1
        is_enough = len(target) >= 2 * GROUP_SIZE and not is_one_speaker
        return is_enough and Speakers(source.speakers, len(source)).comparable

    def _adapter(self, problem: Problem, moods: float | None) -> tuple[Adapter, str]:
        size = len(problem.target)
        needed = TO_LEARN * len(np.unique(problem.source.labels))
        if size < needed:
            return NoAdapter(), (
                f"Too few target utterances to adapt on ({size}, where {needed} are needed), so"
                " the model falls back to what the source teaches, and estimates no class shares."
            )
        if moods is None and _is_frail(problem):
            return NoAdapter(), (
                "It declines to adapt: with few features, one source corpus and no speaker ids,"
                " self-training follows the voices, and loses more often than it gains."
            )
        return SelfTraining(mood=moods or 0.0), (
            f"Self-training adds the {size} target utterances with estimated labels. It takes the"
            " classes for equally common unless they clearly are not."
        )

    def _classifier(self) -> tuple[Classifier, str]:
        if self.classifier is not None:
            return self.classifier, "The classifier is the one that was asked for."
        return Discriminant(shrinkage=SHRINKAGE), (
            "The classifier is a strongly regularised discriminant, which carries over between"
            " corpora better than a close fit."
        )


def _is_frail(problem: Problem) -> bool:
    source, has_labels = problem.source, problem.labels is not None and any(problem.labels)
    is_one_corpus = source.corpora is not None and len({*source.corpora} - {""}) == 1
    return is_one_corpus and source.X.shape[1] < FEW_FEATURES and not has_labels

"""Fits a model to a labelled source and an unlabelled target."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ser_transfer.adapt import CorpusScaling, Domain, NoAdapter, SourceScaling
from ser_transfer.classify import Discriminant
from ser_transfer.core.storage import Cache
from ser_transfer.features import Encoder
from ser_transfer.model.auto import TO_LEARN, TO_SCALE, Auto
from ser_transfer.model.calibration import USUAL_SECONDS, Calibration
from ser_transfer.model.folds import held_out_rows, out_of_fold
from ser_transfer.model.method import Choice, Method
from ser_transfer.model.model import Model
from ser_transfer.model.pipeline import Pipeline, Problem, adapt_each
from ser_transfer.model.priors import Priors, default_priors, ordinary_class, stated_priors
from ser_transfer.model.source import Source
from ser_transfer.model.turn_features import Turns
from ser_transfer.model.variety import VARIED, variety

UNADAPTED = Pipeline(normalize=SourceScaling(), adapter=NoAdapter(), classifier=Discriminant())
FOLDS = 4
# A stated share of ordinary speech from which a target counts as mostly ordinary
MOSTLY = 0.7
# Self-training may lean further on a target that is known to be varied, and the classifier needs
# less shrinkage once the nuisance is damped.
TRUSTING = {"adapter.target_trust": 0.8, "adapter.source_weight": 0.1}
LESS_SHRUNK = {"classifier.shrinkage": 0.005}


class _Trained(NamedTuple):
    """A fitted pipeline, and scores that its classifier gives to rows that it has not seen."""

    pipeline: Pipeline
    of_source: np.ndarray
    source: pd.DataFrame
    of_target: np.ndarray


def fit_model(
    source: Source,
    target: Turns,
    method: Method | None = None,
    priors: Priors | None = None,
    cache: Cache | None = None,
) -> Model:
    """Return a model of the source's classes that is adapted to the target.

    The default `method` is `Auto`, which here adapts the classifier only to a target that holds a
    variety of emotions: on one that is mostly ordinary speech, it would make the others up. The
    target may be empty.
    """
    method = method or Auto()
    damp = source.nuisance.transform if source.nuisance else np.asarray
    labelled, unlabelled = (replace(turns, X=damp(turns.X)) for turns in (source.turns, target))
    classes = np.unique(labelled.domain.labels).tolist()
    stated = None if priors is None else stated_priors(priors, classes)
    fit = _Fit(labelled, unlabelled, classes, stated, method.device, cache)

    varied, verdict = fit.judge()
    choice = fit.choose(method, varied)
    trained = fit.train(choice.pipeline)
    # Other features than an encoder's follow the microphone more than the emotion, and scaling by
    # the target takes its classes for equal. Either way, the scores' level says nothing.
    relative = isinstance(trained.pipeline.normalize, CorpusScaling) or not isinstance(
        source.extractor, Encoder
    )
    calibration = fit.calibrate(trained, varied, relative)
    shares = calibration.shares_
    about = {
        "licences": source.licences,
        "target_utterances": len(target),
        "reasons": [verdict, *choice.reasons],
        "class_shares": None
        if shares is None
        else dict(zip(classes, shares.tolist(), strict=True)),
    }
    return Model(
        conditioning=source.conditioning,
        extractor=source.extractor,
        nuisance=source.nuisance,
        pipeline=trained.pipeline,
        calibration=calibration,
        novelty=source.novelty.having_met(target.X) if len(target) else source.novelty,
        about=about,
    )


@dataclass
class _Fit:
    source: Turns
    target: Turns
    classes: list[str]
    stated: np.ndarray | None
    device: str
    cache: Cache | None

    def __post_init__(self) -> None:
        self.problem = Problem(self.source.domain, self.target.domain)
        self.needed = TO_LEARN * len(self.classes)
        self.plain = UNADAPTED.clone_with_shared(device=self.device)

    def judge(self) -> tuple[bool, str]:
        """Return whether the target holds a variety of classes, and a sentence that says so."""
        if len(self.target) < self.needed:
            return False, (
                f"Too few target utterances to adapt on ({len(self.target)}, where {self.needed}"
                " are needed), so the model falls back to what the source teaches, and estimates"
                " no class shares."
            )
        if (ordinary := ordinary_class(self.classes)) is None:
            return True, "No class stands for ordinary speech, so each is expected in the target."
        if self.stated is None:
            varied = variety(self.problem.source, self.target, self.device) > VARIED
        else:
            varied = bool(self.stated[ordinary] < MOSTLY)
        grounds = "seems" if self.stated is None else "is said by its priors"
        kind = (
            "hold a variety of emotions"
            if varied
            else f"keep mostly to one class, by default {self.classes[ordinary]}"
        )
        return varied, f"The target {grounds} to {kind}."

    def choose(self, method: Method, varied: bool) -> Choice:
        if not isinstance(method, Auto):
            return method.choose(self.problem, self.cache)
        if varied:
            choice = method.choose(self.problem, self.cache)
            trust = TRUSTING | ({} if method.classifier else LESS_SHRUNK)
            return replace(choice, pipeline=choice.pipeline.with_settings(trust))
        given = {name: getattr(method, name) for name in ("normalize", "classifier")}
        chosen = self.plain.clone(**{name: stage for name, stage in given.items() if stage})
        reason = "The classifier learns from the source alone. Emotion is then a departure from"
        return Choice(chosen, [f"{reason} each speaker's ordinary voice."])

    def train(self, pipeline: Pipeline) -> _Trained:
        [(_, fitted, train)] = adapt_each([(pipeline, self.problem)], self.cache)
        train.fit_classifier(fitted.classifier)
        return self._cross_validated(fitted, train)

    def calibrate(self, trained: _Trained, varied: bool, relative: bool) -> Calibration:
        pipeline, of_source, taught, of_target = trained
        turns, calibration = self.target.table, Calibration()
        guessed = pipeline.scores(self.problem.target).argmax(axis=1)
        if varied and np.bincount(guessed, minlength=len(self.classes)).min() > 1:
            calibration.fit_varied(of_target, turns.assign(label=pipeline.classes_[guessed]))
        else:
            equal = stated_priors("equal", self.classes)
            expected = equal if varied else default_priors(self.classes)
            expected = expected if self.stated is None else self.stated
            calibration.fit(of_source, taught)
            if relative and len(turns) >= TO_SCALE:
                calibration.centre(of_target, expected)
                if not varied:
                    calibration.widen(of_target)
            if len(turns) >= self.needed:
                calibration.adapt(of_target, turns, expected, fixed=self.stated is not None)
        if self.stated is not None:
            calibration.priors_ = self.stated
        return calibration

    def _cross_validated(self, fitted: Pipeline, train: Domain) -> _Trained:
        """Return the pipeline with out-of-fold scores of the source and the target.

        The folds divide the stored classifier's own training set, with any target rows in it.
        """
        classifier, size = fitted.classifier, len(self.source)
        scores = out_of_fold(classifier, train, held_out_rows(train, FOLDS, by_speaker=False))
        if (alone := ~np.isfinite(scores).all(axis=1)).any():  # its fold held all of a class
            scores[alone] = classifier.class_scores(train.X[alone])
        target = fitted.transform(self.problem.target)
        learnt = len(target) > 0 and np.array_equal(train.X[size:], target)
        of_target = scores[size:] if learnt else classifier.class_scores(target)
        if np.array_equal(train.labels[:size], self.problem.source.labels):
            return _Trained(fitted, scores[:size], self.source.table, of_target)
        # The adapter has chosen among the source's rows.
        taught = pd.DataFrame({"label": train.labels, "speaker": "", "seconds": USUAL_SECONDS})
        return _Trained(fitted, scores, taught, of_target)

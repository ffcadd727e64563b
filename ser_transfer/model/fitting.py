"""Fits a model to a labelled source and a target, of which any part may have labels."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ser_transfer.adapt import CorpusScaling, Correction, Domain, NoAdapter, SourceScaling
from ser_transfer.classify import Discriminant
from ser_transfer.core.storage import Cache, digest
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
from ser_transfer.model.validation import cross_validation
from ser_transfer.model.variety import VARIED, variety

UNADAPTED = Pipeline(normalize=SourceScaling(), adapter=NoAdapter(), classifier=Discriminant())
FOLDS = 4
# A stated share of ordinary speech from which a target counts as mostly ordinary
MOSTLY = 0.7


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
    validate: bool = True,
) -> Model:
    """Return a model of the classes of the source and the target, which is adapted to the target.

    The default `method` is `Auto`, which here adapts the classifier only to a target that holds a
    variety of emotions: on one that is mostly ordinary speech, it would make the others up. The
    target may be empty. To `validate`, it is fitted again without each part of the target's labels.
    """
    damp = source.nuisance.transform if source.nuisance else np.asarray
    teaching, damped = (replace(turns, X=damp(turns.X)) for turns in (source.turns, target))
    classes = np.union1d(source.turns.labels, target.labelled.labels).tolist()
    stated = (
        None if priors is None else dict(zip(classes, stated_priors(priors, classes), strict=True))
    )
    fit = _Fit(source, teaching, damped, method or Auto(), stated, cache)
    varied, verdict = fit.judge()
    if varied:  # scaling by the target takes the line out, and damping would cost some emotion too
        fit = replace(
            fit, source=replace(source, nuisance=None), teaching=source.turns, target=target
        )
    model, labelled = fit.model(varied), target.labelled

    def refitted(labels: np.ndarray) -> Model:
        return replace(fit, target=fit.target.with_labels(labels)).model(varied)

    about = {"licences": source.licences, "target_utterances": len(target), **model.about}
    about["reasons"] = [verdict, *about["reasons"]]
    if len(labelled):
        counts = labelled.table.drop_duplicates("row")["label"].value_counts().sort_index()
        about["labels"] = counts.to_dict()
        if new := np.setdiff1d(classes, source.turns.labels).tolist():
            about["reasons"].append(f"The target's labels add to the classes: {', '.join(new)}.")
        about["cross_validation"] = cross_validation(target, refitted) if validate else None
    return replace(
        model,
        novelty=source.novelty.having_met(target.X) if len(target) else source.novelty,
        taught=source.taught.having_met(labelled) if len(labelled) else source.taught,
        about=about,
    )


@dataclass
class _Fit:
    """One fit, whose `teaching` and `target` turns have had any nuisance of the source damped."""

    source: Source
    teaching: Turns
    target: Turns
    method: Method
    shares: dict[str, float] | None
    cache: Cache | None

    def __post_init__(self) -> None:
        self.classes = np.union1d(self.teaching.labels, self.target.labelled.labels).tolist()
        self.needed = TO_LEARN * len(self.classes)
        self.stated = None
        if self.shares:
            stated = np.array([self.shares[name] for name in self.classes])
            self.stated = stated / stated.sum()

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
        labels = self.target.labelled.labels
        if self.stated is not None:
            varied, grounds = self.stated[ordinary] < MOSTLY, "is said by its priors"
        elif len(labels) > len(self.target) / 2:
            varied, grounds = (
                np.mean(labels == self.classes[ordinary]) < MOSTLY,
                "is labelled so as",
            )
        else:
            spread = variety(self.teaching.domain, self.target, self.method.device)
            varied, grounds = spread > VARIED, "seems"
        kind = (
            "hold a variety of emotions"
            if varied
            else f"keep mostly to one class, by default {self.classes[ordinary]}"
        )
        return bool(varied), f"The target {grounds} to {kind}."

    def model(self, varied: bool) -> Model:
        teaching, labels = self._with_new_classes(varied), self.target.labels
        # On a target that is mostly of one class, labels would teach the classifier the line and
        # the room. There they correct its scores instead.
        corrects = isinstance(self.method, Auto) and not varied
        problem = Problem(teaching.domain, self.target.domain, labels=None if corrects else labels)
        choice = self._choose(problem, varied)
        [(_, pipeline, train)] = adapt_each([(choice.pipeline, problem)], self.cache)
        train.fit_classifier(pipeline.classifier)
        Z = pipeline.transform(problem.target)
        trained = _cross_validated(pipeline, train, teaching, Z)
        if corrects and (new := len(teaching) - len(self.teaching)):
            # The examples of new classes were trained on, so their scores are too good by this.
            gained = pipeline.classifier.class_scores(train.X[-new:]) - trained.of_source[-new:]
            trained.of_target[np.isin(labels, teaching.labels[-new:])] -= gained
        calibration, correction = self._calibrate(trained, Z, varied), None
        if corrects and len(rows := np.flatnonzero(labels != "")):
            errors = calibration.errors(trained.of_target[rows], labels[rows])
            correction = Correction(device=self.method.device).fit(Z, rows, errors)
            trained = trained._replace(of_target=trained.of_target + correction.held_out_)
            calibration = self._calibrate(trained, Z, varied)
            calibration.follow(trained.of_target[rows], labels[rows])
        shares = calibration.shares_
        named = None if shares is None else dict(zip(self.classes, shares.tolist(), strict=True))
        return Model(
            conditioning=self.source.conditioning,
            extractor=self.source.extractor,
            nuisance=self.source.nuisance,
            pipeline=pipeline,
            correction=correction,
            calibration=calibration,
            about={"reasons": choice.reasons, "class_shares": named},
        )

    def _with_new_classes(self, varied: bool) -> Turns:
        """Return the source, with the target's examples of other classes moved to where it lies."""
        source, labels = self.teaching, self.target.labels
        new = self.target[np.flatnonzero((labels != "") & ~np.isin(labels, source.labels))]
        if not len(new):
            return source
        known = np.unique(source.labels).tolist()
        ordinary = None if varied else ordinary_class(known)
        usual = source.X if ordinary is None else source.X[source.labels == known[ordinary]]
        moved = new.X - self.target.X.mean(axis=0) + usual.mean(axis=0)
        table = pd.concat([source.table, new.table.assign(corpus="", speaker="")])
        return Turns(table, np.vstack([source.X, moved]))

    def _choose(self, problem: Problem, varied: bool) -> Choice:
        if varied or not isinstance(self.method, Auto):
            return self.method.choose(problem, self.cache)
        given = {name: getattr(self.method, name) for name in ("normalize", "classifier")}
        plain = UNADAPTED.clone_with_shared(device=self.method.device)
        chosen = plain.clone(**{name: stage for name, stage in given.items() if stage})
        reason = "The classifier does not adapt to the unlabelled turns. Emotion is then a"
        return Choice(chosen, [f"{reason} departure from each speaker's ordinary voice."])

    def _calibrate(self, trained: _Trained, Z: np.ndarray, varied: bool) -> Calibration:
        pipeline, of_source, taught, of_target = trained
        turns, labels, calibration = self.target.table, self.target.labels, Calibration()
        guessed = pipeline.classes_[pipeline.classifier.class_scores(Z).argmax(axis=1)]
        guessed = np.where(labels == "", guessed, labels)
        if varied and (guessed[:, None] == pipeline.classes_).sum(axis=0).min() > 1:
            calibration.fit_varied(of_target, turns.assign(label=guessed))
        else:
            equal = stated_priors("equal", self.classes)
            expected = equal if varied else default_priors(self.classes)
            expected = expected if self.stated is None else self.stated
            calibration.fit(of_source, taught)
            # Other features than an encoder's follow the microphone more than the emotion, and
            # scaling by the target takes its classes for equal. Either way, the scores' level says
            # nothing.
            relative = isinstance(pipeline.normalize, CorpusScaling) or not isinstance(
                self.source.extractor, Encoder
            )
            if relative and len(turns) >= TO_SCALE:
                calibration.centre(of_target, expected)
                if not varied:
                    calibration.widen(of_target)
            if len(turns) >= self.needed:
                calibration.adapt(of_target, turns, expected, fixed=self.stated is not None)
        if self.stated is not None:
            calibration.priors_ = self.stated
        return calibration


def _cross_validated(fitted: Pipeline, train: Domain, source: Turns, Z: np.ndarray) -> _Trained:
    """Return the pipeline with out-of-fold scores of the source, and of the target's rows `Z`.

    The folds divide the stored classifier's own training set, with any target rows in it.
    """
    classifier, size = fitted.classifier, len(source)
    scores = out_of_fold(classifier, train, held_out_rows(train, FOLDS, by_speaker=False))
    if (alone := ~np.isfinite(scores).all(axis=1)).any():  # its fold held all of a class
        scores[alone] = classifier.class_scores(train.X[alone])
    of_target = classifier.class_scores(Z)
    learnt = dict(zip(map(digest, train.X[size:]), scores[size:], strict=True))
    for row, features in enumerate(Z if learnt else ()):
        of_target[row] = learnt.get(digest(features), of_target[row])
    if np.array_equal(train.labels[:size], source.labels):
        return _Trained(fitted, scores[:size], source.table, of_target)
    # The adapter has chosen among the source's rows.
    taught = pd.DataFrame({"label": train.labels, "speaker": "", "seconds": USUAL_SECONDS})
    return _Trained(fitted, scores, taught, of_target)

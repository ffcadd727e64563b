"""Runs a study: selects settings, fits every trial together, and scores the test set."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from more_itertools import chunked, flatten

from ser_transfer.adapt import Domain
from ser_transfer.core.progress import progress
from ser_transfer.core.scales import moments, standardise
from ser_transfer.core.serialization import fingerprint
from ser_transfer.core.storage import Cache, digest
from ser_transfer.evaluation.projection import project
from ser_transfer.evaluation.protocols import Split
from ser_transfer.evaluation.scoring import member_figures
from ser_transfer.evaluation.speaker_decisions import PooledEvidence
from ser_transfer.evaluation.study import Study, problem_of
from ser_transfer.model.method import Choice, Method
from ser_transfer.model.pipeline import Pipeline, adapt_each

# Features that the fits of one batch may hold between them
BATCH_BYTES = 256 << 20


@dataclass
class Outcome:
    """One method's results on the test set. Its shares and projection are the first fit's."""

    scores: np.ndarray  # (trials, test utterances, classes)
    choices: list[Choice]  # one a fold
    class_shares: dict[str, float] | None = None
    projection: dict[str, list[list[float]]] = field(default_factory=dict)
    members: list[dict[str, Any]] = field(default_factory=list)  # where the protocol has one fold
    evidence: PooledEvidence = field(default_factory=PooledEvidence)  # of the first trial


class Fit(NamedTuple):
    """A pipeline on one split, with the trials that share this fit."""

    pipeline: Pipeline
    split: Split
    trials: list[int]


@dataclass(frozen=True)
class Runner:
    """Runs methods on the splits of one study, whose features are in `data`."""

    study: Study
    data: Domain  # of all the study's rows
    cache: Cache | None = None
    positive: str | None = None

    def run(self, method: Method) -> list[Outcome]:
        """Return the baseline's outcome, and then the method's unless it is the baseline.

        Settings are chosen once a fold, in the first trial.
        """
        method = method.clone_with_shared(random_state=self.study.seeds[0])
        baselines, choices = [], []
        for split in self.study.trials[0]:
            own, problem = method.told(self.data[split.test]), problem_of(self.data, split)
            choices.append(own.choose(problem, self.cache))
            if baseline := own.baseline(choices[-1], problem, self.cache):
                baselines.append(baseline)
        return [self._outcome(of_folds) for of_folds in (baselines, choices) if of_folds]

    def projections(self, outcomes: list[Outcome]) -> list[dict[str, Any]]:
        """Return 2-D views of source and target, as extracted and as each classifier sees them."""
        split = self.study.trials[0][0]
        source, target = self.data.X[split.train], self.data.X[split.test]
        scale = moments(source)
        views = [project(standardise(source, scale), standardise(target, scale))]
        views += [outcome.projection for outcome in outcomes]
        stages = ("as extracted", "after scaling", "after adaptation")
        return [{"stage": stage, **view} for stage, view in zip(stages, views, strict=False)]

    def _outcome(self, choices: list[Choice]) -> Outcome:
        study = self.study
        shape = (len(study.trials), len(study.test), len(study.classes))
        outcome = Outcome(np.full(shape, -np.inf), choices)
        # Trials that draw nothing at random are the same fit. Those on one split share its data.
        fits: dict[str, dict[str, Fit]] = {}
        for trial, (seed, splits) in enumerate(zip(study.seeds, study.trials, strict=True)):
            for choice, split in zip(choices, splits, strict=True):
                pipeline = choice.pipeline.clone_with_shared(random_state=seed)
                on_split = fits.setdefault(digest(*vars(split).values()), {})
                on_split.setdefault(fingerprint(pipeline), Fit(pipeline, split, [])).trials.append(
                    trial
                )

        groups = [list(on_split.values()) for on_split in fits.values()]
        batches = chunked(groups, max(1, BATCH_BYTES // self.data.X.nbytes))
        description = f"Fitting {type(pipeline.adapter).__name__}"
        for fit, train in progress(
            flatten(map(self._fit, batches)), description, sum(map(len, groups))
        ):
            self._record(outcome, fit, train)
        return outcome

    def _fit(self, groups: list[list[Fit]]) -> Iterator[tuple[Fit, Domain]]:
        """Yield each fit with its pipeline fitted, and the classifier's training set."""
        fits, problems = list(flatten(groups)), []
        for group in groups:
            problems += [problem_of(self.data, group[0].split)] * len(group)
        jobs = [(fit.pipeline, problem) for fit, problem in zip(fits, problems, strict=True)]
        for index, fitted, train in adapt_each(jobs, self.cache):
            train.fit_classifier(fitted.classifier)
            yield fits[index]._replace(pipeline=fitted), train

    def _record(self, outcome: Outcome, fit: Fit, train: Domain) -> None:
        fitted, split, trials = fit
        mapped = fitted.transform(self.data[split.test].replace(y=None))
        rows = np.searchsorted(self.study.test.index, split.test)
        columns = np.searchsorted(self.study.classes, fitted.classes_)
        outcome.scores[np.ix_(np.array(trials), rows, columns)] = fitted.classifier.class_scores(
            mapped
        )
        if 0 in trials:
            outcome.evidence.add(fitted.classifier.evidence(mapped), rows, len(self.study.test))
        if split is self.study.trials[0][0]:
            outcome.class_shares = getattr(fitted.adapter, "class_shares_", None)
            source = train[: len(split.train)]  # added target rows would feign alignment
            outcome.projection = project(source.X, mapped, source.weights)
            if len(self.study.trials[0]) == 1:
                test = self.data[split.test].replace(X=mapped)
                outcome.members = member_figures(fitted.classifier, train, test, self.positive)

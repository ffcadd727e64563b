"""Normaliser, adapter and classifier as one model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ser_transfer.adapt import Adapter, Domain, NoAdapter, Normalizer, NoScaling
from ser_transfer.adapt.base import Plan
from ser_transfer.adapt.batching import run_plans
from ser_transfer.classify import Classifier
from ser_transfer.core.errors import UserError, did_you_mean
from ser_transfer.core.serialization import fingerprint
from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import Cache


@dataclass(frozen=True, eq=False)
class Problem:
    """All that fitting may see.

    In an evaluation, `labelled` is a slice of the target domain outside the test set. In a fit,
    `labels` has the user's label, or "", for each row of the target.
    """

    source: Domain
    target: Domain
    labelled: Domain | None = None
    train_on_labelled: bool = False
    labels: np.ndarray | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", self.target.replace(y=None))

    def scaled(self, normalize: Normalizer) -> "Problem":
        """Fit `normalize`, and return the problem in its z-scores."""
        seen = self.target if self.labelled is None else self.target.join(self.labelled)
        return replace(
            self,
            source=normalize.fit_scale(self.source, seen),
            target=normalize.transform(self.target),
            labelled=None if self.labelled is None else normalize.transform(self.labelled),
        )

    def adaptation_set(self, adapter: Adapter) -> Domain:
        """Return the target examples for an adapter: labelled ones if it needs them."""
        target = self.labelled if adapter.needs_target_labels else self.target
        if target is None:
            raise UserError(
                f"{type(adapter).__name__} learns from a few labelled target examples."
                " Use protocol=few_shot, or for task=fit label some of the target."
            )
        return target

    def plan(self, adapter: Adapter) -> Plan:
        """Return a plan that fits the adapter and ends with the classifier's training set."""
        if self.labels is not None and (self.labels != "").any():
            return (yield from adapter.plan_with_labels(self.source, self.target, self.labels))
        train = yield from adapter.plan(self.source, self.adaptation_set(adapter))
        if self.labelled is None or not self.train_on_labelled:
            return train
        return train.join(self.labelled.replace(X=adapter.transform(self.labelled.X)))


class Pipeline(Settings):
    """A normaliser, an adapter and a classifier that work on raw features as one model.

    `fit` replaces the three stages by fitted copies.

    Parameters
    ----------
    normalize : Normalizer
        Turns the features into z-scores.
    adapter : Adapter
        Brings source and target together, and makes the classifier's training set.
    classifier : Classifier
        Scores the adapted features.

    Examples
    --------
    Scaling each corpus by itself removes the target's offset.

    >>> from ser_transfer.adapt import CorpusScaling
    >>> from ser_transfer.classify import Ridge
    >>> X = np.array([[0.0], [1.0], [4.0], [5.0]])
    >>> source, target = Domain(X, np.repeat(["calm", "loud"], 2)), Domain(X + 100)
    >>> model = Pipeline(normalize=CorpusScaling(), adapter=NoAdapter(), classifier=Ridge())
    >>> model.fit(source, target).predict(target).tolist()
    ['calm', 'calm', 'loud', 'loud']
    """

    normalize: Normalizer
    adapter: Adapter
    classifier: Classifier

    def fit(self, source: Domain, target: Domain) -> Self:
        """Fit all stages to a labelled source and a target, whose labels are never used."""
        [(_, fitted)] = fit_each([(self, Problem(source, target))])
        vars(self).update(vars(fitted))
        return self

    @property
    def classes_(self) -> np.ndarray:
        """The sorted labels of the fitted classifier."""
        return self.classifier.classes_

    def transform(self, target: Domain) -> np.ndarray:
        """Return the target's features as the classifier sees them."""
        return self.adapter.transform(self.normalize.transform(target).X)

    def scores(self, target: Domain) -> np.ndarray:
        """Return a score for each target example and class: (examples, classes)."""
        return self.classifier.class_scores(self.transform(target))

    def predict(self, target: Domain) -> np.ndarray:
        """Return the class with the highest score for each target example."""
        return self.classes_[self.scores(target).argmax(axis=1)]

    def baseline(self) -> Self:
        """Return a copy without the adapter."""
        return self.clone(adapter=NoAdapter())

    def setting(self, path: str) -> Any:
        """Return the value of a setting such as "adapter.hidden", or raise `UserError`."""
        known = {
            f"{name}.{key.removeprefix('estimator__')}": value
            for name, stage in self.settings().items()
            for key, value in stage.get_params().items()
        }
        if path not in known:
            raise UserError(
                f"The search names {path}, which is no setting.{did_you_mean(path, known)}"
            )
        return known[path]

    def with_settings(self, point: Mapping[str, Any]) -> Self:
        """Return a copy with settings such as {"adapter.hidden": 64}."""
        stages = self.settings()
        for path, value in point.items():
            self.setting(path)
            name, key = path.split(".", 1)
            stages[name] = stages[name].clone(**{key: value})
        return self.clone(**stages)


Job = tuple[Pipeline, Problem]


def adapt_each(
    jobs: Sequence[Job], cache: Cache | None = None
) -> Iterator[tuple[int, Pipeline, Domain]]:
    """Yield each job's index, its pipeline fitted up to the classifier, and the training set.

    The pipelines are copies.

    Jobs train together and come back in any order. What two of them have in common is done once.
    """
    scaled: dict[tuple[str, Problem], tuple[Normalizer, Problem]] = {}
    sharers: dict[tuple[str, Problem, str], list[int]] = {}
    for index, (pipeline, problem) in enumerate(jobs):
        scaling = (fingerprint(pipeline.normalize), problem)
        if scaling not in scaled:
            normalize = pipeline.normalize.clone()
            scaled[scaling] = normalize, problem.scaled(normalize)
        sharers.setdefault((*scaling, fingerprint(pipeline.adapter)), []).append(index)

    keys = list(sharers)
    adapters = {key: jobs[sharers[key][0]][0].adapter.clone() for key in keys}
    plans = [scaled[key[:2]][1].plan(adapters[key]) for key in keys]
    for position, train in run_plans(plans, cache):
        key = keys[position]
        stages = {"normalize": scaled[key[:2]][0], "adapter": adapters.pop(key)}
        for index in sharers[key]:
            pipeline = jobs[index][0]
            given, is_raw = pipeline.classifier, isinstance(pipeline.normalize, NoScaling)
            classifier = (given.clone() if is_raw else given.for_z_scores()).with_cache(cache)
            yield index, pipeline.clone(**stages, classifier=classifier), train


def fit_each(jobs: Sequence[Job], cache: Cache | None = None) -> Iterator[tuple[int, Pipeline]]:
    """Yield each job's index and a fitted copy of its pipeline, in any order."""
    for index, pipeline, train in adapt_each(jobs, cache):
        train.fit_classifier(pipeline.classifier)
        yield index, pipeline

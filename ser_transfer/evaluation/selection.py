"""Rules that choose a pipeline's settings. Only the oracle sees the test set's labels."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import numpy as np
from more_itertools import unique_everseen
from pydantic import Field, PositiveInt

from ser_transfer.adapt import Domain, NoAdapter
from ser_transfer.classify import Ridge
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import Cache
from ser_transfer.evaluation.metrics import confusion, uar
from ser_transfer.model.folds import held_out_rows, out_of_fold
from ser_transfer.model.method import Choice, Method
from ser_transfer.model.pipeline import Pipeline, Problem, adapt_each, fit_each

# Enough to fill a GPU, though each network comes at several iteration counts
POINTS_AT_ONCE = 1024

Ratings = Iterator[tuple[int, float]]


class Selection(Settings):
    """The base of rules that choose a pipeline's settings.

    Parameters
    ----------
    budget : int or None
        The most combinations of the adapter's settings that a grid search tries. They span each of
        its axes.

    Attributes
    ----------
    name : str
        What results call the rule.
    """

    name: ClassVar[str]
    budget: PositiveInt | None = None

    def choose(self, pipeline: Pipeline, problem: Problem, cache: Cache | None = None) -> Choice:
        """Return the pipeline with its settings chosen. The problem's features are not scaled."""
        raise NotImplementedError

    def choose_baseline(self, method: Choice, problem: Problem, cache: Cache | None) -> Choice:
        """Return the method's scaling and classifier, without its adapter."""
        return Choice(method.pipeline.baseline())

    def told(self, test: Domain) -> Any:
        """Return the rule for one test set. Only an oracle looks at it."""
        return self

    def check(self, pipeline: Pipeline) -> None:
        """Raise the pipeline's error for any value that it would try."""


class Selected(Method):
    """A pipeline that the user names, with the rule that chooses its settings.

    Parameters
    ----------
    pipeline : Pipeline
        The scaling, the adapter and the classifier.
    selection : Selection
        The rule.
    """

    pipeline: Pipeline
    selection: Selection

    @property
    def rule(self) -> str:
        return self.selection.name

    def check(self, problem: Problem) -> None:
        problem.scaled(self.pipeline.normalize.clone()).adaptation_set(self.pipeline.adapter)

    def check_size(self, examples: int) -> None:
        self.pipeline.adapter.check_size(examples)
        self.pipeline.classifier.check_size(examples)

    def choose(self, problem: Problem, cache: Cache | None = None) -> Choice:
        if isinstance(self.selection, GridSearch) and not self.selection.grid:
            return Choice(self.pipeline, [f"{self.rule} had no grid, so it chose nothing."])
        return self.selection.choose(self.pipeline, problem, cache)

    def baseline(self, choice: Choice, problem: Problem, cache: Cache | None) -> Choice | None:
        is_its_own = isinstance(self.pipeline.adapter, NoAdapter)
        return None if is_its_own else self.selection.choose_baseline(choice, problem, cache)

    def told(self, test: Domain) -> Method:
        return self.clone(selection=self.selection.told(test))


class Fixed(Selection):
    """Keeps the pipeline's settings as they are given. It has no settings of its own."""

    name: ClassVar[str] = "fixed"

    def choose(self, pipeline: Pipeline, problem: Problem, cache: Cache | None = None) -> Choice:
        return Choice(pipeline)


class GridSearch(Selection):
    """The base of rules that rate every point of a grid and take the best, or the first of equals.

    The baseline gets the same search over the settings that it has.

    Parameters
    ----------
    grid : dict of str to list
        The values to try for each setting, such as {"adapter.hidden": [64, 128]}.
    """

    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)

    def check(self, pipeline: Pipeline) -> None:
        for key, values in self.grid.items():
            for value in values:
                pipeline.with_settings({key: value})

    def rate(self, pipelines: Sequence[Pipeline], problem: Problem, cache: Cache | None) -> Ratings:
        """Yield each pipeline's index and its rating, which is a UAR, in any order."""
        raise NotImplementedError

    def points(self) -> list[dict[str, Any]]:
        """Return the combinations of the grid's values, with the last setting varying fastest."""
        points = [
            dict(zip(self.grid, v, strict=True)) for v in itertools.product(*self.grid.values())
        ]
        axes = {key: values for key, values in self.grid.items() if key.startswith("adapter.")}
        kept = _spread(list(axes.values()), self.budget)
        return [point for point in points if [point[key] for key in axes] in kept]

    def choose(self, pipeline: Pipeline, problem: Problem, cache: Cache | None = None) -> Choice:
        points = self.points()
        candidates = [pipeline.with_settings(point) for point in points]
        if len(candidates) == 1:
            return Choice(candidates[0])
        ratings = self.ratings(candidates, problem, cache)
        best = int(ratings.argmax())
        settings = " ".join(f"{key}={value}" for key, value in points[best].items())
        reason = (
            f"{self.name} chose {settings} from {len(points)} settings, rated {ratings[best]:.1%}."
        )
        return Choice(candidates[best], [reason])

    def ratings(
        self, candidates: Sequence[Pipeline], problem: Problem, cache: Cache | None
    ) -> np.ndarray:
        """Return the rating of each candidate, in their order."""
        # Points that differ in the last axes only (iterations, C) share work: keep them together.
        size = 1
        for values in reversed(self.grid.values()):
            if size > 1 and size * len(values) > POINTS_AT_ONCE:
                break
            size *= len(values)
        size *= max(1, POINTS_AT_ONCE // size)
        ratings = np.empty(len(candidates))
        rated = (
            (start + index, rating)
            for start in range(0, len(candidates), size)
            for index, rating in self.rate(candidates[start : start + size], problem, cache)
        )
        for index, rating in progress(rated, "Selecting settings", len(candidates)):
            ratings[index] = rating
        return ratings

    def choose_baseline(self, method: Choice, problem: Problem, cache: Cache | None) -> Choice:
        grid = {key: values for key, values in self.grid.items() if not key.startswith("adapter.")}
        return self.clone(grid=grid).choose(method.pipeline.baseline(), problem, cache)


def _spread(axes: list[list[Any]], budget: int | None) -> list[list[Any]]:
    """Return up to `budget` combinations, which as in a Latin square span every axis."""
    every = [list(values) for values in itertools.product(*axes)]
    if budget is None or len(every) <= budget:
        return every
    parts = np.linspace(0, 1, budget) if budget > 1 else [0.5]
    latin = (
        [
            values[round(parts[(step + turn) % budget] * (len(values) - 1))]
            for turn, values in enumerate(axes)
        ]
        for step in range(budget)
    )
    return list(unique_everseen([*latin, *every], repr))[:budget]


class SourceCV(GridSearch):
    """Rates settings by their UAR on held-out source speakers.

    `grid` is inherited from `GridSearch`.

    Parameters
    ----------
    folds : int
        The number of cross-validation folds, at least 2.

    References
    ----------
    Deng (2016), Section 4.2.
    """

    name: ClassVar[str] = "source_cv"
    folds: Annotated[int, Field(ge=2)] = 4

    def rate(self, pipelines: Sequence[Pipeline], problem: Problem, cache: Cache | None) -> Ratings:
        labels, folds = problem.source.labels, held_out_rows(problem.source, self.folds)
        weights = self._weights(pipelines[0], problem)
        hold_out = _hold_out_rows if pipelines[0].adapter.unsupervised else _hold_out_fits
        for index, predicted in hold_out(pipelines, problem, folds, cache):
            yield index, uar(confusion(labels, predicted, np.unique(labels), weights))

    def _weights(self, pipeline: Pipeline, problem: Problem) -> np.ndarray | None:
        return None


def _hold_out_rows(
    pipelines: Sequence[Pipeline], problem: Problem, folds: list[np.ndarray], cache: Cache | None
) -> Iterator[tuple[int, np.ndarray]]:
    """Yield each pipeline's index and held-out predictions, for adapters that read no labels.

    Such an adapter is fitted once; only the classifier needs the folds.
    """
    for index, pipeline, train in adapt_each([(p, problem) for p in pipelines], cache):
        scores = out_of_fold(pipeline.classifier, train, folds)
        yield index, np.unique(train.labels)[scores.argmax(axis=1)]


def _hold_out_fits(
    pipelines: Sequence[Pipeline], problem: Problem, folds: list[np.ndarray], cache: Cache | None
) -> Iterator[tuple[int, np.ndarray]]:
    """Yield each pipeline's index and held-out predictions, fitting all of it in each fold."""
    source = problem.scaled(pipelines[0].normalize.clone()).source
    parts = [replace(problem, source=problem.source[~held]) for held in folds]
    predicted = np.tile(source.labels, (len(pipelines), 1))
    for job, fitted in fit_each(list(itertools.product(pipelines, parts)), cache):
        index, fold = divmod(job, len(folds))
        held = fitted.adapter.transform(source.X[folds[fold]])
        predicted[index, folds[fold]] = fitted.classifier.predict(held)
    yield from enumerate(predicted)


class WeightedCV(SourceCV):
    """Rates settings by importance-weighted cross-validation on the source.

    Each held-out source utterance counts by how typical of the target it is, as uLSIF estimates.
    Its settings are those of `SourceCV`.

    References
    ----------
    Sugiyama et al. (2007).
    """

    name: ClassVar[str] = "weighted_cv"

    def _weights(self, pipeline: Pipeline, problem: Problem) -> np.ndarray | None:
        from ser_transfer.adapt import ULSIF

        scaled = problem.scaled(pipeline.normalize.clone())
        return ULSIF(device=pipeline.adapter.device).fit_adapt(scaled.source, scaled.target).weights


class ReverseValidation(GridSearch):
    """Rates settings by how well their predictions for the target teach the source's labels back.

    A ridge classifier is trained on those predictions, and its UAR on the source is the rating.
    This assumes nothing about the target's class shares. Its settings are those of `GridSearch`.

    References
    ----------
    Zhong et al. (2010).
    """

    name: ClassVar[str] = "reverse"

    def rate(self, pipelines: Sequence[Pipeline], problem: Problem, cache: Cache | None) -> Ratings:
        # One judge in one space for all, so that a rating depends on the predictions alone.
        scaled = problem.scaled(pipelines[0].normalize.clone())
        judge = Ridge(device=pipelines[0].classifier.device)
        for index, fitted in fit_each([(p, problem) for p in pipelines], cache):
            judge.fit(scaled.target.X, fitted.predict(problem.target))
            returned = judge.predict(scaled.source.X)
            yield index, uar(confusion(scaled.source.labels, returned, fitted.classes_))


class Oracle(GridSearch):
    """Rates settings by their UAR on the test set itself.

    This gives an upper bound for the other rules, and never a result. `grid` is inherited from
    `GridSearch`.

    Parameters
    ----------
    test : Domain or None
        The labelled test set, which an evaluation fills in for each fold.
    """

    name: ClassVar[str] = "oracle"
    test: Domain | None = Field(default=None, repr=False)

    def told(self, test: Domain) -> Selection:
        return self.clone(test=test)

    def rate(self, pipelines: Sequence[Pipeline], problem: Problem, cache: Cache | None) -> Ratings:
        if self.test is None:
            raise UserError("selection=oracle needs a labelled test set, so only task=evaluate.")
        for index, fitted in fit_each([(p, problem) for p in pipelines], cache):
            predicted = fitted.predict(self.test)
            yield index, uar(confusion(self.test.labels, predicted, fitted.classes_))

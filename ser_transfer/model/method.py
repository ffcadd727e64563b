"""A way from a problem to a pipeline: what `adapter=` and `selection=` stand for together."""

from dataclasses import dataclass, field
from typing import Any

from ser_transfer.adapt import Domain
from ser_transfer.core.stage import Stage
from ser_transfer.core.storage import Cache
from ser_transfer.model.pipeline import Pipeline, Problem


@dataclass(frozen=True)
class Choice:
    """An unfitted pipeline, with sentences on why it was chosen, and any rated settings."""

    pipeline: Pipeline
    reasons: list[str] = field(default_factory=list)
    tried: list[dict[str, Any]] = field(default_factory=list)


class Method(Stage):
    """Settles a pipeline for a problem. `Auto` is one, and so is a pipeline with its selection."""

    @property
    def rule(self) -> str:
        """The name of the rule by which it chooses, for a result's `selection`."""
        raise NotImplementedError

    def check(self, problem: Problem) -> None:
        """Raise what fitting would for lack of labels or ids. The features may be blank."""

    def check_size(self, examples: int) -> None:
        """Raise an error if a stage refuses a source of so many examples."""

    def choose(self, problem: Problem, cache: Cache | None = None) -> Choice:
        """Return the pipeline for a problem, whose features are not yet scaled."""
        raise NotImplementedError

    def baseline(self, choice: Choice, problem: Problem, cache: Cache | None) -> Choice | None:
        """Return what the choice is tested against: the same without its adapter, if it has one."""
        return Choice(choice.pipeline.baseline())

    def told(self, test: Domain) -> "Method":
        """Return the method for one test set. Only an oracle looks at it."""
        return self

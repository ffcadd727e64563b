"""The one interface of all adapters."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from ser_transfer.adapt.batching import Request, run_plans
from ser_transfer.classify import Classifier
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import checked
from ser_transfer.core.stage import Stage
from ser_transfer.core.storage import Cache

C = TypeVar("C", bound=Classifier)


@dataclass(frozen=True, eq=False)
class Domain:
    """Examples in the rows of `X`; each other field has one entry per row, or is None."""

    X: np.ndarray
    y: np.ndarray | None = None
    speakers: np.ndarray | None = None
    weights: np.ndarray | None = None
    corpora: np.ndarray | None = None

    def __post_init__(self) -> None:
        for name, column in self._columns().items():
            object.__setattr__(self, name, np.asarray(column))
            if len(column) != len(self.X):
                raise UserError(f"X has {len(self.X)} rows, but {name} has {len(column)}.")
        checked(self.X)

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: np.ndarray | slice) -> "Domain":
        return Domain(**{name: column[rows] for name, column in self._columns().items()})

    @property
    def labels(self) -> np.ndarray:
        """`y`, for code that cannot do without."""
        if self.y is None:
            raise UserError("This step needs labels: pass Domain(X, y).")
        return self.y

    def fit_classifier(self, classifier: C) -> C:
        """Fits the classifier on these examples."""
        return classifier.fit(self.X, self.labels, self.weights, self.speakers)

    def replace(self, **changes: np.ndarray | None) -> Self:
        return replace(self, **changes)  # type: ignore[arg-type]

    def join(self, other: "Domain") -> "Domain":
        """The rows of both, with the fields that both have. Missing weights count as 1."""
        ours, theirs = self._columns(), other._columns()
        if "weights" in ours or "weights" in theirs:
            ours.setdefault("weights", np.ones(len(self)))
            theirs.setdefault("weights", np.ones(len(other)))
        return Domain(**{k: np.concatenate([ours[k], theirs[k]]) for k in ours if k in theirs})

    def _columns(self) -> dict[str, np.ndarray]:
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: column for name, column in columns.items() if column is not None}


# A plan yields lists of requests, is sent their solutions, and returns the training set.
Plan = Generator[Sequence[Request], list[Any], Domain]


class Adapter(Stage):
    """Makes a training set for the target domain, and maps target data into that set's space.

    Both take and return data on the scale of z-scores. A subclass overrides `fit_adapt`, or
    `plan` if its work can be batched with that of other trials and grid points.
    """

    # True promises that labels are ignored and that row i of the result stands for source row i.
    # Cross-validation then fits the adapter once, not once a fold.
    unsupervised: ClassVar[bool] = False
    needs_target_labels: ClassVar[bool] = False

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        if type(self).plan is Adapter.plan:
            raise NotImplementedError(f"{type(self).__name__} must define fit_adapt or plan.")
        return fit_together([(self, source, target)])[0]

    def plan(self, source: Domain, target: Domain) -> Plan:
        yield from ()
        return self.fit_adapt(source, target)

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X


class NoAdapter(Adapter):
    """The baseline: the source as it is."""

    option = "none"
    unsupervised: ClassVar[bool] = True

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        return source


def fit_together(
    jobs: Sequence[tuple[Adapter, Domain, Domain]], cache: Cache | None = None
) -> list[Domain]:
    """`fit_adapt` for each (adapter, source, target), with all their work shared and batched."""
    for _, source, target in jobs:
        if source.X.shape[1] != target.X.shape[1]:
            raise UserError(
                f"The source has {source.X.shape[1]} features and the target"
                f" {target.X.shape[1]}. Extract the same features from both."
            )
    results = dict(run_plans([adapter.plan(*domains) for adapter, *domains in jobs], cache))
    return [results[index] for index in range(len(jobs))]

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
# In a training set, a target example that its user has labelled counts as this many others.
LABEL_WEIGHT = 3.0


@dataclass(frozen=True, eq=False)
class Domain:
    """A set of examples, with what is known about each of them.

    Indexing a domain selects the same rows of every field.

    Parameters
    ----------
    X : array of shape (examples, features)
        The feature vectors.
    y, speakers, weights, corpora : array of shape (examples,), or None
        Each example's label, speaker id, sample weight and corpus name.

    Examples
    --------
    >>> domain = Domain(np.eye(3), y=["calm", "loud", "calm"])
    >>> len(domain[domain.labels == "calm"])
    2
    """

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
        """The labels `y`. Reading this raises `UserError` if there are none."""
        if self.y is None:
            raise UserError("This step needs labels: pass Domain(X, y).")
        return self.y

    def fit_classifier(self, classifier: C) -> C:
        """Fit the classifier on these examples, and return it."""
        return classifier.fit(self.X, self.labels, self.weights, self.speakers)

    def replace(self, **changes: np.ndarray | None) -> Self:
        """Return a copy with some fields replaced."""
        return replace(self, **changes)  # type: ignore[arg-type]

    def join(self, other: "Domain") -> "Domain":
        """Return the rows of both, with the fields that both have. Missing weights count as 1."""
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
    """The base of all adapters, which make a training set that suits the target domain.

    An adapter takes and returns data on the scale of z-scores. A subclass overrides `fit_adapt`, or
    `plan` if its work can be batched with that of other trials and grid points. If it changes the
    feature space, it also overrides `transform`. The setting `device` is that of `Stage`.

    Attributes
    ----------
    unsupervised : bool
        True promises that labels are ignored and that row i of the result stands for source row i.
        Cross-validation then fits the adapter once, not once a fold.
    needs_target_labels : bool
        Whether the target must have labels.
    """

    unsupervised: ClassVar[bool] = False
    needs_target_labels: ClassVar[bool] = False

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        """Fit the adapter to both domains, and return the training set."""
        if type(self).plan is Adapter.plan:
            raise NotImplementedError(f"{type(self).__name__} must define fit_adapt or plan.")
        return fit_together([(self, source, target)])[0]

    def plan(self, source: Domain, target: Domain) -> Plan:
        """Fit as a generator, which yields requests for work and returns the training set."""
        yield from ()
        return self.fit_adapt(source, target)

    def plan_with_labels(self, source: Domain, target: Domain, labels: np.ndarray) -> Plan:
        """Do as `plan`, given a label or "" for each target example, and train on those too."""
        labelled = target.replace(y=labels, weights=np.full(len(target), LABEL_WEIGHT))[
            labels != ""
        ]
        train = yield from self.plan(source, labelled if self.needs_target_labels else target)
        return train.join(labelled.replace(X=self.transform(labelled.X)))

    def transform(self, X: np.ndarray) -> np.ndarray:
        """Return target examples in the feature space of the training set."""
        return X


class NoAdapter(Adapter):
    """The baseline, which trains on the source as it is.

    Examples
    --------
    >>> source, target = Domain(np.eye(2)), Domain(np.ones((3, 2)))
    >>> NoAdapter().fit_adapt(source, target) is source
    True
    """

    option = "none"
    unsupervised: ClassVar[bool] = True

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        return source


def fit_together(
    jobs: Sequence[tuple[Adapter, Domain, Domain]], cache: Cache | None = None
) -> list[Domain]:
    """Fit several adapters at once, sharing and batching their work.

    Parameters
    ----------
    jobs : sequence of (Adapter, Domain, Domain)
        Each adapter with its source and its target. The adapters are fitted in place.
    cache : Cache or None
        Where trained networks are kept for reuse.

    Returns
    -------
    list of Domain
        The training set of each job, as `fit_adapt` gives it.

    Examples
    --------
    >>> from ser_transfer.adapt import ELMAE
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 4)))
    >>> jobs = [(ELMAE(hidden=8, C=C), source, target) for C in (0.1, 10)]
    >>> [train.X.shape for train in fit_together(jobs)]
    [(20, 8), (20, 8)]
    """
    for _, source, target in jobs:
        if source.X.shape[1] != target.X.shape[1]:
            raise UserError(
                f"The source has {source.X.shape[1]} features and the target"
                f" {target.X.shape[1]}. Extract the same features from both."
            )
    results = dict(run_plans([adapter.plan(*domains) for adapter, *domains in jobs], cache))
    return [results[index] for index in range(len(jobs))]

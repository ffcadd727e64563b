"""Campi's kernel SVM, and her multiple kernel learning."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import Field, PositiveFloat

from ser_transfer.classify.base import Classifier, Member, balanced
from ser_transfer.classify.folds import inner_folds
from ser_transfer.classify.kernel.alignment import centred_alignment
from ser_transfer.classify.kernel.kernels import KERNELS, KernelName, Pairs
from ser_transfer.classify.kernel.tuning import Machine, Term, Tuner
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.scales import checked
from ser_transfer.core.stage import Share

# Gram matrices grow with the square of the rows; at this many, about 3 GB are held.
MAX_ROWS = 12_000
ROWS_AT_ONCE, MOST_TERMS = 1024, 8
WHOLE = "all"


class KernelSVM(Classifier):
    """A hinge-loss SVM that chooses its kernel and its cost on inner folds of the training set.

    Each class is set against the rest. It trains on at most 12,000 examples.

    Parameters
    ----------
    kernels : tuple of str
        The kernels to choose among: any of "rbf", "laplace", "polynomial", "sigmoid", "bessel" and
        "linear".
    costs : tuple of float
        The values of C to try. Gram matrices are scaled to a mean diagonal of 1.
    folds : int
        The number of inner folds. A speaker stays in one fold, unless that would leave a class in
        only one.
    tuning : {"accuracy", "alignment"}
        Whether a kernel's own parameters are chosen by accuracy on the inner folds, or by centred
        alignment with the labels.
    class_weight : "balanced" or None
        With "balanced", all classes count equally, in the costs and in the inner accuracy.

    Attributes
    ----------
    members_ : dict of str to Machine
        The best machine of each kernel, by name.
    chosen_ : str
        The name of the member that predicts.
    X_ : ndarray of shape (examples, features)
        The training rows.

    References
    ----------
    Campi (2021), Algorithm 1, and Eq 4.60 for alignment.

    Examples
    --------
    No line separates the middle from both ends, so the RBF kernel wins.

    >>> X = np.linspace(-2, 2, 40)[:, None]
    >>> y = np.where(abs(X[:, 0]) < 1, "middle", "end")
    >>> svm = KernelSVM(kernels=("linear", "rbf")).fit(X, y)
    >>> svm.chosen_
    'all:rbf'
    >>> svm.predict([[-1.8], [0.0], [1.8]]).tolist()
    ['end', 'middle', 'end']
    """

    learns = ["X_", "chosen_", "members_"]
    kernels: Annotated[tuple[KernelName, ...], Field(min_length=1)] = get_args(KernelName)
    costs: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)] = tuple(
        2.0**power for power in range(-2, 7)
    )
    folds: Annotated[int, Field(ge=2)] = 2
    tuning: Literal["accuracy", "alignment"] = "accuracy"
    class_weight: Literal["balanced"] | None = "balanced"

    def check_size(self, examples: int) -> None:
        if examples > MAX_ROWS:
            raise UserError(
                f"A kernel SVM trains on at most {MAX_ROWS:,} examples, and there are {examples:,}."
                " Use classifier=linear_svm."
            )

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        self.check_size(len(X))
        if len(self.classes_) < 2:
            raise UserError(
                "A kernel SVM needs examples of 2 classes, and has 1 class. Add another."
            )
        self.X_ = np.array(X, np.float32)
        if self.class_weight:
            weights = balanced(codes, weights)
        tuner = Tuner(codes, weights, inner_folds(codes, speakers, self.folds), self.costs)

        spans, singles = self._spans(), []
        for block, span in progress(spans.items(), "Tuning kernels"):
            pairs = Pairs(self.X_[:, slice(*span)])
            singles += [tuner.best(self._grid(block, pairs, k, tuner)) for k in self.kernels]
        finalists = self._finalists(singles, tuner)
        self.members_ = {machine.name: machine for machine in singles + finalists}
        self.chosen_ = max(finalists, key=lambda machine: machine.accuracy).name

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        return self._scores(X, [self.members_[self.chosen_]])[0]

    def members(self, X: np.ndarray) -> dict[str, Member]:
        held_out, scores = self.held_out_scores(), self.member_scores(X)
        return {n: Member(about, held_out[n], scores[n]) for n, about in self.describe().items()}

    def member_scores(self, X: np.ndarray) -> dict[str, np.ndarray]:
        """Return what `class_scores` would give if each member had been chosen."""
        return dict(zip(self.members_, self._scores(X, list(self.members_.values())), strict=True))

    def held_out_scores(self) -> dict[str, np.ndarray]:
        """Return each member's scores of the training rows, from its inner folds."""
        return {name: machine.held_out for name, machine in self.members_.items()}

    def describe(self) -> dict[str, dict[str, Any]]:
        """Return what each member settled on, as plain JSON."""
        return {
            name: {
                "chosen": name == self.chosen_,
                "C": machine.C,
                "inner_accuracy": machine.accuracy,
                "terms": [
                    {"block": t.block, "kernel": t.kernel.name, "weight": t.weight}
                    | t.kernel.settings()
                    for t in machine.terms
                ],
            }
            for name, machine in self.members_.items()
        }

    def _spans(self) -> dict[str, tuple[int, int]]:
        return {WHOLE: (0, self.X_.shape[1])}

    def _finalists(self, singles: list[Machine], tuner: Tuner) -> list[Machine]:
        """Return the machines that may be chosen. Of equally accurate ones, the first wins."""
        return singles

    def _grid(
        self, block: str, pairs: Pairs, name: str, tuner: Tuner
    ) -> Iterator[tuple[list[Term], np.ndarray]]:
        """Yield each candidate of the named kernel on a block, with its scaled Gram matrix."""
        kernels = KERNELS[name].candidates(pairs)
        if self.tuning == "alignment":
            ideal = tuner.signs.T @ tuner.signs
            kernels = [max(kernels, key=lambda kernel: centred_alignment(kernel(pairs), ideal))]
        for kernel in kernels:
            gram = kernel(pairs)
            norm = 1 / max(float(gram.diagonal().mean()), 1e-30)
            gram *= norm
            yield [Term(block=block, kernel=kernel, norm=norm)], gram

    def _scores(self, X: np.ndarray, machines: Sequence[Machine]) -> np.ndarray:
        spans, X = self._spans(), checked(X, self.X_.shape[1], type(self).__name__)

        @lru_cache(MOST_TERMS)
        def pairs(block: str, start: int) -> Pairs:
            columns = slice(*spans[block])
            return Pairs(X[start : start + ROWS_AT_ONCE, columns], self.X_[:, columns])

        scores = np.empty((len(machines), len(X), len(self.classes_)))
        for start in range(0, len(X), ROWS_AT_ONCE):
            for out, machine in zip(scores, machines, strict=True):
                parts = (t.weight * t.norm * t.kernel(pairs(t.block, start)) for t in machine.terms)
                out[start : start + ROWS_AT_ONCE] = machine.scores(sum(parts))  # type: ignore[arg-type]
        return scores


class MKLSVM(KernelSVM):
    """An SVM on a weighted sum of kernels, each of which sees one block of the columns.

    This multiple kernel learning selects on the inner folds alone. Every block is tuned with every
    kernel, and the best blocks go on. Each subset of two or more of them is tuned as one weighted
    kernel, and the best subset predicts. The other settings are those of `KernelSVM`.

    Parameters
    ----------
    terms : int
        How many blocks go on, at most 8: each stream's best, and then the runners-up.
    delta : float
        A kernel's weight is proportional to its inner accuracy, from 0 to 1, less this.
    blocks : dict of str to (int, int), or None
        Maps "stream/part" to the start and stop of its columns. With None, a run fills in the
        blocks of its features; otherwise all columns are then one block.

    Attributes
    ----------
    members_ : dict of str to Machine
        The machines of every block with every kernel, and of every subset. `chosen_` and `X_` are
        as in `KernelSVM`.

    References
    ----------
    Campi (2021), Eqs 4.63 and 4.64, and Algorithm 12.

    Examples
    --------
    The first column gives the class and the second is noise, so the first weighs more.

    >>> y = np.arange(40) % 2
    >>> X = np.c_[2.0 * y - 1, np.random.default_rng(0).standard_normal(40)]
    >>> mkl = MKLSVM(kernels=("linear",), blocks={"a/x": (0, 1), "b/x": (1, 2)}).fit(X, y)
    >>> mkl.chosen_
    'a/x:linear+b/x:linear'
    >>> first, second = mkl.members_[mkl.chosen_].terms
    >>> first.weight > second.weight
    True
    """

    option = "mkl_svm"
    terms: Annotated[int, Field(ge=1, le=MOST_TERMS)] = 5
    delta: Share = 0.1
    blocks: dict[str, tuple[int, int]] | None = None

    def _spans(self) -> dict[str, tuple[int, int]]:
        spans = self.blocks or super()._spans()
        if (width := max(stop for _, stop in spans.values())) != self.X_.shape[1]:
            raise UserError(
                f"The blocks describe {width} columns, and the data has {self.X_.shape[1]}."
                " Use an adapter that keeps the columns, or classifier=kernel_svm."
            )
        return spans

    def _finalists(self, singles: list[Machine], tuner: Tuner) -> list[Machine]:
        spans, shortlist = self._spans(), self._shortlist(singles)
        if len(shortlist) == 1:
            return shortlist
        terms = [machine.terms[0] for machine in shortlist]
        grams = [t.norm * t.kernel(Pairs(self.X_[:, slice(*spans[t.block])])) for t in terms]

        def combined(subset: Sequence[int]) -> Machine:
            weights = kernel_weights([shortlist[i].accuracy for i in subset], self.delta)
            parts = list(zip(subset, weights, strict=True))
            gram = sum(weight * grams[i] for i, weight in parts)
            return tuner.best([([terms[i].clone(weight=weight) for i, weight in parts], gram)])  # type: ignore[list-item]

        places = range(len(terms))
        return [combined(s) for size in places[1:] for s in combinations(places, size + 1)]

    def _shortlist(self, singles: list[Machine]) -> list[Machine]:
        """Return the best machine of each block that goes on, in the order of the blocks."""
        best: dict[str, Machine] = {}
        for machine in sorted(singles, key=lambda machine: -machine.accuracy):
            best.setdefault(machine.terms[0].block, machine)
        taken: Counter[str] = Counter()
        rank_in_stream = {}
        for block in best:
            stream = block.partition("/")[0]
            rank_in_stream[block], taken[stream] = taken[stream], taken[stream] + 1
        kept = sorted(best, key=rank_in_stream.__getitem__)[: self.terms]
        return [best[block] for block in self._spans() if block in kept]


def kernel_weights(accuracies: Sequence[float], delta: float) -> list[float]:
    """Return weights that sum to 1, in proportion to each accuracy less `delta` (Eq 4.64).

    They are clipped at zero. Where no accuracy exceeds `delta`, the weights are equal.
    """
    merits = np.clip(np.array(accuracies) - delta, 1e-12, None)
    return (merits / merits.sum()).tolist()

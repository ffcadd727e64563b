"""Campi's Algorithm 1: an SVM's cost and kernel by cross-validation on its training set."""

from collections.abc import Iterable, Sequence

import numpy as np
from more_itertools import chunked

from ser_transfer.classify.kernel.kernels import Kernel
from ser_transfer.core.cores import in_threads
from ser_transfer.core.stage import Settings

# Fewer rows are solved sooner than a thread starts.
THREADED_ROWS = 300


class Term(Settings):
    """A kernel on a block of columns. `norm` gives its Gram matrix a mean diagonal of 1."""

    block: str
    kernel: Kernel
    norm: float
    weight: float = 1.0

    @property
    def name(self) -> str:
        return f"{self.block}:{self.kernel.name}"


class Machine(Settings):
    """A tuned SVM on a weighted sum of kernels (Eq 4.63), one class against the rest."""

    terms: list[Term]
    C: float
    accuracy: float  # on the inner folds
    held_out: np.ndarray  # their scores, (training rows, classes)
    solution: np.ndarray  # dual weights and then the bias, (machines, training rows + 1)

    @property
    def name(self) -> str:
        return "+".join(term.name for term in self.terms)

    def scores(self, gram: np.ndarray) -> np.ndarray:
        return _per_class(_margins(self.solution, gram))


class Tuner:
    """Tunes any number of machines for the same labels, weights and folds."""

    def __init__(
        self, codes: np.ndarray, weights: np.ndarray, folds: np.ndarray, costs: Sequence[float]
    ) -> None:
        self.codes, self.weights, self.costs = codes, weights, np.unique(np.array(costs, float))
        classes = np.arange(codes.max() + 1)
        positives = classes[1:] if len(classes) == 2 else classes
        self.signs = np.where(codes == positives[:, None], 1.0, -1)
        self.held = np.unique(folds)[:, None] == folds  # a mask for each fold

    def best(self, candidates: Iterable[tuple[list[Term], np.ndarray]]) -> Machine:
        """The most accurate of the sums of kernels, each with its Gram matrix, fitted on all rows.

        Ties go to the earlier candidate and the smaller cost.
        """
        rated = ((*self._validate(gram), terms, gram) for terms, gram in candidates)
        accuracy, step, held_out, terms, gram = max(rated, key=lambda rating: rating[0])
        [[solution]] = self._solve(gram, [np.arange(len(gram))], self.costs[step : step + 1])
        return Machine(
            terms=terms, C=self.costs[step], accuracy=accuracy, held_out=held_out, solution=solution
        )

    def _validate(self, gram: np.ndarray) -> tuple[float, int, np.ndarray]:
        margins = np.empty((len(self.costs), len(self.signs), len(gram)), np.float32)
        seen = list(map(np.flatnonzero, ~self.held))
        for held, found in zip(self.held, self._solve(gram, seen, self.costs), strict=True):
            margins[..., held] = _margins(found.astype(np.float32), gram[held].compress(~held, 1))
        scores = _per_class(margins)
        # Rounded, so that the order of a sum breaks no tie.
        accuracies = np.average(scores.argmax(-1) == self.codes, 1, self.weights).round(9)
        step = int(accuracies.argmax())
        return float(accuracies[step]), step, scores[step].copy()

    def _solve(
        self, gram: np.ndarray, subsets: list[np.ndarray], costs: np.ndarray
    ) -> list[np.ndarray]:
        """For each subset of the rows: (costs, machines, its rows + 1)."""
        from ser_transfer.classify.kernel.smo import solve  # numba is slow to import

        each = in_threads if len(gram) > THREADED_ROWS else map
        parts = each(lambda r: gram[r].take(r, axis=1) if len(r) < len(gram) else gram, subsets)
        problems = [
            (part, y[rows], self.weights[rows], costs)
            for part, rows in zip(parts, subsets, strict=True)
            for y in self.signs
        ]
        paths = each(lambda problem: solve(*problem), problems)
        return [np.stack(machines, axis=1) for machines in chunked(paths, len(self.signs))]


def _margins(solutions: np.ndarray, gram: np.ndarray) -> np.ndarray:
    """(..., machines, training rows + 1) and (rows, training rows) -> (..., machines, rows)."""
    flat = solutions.reshape(-1, solutions.shape[-1])
    return (flat[:, :-1] @ gram.T + flat[:, -1:]).reshape(*solutions.shape[:-1], len(gram))


def _per_class(margins: np.ndarray) -> np.ndarray:
    """(..., machines, rows) -> (..., rows, classes). Two classes share one machine."""
    if margins.shape[-2] == 1:
        margins = np.concatenate([-margins, margins], axis=-2)
    return margins.swapaxes(-1, -2)

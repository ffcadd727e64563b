"""Campi's Algorithm 1: an SVM's cost and kernel by cross-validation on its training set."""

from collections.abc import Iterable, Sequence

import numpy as np

from ser_transfer.classify.kernels import Kernel
from ser_transfer.core.stage import Settings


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
        self.signs = np.where(
            codes == (classes[1:] if len(classes) == 2 else classes)[:, None], 1.0, -1
        )
        self.splits = [
            (np.flatnonzero(folds != fold), np.flatnonzero(folds == fold))
            for fold in np.unique(folds)
        ]

    def best(self, candidates: Iterable[tuple[list[Term], np.ndarray]]) -> Machine:
        """The most accurate of the sums of kernels, each with its Gram matrix, fitted on all rows.

        Ties go to the earlier candidate and the smaller cost.
        """
        rated = ((*self._validate(gram), terms, gram) for terms, gram in candidates)
        accuracy, step, held_out, terms, gram = max(rated, key=lambda rating: rating[0])
        [solution] = _solve(gram, self.signs, self.weights, self.costs[step : step + 1])
        return Machine(
            terms=terms, C=self.costs[step], accuracy=accuracy, held_out=held_out, solution=solution
        )

    def _validate(self, gram: np.ndarray) -> tuple[float, int, np.ndarray]:
        margins = np.empty((len(self.costs), len(self.signs), len(gram)), np.float32)
        for seen, held in self.splits:
            columns = gram.take(seen, axis=1)
            solutions = _solve(
                columns[seen], self.signs.take(seen, axis=1), self.weights[seen], self.costs
            )
            margins[..., held] = _margins(solutions.astype(np.float32), columns[held])
        scores = _per_class(margins)
        # Rounded, so that the order of a sum breaks no tie.
        accuracies = ((scores.argmax(-1) == self.codes) @ self.weights / self.weights.sum()).round(
            9
        )
        step = int(accuracies.argmax())
        return float(accuracies[step]), step, scores[step].copy()


def _solve(*problem: np.ndarray) -> np.ndarray:
    from ser_transfer.classify.smo import solve  # numba is slow to import

    return solve(*problem)


def _margins(solutions: np.ndarray, gram: np.ndarray) -> np.ndarray:
    """(..., machines, training rows + 1) and (rows, training rows) -> (..., machines, rows)."""
    flat = solutions.reshape(-1, solutions.shape[-1])
    return (flat[:, :-1] @ gram.T + flat[:, -1:]).reshape(*solutions.shape[:-1], len(gram))


def _per_class(margins: np.ndarray) -> np.ndarray:
    """(..., machines, rows) -> (..., rows, classes). Two classes share one machine."""
    if margins.shape[-2] == 1:
        margins = np.concatenate([-margins, margins], axis=-2)
    return margins.swapaxes(-1, -2)

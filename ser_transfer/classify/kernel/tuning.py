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
    """One term of a sum of kernels, which applies a kernel to a block of columns.

    Parameters
    ----------
    block : str
        The block's name, such as "imf1/mfcc".
    kernel : Kernel
        The kernel, with its parameters.
    norm : float
        The factor that gives its training Gram matrix a mean diagonal of 1.
    weight : float
        Its weight in the sum.
    """

    block: str
    kernel: Kernel
    norm: float
    weight: float = 1.0

    @property
    def name(self) -> str:
        """The names of the block and the kernel, such as "imf1/mfcc:rbf"."""
        return f"{self.block}:{self.kernel.name}"


class Machine(Settings):
    """A tuned SVM on a weighted sum of kernels, which sets each class against the rest.

    `KernelSVM` and `MKLSVM` make these, and keep them in `members_`.

    Parameters
    ----------
    terms : list of Term
        The kernels that are summed.
    C : float
        The cost that tuning chose.
    accuracy : float
        The weighted accuracy on the inner folds, from 0 to 1.
    held_out : ndarray of shape (training rows, classes)
        Each training row's scores, from the inner fold that held it out.
    solution : ndarray of shape (binary SVMs, training rows + 1)
        The dual weights and then the bias. Two classes share one binary SVM.

    References
    ----------
    Campi (2021), Eq 4.63.
    """

    terms: list[Term]
    C: float
    accuracy: float
    held_out: np.ndarray
    solution: np.ndarray

    @property
    def name(self) -> str:
        """The names of its terms, joined by "+"."""
        return "+".join(term.name for term in self.terms)

    def scores(self, gram: np.ndarray) -> np.ndarray:
        """Return scores, (rows, classes), from a Gram matrix of shape (rows, training rows)."""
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
        """Return the machine of the most accurate candidate and cost, fitted on all rows.

        A candidate is a sum of kernels with its Gram matrix. Ties go to the earlier candidate and
        the smaller cost.
        """
        rated = ((*self._validate(gram), terms, gram) for terms, gram in candidates)
        accuracy, step, held_out, terms, gram = max(rated, key=lambda rating: rating[0])
        [[solution]] = self._solve(gram, [np.arange(len(gram))], self.costs[step : step + 1])
        return Machine(
            terms=terms, C=self.costs[step], accuracy=accuracy, held_out=held_out, solution=solution
        )

    def _validate(self, gram: np.ndarray) -> tuple[float, int, np.ndarray]:
        """Return the best inner accuracy, the index of its cost, and its held-out scores."""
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
        """Return the solutions on each subset of the rows: (costs, machines, its rows + 1)."""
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
    """Return the margins, (..., machines, rows).

    `solutions` is (..., machines, training rows + 1), and `gram` is (rows, training rows).
    """
    flat = solutions.reshape(-1, solutions.shape[-1])
    return (flat[:, :-1] @ gram.T + flat[:, -1:]).reshape(*solutions.shape[:-1], len(gram))


def _per_class(margins: np.ndarray) -> np.ndarray:
    """Turn (..., machines, rows) into (..., rows, classes). Two classes share one machine."""
    if margins.shape[-2] == 1:
        margins = np.concatenate([-margins, margins], axis=-2)
    return margins.swapaxes(-1, -2)

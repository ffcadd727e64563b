"""A covariance matrix that is shrunk towards the identity, for rows of any number and width."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from ser_transfer.core.device import as_tensor

BLOCK_ROWS, BAND_ROWS = 2048, 512


@dataclass(frozen=True)
class WeightedSample:
    """Weighted rows, seen from their mean. No centred copy of the whole is ever made.

    An `origin`, such as the mean of a larger set, takes the place of their own.
    """

    X: np.ndarray
    weights: np.ndarray
    origin: np.ndarray | None = None

    @cached_property
    def mean(self) -> np.ndarray:
        """The weighted mean of the rows."""
        if self.origin is not None:
            return self.origin
        return (self.weights / self.weights.sum()).astype(np.float32) @ self.X

    def project(self, directions: np.ndarray) -> np.ndarray:
        """Return the centred rows' products with `directions`: (k, width) -> (rows, k)."""
        return (self.X @ directions.T - directions @ self.mean).astype(float)

    def covariance_with(self, values: np.ndarray) -> np.ndarray:
        """Return Σ weight · value · (x − mean) for each column: (rows, k) -> (k, width)."""
        return (self.weights * self.centred(values).T).astype(np.float32) @ self.X

    def centred(self, values: np.ndarray) -> np.ndarray:
        """Return a value for each row less the weighted mean of those values."""
        return values - np.average(values, axis=0, weights=self.weights)

    def blocks(self, device: str) -> Iterator[Tensor]:
        """Yield √weight · (x − mean), some rows at a time."""
        mean, roots = as_tensor(self.mean, device), as_tensor(np.sqrt(self.weights), device)
        for start in range(0, len(self.X), BLOCK_ROWS):
            rows = slice(start, start + BLOCK_ROWS)
            yield (as_tensor(self.X[rows], device) - mean).mul_(roots[rows, None])


class ShrunkCovariance:
    """Σ + `floor`·I, where Σ sums weight · (x − mean)(x − mean)ᵀ over the rows of all `samples`.

    The floor is `shrinkage` times the trace of Σ. That bounds the condition number, so float32
    will do. Memory is the square of the smaller of the rows' number and their width.
    """

    def __init__(self, samples: Sequence[WeightedSample], shrinkage: float, device: str) -> None:
        self._device, width = device, samples[0].X.shape[1]
        blocks = (block for sample in samples for block in sample.blocks(device))
        self._rows: Tensor | None = None
        if sum(len(sample.X) for sample in samples) < width:
            self._rows = torch.cat(list(blocks))
            square = self._rows.new_zeros(len(self._rows), len(self._rows))
            _add_lower_gram(square, self._rows)
        else:
            square = as_tensor(np.zeros((width, width), np.float32), device)
            for block in blocks:
                _add_lower_gram(square, block.T)
        self.floor = shrinkage * float(square.trace()) or 1.0
        square.diagonal().add_(self.floor)
        self._factor = torch.linalg.cholesky(square)

    def solve(self, vectors: np.ndarray) -> np.ndarray:
        """Return each row of `vectors` times the inverse of this matrix."""
        columns = as_tensor(vectors, self._device).T
        half = self._half_solve(columns)
        solved = torch.linalg.solve_triangular(self._factor.T, half, upper=True)
        if self._rows is not None:  # Woodbury's identity
            solved = (columns - self._rows.T @ solved) / self.floor
        return solved.T.contiguous().cpu().numpy()

    def leave_one_out(self, sample: WeightedSample) -> Callable[..., np.ndarray]:
        """Return the map from a ridge regression's fitted values and targets to held-out values.

        Each is what the regression would predict for a row of the sample without that row.
        """
        parts = []
        for block in sample.blocks(self._device):
            squares = self._half_solve(block.T).square().sum(dim=0)
            if self._rows is not None:
                squares = (block.square().sum(dim=1) - squares) / self.floor
            parts.append(squares)
        leverages = torch.cat(parts).cpu().numpy()[:, None]
        return lambda fitted, targets: (fitted - leverages * targets) / (1 - leverages)

    def _half_solve(self, columns: Tensor) -> Tensor:
        right = columns if self._rows is None else self._rows @ columns
        return torch.linalg.solve_triangular(self._factor, right, upper=False)


def _add_lower_gram(square: Tensor, A: Tensor) -> None:
    """Add A Aᵀ on and below the diagonal, which is all that Cholesky reads, for half the work."""
    for start in range(0, len(A), BAND_ROWS):
        end = start + BAND_ROWS
        square[start:end, :end].addmm_(A[start:end], A[:end].T)

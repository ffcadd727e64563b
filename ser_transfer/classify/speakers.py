"""Sums and variances by speaker."""

import numpy as np


class Speakers:
    """The known speakers of `size` rows, in the order of `names`. An id of "" belongs to none."""

    def __init__(self, ids: np.ndarray | None, size: int) -> None:
        from scipy.sparse import csr_array

        ids = np.full(size, "") if ids is None else np.asarray(ids, str)
        self.rows = np.flatnonzero(ids != "")
        self.names, codes, self.counts = np.unique(
            ids[self.rows], return_inverse=True, return_counts=True
        )
        ones = np.ones(len(codes), np.float32)
        self._members = csr_array((ones, (codes, self.rows)), shape=(len(self.names), size))

    @property
    def comparable(self) -> bool:
        """Whether differences between speakers can be told from differences within them."""
        return 1 < len(self.names) < len(self.rows)

    def sums(self, X: np.ndarray) -> np.ndarray:
        """Return the sum of each speaker's rows of `X`."""
        return self._members @ X

    def means(self, X: np.ndarray, zeros: float = 0) -> np.ndarray:
        """Return the mean of each speaker's rows, and of so many imagined rows of `zeros`."""
        return self.sums(X) / (self.counts[:, None] + zeros).astype(np.float32)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Return, for each row, its speaker's row of `values`, or zeros."""
        return self._members.T @ values

    def of_others(self, X: np.ndarray) -> np.ndarray:
        """Return, for each row, the sum of its speaker's other rows."""
        total = self.spread(self.sums(X))
        total[self.rows] -= X[self.rows]
        return total

    def share_of_variance(self, X: np.ndarray) -> float:
        """Return the intraclass correlation, pooled over the columns.

        Speakers must be `comparable`.
        """
        size, speakers, sums = len(self.rows), len(self.names), self.sums(X).astype(float)
        of_means = np.square(sums).sum(axis=1) @ (1 / self.counts)
        within = (self.sums(np.einsum("ij,ij->i", X, X)).sum() - of_means) / (size - speakers)
        between = (of_means - np.square(sums.sum(axis=0)).sum() / size) / (speakers - 1)
        typical_count = (size - self.counts @ self.counts / size) / (speakers - 1)
        variance = (between - within) / typical_count
        return float(variance / (variance + within)) if variance > 0 else 0.0

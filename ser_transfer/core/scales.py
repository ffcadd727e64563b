"""Z-scores, which stages hand each other, and the unit range that sigmoid layers need."""

import numpy as np

from ser_transfer.core.errors import UserError

# The unit range spans three standard deviations on each side of the mean.
SPAN = 6


def moments(X: np.ndarray) -> np.ndarray:
    """Mean and standard deviation of each column, (2, columns). A constant column gets 1."""
    mean = X.mean(axis=0, dtype=np.float64)
    centred = X - mean.astype(np.result_type(X, np.float32))
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred, dtype=np.float64) / len(X))
    varies = spread > 1e-7 * np.abs(mean)
    return np.stack([mean, np.where(varies, spread, 1)])


def standardise(X: np.ndarray, by: np.ndarray) -> np.ndarray:
    """`by` comes from `moments`."""
    mean, spread = by.astype(np.result_type(X, np.float32))
    return np.asarray((X - mean) / spread, dtype=np.float32)


def to_unit(Z: np.ndarray) -> np.ndarray:
    return np.clip(np.asarray(Z, dtype=np.float32) / SPAN + 0.5, 0, 1)


def from_unit(U: np.ndarray) -> np.ndarray:
    return (U - 0.5) * SPAN


def softmax(logits: np.ndarray) -> np.ndarray:
    """Of each row. Importing scipy's would take longer than a prediction."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def checked(X: np.ndarray, width: int | None = None) -> np.ndarray:
    """X, if it holds examples, and suits a stage that was fitted on `width` features."""
    X = np.asarray(X)
    X = X.astype(float) if X.dtype == object else X
    if X.ndim != 2 or width not in (None, X.shape[1]) or not np.isfinite(X).all():
        columns = f" in {width} columns" * bool(width)
        raise UserError(
            f"X must be a matrix of finite numbers{columns}, with one example a row and no NaN."
            f" Its shape is {X.shape}."
        )
    return X

"""Z-scores, which stages hand each other, and the unit range that sigmoid layers need."""

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.memory import reuse_freed_memory

# The unit range spans three standard deviations on each side of the mean.
SPAN = 6


def moments(X: np.ndarray) -> np.ndarray:
    """Return each column's mean and standard deviation, (2, columns).

    A constant column gets the standard deviation 1.
    """
    mean = X.mean(axis=0, dtype=np.float64)
    centred = X - mean.astype(np.result_type(X, np.float32))
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred, dtype=np.float64) / len(X))
    varies = spread > 1e-7 * np.abs(mean)
    return np.stack([mean, np.where(varies, spread, 1)])


def standardise(X: np.ndarray, by: np.ndarray) -> np.ndarray:
    """Return `X` as float32 z-scores, `by` the means and standard deviations from `moments`."""
    mean, spread = by.astype(np.result_type(X, np.float32))
    return np.asarray((X - mean) / spread, dtype=np.float32)


def to_unit(Z: np.ndarray) -> np.ndarray:
    """Return z-scores from −3 to 3 mapped onto the range from 0 to 1, and the rest clipped."""
    return np.clip(np.asarray(Z, dtype=np.float32) / SPAN + 0.5, 0, 1)


def from_unit(U: np.ndarray) -> np.ndarray:
    """Return the z-scores that values in the unit range stand for."""
    return (U - 0.5) * SPAN


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return the softmax of each row. Importing scipy's would take longer than a prediction."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def checked(X: np.ndarray, width: int | None = None, stage: str = "the stage") -> np.ndarray:
    """Return X as an array, if it holds examples and suits a stage fitted on `width` features."""
    reuse_freed_memory()
    if hasattr(X, "toarray"):
        raise UserError("X is sparse. Pass X.toarray().")
    X = np.asarray(X)
    X = X.astype(float) if X.dtype == object else X
    if X.ndim != 2:
        raise UserError(f"X has the shape {X.shape}. Reshape your data to one example a row.")
    if X.dtype.kind == "c":
        raise UserError("Complex data not supported. Pass the magnitudes.")
    if X.dtype.kind not in "biuf" or not np.isfinite(X).all():
        raise UserError("X must be a matrix of finite numbers, with no NaN or inf.")
    if width not in (None, X.shape[1]):
        raise UserError(
            f"X has {X.shape[1]} features, but {stage} is expecting {width} features as input."
        )
    return X

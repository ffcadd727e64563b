"""Likelihoods and conditionals of zero-mean Gaussians (Campi, Section 6.1), given covariances."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from ser_transfer.core.errors import UserError

# A covariance matrix of this many samples takes 200 MB.
MAX_LENGTH = 5000


def require_dense(length: int) -> None:
    """Raise an error if a covariance matrix of this many samples would be too large."""
    if length > MAX_LENGTH:
        raise UserError(
            f"A dense Gaussian process takes at most {MAX_LENGTH:,} samples, and {length:,} were"
            " given. Cut the signal into shorter pieces."
        )


def whiten(covariance: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, float]:
    """Return R⁻¹ `columns`, where R Rᵀ is the covariance, and the covariance's log determinant."""
    require_dense(len(covariance))
    try:
        root = cholesky(covariance, lower=True)
        return solve_triangular(root, columns, lower=True), 2 * np.log(root.diagonal()).sum()
    except (np.linalg.LinAlgError, ValueError) as error:
        raise UserError(
            f"Cannot solve with this covariance matrix ({error}). It must be positive definite and"
            " match the data, and both must be finite. Add noise to its diagonal."
        ) from error


def deviance(y: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return yᵀ K⁻¹ y + log det K for each row of `y`. Eq 6.45 is the difference of two."""
    white, log_determinant = whiten(covariance, np.transpose(y))
    return np.square(white).sum(axis=0) + log_determinant


def log_likelihood(y: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return the Gaussian log likelihood of each row of `y` (Eq 6.15)."""
    return -(deviance(y, covariance) + len(covariance) * np.log(2 * np.pi)) / 2


def conditional(
    y: np.ndarray, covariance: np.ndarray, cross: np.ndarray, prior: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean and covariance of new values, given the observations `y` (Eq 6.13).

    `covariance` is that of the observations, `prior` that of the new values, and `cross` that
    between them, of shape (observed, new).
    """
    white, _ = whiten(covariance, np.column_stack([y, cross]))
    return white[:, 0] @ white[:, 1:], prior - white[:, 1:].T @ white[:, 1:]

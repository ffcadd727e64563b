"""How alike two kernels are."""

import numpy as np


def centred_alignment(first: np.ndarray, second: np.ndarray) -> float:
    """Return the cosine between two centred Gram matrices, or 0 if either is constant.

    Parameters
    ----------
    first, second : ndarray of shape (rows, rows)
        The Gram matrices of two kernels on the same rows.

    References
    ----------
    Campi (2021), Eq 4.56.

    Examples
    --------
    Neither the scale of a kernel nor an offset changes its alignment.

    >>> round(centred_alignment(np.eye(3), 5 * np.eye(3) + 2), 6)
    1.0
    """
    a, b = _centred(first), _centred(second)
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    return float(np.vdot(a, b) / lengths) if lengths else 0.0


def _centred(gram: np.ndarray) -> np.ndarray:
    gram = gram - gram.mean(axis=0, dtype=np.float64)
    return gram - gram.mean(axis=1, keepdims=True)

"""How alike two kernels are."""

import numpy as np


def centred_alignment(first: np.ndarray, second: np.ndarray) -> float:
    """Eq 4.56 of Campi (2021): the cosine between two centred Gram matrices; 0 if one is flat."""
    a, b = _centred(first), _centred(second)
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    return float(np.vdot(a, b) / lengths) if lengths else 0.0


def _centred(gram: np.ndarray) -> np.ndarray:
    gram = gram - gram.mean(axis=0, dtype=np.float64)
    return gram - gram.mean(axis=1, keepdims=True)

"""Recall-based scores (Deng, Eqs. 2.38-2.40), and those of a detector (Campi, chapter 5)."""

import numpy as np

# Unless one is named, the positive class is one of these, or else the later in the alphabet.
POSITIVE_CLASSES = ("spoof", "ill")
# The scores of a two-class task
DETECTION = ("accuracy", "f1", "precision", "sensitivity", "specificity", "auc", "eer")


def confusion(
    labels: np.ndarray,
    predicted: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """True classes in rows, predicted ones in columns. Other labels are left out."""
    true, said = (np.asarray(y)[:, None] == np.asarray(classes) for y in (labels, predicted))
    return np.einsum("nt,np,n->tp", true, said, np.ones(len(true)) if weights is None else weights)


def recalls(matrix: np.ndarray) -> np.ndarray:
    """Per class, over the last two axes; NaN for a class that the test set lacks."""
    totals = matrix.sum(axis=-1)
    return np.diagonal(matrix, axis1=-2, axis2=-1) / np.where(totals > 0, totals, np.nan)


def uar(matrix: np.ndarray) -> float:
    return float(np.nanmean(recalls(matrix)))


def war(matrix: np.ndarray) -> float:
    return float(np.trace(matrix) / matrix.sum())


def rates(matrix: np.ndarray) -> dict[str, float]:
    """Of a 2 x 2 confusion matrix, negatives first. A ratio of nothing is 0, as in sklearn."""
    (tn, fp), (fn, tp) = matrix
    ratios = {
        "accuracy": (tp + tn, matrix.sum()),
        "f1": (2 * tp, 2 * tp + fp + fn),
        "precision": (tp, tp + fp),
        "sensitivity": (tp, tp + fn),
        "specificity": (tn, tn + fp),
    }
    return {name: float(part / whole) if whole else 0.0 for name, (part, whole) in ratios.items()}


def roc(is_positive: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """False and true positive rates as the threshold falls: (2, distinct margins + 1)."""
    _, ranks = np.unique(-margins, return_inverse=True)
    counts = np.stack([np.bincount(ranks + 1, side) for side in (~is_positive, is_positive)])
    return counts.cumsum(axis=1) / counts.sum(axis=1, keepdims=True)


def area(curve: np.ndarray) -> float:
    return float(np.diff(curve[0]) @ (curve[1, 1:] + curve[1, :-1]) / 2)


def equal_error_rate(curve: np.ndarray) -> float:
    """Where the ROC, joined by straight lines, has as many misses as false alarms."""
    return float(np.interp(1, curve.sum(axis=0), curve[0]))

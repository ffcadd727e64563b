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
    """Return the confusion matrix, with true classes in rows and predicted ones in columns.

    Parameters
    ----------
    labels, predicted : ndarray of shape (examples,)
        The true and the predicted labels. An example with a label outside `classes` is left out.
    classes : ndarray
        The labels, in the order of the rows and columns.
    weights : ndarray of shape (examples,), or None
        How much each example counts. With None, each counts once.

    Examples
    --------
    >>> confusion(["a", "a", "b"], ["a", "b", "b"], ["a", "b"]).tolist()
    [[1.0, 1.0], [0.0, 1.0]]
    """
    true, said = (np.asarray(y)[:, None] == np.asarray(classes) for y in (labels, predicted))
    return np.einsum("nt,np,n->tp", true, said, np.ones(len(true)) if weights is None else weights)


def recalls(matrix: np.ndarray) -> np.ndarray:
    """Return each class's recall, from confusion matrices in the last two axes.

    A class that the test set lacks gets NaN.

    Examples
    --------
    >>> recalls(np.array([[3, 1], [0, 0]])).tolist()
    [0.75, nan]
    """
    totals = matrix.sum(axis=-1)
    return np.diagonal(matrix, axis1=-2, axis2=-1) / np.where(totals > 0, totals, np.nan)


def uar(matrix: np.ndarray) -> float:
    """Return a confusion matrix's unweighted average recall, over the classes that are tested.

    Examples
    --------
    Always answering with the larger class scores no more than chance.

    >>> uar(np.array([[9, 0], [1, 0]]))
    0.5
    """
    return float(np.nanmean(recalls(matrix)))


def war(matrix: np.ndarray) -> float:
    """Return a confusion matrix's weighted average recall, which is the accuracy.

    Examples
    --------
    >>> war(np.array([[9, 0], [1, 0]]))
    0.9
    """
    return float(np.trace(matrix) / matrix.sum())


def rates(matrix: np.ndarray) -> dict[str, float]:
    """Return accuracy, F1, precision, sensitivity and specificity from a 2 x 2 confusion matrix.

    The negative class comes first. A ratio with a denominator of 0 is 0, as in scikit-learn.

    Examples
    --------
    >>> scores = rates(np.array([[3, 1], [2, 2]]))
    >>> scores["sensitivity"], scores["specificity"]
    (0.5, 0.75)
    """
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
    """Return the false and the true positive rates as the threshold falls.

    Parameters
    ----------
    is_positive : bool ndarray of shape (examples,)
        Whether each example belongs to the positive class.
    margins : ndarray of shape (examples,)
        The scores, which are higher for the positive class.

    Returns
    -------
    ndarray of shape (2, distinct margins + 1)

    Examples
    --------
    >>> roc(np.array([True, False, True]), np.array([3, 2, 1])).tolist()
    [[0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0]]
    """
    _, ranks = np.unique(-margins, return_inverse=True)
    counts = np.stack([np.bincount(ranks + 1, side) for side in (~is_positive, is_positive)])
    return counts.cumsum(axis=1) / counts.sum(axis=1, keepdims=True)


def area(curve: np.ndarray) -> float:
    """Return the area under a curve that `roc` returned.

    Examples
    --------
    The positive example scores higher in three of the four pairs.

    >>> area(roc(np.array([True, False, True, False]), np.array([4, 3, 2, 1])))
    0.75
    """
    return float(np.diff(curve[0]) @ (curve[1, 1:] + curve[1, :-1]) / 2)


def equal_error_rate(curve: np.ndarray) -> float:
    """Return the rate at which misses equal false alarms, on a curve that `roc` returned.

    The curve's points are joined by straight lines.

    Examples
    --------
    >>> equal_error_rate(roc(np.array([True, False, True, False]), np.array([4, 3, 2, 1])))
    0.5
    """
    return float(np.interp(1, curve.sum(axis=0), curve[0]))

"""Class balance by synthetic examples."""

import numpy as np

from ser_transfer.classify.linear import LinearSVM

NEIGHBOURS = 5


class SmoteSVM(LinearSVM):
    """A linear SVM whose smaller classes are first filled up with synthetic examples by SMOTE.

    SMOTE runs inside `fit`, so it sees only the training fold. It is skipped if a class has only
    one example. `LinearSVM` has the other settings and the attributes.

    Parameters
    ----------
    random_state : int
        The seed of the synthetic examples.

    References
    ----------
    Chawla et al. (2002).

    Examples
    --------
    >>> X, y = [[-2], [-1.5], [-1], [1], [2]], ["calm", "calm", "calm", "loud", "loud"]
    >>> SmoteSVM(C=10).fit(X, y).predict([[-1.5], [1.5]]).tolist()
    ['calm', 'loud']
    """

    random_state: int = 0

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        from imblearn.over_sampling import SMOTE

        counts = np.bincount(codes)
        if 1 < counts.min() < counts.max():
            neighbours = min(NEIGHBOURS, int(counts.min()) - 1)
            smote = SMOTE(k_neighbors=neighbours, random_state=self.random_state)
            class_means = np.bincount(codes, weights) / counts
            X, codes = smote.fit_resample(X, codes)
            weights = np.concatenate([weights, class_means[codes[len(weights) :]]])
        super()._fit(X, codes, weights, None)

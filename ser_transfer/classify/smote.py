"""Class balance by synthetic examples."""

import numpy as np

from ser_transfer.classify.linear import LinearSVM

NEIGHBOURS = 5


class SmoteSVM(LinearSVM):
    """The SVM after SMOTE (Chawla et al., 2002), which so sees only the training fold."""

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

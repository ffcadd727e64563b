"""The Fisher-kernel test of Campi's chapter 9."""

from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt

from ser_transfer.classify.ratio.fisher_bank import fit_bank
from ser_transfer.classify.ratio.glrt import LikelihoodRatioTest, Model, Modeller
from ser_transfer.classify.ratio.gp_algebra import deviance
from ser_transfer.dsp.arima import FULL_ORDER, REDUCED_ORDERS, fisher_scores, unit_differences


class FisherGLRT(LikelihoodRatioTest):
    """A likelihood ratio test on the Fisher scores of a bank of ARIMA models for each class.

    Mini-batches are differenced and scaled to unit RMS. The null class's bank chooses among 15
    orders; the other has ARIMA(3, 1, 3) with an intercept. Each class is then described by the mean
    and the Gram matrix of its training scores. The other settings and the fitted attributes are
    those of `LikelihoodRatioTest`.

    Parameters
    ----------
    batch : int
        The samples in a mini-batch, from 16 to 400.
    joint : bool
        If true, both classes judge the scores of both banks, which makes L a ratio of densities of
        one vector. If false, each judges its own bank's, as in the thesis.
    shrinkage : float
        How far each Gram matrix is drawn towards a multiple of the identity, from 1e-6 to 1.
    max_iter : int
        The most iterations of an ARIMA fit. Fits that do not converge are left out.

    References
    ----------
    Campi (2021), Eq 9.23.

    Examples
    --------
    It tells white noise from a random walk.

    >>> noise = np.random.default_rng(0).standard_normal((2, 7, 1000))
    >>> white, walks = noise[0], noise[1].cumsum(axis=1)
    >>> test = FisherGLRT().fit(np.r_[white[:6], walks[:6]], ["healthy"] * 6 + ["ill"] * 6)
    >>> test.predict([white[6], walks[6]]).tolist()
    ['healthy', 'ill']
    """

    batch: Annotated[int, Field(ge=16, le=400)] = 100
    joint: bool = True
    shrinkage: Annotated[float, Field(ge=1e-6, le=1)] = 0.1
    max_iter: PositiveInt = 200

    def _prepare(self, batches: np.ndarray) -> np.ndarray:
        return unit_differences(batches)

    def _modeller(self, series: np.ndarray, null: np.ndarray) -> Modeller:
        banks = [
            (own, fit_bank(series[own], orders, self.max_iter, self.cache))
            for own, orders in ((null, REDUCED_ORDERS), (~null, (FULL_ORDER,)))
        ]
        self.left_out_["fits that did not converge"] += sum(int(b.failures.sum()) for _, b in banks)
        sounding = series.any(axis=2)

        def model(seen: np.ndarray) -> Model:
            forms = np.vstack([bank.forms(seen[own], series.shape[2]) for own, bank in banks])
            scores = [
                fisher_scores(series[(seen & own)[:, None] & sounding], forms) for own, _ in banks
            ]
            # Scores have heavy tails, which arcsinh draws in beyond their median size.
            knee = _nonzero(np.median(np.abs(np.vstack(scores)), axis=0))
            vectors = [np.arcsinh(U / knee) for U in scores]
            spread = _nonzero(np.vstack(vectors).std(axis=0))
            return {
                "forms": forms / knee[:, None, None],
                "spread": spread,
                "means": [U.mean(axis=0) / spread for U in vectors],
                "grams": [np.cov(U / spread, rowvar=False, bias=True) for U in vectors],
            }

        return model

    def _ratio(self, model: Model, series: np.ndarray) -> np.ndarray:
        U = np.arcsinh(fisher_scores(series, model["forms"])) / model["spread"]
        parts = [np.s_[:]] * 2 if self.joint else [np.s_[:8], np.s_[8:]]
        null, other = (
            deviance((U - mean)[:, part], shrunk(gram[part, part], self.shrinkage))
            for part, mean, gram in zip(parts, model["means"], model["grams"], strict=True)
        )
        return other - null


def shrunk(gram: np.ndarray, shrinkage: float) -> np.ndarray:
    """Return the Gram matrix, shrunk towards a multiple of the identity (Eqs 9.21 and 9.22)."""
    return (1 - shrinkage) * gram + shrinkage * gram.diagonal().mean() * np.eye(len(gram))


def _nonzero(scales: np.ndarray) -> np.ndarray:
    return np.where(scales > 0, scales, 1)

"""Campi's Gaussian-process embedding (chapter 6), and the likelihood ratio test on it."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, get_args

import numpy as np
from pydantic import Field

from ser_transfer.classify.kernel.alignment import centred_alignment
from ser_transfer.classify.ratio.glrt import LikelihoodRatioTest, Model, Modeller
from ser_transfer.classify.ratio.gp_algebra import (
    MAX_LENGTH,
    conditional,
    deviance,
    log_likelihood,
    require_dense,
)
from ser_transfer.classify.ratio.gp_kernels import KERNELS, Family
from ser_transfer.classify.ratio.gp_tuning import best_aligned, gram, refined, scaled
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings

# The kernels are stationary, so longer stretches are tuned on in pieces.
TUNING_SPAN = 128
RIDGES = np.geomspace(1e-6, 100, 33)

Families = Annotated[tuple[Family, ...], Field(min_length=1)]
Ridge = Annotated[float, Field(ge=1e-10)]


class GaussianProcess(Settings):
    """A zero-mean stationary Gaussian process in white noise, which chooses its own kernel.

    Times count samples. Each family of kernels starts at the point of the grid that aligns best
    with the training covariance.

    Parameters
    ----------
    families : tuple of str
        The kernels to choose among: any of "squared_exponential", "rational_quadratic", "periodic",
        "locally_periodic" and "spectral_mixture".
    search : {"wide", "thesis"}
        The grid: every scale from a sample to the whole stretch, or that of Figures 4.4 and 4.5.
    refine : bool
        If true, each family's parameters then climb the likelihood, and the likeliest family wins.
        If false, the best aligned does. Alignment hardly sees the weak end of a spectrum, on which
        predictions depend.
    ridge : float or None
        The noise as a share of the variance. With None, the likeliest share is taken.

    Attributes
    ----------
    family_ : str
        The chosen family.
    parameters_ : list of float
        The arguments of that family's function in `gp_kernels`, after the lags.
    variance_ : float
        The factor on the kernel, which maximises the likelihood.
    noise_ : float
        The variance of the white noise.
    alignment_ : float
        The chosen kernel's centred alignment with the training covariance.

    References
    ----------
    Campi (2021), Eq 4.60 for alignment and Eq 6.15 for the likelihood.

    Examples
    --------
    A sine with a period of 8 samples correlates fully with itself 8 samples later.

    >>> process = GaussianProcess().fit(np.sin(2 * np.pi * np.arange(32) / 8))
    >>> same, later = process.kernel(np.array([0]), np.array([0, 8]))[0]
    >>> round(float(later / same), 2)
    1.0
    """

    learns = ["alignment_", "family_", "noise_", "parameters_", "variance_"]
    families: Families = get_args(Family)
    search: Literal["wide", "thesis"] = "wide"
    refine: bool = True
    ridge: Ridge | None = None

    def fit(self, stretches: np.ndarray) -> Self:
        """Choose the kernel, variance and noise for rows of evenly spaced samples."""
        target = _sample_covariance(stretches)
        aligned = best_aligned(target, self.families, self.search)
        ridges = RIDGES if self.ridge is None else np.array([self.ridge])
        fits = (
            [refined(target, candidate, ridges) for candidate in aligned]
            if self.refine
            else [scaled(target, aligned[0], ridges)]
        )
        _, best, self.variance_, self.noise_ = min(fits)
        self.family_, self.parameters_ = best[0], list(best[1])
        self.alignment_ = centred_alignment(gram(best, len(target)), target)
        return self

    def kernel(self, times: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Return the covariance without the noise, of shape (len(times), len(others))."""
        require_dense(max(len(times), len(others)))
        lags = np.subtract.outer(times, others, dtype=float)
        return self.variance_ * KERNELS[self.family_](lags, *self.parameters_)

    def covariance(self, times: np.ndarray) -> np.ndarray:
        """Return the covariance of observations at these times, with the noise (Eq 6.10)."""
        return self.kernel(times, times) + self.noise_ * np.eye(len(times))


def _sample_covariance(stretches: np.ndarray) -> np.ndarray:
    rows = np.atleast_2d(np.asarray(stretches, float))
    if rows.ndim > 2 or rows.shape[1] < 2 or not rows.any() or not np.isfinite(rows).all():
        raise UserError("A Gaussian process needs rows of finite samples that are not all zero.")
    span = min(rows.shape[1], TUNING_SPAN)
    # Pieces overlap where the span does not divide the length, so that every sample counts.
    starts = np.linspace(0, rows.shape[1] - span, -(-rows.shape[1] // span)).astype(int)
    pieces = rows[:, starts[:, None] + np.arange(span)].reshape(-1, span)
    return pieces.T @ pieces / len(pieces)


class Embedding(Settings):
    """Models a signal as a sum of independent Gaussian processes, one for each stream.

    Fit it to the signal for system model 1, to IMFs for 2, or to band-limited IMFs for 3.

    Parameters
    ----------
    process : GaussianProcess
        It is cloned for each stream, and never fitted itself.

    Attributes
    ----------
    components_ : list of GaussianProcess
        The fitted process of each stream.

    References
    ----------
    Campi (2021), Eqs 6.33, 6.34 and 6.37.

    Examples
    --------
    It recovers one of two tones from their sum.

    >>> times = np.arange(48)
    >>> fast, slow = np.sin(times), np.sin(times / 4)
    >>> embedding = Embedding().fit(np.array([fast, slow]))
    >>> mean, covariance = embedding.predict(times, fast + slow, times, streams=[0])
    >>> np.allclose(mean, fast, atol=0.1)
    True
    """

    learns = ["components_"]
    process: GaussianProcess = Field(default_factory=GaussianProcess)

    def fit(self, streams: np.ndarray) -> Self:
        """Fit a process to each stream.

        `streams` is (streams, samples), (segments, streams, samples), or one signal.
        """
        each = np.moveaxis(np.atleast_2d(streams), -2, 0)
        self.components_ = [self.process.clone().fit(rows) for rows in each]
        return self

    def covariance(self, times: np.ndarray) -> np.ndarray:
        """Return the covariance of the observed signal, which is the sum of its components'."""
        return sum(component.covariance(times) for component in self.components_)  # type: ignore[return-value]

    def log_likelihood(self, signal: np.ndarray) -> np.ndarray:
        """Return the log likelihood of a signal of successive samples, or of each row of them."""
        return log_likelihood(signal, self.covariance(np.arange(np.shape(signal)[-1])))

    def predict(
        self, times: np.ndarray, signal: np.ndarray, new: np.ndarray, streams: Sequence[int] = ()
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the noiseless signal's mean and covariance at the times `new`.

        `signal` holds the observations at `times`. If `streams` gives the indices of some
        components, only their sum is predicted.
        """
        if np.shape(signal) != np.shape(times):
            raise UserError(f"Give one sample for each of the {len(times)} times.")
        parts = [self.components_[stream] for stream in streams] or self.components_
        cross, prior = (np.sum([p.kernel(t, new) for p in parts], axis=0) for t in (times, new))
        return conditional(signal, self.covariance(times), cross, prior)


class GPGLRT(LikelihoodRatioTest):
    """A likelihood ratio test with a `GaussianProcess` for each class and stream.

    Mini-batches are scaled to unit RMS. The other settings and the fitted attributes are those of
    `LikelihoodRatioTest`.

    Parameters
    ----------
    batch : int
        The samples in a mini-batch, from 16 to 5,000.
    families, search, ridge
        They are passed to each `GaussianProcess`, which gives the choices.
    refine : bool
        If true, kernels climb the likelihood. If false, they are tuned by alignment alone, as in
        the thesis.
    differences : bool
        Whether to model the differences between successive samples. A signal that drifts needs
        this, or the drift fills its mini-batches.

    References
    ----------
    Campi (2021), Eq 6.45.

    Examples
    --------
    It tells white noise from a random walk.

    >>> noise = np.random.default_rng(0).standard_normal((2, 7, 320))
    >>> white, walks = noise[0], noise[1].cumsum(axis=1)
    >>> test = GPGLRT(batch=16, families=("squared_exponential",))
    >>> test = test.fit(np.r_[white[:6], walks[:6]], ["healthy"] * 6 + ["ill"] * 6)
    >>> test.predict([white[6], walks[6]]).tolist()
    ['healthy', 'ill']
    """

    option = "gp_glrt"
    batch: Annotated[int, Field(ge=16, le=MAX_LENGTH)] = 100
    families: Families = get_args(Family)
    search: Literal["wide", "thesis"] = "wide"
    refine: bool = False
    differences: bool = False
    ridge: Ridge | None = None

    def _prepare(self, batches: np.ndarray) -> np.ndarray:
        if self.differences:
            from ser_transfer.dsp.arima import unit_differences

            return unit_differences(batches)
        level = np.sqrt(np.square(batches, dtype=float).mean(axis=-1, keepdims=True))
        varies = np.ptp(batches, axis=-1, keepdims=True) > 0
        return np.divide(batches, level, out=np.zeros(batches.shape), where=varies)

    def _modeller(self, series: np.ndarray, null: np.ndarray) -> Modeller:
        process = GaussianProcess(
            families=self.families, search=self.search, refine=self.refine, ridge=self.ridge
        )
        sounding = series.any(axis=2)
        return lambda seen: {
            name: process.clone().fit(series[(seen & own)[:, None] & sounding])
            for name, own in (("null", null), ("other", ~null))
        }

    def _ratio(self, model: Model, series: np.ndarray) -> np.ndarray:
        times = np.arange(series.shape[1])
        null, other = (model[name].covariance(times) for name in ("null", "other"))
        return deviance(series, other) - deviance(series, null)

"""From a classifier's scores to class probabilities, against each speaker's ordinary voice."""

from typing import Any, Self

import numpy as np
import pandas as pd

from ser_transfer.core.stage import Settings
from ser_transfer.model.posterior import class_posteriors
from ser_transfer.model.priors import default_priors, ordinary_class
from ser_transfer.model.variety import robust_spread

# On another corpus, the classes' centres lie this much as far apart as on the source.
SEPARATION = 0.75
# Anger is often fainter than actors show it, and ordinary talk seldom strays towards it. So it has
# a second centre, this part of the way from ordinary speech, for this share of its turns.
FAINT, FAINT_SHARE = 0.6, 0.5
# Variances, in units of the source's within a speaker and class: of ordinary speech, of a speaker's
# baseline against that, and of a whole target's offset against that
NOISE, BASELINE, OFFSET = 0.45, 0.6, 0.3
# Ordinary talk runs from flat to lively, and so resembles these acted emotions. The standard
# deviations towards them, as parts of the way to their centres: of a turn, and of a target
MANNERS, TURN_MANNER, TARGET_MANNER = ("boredom", "calm", "happiness", "sadness"), 0.45, 0.5
# In seconds: a turn whose noise has twice the variance of a very long one's, and a usual turn
SHORT_SECONDS, USUAL_SECONDS = 0.5, 2.0
# What was expected counts as this many turns of the target.
PRIOR_TURNS = 20
# This part of the priors is spread equally: an emotion that the target lacked may still come.
SMOOTHING = 0.15
# On a varied target: the part of the priors that is spread equally, since a classifier's counts
# show its confusions too, and the offset's variance, since its own labels make it look too sure
VARIED_SMOOTHING, VARIED_OFFSET = 0.5, 1.5
# A missed outburst costs users more than a false alarm, so anger's odds are raised by this factor.
VIGILANCE = 8
# What was expected of a class's centre counts as this many of the target's labels.
CENTRE_LABELS = 3
ROUNDS = 12


class Calibration(Settings):
    """The map from a classifier's scores to class probabilities.

    It models each class's scores as a Gaussian about its centre, moved by the speaker's baseline,
    and works on the contrasts of the scores with the first class's. `turns` is a table with a row
    for each row of scores: its `seconds`, its `speaker` or "", the `voice` whose baseline it
    shares, and whether that voice may be a `crowd` of several people.

    Attributes
    ----------
    classes_, priors_ : ndarray of shape (classes,)
        The sorted labels, and their prior probabilities.
    shares_ : ndarray of shape (classes,), or None
        The classes' estimated shares of the target, if there is one.
    centres_ : ndarray of shape (centres, classes - 1)
        Each class's mean contrasts, and then those of faint anger.
    mixing_ : ndarray of shape (classes, centres)
        Each class's share at each centre.
    noise_, offset_ : ndarray of shape (classes - 1, classes - 1)
        The covariances of a turn, and of what is unknown of the target's offset.
    baselines_ : dict of str to ndarray
        The baselines of the target's named speakers.
    """

    learns = (
        "baselines_",
        "centres_",
        "classes_",
        "mixing_",
        "noise_",
        "offset_",
        "priors_",
        "shares_",
    )

    def _measure(self, scores: np.ndarray, turns: pd.DataFrame) -> None:
        """Estimate the classes' centres, and the covariance within a speaker and class."""
        self.classes_, codes = np.unique(turns["label"].to_numpy(str), return_inverse=True)
        points = _contrasts(scores)
        self.centres_, self.mixing_ = _means(points, codes), np.eye(len(self.classes_))
        residuals = points - self.centres_[codes]
        speakers = np.unique(turns["speaker"].to_numpy(str), return_inverse=True)[1]
        residuals -= _shrunk_means(residuals, speakers)[speakers]
        residuals /= np.sqrt(brevity(turns["seconds"].to_numpy()))[:, None]
        floor = 1e-4 * points.var(axis=0).mean() + 1e-12
        self.noise_ = residuals.T @ residuals / len(points) + floor * np.eye(points.shape[1])
        self.shares_: np.ndarray | None = None
        self.baselines_: dict[str, np.ndarray] = {}

    def fit(self, scores: np.ndarray, turns: pd.DataFrame) -> Self:
        """Learn from a source's turns, each with its `label`, that the classifier has not seen."""
        self._measure(scores, turns)
        centres, manners = self.centres_, np.zeros_like(self.noise_)
        if (ordinary := ordinary_class(self.classes_.tolist())) is not None:
            ways = (centres - centres[ordinary])[np.isin(self.classes_, MANNERS)]
            manners = ways.T @ ways
        self.centres_ = SEPARATION * centres + (1 - SEPARATION) * centres.mean(axis=0)
        if ordinary is not None and "anger" in self.classes_:
            self._add_faint_centre(self.classes_.tolist().index("anger"), ordinary)
        self.noise_ = NOISE * self.noise_ + TURN_MANNER**2 * manners
        self.offset_ = OFFSET * self.noise_ + TARGET_MANNER**2 * manners
        self.priors_ = self._vigilant(default_priors(self.classes_.tolist()))
        return self

    def _add_faint_centre(self, emotion: int, ordinary: int) -> None:
        faint = FAINT * self.centres_[emotion] + (1 - FAINT) * self.centres_[ordinary]
        self.centres_ = np.vstack([self.centres_, faint])
        self.mixing_ = np.c_[self.mixing_, FAINT_SHARE * self.mixing_[:, emotion]]
        self.mixing_[emotion, emotion] -= FAINT_SHARE

    def fit_varied(self, scores: np.ndarray, turns: pd.DataFrame) -> Self:
        """Learn from a target that shows every class, with the classifier's guess as `label`."""
        self._measure(scores, turns)
        self.offset_ = VARIED_OFFSET * self.noise_
        self.shares_ = np.mean(turns["label"].to_numpy(str)[:, None] == self.classes_, axis=0)
        self.priors_ = _smoothed(self.shares_, VARIED_SMOOTHING)
        return self

    def centre(self, scores: np.ndarray, shares: np.ndarray) -> Self:
        """Move the centres so that their mean under `shares` is that of the scores."""
        self.centres_ = (
            self.centres_ + _contrasts(scores).mean(axis=0) - shares @ self.mixing_ @ self.centres_
        )
        return self

    def widen(self, scores: np.ndarray) -> Self:
        """Raise the noise to the spread of a target that is mostly of one class."""
        root = np.linalg.cholesky(self.noise_)
        points = np.linalg.solve(root, _contrasts(scores).T)
        axes = np.linalg.eigh(np.atleast_2d(np.cov(points)))[1]
        spreads = np.array([robust_spread(values) for values in axes.T @ points]).clip(min=1)
        self.noise_ = (root @ axes * spreads**2) @ (root @ axes).T
        return self

    def adapt(
        self, scores: np.ndarray, turns: pd.DataFrame, expected: np.ndarray, fixed: bool = False
    ) -> Self:
        """Learn a target's offset, class shares and noise, and its speakers' baselines.

        Expectation maximisation starts from the `expected` shares, which may be `fixed`. The noise
        is estimated once, at the end: sooner, one wide class could swallow the others.
        """
        points, voices, start = _contrasts(scores), _voices(turns), self.centres_
        # How closely each voice's mean residual follows the target's offset
        trust = 1 / (BASELINE + 1 / np.bincount(voices, 1 / _noise(turns)))
        precision = np.linalg.inv(self.noise_)
        self.offset_ = np.linalg.inv(np.linalg.inv(self.offset_) + trust.sum() * precision)
        self.priors_, posteriors = expected, np.tile(expected @ self.mixing_, (len(points), 1))
        for _ in range(ROUNDS):
            pull = precision @ (trust @ _means(points - posteriors @ start, voices))
            self.centres_ = start + self.offset_ @ pull
            posteriors = self._given(turns, self._of_centres(scores, turns, self.priors_))
            if not fixed:
                counts = self._of_classes(posteriors).sum(axis=0) + PRIOR_TURNS * expected
                self.priors_ = counts / counts.sum()

        self.shares_ = self._of_classes(posteriors).mean(axis=0)
        if not fixed:
            self.priors_ = self._vigilant(_smoothed(self.priors_, SMOOTHING))
        residuals = points[:, None] - self.centres_
        weights = (
            self._of_centres(scores, turns, self.priors_) / (_noise(turns) + BASELINE)[:, None]
        )
        scatter = np.einsum("nk,nkd,nke->de", weights, residuals, residuals)
        self.noise_ = (scatter + PRIOR_TURNS * self.noise_) / (len(points) + PRIOR_TURNS)

        names, speakers = np.unique(turns["speaker"].to_numpy(str), return_inverse=True)
        means = _shrunk_means(points - posteriors @ self.centres_, speakers)
        known = (names != "") & (np.bincount(speakers) > 1 / BASELINE)
        self.baselines_ = dict(zip(names[known].tolist(), means[known], strict=True))
        return self

    def errors(self, scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Return what each row of scores lacks to lie at the main centre of its label."""
        lacking = self.centres_[np.searchsorted(self.classes_, labels)] - _contrasts(scores)
        return np.c_[np.zeros(len(scores)), lacking]

    def follow(self, scores: np.ndarray, labels: np.ndarray) -> Self:
        """Move each emotion's centres towards its labelled turns, which no score has seen.

        Ordinary speech stays, since all the unlabelled turns place it better.
        """
        members = labels[:, None] == self.classes_
        departures = _contrasts(scores) - members @ self.mixing_ @ self.centres_
        moves = members.T @ departures / (members.sum(axis=0)[:, None] + CENTRE_LABELS)
        if (ordinary := ordinary_class(self.classes_.tolist())) is not None:
            moves[ordinary] = 0
        self.centres_ = self.centres_ + (self.mixing_ > 0).T @ moves
        return self

    def predict_proba(
        self, scores: np.ndarray, turns: pd.DataFrame, priors: np.ndarray | None = None
    ) -> np.ndarray:
        """Return each turn's class probabilities, which depend on the turns of its voice only.

        Stated `priors` under which no class prevails are taken to hold for each voice.
        """
        varied = priors is not None and bool(priors.max() <= 0.5)
        priors = self.priors_ if priors is None else priors
        return self._of_classes(self._of_centres(scores, turns, priors, varied))

    def axes(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the offset's variances along axes on which the noise is white, and those axes."""
        whitening = np.linalg.inv(np.linalg.cholesky(self.noise_))
        variances, rotation = np.linalg.eigh(whitening @ self.offset_ @ whitening.T)
        return variances, rotation.T @ whitening

    def _given(self, turns: pd.DataFrame, of_centres: np.ndarray) -> np.ndarray:
        """Return the posteriors, with those of each turn that has a `label` kept to its class."""
        own = (turns["label"].to_numpy(str)[:, None] == self.classes_) @ self.mixing_
        kept = (own > 0) * (of_centres + 1e-300)
        totals = kept.sum(axis=1, keepdims=True)
        return np.divide(kept, totals, out=of_centres, where=totals > 0)

    def _vigilant(self, priors: np.ndarray) -> np.ndarray:
        raised = priors * np.where(self.classes_ == "anger", VIGILANCE, 1)
        return raised / raised.sum()

    def _of_classes(self, of_centres: np.ndarray) -> np.ndarray:
        return of_centres @ (self.mixing_ > 0).T

    def _of_centres(
        self, scores: np.ndarray, turns: pd.DataFrame, priors: np.ndarray, varied: bool = False
    ) -> np.ndarray:
        points = _contrasts(scores)
        if self.baselines_:
            for point, speaker in zip(points, turns["speaker"].tolist(), strict=True):
                point -= self.baselines_.get(speaker, 0)
        variances, axes = self.axes()
        residuals = np.einsum("nkd,ed->nke", points[:, None] - self.centres_, axes)
        return class_posteriors(
            residuals,
            _noise(turns),
            _voices(turns),
            BASELINE + variances,
            priors @ self.mixing_,
            varied,
        )


def _smoothed(shares: np.ndarray, part: float) -> np.ndarray:
    return (1 - part) * shares + part / len(shares)


def _contrasts(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores[:, 1:] - scores[:, :1], float)


def _voices(turns: pd.DataFrame) -> np.ndarray:
    return pd.factorize(turns["voice"])[0]


def brevity(seconds: Any) -> Any:
    """Return the variance of each turn's noise, relative to that of a turn of usual length."""
    return (1 + SHORT_SECONDS / seconds) / (1 + SHORT_SECONDS / USUAL_SECONDS)


def _noise(turns: pd.DataFrame) -> np.ndarray:
    """Return `brevity`, raised in a crowd, where each turn's speaker has their own baseline."""
    return brevity(turns["seconds"].to_numpy()) + BASELINE * turns["crowd"].to_numpy()


def _means(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return pd.DataFrame(points).groupby(groups).mean().to_numpy()


def _shrunk_means(residuals: np.ndarray, speakers: np.ndarray) -> np.ndarray:
    counts = np.bincount(speakers)[:, None]
    return _means(residuals, speakers) * counts / (counts + 1 / BASELINE)

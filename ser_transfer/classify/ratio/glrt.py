"""Campi's likelihood ratio test (Section 6.4), decided mini-batch by mini-batch on each stream."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from ser_transfer.classify.base import Classifier, Evidence
from ser_transfer.classify.folds import groups_of, inner_folds
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.scales import checked

Model = dict[str, Any]
# Builds the model of one stream from the segments that a mask selects
Modeller = Callable[[np.ndarray], Model]
SKIPPED = -1


class LikelihoodRatioTest(Classifier):
    """The base of two-class tests that decide on each mini-batch of a segment's waveforms.

    A row of `X` holds one segment's waveforms, stream after stream. The statistic L is twice the
    log likelihood ratio in favour of the null class, and a low L flags its mini-batch. The other
    class scores the flagged share and the null class scores `cutoff_`, so the mean scores of a
    speaker's segments decide on the speaker.

    `FisherGLRT` and `GPGLRT` supply the models, and each has an example.

    Parameters
    ----------
    batch : int
        The samples in a mini-batch, at least 16.
    false_alarms : float
        The share of the null class's mini-batches that are flagged on the inner folds.
    folds : int
        The number of inner folds, which set the thresholds and the cut-off.
    null_class : str
        The label of the null hypothesis' class.
    blocks : dict of str to (int, int), or None
        The start and stop of each stream's columns. With None, a run fills in the blocks of its
        features; otherwise a row is then one stream.

    Attributes
    ----------
    models_ : list of dict
        The model of both classes for each stream.
    thresholds_ : ndarray of shape (streams,)
        The L below which a mini-batch is flagged.
    cutoff_ : float
        The midpoint of the two classes' flagged shares on the inner folds.
    left_out_ : dict of str to int
        Counts of what training passed over, such as constant mini-batches.
    width_ : int
        The number of columns that it was fitted on.

    References
    ----------
    Campi (2021), Section 6.4.
    """

    learns = ["cutoff_", "left_out_", "models_", "thresholds_", "width_"]
    reads_waveforms: ClassVar[bool] = True
    batch: Annotated[int, Field(ge=16)] = 100
    false_alarms: Annotated[float, Field(gt=0, lt=1)] = 0.05
    folds: Annotated[int, Field(ge=2)] = 3
    null_class: str = "healthy"
    blocks: dict[str, tuple[int, int]] | None = None

    def _prepare(self, batches: np.ndarray) -> np.ndarray:
        """Return the mini-batches, which lie along the last axis, as the models see them.

        Constant ones become zeros.
        """
        raise NotImplementedError

    def _modeller(self, series: np.ndarray, null: np.ndarray) -> Modeller:
        """Do the work that all folds share, and return a function that builds a fold's model.

        `series` is (segments, mini-batches, samples), and `null` marks the null class's segments.
        """
        raise NotImplementedError

    def _ratio(self, model: Model, series: np.ndarray) -> np.ndarray:
        """Return L for each row of `series`, which is (mini-batches, samples)."""
        raise NotImplementedError

    def _fit(
        self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray, speakers: np.ndarray | None
    ) -> None:
        self.width_ = X.shape[1]
        if len(self.classes_) != 2 or self.null_class not in self.classes_.astype(str):
            raise UserError(
                f"The test sets {self.null_class} against one other class, and the classes are"
                f" {', '.join(map(str, self.classes_))}. Keep two, and name one as null_class."
            )
        if np.ptp(weights):
            raise UserError("The test takes no weights. Use adapter=none.")
        if np.bincount(codes).min() < 2:
            raise UserError("Setting the thresholds needs 2 training segments of each class.")
        null = self.classes_.astype(str)[codes] == self.null_class
        people, fold = groups_of(speakers, len(X)), inner_folds(codes, speakers, self.folds)

        self.left_out_: dict[str, int] = Counter()
        self.models_, held_out = [], []
        for stream in progress(self._spans(), "Modelling streams"):
            model, statistics = self._fit_stream(stream, self._series(X, stream), null, fold)
            self.models_.append(model)
            held_out.append(statistics)
        statistics = np.stack(held_out, axis=1)
        self.thresholds_ = np.nanquantile(statistics[null], self.false_alarms, axis=(0, 2))
        decisions = self._decide(statistics)
        heard = (decisions != SKIPPED).any(axis=(1, 2))
        shares = flagged_shares(decisions[heard]).mean(axis=1).data
        means = [
            _mean_of_speakers(shares[own], people[heard][own])
            for own in (null[heard], ~null[heard])
        ]
        self.cutoff_ = float(np.mean(means))

    def evidence(self, X: np.ndarray) -> Evidence:
        """Return L and the decision on it, each (segments, streams, mini-batches).

        A decision is 1 for flagged and 0 for not. A constant mini-batch is SKIPPED, with L NaN.
        """
        X, pairs = checked(X, self.width_), zip(self._spans(), self.models_, strict=True)
        statistics = np.stack([self._statistics(m, self._series(X, s)) for s, m in pairs], axis=1)
        by_row = {"statistics": statistics, "decisions": self._decide(statistics)}
        return Evidence(by_row, {"streams": np.array(self.streams)}, self.left_out_)

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        shares = flagged_shares(self.evidence(X).by_row["decisions"]).mean(axis=1)
        if silent := np.ma.count_masked(shares):
            raise UserError(
                f"{silent} of the segments are silent or constant, so nothing can be decided."
                " Leave them out, as protocol=rotation does."
            )
        return np.where(
            self.classes_.astype(str) == self.null_class, self.cutoff_, shares.data[:, None]
        )

    @property
    def streams(self) -> list[str]:
        """The names of the streams, in the order of `blocks`."""
        return [block.partition("/")[0] for block in self._spans()]

    def _spans(self) -> dict[str, tuple[int, int]]:
        return self.blocks or {"signal": (0, self.width_)}

    def _series(self, X: np.ndarray, stream: str) -> np.ndarray:
        start, stop = self._spans()[stream]
        count = (stop - start) // self.batch
        if not count:
            raise UserError(
                f"The test needs a mini-batch of {self.batch} samples in each stream."
                " Lower batch, or use longer segments."
            )
        return self._prepare(
            X[:, start : start + count * self.batch].reshape(len(X), count, self.batch)
        )

    def _fit_stream(
        self, stream: str, series: np.ndarray, null: np.ndarray, fold: np.ndarray
    ) -> tuple[Model, np.ndarray]:
        """Return the model, and each training mini-batch's L under a model that never saw it."""
        sounding = series.any(axis=2)
        self.left_out_["constant training mini-batches"] += int((~sounding).sum())
        if any(len(set(fold[own & series.any(axis=(1, 2))])) < 2 for own in (null, ~null)):
            raise UserError(
                f"The stream {stream} is silent or constant in most training segments of a class."
                " Check the recordings, or use other streams."
            )
        model, statistics = self._modeller(series, null), np.empty(sounding.shape)
        for held in np.unique(fold)[:, None] == fold:
            statistics[held] = self._statistics(model(~held), series[held])
        return model(np.ones(len(series), bool)), statistics

    def _statistics(self, model: Model, series: np.ndarray) -> np.ndarray:
        sounding = series.any(axis=2)
        statistics = np.full(sounding.shape, np.nan)
        statistics[sounding] = self._ratio(model, series[sounding])
        return statistics

    def _decide(self, statistics: np.ndarray) -> np.ndarray:
        flagged = statistics < self.thresholds_[:, None]
        return np.where(np.isnan(statistics), SKIPPED, flagged).astype(np.int8)


def flagged_shares(decisions: np.ndarray) -> np.ma.MaskedArray:
    """Return the share of mini-batches that are flagged, of shape (segments, streams).

    It is masked where every mini-batch was skipped.
    """
    return np.ma.masked_equal(decisions, SKIPPED).mean(axis=2)


def _mean_of_speakers(shares: np.ndarray, people: np.ndarray) -> float:
    return float(np.mean([shares[people == name].mean() for name in np.unique(people)]))

"""IS09's features by contour and functional, and which of them tell most about the classes."""

from collections import Counter

import numpy as np
from pydantic import PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.corpora import LabelScheme
from ser_transfer.report.drawing import panels
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import CorpusFigure, FigureContext, ThesisFigure

# Each kind, and the piece of a feature's name that marks it
KINDS = {
    "contour": {
        "MFCC": ["mfcc"],
        "RMS energy": ["RMSenergy"],
        "ZCR": ["zcr"],
        "voicing": ["voiceProb"],
        "F0": ["F0"],
    },
    "functional": {
        "mean": ["_amean"],
        "moments": ["_stddev", "_skewness", "_kurtosis"],
        "extremes": ["_max", "_min", "_range"],
        "regression": ["_linreg"],
    },
}
BINS = 10


class FeatureOverview(ThesisFigure):
    """Tabulates the number of IS09's features of each kind of contour and of functional."""

    def make(self, context: FigureContext) -> Table:
        pairs = Counter(zip(*(_kinds(context, view) for view in KINDS), strict=True))
        texts: dict[Place, str] = {
            ((contour,), (functional,)): str(pairs[contour, functional])
            for contour in KINDS["contour"]
            for functional in KINDS["functional"]
        }
        table = self.table(context, ["contour, with its delta"], texts)
        table.notes = [f"Counts of features; {pairs.total()} in all."]
        return table


class BestFeatures(CorpusFigure):
    """Shows the share of each kind among the `count` features of highest information gain."""

    schemes: dict[str, LabelScheme]
    count: PositiveInt = 50

    def make(self, context: FigureContext) -> Table:
        chosen = {"all features": np.arange(len(context.extractor.names))}
        for task, scheme in self.schemes.items():
            for name, reference in self.of.items():
                table = scheme.apply(context.library.load([reference]))
                gains = information_gain(context.features(table), table["label"].to_numpy(str))
                chosen[f"{task}, {name}"] = np.argsort(-gains, kind="stable")[: self.count]

        texts: dict[Place, str] = {}
        with context.figure((7.4, 3.6)) as canvas:
            for axes, view in zip(panels(canvas, 2, 2, sharey=True), KINDS, strict=True):
                kinds, left = _kinds(context, view), np.zeros(len(chosen))
                for kind in KINDS[view]:
                    shares = [100 * np.mean(kinds[columns] == kind) for columns in chosen.values()]
                    axes.barh(list(chosen), shares, left=left, label=kind, edgecolor="white")
                    left += shares
                    texts |= {
                        ((n,), (kind,)): f"{s:.0f}" for n, s in zip(chosen, shares, strict=True)
                    }
                axes.set(xlabel=f"share of each {view} (%)", xlim=(0, 100))
                axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, fontsize=8)
        return self.table(context, [f"% of the best {self.count}"], texts)


def information_gain(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return each column's information gain in bits, after cutting it into bins of equal counts."""
    from sklearn.metrics import mutual_info_score

    edges = np.quantile(X, np.arange(1, BINS) / BINS, axis=0)
    bins = (X[:, None] > edges).sum(axis=1)
    return np.array([mutual_info_score(labels, column) for column in bins.T]) / np.log(2)


def _kinds(context: FigureContext, view: str) -> np.ndarray:
    found = [
        next((kind for kind, marks in KINDS[view].items() if any(m in name for m in marks)), None)
        for name in context.extractor.names
    ]
    if None in found:
        raise UserError("This figure sorts IS09's features. Use features=is09.")
    return np.array(found)

"""IS09's features by contour and functional, and which of them tell most about the classes."""

from collections import Counter

import numpy as np
from pydantic import PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.corpora import LabelScheme
from ser_transfer.report.corpus_tables import CorpusExhibit
from ser_transfer.report.drawing import panels
from ser_transfer.report.exhibit import Exhibit, Studio
from ser_transfer.report.table import Place, Table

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


class FeatureOverview(Exhibit):
    def make(self, studio: Studio) -> Table:
        pairs = Counter(zip(*(_kinds(studio, view) for view in KINDS), strict=True))
        texts: dict[Place, str] = {
            ((contour,), (functional,)): str(pairs[contour, functional])
            for contour in KINDS["contour"]
            for functional in KINDS["functional"]
        }
        table = self.table(studio, ["contour, with its delta"], texts)
        table.notes = [f"Counts of features; {pairs.total()} in all."]
        return table


class BestFeatures(CorpusExhibit):
    """The share of each kind among the `count` features with the highest information gain."""

    schemes: dict[str, LabelScheme]
    count: PositiveInt = 50

    def make(self, studio: Studio) -> Table:
        chosen = {"all features": np.arange(len(studio.extractor.names))}
        for task, scheme in self.schemes.items():
            for name, reference in self.of.items():
                table = scheme.apply(studio.library.load([reference]))
                gains = information_gain(studio.features(table), table["label"].to_numpy(str))
                chosen[f"{task}, {name}"] = np.argsort(-gains, kind="stable")[: self.count]

        texts: dict[Place, str] = {}
        with studio.figure((7.4, 3.6)) as canvas:
            for axes, view in zip(panels(canvas, 2, 2, sharey=True), KINDS, strict=True):
                kinds, left = _kinds(studio, view), np.zeros(len(chosen))
                for kind in KINDS[view]:
                    shares = [100 * np.mean(kinds[columns] == kind) for columns in chosen.values()]
                    axes.barh(list(chosen), shares, left=left, label=kind, edgecolor="white")
                    left += shares
                    texts |= {
                        ((n,), (kind,)): f"{s:.0f}" for n, s in zip(chosen, shares, strict=True)
                    }
                axes.set(xlabel=f"share of each {view} (%)", xlim=(0, 100))
                axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, fontsize=8)
        return self.table(studio, [f"% of the best {self.count}"], texts)


def information_gain(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """In bits, for each column cut into bins of equal counts."""
    from sklearn.metrics import mutual_info_score

    edges = np.quantile(X, np.arange(1, BINS) / BINS, axis=0)
    bins = (X[:, None] > edges).sum(axis=1)
    return np.array([mutual_info_score(labels, column) for column in bins.T]) / np.log(2)


def _kinds(studio: Studio, view: str) -> np.ndarray:
    found = [
        next((kind for kind, marks in KINDS[view].items() if any(m in name for m in marks)), None)
        for name in studio.extractor.names
    ]
    if None in found:
        raise UserError("This figure sorts IS09's features. Use features=is09.")
    return np.array(found)

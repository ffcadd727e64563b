"""How long adapters take to fit, on this machine."""

import time

import numpy as np
from pydantic import PositiveInt

from ser_transfer.adapt import Adapter, Domain, SourceScaling
from ser_transfer.core.progress import progress
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext, ThesisFigure


class FitTimes(ThesisFigure):
    """Tabulates the seconds that each of `adapters` takes to fit, at each number of `hidden` units.

    It runs one fit at a time, once for each trial, with no cache.
    """

    source: str
    target: str
    adapters: dict[str, Adapter]
    hidden: list[PositiveInt]

    def corpora(self) -> list[str]:
        return [self.source, self.target]

    def make(self, context: FigureContext) -> Table:
        source, target = (
            Domain(context.features(context.library.load([c]))) for c in self.corpora()
        )
        scaling = SourceScaling()
        source, target = scaling.fit_scale(source, target), scaling.transform(target)

        def seconds(adapter: Adapter) -> float:
            start = time.perf_counter()
            adapter.fit_adapt(source, target)
            return time.perf_counter() - start

        texts: dict[Place, str] = {}
        for name, adapter in progress(self.adapters.items(), "Timing"):
            seconds(adapter.clone(hidden=self.hidden[0]))  # the libraries warm up
            for hidden in self.hidden:
                runs = [
                    seconds(adapter.clone(hidden=hidden, random_state=s)) for s in context.seeds
                ]
                texts[(str(hidden),), (name,)] = f"{np.mean(runs):.3f} ± {np.std(runs):.3f}"
        table = self.table(context, ["hidden units"], texts)
        table.notes = [
            f"Seconds a fit on this machine, mean ± standard deviation of {len(context.seeds)}"
            f" fits, with {len(source)} source and {len(target)} target utterances."
        ]
        return table

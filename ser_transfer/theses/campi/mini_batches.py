"""The test's decisions within single segments (Campi, Figure 9.10)."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from pydantic import Field

from ser_transfer.classify import LikelihoodRatioTest
from ser_transfer.classify.ratio.glrt import SKIPPED, flagged_shares
from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.rotation import Rotation
from ser_transfer.evaluation.speaker_decisions import sexes_and_pooled
from ser_transfer.features import EMDStreams
from ser_transfer.report.drawing import DECIBELS, draw_spectrogram
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext
from ser_transfer.theses.campi.cohort import CohortFigure

WINDOW_SECONDS = 0.006


class MiniBatchDecisions(CohortFigure):
    """Draws one test segment of each held-out speaker, with the decision on each mini-batch.

    It shows test segment number `segment` of the speakers of each sex's first fold. That is the
    rotation's own fold, so its fits are those in the cache.
    """

    protocol: Rotation
    test: LikelihoodRatioTest
    segment: Annotated[int, Field(ge=1)] = 1

    def make(self, context: FigureContext) -> Table:
        extractor = context.extractor
        if not isinstance(extractor, EMDStreams):
            raise UserError("The figure shows waveforms. Use features=emd_streams.")
        cases, names = pd.DataFrame(self._cases(context)), extractor.stream_names
        caption = (
            f"{self._caveat(context)} Under each spectrogram, a mini-batch is white if flagged as"
            f" ill, black if not, and grey if skipped. Levels span {DECIBELS} dB below each peak."
        )
        size = (max(6.5, 2.4 * len(cases)), 1.5 + 1.6 * len(names))
        with context.figure(size, caption) as canvas:
            heights = [7, 1] * len(names)
            grid = canvas.subplots(
                len(heights), len(cases), squeeze=False, sharex=True, height_ratios=heights
            )
            for column, (_, case) in zip(grid.T, cases.iterrows(), strict=True):
                streams = case["features"].reshape(len(names), -1)
                for k, name in enumerate(names):
                    above, strip = column[2 * k : 2 * k + 2]
                    draw_spectrogram(above, streams[k], extractor.rate, WINDOW_SECONDS)
                    above.set(ylabel=f"{name} (kHz)", xlabel="")
                    above.label_outer()
                    _draw_strip(strip, case["decisions"][k], self.test.batch / extractor.rate)
                about = f"{case['label']} {case['sex']}".strip()
                column[0].set_title(f"{case['speaker_name']}\n{about}")
                column[-1].set_xlabel("time (s)")
        texts: dict[Place, str] = {
            ((name,), (sex, str(label))): f"{100 * share:.0f}"
            for sex, rows in sexes_and_pooled(cases).items()
            for label, own in rows.groupby("label")
            for name, share in zip(names, _shares(own["decisions"]), strict=True)
        }
        table = self.table(context, ["stream"], texts)
        table.notes.insert(0, "Mini-batches flagged as ill in %, of the segments shown.")
        return table

    def _cases(self, context: FigureContext) -> Iterator[pd.Series]:
        recordings, protocol = self._recordings(context), self.protocol.clone(folds=1)
        source, target, _ = protocol.examples(recordings, recordings, context.seeds[0])
        for split in protocol.splits(source, target, np.random.default_rng(context.seeds[0])):
            train, tested = source.loc[split.train], target.loc[split.test]
            shown = tested[tested["rank"] == self.segment - 1].sort_values("label")
            if shown.empty:
                most = tested["rank"].max() + 1
                raise UserError(f"A speaker has {most} test segments. Lower figure.segment.")
            labels, speakers = (train[name].to_numpy(str) for name in ("label", "speaker"))
            test = self.test.clone(blocks=context.extractor.blocks).with_cache(context.cache)
            test.fit(context.features(train), labels, speakers=speakers)
            X = context.features(shown)
            for (_, row), x, decisions in zip(
                shown.iterrows(), X, test.evidence(X).by_row["decisions"], strict=True
            ):
                yield pd.Series({**row, "features": x, "decisions": decisions})


def _shares(decisions: pd.Series) -> np.ndarray:
    return flagged_shares(np.stack(list(decisions))).mean(axis=0).filled(np.nan)


def _draw_strip(axes: Axes, decisions: np.ndarray, seconds: float) -> None:
    shades = np.where(decisions == SKIPPED, 0.6, decisions)[None]
    extent = (0, len(decisions) * seconds, 0, 1)
    axes.imshow(shades, "gray", vmin=0, vmax=1, aspect="auto", extent=extent, interpolation="none")
    axes.set_yticks([])
    axes.spines[:].set_visible(True)

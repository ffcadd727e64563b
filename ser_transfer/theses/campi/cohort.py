"""Who speaks in a corpus of patients and controls (Campi, Figures 9.1-9.3)."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.corpora.utterances import load_speakers
from ser_transfer.evaluation.rotation import Rotation
from ser_transfer.evaluation.segments import SPAN, sounding_segments
from ser_transfer.evaluation.speaker_decisions import sexes_and_pooled
from ser_transfer.features import EMDStreams
from ser_transfer.report.drawing import COLOURS, colours_of, draw_legend, panels
from ser_transfer.report.speaker_files import caveat
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext, ThesisFigure

RATE, LENGTH = EMDStreams.rate, EMDStreams.length
# MDVR-KCL's names end in the Hoehn and Yahr stage, UPDRS II-5 and UPDRS III-18.
UPDRS = r"ID\d+_?pd_\d+_(\d+)_\d+\.\w+$"
UNRATED = "UPDRS II-5 is read from MDVR-KCL's file names; other patients are shown as one group."


class CohortFigure(ThesisFigure):
    """The base of figures of one `corpus`, in which each speaker has one label."""

    corpus: str

    def corpora(self) -> list[str]:
        return [self.corpus]

    def _recordings(self, context: FigureContext) -> pd.DataFrame:
        """Return the recordings, with a column `stage`: a patient's UPDRS II-5, or the label."""
        table = load_speakers(context.library, [self.corpus])
        table = table[(table["label"] != "") & (table["speaker"] != "")]
        if table.empty or table.groupby("speaker")["label"].nunique().max() > 1:
            raise UserError(
                f"The figure needs named speakers with one label each, and {self.corpus} has none"
                " or mixes them. Give a manifest with path, speaker, sex and label."
            )
        scores = table["path"].str.extract(UPDRS)[0]
        table = table.assign(stage=("UPDRS " + scores).fillna(table["label"]))
        return table.sort_values(["label", "stage", "speaker"])

    def _caveat(self, context: FigureContext) -> str:
        sexed = bool((self._recordings(context)["sex"] != "").any())
        notice = context.library.corpus(self.corpus).notice
        return caveat(self.corpus + f", {notice.rstrip('.')}" if notice else self.corpus, sexed)

    def table(
        self, context: FigureContext, labels: Sequence[str], texts: Mapping[Place, str]
    ) -> Table:
        table = super().table(context, labels, texts)
        table.notes.append(self._caveat(context))
        return table


def loud_segment(recording: pd.Series) -> np.ndarray:
    """Return the segment at the upper decile of level, which is voiced speech and no stray bang."""
    path, start, end = recording[SPAN]
    x = load_audio(path, RATE, start, end)
    segments = x[: len(x) // LENGTH * LENGTH].reshape(-1, LENGTH).astype(float)
    segments = segments[np.ptp(segments, axis=1) > 0]
    if not len(segments):
        raise UserError(f"{path} has no {LENGTH / RATE:.2f} s of sound. Replace or remove it.")
    return segments[segments.var(axis=1).argsort()[len(segments) * 9 // 10]]


class SpeakerCounts(CohortFigure):
    """Counts the speakers by sex and `by` their label or stage, except the labels in `without`."""

    by: Literal["label", "stage"] = "label"
    without: list[str] = Field(default_factory=list)

    def make(self, context: FigureContext) -> Table:
        speakers = self._recordings(context).drop_duplicates("speaker")
        groups = sexes_and_pooled(speakers[~speakers["label"].isin(self.without)])
        levels = list(groups["pooled"][self.by].unique())
        if not levels:
            raise UserError(
                f"{self.corpus} has only {', '.join(self.without)} speakers. Add others."
            )
        caption = f"{self._caveat(context)} {UNRATED if self.by == 'stage' else ''}"
        texts: dict[Place, str] = {}
        with context.figure((7, 3.2), caption) as canvas:
            places = panels(canvas, len(levels), len(levels), sharey=True)
            for axes, level in zip(places, levels, strict=True):
                counts = {sex: (rows[self.by] == level).sum() for sex, rows in groups.items()}
                colours = [*COLOURS[4 : 3 + len(counts)], "0.5"]
                axes.bar_label(axes.bar(list(counts), list(counts.values()), 0.7, color=colours))
                axes.set(title=level, ymargin=0.1)
                axes.locator_params("y", integer=True)
                texts |= {((level,), (sex,)): str(count) for sex, count in counts.items()}
            places[0].set_ylabel("speakers")
        return self.table(context, [self.by], texts)


class SegmentCounts(CohortFigure):
    """Counts the segments that `protocol` can draw on, with a bar for each speaker."""

    protocol: Rotation

    def make(self, context: FigureContext) -> Table:
        recordings, protocol = self._recordings(context), self.protocol
        onsets, silent = sounding_segments(recordings, protocol.seconds, protocol.silence_db)
        counts = recordings.merge(onsets, how="left", on=SPAN).groupby("speaker")["onset"].count()
        speakers = recordings.drop_duplicates("speaker").join(counts.rename("count"), on="speaker")
        groups, colours = sexes_and_pooled(speakers), colours_of(speakers["stage"])
        caption = (
            f"{self._caveat(context)} Segments last {protocol.seconds:g} s, and {silent:,} silent"
            f" ones are left out. The dashed line marks the fewest. {UNRATED}"
        )
        texts: dict[Place, str] = {}
        with context.figure((8, 1.2 + 1.7 * len(groups)), caption) as c:
            for axes, (sex, rows) in zip(panels(c, len(groups), 1), groups.items(), strict=True):
                x = np.arange(len(rows))
                axes.bar(x, rows["count"], color=list(rows["stage"].map(colours)))
                axes.axhline(rows["count"].min(), color="black", linestyle="--", linewidth=0.8)
                axes.set_xticks(x, rows["speaker_name"], rotation=90, fontsize=7)
                axes.set(title=sex, ylabel="segments", xmargin=0.01)
                summary = {"speakers": "size", "fewest": "min", "median": "median", "most": "max"}
                texts |= {((sex,), (k,)): f"{rows['count'].agg(f):g}" for k, f in summary.items()}
            draw_legend(c, colours)
        return self.table(context, ["sex"], texts)

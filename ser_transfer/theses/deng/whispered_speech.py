"""Normal speech beside whispered speech."""

from itertools import product

import numpy as np
import pandas as pd

from ser_transfer.audio import load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.report.drawing import draw_spectrogram
from ser_transfer.theses.base import FigureContext, ThesisFigure

RATE = 16_000
CONDITIONS = ("normal", "whispered")


class NormalAndWhispered(ThesisFigure):
    """Draws waveforms and spectrograms of normal speech beside those of whispered speech.

    It takes one woman's and one man's first utterance of each of `emotions`.
    """

    corpus: str
    emotions: list[str]

    def corpora(self) -> list[str]:
        return [self.corpus]

    def make(self, context: FigureContext) -> None:
        table = context.library.load([self.corpus])
        speakers = _two_speakers(table)
        cases = list(product(self.emotions, speakers))
        with context.figure((9, 2.5 * len(self.emotions) + 0.5)) as canvas:
            shape = (2 * len(self.emotions), 2 * len(speakers))
            grid = canvas.subplots(*shape, height_ratios=[1, 2] * len(self.emotions), sharey="row")
            places = zip(grid[::2].ravel(), grid[1::2].ravel(), strict=True)
            for ((emotion, speaker), condition), (top, bottom) in zip(
                product(cases, CONDITIONS), places, strict=True
            ):
                signal = _first(table, label=emotion, speaker=speaker, condition=condition)
                top.plot(np.arange(len(signal)) / RATE, signal / np.abs(signal).max(), lw=0.4)
                top.set(title=f"{emotion}, {speakers[speaker]}, {condition}", xticks=[], yticks=[])
                top.margins(x=0)
                top.spines[:].set_visible(False)
                draw_spectrogram(bottom, signal, RATE)
            for axes in grid[1::2, 1:].ravel():
                axes.set_ylabel("")


def _two_speakers(table: pd.DataFrame) -> dict[str, str]:
    """Return two speakers, of different sexes if those are known, each with a caption."""
    by_sex = table[table["sex"] != ""].sort_values("sex", kind="stable").drop_duplicates("sex")
    if len(by_sex) >= 2:
        return dict(zip(by_sex["speaker"][:2], by_sex["sex"][:2], strict=True))
    return {speaker: f"speaker {speaker}" for speaker in table["speaker"].unique()[:2]}


def _first(table: pd.DataFrame, **wanted: str) -> np.ndarray:
    """Return the first utterance with these column values, without the silence at its ends."""
    rows = table[(table[list(wanted)] == pd.Series(wanted)).all(axis=1)]
    if rows.empty:
        listed = ", ".join(f"{column} {value}" for column, value in wanted.items())
        raise UserError(f"The figure needs an utterance with {listed}. Check the manifest.")
    path, start, end = rows.iloc[0][["path", "start", "end"]]
    signal = load_audio(path, RATE, start, end)
    loud = np.flatnonzero(np.abs(signal) >= 0.02 * np.abs(signal).max())
    return signal[max(loud[0] - RATE // 10, 0) : loud[-1] + RATE // 10]

"""Pictures of single utterances and their EMD streams (Campi, Figures 8.3-8.7 and A3-A6)."""

from itertools import product
from typing import Annotated, Literal

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from pydantic import Field, PositiveFloat, PositiveInt

from ser_transfer.audio import audio_info, load_audio
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings
from ser_transfer.dsp.families import BANDS, COEFFICIENTS, FAMILIES, FLOOR
from ser_transfer.dsp.filterbanks import mel_bank
from ser_transfer.dsp.spectra import EMPHASIS
from ser_transfer.emd import EMD, STREAMS
from ser_transfer.features import Series
from ser_transfer.report.drawing import DECIBELS, draw_spectrogram, panels
from ser_transfer.theses.base import FigureContext, ThesisFigure
from ser_transfer.theses.campi.members import STREAM_NAMES

Streams = Annotated[
    list[Literal["raw", "imf1", "imf2", "imf3", "last", "residual"]], Field(min_length=1)
]
NAMES = STREAM_NAMES | {"raw": "signal", "residual": "residual"}
# stream -> span -> each bin's frequency, and the (filters, bins) of weighted magnitudes
Spectra = dict[str, dict[str, tuple[np.ndarray, np.ndarray]]]


class Voice(Settings):
    """Names the first utterance with `label` in `corpus`.

    It is trimmed, and band-passed if `band` gives two edges in Hz.
    """

    corpus: str
    label: str = "genuine"
    band: tuple[float, float] | None = None

    def streams(self, context: FigureContext) -> tuple[dict[str, np.ndarray], int]:
        """Return the signal as "raw" with its EMD streams, and their rate: the recording's own."""
        table = context.library.load([self.corpus])
        rows = table[table["label"] == self.label]
        if rows.empty:
            raise UserError(f"The figure needs a {self.label} utterance. Add one to {self.corpus}.")
        path, start, end = rows.iloc[0][["path", "start", "end"]]
        rate = audio_info(path).rate
        signal = Series(rate=rate, band=self.band).conditioned(load_audio(path, rate, start, end))
        return {"raw": signal} | dict(zip(STREAMS, EMD().streams(signal), strict=True)), rate


class FilterBanks(ThesisFigure):
    """Draws the filter bank of each cepstral family, as the features use it."""

    families: list[Literal["mfcc", "lfcc", "imfcc", "bfcc", "gfcc", "ngcc", "plp", "rplp"]]
    rate: PositiveInt = 44_100

    def make(self, context: FigureContext) -> None:
        hertz, count = np.linspace(0, self.rate / 2, 4097), len(self.families)
        with context.figure((7, 1 + 1.5 * count)) as canvas:
            for axes, name in zip(
                panels(canvas, count, 1, sharex=True), self.families, strict=True
            ):
                axes.plot(hertz / 1000, FAMILIES[name].bank(hertz).T, linewidth=0.7)
                axes.set(title=name.upper(), ylabel="weight", xlim=(0, self.rate / 2000))
                axes.set_ylim(bottom=0)
            axes.set_xlabel("frequency (kHz)")


class Spectrograms(ThesisFigure):
    """Draws spectrograms up to `top` kHz, in a row for each voice and a column for each stream."""

    voices: Annotated[dict[str, Voice], Field(min_length=1)]
    streams: Streams = Field(default=["raw"])
    top: PositiveFloat | None = None
    waveform: bool = False

    def corpora(self) -> list[str]:
        return [voice.corpus for voice in self.voices.values()]

    def make(self, context: FigureContext) -> None:
        columns, parts = len(self.streams), 2 if self.waveform else 1
        size = (
            max(6.5, 2.1 * columns + 1),
            0.9 + (2.5 if self.waveform else 1.6) * len(self.voices),
        )
        caption = "Levels are relative to each panel's peak."
        with context.figure(size, caption) as canvas:
            heights = [1, 2][-parts:] * len(self.voices)
            grid = canvas.subplots(len(heights), columns, squeeze=False, height_ratios=heights)
            loaded = {name: voice.streams(context) for name, voice in self.voices.items()}
            for (row, name), (column, stream) in product(
                enumerate(loaded), enumerate(self.streams)
            ):
                signal, rate = loaded[name][0][stream], loaded[name][1]
                first, axes = grid[parts * row, column], grid[parts * (row + 1) - 1, column]
                first.set_title(name if self.streams == ["raw"] else f"{name}, {NAMES[stream]}")
                if self.waveform:
                    first.plot(np.arange(len(signal)) / rate, signal, linewidth=0.4)
                    first.set(ylabel="amplitude", xticks=[], xlim=(0, len(signal) / rate))
                draw_spectrogram(axes, signal, rate)
                axes.set_ylim(0, min(self.top or np.inf, rate / 2000))
                axes.set_xlabel("time (s)" if row == len(loaded) - 1 else "")
                axes.set_ylabel("kHz" if column == 0 else "")
            canvas.colorbar(
                ScalarMappable(Normalize(-DECIBELS, 0), "magma"), ax=grid, label="dB", aspect=35
            )


class MelEnergies(ThesisFigure):
    """Draws the terms of Eq 8.3 for each stream, over the utterance and windows of `seconds`.

    `summed` shows the logarithm of each filter's sum, in the windows only. Otherwise it shows the
    weighted spectra of the first 12 filters.
    """

    voice: Voice
    streams: Streams
    summed: bool
    seconds: Annotated[float, Field(ge=0.02)] = 0.2
    windows: PositiveInt = 6

    def corpora(self) -> list[str]:
        return [self.voice.corpus]

    def make(self, context: FigureContext) -> None:
        signals, rate = self.voice.streams(context)
        size = min(round(self.seconds * rate), len(signals["raw"]))
        starts = range(0, len(signals["raw"]) - size + 1, size)[: self.windows]
        spans = {"whole": slice(None)} | {
            f"{start / rate:.1f}–{(start + size) / rate:.1f} s": slice(start, start + size)
            for start in starts
        }
        spectra = {
            NAMES[stream]: {
                name: _weighted(signals[stream][at], rate) for name, at in spans.items()
            }
            for stream in self.streams
        }
        (self._draw_sums if self.summed else self._draw_spectra)(context, spectra)

    def _draw_sums(self, context: FigureContext, spectra: Spectra) -> None:
        size = (8, 0.8 + 1.9 * -(-len(spectra) // 2))
        with context.figure(size) as canvas:
            for axes, stream in zip(panels(canvas, len(spectra), 2), spectra, strict=True):
                for name, (_, bands) in list(spectra[stream].items())[1:]:
                    levels = np.log10(bands.sum(axis=1).clip(min=FLOOR))
                    axes.plot(np.arange(BANDS) + 1, levels, linewidth=1, label=name)
                axes.set(title=stream, xlabel="mel filter", ylabel="log10 of its sum")
            canvas.legend(*axes.get_legend_handles_labels(), loc="outside right center")

    def _draw_spectra(self, context: FigureContext, spectra: Spectra) -> None:
        caption = f"The magnitude spectrum under each of the first {COEFFICIENTS} mel filters."
        columns = len(next(iter(spectra.values())))
        size = (2 + 1.3 * columns, 1 + 1.5 * len(spectra))
        with context.figure(size, caption) as canvas:
            widths = [2.5] + [1] * (columns - 1)
            grid = canvas.subplots(
                len(spectra), columns, squeeze=False, sharex=True, width_ratios=widths
            )
            for row, (stream, pieces) in zip(grid, spectra.items(), strict=True):
                for axes, (name, (hertz, bands)) in zip(row, pieces.items(), strict=True):
                    used = slice(np.flatnonzero(bands[COEFFICIENTS - 1]).max(initial=1) + 2)
                    axes.plot(hertz[used] / 1000, bands[:COEFFICIENTS, used].T, linewidth=0.5)
                    axes.set_title(name if axes in grid[0] else "")
                    axes.set_xlabel("kHz" if axes in grid[-1] else "")
                    axes.tick_params(labelsize=7)
                row[0].set_ylabel(stream)


def _weighted(signal: np.ndarray, rate: int) -> tuple[np.ndarray, np.ndarray]:
    emphasised = signal - EMPHASIS * np.r_[0, signal[:-1]]
    hertz = np.fft.rfftfreq(len(signal), 1 / rate)
    magnitudes = np.abs(np.fft.rfft(emphasised * np.hamming(len(signal))))
    return hertz, mel_bank(hertz, BANDS) * magnitudes

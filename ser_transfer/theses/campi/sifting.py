"""EMD at work on formulas (Campi, Figures 3.1-3.9)."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

import numpy as np
from numpy import cos, exp, pi, sin
from pydantic import Field, PositiveInt

from ser_transfer.emd import EMD, analytic_signal, envelopes_of, instantaneous_frequency
from ser_transfer.report.drawing import COLOURS, panels
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext, ThesisFigure

RATE = 500


class Formula(NamedTuple):
    """A test signal that is a sum of known terms."""

    text: str
    seconds: float
    terms: Callable[[np.ndarray], list[np.ndarray]]  # from fast to slow

    @property
    def times(self) -> np.ndarray:
        """The times of the samples, in seconds."""
        return np.arange(round(self.seconds * RATE)) / RATE

    @property
    def signal(self) -> np.ndarray:
        """The sum of the terms at those times."""
        return np.sum(self.terms(self.times), axis=0)

    @property
    def caption(self) -> str:
        """A sentence that gives the formula and the sample rate."""
        return f"The signal is {self.text}, sampled at {RATE} Hz."


FORMULAS = {
    "cosine": Formula("cos 2πt", 10, lambda t: [cos(2 * pi * t)]),
    "swelling": Formula(
        "(1 − 0.6 cos 0.2πt) cos 2πt",
        10,
        lambda t: [(1 - 0.6 * cos(pi * t / 5)) * cos(2 * pi * t)],
    ),
    "two_tones": Formula("sin 4πt + sin 10πt", 2.3, lambda t: [sin(10 * pi * t), sin(4 * pi * t)]),
    "switch": Formula(
        "sin 4πt until t = 2, and then sin 15πt",
        4,
        lambda t: [sin(np.where(t <= 2, 4, 15) * pi * t)],
    ),
    "growing": Formula("exp(t) sin πt", 4, lambda t: [exp(t) * sin(pi * t)]),
    "burst": Formula(
        "sin 8πt, five times as loud from t = 1 to 1.5",
        2.5,
        lambda t: [np.where((t > 1) & (t < 1.5), 5, 1) * sin(8 * pi * t)],
    ),
    "three_tones": Formula(
        "sin πt + sin 6πt + sin 8πt + 0.5t",
        2.6,
        lambda t: [sin(8 * pi * t), sin(6 * pi * t), sin(pi * t), t / 2],
    ),
}
Name = Literal["cosine", "swelling", "two_tones", "switch", "growing", "burst", "three_tones"]
Variants = Annotated[dict[str, EMD], Field(min_length=1)]


class Sifts(ThesisFigure):
    """Draws the envelopes and their mean in the first `sifts` sifts of each variant (Eq 3.5)."""

    formula: Name
    variants: Variants
    sifts: Annotated[int, Field(ge=1, le=12)] = 1
    columns: PositiveInt = 3

    def make(self, context: FigureContext) -> Table:
        formula, count = FORMULAS[self.formula], len(self.variants) * self.sifts
        columns, t = min(self.columns, count), formula.times
        texts: dict[Place, str] = {}
        size = (8, 1.2 + 1.9 * -(-count // columns))
        with context.figure(size, formula.caption) as canvas:
            places = iter(panels(canvas, count, columns))
            for name, emd in self.variants.items():
                mode = formula.signal
                for sift, axes in zip(range(1, self.sifts + 1), places, strict=False):
                    upper, lower = envelopes_of(mode, emd.envelope, emd.boundary)
                    mean = (upper + lower) / 2
                    # An envelope meets the samples at its knots, so rounding must not count.
                    outside = np.maximum(mode - upper, lower - mode) > 1e-3 * np.ptp(mode)
                    axes.plot(t, mode, color="0.2", linewidth=1, label="signal")
                    axes.plot(t, upper, t, lower, color=COLOURS[0], linewidth=1)
                    axes.lines[-1].set_label("envelopes")
                    axes.plot(t, mean, "--", color=COLOURS[1], label="their mean")
                    escaped = np.where(outside, mode, np.nan)
                    axes.plot(t, escaped, color=COLOURS[3], linewidth=2.5, label="outside them")
                    title = f"{name}, sift {sift}" if self.sifts > 1 else name
                    axes.set(title=title, xlabel="time (s)")
                    row = (name, str(sift))
                    texts[row, ("RMS of the mean",)] = f"{_rms(mean):.3f}"
                    texts[row, ("samples outside %",)] = f"{100 * outside.mean():.1f}"
                    mode = mode - mean
            canvas.legend(*axes.get_legend_handles_labels(), loc="outside right center")
        return self.table(context, ["variant", "sift"], texts)


class Decompositions(ThesisFigure):
    """Draws a formula's IMFs and residue, in a column for each variant of EMD.

    `terms` draws the formula's terms behind the IMFs that should equal them, and `frequencies` adds
    the instantaneous frequencies of that many IMFs.
    """

    formula: Name
    variants: Variants
    terms: bool = False
    frequencies: Annotated[int, Field(ge=0)] = 0

    def make(self, context: FigureContext) -> Table:
        formula = FORMULAS[self.formula]
        t = formula.times
        terms = formula.terms(t) if self.terms else []
        found = [emd.decompose(formula.signal) for emd in self.variants.values()]
        counts = [int(rows[:-1].any(axis=1).sum()) for rows in found]
        names = ["signal", *(f"IMF {k + 1}" for k in range(max(counts))), "residue"]
        heights = [1] * len(names) + ([2] if self.frequencies else [])
        caption = f"{formula.caption} Its terms are dashed." if self.terms else formula.caption
        texts: dict[Place, str] = {}
        with context.figure((8, 1 + 0.8 * sum(heights)), caption) as c:
            grid = c.subplots(
                len(heights), len(found), sharex=True, sharey="row", squeeze=False,
                height_ratios=heights,
            )  # fmt: skip
            for column, name, rows, count in zip(grid.T, self.variants, found, counts, strict=True):
                column[0].plot(t, formula.signal, color="0.2", linewidth=1)
                column[len(names) - 1].plot(t, rows[-1], color="0.2", linewidth=1)
                texts[(name,), ("IMFs",)] = str(count)
                for k, imf in enumerate(rows[:count]):
                    column[k + 1].plot(t, imf, color=COLOURS[k % len(COLOURS)], linewidth=1)
                    if k < len(terms):
                        column[k + 1].plot(t, terms[k], "--", color="0.2", linewidth=0.7)
                        texts[(name,), (f"RMS error of IMF {k + 1}",)] = (
                            f"{_rms(imf - terms[k]):.3f}"
                        )
                    if k < self.frequencies:
                        column[-1].plot(t, instantaneous_frequency(imf, RATE), linewidth=1)
                        column[-1].set_ylim(0, 12)
                column[0].set_title(name if len(found) > 1 else "")
                column[-1].set_xlabel("time (s)")
            for axes, name in zip(grid[:, 0], [*names, "frequency (Hz)"], strict=False):
                axes.set_ylabel(name)
            c.align_ylabels()
        return self.table(context, ["variant"], texts)


class Argand(ThesisFigure):
    """Draws the analytic signals (Eq 3.10) of the first IMF and the strongest Fourier harmonic."""

    formulas: Annotated[list[Name], Field(min_length=1)]

    def make(self, context: FigureContext) -> None:
        curves = {}
        for formula in (FORMULAS[name] for name in self.formulas):
            spectrum = np.fft.rfft(formula.signal)
            peak = np.abs(spectrum).argmax()
            harmonic = np.fft.irfft(spectrum * (np.arange(len(spectrum)) == peak))
            curves[f"{formula.text}: IMF 1"] = EMD().decompose(formula.signal)[0]
            curves[f"{formula.text}: harmonic {peak}"] = harmonic
        with context.figure((6.5, 0.5 + 1.5 * len(curves))) as canvas:
            places = panels(canvas, len(curves), 2, sharex=True, sharey=True)
            for axes, (name, curve) in zip(places, curves.items(), strict=True):
                z = analytic_signal(curve)
                axes.plot(z.real, z.imag, linewidth=0.8)
                axes.set(title=name, xlabel="real part", ylabel="imaginary part", aspect=1)


def _rms(x: np.ndarray) -> float:
    return float(np.sqrt(np.square(x).mean()))

"""Gaussian processes at work: kernels, covariances and prediction (Campi, 4.10, 6 and 9.3.4)."""

import inspect
from collections import Counter
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from pydantic import Field, PositiveFloat, PositiveInt
from scipy.linalg import toeplitz

from ser_transfer.classify import Embedding, GaussianProcess
from ser_transfer.classify.ratio.gp_kernels import KERNELS, Family
from ser_transfer.core.errors import UserError
from ser_transfer.emd import EqualCounts, decompose
from ser_transfer.evaluation.speaker_decisions import sexes_and_pooled
from ser_transfer.report.drawing import COLOURS, colours_of, panels
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import FigureContext, ThesisFigure
from ser_transfer.theses.campi.cohort import LENGTH, RATE, CohortFigure, loud_segment

POINTS, BATCH, TRACES = 600, 100, 4


class Grams(ThesisFigure):
    """Draws each family's Gram matrix at each of its lists of parameters, on times from 0 to 1."""

    kernels: Annotated[dict[Family, list[list[PositiveFloat]]], Field(min_length=1)]
    columns: PositiveInt = 4
    caption: str = ""

    def make(self, context: FigureContext) -> None:
        grams = {}
        for family, points in self.kernels.items():
            _, *names = inspect.signature(KERNELS[family]).parameters
            for point in points:
                if len(point) != len(names):
                    raise UserError(f"Give {family} one number for each of: {', '.join(names)}.")
                values = "\n".join(f"{n} {value:g}" for n, value in zip(names, point, strict=True))
                lags = np.linspace(0, 1, POINTS)
                grams[f"{_spaced(family)}\n{values}"] = toeplitz(KERNELS[family](lags, *point))
        size = (8, 1 + (6.2 / self.columns + 0.5) * -(-len(grams) // self.columns))
        with context.figure(size, self.caption) as canvas:
            places = panels(canvas, len(grams), self.columns, sharex=True, sharey=True)
            for axes, (name, gram) in zip(places, grams.items(), strict=True):
                image = _draw_matrix(axes, gram, 1)
                axes.set_title(name, fontsize=7 if self.columns > 4 else 9)
            canvas.colorbar(image, ax=places, label="covariance", shrink=0.7, aspect=30)


class Covariances(CohortFigure):
    """Draws the covariance of mini-batches above the RBF kernel that aligns best with it.

    Each speaker gives one segment.
    """

    def make(self, context: FigureContext) -> Table:
        speakers = self._recordings(context).drop_duplicates("speaker")
        segments = {index: loud_segment(row) for index, row in speakers.iterrows()}
        cases = {
            (sex, str(label)): np.array([segments[i] / segments[i].std() for i in own.index])
            for sex, rows in sexes_and_pooled(speakers).items()
            for label, own in rows.groupby("label")
        }
        colours, times = colours_of(speakers["label"]), np.arange(BATCH)
        caption = (
            f"{self._caveat(context)} Each speaker gives one segment of {LENGTH:,} samples, and up"
            f" to {TRACES} are drawn. Each matrix spans a mini-batch, in ms, and peaks at 1."
        )
        texts: dict[Place, str] = {}
        size = (max(6.5, 1.5 * len(cases) + 0.8), 5.4)
        with context.figure(size, caption) as canvas:
            grid = canvas.subplots(3, len(cases), squeeze=False, sharex="row", sharey="row")
            for (top, middle, bottom), (case, rows) in zip(grid.T, cases.items(), strict=True):
                batches = rows.reshape(-1, BATCH)
                rbf = GaussianProcess(families=("squared_exponential",), refine=False).fit(batches)
                best = GaussianProcess(refine=False).fit(batches)
                for k, row in enumerate(rows[:: -(-len(rows) // TRACES)]):
                    trace = row / np.abs(row).max() - 2 * k
                    top.plot(np.arange(LENGTH) * 1000 / RATE, trace, color=colours[case[1]], lw=0.3)
                top.set(title=", ".join(case), yticks=[], xlabel="ms")
                _draw_matrix(middle, batches.T @ batches, 1000 * BATCH / RATE)
                image = _draw_matrix(bottom, rbf.kernel(times, times), 1000 * BATCH / RATE)
                bottom.set_title(f"alignment {rbf.alignment_:.2f}")
                texts[case, ("RBF's alignment",)] = f"{rbf.alignment_:.3f}"
                texts[case, ("best family",)] = _spaced(best.family_)
                texts[case, ("its alignment",)] = f"{best.alignment_:.3f}"
            for axes, name in zip(
                grid[:, 0], ("segments", "covariance", "RBF kernel"), strict=True
            ):
                axes.set_ylabel(name)
            canvas.colorbar(image, ax=grid[1:], shrink=0.8)
        return self.table(context, ["sex", "label"], texts)


class Prediction(CohortFigure):
    """Draws how each system model predicts hidden samples of a segment (Eq 6.13).

    A model is fitted to the segment's first half. Of `span` samples of the second half, it predicts
    the `gap` samples in the middle and at the end from the others.
    """

    span: Annotated[int, Field(ge=200, le=LENGTH // 2)] = 400
    gap: Annotated[int, Field(ge=1, le=50)] = 20
    process: GaussianProcess = Field(default_factory=GaussianProcess)

    def make(self, context: FigureContext) -> Table:
        first, second = loud_segment(self._recordings(context).iloc[0]).reshape(2, -1)
        times, signal = np.arange(self.span), second[: self.span] / first.std()
        hidden = times % (self.span // 2) >= self.span // 2 - self.gap
        # All IMFs and the residue take part, so that each model's streams sum to the signal.
        modes = decompose(first / first.std())
        bands = np.vstack([EqualCounts().band_limited(modes[:-1]), modes[-1]])
        systems = {1: modes.sum(axis=0)[None], 2: modes, 3: bands}
        caption = (
            f"{self._caveat(context)} The models have a process for the signal (1), for each IMF"
            " (2) or for each band (3), fitted to the half segment before this stretch."
        )
        texts: dict[Place, str] = {}
        with context.figure((8, 6), caption) as canvas:
            places, ms = panels(canvas, 3, 1, sharex=True, sharey=True), 1000 * times / RATE
            for axes, (system, streams) in zip(places, systems.items(), strict=True):
                model = Embedding(process=self.process).fit(streams)
                mean, covariance = model.predict(times[~hidden], signal[~hidden], times)
                noise = sum(part.noise_ for part in model.components_)
                margin, error = 1.96 * np.sqrt(covariance.diagonal() + noise), signal - mean
                axes.fill_between(ms, mean - margin, mean + margin, alpha=0.25, label="95 % band")
                axes.plot(ms, mean, linewidth=1, label="predicted mean")
                axes.plot(ms[~hidden], signal[~hidden], ".", color="0.2", ms=1.5, label="observed")
                axes.plot(ms[hidden], signal[hidden], ".", color=COLOURS[3], ms=3, label="hidden")
                axes.set(title=f"system model {system}", ylabel="amplitude", xmargin=0)
                counts = Counter(_spaced(part.family_) for part in model.components_)
                kernels = ", ".join(f"{count} {family}" for family, count in counts.items())
                texts[(str(system),), ("kernels",)] = kernels
                relative = np.linalg.norm(error[hidden]) / np.linalg.norm(signal[hidden])
                inside = (np.abs(error) <= margin)[hidden].mean()
                texts[(str(system),), ("hidden samples' error over their RMS",)] = f"{relative:.2f}"
                texts[(str(system),), ("inside the band %",)] = f"{100 * inside:.0f}"
            axes.set_xlabel("time (ms)")
            canvas.legend(*axes.get_legend_handles_labels(), loc="outside right center")
        return self.table(context, ["system model"], texts)


def _draw_matrix(axes: Axes, matrix: np.ndarray, span: float) -> AxesImage:
    return axes.imshow(matrix / matrix.max(), "RdBu_r", vmin=-1, vmax=1, extent=(0, span, span, 0))


def _spaced(family: str) -> str:
    return family.replace("_", " ")

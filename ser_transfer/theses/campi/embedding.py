"""t-SNE of each stream's features (Campi, Section 5.3 and Figures 8.8, A1 and A2)."""

from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.scales import moments, standardise
from ser_transfer.report.drawing import MARKERS
from ser_transfer.theses.base import CorpusFigure, FigureContext
from ser_transfer.theses.campi.members import STREAM_NAMES

FEWEST_ROWS = 4
CAPTION = "Far outliers are drawn at the edge of their panel."


class Embeddings(CorpusFigure):
    """Draws t-SNE maps, coloured by label, in a row for each corpus and a column for each stream.

    PCA comes first, and keeps `components`: a number of them, or a share of the variance.
    """

    components: PositiveInt | Annotated[float, Field(gt=0, lt=1)]
    perplexity: PositiveFloat = 20
    iterations: Annotated[int, Field(ge=300)] = 1000

    def make(self, context: FigureContext) -> None:
        streams: dict[str, slice] = {}
        for block, (start, stop) in context.extractor.blocks.items():
            stream = block.partition("/")[0]
            streams[stream] = slice(streams.get(stream, slice(start, stop)).start, stop)
        size = (max(6, 1 + 1.9 * len(streams)), 0.7 + 2 * len(self.of))
        with context.figure(size, CAPTION) as canvas:
            grid = canvas.subplots(len(self.of), len(streams), squeeze=False)
            for row, (name, reference) in zip(grid, self.of.items(), strict=True):
                table = context.library.load([reference])
                X, labels = context.features(table), table["label"].to_numpy(str)
                for axes, (stream, columns) in zip(
                    row, progress(streams.items(), "t-SNE"), strict=True
                ):
                    points = _clip_outliers(self.embed(X[:, columns], context.seeds[0]))
                    for index, label in enumerate(np.unique(labels)):
                        style = {"marker": MARKERS[index % len(MARKERS)], "linewidths": 0.7}
                        style |= {"facecolors": "none", "edgecolors": f"C{index}"}
                        axes.scatter(*points[labels == label].T, 10, label=label, **style)
                    axes.set(title=STREAM_NAMES.get(stream, stream), xticks=[], yticks=[])
                row[0].set_ylabel(name)
            canvas.legend(*axes.get_legend_handles_labels(), loc="outside right center")

    def embed(self, X: np.ndarray, seed: int) -> np.ndarray:
        """Return the t-SNE map of the rows, in two columns.

        scikit-learn's exaggeration and momenta are the thesis'.
        """
        from sklearn.manifold import TSNE

        if len(X) < FEWEST_ROWS:
            raise UserError(f"t-SNE needs {FEWEST_ROWS} utterances, and has {len(X)}. Add more.")
        tsne = TSNE(
            perplexity=min(self.perplexity, (len(X) - 1) / 3),
            learning_rate=200,
            max_iter=self.iterations,
            init="random",
            random_state=seed,
        )
        return np.asarray(tsne.fit_transform(self._principal(standardise(X, moments(X)))))

    def _principal(self, Z: np.ndarray) -> np.ndarray:
        """Return the scores on the leading principal components.

        They come from the Gram matrix, since a series has far more columns than there are rows.
        """
        variances, vectors = np.linalg.eigh((Z @ Z.T).astype(np.float64))
        variances, count = variances[::-1].clip(min=0), self.components
        if isinstance(count, float):
            count = int(np.searchsorted(variances.cumsum(), count * variances.sum())) + 1
        return (vectors[:, ::-1] * np.sqrt(variances))[:, :count]


def _clip_outliers(points: np.ndarray) -> np.ndarray:
    """Return the points with far outliers moved to the edge of the rest.

    At the thesis' learning rate t-SNE flings a few points far out, which hides the rest.
    """
    low, high = np.quantile(points, [0.05, 0.95], axis=0)
    return np.clip(points, low - (high - low) / 2, high + (high - low) / 2)

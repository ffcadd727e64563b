"""Source and target on one plane, for the report's picture of the shift between them."""

import numpy as np

POINTS, COLUMNS = 200, 8192


def project(
    source: np.ndarray, target: np.ndarray, weights: np.ndarray | None = None
) -> dict[str, list[list[float]]]:
    """Return a sample of each side on the first two principal components of both.

    The points are scaled to about ±1. The source's sample is drawn in proportion to `weights`.
    """
    generator = np.random.default_rng(0)
    source, target = (X[:, :: 1 + X.shape[1] // COLUMNS] for X in (source, target))
    samples = [X[generator.permutation(len(X))[:POINTS]] for X in (source, target)]
    if weights is not None:
        samples[0] = source[generator.choice(len(source), POINTS, p=weights / weights.sum())]
    both = np.vstack(samples).astype(float)
    both -= both.mean(axis=0)
    # A few power iterations are enough for a picture, and cost next to nothing.
    axes = generator.standard_normal((both.shape[1], 2))
    for _ in range(15):
        axes = np.linalg.qr(both.T @ (both @ axes))[0]
    points = np.pad(both @ axes, ((0, 0), (0, 2 - axes.shape[1])))
    points = (points / (np.quantile(np.abs(points), 0.99) or 1)).round(3)
    return {
        "source": points[: len(samples[0])].tolist(),
        "target": points[len(samples[0]) :].tolist(),
    }

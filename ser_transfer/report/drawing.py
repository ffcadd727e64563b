"""The look of all figures, and how they are saved."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ser_transfer.core.storage import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which readers with colour blindness can tell apart
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#777777", "#F0E442"]
DECIBELS = 70  # that a spectrogram spans
MARKERS = "os^DvPX*"
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[colour[1:] for colour in COLOURS]})",
    "grid.color": "0.9",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "text.parse_math": False,  # labels are users' text
}
# At the default level, packing a picture takes as long as drawing it.
OPTIONS: dict[str, Any] = {".png": {"pil_kwargs": {"compress_level": 1}}}


@contextmanager
def figure(
    paths: Sequence[Path], title: str, size: tuple[float, float], caption: str = ""
) -> Iterator["Figure"]:
    """Yield a figure of `size` inches, and save it to each path when the block ends."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(STYLE):
        canvas = Figure(figsize=size, layout="constrained")
        if title:
            canvas.suptitle(textwrap.fill(title, int(12.5 * size[0])), fontsize=10)
        if caption:
            canvas.supxlabel(textwrap.fill(caption, int(18 * size[0])), fontsize=7, color="0.35")
        yield canvas
        for path in paths:
            with replacing(path) as scratch:
                canvas.savefig(scratch, **OPTIONS.get(path.suffix, {}))


def for_paper(folder: Path, name: str = "figure") -> list[Path]:
    """Return the paths of a figure's PNG and PDF files in a folder."""
    return [folder / f"{name}.png", folder / f"{name}.pdf"]


def panels(canvas: "Figure", count: int, columns: int, **sharing: Any) -> list["Axes"]:
    """Add `count` axes to a figure, in rows of `columns`, and return them."""
    grid = canvas.subplots(-(-count // columns), columns, squeeze=False, **sharing).ravel()
    for unused in grid[count:]:
        unused.remove()
    return list(grid[:count])


def annotated_matrix(
    axes: "Axes", percents: np.ndarray, rows: Sequence[str], columns: Sequence[str], low: float = 0
) -> None:
    """Draw a matrix of percentages as a heat map from `low` to 100, with each value in its cell."""
    axes.imshow(percents, cmap="Blues", vmin=low, vmax=100, aspect="auto")
    axes.set_xticks(range(len(columns)), columns, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for (y, x), value in np.ndenumerate(percents):
        if not np.isnan(value):
            colour = "white" if value > low + 0.6 * (100 - low) else "black"
            axes.text(x, y, f"{value:.0f}", ha="center", va="center", color=colour)


def draw_spectrogram(axes: "Axes", signal: np.ndarray, rate: int, seconds: float = 0.025) -> None:
    """Draw a signal's spectrogram, with windows that last `seconds`."""
    from scipy.signal import spectrogram

    window = min(round(seconds * rate), len(signal))
    _, _, power = spectrogram(signal, rate, "hann", window, window * 4 // 5, 2 * window)
    level = 10 * np.log10(power + 1e-20)
    extent = (0, len(signal) / rate, 0, rate / 2000)
    floor = level.max() - DECIBELS
    axes.imshow(level, "magma", vmin=floor, origin="lower", aspect="auto", extent=extent)
    axes.set(xlabel="time (s)", ylabel="frequency (kHz)")


def colours_of(names: Iterable[str]) -> dict[str, str]:
    """Return a colour of the palette for each distinct name, in order of appearance."""
    return dict(zip(dict.fromkeys(names), cycle(COLOURS), strict=False))


def draw_legend(canvas: "Figure", colours: dict[str, str]) -> None:
    """Draw a legend of named colours to the right of the figure's panels."""
    from matplotlib.patches import Patch

    patches = [Patch(color=colour, label=name) for name, colour in colours.items()]
    canvas.legend(handles=patches, loc="outside right center")

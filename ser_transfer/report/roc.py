"""The receiver operating characteristics of a sweep's cells."""

from pathlib import Path

from ser_transfer.report.drawing import figure, for_paper
from ser_transfer.report.plots import Plot
from ser_transfer.report.results import Results, cell_name
from ser_transfer.report.summary import method_rows


class ROC(Plot):
    """Draws the ROC curve of each two-class cell of a sweep, with a dot at its equal error rate.

    It has no settings.
    """

    def draw(self, results: Results, folder: Path) -> None:
        caption = "On the test set. The dots mark the equal error rate (EER)."
        with figure(for_paper(folder), results["title"], (6.4, 4), caption) as canvas:
            axes = canvas.subplots()
            axes.plot([0, 100], [0, 100], color="0.7", linestyle=":", linewidth=0.8)
            for row in (row for row in method_rows(results) if "roc" in row):
                auc, eer = 100 * row["auc"], 100 * row["eer"]
                label = f"{cell_name(row)}\nAUC {auc:.1f} %, EER {eer:.1f} %"
                x, y = ([100 * rate for rate in rates] for rates in row["roc"])
                [curve] = axes.plot(x, y, label=label, linewidth=1.3)
                axes.plot(eer, 100 - eer, "o", color=curve.get_color(), markersize=4)
            axes.set(xlabel="false alarms, 1 − specificity (%)", ylabel="sensitivity (%)")
            axes.set(xlim=(-1, 101), ylim=(-1, 101), box_aspect=1)
            axes.grid()
            axes.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1)

"""task=predict: a model's classes and probabilities for the speech in the target's recordings."""

import re
import shlex
from typing import TYPE_CHECKING

from ser_transfer.api import records
from ser_transfer.cli.arguments import PROGRAM, quote_corpora
from ser_transfer.cli.config import Config
from ser_transfer.core.progress import say

if TYPE_CHECKING:
    import pandas as pd

    from ser_transfer.model import Model

SUMMARY, LINES_SHOWN = "summary.csv", 20


def run(config: Config) -> int:
    """Write the target's predictions, and return the exit status: 2 if a recording failed."""
    config.needs("target")
    library = config.library()
    library.require(config.target)

    from ser_transfer.corpora.corrections import are_corrections
    from ser_transfer.corpora.utterances import load_speakers
    from ser_transfer.report.listening import write_page
    from ser_transfer.report.page import PAGE
    from ser_transfer.report.results import PREDICTIONS, write_csv

    model, table = config.fitted_model(), load_speakers(library, config.target)
    table = table[~are_corrections(table, library)].assign(label="")
    subject = records.short_name(config.target)
    if not config.model:
        say("Model: the ready one. task=fit adapts it to your recordings.")
    elif named := len(set(table["speaker"]) - {""}):
        say(f"The model knows {len(model.known_speakers(table))} of the {named} named speakers.")
    with records.output(config, subject).locked() as out:
        out.check([PREDICTIONS, SUMMARY, PAGE])
        prediction = model.hear(table, config.channel, config.priors, config.cache())
        run = records.provenance(config, config.model_digest(), __name__)
        with out.staging() as scratch:
            write_csv(scratch / PREDICTIONS, rows := prediction.rows)
            write_csv(scratch / SUMMARY, prediction.summary())
            texts = {"subject": subject, "refit": _refit(config, model)}
            write_page(scratch, out.folder, model, prediction, config.audio, **texts)
            records.write_config(scratch, out, config, run)

    counts = rows["predicted"].value_counts().drop("", errors="ignore")
    listed = ", ".join(f"{label} {count}" for label, count in counts.items()) or "nothing"
    print(f"Predicted: {listed}.\nPredictions: {out.folder / PREDICTIONS}")
    print(f"By speaker: {out.folder / SUMMARY}\nPage: {out.folder / PAGE}", flush=True)
    _list(rows, "note", "rows may be far off; task=fit on such recordings helps")
    _list(rows, "problem", "of the rows have no label; the column `problem` says why")
    return 2 if _has_failed(rows) else 0


def _refit(config: Config, model: "Model") -> str:
    """Return the command that fits the model again, on these recordings and their corrections."""
    listed = [*dict.fromkeys([*config.target, "corrections.csv"])]
    is_plain = all(re.fullmatch(r"[\w./:-]+", reference) for reference in listed)
    target = f"[{','.join(listed)}]" if is_plain else quote_corpora(listed)
    own = [] if config.channel is None else [f"channel={config.channel}"]
    words = [*model.about.get("fitted_with", []), *own, f"target={target}", "out=corrected"]
    return shlex.join([*PROGRAM.split(), "task=fit", *words])


def _list(rows: "pd.DataFrame", column: str, heading: str) -> None:
    marked = rows[rows[column] != ""]
    if len(marked):
        say(f"{len(marked)} {heading}:")
    for path, text in marked[["path", column]].drop_duplicates().to_numpy()[:LINES_SHOWN]:
        say(f"  {path}: {text}")


def _has_failed(rows: "pd.DataFrame") -> bool:
    """Return whether any row has a problem that counts as a failure.

    A turn without speech is no failure in a recording that has others: diarisers list coughs.
    """
    from ser_transfer.model.speech import NO_SPEECH, TOO_SHORT

    labelled = rows["path"].isin(rows.loc[rows["predicted"] != "", "path"])
    harmless = labelled & rows["problem"].str.startswith((NO_SPEECH, TOO_SHORT))
    return bool(((rows["problem"] != "") & ~harmless).any())

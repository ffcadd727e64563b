"""Files of decisions on speakers and on mini-batches."""

import numpy as np
import pandas as pd

from ser_transfer.evaluation.rows import Row
from ser_transfer.evaluation.runner import Outcome
from ser_transfer.evaluation.speaker_decisions import (
    by_sex,
    describe,
    labels_speakers,
    speaker_table,
)
from ser_transfer.evaluation.study import Study
from ser_transfer.report.result import Files

SPEAKERS, DECISIONS = "speakers.csv", "decisions.npz"
DECIDED = "Speakers decided correctly"


def speaker_files(
    rows: list[Row], study: Study, outcomes: list[Outcome]
) -> tuple[Files, list[str]]:
    """Return these files' contents, where there are any, and notes. Each row gains `by_sex`."""
    test, tables, notes = study.test, [], []
    files: Files = {}
    for row, outcome in zip(rows, outcomes, strict=True):
        if evidence := outcome.evidence.arrays:
            texts = {"speaker": "speaker_name", "label": "label", "path": "path"}
            about = {name: test[column].to_numpy(str) for name, column in texts.items()}
            files[DECISIONS] = {"start": test["start"].to_numpy(), **about, **evidence}
            notes += _cautions(evidence, outcome.evidence.left_out)
        if labels_speakers(test):
            table = speaker_table(test, study.classes, outcome.scores, evidence)
            row["by_sex"] = by_sex(table, row["classes"])
            notes.append(f"{DECIDED} ({row['method']}): {describe(row['by_sex'])}.")
            tables.append(table.assign(method=row["method"]))
    if tables:
        files[SPEAKERS] = pd.concat(tables)
    return files, notes


def caveat(data: str, sexes_known: bool) -> str:
    """Return the warning that results on `data` are no diagnosis, and that pooling can mislead."""
    pooled = " The speakers' sex is unknown, so only pooled figures are shown, which can mislead."
    return f"A research method, and no diagnosis. Data: {data}." + ("" if sexes_known else pooled)


def _cautions(evidence: dict[str, np.ndarray], left_out: dict[str, int]) -> list[str]:
    skipped = {"constant test mini-batches": int(np.isnan(evidence["statistics"]).sum())}
    counts = ", ".join(f"{n:,} {what}" for what, n in {**left_out, **skipped}.items() if n)
    research = "The likelihood ratio test is a research method, and its decisions are no diagnosis."
    streams = ", ".join(evidence["streams"])
    left_out_note = f"Left out of {streams}, summed over the folds: {counts}."
    return [research, left_out_note] if counts else [research]

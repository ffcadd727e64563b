"""The page of task=predict, on which recordings are ranked, heard and corrected."""

import base64
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import numpy as np
import pandas as pd
from more_itertools import flatten

from ser_transfer.audio import AudioError
from ser_transfer.audio.browser import excerpt, plays_in_browsers, write_copy
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import digest, tag_as_cache, write_text
from ser_transfer.corpora.emotions import SYNONYMS
from ser_transfer.features.extraction import Recordings
from ser_transfer.model import Model
from ser_transfer.model.prediction import Prediction
from ser_transfer.model.priors import ordinary_class
from ser_transfer.model.review import worth_a_listen
from ser_transfer.report.page import PAGE, templates

# How much audio the page holds: none, the excerpts that it offers, or every turn
Audio = Literal["none", "excerpts", "all"]

COPIES = "playable"
OFFERED, STRONGEST = 40, 10
# Beyond this many hours of speech, about 100 MB, a page is slow to open.
MOST_HOURS = 5


def write_page(
    folder: Path, place: Path, model: Model, prediction: Prediction, audio: Audio, **texts: str
) -> None:
    """Write the page into `folder`, for use in `place`. It shows the `texts` `subject` and `refit`.

    Turns that it does not hold play from their recordings. Where browsers cannot play one, a copy
    goes into a folder beside the page.
    """
    windows, classes = prediction.windows, prediction.classes
    offered = worth_a_listen(model, prediction, OFFERED)
    excerpts = [*offered, *_strongest(prediction)] if audio == "excerpts" else []
    is_held = windows.index.isin(excerpts) | (audio == "all")
    if (hours := (windows["end"] - windows["start"])[is_held].sum() / 3600) > MOST_HOURS:
        raise UserError(
            f"audio=all would put {hours:.1f} hours of speech into one page, where {MOST_HOURS} is"
            " the limit. Leave it out, or predict fewer recordings at a time."
        )
    needed = [] if audio == "none" else windows.loc[~is_held, "path"].unique().tolist()
    copies = _copies(folder, [path for path in needed if not plays_in_browsers(path)])
    paths = prediction.turns["path"].unique().tolist()
    data = {
        "id": digest(sorted(paths)),
        "classes": classes,
        "synonyms": {word: name for name, words in SYNONYMS.items() for word in words},
        "ordinary": ordinary_class(classes),
        "recordings": _recordings(prediction, place, copies),
        "windows": {
            "recording": pd.Index(paths).get_indexer(pd.Index(windows["path"])).tolist(),
            "channel": windows["channel"].fillna(-1).tolist(),
            **{name: windows[name].tolist() for name in ("speaker", "start", "end")},
            "predicted": prediction.probabilities.argmax(axis=1).tolist(),
            "thousandths": (1000 * prediction.probabilities).round().astype(int).tolist(),
        },
        "offered": offered,
        "excerpts": _excerpts(windows[is_held]),
    }
    page = templates.get_template("listening.html").render(
        data=data, model=model, audio=audio, copies=copies and COPIES, **texts
    )
    write_text(folder / PAGE, page)


def _strongest(prediction: Prediction) -> list[int]:
    """Return, for each emotion, its likeliest turn in each of the recordings with most of it."""
    windows, predicted = prediction.windows, prediction.probabilities.argmax(axis=1)
    found = windows.assign(predicted=predicted, probability=prediction.probabilities.max(axis=1))
    found = found[predicted != ordinary_class(prediction.classes)].sort_values("probability")
    peaks = found.drop_duplicates(["path", "predicted"], keep="last")
    return peaks.groupby("predicted").tail(STRONGEST).index.tolist()


def _recordings(
    prediction: Prediction, place: Path, copies: dict[str, str]
) -> list[dict[str, Any]]:
    turns = prediction.turns
    paths = turns["path"].unique().tolist()
    remarks = {
        column: turns[turns[column] != ""].groupby("path")[column].first().to_dict()
        for column in ("problem", "note")
    }
    folders = zip(*(Path(path).parts[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))

    def addresses(path: str) -> list[str]:
        """The relative one survives a move of the page together with the recordings."""
        if path in copies:
            return [copies[path]]
        found = [Path(path).as_uri()]
        with suppress(ValueError):  # on another drive
            found.append("./" + quote(Path(os.path.relpath(path, place)).as_posix()))
        return found

    return [
        {"path": path, "name": "/".join(Path(path).parts[shared:]), "addresses": addresses(path)}
        | {column: texts.get(path, "") for column, texts in remarks.items()}
        for path in paths
    ]


def _excerpts(windows: pd.DataFrame) -> dict[int, str]:
    recordings = Recordings(windows)

    def encoded(rows: Sequence[int]) -> list[str]:
        sounds = (excerpt(*recordings.spans[row], recordings.channels[row]) for row in rows)
        return [base64.b64encode(sound).decode() for sound in sounds]

    chunks = progress(
        recordings.in_chunks(encoded, range(len(windows))), "Cutting excerpts", len(windows), len
    )
    return dict(zip(windows.index.tolist(), flatten(chunks), strict=True))


def _copies(folder: Path, paths: list[str]) -> dict[str, str]:
    """Write a copy of each recording that browsers can play, and return its address."""
    if not paths:
        return {}
    tag_as_cache(folder / COPIES)  # so that no later run takes them for recordings
    names = [f"{COPIES}/{digest(path)[:16]}.mp3" for path in paths]

    def copy(rows: Sequence[int]) -> Sequence[int]:
        for row in rows:
            with suppress(AudioError):  # beyond the segments that were heard
                write_copy(paths[row], folder / names[row])
        return rows

    whole = Recordings(pd.DataFrame({"path": paths, "start": np.nan, "end": np.nan}))
    for _ in progress(whole.in_chunks(copy, range(len(paths))), "Copying audio", len(paths), len):
        pass
    return dict(zip(paths, names, strict=True))

"""A corpus that is features and no audio: features.npz, or a table with feature columns."""

import re
import zipfile
from pathlib import Path

import numpy as np

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.sheet import OTHERS, Sheet, heading_key
from ser_transfer.corpora.table import Reading, Row, some
from ser_transfer.corpora.times import BLANKS

FORMAT = 1
NO_FEATURES = re.compile(r"unnamed\d*|(index)?level\d|index|(utt|utterance)?id|fold|")
# An .npz file's keys for each column of the utterance table
KEYS = {
    "label": ("labels", "label", "y", "emotions", "emotion"),
    "speaker": ("speakers", "speaker", "speaker_ids", "speaker_id", "groups"),
    "path": ("paths", "path"),
    "split": ("splits", "split"),
    "sex": ("sexes", "sex"),
    "start": ("start",),
    "end": ("end",),
}


class FeatureArchive(Corpus):
    """A corpus in an .npz file, as `task=extract` writes it. The settings are those of `Corpus`.

    It needs `X`, of shape (utterances, features). `names`, `labels` (or `y`), `speakers`, `paths`
    and `splits` are optional.
    """

    def lack(self, site: Site) -> str:
        return ""

    def read(self, location: Path) -> Reading:
        try:
            with np.load(location, allow_pickle=False) as file:
                arrays = dict(file)
        except (ValueError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise UserError(
                f"{location} cannot be read: {error}\nSave it with numpy.savez, and text as"
                " numpy.array(labels, str)."
            ) from error
        X = arrays.get("X", np.zeros(0))
        if arrays.get("format", FORMAT) > FORMAT:
            raise UserError(f"{location} has a newer format than {FORMAT}. Upgrade ser_transfer.")
        if X.ndim != 2 or X.dtype.kind not in "iuf" or not X.size:
            raise UserError(f"{location} needs X: numbers, with a row an utterance.")
        keys = {column: key for column, keys in KEYS.items() for key in keys[::-1] if key in arrays}
        names = arrays.setdefault("names", np.arange(X.shape[1]))
        for key, size in [*((key, len(X)) for key in keys.values()), ("names", X.shape[1])]:
            if arrays[key].shape != (size,):
                raise UserError(f"{location}: X is {X.shape}, but {key} is {arrays[key].shape}.")
        columns = {column: arrays[key].astype(str).tolist() for column, key in keys.items()}
        rows = {
            number: {name: columns[name][number] for name in columns} for number in range(len(X))
        }
        unused = sorted(arrays.keys() - {"X", "names", "format", *keys.values()})
        return _reading(location, rows, "row", names.astype(str).tolist(), X, unused)


def numbers_of(sheet: Sheet) -> dict[str, np.ndarray]:
    """Return the other columns that are mostly numbers, with NaN for any cell that is none."""
    import pandas as pd

    found, rows = dict(sheet.numbers), list(sheet.lines.values())
    for heading in rows[0][OTHERS] if rows else ():
        cells = [row[OTHERS][heading] for row in rows]
        try:
            found[heading] = np.array(cells, float)
        except ValueError:
            texts = pd.Series(cells).str.replace(",", ".").str.replace("−", "-")
            values = pd.to_numeric(texts, errors="coerce").to_numpy(float)
            if np.isfinite(values).sum() > (~texts.str.lower().isin(BLANKS)).sum() / 2:
                found[heading] = values
    return {
        name: values
        for name, values in found.items()
        if not NO_FEATURES.fullmatch(heading_key(name))
    }


def read_features(path: Path, lines: dict[int, Row], numbers: dict[str, np.ndarray]) -> Reading:
    """Return the reading of a sheet whose `numbers` are its features."""
    first = next(iter(lines.values()))
    if "label" not in first and "y" in first[OTHERS]:
        numbers.pop("y", None)
        for row in lines.values():
            row["label"] = row[OTHERS].pop("y")
    unused = [
        name
        for name in (*first[OTHERS], "start", "end", "duration")
        if name in first | first[OTHERS] and name not in numbers and name != "."
    ]
    return _reading(
        path, lines, "line", list(numbers), np.column_stack(list(numbers.values())), unused
    )


def _reading(
    path: Path, rows: dict[int, Row], unit: str, names: list[str], X: np.ndarray, unused: list[str]
) -> Reading:
    from ser_transfer.features.given import FeatureFile, Vector

    with np.errstate(over="ignore"):
        X, numbers = X.astype(np.float32), list(rows)
    if len(bad := np.argwhere(~np.isfinite(X))):
        cells = [f"{unit} {numbers[row]} of {names[column]}" for row, column in bad[:5]]
        raise UserError(
            f"{path}: {len(bad):,} features are no finite numbers, such as {', '.join(cells)}."
            " Fill them in, or delete their rows or columns."
        )
    if len(set(names)) < len(names):
        raise UserError(f"{path} has two features of one name. Rename one.")
    _refuse_label_codes(path, [row.get("label", "") for row in rows.values()], names, X)
    counts = (np.diff(X, axis=0) > 0).all(axis=0) & (X % 1 == 0).all(axis=0) & (len(X) > 20)
    if counts.any():
        raise UserError(
            f"{path}: {names[counts.argmax()]} counts the rows, and is no feature. Delete it."
        )
    listed = ", ".join(names if len(names) <= 9 else [*names[:4], "...", *names[-4:]])
    rest = f" Passed over: {some(unused, 10)}." if unused else ""
    say(f"{path}: its {len(names):,} features are used, and no audio: {listed}.{rest}")
    file, found = FeatureFile(str(path), names, X), []
    for position, (number, row) in enumerate(rows.items()):
        place, kept = f"{path}, {unit} {number}", ("label", "speaker", "sex", "split", "condition")
        own = {"id": str(number), "path": row.get("path") or place, "place": place}
        own |= {name: row[name] for name in (*kept, "valence", "arousal") if name in row}
        found.append(own | {"vector": Vector(file, position)})
    return Reading(found)


def _refuse_label_codes(path: Path, labels: list[str], names: list[str], X: np.ndarray) -> None:
    """Raise an error for a column that is the labels in numbers, and would give them away."""
    known = np.array(labels) != ""
    _, first, codes = np.unique(np.array(labels)[known], return_index=True, return_inverse=True)
    if 1 < len(first) < known.sum() / 4:
        values = X[known]
        tells = (values == values[first][codes]).all(axis=0) & (np.ptp(values, axis=0) > 0)
        if telling := [name for name, is_code in zip(names, tells, strict=True) if is_code]:
            raise UserError(
                f"{path}: the label decides {some(telling)}, which as a feature would give it away."
                " Delete it."
            )

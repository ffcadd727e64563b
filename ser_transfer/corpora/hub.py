"""Corpora as Hugging Face's datasets keep them: audio folders, and Parquet files of audio."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import file_digest, tag_as_cache
from ser_transfer.corpora.files import make_once, suffix

if TYPE_CHECKING:
    import pandas as pd

METADATA = ("metadata.csv", "metadata.jsonl", "metadata.parquet")


def read_frame(path: Path, cache_dir: Path | None) -> "pd.DataFrame":
    """Return the table in a Parquet or JSON Lines file.

    Classes that Hugging Face stores by number get their names. Audio inside it is unpacked into
    `cache_dir`, and its column holds the paths.
    """
    import pandas as pd
    import pyarrow.parquet

    try:
        if suffix(path.name) == "jsonl":
            return pd.read_json(path, lines=True, dtype=False, convert_dates=False)
        table, metadata = pd.read_parquet(path), pyarrow.parquet.read_schema(path).metadata or {}
    except ValueError as error:
        raise UserError(f"{path} cannot be read: {error}. Save it again.") from error
    features = json.loads(metadata.get(b"huggingface", "{}")).get("info", {}).get("features", {})
    for name in table.columns.intersection(list(features)):
        if isinstance(features[name], dict) and (names := features[name].get("names")):
            table[name] = table[name].map(dict(enumerate(names)))
    for name in table.columns[table.dtypes == "object"] if len(table) else ():
        if isinstance(first := table[name].iloc[0], dict) and "bytes" in first:
            table = table.rename(columns={"path": "original_path"})
            table["path"] = _unpacked(path, table.pop(name).tolist(), cache_dir)
            break
    return table


def _unpacked(path: Path, audio: list[dict], cache_dir: Path | None) -> list[str]:
    if not any(item["bytes"] for item in audio):
        return [item["path"] for item in audio]
    if cache_dir is None:
        raise UserError(f"{path} holds audio, which only a command unpacks. Use task=predict.")
    folder = cache_dir / "corpora" / file_digest(path)
    names = [f"{number}-{Path(item['path'] or 'audio').name}" for number, item in enumerate(audio)]

    def fill(scratch: Path) -> None:
        tag_as_cache(scratch)
        for name, item in zip(names, audio, strict=True):
            (scratch / name).write_bytes(item["bytes"] or b"")

    make_once(folder, fill, folder.is_dir)
    return [str(folder / name) for name in names]

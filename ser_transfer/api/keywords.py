"""From the keywords of a call in Python to a job."""

import os
from pathlib import Path
from typing import Any

import pandas as pd
import pydantic

from ser_transfer.api.building import build, invalid
from ser_transfer.api.catalogue import Catalogue
from ser_transfer.api.job import FEATURES_TO_FIT, Job
from ser_transfer.core.errors import UserError, did_you_mean

SIDES = ("source", "target", "adapt_on")
LISTS = (list, tuple, pd.Series)


def job_of(task: str, keywords: dict[str, Any]) -> Job:
    """Return the job that the command would make of the same settings. None means the default."""
    given = {key: value for key, value in keywords.items() if value is not None}
    folders = (
        Path(folder).expanduser().absolute() for folder in _listed(given.pop("config_dir", []))
    )
    catalogue = Catalogue(tuple(folders))
    loaded = given.pop("model") if hasattr(given.get("model"), "predict") else None
    values, groups = catalogue.defaults()
    known = [name for name in Job.model_fields if name in values | groups and name != "task"]
    for key in given:
        if (name := key.partition(".")[0]) not in known:
            raise UserError(f"{task}() has no setting {key}.{did_you_mean(name, known)}")

    chosen: dict[str, Any] = groups | {"tracking": "none"}
    chosen |= {"features": FEATURES_TO_FIT} if task == "fit" else {}
    for group in groups:
        if isinstance(option := given.get(group), str) and option in catalogue.options(group):
            chosen |= catalogue.implied(group, option)
    chosen |= {group: given[group] for group in groups if group in given}
    values |= given | {group: _stage(catalogue, group, chosen[group]) for group in groups}
    for key in (key for key in given if "." in key):
        _set(values, key, given[key])

    tables: dict[str, pd.DataFrame] = {}
    values |= {s: [_reference(item, s, tables) for item in _listed(values[s])] for s in SIDES}
    shown = ", ".join(f"{key}={values[key] if key in SIDES else v!r}" for key, v in given.items())
    facts = {
        "task": task,
        "choices": {group: _option(group, chosen[group]) for group in groups},
        "typed": list(given),
        "catalogue": catalogue,
        "tables": tables,
        "loaded": loaded,
        "command": f"ser_transfer.{task}({shown})",
        "keeps_files": "out" in given or chosen["tracking"] != "none",
    }
    try:
        job = Job.model_validate(values | facts)
    except pydantic.ValidationError as error:
        raise invalid(error) from error
    job.refuse_unused()
    return job


def _listed(value: Any) -> list[Any]:
    return [] if value is None else [*value] if isinstance(value, LISTS) else [value]


def _stage(catalogue: Catalogue, group: str, given: Any) -> Any:
    if group == "features" and isinstance(given, list | tuple):
        parts = [_stage(catalogue, group, part) for part in given]
        if all(isinstance(part, dict) for part in parts):
            return catalogue.content(group, "concatenation") | {"parts": parts}
        from ser_transfer.features import Concatenation

        return Concatenation(parts=[build(p, group) if isinstance(p, dict) else p for p in parts])
    if isinstance(given, dict) and "_target_" not in given:
        raise UserError(f"{group} is a dict. Give an option's name or an object.")
    if isinstance(given, type):
        raise UserError(f"{group} is the class {given.__name__}. Pass {given.__name__}().")
    if not isinstance(given, str):
        return given
    is_class = group in ("adapter", "classifier") and "." in given
    return {"_target_": given} if is_class else catalogue.content(group, given)


def _option(group: str, given: Any) -> str | None:
    names = _listed(given)
    return "+".join(names) if all(isinstance(n, str) and "." not in n for n in names) else None


def _set(values: dict[str, Any], key: str, value: Any) -> None:
    *path, last = key.split(".")
    for name in path:
        if not isinstance(values := values.get(name), dict):  # type: ignore[assignment]
            raise UserError(f"{key} needs {path[0]} as a name. Set it on the object instead.")
    values[last] = value


def _reference(item: Any, side: str, tables: dict[str, pd.DataFrame]) -> str:
    """Equal DataFrames on two sides are one corpus."""
    if not isinstance(item, pd.DataFrame):
        return os.fspath(item)
    fresh = f"{side} table" + (f" {len(tables) + 1}" if f"{side} table" in tables else "")
    name = next((name for name, table in tables.items() if table.equals(item)), fresh)
    tables[name] = item
    return name

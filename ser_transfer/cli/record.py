"""Where a run's files go, and config.yaml, which says how they came about."""

import platform
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from hydra.utils import get_object

from ser_transfer.cli.config import Config
from ser_transfer.core.code import code_version, library_versions
from ser_transfer.core.output import Output
from ser_transfer.core.storage import digest, write_text

OUTPUTS = Path("outputs")
TABLES = ["table.md", "table.csv", "table.tex", "figure.png", "figure.pdf"]
# The files that each task may write beside its record
PRODUCTS = {
    "evaluate": [
        "results.json",
        "predictions.csv",
        "report.html",
        "speakers.csv",
        "decisions.npz",
        *TABLES,
    ],
    "fit": ["model/model.json", "model/arrays.safetensors"],
    "predict": ["predictions.csv"],
    "extract": ["features.npz"],
    "decompose": ["recordings.csv"],
    "figure": TABLES,
}


def slug(*names: str) -> str:
    return "-".join(re.sub(r"\W+", "_", name).strip("_")[:30] for name in names).lower()


def short_name(references: Sequence[str]) -> str:
    return "+".join(Path(reference).name or reference for reference in references)


def output(config: Config, *names: str, parts: Sequence[str] = ()) -> Output:
    """The run's folder. A sweep is known by its cells, the `parts`, and may grow."""
    out, identity = folder(config, *names, parts=parts), [*parts] or [config.identity()]
    return Output(out, identity, config.overwrite, not config.out, partial(recorded_files, out))


def recorded_files(out: Path) -> dict[str, list[str]]:
    """The identity of each file that the records in a folder of format 1 stand for."""
    files: dict[str, list[str]] = {}
    for path in sorted(out.glob("config*.yaml"), key=lambda path: path.stat().st_mtime):
        if (task := (record := _read(path)).get("task")) in PRODUCTS:
            names = [name for name in PRODUCTS[task] if (out / name).exists()]
            files |= dict.fromkeys([path.name, *names], record["run"].get("identity", []))
    return files


def folder(config: Config, *names: str, parts: Sequence[str] = ()) -> Path:
    """By default named so that a quick trial of an experiment never replaces the whole of it."""
    name = f"{config.task}/{slug(*names, digest(parts)[:10] if parts else config.identity())}"
    if experiment := config.choices.get("experiment"):
        variant = [digest(config.changes())[:10]] * bool(config.changes())
        name = slug(experiment, *["open"] * (config.corpora == "open"), *variant)
    return config.out or (OUTPUTS / name).absolute()


def provenance(config: Config, device: str, data: str) -> dict[str, Any]:
    """All that a result depends on besides its configuration, and a `fingerprint` of it all."""
    import torch

    from ser_transfer.core.device import product_dtype

    task = "evaluation" if config.task == "evaluate" else config.task
    facts = {
        "identity": [config.identity()],
        "data": data,
        "code": code_version(f"{__package__}.{task}", *_stage_modules(config)),
        "device": device,
        "precision": str(product_dtype(torch.device(device))).removeprefix("torch."),
        "threads": torch.get_num_threads(),
    }
    versions = {"python": platform.python_version()} | library_versions()
    return facts | {"versions": versions, "fingerprint": digest(facts)}


def write_config(scratch: Path, out: Output, config: Config, run: dict[str, Any]) -> str:
    """Write the record into `scratch`, under a name that is free in `out`, and return that name."""
    record = config.defining() | {"device": config.device, "run": {"command": config.command} | run}
    name = _config_path(out.folder, config).name
    write_text(scratch / name, yaml.safe_dump(record, sort_keys=False, allow_unicode=True))
    return name


def _config_path(out: Path, config: Config) -> Path:
    """Two tasks may share a folder, such as fit and predict; each keeps its record."""
    first = _read(out / "config.yaml")
    ours = first.get("task", config.task) == config.task
    return out / ("config.yaml" if ours else f"config-{config.task}.yaml")


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        record = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    except yaml.YAMLError:
        record = None
    is_ours = isinstance(record, dict) and isinstance(record.get("run"), dict)
    return dict(record) if is_ours else {"task": None}


def _stage_modules(config: Config) -> list[str]:
    """A user's own stage is code too: editing it must not bring back the old result."""
    targets = re.findall(r"'_target_': '([^']+)'", repr(config.defining()))
    return [get_object(target).__module__ for target in targets]

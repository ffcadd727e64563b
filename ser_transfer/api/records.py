"""Where a run's files go, and config.yaml, which says how they came about."""

import platform
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from ser_transfer.api.job import STAGES, USED_BY, Job
from ser_transfer.core.code import code_of, code_version, library_versions
from ser_transfer.core.output import Output
from ser_transfer.core.storage import digest, write_text

OUTPUTS = Path("outputs")
TABLE_FILES, FIGURE_FILES = ["table.md", "table.csv", "table.tex"], ["figure.png", "figure.pdf"]
TABLES = [*TABLE_FILES, *FIGURE_FILES]
OF_A_RUN = ["results.json", "predictions.csv", "report.html", "speakers.csv", "decisions.npz"]
# The files that each task may write beside its record
PRODUCTS = {
    "evaluate": [*OF_A_RUN, *TABLES],
    "fit": ["model/model.json", "model/arrays.safetensors"],
    "predict": ["predictions.csv"],
    "extract": ["features.npz"],
    "decompose": ["recordings.csv"],
    "figure": TABLES,
}


def slug(*names: str) -> str:
    """Return the names joined into one that any file system takes."""
    return "-".join(re.sub(r"\W+", "_", name).strip("_")[:30] for name in names).lower()


def short_name(references: Sequence[str]) -> str:
    """Return a name for some corpora: a file's, or its folder's if it is just called manifest."""

    def short(path: Path) -> str:
        is_generic = path.stem.lower() in ("manifest", "metadata", "features", "db") and path.suffix
        return (path.parent.name if is_generic else "") or path.name or str(path)

    return "+".join(short(Path(reference)) for reference in references)


def output(job: Job, *names: str, cells: Sequence[str] = ()) -> Output:
    """Return the run's folder: `out`, or else one that is named after the run, in outputs/.

    A sweep is known by its `cells`, and may grow.
    """
    identity = [*cells] or [job.identity()]
    own = f"{job.task}/{slug(*names, digest(cells)[:10] if cells else identity[0])}"
    out = job.out or (OUTPUTS / (job.default_folder() or own)).absolute()
    earlier = partial(recorded_files, out, {job.command: identity})
    return Output(out, identity, job.overwrite, not job.out, earlier)


def recorded_files(out: Path, of_commands: dict[str, list[str]]) -> dict[str, list[str]]:
    """Return the identity of each file in a folder of format 1, which has no ledger.

    That format's identities held import paths, so its runs are known by their commands.
    """
    files: dict[str, list[str]] = {}
    for path in sorted(out.glob("config*.yaml"), key=lambda path: path.stat().st_mtime):
        if (task := (record := _read(path)).get("task")) in PRODUCTS:
            names = [name for name in PRODUCTS[task] if (out / name).exists()]
            identity = of_commands.get(record["run"].get("command"), record["run"].get("identity"))
            files |= dict.fromkeys([path.name, *names], identity or [])
    return files


def provenance(job: Job, data: str, module: str) -> dict[str, Any]:
    """Return all that a result depends on besides its settings, and a `fingerprint` of it all.

    `data` is a digest of the input, and `module` the one that computes the result.
    """
    import torch

    from ser_transfer.core.device import product_dtype

    device = job.resolved_device()
    stages = [job.stage(group) for group in STAGES if job.work in USED_BY[group]]
    facts = {
        "identity": [job.identity()],
        "data": data,
        "code": digest(code_version(module), code_of(stages)),
        "device": device,
        "precision": str(product_dtype(torch.device(device))).removeprefix("torch."),
        "threads": torch.get_num_threads(),
    }
    return facts | {"versions": versions(), "fingerprint": digest(facts)}


def versions() -> dict[str, str]:
    """Return the versions of Python, of this package and of the libraries that it computes with."""
    return {"python": platform.python_version()} | library_versions()


def write_config(scratch: Path, out: Output, job: Job, run: dict[str, Any]) -> str:
    """Write the record into `scratch`, under a name that is free in `out`, and return that name.

    Two tasks may share a folder, such as fit and predict, and each keeps its record.
    """
    record = job.defining() | {"device": job.device, "run": {"command": job.command} | run}
    is_ours = _read(out.folder / "config.yaml").get("task", job.task) == job.task
    name = "config.yaml" if is_ours else f"config-{job.task}.yaml"
    write_text(scratch / name, yaml.safe_dump(record, sort_keys=False, allow_unicode=True))
    return name


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        record = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    except yaml.YAMLError:
        record = None
    is_ours = isinstance(record, dict) and isinstance(record.get("run"), dict)
    return dict(record) if is_ours else {"task": None}

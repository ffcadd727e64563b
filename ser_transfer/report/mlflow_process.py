"""The process that talks to MLflow: `python -m ser_transfer.report.mlflow_process EXPERIMENT DB`.

It gets ready, reads a result folder from standard input, and prints what went wrong, if anything.
"""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import yaml
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Metric, Param

from ser_transfer.core.storage import replacing
from ser_transfer.evaluation.metrics import DETECTION
from ser_transfer.report.plots import draw_confusions
from ser_transfer.report.results import Results, cell_name, read_results

METRICS = ("uar", "uar_sd", "war", "p_z", "p_paired", "n_test", *DETECTION)
# Without it the UI opens on its pages for language models.
KIND = {"mlflow.experimentKind": "custom_model_development"}
STAGES = ("method", "features", "normalize", "classifier", "selection")


def main(name: str, database: Path) -> None:
    """Log the folder that standard input names to the experiment `name`, or print why not."""
    server = os.environ.get("MLFLOW_TRACKING_URI")
    uri = server or f"sqlite:///{database}"
    # MLflow races when parallel jobs create its database or an experiment.
    lock = FileLock(f"{database}.lock")
    try:
        with lock:
            if not server and not database.exists():
                _create(database)
        client = MlflowClient(uri)
        import_module("matplotlib.figure")
        if line := sys.stdin.readline():
            with lock:
                experiment = _experiment_id(client, name, None if server else database.parent)
            folder = Path(json.loads(line))
            _log(client, experiment, folder, read_results(folder))
    except Exception as error:
        reason = f"{type(error).__name__}: {error}".replace(uri, "the tracking address")
        print(re.sub(r"//[^/\s]*@", "//", reason).partition("\n")[0][:300])
        sys.exit(1)


def _create(database: Path) -> None:
    """Create the database whole or not at all.

    It is copied into place, since MLflow keeps its file open and Windows then refuses to rename it.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        MlflowClient(f"sqlite:///{Path(folder, database.name)}")
        with replacing(database) as scratch:
            shutil.copyfile(Path(folder, database.name), scratch)


def _experiment_id(client: MlflowClient, name: str, store: Path | None) -> str:
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        return str(client.create_experiment(name, store and (store / "mlartifacts").as_uri(), KIND))
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


def _log(
    client: MlflowClient, experiment: str, folder: Path, results: Results, parent: str | None = None
) -> None:
    """Log a result folder as a run. A sweep becomes a parent run with a child for each cell."""
    tags = {"mlflow.parentRunId": parent} if parent else {}
    tags |= {"command": results["command"][:5000], "out": str(folder)}
    run = client.create_run(experiment, tags=tags, run_name=results["title"][:250]).info.run_id
    status = "FAILED"
    try:
        if "cells" in results:
            names = {row["cell"]: cell_name(row) for row in results["rows"]}
            for cell in results["cells"]:
                child = read_results(folder / cell)
                child["title"] = names[cell] or child["title"]
                _log(client, experiment, folder / cell, child, run)
        else:
            now = int(1000 * time.time())
            metrics = [Metric(name, value, now, 0) for name, value in _metrics(results)]
            config = yaml.safe_load((folder / results["config"]).read_bytes())
            stages = {stage: results["rows"][-1][stage] for stage in STAGES}
            [dotted] = pd.json_normalize(config).to_dict("records")
            params = [Param(_key(str(k)), str(v)[:500]) for k, v in (dotted | stages).items()]
            client.log_batch(run, metrics=metrics, params=params)
            with TemporaryDirectory() as scratch:
                draw_confusions(results["rows"], picture := Path(scratch, "confusion.png"))
                client.log_artifact(run, str(picture))
        for name in results["files"]:
            client.log_artifact(run, str(folder / name))
        status = "FAILED" if results.get("failures") else "FINISHED"
    finally:
        client.set_terminated(run, status)


def _metrics(results: Results) -> Iterator[tuple[str, float]]:
    """Yield the method's metrics, and the baseline's with a prefix, so that runs sort by `uar`."""
    *baseline, method = results["rows"]
    for prefix, row in [("", method), *(("baseline_", row) for row in baseline)]:
        yield from ((prefix + name, row[name]) for name in METRICS if row.get(name) is not None)
        recalls = row["recall_by_class"].items()
        yield from {_key(f"{prefix}recall_{name}"): value for name, value in recalls}.items()


def _key(name: str) -> str:
    """Return the name in characters that MLflow allows. Escaping keeps distinct names apart."""
    return re.sub(r"[^\w.\- ]", lambda match: f"_{ord(match[0]):x}", name)[:250]


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

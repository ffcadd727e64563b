"""Runs a sweep's cells, here or through one of Hydra's launchers."""

import json
import os
import traceback
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import hydra
from omegaconf import DictConfig

from ser_transfer.cli.arguments import quote
from ser_transfer.cli.cells import Cell
from ser_transfer.cli.composing import for_callbacks, options_among
from ser_transfer.cli.config import Config
from ser_transfer.cli.hydra_settings import as_job
from ser_transfer.cli.workers import Workers
from ser_transfer.core.errors import UserError, explain
from ser_transfer.core.progress import progress, say
from ser_transfer.core.storage import write_text

QUIET = ["hydra/job_logging=none", "hydra/hydra_logging=none", "hydra.output_subdir=null"]

# A message and an exit status, or None for a cell that finished
Failure = tuple[str, int] | None


def launch(cells: list[Cell], base: Config, words: list[str], out: Path) -> list[Failure]:
    """Run the cells, and return each one's failure, or None where it finished."""
    jobs = [(cell, for_callbacks(cell.config, number)) for number, cell in enumerate(cells)]
    if base.choices["hydra/launcher"] != "basic":
        return _as_jobs(jobs, base, words, out)
    return [_run_cell(*job) for job in progress(jobs, "Cells")]


def _as_jobs(
    cells: list[tuple[Cell, DictConfig | None]], base: Config, words: list[str], out: Path
) -> list[Failure]:
    """Run the cells through a launcher, and return their failures.

    Jobs report through files, since a launcher returns nothing once one of them is killed.
    """
    from hydra._internal.callbacks import Callbacks
    from hydra.core.global_hydra import GlobalHydra
    from hydra.core.plugins import Plugins
    from hydra.types import HydraContext
    from joblib import effective_n_jobs

    place = [f"hydra.sweep.dir={quote(str(out))}", "hydra.sweep.subdir=."]
    own = options_among(words, base.catalogue)
    node = hydra.compose(base.primary, [*QUIET, *own, *place], return_hydra_config=True)
    node.hydra.callbacks = {}  # each cell calls them, with its own configuration
    context = HydraContext(GlobalHydra.instance().config_loader(), Callbacks(node))
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix=".jobs-", ignore_cleanup_errors=True) as folder:
        reports = [Path(folder) / str(index) for index in range(len(cells))]
        workers = None
        if base.choices["hydra/launcher"] == "joblib":
            count = min(effective_n_jobs(node.hydra.launcher.n_jobs), len(cells))
            node.hydra.launcher.n_jobs = count
            workers = Workers(os.getpid(), count, Path(folder))
        job = partial(_run_job, cells, reports, workers)
        lost = "its job did not report."
        try:
            launcher = Plugins.instance().instantiate_launcher(context, job, node)
            launcher.launch([[f"+cell={index}"] for index in range(len(cells))], 0)
        except Exception as error:
            lost = f"its job had not finished when the launcher stopped: {str(error)[:300]}"
        return [json.loads(path.read_bytes()) if path.exists() else (lost, 1) for path in reports]


def _run_job(
    cells: list[tuple[Cell, DictConfig | None]],
    reports: list[Path],
    workers: Workers | None,
    job: DictConfig,
) -> None:
    if workers:
        workers.join(cells[job.cell][0].config.device)
    write_text(reports[job.cell], json.dumps(_run_cell(*cells[job.cell])))


def _run_cell(cell: Cell, for_hydra: DictConfig | None) -> Failure:
    """Run a cell, and return its failure instead of raising it, so that the others go on."""
    from ser_transfer.api.evaluating import run_evaluation

    try:
        as_job(for_hydra, partial(run_evaluation, cell.config), cell.config.out)
    except UserError as error:
        return str(error), 2
    except OSError as error:
        return explain(error), 2
    except Exception as error:
        say(traceback.format_exc())
        return f"{type(error).__name__}: {error}", 1
    return None

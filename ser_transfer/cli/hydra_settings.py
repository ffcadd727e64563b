"""Hydra's own settings and flags: those that are honoured, and the others refused by name."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from hydra import version
from hydra._internal.callbacks import Callbacks
from hydra._internal.hydra import Hydra
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.utils import JobReturn, JobStatus
from hydra.errors import InstantiationException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from ser_transfer.api.catalogue import CONF, Catalogue
from ser_transfer.core.errors import UserError

T = TypeVar("T")

NO_LOGS = "A run writes its record to out/config.yaml, and no log."
AXES = "A sweep is the product of its axes: give them as -m key=a,b."
# The values that each of Hydra's settings may have, and why it can have no other
REFUSED: dict[str, tuple[tuple[Any, ...], str]] = {
    "job.chdir": ((None, False), "Relative paths always start at the current folder. Set out=."),
    "job.env_set": (({},), "Set the variables in the shell."),
    "job.env_copy": (([],), "Jobs get the whole environment."),
    "output_subdir": ((".hydra", None), NO_LOGS),
    "verbose": ((False,), NO_LOGS),
    "mode": ((None, RunMode.RUN), "Add -m to sweep."),
    "sweep.subdir": (("${hydra.job.num}",), "A cell's folder is named after its settings."),
    "runtime.choices.hydra/sweeper": (("basic", "optuna"), "The sweepers are basic and optuna."),
    "runtime.choices.hydra/job_logging": (("default", "none", "disabled"), NO_LOGS),
    "runtime.choices.hydra/hydra_logging": (("default", "none", "disabled"), NO_LOGS),
    "searchpath": (([],), "Pass the folder as --config-dir."),
}


@contextmanager
def initialised(catalogue: Catalogue) -> Iterator[Hydra]:
    """Make Hydra look for options in the package, and then in the user's folders."""
    version.setbase("1.3")
    path = create_config_search_path(str(CONF))
    for folder in catalogue.extra:
        path.prepend("--config-dir", f"file://{folder}", SearchPathQuery(provider="schema"))
    theirs = GlobalHydra.instance().hydra
    GlobalHydra.instance().clear()
    try:
        yield Hydra.create_main_hydra2("ser_transfer", path)
    finally:
        GlobalHydra.instance().hydra = theirs


def show_info(hydra: Hydra, part: str, primary: str, options: list[str]) -> None:
    """Print what `--info` does. Hydra logs it, so logging is put back as it was afterwards."""
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    try:
        hydra.show_info(part, primary, options)
    finally:
        root.handlers[:] = handlers
        root.setLevel(level)


def refuse_unheeded(node: DictConfig) -> None:
    """Raise an error for a setting under `hydra` that would silently do nothing."""
    written = OmegaConf.to_container(node)
    own = (
        {}
        if node.runtime.choices["hydra/sweeper"] == "optuna"
        else {"sweeper.params": ((None,), AXES)}
    )
    for key, (allowed, why) in (REFUSED | own).items():
        if _at(written, key) not in allowed:
            name = f"hydra.{key}".removeprefix("hydra.runtime.choices.")
            raise UserError(f"{name} is not supported. {why}")


def raw(node: DictConfig, key: str) -> Any:
    """Return a setting as it is written, with no interpolation resolved."""
    return _at(OmegaConf.to_container(node), key)


def _at(tree: Any, key: str) -> Any:
    return reduce(dict.get, key.split("."), tree)


@contextmanager
def announced(node: DictConfig | None, kind: str, primary: str) -> Iterator[None]:
    """Call the callbacks at the start and the end of a "run" or "multirun", if there are any."""
    if node is None:
        yield
        return
    HydraConfig.instance().set_config(node)
    try:
        callbacks = Callbacks(node)
    except InstantiationException as error:
        raise UserError(f"hydra.callbacks: {str(error).splitlines()[0]}") from error
    getattr(callbacks, f"on_{kind}_start")(config=node, config_name=primary)
    try:
        yield
    finally:
        getattr(callbacks, f"on_{kind}_end")(config=node, config_name=primary)


def as_job(node: DictConfig | None, work: Callable[[], T], folder: Path | None) -> T:
    """Return what `work` does, and tell the callbacks, if there are any, as Hydra does of a job."""
    if node is None:
        return work()
    callbacks = Callbacks(node)
    callbacks.on_job_start(config=node, task_function=lambda _: work())
    overrides: Sequence[str] = list(node.hydra.overrides.task)
    ending = JobReturn(overrides, node, node, str(folder or Path.cwd()), "ser_transfer")
    try:
        ending.return_value = result = work()
        ending.status = JobStatus.COMPLETED
        return result
    except Exception as error:
        ending.return_value, ending.status = error, JobStatus.FAILED
        raise
    finally:
        callbacks.on_job_end(config=node, job_return=ending)

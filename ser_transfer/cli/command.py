"""Composes the configuration, and hands it to its task or to a sweep."""

import re
from functools import partial
from importlib import import_module

from ser_transfer.api.catalogue import Catalogue
from ser_transfer.api.job import FEATURES_TO_FIT
from ser_transfer.cli.arguments import Arguments
from ser_transfer.cli.cells import refuse_unknown, split_sweeps
from ser_transfer.cli.composing import compose, for_callbacks, options_among, searches, shown
from ser_transfer.cli.config import Config
from ser_transfer.cli.hydra_settings import announced, as_job, initialised, show_info
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say


def run(arguments: Arguments) -> int:
    """Run the task or sweep that the arguments describe, and return the exit status."""
    catalogue, words = Catalogue(tuple(arguments.config_dirs)), arguments.overrides
    with initialised(catalogue) as hydra:
        searching = arguments.multirun and searches(words, catalogue, arguments.config_name)
        fixed, axes = split_sweeps(words, searching) if arguments.multirun else (words, {})
        config = compose(fixed, catalogue, arguments.config_name)
        sweeping = config.task == "evaluate" and bool(
            config.sweep or axes or (arguments.multirun and not searching)
        )
        if axes and not sweeping:
            raise UserError(f"-m sweeps task=evaluate. Run task={config.task} once for each value.")
        if not sweeping:
            config.refuse_unused()
        _refuse_idle(config, words, sweeping, "selection" in axes)
        if not sweeping and config.choices["hydra/launcher"] != "basic":
            say("A launcher is for sweeps, so this single run stays here. Add -m to use it.")
        if config.task == "fit" and _leaves_features_open(config):
            if config.source:
                say(f"Features: {FEATURES_TO_FIT}. features=is09 is faster and worse.")
            config = compose([f"features={FEATURES_TO_FIT}", *fixed], catalogue, config.primary)
        if not sweeping:
            refuse_unknown([config])
        config.command, config.words = arguments.command, words

        if arguments.info:
            show_info(hydra, arguments.info, config.primary, options_among(fixed, catalogue))
            return 0
        if arguments.show:
            print(shown(config, arguments.show, arguments.package, arguments.resolve), end="")
            return 0
        _import_all(config.imports)
        node = for_callbacks(config)
        with announced(node, "multirun" if sweeping else "run", config.primary):
            if sweeping:
                from ser_transfer.cli.sweep import run_sweep

                return run_sweep(config, fixed, axes)
            task = import_module(f"ser_transfer.cli.{config.task}")
            return int(as_job(node, partial(task.run, config), config.out))


def _leaves_features_open(config: Config) -> bool:
    by_yaml = config.choices.get("experiment") or config.choices["features"] != "is09"
    return not (by_yaml or "features" in config.typed)


def _refuse_idle(config: Config, words: list[str], sweeping: bool, sweeps_selection: bool) -> None:
    if config.search and config.work not in ("evaluate", "fit"):
        raise UserError(
            "hydra/sweeper=optuna searches for task=evaluate or task=fit, with a source."
        )
    if "trials" in config.typed and config.work not in ("evaluate", "figure") and not sweeping:
        say("This task runs once, whatever trials= says.")
    for name in ("only", "among", "also"):
        if name in config.typed and not (config.sweep or config.task == "figure"):
            raise UserError(f"{name}= belongs to an experiment that sweeps. Leave it out.")
    if not config.sweep and not sweeps_selection and config.choices["selection"] == "fixed":
        for word in words:
            if re.match(r"\+*(adapter|classifier)\.grid\b(?!=null)", word):
                raise UserError(
                    f"{word} does nothing under selection=fixed. Add selection=source_cv."
                )


def _import_all(modules: list[str]) -> None:
    try:
        for module in modules:
            import_module(module)
    except ImportError as error:
        raise UserError(
            f"imports: {error}. Install it, or add its folder to PYTHONPATH."
        ) from error

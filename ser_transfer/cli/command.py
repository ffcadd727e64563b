"""Composes the configuration, and hands it to its task or to a sweep."""

import re
from importlib import import_module

import hydra
import yaml

from ser_transfer.cli.arguments import Arguments
from ser_transfer.cli.catalogue import CONF, Catalogue
from ser_transfer.cli.cells import refuse_unknown, split_sweeps
from ser_transfer.cli.composing import compose
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say

BEST_FEATURES = "whisper_small"


def run(arguments: Arguments) -> int:
    catalogue = Catalogue(tuple(arguments.config_dirs))
    for folder in catalogue.extra:
        if not folder.is_dir():
            raise UserError(f"--config-dir: there is no folder {folder}")
    with hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        words = arguments.overrides
        fixed, axes = split_sweeps(words) if arguments.multirun else (words, {})
        config = compose(fixed, catalogue)
        sweeping = config.task == "evaluate" and (bool(config.sweep) or arguments.multirun)
        if axes and not sweeping:
            raise UserError(f"-m sweeps task=evaluate. Run task={config.task} once for each value.")
        if config.task != "decompose" and any(re.match(r"emd\b", key) for key in config.typed):
            raise UserError("emd= belongs to task=decompose. A feature set has features.emd.*")
        if config.priors is not None and config.task not in ("fit", "predict"):
            raise UserError(
                "priors= belongs to task=fit and task=predict. UAR weighs classes equally."
            )
        if not config.sweep and "selection" not in axes and config.choices["selection"] == "fixed":
            _refuse_idle_grid(words)
        if not sweeping and config.choices["hydra/launcher"] != "basic":
            say("A launcher is for sweeps, so this single run stays here. Add -m to use it.")
        if not sweeping:
            refuse_unknown([config])
        if config.task == "fit" and not any(key.startswith("features") for key in config.typed):
            config = _with_best_features(config, fixed)
        config.command, config.words = arguments.command, words

        if arguments.show_config:
            shown = config.model_dump(
                mode="json",
                exclude={"choices", "typed", "words", "unknown", "catalogue", "command"},
            )
            print(yaml.safe_dump(shown, sort_keys=False, allow_unicode=True), end="")
            return 0
        _import_all(config.imports)
        if sweeping:
            from ser_transfer.cli.sweep import run_sweep

            return run_sweep(config, fixed, axes)
        return int(import_module(f"ser_transfer.cli.{config.task}").run(config))


def _with_best_features(config: Config, overrides: list[str]) -> Config:
    if config.choices.get("experiment") or config.choices["features"] != "is09":
        return config  # a YAML file has chosen
    if config.source:
        say(f"Features: {BEST_FEATURES}. features=is09 is faster and worse.")
    return compose([f"features={BEST_FEATURES}", *overrides], config.catalogue)


def _import_all(modules: list[str]) -> None:
    try:
        for module in modules:
            import_module(module)
    except ImportError as error:
        raise UserError(
            f"imports: {error}. Install it, or add its folder to PYTHONPATH."
        ) from error


def _refuse_idle_grid(words: list[str]) -> None:
    for word in words:
        if re.match(r"\+*(adapter|classifier)\.grid\b(?!=null)", word):
            raise UserError(f"{word} does nothing under selection=fixed. Add selection=source_cv.")

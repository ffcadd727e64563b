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
# The tasks that heed each setting, where not all do
USED_BY = {
    "source": ("evaluate", "fit", "extract", "decompose"),
    "target": ("evaluate", "fit", "predict"),
    "labels": ("evaluate", "fit", "extract", "decompose"),
    "channel": ("evaluate", "fit", "predict", "extract", "decompose"),
    "features": ("evaluate", "fit", "extract", "figure"),
    **dict.fromkeys(("normalize", "adapter", "classifier", "selection"), ("evaluate", "fit")),
    **dict.fromkeys(("protocol", "adapt_on", "positive", "only", "among"), ("evaluate",)),
    "priors": ("fit", "predict"),
    "model": ("predict",),
    "emd": ("decompose",),
}
HINTS = {"emd": " A feature set has features.emd.*", "priors": " UAR weighs classes equally."}


def run(arguments: Arguments) -> int:
    catalogue = Catalogue(tuple(arguments.config_dirs))
    for folder in catalogue.extra:
        if not folder.is_dir():
            raise UserError(f"--config-dir: there is no folder {folder}")
    catalogue.refuse_namesakes()
    with hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        words = arguments.overrides
        fixed, axes = split_sweeps(words) if arguments.multirun else (words, {})
        config = compose(fixed, catalogue)
        sweeping = config.task == "evaluate" and (bool(config.sweep) or arguments.multirun)
        if axes and not sweeping:
            raise UserError(f"-m sweeps task=evaluate. Run task={config.task} once for each value.")
        _refuse_unused(config)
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


def _refuse_unused(config: Config) -> None:
    """One set of overrides serves all a thesis' targets, so a figure passes some over."""
    for name in dict.fromkeys(re.split(r"\W", key)[0] for key in config.typed):
        tasks = USED_BY.get(name, (config.task,))
        if config.task not in tasks and not (config.task == "figure" and "evaluate" in tasks):
            listed = ", ".join(f"task={task}" for task in tasks)
            raise UserError(
                f"task={config.task} does not use {name}=, which belongs to {listed}."
                f" Leave it out.{HINTS.get(name, '')}"
            )
    if "trials" in config.typed and config.task not in ("evaluate", "figure"):
        say(f"task={config.task} runs once, whatever trials= says.")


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

"""hydra/sweeper=optuna: from the overrides that sweep a stage's settings to a search of them."""

import re
from collections.abc import Sequence
from typing import Any

from hydra.core.override_parser.types import IntervalSweep
from omegaconf import DictConfig, OmegaConf

from ser_transfer.api.catalogue import Node
from ser_transfer.cli.arguments import key_of
from ser_transfer.core.errors import UserError

SEARCHED = re.compile(r"(adapter|classifier)\.(?!_target_|grid)\w+")
SETTINGS = ("_target_", "direction", "n_trials", "n_jobs", "params", "sampler")


def is_searched(word: str, override: Any) -> bool:
    """Return whether an override gives several values of one of a stage's settings."""
    return bool(override.is_sweep_override() and SEARCHED.fullmatch(key_of(word)))


def search_of(sweeper: DictConfig, overrides: Sequence[Any]) -> Node:
    """Return the settings of an `OptunaSearch`, but for its rule."""
    if not overrides:
        raise UserError(
            "Optuna has nothing to search. Give a setting of the adapter or the classifier a range,"
            " as in 'classifier.C=tag(log,interval(0.01,10))'."
        )
    if unknown := sorted({*map(str, sweeper)} - {*SETTINGS}):
        raise UserError(f"hydra.sweeper.{unknown[0]} is not supported. Leave it out.")
    if sweeper.direction != "maximize":
        raise UserError("The objective is the selection rule's UAR, so the direction is maximize.")

    def values(override: Any) -> Any:
        if isinstance(sweep := override.value(), IntervalSweep):
            return {"low": sweep.start, "high": sweep.end, "log": "log" in sweep.tags}
        return list(override.sweep_iterator())

    sampler: Any = OmegaConf.to_container(sweeper.sampler)
    return {
        "space": {override.key_or_group: values(override) for override in overrides},
        "n_trials": sweeper.n_trials,
        "n_jobs": sweeper.n_jobs,
        "sampler": sampler["name"],
        "seed": sampler["seed"],
    }

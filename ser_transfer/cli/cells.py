"""The cells of a sweep: the product of an experiment's axes and those of `-m key=a,b`."""

import itertools
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hydra.utils import get_method

from ser_transfer.api.building import with_defaults
from ser_transfer.api.records import slug
from ser_transfer.cli.arguments import key_of
from ser_transfer.cli.composing import compose, parse_override
from ser_transfer.cli.config import Config
from ser_transfer.cli.searching import is_searched
from ser_transfer.core.errors import UserError, did_you_mean

# axis -> level -> overrides
Axes = dict[str, dict[str, list[str]]]


@dataclass(frozen=True)
class Cell:
    """One run of a sweep: its level on each axis, and its configuration."""

    levels: dict[str, str]
    config: Config

    @cached_property
    def name(self) -> str:
        """The name of its folder, which differs by configuration so that no result is replaced."""
        return slug(*self.levels.values(), self.config.identity())


def split_sweeps(words: Sequence[str], searching: bool) -> tuple[list[str], Axes]:
    """Return the overrides with one value or for a search, and an axis for each of the others."""
    fixed, axes = [], {}
    for word in words:
        override = parse_override(word)
        is_left = override.is_interval_sweep() or (searching and is_searched(word, override))
        if override.is_sweep_override() and not is_left:
            head, values = word.partition("=")[0], override.sweep_string_iterator()
            axes[key_of(word)] = {
                re.sub(r"\\(')|'", r"\1", value): [f"{head}={value}"] for value in values
            }
        else:
            fixed.append(word)
    return fixed, axes


def expand(base: Config, fixed: list[str], typed_axes: Axes) -> list[Cell]:
    """Return a cell for each combination of levels on the experiment's axes and the user's.

    The user's overrides come last, so they win over an experiment's. A stage's setting applies to
    the cells whose stage has it.
    """
    own_axes = _experiment_axes(base, [*map(key_of, fixed), *typed_axes])
    cells = []
    for own, typed in itertools.product(_combinations(own_axes), _combinations(typed_axes)):
        words = [
            *(word for axis, level in own.items() for word in own_axes[axis][level]),
            *fixed,
            *(word for axis, level in typed.items() for word in typed_axes[axis][level]),
        ]
        config = compose(words, base.catalogue, base.primary)
        levels = {
            axis: level for axis, level in (own | typed).items() if axis not in config.unknown
        }
        if not {*config.without} & {*levels.values()}:
            cells.append(Cell(levels, config))
    refuse_unknown([cell.config for cell in cells])
    return cells


def refuse_unknown(configs: Sequence[Config]) -> None:
    """Raise an error for an override of a setting that none of the configurations has.

    One set of overrides serves all a thesis' tables, so there only misspellings are refused.
    """
    first = configs[0]
    for key, message in first.unknown.items():
        if all(key in config.unknown for config in configs):
            group, setting, *_ = key.split(".")
            names = first.catalogue.options(group) if "thesis" in first.choices else ()
            others = (with_defaults(first.catalogue.content(group, name), group) for name in names)
            if not any(setting in other for other in others):
                raise UserError(message)


def _combinations(axes: Axes) -> list[dict[str, str]]:
    return [dict(zip(axes, levels, strict=True)) for levels in itertools.product(*axes.values())]


def _experiment_axes(base: Config, typed: list[str]) -> Axes:
    axes: Axes = {}
    for name, levels in base.sweep.items():
        listed = get_method(levels)(base) if isinstance(levels, str) else levels
        axis = {str(level): shlex.split(text) for level, text in listed.items()}
        swept = set.intersection(*({key_of(word) for word in words} for words in axis.values()))
        if len(axis) > 1 and (clash := swept.intersection(typed)):
            raise UserError(
                f"This experiment sweeps {min(clash)} itself. To run part of it, name levels,"
                f" as in only=[{next(iter(axis))}]. These are: {', '.join(axis)}."
                + (
                    " also=[NAME] adds a method."
                    if base.choices.get("experiment") == "benchmark"
                    else ""
                )
            )
        axes[name] = axis
    known = [level for axis in axes.values() for level in axis]
    for level in base.only:
        if slug(level) not in map(slug, known):
            raise UserError(
                f"only: there is no level {level}.{did_you_mean(level, known)}"
                f" The levels are: {', '.join(known) or 'none'}."
            )

    def kept(axis: dict[str, list[str]]) -> dict[str, list[str]]:
        wanted = {*map(slug, base.only)} & {*map(slug, axis)}
        return {
            k: words
            for k, words in axis.items()
            if not wanted or slug(k) in wanted or k in base.also
        }

    return {name: kept(axis) for name, axis in axes.items()}

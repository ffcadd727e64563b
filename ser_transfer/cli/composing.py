"""From overrides to a checked configuration, or to a plain word on what is wrong with them."""

import copy
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import hydra
import pydantic
import yaml
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, OverrideType
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from omegaconf import DictConfig, OmegaConf, open_dict
from omegaconf.errors import ConfigAttributeError, ConfigKeyError, OmegaConfBaseException

from ser_transfer.cli.arguments import key_of
from ser_transfer.cli.catalogue import Catalogue
from ser_transfer.cli.config import STAGES, Config, Node, invalid
from ser_transfer.core.errors import UserError, did_you_mean

# For experiments: an axis from a setting's values, and one axis after another
OmegaConf.register_new_resolver("levels", lambda key, items: {str(v): f"{key}={v}" for v in items})
OmegaConf.register_new_resolver("merge", lambda first, second: {**first, **second})


def compose(words: Sequence[str], catalogue: Catalogue) -> Config:
    """A setting that its stage lacks goes into `unknown`: another cell's stage may have it."""
    overrides = [parse_override(part) for word in words for part in _spell_out(word)]
    if several := [override.input_line for override in overrides if override.is_sweep_override()]:
        raise UserError(f"{several[0]} has several values. Add -m to sweep over them.")
    options = [o for o in overrides if _picks_option(o, catalogue)]
    try:
        # Hydra takes a tenth of a second to compose, and most cells differ in values only.
        shared, choices = _with_options(tuple(str(o.input_line) for o in options), catalogue)
        node = copy.deepcopy(shared)
        unknown = dict(filter(None, (_set(node, o) for o in overrides if o not in options)))
        # An experiment's own variables are resolved only where a setting uses them.
        tree: Any = {name: _resolved(node[name]) for name in Config.model_fields if name in node}
        typed = [key_of(word) for word in words if key_of(word) not in unknown]
        facts = {"choices": choices, "typed": typed, "unknown": unknown, "catalogue": catalogue}
        return Config(**tree | facts)
    except pydantic.ValidationError as error:
        raise invalid(error) from error
    except MissingConfigException as error:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        if name.startswith("submitit"):
            raise UserError('It is an extra: pip install "ser_transfer[cluster]"') from error
        known = list(error.options or catalogue.options(group))
        raise UserError(
            f"There is no {group} '{name}'.{did_you_mean(name, known)}\n"
            f"The options are: {', '.join(known)}."
        ) from error
    except UnicodeError as error:
        raise UserError(f"A YAML file that this run uses is not UTF-8: {error}") from error
    except (HydraException, OmegaConfBaseException, yaml.YAMLError) as error:
        raise UserError("\n".join(str(error).strip().splitlines()[:4])) from error


def compose_with_hydra(words: Sequence[str], catalogue: Catalogue) -> DictConfig:
    return hydra.compose("config", [*catalogue.search_path, *words], return_hydra_config=True)


@cache
def parse_override(word: str) -> Override:
    parser = OverridesParser.create(GlobalHydra.instance().config_loader())
    try:
        return parser.parse_overrides([word])[0]
    except OverrideParseException as error:
        raise UserError(
            f"Cannot read '{word}'. Write each setting as key=value, with no spaces around the"
            " sign, and quote a value that has spaces. See --help."
        ) from error


def _spell_out(word: str) -> list[str]:
    """features=[a,b] joins two options of one group, which Hydra would merge into one."""
    if key_of(word) in ("hydra.run.dir", "hydra.sweep.dir"):
        return [f"out={word.partition('=')[2]}"]
    if joined := re.fullmatch(r"features=\[(.*)\]", word):
        names = dict.fromkeys(name.strip() for name in joined[1].split(","))
        return ["features=concatenation", *(f"+features@parts.{n}={n}" for n in names)]
    return [re.sub(r"^experiment=", "+experiment=", word)]


def _picks_option(override: Override, catalogue: Catalogue) -> bool:
    key = override.key_or_group
    is_group = bool(catalogue.options(key)) and not isinstance(override.value(), dict)
    if is_group and (override.is_delete() or override.value() in (None, "")):
        raise UserError(f"{key} needs one of its options: {', '.join(catalogue.options(key))}.")
    return is_group or override.is_hydra_override()


@cache
def _with_options(words: tuple[str, ...], catalogue: Catalogue) -> tuple[DictConfig, Any]:
    node = compose_with_hydra(words, catalogue)
    with open_dict(node):
        choices = OmegaConf.to_container(node.hydra.runtime.choices)
        del node["hydra"]
    if "experiment" in node:
        raise UserError("The first line of an experiment's file must be: # @package _global_")
    return node, choices


def _set(node: DictConfig, override: Override) -> tuple[str, str] | None:
    """Returns the key and a message if a stage has no such setting."""
    key, adding = override.key_or_group, override.type != OverrideType.CHANGE
    value = None if override.is_delete() else override.value()
    try:
        # A grid that is given whole replaces the option's own.
        is_open = adding or ".grid" in key or key == "roots"
        OmegaConf.update(node, key, value, merge=not key.endswith(".grid"), force_add=is_open)
    except (ConfigAttributeError, ConfigKeyError) as error:
        known = list(_keys(OmegaConf.to_container(node), ""))
        group = key.rpartition(".")[0]
        siblings = ", ".join(k for k in known if group and k.rpartition(".")[0] == group)
        hint = f"There are: {siblings}." if siblings else "--cfg job shows all settings."
        message = f"There is no setting {key}.{did_you_mean(key, known)}\n{hint}"
        if key.partition(".")[0] not in STAGES:
            raise UserError(message) from error
        return key, message
    return None


def _resolved(value: Any) -> Any:
    return OmegaConf.to_container(value, resolve=True) if OmegaConf.is_config(value) else value


def _keys(tree: Node | Any, prefix: str) -> Iterator[str]:
    for name, value in tree.items():
        if name != "_target_":
            yield f"{prefix}{name}"
            if isinstance(value, dict):
                yield from _keys(value, f"{prefix}{name}.")

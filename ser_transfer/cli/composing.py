"""From overrides to a checked configuration, or to a plain word on what is wrong with them."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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
from omegaconf.errors import (
    ConfigAttributeError,
    ConfigKeyError,
    InterpolationKeyError,
    OmegaConfBaseException,
)

from ser_transfer.api.building import invalid, with_defaults
from ser_transfer.api.catalogue import Catalogue, Node, unknown_option
from ser_transfer.api.job import STAGES
from ser_transfer.api.records import OUTPUTS
from ser_transfer.cli.arguments import key_of
from ser_transfer.cli.config import Config
from ser_transfer.cli.hydra_settings import raw, refuse_unheeded
from ser_transfer.cli.searching import is_searched, search_of
from ser_transfer.core.errors import UserError, did_you_mean
from ser_transfer.core.storage import digest

# These hold options, whose YAML leaves out what their classes have as defaults.
GROUPS = (*STAGES, "parts", "emd", "tracking")

# For experiments: an axis from a setting's values, and one axis after another
OmegaConf.register_new_resolver("levels", lambda key, items: {str(v): f"{key}={v}" for v in items})
OmegaConf.register_new_resolver("merge", lambda first, second: {**first, **second})


def compose(words: Sequence[str], catalogue: Catalogue, primary: str = "config") -> Config:
    """Return the configuration `primary` with these overrides.

    A setting that its stage lacks goes into `unknown`: another cell's stage may have it.
    """
    with _explained(catalogue):
        node, of_hydra, unknown = _composed(words, catalogue, primary)
        try:
            tree = _settings(node)
        except InterpolationKeyError:  # it may name a default
            tree = _settings(_spelt_out(node, GROUPS))
        choices: Any = OmegaConf.to_container(of_hydra.runtime.choices)
        if choices["hydra/sweeper"] == "optuna":
            listed = [f"{key}={value}" for key, value in (of_hydra.sweeper.params or {}).items()]
            ranges = (
                parse_override(w) for w in [*listed, *words] if is_searched(w, parse_override(w))
            )
            tree["search"] = search_of(of_hydra.sweeper, list(ranges))
        if parts := [name for group, name in choices.items() if group.startswith("features@")]:
            choices["features"] = "+".join(reversed(parts))
        typed = [key_of(word) for word in words if key_of(word) not in unknown]
        facts = {"choices": choices, "typed": typed, "unknown": unknown, "overrides": words}
        return Config(**tree | facts, catalogue=catalogue, primary=primary)


def searches(words: Sequence[str], catalogue: Catalogue, primary: str) -> bool:
    """Return whether these overrides, or the configuration that they change, choose Optuna."""
    single = [word for word in words if not parse_override(word).is_sweep_override()]
    with _explained(catalogue):
        of_hydra = _with_options(tuple(options_among(single, catalogue)), catalogue, primary)[1]
    return bool(of_hydra.runtime.choices["hydra/sweeper"] == "optuna")


def whole(config: Config) -> DictConfig:
    """Return a configuration as Hydra's users know it: with every default, and with `hydra`."""
    with _explained(config.catalogue):
        node, of_hydra, _ = _composed(config.overrides, config.catalogue, config.primary)
        node = _with_hydra(_spelt_out(node, GROUPS), of_hydra, config.overrides)
        if config.out:
            node.out = node.hydra.runtime.output_dir = str(config.out).replace("${", r"\${")
        return node


def for_callbacks(config: Config, number: int = 0) -> DictConfig | None:
    """Return the `whole` configuration, as that of job `number`, if it has callbacks.

    They expect a folder from the start, so without `out` it gets one named after its command.
    """
    options = tuple(options_among(config.overrides, config.catalogue))
    of_hydra = _with_options(options, config.catalogue, config.primary)[1]
    if not of_hydra.callbacks:
        return None
    config.out = config.out or (OUTPUTS / config.task / digest(config.command)[:10]).absolute()
    node = whole(config)
    node.hydra.job.num = number
    return node


def shown(config: Config, part: str, package: str | None, resolve: bool) -> str:
    """Return the YAML that `--cfg` prints: the "job", "hydra" or "all", or one package of it."""
    node = whole(config)
    names = [name for name in node if name in Config.model_fields or name == "parts"]
    names = {"job": names, "hydra": ["hydra"], "all": ["hydra", *names]}[part]
    with _explained(config.catalogue):
        if package and package != "_global_":
            if not OmegaConf.is_config(found := OmegaConf.select(node, package)):
                raise UserError(f"--package {package} names no group of settings.")
            return f"# @package {package}\n{OmegaConf.to_yaml(found, resolve=resolve)}"
        written: Any = OmegaConf.to_container(node)
        # Hydra's own interpolations name values that only a running job has.
        tree = {n: _resolved(node[n]) if resolve and n != "hydra" else written[n] for n in names}
        return yaml.safe_dump(tree, sort_keys=False, allow_unicode=True)


def options_among(words: Sequence[str], catalogue: Catalogue) -> list[str]:
    """Return the overrides that choose an option or set one of Hydra's own settings."""
    parts = (part for word in words for part in _spell_out(word))
    return [part for part in parts if _picks_option(parse_override(part), catalogue)]


@cache
def parse_override(word: str) -> Override:
    """Return one override as Hydra parses it, or raise an error that says how to write it."""
    parser = OverridesParser.create(GlobalHydra.instance().config_loader())
    try:
        return parser.parse_overrides([word])[0]
    except OverrideParseException as error:
        raise UserError(
            f"Cannot read '{word}'. Write each setting as key=value, with no spaces around the"
            " sign, and quote a value that has spaces. See --help."
        ) from error


@contextmanager
def _explained(catalogue: Catalogue) -> Iterator[None]:
    try:
        yield
    except pydantic.ValidationError as error:
        raise invalid(error) from error
    except MissingConfigException as error:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        if name.startswith("submitit"):
            raise UserError('It is an extra: pip install ".[cluster]"') from error
        if not group:
            raise UserError(
                f"There is no {name}.yaml. Name its folder with --config-dir."
            ) from error
        raise unknown_option(group, name, [*(error.options or catalogue.options(group))]) from error
    except UnicodeError as error:
        raise UserError(f"A YAML file that this run uses is not UTF-8: {error}") from error
    except (HydraException, OmegaConfBaseException, yaml.YAMLError) as error:
        raise UserError("\n".join(str(error).strip().splitlines()[:4])) from error


def _composed(
    words: Sequence[str], catalogue: Catalogue, primary: str
) -> tuple[DictConfig, DictConfig, dict[str, str]]:
    """Return the job's settings, Hydra's own, and the overrides that no stage has."""
    parts = [part for word in words for part in _spell_out(word)]
    # Hydra takes a tenth of a second to compose, and most cells differ in values only.
    options = [
        o for o in options_among(words, catalogue) if not parse_override(o).is_sweep_override()
    ]
    shared, of_hydra = _with_options(tuple(options), catalogue, primary)
    if of_hydra.runtime.choices["hydra/sweeper"] == "optuna":
        parts = [part for part in parts if not is_searched(part, parse_override(part))]
    if several := [part for part in parts if parse_override(part).is_sweep_override()]:
        if parse_override(several[0]).is_interval_sweep():
            raise UserError(
                f"{several[0]} is a range. Optuna searches those, for a setting of the adapter or"
                " the classifier: add hydra/sweeper=optuna."
            )
        raise UserError(f"{several[0]} has several values. Add -m to sweep over them.")
    node = copy.deepcopy(shared)
    # A stage's class decides which settings it has, so that comes first.
    values = sorted((p for p in parts if p not in options), key=lambda p: "._target_=" not in p)
    unknown = dict(filter(None, (_set(node, parse_override(value)) for value in values)))
    folder = raw(node, "out") if OmegaConf.is_interpolation(node, "out") else ""
    if "${hydra" in folder:
        within = _with_hydra(copy.deepcopy(node), of_hydra, words)
        within.out = folder.replace("${hydra:", "${hydra.")
        node.out = within.out
    return node, of_hydra, unknown


def _with_hydra(node: DictConfig, of_hydra: DictConfig, words: Sequence[str]) -> DictConfig:
    with open_dict(node):
        node.hydra = copy.deepcopy(of_hydra)
    OmegaConf.set_readonly(node.hydra, False)
    node.hydra.overrides.task = tasks = [word for word in words if not _is_hydras(word)]
    node.hydra.job.override_dirname = ",".join(sorted(tasks)).replace("'", "")
    return node


def _spell_out(word: str) -> list[str]:
    """Return the overrides that a shorthand stands for.

    features=[a,b] joins two options of one group, which Hydra would merge into one.
    """
    if joined := re.fullmatch(r"features=\[(.*)\]", word):
        names = dict.fromkeys(name.strip() for name in joined[1].split(","))
        return ["features=concatenation", *(f"+features@parts.{n}={n}" for n in names)]
    if named := re.fullmatch(r"(adapter|classifier)=(\w+(\.\w+)+)", word):
        option = "skada" if named[1] == "adapter" else "sklearn"
        return [f"{named[1]}={option}", f"{named[1]}._target_={named[2]}"]
    if key_of(word) in ("hydra.run.dir", "hydra.sweep.dir"):
        return [f"out={word.partition('=')[2]}"]
    return [re.sub(r"^experiment=", "+experiment=", word)]


def _is_hydras(word: str) -> bool:
    return bool(re.match(r"hydra\b", key_of(word)))


def _picks_option(override: Override, catalogue: Catalogue) -> bool:
    key = override.key_or_group
    is_group = bool(catalogue.options(key)) and not isinstance(override.value(), dict)
    if is_group and (override.is_delete() or override.value() in (None, "")):
        raise UserError(f"{key} needs one of its options: {', '.join(catalogue.options(key))}.")
    return is_group or override.is_hydra_override()


@cache
def _with_options(
    words: tuple[str, ...], catalogue: Catalogue, primary: str
) -> tuple[DictConfig, DictConfig]:
    if words and primary != "config":  # a fault of the file shows best without the overrides
        _with_options((), catalogue, primary)
    node = hydra.compose(primary, list(words), return_hydra_config=True)
    with open_dict(node):
        of_hydra = node.pop("hydra")
    if "experiment" in node:
        raise UserError("The first line of an experiment's file must be: # @package _global_")
    if named := [group for group in GROUPS if isinstance(node.get(group), str)]:
        raise UserError(
            f"In a YAML file, choose an option under defaults, as `override {named[0]}: NAME`."
        )
    if any(name not in node for name in (*STAGES, "task", "cache_dir")):
        raise UserError(
            f"{primary}.yaml must build on ours. Start it with: defaults: [config, _self_]"
        )
    refuse_unheeded(of_hydra)
    for folder in (raw(of_hydra, "run.dir"), raw(of_hydra, "sweep.dir")):
        node.out = node.out if folder == "${out}" else folder
    return node, of_hydra


def _settings(node: DictConfig) -> Any:
    """Return the resolved settings that `Config` has.

    An experiment's own variables are resolved only where a setting uses them.
    """
    return {name: _resolved(node[name]) for name in Config.model_fields if name in node}


def _spelt_out(node: DictConfig, groups: Sequence[str]) -> DictConfig:
    """Fill in the defaults of only these groups, since a class's defaults cost its import."""
    for group in (group for group in groups if group in node):
        with open_dict(node):
            node[group] = with_defaults(OmegaConf.to_container(node[group]), group)
    return node


def _set(node: DictConfig, override: Override) -> tuple[str, str] | None:
    """Apply an override, or return its key and a message if a stage has no such setting."""
    key, group = override.key_or_group, override.key_or_group.partition(".")[0]
    with suppress(ConfigAttributeError, ConfigKeyError):
        _apply(node, override)
        return None
    try:
        _apply(_spelt_out(node, [group] if group in GROUPS else []), override)
    except (ConfigAttributeError, ConfigKeyError) as error:
        known, parent = list(_keys(OmegaConf.to_container(node), "")), key.rpartition(".")[0]
        siblings = ", ".join(k for k in known if parent and k.rpartition(".")[0] == parent)
        hint = f"There are: {siblings}." if siblings else "--cfg job shows all settings."
        message = f"There is no setting {key}.{did_you_mean(key, known)}\n{hint}"
        if group not in STAGES:
            raise UserError(message) from error
        return key, message
    return None


def _apply(node: DictConfig, override: Override) -> None:
    key = override.key_or_group
    if not override.is_delete():
        is_open = override.type != OverrideType.CHANGE or ".grid" in key or key == "roots"
        # A grid that is given whole replaces the option's own.
        OmegaConf.update(
            node, key, override.value(), merge=not key.endswith(".grid"), force_add=is_open
        )
        return
    path, _, name = key.rpartition(".")
    if not path and name in Config.model_fields:
        node[name] = None  # which is refused by name where the setting needs a value
        return
    parent = OmegaConf.select(node, path)
    if not isinstance(parent, DictConfig) or name not in parent.keys():  # noqa: SIM118 - also null
        raise ConfigKeyError(key)
    with open_dict(parent):
        del parent[name]  # so that the class's default counts


def _resolved(value: Any) -> Any:
    return OmegaConf.to_container(value, resolve=True) if OmegaConf.is_config(value) else value


def _keys(tree: Node | Any, prefix: str) -> Iterator[str]:
    for name, value in tree.items():
        if name != "_target_":
            yield f"{prefix}{name}"
            if isinstance(value, dict):
                yield from _keys(value, f"{prefix}{name}.")

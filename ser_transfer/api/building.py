"""From an option's YAML to its object. The numeric packages load only when one is asked for."""

import dataclasses
import inspect
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pydantic
from hydra.errors import InstantiationException
from hydra.utils import get_object, instantiate
from pydantic.fields import FieldInfo

from ser_transfer.api.catalogue import Node
from ser_transfer.core.errors import UserError

# A run gives these to every stage that has them.
SHARED = ("device", "random_state", "blocks")


def build(node: Node, name: str) -> Any:
    """Return the object that an option describes. Its `grid` is left for selection."""
    if "_target_" not in node:
        raise UserError(f"The YAML file of {name} needs `_target_`, the class that it stands for.")
    try:
        return instantiate({k: v for k, v in node.items() if k != "grid"}, _convert_="all")
    except InstantiationException as error:
        if isinstance(error.__cause__, pydantic.ValidationError):
            if not (fault := error.__cause__.errors()[0])["loc"]:  # settings at odds
                reason = fault["msg"].removeprefix("Value error, ")
                raise UserError(f"In {name}: {reason}") from error
            raise invalid(error.__cause__, f"{name}.") from error
        if isinstance(error.__cause__, UserError):
            raise error.__cause__ from None
        raise _unbuildable(node, name, error) from error


def with_defaults(node: Any, name: str) -> Any:
    """Return an option with its class's defaults spelt out, also in the objects inside it."""
    if not isinstance(node, dict):
        return node
    spelt = {key: with_defaults(value, name) for key, value in node.items()}
    if "_target_" not in node:
        return spelt
    try:
        target = get_object(node["_target_"])
    except (ImportError, ValueError) as error:
        raise _unbuildable(node, name, error) from error
    return {"_target_": node["_target_"], **_defaults(target), **spelt}


def invalid(error: pydantic.ValidationError, prefix: str = "") -> UserError:
    """Return an error with a line for each setting that pydantic refused."""

    def line(fault: Any) -> str:
        key = prefix + ".".join(map(str, fault["loc"]))
        reason = re.sub(r"^(Input|String) should", "it should", fault["msg"])
        if fault["type"] == "missing":
            return f"{key} is missing."
        return f"{key}={fault['input']}: {reason.removeprefix('Value error, ').rstrip('.')}."

    return UserError("\n".join(map(line, error.errors())))


def _defaults(target: Any) -> Node:
    """Those that YAML can hold."""
    is_ours = dataclasses.is_dataclass(target)
    parameters = {} if is_ours else inspect.signature(target).parameters
    found = {
        name: None if each.default is each.empty else each.default  # so that it can be given
        for name, each in parameters.items()
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    }
    for field in dataclasses.fields(target) if is_ours else ():
        source = field.default if isinstance(field.default, FieldInfo) else field
        factory = source.default_factory
        found[field.name] = factory() if callable(factory) else source.default  # type: ignore[call-arg]
    plain = {name: _plain(v) for name, v in found.items()}
    return {
        name: value
        for name, value in plain.items()
        if isinstance(value, str | int | float | list | None) and name not in SHARED
    }


def _plain(value: Any) -> Any:
    return (
        [*value] if isinstance(value, tuple) else str(value) if isinstance(value, Path) else value
    )


def _unbuildable(node: Node, name: str, error: BaseException) -> UserError:
    while error.__cause__:
        error = error.__cause__
    hint = (
        "\nInstall it, or add its folder to PYTHONPATH." if isinstance(error, ImportError) else ""
    )
    if hint and node["_target_"].startswith("skada.") and not find_spec("skada"):
        hint = '\nIt is an extra: pip install "ser_transfer[skada]"'
    return UserError(f"Cannot build {name} from {node['_target_']}: {error}{hint}")

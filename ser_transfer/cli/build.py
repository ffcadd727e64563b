"""Objects from a configuration. The numeric packages load only when one is asked for."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pydantic
from hydra.errors import InstantiationException
from hydra.utils import instantiate

from ser_transfer.cli.catalogue import Catalogue
from ser_transfer.cli.config import Config, Node, invalid
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache
from ser_transfer.corpora import Corpus, Library

if TYPE_CHECKING:
    from ser_transfer.features import Extractor


def build(node: Node, name: str) -> Any:
    """The object that a group's option describes. `grid` is for selection."""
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
        root: BaseException = error
        while root.__cause__:
            root = root.__cause__
        hint = "\nInstall it, or add its folder to PYTHONPATH." * isinstance(root, ImportError)
        raise UserError(f"Cannot build {name} from {node['_target_']}: {root}{hint}") from error


def require(config: Config, references: Sequence[str]) -> None:
    """Names every missing corpus of an experiment at once, and the way round them."""
    try:
        library(config).require(references)
    except UserError as error:
        if not (config.choices.get("thesis") and config.corpora == "thesis"):
            raise
        hint = "Or run it on open stand-ins: add CORPORA=open to make, or corpora=open to python."
        raise UserError(f"{error}\n{hint}") from error


def library(config: Config) -> Library:
    roots = tuple(config.roots.items())
    return _library(config.data_dir, roots, config.cache_dir, config.catalogue)


@cache
def _library(
    data_dir: Path, roots: tuple[tuple[str, Path], ...], cache_dir: Path, catalogue: Catalogue
) -> Library:
    """One for all the cells of a sweep, so that each corpus is read once."""

    def define(name: str) -> Corpus:
        return build(catalogue.content("corpus", name), f"corpus {name}")

    return Library(data_dir, dict(roots), cache_dir, list(catalogue.options("corpus")), define)


def array_cache(config: Config) -> Cache:
    return Cache(config.cache_dir / "arrays", config.cache_gb)


def device(config: Config) -> str:
    from ser_transfer.core.device import resolve_device

    return str(resolve_device(config.device))


def extractor(config: Config) -> "Extractor":
    return build(config.features, "features").clone_with_shared(device=device(config))

"""The shipped options and corpora, for scripts."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from ser_transfer.api.building import build
from ser_transfer.api.catalogue import Catalogue
from ser_transfer.core.storage import Cache
from ser_transfer.corpora import Library


def option(group: str, name: str) -> Any:
    return build(Catalogue().content(group, name), group)


def with_places(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--data-dir", type=Path, default=Path("data"))
    parser.add_argument("--cache-dir", type=Path, default=Path("outputs/cache"))
    return parser


def library(places: argparse.Namespace) -> Library:
    names = list(Catalogue().options("corpus"))
    return Library(places.data_dir, {}, places.cache_dir, names, partial(option, "corpus"))


def array_cache(places: argparse.Namespace) -> Cache:
    return Cache(places.cache_dir / "arrays")

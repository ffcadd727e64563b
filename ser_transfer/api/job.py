"""The settings of one run, checked, whether a command or a call gave them."""

import inspect
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, PositiveFloat, PositiveInt

from ser_transfer.api.building import build
from ser_transfer.api.catalogue import Catalogue, Node
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import describe
from ser_transfer.core.stage import Device, Settings, is_estimator, name_of
from ser_transfer.core.storage import Cache, digest, file_digest
from ser_transfer.corpora import Corpus, Library
from ser_transfer.model.channel import Channel, as_channel

if TYPE_CHECKING:
    from ser_transfer.features import Extractor
    from ser_transfer.model import Model

STAGES = ("labels", "features", "normalize", "adapter", "classifier", "protocol", "selection")
# The tasks that heed each setting, of which "examine" is task=evaluate of a stored model. Together
# with the data, these decide a result.
USED_BY = {
    "source": ("evaluate", "fit", "extract", "decompose"),
    "target": ("evaluate", "examine", "fit", "predict"),
    "target_labels": ("fit",),
    "adapt_on": ("evaluate",),
    "channel": ("evaluate", "examine", "fit", "predict", "extract", "decompose"),
    "model": ("predict", "examine", "export"),
    "priors": ("fit", "predict", "examine"),
    "audio": ("predict",),
    "positive": ("evaluate", "examine"),
    "labels": ("evaluate", "examine", "fit", "extract", "decompose"),
    "features": ("evaluate", "fit", "extract", "figure"),
    "normalize": ("evaluate", "fit"),
    "adapter": ("evaluate", "fit"),
    "classifier": ("evaluate", "fit"),
    "protocol": ("evaluate",),
    "selection": ("evaluate", "fit"),
    "emd": ("decompose",),
}
TITLES = {"examine": "task=evaluate of a model"}
HINTS = {"emd": " A feature set has features.emd.*", "priors": " UAR weighs classes equally."}
# These options stand for many classes, so a result names the one that was used.
GENERIC = ("encoder", "sklearn", "skada")
# A method that every stage of the group has
METHODS = {
    **dict.fromkeys(("features", "normalize", "adapter", "classifier"), "get_params"),
    "labels": "apply",
    "protocol": "splits",
    "selection": "choose",
    "tracking": "open",
}
FEATURES_TO_FIT = "whisper_small"


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    return [str(item) for item in items if item not in (None, "")]


def _channel(value: object) -> object:
    return None if value is None else as_channel(value)


def _folder(value: object) -> object:
    return None if value == "ready" and not Path("ready").exists() else value


def _priors(value: object) -> object:
    if isinstance(value, dict) and all(isinstance(share, int | float) for share in value.values()):
        return {str(name): share for name, share in value.items()}
    if value is None or str(value).lower() == "equal":
        return value
    raise ValueError("give equal, or shares from 0 to 1 as in 'priors={neutral: 0.9}'")


Texts = Annotated[list[str], BeforeValidator(_texts)]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Job(pydantic.BaseModel):
    """One run's settings, which conf/config.yaml explains, and the objects that they stand for.

    Each stage is an option's content or an object.
    """

    task: Literal[
        "evaluate", "extract", "fit", "predict", "export", "decompose", "figure", "report", "list"
    ]
    source: Texts
    target: Texts
    target_labels: bool
    adapt_on: Texts
    channel: Annotated[Channel | None, BeforeValidator(_channel)]
    priors: Annotated[str | dict[str, float] | None, BeforeValidator(_priors)]
    positive: Annotated[str, pydantic.Field(coerce_numbers_to_str=True)] | None
    model: Annotated[Location | None, BeforeValidator(_folder)]
    audio: Literal["none", "excerpts", "all"]
    trials: PositiveInt
    seed: Annotated[int, pydantic.Field(ge=0, lt=2**31)]
    device: Device
    data_dir: Location
    roots: dict[str, Location]
    cache_dir: Location
    cache_gb: PositiveFloat
    out: Location | None
    overwrite: bool
    labels: Any
    features: Any
    normalize: Any
    adapter: Any
    classifier: Any
    protocol: Any
    selection: Any
    emd: Any
    tracking: Any

    choices: dict[str, str | None]  # the option of each group that has one
    typed: list[str]  # the keys that were given
    catalogue: Catalogue
    tables: dict[str, Any] = {}  # the DataFrames that references stand for
    loaded: Any = None  # a `Model` that a call gave in place of its folder
    search: Node | None = None  # the settings of an `OptunaSearch`
    command: str = ""
    keeps_files: bool = True

    @property
    def work(self) -> str:
        """The task, or "examine" where it evaluates a model: a named one, or else the ready one."""
        used_by = [USED_BY.get(re.split(r"\W", key)[0], ["examine"]) for key in self.typed]
        trains = self.source or any("examine" not in tasks for tasks in used_by)
        is_stored = self.model or self.loaded or (self.target and not trains)
        return "examine" if self.task == "evaluate" and is_stored else self.task

    def stage(self, group: str) -> Any:
        """Return the object of a group, such as the adapter. Clone it before fitting it."""
        given = getattr(self, group)
        stage = _built(_Keyed(given), group, self.catalogue) if isinstance(given, dict) else given
        if not hasattr(stage, METHODS.get(group, "__class__")):
            raise UserError(
                f"{group}={given!r} is no such stage. Give an option's name or an object."
            )
        if group == "classifier" and is_estimator(stage) and not isinstance(stage, Settings):
            from sklearn.base import is_classifier

            from ser_transfer.classify import ScikitClassifier

            if not is_classifier(stage):
                raise UserError(f"{type(stage).__name__} is no classifier. Choose another.")
            return ScikitClassifier(estimator=stage)
        if (
            group == "adapter"
            and hasattr(stage, "fit_transform")
            and not isinstance(stage, Settings)
        ):
            from ser_transfer.adapt import SkadaAdapter

            if "sample_domain" not in inspect.signature(stage.fit_transform).parameters:
                raise UserError(
                    f"{type(stage).__name__} is no adapter of skada's. Their names end in Adapter."
                )
            return SkadaAdapter(estimator=stage)
        return stage

    def name(self, group: str) -> str:
        """Return what a result calls the stage of a group."""
        option = self.choices.get(group)
        return name_of(self.stage(group)) if option in (None, *GENERIC) else str(option)

    def grid(self, group: str) -> dict[str, list[Any]]:
        """Return the values that selection may try for a stage, less the settings given."""
        given = getattr(self, group)
        axes = (given.get("grid") or {}) if isinstance(given, dict) else self._shipped_grid(group)
        lists = {f"{group}.{k}": v if isinstance(v, list) else [v] for k, v in axes.items()}
        return {key: values for key, values in lists.items() if values and key not in self.typed}

    def is_described(self) -> bool:
        """Return whether its settings say all that it does, as an object with a lambda's do not."""
        return not self.loaded and all(isinstance(getattr(self, group), dict) for group in STAGES)

    def is_left_to_auto(self, group: str) -> bool:
        """Return whether adapter=auto may settle this stage."""
        touched = any(key.startswith(f"{group}.") for key in self.typed)
        return self.choices.get(group) == "auto" and not touched

    def defining(self) -> Node:
        """Return all the settings that decide the result, with the stages described in full."""
        used = [name for name, tasks in USED_BY.items() if self.work in tasks]
        stages = [name for name in used if name in (*STAGES, "emd")]
        plain = {"task", "data_dir", "roots", "trials", "seed", *used} - {*stages, "audio"}
        plain |= {"search"} if self.search else set()
        described = {name: describe(self.stage(name)) for name in stages}
        for name in stages:
            described[name].pop("device", None)
            if axes := self.grid(name):
                described[name]["grid"] = {key.partition(".")[2]: v for key, v in axes.items()}
        return self.model_dump(mode="json", include=plain) | described

    def identity(self) -> str:
        """Return a name that two jobs share exactly when they ask for the same result."""
        left = [self.is_left_to_auto(group) for group in ("normalize", "classifier")]
        return digest(self.defining(), left)[:10]

    def default_folder(self) -> str:
        """Return the name of its folder in outputs/, or "" for one made of its settings."""
        return ""

    def training_words(self) -> list[str]:
        """Return the overrides that would fit the same kind of model to another target."""
        return []

    def library(self) -> Library:
        """Return the corpora. The cells of a sweep share them, so that each is read once."""
        roots = tuple(self.roots.items())
        # A table's numbers may be its features, unless other features are asked for.
        given = self.choices.get("features") == "table" if self.names_features() else None
        kinds = (given, False) if self.work == "evaluate" else (False, True)
        library = _library(self.data_dir, roots, self.cache_dir, self.catalogue, kinds)
        for name, table in self.tables.items():
            library.add_table(name, table)
        return library

    def cache(self) -> Cache:
        return Cache(self.cache_dir / "arrays", self.cache_gb)

    def resolved_device(self) -> str:
        from ser_transfer.core.device import resolve_device

        return str(resolve_device(self.device))

    def fitted_model(self) -> "Model":
        """Return the model that `model` names, or else the ready one."""
        from ser_transfer.model.folder import load_model

        return self.loaded or load_model(self.model, self.resolved_device())

    def model_name(self) -> str:
        """Return what a result calls that model: its folder, or the one above a folder `model`."""
        if not self.model:
            return "model" if self.loaded else "ready model"
        return "/".join(self.model.parts[-2 if self.model.name == "model" else -1 :])

    def model_digest(self) -> str:
        """Return a digest of all that the model holds."""
        from ser_transfer.model.folder import DESCRIPTION, READY

        return (
            digest(self.loaded) if self.loaded else file_digest((self.model or READY) / DESCRIPTION)
        )

    def extractor(self) -> "Extractor":
        from ser_transfer.features import Extractor

        if not isinstance(stage := self.stage("features"), Extractor):
            raise UserError(f"features must be an Extractor, and {type(stage).__name__} is none.")
        return stage.clone_with_shared(device=self.resolved_device())

    def names_features(self) -> bool:
        """Return whether the features were chosen, and are not just the default."""
        return self.choices.get("features") != "is09" or "features" in self.typed

    def _shipped_grid(self, group: str) -> Node:
        """Return the grid of the shipped option of an object's class, less what the object sets."""
        stage = getattr(self, group)
        if not isinstance(stage, Settings) or name_of(stage) not in self.catalogue.options(group):
            return {}
        option = self.catalogue.content(group, name_of(stage))
        if "grid" not in option or type(usual := build(option, group)) is not type(stage):
            return {}
        axes = option["grid"].items()
        return {key: v for key, v in axes if getattr(stage, key) == getattr(usual, key)}

    def one_channel(self) -> int | None:
        """Return the channel for a task that takes each recording whole; None mixes."""
        if self.channel == "auto":
            raise UserError(f"task={self.task} does not separate people. Give channel a number.")
        return self.channel if isinstance(self.channel, int) else None

    def seeds(self) -> list[int]:
        """Return the seed of each trial."""
        return [self.seed + trial for trial in range(self.trials)]

    def references(self) -> list[str]:
        """Return the corpora of an evaluation."""
        self.needs(*(["target"] if self.work == "examine" else ["source", "target"]))
        return [*self.source, *self.target, *self.adapt_on]

    def needs(self, *keys: str) -> None:
        """Raise an error unless these settings are given."""
        if missing := [f"{key}=" for key in keys if not getattr(self, key)]:
            raise UserError(
                f"task={self.task} needs {' and '.join(missing)}. See --help for examples, and"
                " task=list for the corpora."
            )

    def refuse_unused(self) -> None:
        """Raise an error for a setting that was given and that the task would ignore."""
        if self.task == "list":  # like --help, it may be added to any command
            return
        for name in dict.fromkeys(re.split(r"\W", key)[0] for key in self.typed):
            tasks = USED_BY.get(name, (self.work,))
            # One set of overrides serves all a thesis' targets, so a figure passes some over.
            if self.work not in tasks and not (self.task == "figure" and "evaluate" in tasks):
                own, *others = (TITLES.get(task, f"task={task}") for task in (self.work, *tasks))
                raise UserError(
                    f"{own} does not use {name}=, which belongs to {', '.join(others)}."
                    f" Leave it out.{HINTS.get(name, '')}"
                )


class _Keyed(dict):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(digest(self))


@lru_cache(maxsize=256)
def _built(node: _Keyed, group: str, catalogue: Catalogue) -> Any:
    """The cells of a sweep share most of their stages."""
    return build(dict(node), group)


@lru_cache(maxsize=8)
def _library(
    data_dir: Path,
    roots: tuple[tuple[str, Path], ...],
    cache_dir: Path,
    catalogue: Catalogue,
    kinds: tuple[bool | None, bool],
) -> Library:
    def define(name: str) -> Corpus:
        return build(catalogue.content("corpus", name), f"corpus {name}")

    return Library(
        data_dir, dict(roots), cache_dir, list(catalogue.options("corpus")), define, *kinds
    )

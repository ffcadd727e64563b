"""A composed configuration, checked."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, PositiveInt

from ser_transfer.cli.catalogue import Catalogue
from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Device
from ser_transfer.core.storage import digest

STAGES = ("labels", "features", "normalize", "adapter", "classifier", "protocol", "selection")
# What decides a result, besides the data's content, the code and the device
DEFINING = (
    *("task", "source", "target", "adapt_on", "channel", "model", "data_dir", "roots"),
    *(*STAGES, "trials", "seed"),
)
OF_TASK = {
    "evaluate": ["positive"],
    "fit": ["priors"],
    "predict": ["priors"],
    "decompose": ["emd"],
    "figure": ["figure"],
}
# Overrides that change where and how a result is made, but not its figures
PLUMBING = (
    *("experiment", "corpora", "data_dir", "roots", "cache_dir", "out", "overwrite", "imports"),
    *("tracking", "device", "hydra", "title", "cache_gb"),
)


def _root(override: str) -> str:
    return re.findall(r"\w+", override)[0]


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item) for item in items if item not in (None, "")]


def _channel(value: object) -> object:
    if value is None or re.fullmatch(r"\d+|auto|mix", text := str(value).lower()):
        return value if value is None else int(text) if text.isdigit() else text
    raise ValueError("give a channel's number from 0, mix, or auto")


def _priors(value: object) -> object:
    if isinstance(value, dict) and all(isinstance(share, int | float) for share in value.values()):
        return {str(name): share for name, share in value.items()}
    if value is None or str(value).lower() == "equal":
        return value
    raise ValueError("give equal, or shares from 0 to 1 as in 'priors={neutral: 0.9}'")


Texts = Annotated[list[str], BeforeValidator(_texts)]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Node = dict[str, Any]


class Config(pydantic.BaseModel):
    """conf/config.yaml explains the settings."""

    task: Literal["evaluate", "extract", "fit", "predict", "decompose", "figure", "report", "list"]
    source: Texts
    target: Texts
    adapt_on: Texts
    channel: Annotated[int | Literal["auto", "mix"] | None, BeforeValidator(_channel)]
    priors: Annotated[str | dict[str, float] | None, BeforeValidator(_priors)]
    positive: Annotated[str, pydantic.Field(coerce_numbers_to_str=True)] | None
    model: Location | None
    imports: Texts
    trials: PositiveInt
    seed: Annotated[int, pydantic.Field(ge=0, lt=2**31)]
    device: Device
    data_dir: Location
    roots: dict[str, Location]
    cache_dir: Location
    cache_gb: pydantic.PositiveFloat
    out: Location | None
    overwrite: bool
    labels: Node
    features: Node
    normalize: Node
    adapter: Node
    classifier: Node
    protocol: Node
    selection: Node
    emd: Node
    tracking: Node
    corpora: Literal["thesis", "open"]
    sweep: dict[str, str | dict[str | int, str]]
    only: Texts
    among: Texts
    title: str | None
    notes: Texts
    table: Node | None
    figure: Node | None

    choices: dict[str, str | None]  # the option of each group
    typed: list[str]  # the keys that were overridden
    unknown: dict[str, str]  # overrides that no stage here has, each with its message
    catalogue: Catalogue
    command: str = ""
    words: list[str] = []  # the overrides on the command line

    def defining(self) -> Node:
        return self.model_dump(mode="json", include={*DEFINING, *OF_TASK.get(self.task, ())})

    def identity(self) -> str:
        """The same for two configurations exactly when they ask for the same result."""
        return digest(self.defining(), self.left_unset(), self.pinned())[:10]

    def left_unset(self) -> list[str]:
        """The stages that adapter=auto may settle."""
        touched = {key.partition(".")[0] for key in self.typed if "." in key}
        stages = ("normalize", "classifier")
        return [name for name in stages if self.choices[name] == "auto" and name not in touched]

    def pinned(self) -> list[str]:
        """Settings that were given by hand, which selection leaves alone though a grid has them."""
        grids = {stage: getattr(self, stage).get("grid") or {} for stage in STAGES}
        keys = [f"{stage}.{key}" for stage, grid in grids.items() for key in grid]
        return [key for key in keys if key in self.typed]

    def one_channel(self) -> int | None:
        """The channel for a task that takes each recording whole; None mixes."""
        if self.channel == "auto":
            raise UserError(f"task={self.task} does not separate people. Give channel a number.")
        return self.channel if isinstance(self.channel, int) else None

    def seeds(self) -> list[int]:
        """One a trial."""
        return [self.seed + trial for trial in range(self.trials)]

    def changes(self) -> list[str]:
        """How the command line departs from an experiment as it is written."""
        return [word for word in self.words if _root(word) not in PLUMBING]

    def heading(self, default: str) -> str:
        others = self._other_data() if "thesis" in self.choices else []
        remark = ", ".join(["on stand-in corpora"] * (self.corpora == "open") + others)
        return (self.title or default) + f" ({remark})" * bool(remark)

    def as_published(self) -> bool:
        """Whether a thesis' figures may stand beside the measured ones."""
        return self.corpora == "thesis" and not self._other_data()

    def _other_data(self) -> list[str]:
        keys = ("source", "target", "adapt_on", "labels")
        return [f"but with {word}" for word in self.words if _root(word) in keys]

    def references(self) -> list[str]:
        """The corpora of an evaluation."""
        self.needs("source", "target")
        return [*self.source, *self.target, *self.adapt_on]

    def needs(self, *keys: str) -> None:
        if missing := [f"{key}=" for key in keys if not getattr(self, key)]:
            raise UserError(
                f"task={self.task} needs {' and '.join(missing)}. See --help for examples, and"
                " task=list for the corpora."
            )


def invalid(error: pydantic.ValidationError, prefix: str = "") -> UserError:
    def line(fault: Any) -> str:
        key = prefix + ".".join(map(str, fault["loc"]))
        reason = re.sub(r"^(Input|String) should", "it should", fault["msg"])
        if fault["type"] == "missing":
            return f"{key} is missing."
        return f"{key}={fault['input']}: {reason.removeprefix('Value error, ').rstrip('.')}."

    return UserError("\n".join(map(line, error.errors())))

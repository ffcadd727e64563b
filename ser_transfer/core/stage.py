"""The base of extractors, normalisers, adapters and classifiers."""

import dataclasses
from typing import TYPE_CHECKING, Annotated, Any, Self, dataclass_transform

import pydantic

from ser_transfer.core.storage import Cache

Device = Annotated[str, pydantic.Field(pattern=r"^(auto|cpu|cuda(:\d+)?)$")]
Share = Annotated[float, pydantic.Field(ge=0, lt=1)]


@dataclass_transform(kw_only_default=True, eq_default=False)
class Settings:
    """A subclass's annotated attributes are its keyword arguments, checked against their types.

    As in scikit-learn, the constructor only stores, and fitted state ends in an underscore.
    """

    def __init_subclass__(cls) -> None:
        config = pydantic.ConfigDict(
            extra="forbid", arbitrary_types_allowed=True, allow_inf_nan=False, defer_build=True
        )
        pydantic.dataclasses.dataclass(cls, config=config, kw_only=True, eq=False)

    def settings(self) -> dict[str, Any]:
        names = [field.name for field in dataclasses.fields(self)]  # type: ignore[arg-type]
        return {name: getattr(self, name) for name in names}

    def clone(self, **changes: Any) -> Self:
        """An unfitted copy, with some settings changed."""
        return type(self)(**{**self.settings(), **changes})

    def clone_with_shared(self, **shared: Any) -> Self:
        """An unfitted copy in which this object and all inside it take the settings they have."""

        def passed_on(value: Any) -> Any:
            if isinstance(value, list):
                return [passed_on(item) for item in value]
            return value.clone_with_shared(**shared) if isinstance(value, Settings) else value

        own = self.settings()
        return type(self)(**{name: shared.get(name, passed_on(own[name])) for name in own})


class Stage(Settings):
    """A step of the pipeline that computes on a device."""

    device: Device = "auto"

    if not TYPE_CHECKING:  # which would take any attribute for granted

        def __getattr__(self, name: str) -> Any:
            hint = ". Fit it first." if name.endswith("_") and not name.startswith("_") else ""
            raise AttributeError(f"{type(self).__name__} has no {name}{hint}")

    @property
    def cache(self) -> Cache | None:
        """Where it may keep work for reuse. It is no setting, and no model stores it."""
        return vars(self).get("_shared_cache")

    def check_size(self, examples: int) -> None:
        """Raise an error if this stage refuses to learn from so many examples."""

    def with_cache(self, cache: Cache | None) -> Self:
        vars(self)["_shared_cache"] = cache
        return self

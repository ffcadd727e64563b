"""The base of extractors, normalisers, adapters and classifiers."""

import dataclasses
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, dataclass_transform

import pydantic

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache

Device = Annotated[str, pydantic.Field(pattern=r"^(auto|cpu|cuda(:\d+)?)$")]
Share = Annotated[float, pydantic.Field(ge=0, lt=1)]


@dataclass_transform(kw_only_default=True, eq_default=False)
class Settings:
    """A subclass's annotated attributes are its keyword arguments, checked against their types.

    It follows scikit-learn's conventions without importing it, which would take half a second:
    the constructor only stores, fitted state ends in an underscore, and `get_params`, `set_params`
    and `sklearn.base.clone` work.

    Attributes
    ----------
    version : int
        Raise it with any change to what the class computes from its stored state. Models that
        were fitted with another version are then refused.
    learns : list of str
        The fitted attributes that a model stores, besides those of the bases. In a class of your
        own that declares none, it is all that end in an underscore.

    Examples
    --------
    >>> class Gain(Settings):
    ...     decibels: float = 0.0
    >>> Gain().clone(decibels=6).get_params()
    {'decibels': 6.0}
    """

    version: ClassVar[int] = 1
    learns: ClassVar[Sequence[str]] = ()

    def __init_subclass__(cls) -> None:
        config = pydantic.ConfigDict(
            extra="forbid", arbitrary_types_allowed=True, allow_inf_nan=False, defer_build=True
        )
        pydantic.dataclasses.dataclass(cls, config=config, kw_only=True, eq=False)

    def settings(self) -> dict[str, Any]:
        """Return the keyword arguments that make this object."""
        names = [field.name for field in dataclasses.fields(self)]  # type: ignore[arg-type]
        return {name: vars(self)[name] for name in names}

    def stored_settings(self) -> dict[str, Any]:
        """Return the settings that a model stores."""
        return self.settings()

    def state(self) -> dict[str, Any]:
        """Return the fitted attributes that a model stores."""
        return {name: value for name, value in vars(self).items() if self.keeps(name)}

    @classmethod
    def keeps(cls, attribute: str) -> bool:
        """Return whether a model stores this attribute."""
        if cls.__module__.startswith("ser_transfer.") or "learns" in vars(cls):
            return any(attribute in vars(base).get("learns", ()) for base in cls.__mro__)
        return attribute.endswith("_") and not attribute.startswith("_")

    def clone(self, **changes: Any) -> Self:
        """Return an unfitted copy, with some settings changed."""
        return type(self)(**{**self.settings(), **changes})

    def clone_with_shared(self, **shared: Any) -> Self:
        """Return an unfitted copy, in which it and all inside it take the settings they have."""

        def passed_on(value: Any) -> Any:
            if isinstance(value, list):
                return [passed_on(item) for item in value]
            return value.clone_with_shared(**shared) if isinstance(value, Settings) else value

        own = self.settings()
        return type(self)(**{name: shared.get(name, passed_on(own[name])) for name in own})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings, and if `deep` those of nested objects as `outer__inner`."""
        params = self.settings()
        for outer, value in self.settings().items():
            if deep and is_estimator(value):
                params |= {f"{outer}__{inner}": item for inner, item in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change settings in place, after checking them, and forget what was fitted."""
        changed = self.clone_with_shared().clone(
            **{k: v for k, v in params.items() if "__" not in k}
        )
        for path, value in params.items():
            outer, _, inner = path.partition("__")
            if inner and not is_estimator(getattr(changed, outer, None)):
                raise UserError(f"{type(self).__name__} has no setting {path}.")
            if inner:
                getattr(changed, outer).set_params(**{inner: value})
        vars(self).clear()
        vars(self).update(vars(changed))
        return self

    def __sklearn_clone__(self) -> Self:
        return self.clone_with_shared()


class Stage(Settings):
    """A step of the pipeline that computes on a device.

    Parameters
    ----------
    device : str
        "cpu", "cuda", "cuda:N", or "auto" for a GPU where torch can compute on one.
    """

    device: Device = "auto"

    if not TYPE_CHECKING:  # which would take any attribute for granted

        def __getattr__(self, name: str) -> Any:
            if not name.endswith("_") or name.startswith("_"):
                raise AttributeError(f"{type(self).__name__} has no {name}")
            # scikit-learn's is an AttributeError too, and only its users need to tell them apart.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", AttributeError)
            raise error(f"{type(self).__name__} has no {name}. Fit it first.")

    @property
    def cache(self) -> Cache | None:
        """Where it may keep work for reuse. It is no setting, and no model stores it."""
        return vars(self).get("_shared_cache")

    def check_size(self, examples: int) -> None:
        """Raise an error if this stage refuses to learn from so many examples."""

    def with_cache(self, cache: Cache | None) -> Self:
        """Give this object a cache, and return it."""
        vars(self)["_shared_cache"] = cache
        return self


def is_estimator(value: object) -> bool:
    """Return whether this is an object with scikit-learn's `get_params`, ours or another's."""
    return hasattr(value, "get_params") and not isinstance(value, type)


def name_of(stage: object) -> str:
    """Return what a result calls a stage: its `option`, or else its class' name in snake case.

    A wrapper goes by the name of its estimator.
    """
    if isinstance(stage, Stage) and is_estimator(inner := stage.settings().get("estimator")):
        return name_of(inner)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", type(stage).__name__)
    return str(getattr(stage, "option", "") if "option" in vars(type(stage)) else words.lower())

"""Another library's estimator as one of our stages."""

from typing import Any, Self

from ser_transfer.core.stage import Stage


class Wrapping(Stage):
    """The base of stages that hold an estimator with scikit-learn's conventions.

    Parameters
    ----------
    estimator : an estimator
        It is cloned, and never fitted itself.
    """

    estimator: Any

    def clone(self, **changes: Any) -> Self:
        """Return an unfitted copy. A setting that is not the wrapper's is the estimator's."""
        from sklearn.base import clone

        own = {name: changes.pop(name, value) for name, value in self.settings().items()}
        return type(self)(**own | {"estimator": clone(own["estimator"]).set_params(**changes)})

    def clone_with_shared(self, **shared: Any) -> Self:
        """Return an unfitted copy, in which every `random_state` takes the shared one."""
        names = [name for name in self.estimator.get_params() if name.endswith("random_state")]
        seeds = dict.fromkeys(names, shared["random_state"]) if "random_state" in shared else {}
        return self.clone(**seeds, device=shared.get("device", self.device))

"""Optuna's search of a selection rule's ratings, over settings that may be continuous."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, Literal

from pydantic import PositiveInt

from ser_transfer.adapt import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import Cache
from ser_transfer.evaluation.selection import GridSearch, Selection
from ser_transfer.model.method import Choice
from ser_transfer.model.pipeline import Pipeline, Problem

INSTALL = 'The search needs an extra: pip install "ser_transfer[optuna]"'


class Interval(Settings):
    """A range of a setting's values. They are whole numbers where the setting's own value is one.

    Parameters
    ----------
    low, high : float
        The ends, which belong to it.
    log : bool
        Whether values are drawn on a logarithmic scale.
    """

    low: float
    high: float
    log: bool = False

    def __post_init__(self) -> None:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("an interval starts at its lower end, which for log lies above 0")


class OptunaSearch(Selection):
    """Takes the settings that a rule rates best, of those that Optuna proposes.

    The test set is scored once, with those. The baseline gets the same search over the settings
    that it has.

    Parameters
    ----------
    rule : GridSearch
        The rule whose rating is the objective. Its `grid` is not used.
    space : dict
        An `Interval` or a list of values for each setting, such as "classifier.C".
    n_trials, n_jobs : int
        How many settings are rated, and how many of them together.
    sampler : {"tpe", "random"}
        Optuna's sampler.
    seed : int
        The sampler's seed.
    """

    rule: GridSearch
    space: dict[str, Interval | list[Any]]
    n_trials: PositiveInt = 20
    n_jobs: PositiveInt = 2
    sampler: Literal["tpe", "random"] = "tpe"
    seed: int = 0

    @property
    def name(self) -> str:  # type: ignore[override]
        """The rule's name, so that an oracle stays marked."""
        return self.rule.name

    def told(self, test: Domain) -> Selection:
        return self.clone(rule=self.rule.told(test))

    def check(self, pipeline: Pipeline) -> None:
        if not find_spec("optuna"):
            raise UserError(INSTALL)
        for key, values in self._distributions(pipeline).items():
            for value in getattr(values, "choices", None) or (values.low, values.high):
                pipeline.with_settings({key: value})

    def choose(self, pipeline: Pipeline, problem: Problem, cache: Cache | None = None) -> Choice:
        import optuna

        if not self.space:
            return Choice(pipeline)
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        samplers = {"tpe": optuna.samplers.TPESampler, "random": optuna.samplers.RandomSampler}
        study = optuna.create_study(
            direction="maximize", sampler=samplers[self.sampler](seed=self.seed)
        )
        distributions = self._distributions(pipeline)
        batches: Sequence[range] = [
            range(start, min(start + self.n_jobs, self.n_trials))
            for start in range(0, self.n_trials, self.n_jobs)
        ]
        for batch in progress(batches, "Searching settings", self.n_trials, len):
            trials = [study.ask(distributions) for _ in batch]
            candidates = [pipeline.with_settings(trial.params) for trial in trials]
            for index, rating in sorted(self.rule.rate(candidates, problem, cache)):
                study.tell(trials[index], rating)
        settings = " ".join(f"{key}={value}" for key, value in study.best_params.items())
        reason = (
            f"Optuna chose {settings} in {self.n_trials} trials, rated {study.best_value:.1%} by"
            f" {self.name}."
        )
        tried = [trial.params | {"rating": trial.value} for trial in study.trials]
        return Choice(pipeline.with_settings(study.best_params), [reason], tried)

    def choose_baseline(self, method: Choice, problem: Problem, cache: Cache | None) -> Choice:
        space = {
            key: values for key, values in self.space.items() if not key.startswith("adapter.")
        }
        return self.clone(space=space).choose(method.pipeline.baseline(), problem, cache)

    def _distributions(self, pipeline: Pipeline) -> dict[str, Any]:
        from optuna import distributions

        def of(key: str, values: Interval | list[Any]) -> Any:
            if isinstance(values, list):
                return distributions.CategoricalDistribution(values)
            if type(pipeline.setting(key)) is int:
                return distributions.IntDistribution(int(values.low), int(values.high), values.log)
            return distributions.FloatDistribution(values.low, values.high, values.log)

        return {key: of(key, values) for key, values in self.space.items()}

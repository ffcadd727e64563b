"""A row of results: one method on one test set. docs/reference.md explains the keys."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from ser_transfer.evaluation.significance import holm


class Figures(TypedDict):
    """A method's scores. Each of `metrics.DETECTION` is there for two classes, with its `_sd`."""

    classes: list[str]
    n_test: int
    n_unscored: int
    trials: int
    uar: float
    uar_sd: float
    war: float
    war_sd: float
    confusion: list[list[float]]
    p_z: float | None
    p_paired: float | None
    ci: list[float] | None
    uar_by_trial: list[float]
    uar_parts: list[float]
    recall_by_class: dict[str, float]
    uar_by_speaker: dict[str, float]
    positive: NotRequired[str]
    is_detection: NotRequired[bool]
    roc: NotRequired[list[list[float]]]
    accuracy: NotRequired[float]
    auc: NotRequired[float]
    eer: NotRequired[float]
    precision_by_class: NotRequired[dict[str, float]]
    reliability: NotRequired[list[list[float]]]
    calibration_error: NotRequired[float]
    n_taught: NotRequired[int]


class Row(Figures):
    """The figures, with the names of all that made them."""

    source: str
    target: str
    method: str
    features: str
    normalize: str
    classifier: str
    protocol: str
    selection: str
    reasons: list[str]
    class_shares: dict[str, float] | None
    p_holm: NotRequired[float | None]
    members: NotRequired[list[dict[str, Any]]]
    by_sex: NotRequired[dict[str, dict[str, Any]]]
    cell: NotRequired[str]
    levels: NotRequired[dict[str, str]]


def value_of(row: Mapping[str, Any], key: str) -> Any:
    """Return what a row holds under a key that is not known until the program runs."""
    return row[key]


def with_holm(rows: Sequence[Row]) -> list[Row]:
    """Return the rows of one table with `p_holm`: `p_paired`, corrected for all its comparisons."""
    tested = {index: p for index, row in enumerate(rows) if (p := row["p_paired"]) is not None}
    corrected = dict(zip(tested, holm(list(tested.values())), strict=True))
    return [{**row, "p_holm": corrected.get(index)} for index, row in enumerate(rows)]

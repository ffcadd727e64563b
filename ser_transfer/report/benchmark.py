"""The table of a benchmark: methods by target corpus, with their means and tests."""

from collections.abc import Sequence

import numpy as np
from more_itertools import map_reduce

from ser_transfer.evaluation.rows import Row, value_of
from ser_transfer.evaluation.significance import MIN_SPEAKERS, flip_test, holm, utterance_margin
from ser_transfer.report.results import Results
from ser_transfer.report.summary import method_rows, notes_of, numbers_of, p_text
from ser_transfer.report.table import Published, Table

# One method's row for each target
Rows = dict[str, Row]
# A wider margin, as two speakers give, says only that nothing is known.
WIDEST = 0.5


class Benchmark(Published):
    """Lays out a sweep with the axes `method` and `target`. It has no settings of its own.

    Each method's mean over the targets is tested against its baseline's and against the best other
    method's. A level that trains on the target's own speakers is shown as a bound, and is no rival.
    """

    def table(self, results: Results) -> Table:
        """Return the table of a sweep's results."""
        targets = list(dict.fromkeys(levels["target"] for levels in results["levels"]))
        methods = _by_method(method_rows(results))
        baselines = _by_method(results["rows"][::-1])
        bounds = [
            name for name, rows in methods.items() if _any(rows)["source"] == _any(rows)["target"]
        ]
        whole = {name: rows for name, rows in methods.items() if len(rows) == len(targets)}
        rivals = {name: rows for name, rows in whole.items() if name not in bounds}
        ranking = sorted(rivals, key=lambda name: -_mean(rivals[name]))
        adapted = [name for name in ranking if _any(rivals[name])["method"] != "none"]
        tests = [
            _tests(rivals, {name: baselines[name] for name in adapted}),
            _tests(
                rivals, {n: rivals[ranking[n == ranking[0]]] for n in adapted if len(ranking) > 1}
            ),
        ]

        def line(name: str) -> list[str]:
            rows = methods[name]
            cells = [_cell([rows[target]]) if target in rows else "–" for target in targets]
            mean = _cell(list(rows.values())) if name in whole else "–"
            oracle = " (ORACLE)" if _any(rows)["selection"] == "oracle" else ""
            tested = [text for test in tests for text in test.get(name, ["", ""])]
            return [name + oracle, *cells, mean, *tested]

        header = ["method", *targets, "mean", "Δ base", "p", "Δ rival", "p"]
        body = [line(name) for name in sorted(methods, key=bounds.__contains__)]
        rows = method_rows(results)
        notes = [*_legend(rows, ranking, bounds), *notes_of(results)]
        return Table(results["title"], header, body, notes, numbers=numbers_of(rows))


def _by_method(rows: Sequence[Row]) -> dict[str, Rows]:
    """Return each method's last row for each target. An axis that the user added joins its name."""

    def name(row: Row) -> str:
        added = [
            f"{a}={level}" for a, level in row["levels"].items() if a not in ("method", "target")
        ]
        return ", ".join([row["levels"]["method"], *added])

    return dict(
        map_reduce(rows, name, reducefunc=lambda own: {r["levels"]["target"]: r for r in own})
    )


def _any(rows: Rows) -> Row:
    return next(iter(rows.values()))


def _mean(rows: Rows) -> float:
    return float(np.mean([row["uar"] for row in rows.values()]))


def _error(row: Row) -> tuple[float, float]:
    """Return the standard error of a row's UAR, and its degrees of freedom."""
    from scipy.special import stdtrit

    matrix, speakers = np.array(row["confusion"]), list(row["uar_by_speaker"].values())
    least = utterance_margin(matrix.diagonal(), matrix.sum(axis=1)) / 1.96
    if not row["ci"]:
        return least, np.inf
    freedom = len(speakers) - 1
    if len(speakers) < MIN_SPEAKERS:  # its limits may be cut off at 0 and 1
        return max(least, float(np.std(speakers)) / freedom**0.5), freedom
    margin = max(1.96 * least, *(abs(end - row["uar"]) for end in row["ci"]))
    return margin / stdtrit(freedom, 0.975), freedom


def _cell(rows: Sequence[Row]) -> str:
    """Return the mean UAR of independent test sets, with Welch's margin for it."""
    from scipy.special import stdtrit

    errors, freedoms = np.transpose([_error(row) for row in rows])
    freedom = np.sum(errors**2) ** 2 / max(np.sum(errors**4 / freedoms), 1e-30)
    margin = stdtrit(min(freedom, 1e6), 0.975) * np.linalg.norm(errors) / len(rows)
    reach = f"{100 * margin:.1f}" if margin < WIDEST else f">{100 * WIDEST:.0f}"
    mark = "" if all(row["ci"] for row in rows) else "‡"
    return f"{100 * np.mean([row['uar'] for row in rows]):.1f}±{reach}{mark}"


def _tests(methods: dict[str, Rows], others: dict[str, Rows]) -> dict[str, list[str]]:
    """Return each method's gain over its other, and the corrected p-value of that gain."""

    def p_value(name: str) -> float:
        pairs = (
            (row["uar_parts"], others[name][t]["uar_parts"]) for t, row in methods[name].items()
        )
        return flip_test(np.concatenate([np.subtract(ours, theirs) for ours, theirs in pairs]))

    return {
        name: [
            f"{100 * (_mean(methods[name]) - _mean(others[name])):+z.1f}".replace("-", "−"),
            p_text(p),
        ]
        for name, p in zip(others, holm(list(map(p_value, others))), strict=True)
    }


def _legend(rows: Sequence[Row], ranking: list[str], bounds: list[str]) -> list[str]:
    features, rules = (
        ", ".join(dict.fromkeys(value_of(row, key) for row in rows))
        for key in ("features", "selection")
    )
    chances = " or ".join(dict.fromkeys(f"{100 / len(row['recall_by_class']):.0f}" for row in rows))
    best = f": {ranking[0]}, or in its own row {ranking[1]}" if ranking[1:] else ""
    notes = [
        f"UAR in % ± the longer side of its 95 % interval over speakers. Chance: {chances}."
        f" Trials: {rows[0]['trials']}. Features: {features}. Selection: {rules}.",
        "Δ base is the mean's gain over the same pipeline without the adapter (for auto, with the"
        f" scaling that it chose), and Δ rival over the best other method{best}."
        " Each p is one-sided, from sign flips of the targets' speakers, with Holm's correction.",
    ]
    if lacking := dict.fromkeys(
        r["levels"]["target"] for r in rows if len(r["recall_by_class"]) < len(r["classes"])
    ):
        notes.append(f"Some classes are absent from {', '.join(lacking)}, which favours the bound.")
    if bounds:
        notes.append(
            f"The bound, {bounds[0]}, learns from the labels of the target's other speakers."
        )
    if not all(row["ci"] for row in rows):
        notes.append(
            "‡ Over utterances, for lack of speakers to compare. It is too short for new ones."
        )
    return notes

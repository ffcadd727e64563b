"""Cross-corpus speech emotion recognition."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ser_transfer.model import Model
    from ser_transfer.report.result import Result

__all__ = ["evaluate", "fit", "load"]


def evaluate(source: Any = None, target: Any = None, **settings: Any) -> "Result":
    """Train on the source, adapt to the target, and score the method beside its baseline.

    With a `model`, which is a folder or a `Model`, it scores that one on the target instead. With
    neither a source nor a model, it scores the ready one.

    Parameters
    ----------
    source, target : str, Path, DataFrame, or a list of those
        A corpus' name, a manifest, a folder, or a table with a manifest's columns.
    **settings
        The command's settings, such as `labels`, `features`, `adapter`, `classifier`, `trials` and
        `data_dir`, and `config_dir` for options of your own. A stage is an option's name or an
        object. Files are written only if `out` or `tracking` is given.

    Returns
    -------
    Result
        Its `scores` and `predictions` are DataFrames, and it shows itself in a notebook.

    Examples
    --------
    >>> result = evaluate("synthetic_a", "synthetic_b", adapter="coral", trials=1)
    >>> result.scores["method"].tolist()
    ['none', 'coral']
    """
    from ser_transfer.api.evaluating import run_evaluation
    from ser_transfer.api.keywords import job_of

    job = job_of("evaluate", {"source": source, "target": target, **settings})
    with job.stage("tracking").open() as send:
        result = run_evaluation(job)
        if result.folder:
            send(result.folder, result.results["fingerprint"])
    return result


def fit(source: Any = None, target: Any = None, **settings: Any) -> "Model":
    """Return a model that is adapted to the target, and learns from any labels that it has.

    Parameters
    ----------
    source : str, Path, DataFrame, a list of those, or None
        Labelled speech. Without it, the model starts from the ready one.
    target : the same
        Your recordings. A list joins them to their corrections.
    **settings
        The command's settings, as for `evaluate`, with `priors` and `channel`. With `out`, the
        model is also written to `out/model`.

    Examples
    --------
    >>> model = fit("synthetic_a", "synthetic_b", features="is09")
    >>> model.classes
    ['anger', 'happiness', 'neutral', 'sadness']
    """
    from ser_transfer.api.fitting import run_fit
    from ser_transfer.api.keywords import job_of

    return run_fit(job_of("fit", {"source": source, "target": target, **settings}))[0]


def load(folder: Path | str | None = None, device: str = "auto") -> "Model":
    """Return the model that was saved in a folder, or without one the ready model.

    Parameters
    ----------
    folder : str, Path or None
        `out/model` of a fit, or where `Model.save` wrote.
    device : str
        Where it computes: "cpu", "cuda", "cuda:N" or "auto".
    """
    from ser_transfer.model.folder import load_model

    return load_model(folder, device)

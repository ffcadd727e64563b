"""The levels of +experiment=matrix."""

import shlex

from ser_transfer.api.records import short_name
from ser_transfer.cli.arguments import quote_corpora
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError


def pairs(config: Config) -> dict[str, str]:
    """Return a level for every ordered pair of corpora, and for each against all the others.

    The corpora are those that `among` names, or else the real ones that are present.
    """
    corpora = config.among or _present(config)
    if len(corpora) < 2:
        raise UserError(
            f"The matrix needs 2 corpora with emotion labels, and finds {len(corpora)} in"
            f" {config.data_dir}. Set data_dir=DIR, or name them: among=[emodb,ravdess,my.csv]."
        )
    names = {corpus: short_name([corpus]) for corpus in corpora}
    if len(set(names.values())) < len(names):
        names = {corpus: corpus for corpus in corpora}
    levels = {}
    for target in corpora:
        sources = {names[source]: [source] for source in corpora if source != target}
        if len(sources) > 1:
            sources["all others"] = [source for source in corpora if source != target]
        for name, source in sources.items():
            words = [f"source={quote_corpora(source)}", f"target={quote_corpora([target])}"]
            levels[f"{name} → {names[target]}"] = shlex.join(words)
    return levels


def _present(config: Config) -> list[str]:
    """Return the real corpora that are on this machine and have two of the task's classes."""
    library, scheme = config.library(), config.stage("labels")
    present = (name for name in library.names if library.status(name) == "present")
    real = [name for name in present if not library.corpus(name).stand_in]
    # Two readings of one folder, such as FAU AEC's two and five classes, are one corpus.
    distinct = {library.corpus(name).folder or name: name for name in reversed(real)}.values()
    return sorted(n for n in distinct if scheme.apply(library.load([n]))["label"].nunique() >= 2)

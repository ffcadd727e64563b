"""The corpora that an experiment compares, and the levels of +experiment=matrix."""

import re
import shlex

from ser_transfer.api.records import short_name
from ser_transfer.cli.arguments import quote_corpora
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.corpora.emotions import EMOTIONS, POLES


def pairs(config: Config) -> dict[str, str]:
    """Return a level for every ordered pair of corpora, and for each against all the others.

    The corpora are those that `among` names, or else the real ones that are present.
    """
    names = {corpus: name for name, corpus in corpora_of(config).items()}
    corpora = list(names)
    levels = {}
    for target in corpora:
        sources = {names[source]: [source] for source in corpora if source != target}
        if len(sources) > 1:
            sources["all others"] = [source for source in corpora if source != target]
        for name, source in sources.items():
            words = [f"source={quote_corpora(source)}", f"target={quote_corpora([target])}"]
            levels[f"{name} → {names[target]}"] = shlex.join(words)
    return levels


def corpora_of(config: Config, every_class: bool = False) -> dict[str, str]:
    """Return the references that `among` names, or else the real corpora here, by short names."""
    corpora = list(dict.fromkeys(config.among)) or _present(config, every_class)
    if len(corpora) < 2:
        raise UserError(
            f"This needs 2 corpora with emotion labels, and finds {len(corpora)} in"
            f" {config.data_dir}. Set data_dir=DIR, or name them: among=[emodb,ravdess,my.csv]."
        )
    config.require(corpora)
    named = {
        re.sub(r"\.(csv|tsv|txt|xlsx|npz|parquet|jsonl)$", "", short_name([c])): c for c in corpora
    }
    return named if len(named) == len(corpora) else {corpus: corpus for corpus in corpora}


def _present(config: Config, every_class: bool) -> list[str]:
    """Return the real corpora in `data_dir` that have two of the task's classes, or every one."""
    library, scheme = config.library(), config.stage("labels")
    present = (name for name in library.names if library.status(name) == "present")
    real = [name for name in present if not library.corpus(name).stand_in]
    # Two readings of one folder, such as FAU AEC's two and five classes, are one corpus.
    distinct = {library.corpus(name).folder or name: name for name in reversed(real)}.values()
    needed = len(scheme.emotions) if every_class and scheme.emotions else 2

    def has_classes(name: str) -> bool:
        labels = scheme.apply(library.load([name]), quietly=True)["label"]
        return len({*labels} & (EMOTIONS | POLES)) >= needed

    return sorted(filter(has_classes, [*distinct, *(library.unnamed() if every_class else [])]))

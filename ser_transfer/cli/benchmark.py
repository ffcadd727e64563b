"""The levels of +experiment=benchmark."""

import shlex

from ser_transfer.cli.arguments import quote_corpora
from ser_transfer.cli.config import Config
from ser_transfer.cli.matrix import corpora_of

WITHIN, FOLDS = "within corpus", 5
METHODS = (
    *("none", "kmm", "kliep", "ulsif", "dae", "shla", "adae", "dae_nn", "elm_ae"),
    *("coral", "subspace", "ot", "mmd", "deep_coral", "dann", "auto"),
)
# Every method gets the scaling and the classifier that auto usually chooses, and so its baseline.
GROUND = [
    "normalize=voice",
    "classifier=discriminant",
    "classifier.shrinkage=0.005",
    "classifier.grid=null",
]
# These have no grid of their own, since the thesis searches none for them.
GRIDS = {
    "kmm": ["+adapter.grid.width=[0.5,1.0,2.0]"],
    **{name: ["+adapter.grid.centres=[50,100,200]"] for name in ("kliep", "ulsif")},
}


def targets(config: Config) -> dict[str, str]:
    """Return a level for each corpus, with all the others as its source."""
    corpora, levels = corpora_of(config, every_class=True), {}
    for name, target in corpora.items():
        others = [corpus for corpus in corpora.values() if corpus != target]
        table = config.stage("labels").apply(config.library().load([target]))
        speakers = set(table["speaker"])
        words = [f"source={quote_corpora(others)}", f"target={quote_corpora([target])}"]
        words.append(f"+speaker_folds={min(len(speakers), FOLDS)}")
        if len(speakers) < 2 or "" in speakers:
            words.append(f"without=[{WITHIN}]")
        levels[name] = shlex.join(words)
    return levels


def methods(config: Config) -> dict[str, str]:
    """Return a level for each method, those that `also` names, and the bound within the corpus."""
    levels = {
        name: shlex.join(
            [f"adapter={name}", *GRIDS.get(name, []), *([] if name == "auto" else GROUND)]
        )
        for name in (*METHODS, *config.also)
    }
    within = "source=${target} protocol=speaker_out protocol.folds=${speaker_folds}"
    return levels | {WITHIN: f"{levels['none']} {within}"}

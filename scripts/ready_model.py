"""Trains the model that ships in the package, on the corpora that allow commercial use.

python -m scripts.ready_model --data-dir data
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from scripts.options import array_cache, library, option, with_places
from ser_transfer.corpora.utterances import load_source
from ser_transfer.model.fitting import fit_model
from ser_transfer.model.folder import READY, save_model
from ser_transfer.model.ready_source import save_turns
from ser_transfer.model.source import Source

CORPORA, FEATURES = ["emodb", "bangla"], "whisper_small"
COPIES = 1000


def train(places: argparse.Namespace, folder: Path) -> None:
    corpora = library(places)
    table, _ = load_source(corpora, CORPORA, option("labels", "four"))
    extractor = option("features", FEATURES).clone(device="cpu")
    source = Source.from_table(
        table, extractor, corpora.licences(CORPORA), array_cache(places), COPIES
    )
    folder.mkdir(exist_ok=True)
    # On the stored set, so that task=fit starts from this very classifier.
    source = replace(source, turns=save_turns(source.turns, folder))
    model = fit_model(source, target=source.turns[np.arange(0)])
    about = {
        "source": CORPORA,
        "features": FEATURES,
        "normalize": "source",
        "classifier": "discriminant",
        "adapter": "none",
        **model.about,
        "reasons": [
            "This is the ready model, which has seen no target. MODEL_CARD.md describes it."
        ],
    }
    save_model(replace(model, about=about), folder)


if __name__ == "__main__":
    parser = with_places(argparse.ArgumentParser(prog="python -m scripts.ready_model"))
    parser.add_argument("--out", type=Path, default=READY)
    options = parser.parse_args()
    train(options, options.out)
    print(f"Model: {options.out}")

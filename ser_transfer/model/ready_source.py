"""The ready model's training set, in few enough numbers to ship, for `task=fit` to start from."""

from pathlib import Path

import numpy as np
import pandas as pd

from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.corpora import LabelScheme
from ser_transfer.corpora.emotions import canonical
from ser_transfer.corpora.utterances import classes_of
from ser_transfer.features import Encoder, Extractor
from ser_transfer.model.folder import READY, read_model
from ser_transfer.model.source import Source
from ser_transfer.model.turn_features import Turns

FILE, RANK = "source.npz", 320
TEXTS = ("corpus", "speaker", "label", "valence", "arousal")


def save_turns(turns: Turns, folder: Path) -> Turns:
    """Store the turns by their features' principal components, and return them as stored."""
    mean, scale = turns.X.mean(axis=0), turns.X.std(axis=0)
    left, lengths, right = np.linalg.svd((turns.X - mean) / scale, full_matrices=False)
    np.savez_compressed(
        folder / FILE,
        allow_pickle=False,
        mean=mean,
        scale=scale,
        coordinates=(left * lengths)[:, :RANK].astype(np.float16),
        components=right[:RANK].astype(np.float16),
        seconds=turns.table["seconds"].to_numpy(),
        **{name: turns.table[name].to_numpy(str) for name in TEXTS},
    )
    return _load_turns(folder)


def ready_source(scheme: LabelScheme, extractor: Extractor) -> Source:
    """Return what the ready model was trained on, with the classes of a label scheme.

    The `extractor` must give the ready model's features. It may hold a local copy of the encoder.
    """
    model, turns = read_model(READY), _load_turns(READY)
    if not (isinstance(model.extractor, Encoder) and model.extractor.is_matched_by(extractor)):
        raise UserError(
            f"The ready model uses {model.about['features']} features. Leave features= out, or"
            " name a corpus to train on, as in source=emodb."
        )
    assert model.conditioning
    assert model.novelty
    assert model.taught
    table = scheme.apply(turns.table.assign(row=range(len(turns))))
    if table["label"].nunique() < 2:
        raise UserError(
            f"The ready model knows {classes_of(turns.table)}, of which these labels leave"
            f" {classes_of(table)}. Choose other labels, or name a source."
        )
    if lacking := sorted(
        {canonical(str(name)) for name in scheme.emotions or ()} - {*turns.table["label"]}
    ):
        say(f"The ready model has met no {' or '.join(lacking)}, so the new one will not know it.")
    return Source(
        Turns(table, turns.X[table["row"]]),
        extractor,
        model.conditioning,
        model.nuisance,
        model.novelty,
        model.taught,
        model.about["licences"],
    )


def _load_turns(folder: Path) -> Turns:
    with np.load(folder / FILE) as stored:
        Z = stored["coordinates"].astype(np.float32) @ stored["components"].astype(np.float32)
        table = pd.DataFrame({name: stored[name] for name in (*TEXTS, "seconds")})
        return Turns(table, Z * stored["scale"] + stored["mean"])

"""task=fit with a few of the target's labels: the share of its other turns that are wrong.

Each corpus in turn is the target, without speaker ids, and the others are the source.
"""

import argparse
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from scripts.stress import sounds
from scripts.stress.recordings import CALLS, Bench, Figures, Target, files
from ser_transfer.adapt import Domain
from ser_transfer.audio import load_audio
from ser_transfer.classify import Discriminant
from ser_transfer.core.scales import moments, standardise
from ser_transfer.model.fitting import fit_model
from ser_transfer.model.prediction import Prediction
from ser_transfer.model.review import worth_a_listen
from ser_transfer.model.source import Source
from ser_transfer.model.turn_features import Turns

DRAWS, EXPORTED_CLIPS = 2, 100
# The number of labels, and how many of them are wrong
DRAWN = {"5 at random": (5, 0), "40 at random": (40, 0), "40, 4 wrong": (40, 4), "80": (80, 0)}


def cases(source: Source, turns: Turns, sounds: np.ndarray) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each case's labels and predictions, less the turns that repeat a labelled one's sound."""
    truth, bare = turns.labels, turns.with_labels("")
    plain = fit_model(source, bare)
    classes, before = np.array(plain.classes), plain.probabilities(bare)

    def rest(rows: np.ndarray, predicted: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame({"label": truth, "predicted": predicted})[
            ~np.isin(sounds, sounds[rows])
        ]

    def fitted(rows: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
        given = pd.Series(labels, rows).reindex(range(len(turns)), fill_value="").to_numpy(str)
        model = fit_model(source, turns.with_labels(given), validate=False)
        return rest(rows, classes[model.probabilities(bare).argmax(axis=1)])

    yield "none", rest(np.arange(0), classes[before.argmax(axis=1)])
    for draw in range(DRAWS):
        rng, Z = np.random.default_rng(draw), standardise(turns.X, moments(turns.X))
        order = rng.permutation(len(turns))
        for name, (count, wrong) in DRAWN.items():
            codes = np.searchsorted(classes, truth[order[:count]])
            codes[:wrong] = (codes[:wrong] + rng.integers(1, len(classes), wrong)) % len(classes)
            yield name, fitted(order[:count], classes[codes])
        alone = Domain(Z, truth)[order[:40]].fit_classifier(Discriminant())
        yield "those 40 alone", rest(order[:40], alone.predict(Z))
    offered = np.array(
        worth_a_listen(plain, Prediction(bare.table, bare, before, plain.classes), 40)
    )
    yield "40 that the page offers", fitted(offered, truth[offered])
    yield "none, without the page's 40", rest(offered, classes[before.argmax(axis=1)])


def clips(target: Target) -> Figures:
    turns = target.bench.turns(target.clips)
    for name, rows in cases(target.source, turns, turns.table["path"].to_numpy(str)):
        yield f"clips, {name}: wrong", (rows["label"] != rows["predicted"]).mean()


def calls(target: Target) -> Figures:
    folder = target.bench.folder / target.name
    made = pd.concat(
        sounds.call(folder / f"call{n}.wav", target.named, False, n) for n in range(CALLS)
    )
    turns = target.bench.turns(files(made["path"].unique()))
    found = turns.table[["path", "channel", "start", "end"]].reset_index(drop=True).reset_index()
    pairs = found.merge(made, on=["path", "channel"], suffixes=("_found", ""))
    overlap = pairs[["end", "end_found"]].min(axis=1) - pairs[["start", "start_found"]].max(axis=1)
    spoken = pairs.loc[overlap.groupby(pairs["index"]).idxmax()]
    turns = turns.with_labels(spoken["label"].to_numpy(str))
    for name, rows in cases(target.source, turns, spoken["id"].to_numpy(str)):
        for label in ("neutral", "anger"):
            yield (
                f"calls, {name}: {label} missed",
                (rows.query("label == @label")["predicted"] != label).mean(),
            )


def exported(target: Target) -> Figures:
    import onnxruntime

    bench, clips = target.bench, target.clips.sample(EXPORTED_CLIPS, random_state=0)
    fitted = bench.fit(target.source, target.clips)
    for name, model in {"ready": bench.ready, "fitted": fitted}.items():
        with TemporaryDirectory() as folder:
            model.export(file := f"{folder}/model.onnx")
            session = onnxruntime.InferenceSession(file)
        signals = (load_audio(path, 16_000)[None] for path in clips["path"])
        theirs = [model.classes[session.run(None, {"signal": x})[0].argmax()] for x in signals]
        yield (
            f"ONNX, {name}: as predict",
            np.mean(bench.of_clips(model, clips)["predicted"] == theirs),
        )


def tables(options: argparse.Namespace) -> Iterator[pd.DataFrame]:
    bench = Bench(options)
    wanted = [
        case
        for case in (clips, calls, exported)
        if any(part in case.__name__ for part in options.cases)
    ]
    targets = (Target(bench, name) for name in bench.corpora)
    figures = [
        (target.name, *figure) for target in targets for case in wanted for figure in case(target)
    ]
    if figures:
        long = pd.DataFrame(figures, columns=["corpus", "case", "value"])
        table = long.pivot_table("value", "case", "corpus", sort=False)
        yield table.assign(mean=table.mean(axis=1))

"""task=evaluate's adapter=auto with each corpus left out, and on hard cases from three corpora."""

import argparse
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce

import numpy as np
import pandas as pd
from scipy import signal

from scripts.options import array_cache, library, option
from ser_transfer.adapt import CorpusScaling, Domain, NoAdapter
from ser_transfer.audio import load_audio
from ser_transfer.classify import LinearSVM
from ser_transfer.core.storage import Cache, digest
from ser_transfer.corpora import Library
from ser_transfer.corpora.utterances import domain_of, load_speakers
from ser_transfer.evaluation.metrics import confusion, uar
from ser_transfer.features import Extractor
from ser_transfer.features.extraction import Recordings
from ser_transfer.model.auto import Auto
from ser_transfer.model.pipeline import Pipeline, Problem

CORPORA = ["emodb", "ravdess", "nemo"]
FOUR = ["anger", "happiness", "neutral", "sadness"]
RATE = 16_000
DRAWS = 4

Random = np.random.Generator
Degradation = Callable[[np.ndarray, Random], np.ndarray]


def telephone(x: np.ndarray, rng: Random) -> np.ndarray:
    return signal.sosfilt(signal.butter(8, [300, 3400], "bandpass", fs=RATE, output="sos"), x)


def noise(x: np.ndarray, rng: Random) -> np.ndarray:
    return x + rng.standard_normal(len(x)) * x.std() * 10 ** (-10 / 20)


def reverberation(x: np.ndarray, rng: Random) -> np.ndarray:
    """A tail that falls by 60 dB in 0.6 s, and holds as much energy as the direct sound."""
    response = rng.standard_normal(int(0.6 * RATE)) * np.logspace(0, -3, int(0.6 * RATE))
    response /= np.linalg.norm(response)
    response[0] = 1
    return signal.fftconvolve(x, response / np.sqrt(2))[: len(x)]


@dataclass(frozen=True)
class Data:
    library: Library
    extractor: Extractor
    store: Cache

    def load(self, name: str, degrade: Degradation | None = None) -> Domain:
        """All of a corpus; or its four emotions, degraded."""
        table = load_speakers(self.library, [name])
        if degrade is None:
            return domain_of(table, Recordings(table).features(self.extractor, self.store))
        table = table[table["label"].isin(FOUR)]
        key = digest(self.extractor.fingerprint(), degrade.__name__, Recordings(table).keys)
        if (entry := self.store.get(key)) is None:
            rng = np.random.default_rng(0)
            signals = [degrade(load_audio(p, RATE), rng).astype(np.float32) for p in table["path"]]
            self.store.put(key, entry := {"X": self.extractor.transform(signals)})
        return domain_of(table, entry["X"])


@dataclass(frozen=True)
class Trial:
    source: Domain
    target: Domain

    def keep(self, rows: np.ndarray) -> "Trial":
        return replace(self, target=self.target[rows])


def only(domain: Domain, classes: list[str] = FOUR) -> Domain:
    return domain[np.isin(domain.labels, classes)]


def speaker_codes(domain: Domain) -> np.ndarray:
    return np.unique(np.asarray(domain.speakers), return_inverse=True)[1]


def mostly_neutral(trial: Trial, draw: int, rng: Random) -> Trial:
    keep = trial.target.labels == "neutral"
    keep[rng.choice(np.flatnonzero(~keep), round(keep.sum() * 3 / 7), replace=False)] = True
    return trial.keep(keep)


def class_absent(trial: Trial, draw: int, rng: Random) -> Trial:
    return trial.keep(trial.target.labels != FOUR[draw % 4])


def one_emotion(trial: Trial, draw: int, rng: Random) -> Trial:
    speakers = speaker_codes(trial.target)
    emotions = np.array(FOUR)[rng.permutation(speakers.max() + 1) % 4]
    return trial.keep(trial.target.labels == emotions[speakers])


def uneven_speakers(trial: Trial, draw: int, rng: Random) -> Trial:
    speakers, labels = speaker_codes(trial.target), np.searchsorted(FOUR, trial.target.labels)
    shares = rng.dirichlet(np.full(4, 0.7), speakers.max() + 1)
    posteriors = shares[speakers, labels] / shares.max(axis=1)[speakers]
    return trial.keep(rng.random(len(labels)) < posteriors)


def thirty_files(trial: Trial, draw: int, rng: Random) -> Trial:
    return trial.keep(rng.choice(len(trial.target), 30, replace=False))


def tiny_source(trial: Trial, draw: int, rng: Random) -> Trial:
    rows = [rng.choice(np.flatnonzero(trial.source.y == name), 10, replace=False) for name in FOUR]
    return replace(trial, source=trial.source[np.concatenate(rows)])


DRAWN = {
    "70 % neutral": mostly_neutral,
    "a class absent": class_absent,
    "one emotion per speaker": one_emotion,
    "uneven emotions per speaker": uneven_speakers,
    "30 files": thirty_files,
    "a source of 40 files": tiny_source,
}
DEGRADED = {"telephone band": telephone, "noise at 10 dB": noise, "reverberation": reverberation}


def trials(data: Data, wanted: Callable[[str], bool]) -> Iterator[tuple[str, Trial]]:
    load = cache(data.load)
    for pair, (a, b) in enumerate(itertools.permutations(CORPORA, 2)):
        source, target = only(load(a)), only(load(b))
        yield "as they are", Trial(source, target)
        for (name, make), draw in itertools.product(DRAWN.items(), range(DRAWS)):
            yield name, make(Trial(source, target), draw, np.random.default_rng([pair, draw]))
        yield "no target speaker ids", Trial(source, target.replace(speakers=None))
        yield "no source speaker ids", Trial(source.replace(speakers=None), target)
        for name in filter(wanted, DEGRADED):
            yield name, Trial(source, load(b, DEGRADED[name]))
        for two in (["anger", "sadness"], ["happiness", "neutral"]):
            yield "two classes", Trial(only(source, two), only(target, two))
        if len(load(b)) > len(target):
            yield "target has other classes too", Trial(source, load(b))
    for b in CORPORA:
        first, second = (only(load(a)) for a in CORPORA if a != b)
        yield "two source corpora", Trial(first.join(second), only(load(b)))


def measure(trial: Trial, plain: bool = True) -> dict[str, float]:
    problem, test = Problem(trial.source, trial.target), trial.target
    svm = Pipeline(normalize=CorpusScaling(), adapter=NoAdapter(), classifier=LinearSVM())
    auto = Auto().choose(problem).pipeline
    figures = {}
    for name, pipeline in [("plain", svm), ("auto unadapted", auto.baseline()), ("auto", auto)][
        not plain :
    ]:
        predicted = pipeline.fit(problem.source, problem.target).predict(test.replace(y=None))
        figures[name] = uar(confusion(test.labels, predicted, pipeline.classes_))
    shares = getattr(auto.adapter, "class_shares_", {})
    if np.isin(trial.target.labels, list(shares)).all():
        errors = [share - np.mean(trial.target.labels == name) for name, share in shares.items()]
        figures["share error"] = np.abs(errors).sum() / 2
    return figures


def left_out(data: Data) -> pd.DataFrame:
    """Each corpus as the target of all the others. EmoSpeech has two of the four emotions."""
    corpora = {name: data.load(name) for name in [*CORPORA, "bangla", "korean", "emospeech"]}
    seven = sorted(set(corpora["ravdess"].labels) - {"calm"})
    columns = {}
    for name, classes in [*((name, FOUR) for name in corpora), ("ravdess", seven)]:
        others = (only(d, classes) for n, d in corpora.items() if n not in (name, "emospeech"))
        source, target = reduce(Domain.join, others), only(corpora[name], classes)
        problems = {"ids": target, "no ids": target.replace(speakers=None)}
        columns[name if classes is FOUR else "ravdess, 7 classes"] = {
            f"{ids}: {method}": value
            for ids, own in problems.items()
            for method, value in measure(Trial(source, own), plain=False).items()
            if method != "share error"
        }
    return pd.DataFrame(columns)


def tables(options: argparse.Namespace) -> Iterator[pd.DataFrame]:
    def wanted(case: str) -> bool:
        return any(part in case for part in options.cases)

    for features in options.features:
        data = Data(library(options), option("features", features), array_cache(options))
        if wanted("left out"):
            yield left_out(data).rename_axis(features)
        rows = [{"case": case, **measure(t)} for case, t in trials(data, wanted) if wanted(case)]
        if rows:
            yield pd.DataFrame(rows).groupby("case", sort=False).mean().rename_axis(features)

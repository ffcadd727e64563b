"""task=fit and task=predict with their defaults, on recordings like users' own.

Each corpus in turn is the target, and the others are the source. The ready model is scored on those
that it has not seen.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import cache, cached_property

import numpy as np
import pandas as pd

from scripts.options import array_cache, library, option
from scripts.stress import sounds
from ser_transfer import load
from ser_transfer.audio import Conditioning, load_audio
from ser_transfer.corpora.utterances import domain_of, load_speakers
from ser_transfer.features.extraction import Recordings
from ser_transfer.model import Model
from ser_transfer.model.auto import Auto
from ser_transfer.model.fitting import fit_model
from ser_transfer.model.pipeline import Problem
from ser_transfer.model.ready_source import ready_source
from ser_transfer.model.source import Source
from ser_transfer.model.turn_features import Turns, target_turns

CORPORA = ["emodb", "ravdess", "bangla", "nemo", "korean"]
CALLS, ANGRY_CALLS, DRAWS, CHANGED_CLIPS = 30, 6, 3, 40
NEUTRAL_PRIORS = (0.95, 0.85, 0.7, 0.5, 0.25)

Figures = Iterator[tuple[str, float]]


class Bench:
    """The corpora, and the product's two steps on them."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.library, self.cache = options, library(options), array_cache(options)
        self.corpora = CORPORA
        self.folder = options.cache_dir.absolute() / "stress"
        self.extractor, self.ready = option("features", "whisper_small"), load()

    def table(self, *names: str) -> pd.DataFrame:
        return option("labels", "four").apply(load_speakers(self.library, names))

    def source(self, names: list[str]) -> Source:
        return Source.from_table(self.table(*names), self.extractor, {}, self.cache)

    def fit(self, source: Source, table: pd.DataFrame) -> Model:
        return fit_model(source, self.turns(table.assign(label="")))

    def turns(self, table: pd.DataFrame) -> Turns:
        return target_turns(table, "auto", self.extractor, Conditioning(), self.cache)[0]

    def predict(self, model: Model, table: pd.DataFrame, priors: object = None) -> pd.DataFrame:
        return model.hear(table.assign(label=""), priors=priors, cache=self.cache).rows

    def of_clips(self, model: Model, clips: pd.DataFrame, priors: object = None) -> pd.DataFrame:
        """A row a clip, with its `label`. Its longest window counts, and no label is a miss."""
        rows = self.predict(model, clips, priors).assign(seconds=lambda t: t["end"] - t["start"])
        longest = rows.sort_values("seconds").drop_duplicates("path", keep="last")
        return clips[["path", "label"]].merge(longest, how="left")

    def of_turns(self, model: Model, turns: pd.DataFrame) -> pd.DataFrame:
        """A row a turn, with the label of the window on its channel that covers most of it."""
        rows = self.predict(model, files(turns["path"].unique()))
        pairs = turns.reset_index().merge(rows, on=["path", "channel"], suffixes=("", "_found"))
        ends, starts = pairs[["end", "end_found"]], pairs[["start", "start_found"]]
        pairs["overlap"] = ends.min(axis=1) - starts.max(axis=1)
        best = pairs[pairs["overlap"] > 0].sort_values("overlap").groupby("index").last()
        return turns.assign(predicted=best["predicted"])


class Target:
    """The cases of one corpus."""

    def __init__(self, bench: Bench, name: str) -> None:
        self.bench, self.name, self.named = bench, name, bench.table(name)
        self.others = [other for other in bench.corpora if other != name]
        self.clips = anonymous(self.named)
        self.is_new = name not in bench.ready.about["source"]

    @cached_property
    def source(self) -> Source:
        return self.bench.source(self.others)

    def calls(self) -> Figures:
        """Each half of the calls is predicted by a model that was fitted on the other half."""
        bench, folder = self.bench, self.bench.folder / self.name
        usual, angry = (
            [
                sounds.call(folder / f"{kind}{n}.wav", self.named, kind == "angry", n)
                for n in range(size)
            ]
            for kind, size in (("call", CALLS), ("angry", ANGRY_CALLS))
        )
        halves = [pd.concat(usual[n::2], ignore_index=True) for n in (0, 1)]
        fitted = [bench.fit(self.source, files(half["path"].unique())) for half in halves]
        throughout = pd.concat(angry, ignore_index=True).query("channel == 1")
        for name, models in [("fit", fitted), ("ready", [bench.ready] * 2)][: 1 + self.is_new]:
            turns = pd.concat(map(bench.of_turns, models, halves[::-1]))
            for label in ("neutral", "anger"):
                yield f"calls, {name}: {label}", recall(turns, label)
            turns = bench.of_turns(models[0], throughout)
            yield f"angry throughout, {name}", recall(turns, "anger")

    def mostly_neutral(self) -> Figures:
        """Clips are predicted one by one, so the recalls are taken on all of the corpus."""
        bench, neutral = self.bench, self.clips.query("label == 'neutral'")
        for draw in range(DRAWS):
            emotional = self.clips.drop(neutral.index).groupby("label")
            drawn = emotional.sample(round(len(neutral) / 27), random_state=draw)
            target = pd.concat([neutral, drawn])
            model = bench.fit(self.source, target)
            clips = bench.of_clips(model, self.clips)
            for label in ("neutral", "anger"):
                yield f"clips, 90 % neutral: {label}", recall(clips, label)
            own = clips[clips["path"].isin(target["path"])]
            yield "clips, 90 % neutral: calibration error", calibration_error(own, model.classes)
            for share in NEUTRAL_PRIORS:
                clips = bench.of_clips(model, self.clips, {"neutral": share})
                for label in ("neutral", "anger"):
                    yield f"priors={{neutral: {share}}}: {label}", recall(clips, label)
        clips = bench.of_clips(bench.fit(self.source, neutral), neutral)
        yield "clips, all neutral", recall(clips, "neutral")

    def balanced(self) -> Figures:
        """Beside task=evaluate's pipeline, which hears clips as they are, under equal priors."""
        bench, seen = self.bench, pd.factorize(self.named["speaker"], sort=True)[0] % 2 == 0

        def domain(table: pd.DataFrame):
            return domain_of(table, Recordings(table).features(bench.extractor, bench.cache))

        source = domain(bench.table(*self.others))
        for name, target, test in [
            ("without ids", self.clips, self.clips),
            ("with ids", self.named, self.named),
            ("other speakers", self.clips[seen], self.clips[~seen]),
        ]:
            model = bench.fit(self.source, target)
            clips = bench.of_clips(model, test)
            yield f"balanced, {name}: UAR", uar(clips)
            problem = Problem(source, domain(target))
            pipeline = Auto().choose(problem).pipeline.fit(source, problem.target)
            plain = test.assign(predicted=pipeline.predict(domain(test)))
            yield f"balanced, {name}: UAR of task=evaluate's pipeline", uar(plain)
        yield "balanced, other speakers: calibration error", calibration_error(clips, model.classes)

    def single_clips(self) -> Figures:
        if self.is_new:
            clips = self.bench.of_clips(self.bench.ready, self.clips, "equal")
            yield "single clips, ready, priors=equal: UAR", uar(clips)
            clips = self.bench.of_clips(self.bench.ready, self.clips)
            for label in ("neutral", "anger"):
                yield f"single clips, ready: {label}", recall(clips, label)

    def changes(self) -> Figures:
        """Under equal priors, where most labels lie near a boundary."""
        bench, clips = self.bench, self.clips.sample(CHANGED_CLIPS, random_state=0)
        before = bench.of_clips(bench.ready, clips, "equal")["predicted"]
        for name, change in sounds.CHANGES.items():
            paths = [
                sounds.write(
                    bench.folder / self.name / name / f"{number}.wav",
                    change(load_audio(path, sounds.RATE)).clip(-1, 1),
                )
                for number, path in enumerate(clips["path"])
            ]
            after = bench.of_clips(bench.ready, files(paths), "equal")["predicted"]
            yield f"labels changed by {name}", np.mean(before != after)


def meetings(bench: Bench) -> Figures:
    """By seconds of labelled speech."""
    turns = bench.table("meetings")
    sources: dict[str, Callable[[], Source]] = {
        "fit from the ready model": lambda: ready_source(option("labels", "four"), bench.extractor),
        "fit from all corpora": cache(lambda: bench.source(bench.corpora)),
    }
    for kind, table in (("with turns", turns), ("without", files(turns["path"].unique()))):
        models = {name: bench.fit(source(), table) for name, source in sources.items()}
        for name, model in {"ready": bench.ready, **models}.items():
            rows = bench.predict(model, table)
            seconds = (rows["end"] - rows["start"]).groupby(rows["predicted"]).sum()
            labelled = seconds.drop("", errors="ignore").sum()
            yield f"meetings {kind}, {name}: neutral", seconds.get("neutral", 0) / labelled
        if kind == "with turns":
            yield "meetings: of the turns' time, labelled", labelled / seconds.sum()


def no_speech(bench: Bench) -> Figures:
    paths = [
        sounds.write(bench.folder / "no speech" / f"{name} {seconds}.wav", x)
        for seconds in (3, 40)
        for name, x in sounds.without_speech(seconds)
    ]
    rows = bench.predict(bench.ready, files(paths))
    yield "sounds without speech that get a label", (rows["predicted"] != "").mean()


def files(paths) -> pd.DataFrame:
    return anonymous(
        pd.DataFrame({"path": paths, "start": np.nan, "end": np.nan, "label": ""}).assign(id=paths)
    )


def anonymous(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(speaker="", speaker_name="", corpus="target", released=False)


def recall(rows: pd.DataFrame, label: str) -> float:
    return (rows["predicted"][rows["label"] == label] == label).mean()


def uar(rows: pd.DataFrame) -> float:
    return np.mean([recall(rows, label) for label in rows["label"].unique()])


def calibration_error(rows: pd.DataFrame, classes: list[str]) -> float:
    """The gap between confidence and accuracy, over ten equal bins."""
    rows = rows[rows["predicted"].isin(classes)]
    confidence, correct = rows[classes].max(axis=1), rows["predicted"] == rows["label"]
    bins = np.minimum(confidence * 10, 9).astype(int)
    return np.abs(np.bincount(bins, confidence - correct)).sum() / len(rows)


def tables(options: argparse.Namespace) -> Iterator[pd.DataFrame]:
    def wanted(*cases: Callable) -> list[Callable]:
        return [case for case in cases if any(part in case.__name__ for part in options.cases)]

    bench, figures = Bench(options), []
    for name in bench.corpora:
        target = Target(bench, name)
        cases = target.calls, target.mostly_neutral, target.balanced, target.single_clips
        figures += [(name, *figure) for case in wanted(*cases, target.changes) for figure in case()]
    if figures:
        long = pd.DataFrame(figures, columns=["corpus", "case", "value"])
        table = long.pivot_table("value", "case", "corpus", sort=False).reindex(
            columns=bench.corpora
        )
        yield table.assign(mean=table.mean(axis=1))
    if others := [figure for case in wanted(meetings, no_speech) for figure in case(bench)]:
        yield pd.DataFrame(others, columns=["case", "%"]).set_index("case")

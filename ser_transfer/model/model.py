"""A fitted pipeline with all that surrounds it, applied to new recordings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.audio import Conditioning
from ser_transfer.core.storage import Cache
from ser_transfer.corpora.folder import recordings_in
from ser_transfer.corpora.utterances import domain_of, load_table
from ser_transfer.features import Extractor
from ser_transfer.model.calibration import Calibration
from ser_transfer.model.channel import Channel, as_channel
from ser_transfer.model.novelty import Novelty
from ser_transfer.model.nuisance import NuisanceProjection
from ser_transfer.model.pipeline import Pipeline
from ser_transfer.model.priors import Priors, stated_priors
from ser_transfer.model.speech import find_turns
from ser_transfer.model.turn_features import by_own_ids, turn_features

UNFAMILIAR = "unlike anything that the model has met"
ROUGH_SHARES = "They are estimates from unlabelled speech: do not report them as counts."
MANY_CLASSES = (
    "Classes that the target lacks still get predicted. For emotions, labels=four keeps the ones"
    " that carry over best."
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Model:
    """A fitted model that labels the speech in recordings.

    Speech passes through the stages below in their order, up to `calibration`.

    Parameters
    ----------
    channel : int, "mix" or "auto"
        Where speech is found: on a channel counted from 0, in the mix, or on each person's own.
    conditioning : Conditioning or None
        Trims each turn and sets its level.
    extractor : Extractor
        Computes each turn's features.
    nuisance : NuisanceProjection or None
        Damps what the line and the room do to the features.
    pipeline : Pipeline
        Gives each class a score.
    calibration : Calibration
        Turns the scores into probabilities.
    novelty : Novelty or None
        Marks recordings that are unlike all that the model has met.
    about : dict
        Where the model came from: its sources and their licences, what was chosen and why, and
        the target's class shares.
    """

    channel: Channel = "auto"
    conditioning: Conditioning | None = None
    extractor: Extractor
    nuisance: NuisanceProjection | None = None
    pipeline: Pipeline
    calibration: Calibration
    novelty: Novelty | None = None
    about: dict[str, Any] = field(default_factory=dict)

    @property
    def classes(self) -> list[str]:
        """The sorted names of the classes that the model predicts."""
        return self.pipeline.classes_.tolist()

    def __repr__(self) -> str:
        about = self.about
        stages = (key for key in ("features", "normalize", "adapter", "classifier") if key in about)
        count = (
            f"{about['source_utterances']} utterances of " if "source_utterances" in about else ""
        )
        sources = " and ".join(about.get("source", []))
        lines = [
            f"Trained on {count}{', '.join(self.classes)} from {sources};"
            f" the target has {about.get('target_utterances', 0)}.",
            f"Pipeline: {', '.join(f'{key} {about[key]}' for key in stages)}.",
            *about.get("reasons", []),
        ]
        if shares := about.get("class_shares"):
            listed = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
            lines.append(f"Estimated class shares of the target: {listed}. {ROUGH_SHARES}")
        if len(self.classes) > 4:
            lines.append(MANY_CLASSES)
        if licences := [f"{name}, {text}" for name, text in about.get("licences", {}).items()]:
            lines.append(f"The model carries its sources' licences: {'; '.join(licences)}.")
        return "\n".join(lines)

    def predict(
        self,
        paths: Iterable[str | Path] | str | Path | pd.DataFrame,
        channel: Channel | None = None,
        priors: Priors | None = None,
    ) -> pd.DataFrame:
        """Return a row for each turn of speech in the recordings.

        Parameters
        ----------
        paths : path, list of paths or DataFrame
            Recordings, folders of them, or a table with a manifest's columns.
        channel : int, "mix", "auto" or None
            A channel's number, the mix, or "auto" to label each person's channel by itself. With
            None it is the one that the model was fitted with.
        priors : "equal", dict or None
            Some classes' shares, as in {"neutral": 0.9}. With None they are the model's own.

        Returns
        -------
        DataFrame
            It has `path`, `start`, `end`, `speaker`, `predicted`, each class's probability,
            `problem`, `channel` and `note`. A row with a `problem` has no label.
        """
        if isinstance(paths, pd.DataFrame):
            return self.predict_table(load_table(paths), channel, priors)
        given = [paths] if isinstance(paths, str | Path) else paths
        names = [name for path in given for name in _recordings(Path(path).expanduser())]
        unknown = dict.fromkeys(("speaker", "speaker_name", "corpus"), "")
        table = pd.DataFrame({"path": names, "start": np.nan, "end": np.nan, **unknown})
        return self.predict_table(table.astype({"path": str}).drop_duplicates(), channel, priors)

    def predict_table(
        self,
        table: pd.DataFrame,
        channel: Channel | None = None,
        priors: Priors | None = None,
        cache: Cache | None = None,
    ) -> pd.DataFrame:
        """Return what `predict` does, for a table of recordings or segments with their speakers."""
        shares = None if priors is None else stated_priors(priors, self.classes)
        channel = self.channel if channel is None else as_channel(channel)
        turns = self._turns(self._identified(table), channel, cache)
        turns, X = turn_features(turns, self.extractor, self.conditioning, cache)
        usable = turns[turns["problem"] == ""].assign(label="")
        probabilities = np.full((len(turns), len(self.classes)), np.nan)
        predicted, note = (np.full(len(turns), "", object) for _ in range(2))
        if len(usable):
            probabilities[usable.index] = found = self.probabilities(X, usable, shares)
            predicted[usable.index] = self.pipeline.classes_[found.argmax(axis=1)]
            note[usable.index[self._unfamiliar(X, usable)]] = UNFAMILIAR
        head = turns[["path", "turn_start", "turn_end", "speaker_name"]].set_axis(
            ["path", "start", "end", "speaker"], axis=1
        )
        body = pd.DataFrame(probabilities.round(5), columns=self.classes)
        tail = turns[["problem", "channel"]].assign(note=note)
        return pd.concat([head.assign(predicted=predicted), body, tail], axis=1)

    def probabilities(
        self, X: np.ndarray, turns: pd.DataFrame, priors: np.ndarray | None = None
    ) -> np.ndarray:
        """Return the class probabilities of turns, given their features."""
        damped = self.nuisance.transform(X) if self.nuisance else X
        scores = self.pipeline.scores(domain_of(turns, damped))
        return self.calibration.predict_proba(scores, turns, priors)

    def save(self, folder: Path | str) -> None:
        """Write the model into a folder, from which `ser_transfer.load` reads it."""
        from ser_transfer.model.folder import save_model

        save_model(self, Path(folder).expanduser())

    def known_speakers(self, table: pd.DataFrame) -> set[str]:
        """Return those of a table's speakers whose voices the model learnt in fitting."""
        known = {*self.calibration.baselines_, *self.pipeline.normalize.known_speakers()}
        return known.intersection(self._identified(table)["speaker"])

    def _identified(self, table: pd.DataFrame) -> pd.DataFrame:
        return by_own_ids(table)

    def _turns(self, table: pd.DataFrame, channel: Channel, cache: Cache | None) -> pd.DataFrame:
        return find_turns(table, channel, cache)

    def _unfamiliar(self, X: np.ndarray, turns: pd.DataFrame) -> np.ndarray:
        """Return whether each turn lies on a recording's channel that is mostly unfamiliar.

        Single turns do not count, since any speech has its odd moments.
        """
        ratios = pd.Series(self.novelty.ratios(X) if self.novelty else 0.0, turns.index)
        sides = ratios.groupby([turns["path"], turns["channel"]], dropna=False)
        return (sides.transform("median") > 1).to_numpy()


def _recordings(path: Path) -> list[str]:
    return [str(path / name) for name in recordings_in(path)[0]] or [str(path)]

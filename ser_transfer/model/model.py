"""A fitted pipeline with all that surrounds it, applied to new recordings."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ser_transfer.adapt import Correction
from ser_transfer.audio import Conditioning
from ser_transfer.core.storage import Cache
from ser_transfer.corpora.utterances import domain_of
from ser_transfer.features import Extractor
from ser_transfer.model.calibration import Calibration
from ser_transfer.model.channel import Channel, as_channel
from ser_transfer.model.inputs import as_table
from ser_transfer.model.novelty import Novelty
from ser_transfer.model.nuisance import NuisanceProjection
from ser_transfer.model.pipeline import Pipeline
from ser_transfer.model.prediction import Prediction
from ser_transfer.model.priors import Priors, stated_priors
from ser_transfer.model.speech import find_turns
from ser_transfer.model.taught import Taught
from ser_transfer.model.turn_features import Turns, by_own_ids, turn_features, with_corrections

UNFAMILIAR = "unlike anything that the model has met"
ROUGH_SHARES = "They are estimates: do not report them as counts."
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
    correction : Correction or None
        Adds to the scores what the target's labels say of their errors.
    calibration : Calibration
        Turns the scores into probabilities.
    novelty : Novelty or None
        Marks recordings that are unlike all that the model has met.
    taught : Taught or None
        Recognises the audio whose labels the model was fitted on.
    about : dict
        Where the model came from: its sources and their licences, what was chosen and why, the
        target's class shares, its `labels` by class, and their `cross_validation`.
    """

    channel: Channel = "auto"
    conditioning: Conditioning | None = None
    extractor: Extractor
    nuisance: NuisanceProjection | None = None
    pipeline: Pipeline
    correction: Correction | None = None
    calibration: Calibration
    novelty: Novelty | None = None
    taught: Taught | None = None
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
            *_on_labels(about),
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
        paths: Any,
        channel: Channel | None = None,
        priors: Priors | None = None,
        *,
        sample_rate: int | None = None,
    ) -> pd.DataFrame:
        """Return a row for each turn of speech in some audio. Several threads may call it at once.

        Parameters
        ----------
        paths : path, DataFrame, array, bytes, file object, or a list of those
            A recording, a folder or a manifest; a table with a manifest's columns; samples, with
            any channels on either axis; or the content of an audio file.
        channel : int, "mix", "auto" or None
            A channel's number, the mix, or "auto" to label each person's channel by itself. With
            None it is the one that the model was fitted with.
        priors : "equal", dict or None
            Some classes' shares, as in {"neutral": 0.9}. With None they are the model's own.
        sample_rate : int or None
            The arrays' rate in hertz.

        Returns
        -------
        DataFrame
            It has `path`, `start`, `end`, `speaker`, `predicted`, each class's probability,
            `problem`, `channel` and `note`. A row with a `problem` has no label. Audio without a
            name has a `path` such as `<audio 0>`, by its position in the list.
        """
        with as_table(paths, sample_rate) as (table, names):
            rows = self.hear(table.assign(label=""), channel, priors).rows
        return rows.assign(path=rows["path"].replace(names)) if names else rows

    def hear(
        self,
        table: pd.DataFrame,
        channel: Channel | None = None,
        priors: Priors | None = None,
        cache: Cache | None = None,
    ) -> Prediction:
        """Return the prediction for a table of recordings or segments with their speakers.

        A row with a `label` takes the place of the turns that it covers. No label reaches a score.
        """
        shares = None if priors is None else stated_priors(priors, self.classes)
        channel = self.channel if channel is None else as_channel(channel)
        turns = with_corrections(self._turns(self._identified(table), channel, cache))
        turns, X = turn_features(turns, self.extractor, self.conditioning, cache)
        heard = Turns(turns[turns["problem"] == ""], X)
        probabilities, note = np.zeros((0, len(self.classes))), np.full(len(turns), "", object)
        if len(heard):
            probabilities = self.probabilities(heard, shares)
            note[heard.table.index[self._unfamiliar(heard)]] = UNFAMILIAR
        return Prediction(turns.assign(note=note), heard, probabilities, self.classes)

    def adapted(self, turns: Turns) -> np.ndarray:
        """Return the turns' features as the classifier sees them."""
        damped = self.nuisance.transform(turns.X) if self.nuisance else turns.X
        return self.pipeline.transform(domain_of(turns.table, damped).replace(y=None))

    def probabilities(self, turns: Turns, priors: np.ndarray | None = None) -> np.ndarray:
        """Return the class probabilities of turns."""
        Z = self.adapted(turns)
        scores = self.pipeline.classifier.class_scores(Z)
        scores = scores + self.correction.transform(Z) if self.correction else scores
        return self.calibration.predict_proba(scores, turns.table, priors)

    def export(self, path: Path | str) -> None:
        """Write the model as one ONNX file, which labels a single utterance at 16 kHz."""
        from ser_transfer.model.export import exporter

        exporter(self)(Path(path).expanduser())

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

    def _unfamiliar(self, turns: Turns) -> np.ndarray:
        """Return whether each turn lies on a recording's channel that is mostly unfamiliar.

        Single turns do not count, since any speech has its odd moments.
        """
        table = turns.table
        ratios = pd.Series(self.novelty.ratios(turns.X) if self.novelty else 0.0, table.index)
        sides = ratios.groupby([table["path"], table["channel"]], dropna=False)
        return (sides.transform("median") > 1).to_numpy()


def _on_labels(about: dict[str, Any]) -> list[str]:
    if not (counts := about.get("labels")):
        return []
    listed = ", ".join(f"{name} {count}" for name, count in counts.items())
    lines = [f"It learnt from {sum(counts.values())} labels of the target: {listed}."]
    if figures := about["cross_validation"]:
        low, high = figures["interval"]
        lines.append(
            f"Cross-validated on those, its accuracy is {figures['accuracy']:.0%} (95 % interval"
            f" {low:.0%} to {high:.0%}), and its UAR {figures['uar']:.0%}. If they are turns that"
            " a page offered, which are the hard ones, expect more on others."
        )
    return lines

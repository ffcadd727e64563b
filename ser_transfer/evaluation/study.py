"""The utterances of an evaluation, and their roles in each trial. Needs no features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ser_transfer.adapt import Domain
from ser_transfer.core.errors import UserError
from ser_transfer.corpora import LabelScheme, Library
from ser_transfer.corpora.table import left_out
from ser_transfer.corpora.utterances import classes_of, domain_of, load_source, load_speakers
from ser_transfer.evaluation.leaks import forbid_shared_speakers
from ser_transfer.evaluation.protocols import Protocol, Split
from ser_transfer.evaluation.scoring import class_notes
from ser_transfer.model.pipeline import Problem


def problem_of(data: Domain, split: Split) -> Problem:
    """Return the parts of the data that fitting may see in one split."""
    labelled = None if split.labelled is None else data[split.labelled]
    return Problem(data[split.train], data[split.adapt], labelled, split.train_on_labelled)


@dataclass(frozen=True)
class Study:
    """The utterances of an evaluation, with the splits and the seed of each trial."""

    table: pd.DataFrame
    classes: np.ndarray
    trials: list[list[Split]]
    seeds: list[int]
    notes: list[str]

    @classmethod
    def design(
        cls,
        library: Library,
        source: Sequence[str],
        target: Sequence[str],
        adapt_on: Sequence[str],
        scheme: LabelScheme,
        protocol: Protocol,
        seeds: list[int],
        without: Mapping[tuple[str, str], str] = {},
    ) -> Self:
        """Load the utterances, split them for each seed, and check the splits.

        `adapt_on`, where given, takes the target's place as the adaptation set. `without` gives the
        side and id of utterances to leave out, with the reasons.
        """
        labelled, notes = load_source(library, source, scheme)
        whole_target = load_speakers(library, target)
        sides = {"source": labelled, "target": scheme.apply(whole_target)}
        if adapt_on:
            sides["adapt"] = scheme.apply(load_speakers(library, adapt_on))
        for side, table in sides.items():
            reasons = table["id"].map(
                {name: why for (s, name), why in without.items() if s == side}
            )
            for why, paths in table["path"].groupby(reasons):
                notes.append(f"The {side}: {left_out(paths.tolist(), str(why))}")
            sides[side] = table[reasons.isna()]
        labelled = sides["source"]
        classes = np.unique(labelled["label"].to_numpy(str))
        _require_common_class(classes, sides["target"], whole_target)
        sides["source"], sides["target"], remarks = protocol.examples(
            labelled, sides["target"], seeds[0]
        )
        notes += [*remarks, *scheme.strangers(whole_target)]
        notes += _namesakes(labelled, whole_target, library.names)

        table = pd.concat(
            [rows.assign(side=side) for side, rows in sides.items()], ignore_index=True
        )
        rows = {side: table[table["side"] == side] for side in sides}
        if adapt_on and rows["adapt"].empty:
            raise UserError(
                "adapt_on has no utterances of the task's classes. Choose other labels."
            )
        trials = []
        for seed in seeds:
            splits = protocol.splits(rows["source"], rows["target"], np.random.default_rng(seed))
            if adapt_on:
                splits = [replace(s, adapt=rows["adapt"].index.to_numpy()) for s in splits]
            trials.append(splits)
        study = cls(table, classes, trials, seeds, notes)
        notes += study._check_speakers(protocol.same_speakers)
        study._check_splits()
        notes += [
            *dict.fromkeys(s.note for s in trials[0] if s.note),
            *class_notes(study.test, classes),
        ]
        return study

    @cached_property
    def test(self) -> pd.DataFrame:
        """The rows of the table that the first trial tests on."""
        return self.table.loc[np.sort(np.concatenate([split.test for split in self.trials[0]]))]

    @property
    def splits(self) -> list[Split]:
        """The splits of all trials, in one list."""
        return [split for splits in self.trials for split in splits]

    def blank_problem(self) -> Problem:
        """Return the first split without features, which already shows a lack of labels or ids."""
        return problem_of(domain_of(self.table, np.zeros((len(self.table), 1))), self.trials[0][0])

    def _check_speakers(self, may_be_shared: bool) -> list[str]:
        try:
            forbid_shared_speakers(self.table, self.splits)
        except UserError as error:
            if may_be_shared:
                return ["Test speakers are also trained on: the scores say nothing about new ones."]
            raise UserError(f"{error} If it is meant, set protocol.same_speakers=true.") from None
        return []

    def _check_splits(self) -> None:
        labels = self.table["label"].to_numpy(str)
        if any((labels[split.train] == labels[split.train[:1]]).all() for split in self.splits):
            raise UserError(
                "A training set of this protocol has only one class. Add speakers or examples."
            )
        _require_common_class(self.classes, self.test, self.test)


def _namesakes(source: pd.DataFrame, target: pd.DataFrame, named: Sequence[str]) -> list[str]:
    """Return a note if the user's source and target share speaker ids.

    A user's train.csv and test.csv may be one corpus, which nothing here can know.
    """
    ours, theirs = (table[~table["corpus"].isin(named)] for table in (source, target))
    shared = set(ours["speaker_name"]) & set(theirs["speaker_name"]) - {""}
    if not shared or set(ours["speaker"]) & set(theirs["speaker"]) - {""}:
        return []
    return [
        f"Source and target share {len(shared)} speaker ids, such as {min(shared)}, which are taken"
        " for different people. If they are the same, the scores are too high."
    ]


def _require_common_class(classes: np.ndarray, target: pd.DataFrame, whole: pd.DataFrame) -> None:
    if (whole["label"] == "").all():
        raise UserError(
            "The target has no labels, so nothing can be scored."
            " If a manifest has them, name it in place of the folder."
            "\nTo adapt a model to the target and label it, use task=fit and then task=predict."
        )
    if not target["label"].isin(classes).any():
        raise UserError(
            f"Source and target have no class in common.\n  source: {', '.join(classes)}\n"
            f"  target: {classes_of(whole)}\n"
            "Rename the labels in a manifest, or use labels=valence or labels=arousal."
        )

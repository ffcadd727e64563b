import numpy as np
import pandas as pd
import pytest

from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.protocols import FewShot, Matched, SpeakerOut


def table(speakers, start=0, per_speaker=9):
    rows = [(speaker, "abb"[i % 3], "") for speaker in speakers for i in range(per_speaker)]
    index = range(start, start + len(rows))
    return pd.DataFrame(rows, index=index, columns=["speaker", "label", "split"])


SOURCE, TARGET = table("xy"), table("pqrstu", start=100)


def splits(protocol, source=SOURCE, target=TARGET, seed=0):
    return protocol.splits(source, target, np.random.default_rng(seed))


def speakers(rows):
    return set(TARGET.loc[rows, "speaker"])


@pytest.mark.parametrize(("folds", "count"), [(None, 6), (4, 4)])
def test_speaker_out_tests_everyone_once_and_never_trains_on_them(folds, count):
    other_condition = table("pqrstu")
    found = splits(SpeakerOut(folds=folds), other_condition)
    assert len(found) == count
    assert sorted(np.concatenate([split.test for split in found])) == list(TARGET.index)
    for split in found:
        assert set(other_condition.loc[split.train, "speaker"]) == set("pqrstu") - speakers(
            split.test
        )


def test_matched_draws_as_many_as_the_source_has_from_other_speakers():
    [split], [another] = splits(Matched()), splits(Matched(), seed=1)
    assert len(set(split.train)) == len(SOURCE)
    assert not speakers(split.train) & speakers(split.test)
    assert list(split.test) == list(another.test)
    assert list(split.train) != list(another.train)


def test_a_corpus_own_split_is_used():
    target = TARGET.assign(split=np.where(TARGET["speaker"] == "p", "test", "train"))
    assert speakers(splits(Matched(), target=target)[0].test) == {"p"}


@pytest.mark.parametrize("train", ["source", "target", "both"])
def test_few_shot_draws_balanced_examples_from_other_speakers(train):
    [split] = splits(FewShot(size=10, train=train))
    assert list(TARGET.loc[split.labelled, "label"].value_counts()) == [5, 5]
    assert not speakers(split.labelled) & speakers(split.test)
    assert list(split.train) == list(split.labelled if train == "target" else SOURCE.index)
    assert split.train_on_labelled == (train == "both")


def test_a_slice_that_is_too_large_is_refused_or_capped_with_a_note():
    with pytest.raises(UserError, match=r"needs 40 .* supply 18"):
        splits(FewShot(size=40))
    [split] = splits(FewShot(size=40, cap=True))
    assert len(split.labelled) == 18
    assert "capped at 18" in split.note


def test_too_few_speakers_says_how_many_are_needed():
    with pytest.raises(UserError, match="needs 8 target speakers, and there are 6"):
        splits(SpeakerOut(folds=8))
    with pytest.raises(UserError, match="needs speaker ids"):
        splits(SpeakerOut(), target=TARGET.assign(speaker=""))

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import soundfile
from scipy.signal import lfilter
from sklearn.metrics import roc_auc_score

from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.rotation import Rotation

RATE = 44_100
UNEVEN = {
    ("female", "healthy"): 5,
    ("female", "ill"): 2,
    ("male", "healthy"): 2,
    ("male", "ill"): 3,
}


def write_voices(folder, counts=UNEVEN, poles=(0.3, 0.8), spread=0.02, seconds=1.2):
    """Each speaker is an autoregressive process with a pole of their own."""
    rng, rows = np.random.default_rng(0), []
    for (sex, label), count in counts.items():
        for number in range(count):
            name, pole = f"{sex}_{label}_{number}", rng.normal(poles[label == "ill"], spread)
            signal = lfilter([0.02], [1, -pole], rng.standard_normal(int(seconds * RATE)))
            soundfile.write(folder / f"{name}.wav", signal, RATE)
            rows.append(
                {"path": str(folder / f"{name}.wav"), "speaker": name, "sex": sex, "label": label}
            )
    table = pd.DataFrame(rows)
    table.to_csv(folder / "voices.csv", index=False)
    return table.assign(speaker_name=table["speaker"], start=np.nan, end=np.nan)


@pytest.fixture
def voices(tmp_path):
    return write_voices(tmp_path)


def folds(source, target, **settings):
    protocol = Rotation(**settings)
    source, target, notes = protocol.examples(source, target, 0)
    splits = protocol.splits(source, target, np.random.default_rng(0))
    return [(source.loc[split.train], target.loc[split.test]) for split in splits], notes


def test_every_speaker_is_tested_once_by_a_balanced_fold_of_their_sex(voices):
    pairs, notes = folds(voices, voices)
    tested = pd.concat([test for _, test in pairs])
    assert len(pairs) == 5 + 3
    assert tested["speaker"].value_counts().to_dict() == dict.fromkeys(voices["speaker"], 2)
    for train, test in pairs:
        assert not set(train["speaker"]) & set(test["speaker"])
        assert len({*train["sex"], *test["sex"]}) == 1
        assert train["label"].value_counts().tolist() == [8, 8]
        for label, rows in train.groupby("label"):
            counts = rows["speaker"].value_counts()
            assert len(counts) == UNEVEN[test["sex"].iloc[0], label] - 1
            assert counts.max() - counts.min() <= 1
        for a, b in combinations(train.itertuples(), 2):
            assert a.path != b.path or a.end <= b.start or b.end <= a.start
    assert sum("confounded" in note for note in notes) == 2


@pytest.mark.parametrize(("size", "expected"), [(442, (354, 89)), (372, (298, 75))])
def test_the_sizes_of_the_thesis(tmp_path, size, expected):
    voices = write_voices(tmp_path, {("female", "healthy"): 2, ("female", "ill"): 2}, seconds=4.5)
    [(train, test)], _ = folds(voices, voices, seconds=0.01, segments=size, folds=1)
    assert (len(train) / 2, len(test) / 2) == expected


def test_another_corpus_is_tested_in_one_fold_whatever_its_labels(voices):
    outside = voices["speaker"].str.endswith("_0")
    source, target = voices[~outside], voices[outside]
    [(train, test)], _ = folds(source, target, by_sex=False)
    [(same_train, same_test)], _ = folds(source, target.assign(label=""), by_sex=False)
    assert train.equals(same_train)
    assert test["start"].equals(same_test["start"])
    assert set(test["speaker"]) == set(target["speaker"])


def test_silence_is_skipped_and_unknown_sexes_are_pooled(voices):
    path = voices["path"][0]
    soundfile.write(path, np.r_[np.full(3 * 5006, 0.1), soundfile.read(path)[0]], RATE)
    pairs, notes = folds(*[voices.assign(sex="")] * 2)
    used = pd.concat([rows for pair in pairs for rows in pair])
    assert used.loc[used["path"] == path, "start"].min() > 0.34
    assert "3 silent or constant segments were skipped." in notes
    assert "pooled" in notes[0]


def test_bad_input(voices, tmp_path):
    soundfile.write(tmp_path / "silent.wav", np.zeros(RATE), RATE)
    (tmp_path / "text.wav").write_text("no audio")
    first = voices.index == 0
    for message, table in {
        "needs 2 speakers of each class, and the source has 1 male healthy": voices.drop(7),
        "needs speaker ids": voices.assign(speaker=""),
        "one label a speaker": voices.assign(speaker=voices["sex"]),
        "have fewer: female_healthy_0": voices.assign(
            path=voices["path"].mask(first, str(tmp_path / "silent.wav"))
        ),
        "text.wav": voices.assign(path=voices["path"].mask(first, str(tmp_path / "text.wav"))),
    }.items():
        with pytest.raises(UserError, match=message):
            folds(table, table)


COMMAND = "source=voices.csv target=voices.csv protocol=rotation"


@pytest.mark.parametrize(
    "method",
    [
        "features=emd_streams classifier=fisher_glrt",
        "classifier=gp_glrt features.system=1",
        "features=mfcc_stacked classifier=kernel_svm classifier.kernels=[rbf] classifier.folds=5"
        " normalize=source adapter=none",
    ],
)
def test_results_by_speaker_and_sex(cli, tmp_path, method):
    write_voices(tmp_path, poles=(0.0, 0.95), spread=0.01)
    run = cli(f"{COMMAND} protocol.folds=2 {method}")
    speakers = pd.read_csv(run.out / "speakers.csv").set_index("speaker")
    [row] = run.rows
    assert row["by_sex"]["female"]["speakers"] == {"healthy": [2, 2], "ill": [2, 2]}
    assert row["by_sex"]["pooled"]["uar"] == pytest.approx(row["uar"])
    np.testing.assert_allclose(
        speakers["ill"], run.predictions.groupby("speaker")["ill"].mean(), atol=1e-5
    )
    if "glrt" in method:
        assert "no diagnosis" in run.stdout
        with np.load(run.out / "decisions.npz") as stored:
            own = np.ma.masked_less(stored["decisions"][stored["speaker"] == "male_ill_0"], 0)
            columns = [f"flagged_{stream}" for stream in stored["streams"]]
        assert speakers.loc["male_ill_0", columns].tolist() == pytest.approx(
            own.mean(axis=2).mean(axis=0).tolist(), abs=1e-5
        )


def test_one_population_of_differing_speakers_scores_at_chance(cli, tmp_path):
    counts = {("female", "healthy"): 16, ("female", "ill"): 16}
    write_voices(tmp_path, counts, poles=(0.5, 0.5), spread=0.05, seconds=1.8)
    run = cli(f"{COMMAND} classifier=fisher_glrt features.system=1 classifier.folds=2 trials=1")
    with np.load(run.out / "decisions.npz") as stored:
        healthy = np.repeat(stored["label"] == "healthy", 50)
        assert roc_auc_score(healthy, stored["statistics"].ravel()) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("change", ["adapter=dae", "normalize=corpus", "features=is09"])
def test_the_test_refuses_what_would_garble_waveforms(cli, voices, change):
    run = cli(f"{COMMAND} classifier=fisher_glrt {change}", status=2)
    assert "features=emd_streams normalize=none adapter=none" in run.stderr

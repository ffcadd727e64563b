import json

import numpy as np
import pytest

from ser_transfer.adapt import (
    CorpusScaling,
    Domain,
    NoAdapter,
    NoScaling,
    SelfTraining,
    SourceScaling,
    SpeakerScaling,
    VoiceScaling,
)
from ser_transfer.classify import LinearSVM, Ridge
from ser_transfer.core.serialization import deserialize, serialize
from ser_transfer.evaluation.metrics import confusion, uar
from ser_transfer.model.auto import Auto
from ser_transfer.model.pipeline import Pipeline, Problem

WIDTH = 60
PLAIN = Pipeline(normalize=CorpusScaling(), adapter=NoAdapter(), classifier=LinearSVM())


def corpus(seed, size=480, shares=(1, 1, 1, 1), one_each=False):
    """Class means that corpora share only in part, plus voices, a channel and noise."""
    rng, classes = np.random.default_rng(seed), len(shares)
    means = np.random.default_rng(99).normal(0, 0.35, (classes, WIDTH))
    means += rng.normal(0, 0.3, means.shape)
    speakers = np.arange(size) % 12
    y = rng.choice(classes, size, p=np.divide(shares, sum(shares)))
    y = speakers % classes if one_each else y
    X = means[y] + rng.normal(0, 0.4, (12, WIDTH))[speakers] + rng.standard_normal((size, WIDTH))
    X = (X + rng.normal(0, 2, WIDTH)) * rng.uniform(1, 3, WIDTH)
    return Domain(X, np.char.add("c", y.astype(str)), np.char.add(f"{seed}/", speakers.astype(str)))


def fitted(source, target, **given):
    choice = Auto(**given).choose(Problem(source, target))
    return choice.pipeline.fit(source, target), " ".join(choice.reasons)


def score(pipeline, test):
    return uar(confusion(test.y, pipeline.predict(test.replace(y=None)), pipeline.classes_))


@pytest.mark.parametrize("shares", [(1, 1, 1, 1), (1, 1, 7, 1), (1, 0, 1, 1), (4, 1), (1,) * 8])
def test_adapts_and_finds_the_class_shares(shares):
    source, target = corpus(0, shares=(1,) * len(shares)), corpus(1, shares=shares)
    pipeline, _ = fitted(source, target)
    assert score(pipeline, target) > score(pipeline.baseline().fit(source, target), target)
    assert score(pipeline, target) > score(PLAIN.clone().fit(source, target), target) + 0.03
    estimated = np.array(list(pipeline.adapter.class_shares_.values()))
    true = np.mean(target.y[:, None] == pipeline.classes_, axis=0)
    error_of_equal_shares = np.abs(true - 1 / len(true)).max()
    assert np.abs(estimated - true).max() < max(0.08, 0.6 * error_of_equal_shares)


def test_speakers_means_are_removed_unless_they_hold_the_emotion():
    assert isinstance(fitted(corpus(0), corpus(1))[0].normalize, VoiceScaling)
    target = corpus(1, one_each=True)
    pipeline, reasons = fitted(corpus(0), target)
    assert pipeline.adapter.mood > 0.5
    assert "emotion" in reasons
    assert score(pipeline, target) > 0.85
    assert score(fitted(corpus(0), target, normalize=SpeakerScaling())[0], target) < 0.4


@pytest.mark.parametrize(("size", "scaling"), [(1, SourceScaling), (12, CorpusScaling)])
def test_too_few_files_fall_back_to_the_source(size, scaling):
    pipeline, reasons = fitted(corpus(0), corpus(1, size))
    assert (type(pipeline.normalize), type(pipeline.adapter)) == (scaling, NoAdapter)
    assert "Too few" in reasons


@pytest.mark.parametrize("classifier", [Ridge(penalty=3.0), LinearSVM()])
@pytest.mark.parametrize("normalize", [NoScaling, SourceScaling, CorpusScaling, SpeakerScaling])
def test_given_stages_are_honoured(normalize, classifier):
    pipeline, _ = fitted(corpus(0), corpus(1), normalize=normalize(), classifier=classifier)
    assert type(pipeline.normalize) is normalize
    assert repr(pipeline.classifier.for_z_scores()) == repr(classifier.for_z_scores())
    assert score(pipeline, corpus(1)) > 0.6


def test_a_stored_model_predicts_each_file_by_itself():
    target = corpus(1)
    ids = np.where(np.arange(len(target)) % 5, target.speakers, "")
    pipeline, _ = fitted(corpus(0).replace(speakers=None), target.replace(speakers=ids))
    arrays = {}
    loaded = deserialize(json.loads(json.dumps(serialize(pipeline, arrays))), arrays)
    assert sum(array.size for array in arrays.values()) < 30 * WIDTH
    new = target[:3].replace(y=None, speakers=np.array(["1/0", "", "stranger"]))
    alone = np.vstack([loaded.scores(new[row : row + 1]) for row in range(3)])
    np.testing.assert_array_equal(pipeline.scores(new), alone)
    np.testing.assert_array_equal(pipeline.scores(new.replace(speakers=None))[1:], alone[1:])


def test_target_labels_change_nothing():
    source, target = corpus(0), corpus(1)
    first, second = (
        SelfTraining().fit_adapt(source, target.replace(y=y)) for y in (target.y, None)
    )
    np.testing.assert_array_equal(first.y, second.y)
    np.testing.assert_array_equal(first.weights, second.weights)
    np.testing.assert_array_equal(first.X[: len(source)], source.X)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("source_size", [4, 100])
@pytest.mark.parametrize("rows", [np.zeros(40, int), np.arange(40) % 2, np.arange(40)])
def test_degenerate_data_gives_finite_scores(rows, source_size):
    source = corpus(0, source_size, one_each=True)
    target = corpus(1)[rows].replace(speakers=(np.arange(40) % 3).astype(str))
    assert np.isfinite(fitted(source, target)[0].scores(target)).all()
    assert np.isfinite(SelfTraining().fit_adapt(source, target[:1]).weights).all()

"""What every adapter must do."""

import json

import numpy as np
import pytest

from ser_transfer.adapt import Adapter, Domain
from ser_transfer.classify import LinearSVM
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize
from tests.options import stages

ADAPTERS = stages("adapter", Adapter)


def domain(seed, count, shift):
    generator = np.random.default_rng(seed)
    y = np.arange(count) % 3
    X = 0.6 * generator.standard_normal((count, 12)) + 1.2 * np.tile(np.eye(3), 4)[y] - 0.4 + shift
    X[:, -1] = 0  # a constant feature
    speakers = np.array([f"{seed}/{row // 15}" for row in range(count)])
    return Domain(X.astype(np.float32), np.array(["a", "b", "c"])[y], speakers)


SOURCE, TARGET = domain(0, 90, 0), domain(1, 60, 0.2)


@pytest.fixture(params=ADAPTERS)
def adapter(request):
    return ADAPTERS[request.param].clone_with_shared(
        hidden=10, max_iter=60, steps=40, learning_rate=0.01, device="cpu"
    )


def adapt(adapter, source=SOURCE, target=TARGET):
    return adapter.fit_adapt(source, target if adapter.needs_target_labels else Domain(target.X))


def test_gives_a_training_set_that_classifies_the_target(adapter):
    train, mapped = adapt(adapter), adapter.transform(TARGET.X)
    assert train.X.shape[1] == mapped.shape[1]
    assert set(train.y) == set(SOURCE.y)
    assert np.mean(train.fit_classifier(LinearSVM()).predict(mapped) == TARGET.y) > 0.85


def test_stays_on_the_scale_of_z_scores(adapter):
    train = adapt(adapter)
    for X in (train.X, adapter.transform(TARGET.X)):
        assert 0.3 < np.sqrt(np.mean(X**2)) < 2
    assert train.weights is None or train.weights.min() >= 0


def test_is_repeatable_and_leaves_its_input_and_settings_alone(adapter):
    before = SOURCE.X.copy(), TARGET.X.copy(), adapter.settings()
    first, second = adapt(adapter), adapt(adapter.clone())
    np.testing.assert_array_equal(first.X, second.X)
    np.testing.assert_array_equal(first.weights, second.weights)
    np.testing.assert_equal((SOURCE.X, TARGET.X, adapter.settings()), before)


def test_maps_each_row_regardless_of_the_others(adapter):
    adapt(adapter)
    alone = adapter.transform(TARGET.X[5:6])
    np.testing.assert_allclose(alone, adapter.transform(TARGET.X)[5:6], atol=1e-4)


def test_keeps_the_promise_of_being_unsupervised(adapter):
    if adapter.unsupervised:
        train, blind = adapt(adapter), adapt(adapter.clone(), Domain(SOURCE.X))
        np.testing.assert_array_equal(train.X, blind.X)
        np.testing.assert_array_equal(train.y, SOURCE.y)
    else:
        with pytest.raises(UserError, match="labels"):
            adapt(adapter, Domain(SOURCE.X))


def test_can_be_stored_without_pickle(adapter):
    adapt(adapter)
    arrays = {}
    restored = deserialize(json.loads(json.dumps(serialize(adapter, arrays))), arrays)
    np.testing.assert_array_equal(restored.transform(TARGET.X), adapter.transform(TARGET.X))


def test_copes_with_a_tiny_target(adapter):
    train = adapt(adapter, target=TARGET[:3])
    assert np.isfinite(adapter.transform(TARGET.X)).all()
    assert set(train.y) == set(SOURCE.y)


@pytest.mark.usefixtures("gpu")
def test_predicts_alike_on_a_gpu(adapter):
    def predictions(device):
        moved = adapter.clone_with_shared(device=device)
        return (
            adapt(moved).fit_classifier(LinearSVM(device=device)).predict(moved.transform(TARGET.X))
        )

    assert np.mean(predictions("cpu") == predictions("cuda")) >= 0.95

"""What every feature set promises. The encoders, which need a model, are in test_encoder.py."""

import json

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize
from ser_transfer.features import Encoder, Extractor, GivenFeatures
from tests.options import stages

ALL = {
    n: e
    for n, e in stages("features", Extractor).items()
    if not isinstance(e, Encoder | GivenFeatures)
}


@pytest.fixture(params=ALL)
def extractor(request):
    return ALL[request.param]


def signals():
    rng = np.random.default_rng(0)
    return [
        np.float32(0.1 * np.sin(np.arange(n) / 9) + rng.normal(0, 0.02, n)) for n in (6000, 7001)
    ]


def test_each_signal_gets_its_own_row_under_distinct_names(extractor):
    given = signals()
    X = extractor.transform(given)
    assert (X.shape, X.dtype) == ((2, len(set(extractor.names))), np.float32)
    assert np.isfinite(X).all()
    assert not np.array_equal(*X)
    np.testing.assert_array_equal(extractor.transform(given[1:]), X[1:])
    np.testing.assert_array_equal(given[0], signals()[0])
    assert extractor.transform([]).shape == (0, X.shape[1])
    edges = [edge for span in extractor.blocks.values() for edge in span]
    assert edges[0::2] == [0, *edges[1:-1:2]]
    assert edges[-1] == X.shape[1]


def test_a_clone_or_a_stored_copy_is_the_same(extractor):
    stored = deserialize(json.loads(json.dumps(serialize(extractor, arrays := {}))), arrays)
    assert stored.fingerprint() == clone(extractor).fingerprint() == extractor.fingerprint()
    steps = make_pipeline(clone(extractor)).fit(signals())
    np.testing.assert_array_equal(steps.transform(signals()), extractor.transform(signals()))
    assert list(steps.get_feature_names_out()) == extractor.names


@pytest.mark.parametrize("signal", [np.full(6000, np.nan), np.ones((6000, 2)), np.ones(6000, int)])
def test_what_is_no_signal_is_refused(extractor, signal):
    with pytest.raises(UserError, match="Signal 0"):
        extractor.transform([signal])

import numpy as np

from ser_transfer.adapt import Domain, NoAdapter
from ser_transfer.adapt.normalize import CorpusScaling
from ser_transfer.classify import MKLSVM
from ser_transfer.model.pipeline import Pipeline


def test_test_labels_reach_no_choice():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    source, target = rng.normal(0.4 * y[:, None], size=(2, 60, 12))
    mkl = MKLSVM(kernels=["rbf", "linear"], blocks={f"{i}/c": (2 * i, 2 * i + 2) for i in range(6)})
    first, second = (
        Pipeline(normalize=CorpusScaling(), adapter=NoAdapter(), classifier=mkl).fit(
            Domain(source, y), Domain(target, labels)
        )
        for labels in (y, rng.permutation(y))
    )
    assert first.classifier.describe() == second.classifier.describe()
    np.testing.assert_array_equal(first.scores(Domain(target)), second.scores(Domain(target)))

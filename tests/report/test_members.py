import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import accuracy_score, roc_auc_score, silhouette_score

from ser_transfer.adapt import Domain
from ser_transfer.classify import MKLSVM
from ser_transfer.evaluation.scoring import member_figures
from ser_transfer.theses.campi.embedding import Embeddings
from ser_transfer.theses.campi.members import Singles

BLOCKS = {"imf1/mfcc1": (0, 3), "imf1/mfcc2": (3, 6), "last/mfcc1": (6, 9), "last/mfcc2": (9, 12)}


def sample(seed):
    """Only the second coefficient of IMF 1 tells the classes apart."""
    X, y = np.random.default_rng(seed).normal(size=(60, 12)), np.repeat(["genuine", "spoof"], 30)
    X[30:, 3:6] += 6
    return Domain(X, y)


@pytest.fixture(scope="module")
def svm():
    return sample(0).fit_classifier(MKLSVM(blocks=BLOCKS, kernels=["rbf"], terms=1))


def test_each_member_is_scored_on_its_own_predictions(svm):
    test = sample(1)
    members = member_figures(svm, sample(0), test)
    for member, scores in zip(members, svm.member_scores(test.X).values(), strict=True):
        expected = accuracy_score(test.y == "spoof", scores[:, 1] > 0)
        assert member["test"]["accuracy"] == pytest.approx(expected, abs=1e-6)
        assert member["test"]["auc"] == pytest.approx(roc_auc_score(test.y, scores[:, 1]), abs=1e-6)
        assert member["inner"]["accuracy"] == pytest.approx(member["inner_accuracy"], abs=1e-6)


@pytest.mark.parametrize("as_published", [True, False])
@pytest.mark.parametrize(("scored", "expected"), [("test", "*0.0"), ("inner", "*100.0")])
def test_a_machine_stands_at_its_stream_and_coefficient(svm, scored, expected, as_published):
    """The test labels are inverted, which must not move the choice."""
    inverted = sample(1).replace(y=sample(1).y[::-1])
    row = {"cell": "", "levels": {}, "features": "", "selection": "fixed"}
    row["members"] = member_figures(svm, sample(0), inverted)
    results = {"title": "", "rows": [row], "notes": []}
    published = {"2": {"IMF 1": 0.0}} if as_published else {}
    layout = Singles(rows=["coefficient"], columns=["stream"], scored=scored, published=published)
    table = layout.table(results)
    assert table.header == ["coefficient", "IMF 1", *["published"] * as_published, "last IMF"]
    assert table.body[1][:-1] == ["2", expected, *["0.0"] * as_published]


@pytest.mark.parametrize("components", [0.9, 4])
def test_the_embedding_starts_from_sklearns_components_and_keeps_clusters(components):
    data, exhibit = sample(0), Embeddings(of={}, components=components, iterations=500)
    centred = data.X - data.X.mean(axis=0)
    expected = PCA(components, svd_solver="full").fit_transform(centred)
    np.testing.assert_allclose(np.abs(exhibit._principal(centred)), np.abs(expected), atol=1e-6)
    assert silhouette_score(exhibit.embed(data.X[:, 3:6], seed=0), data.y) > 0.5

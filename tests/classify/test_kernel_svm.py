import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import pairwise
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from ser_transfer.classify import MKLSVM, KernelSVM, centred_alignment
from ser_transfer.classify.folds import inner_folds
from ser_transfer.classify.kernel import kernels
from ser_transfer.classify.kernel import svm as kernel_svm
from ser_transfer.classify.kernel.smo import solve
from ser_transfer.core.errors import UserError
from ser_transfer.core.serialization import deserialize, serialize

# Five streams of three blocks; only block 1 of streams 0 and 3 tells the classes apart.
BLOCKS = {f"s{i // 3}/c{i % 3}": (4 * i, 4 * i + 4) for i in range(15)}


def problem(rows=80, classes=2, seed=0, shift=1.0):
    y = np.arange(rows) % classes
    X = np.random.default_rng(seed).normal(size=(rows, 60))
    for block in ("s0/c1", "s3/c1"):
        X[:, slice(*BLOCKS[block])] += shift * y[:, None]
    return X.astype("f4"), y


def test_kernels_agree_with_their_formulas():
    A, B = problem(9)[0], problem(7, seed=1)[0]
    pairs, g = kernels.Pairs(A, B), 0.02
    expected = {
        kernels.RBF(gamma=g): pairwise.rbf_kernel(A, B, g),
        kernels.Laplace(gamma=g): np.exp(-g * cdist(A, B)),
        kernels.Polynomial(gamma=g, offset=1, degree=3): pairwise.polynomial_kernel(A, B, 3, g, 1),
        kernels.Sigmoid(gamma=g, offset=1): pairwise.sigmoid_kernel(A, B, g, 1),
        kernels.Linear(): A @ B.T,
    }
    for kernel, gram in expected.items():
        np.testing.assert_allclose(kernel(pairs), gram, atol=1e-5)
    line = kernels.Pairs(np.zeros((1, 1)), np.array([[0], [1], [1e9]]))
    np.testing.assert_allclose(kernels.Bessel()(line), [[1, 0.919228, 0]], atol=2e-6)


def test_the_scale_comes_from_quantiles_of_distances():
    X = problem()[0]
    [kernel] = kernels.RBF.candidates(kernels.Pairs(X))
    expected = np.mean(1 / np.quantile(pdist(X, "sqeuclidean"), [0.1, 0.9]))
    assert kernel.gamma == pytest.approx(expected, rel=1e-3)


def test_alignment_ignores_scale_and_offset():
    X = problem()[0].astype(float)
    assert centred_alignment(X @ X.T, 3 * X @ X.T + 2) == pytest.approx(1)
    assert centred_alignment(X @ X.T, np.ones((80, 80))) == 0
    a, b = X[:, 4], X[:, 5]
    correlation = np.corrcoef(a, b)[0, 1]
    assert centred_alignment(np.outer(a, a), np.outer(b, b)) == pytest.approx(correlation**2)


def test_two_points():
    svm = KernelSVM(kernels=["linear"], costs=[1]).fit(np.array([[-1], [1]]), np.array([0, 1]))
    np.testing.assert_allclose(svm.class_scores(np.array([[0], [3]])), [[0, 0], [-3, 3]])


@pytest.mark.parametrize("name", ["rbf", "laplace", "polynomial", "bessel", "linear"])
def test_the_path_of_costs_agrees_with_libsvm(name):
    X, y = problem(shift=0.5)
    pairs, signs, costs = kernels.Pairs(X[:, :8]), 2.0 * y - 1, np.array([0.01, 0.25, 2, 64])
    gram = kernels.KERNELS[name].candidates(pairs)[-1](pairs)
    weights = np.random.default_rng(0).uniform(0.2, 2, len(y))
    for cost, solution in zip(costs, solve(gram, signs, weights, costs), strict=True):
        svc = SVC(C=cost, kernel="precomputed", tol=1e-6).fit(gram, y, weights)
        found = gram @ solution[:-1] + solution[-1]
        np.testing.assert_allclose(found, svc.decision_function(gram), atol=0.02)


def test_tuning_agrees_with_a_grid_search():
    (X, y), (test, _) = problem(), problem(seed=1)
    svm = KernelSVM(kernels=["rbf"]).fit(X, y)
    chosen = svm.describe()["all:rbf"]
    folds = PredefinedSplit(inner_folds(y, None, 2))
    search = GridSearchCV(SVC(gamma=chosen["terms"][0]["gamma"]), {"C": svm.costs}, cv=folds)
    search.fit(X, y)
    assert chosen["C"] == search.best_params_["C"]
    assert chosen["inner_accuracy"] == pytest.approx(search.best_score_)
    assert np.mean(svm.held_out_scores()["all:rbf"].argmax(1) == y) == chosen["inner_accuracy"]
    scores = svm.class_scores(test)[:, 1]
    np.testing.assert_allclose(scores, search.decision_function(test), atol=5e-3)


def test_each_class_stands_against_the_rest_and_weightless_rows_do_not_count():
    X, y = problem(90, classes=3)
    weights = np.random.default_rng(0).uniform(0, 2, 90) * (np.arange(90) > 10)
    svm = KernelSVM(kernels=["rbf"], costs=[2], class_weight=None).fit(X, y, weights)
    svc = SVC(C=2, gamma=svm.describe()["all:rbf"]["terms"][0]["gamma"])
    for label, scores in enumerate(svm.class_scores(X).T):
        svc.fit(X[11:], y[11:] == label, weights[11:])
        np.testing.assert_allclose(scores, svc.decision_function(X), atol=5e-3)


@pytest.mark.parametrize("tuning", ["accuracy", "alignment"])
def test_a_product_of_signs_needs_a_curved_kernel(tuning):
    X = np.random.default_rng(0).normal(size=(400, 2))
    y = X.prod(axis=1) > 0
    svm = KernelSVM(tuning=tuning).fit(X[:200], y[:200])
    assert svm.describe()["all:polynomial"]["terms"][0]["degree"] == 2
    assert np.mean(svm.predict(X[200:]) == y[200:]) > 0.9


def test_folds_keep_speakers_whole_where_both_sides_can_have_every_class():
    y, speakers = np.arange(60) % 2, np.arange(60) // 10
    folds = inner_folds(y, speakers, 2)
    assert all(len(set(folds[speakers == speaker])) == 1 for speaker in range(6))
    for split in (folds, inner_folds(y, speakers=y, count=2)):
        assert np.bincount(2 * split + y).tolist() == [15] * 4


def test_kernel_weights():
    weights = kernel_svm.kernel_weights([1, 1, 0.775, 0.675], 0.1)
    np.testing.assert_allclose(weights, [0.2951, 0.2951, 0.2213, 0.1885], atol=5e-5)
    np.testing.assert_allclose(kernel_svm.kernel_weights([0.05, 0.6], 0.1), [0, 1], atol=1e-9)
    assert kernel_svm.kernel_weights([0, 0.1], 0.1) == [0.5, 0.5]


@pytest.fixture(scope="module")
def mkl():
    return MKLSVM(kernels=["rbf", "sigmoid"], blocks=BLOCKS).fit(*problem(160))


def test_mkl_finds_the_informative_blocks_and_keeps_every_member(mkl):
    test, labels = problem(1100, seed=1)
    scores, described = mkl.member_scores(test), json.loads(json.dumps(mkl.describe()))
    assert len(scores) == 15 * 2 + 26
    assert {"s0/c1", "s3/c1"} <= {term["block"] for term in described[mkl.chosen_]["terms"]}
    np.testing.assert_array_equal(scores[mkl.chosen_], mkl.class_scores(test))
    assert np.mean(mkl.predict(test) == labels) > 0.87
    alone = KernelSVM(kernels=["rbf"]).fit(problem(160)[0][:, 4:8], problem(160)[1])
    np.testing.assert_allclose(scores["s0/c1:rbf"], alone.class_scores(test[:, 4:8]))


def test_a_subset_is_an_svm_on_the_weighted_kernels():
    X, y = problem()
    mkl = MKLSVM(kernels=["rbf"], blocks=BLOCKS).fit(X, y)
    *_, subset = mkl.describe().values()
    assert [term["block"][:2] for term in subset["terms"]] == ["s0", "s1", "s2", "s3", "s4"]
    gram = sum(
        term["weight"]
        * pairwise.rbf_kernel(X[:, slice(*BLOCKS[term["block"]])], None, term["gamma"])
        for term in subset["terms"]
    )
    expected = SVC(C=subset["C"], kernel="precomputed").fit(gram, y).decision_function(gram)
    np.testing.assert_allclose([*mkl.member_scores(X).values()][-1][:, 1], expected, atol=0.01)


def test_one_stream_gives_its_best_blocks_and_ties_go_to_fewer_kernels():
    blocks = {f"raw/{name}": span for name, span in BLOCKS.items()}
    mkl = MKLSVM(kernels=["rbf"], blocks=blocks).fit(*problem(shift=9))
    assert len(mkl.members_) == 15 + 26
    assert len(mkl.members_[mkl.chosen_].terms) == 2


def test_a_stored_model_scores_each_row_alike(mkl):
    arrays, test = {}, problem(seed=1)[0]
    stored = deserialize(json.loads(json.dumps(serialize(mkl, arrays))), arrays)
    found = stored.class_scores(test[:1])
    np.testing.assert_allclose(found, mkl.class_scores(test)[:1], atol=1e-6)


def test_constant_features_and_a_lone_example_are_survived():
    svm = KernelSVM().fit(np.zeros((7, 3)), np.array([0, 0, 0, 1, 1, 1, 2]))
    assert all(np.isfinite(s).all() for s in svm.member_scores(np.ones((2, 3))).values())


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (np.zeros((12_001, 60)), np.arange(12_001) % 2, "at most 12,000"),
        (np.zeros((4, 60)), [1] * 4, "2 classes"),
        (np.full((4, 60), np.nan), [0, 1] * 2, "NaN"),
        (np.zeros((4, 9)), [0, 1] * 2, "describe 60 columns"),
    ],
)
def test_bad_input_is_named(X, y, cause):
    with pytest.raises(UserError, match=cause):
        MKLSVM(blocks=BLOCKS).fit(X, y)


@pytest.mark.parametrize("cost", [1.0, 64.0])
def test_rounds_on_part_of_the_rows_reach_libsvms_optimum(cost):
    X, y = problem(500, shift=0.3)
    gram, signs = kernels.Linear(gamma=1 / 60)(kernels.Pairs(X)), 2.0 * y - 1
    [[*beta, bias]] = solve(gram, signs, np.ones(500), np.array([cost]))
    svc = SVC(C=cost, kernel="precomputed", tol=1e-6).fit(gram, y)
    theirs = np.bincount(svc.support_, svc.dual_coef_[0], 500)
    ours, best = (signs @ b - b @ gram @ b / 2 for b in (np.array(beta), theirs))
    assert ours == pytest.approx(best, rel=1e-6)
    assert bias == pytest.approx(svc.intercept_[0], abs=0.01)


def test_blocks_and_threads_change_no_score(request, monkeypatch):
    X, y = problem(320, classes=3)
    expected = KernelSVM(kernels=["bessel"], costs=[1, 8]).fit(X, y).decision_function(X)
    request.getfixturevalue("three_cores")
    monkeypatch.setattr(kernels, "BLOCK_VALUES", 100)
    found = KernelSVM(kernels=["bessel"], costs=[1, 8]).fit(X, y).decision_function(X)
    np.testing.assert_allclose(found, expected, atol=5e-3)


def test_a_class_of_one_speaker_is_split_and_other_speakers_stay_whole():
    y, speakers = np.repeat([0, 0, 0, 0, 1], 10), np.arange(50) // 10
    folds = inner_folds(y, list(speakers), 2).reshape(5, 10)
    assert np.ptp(folds, axis=1).tolist() == [0, 0, 0, 0, 1]

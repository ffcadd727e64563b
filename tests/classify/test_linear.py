import numpy as np
import pytest
import sklearn.linear_model
import sklearn.svm
from sklearn.utils.class_weight import compute_sample_weight

from ser_transfer.classify import Classifier, LinearSVM, Ridge, SmoteSVM
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import to_unit
from tests.options import stages

SHAPES = pytest.mark.parametrize(
    ("count", "width", "classes"), [(200, 10, 2), (150, 20, 4), (40, 120, 3)]
)


def data(count, width, classes):
    generator = np.random.default_rng(count)
    y = generator.choice(classes, count, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    X = (
        generator.standard_normal((count, width))
        + 0.7 * generator.standard_normal((classes, width))[y]
    )
    X[1] = X[0]  # a duplicate makes the Gram matrix singular
    return X.astype(np.float32), y, generator.uniform(0, 2, count)


def both_columns(scores):
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


@SHAPES
@pytest.mark.parametrize("C", [0.01, 0.5, 30])
def test_the_svm_is_liblinears(count, width, classes, C):
    X, y, weights = data(count, width, classes)
    ours = LinearSVM(C=C, class_weight=None).fit(X, y, sample_weight=weights)
    theirs = sklearn.svm.LinearSVC(C=C, dual=False, tol=1e-10, max_iter=10_000)
    theirs.fit(to_unit(X), y, sample_weight=weights)
    expected = both_columns(theirs.decision_function(to_unit(X)))
    np.testing.assert_allclose(ours.class_scores(X), expected, atol=1e-3)


@SHAPES
def test_ridge_is_scikit_learns_with_balanced_classes(count, width, classes):
    X, y, _ = data(count, width, classes)
    theirs = sklearn.linear_model.RidgeClassifier(alpha=2 * width)
    theirs.fit(X.astype(float), y, sample_weight=compute_sample_weight("balanced", y))
    expected = both_columns(theirs.decision_function(X))
    np.testing.assert_allclose(Ridge().fit(X, y).class_scores(X), expected, atol=1e-6)


def test_weights_cannot_remove_a_class():
    X, y, _ = data(200, 10, 2)
    starved = LinearSVM().fit(X, y, sample_weight=np.where(y, 1e-6, 200 / (y == 0).sum()))
    np.testing.assert_allclose(starved.coef_, LinearSVM().fit(X, y).coef_, atol=1e-4)


def test_smote_follows_its_seed_and_leaves_balanced_data_alone():
    X, y, _ = data(200, 10, 2)
    first, again, other = (SmoteSVM(random_state=seed).fit(X, y).coef_ for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)
    even = np.arange(200) % 2
    np.testing.assert_array_equal(SmoteSVM().fit(X, even).coef_, LinearSVM().fit(X, even).coef_)


@pytest.mark.parametrize("name", ["discriminant", "kernel_svm", "linear_svm", "ridge", "gp_glrt"])
def test_a_classifier_names_an_array_that_it_cannot_take(name):
    classifier = stages("classifier", Classifier)[name]
    X, y = np.random.default_rng(0).normal(size=(12, 100)), ["healthy", "ill"] * 6
    with pytest.raises(UserError, match="one example a row"):
        classifier.fit(X[:, 0], y)
    classifier.fit(X.astype(object), y)
    for wrong in (X[0], X[:, :50], X * np.nan):
        with pytest.raises(UserError, match=r"a row|finite numbers|expecting 100 features"):
            classifier.predict(wrong)

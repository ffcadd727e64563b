"""What every classifier promises, to the pipeline and to scikit-learn."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import estimator_checks_generator

from ser_transfer.classify import Classifier, KernelSVM, LinearSVM, ScikitClassifier
from ser_transfer.core.serialization import describe, deserialize, serialize
from tests.options import stages

ALL = stages("classifier", Classifier) | {
    "sklearn": ScikitClassifier(estimator=stages("classifier", object)["sklearn"])
}
OF_FEATURES = [name for name, classifier in ALL.items() if not classifier.reads_waveforms]
CANNOT_APPLY = {
    "check_do_not_raise_errors_in_init_or_set_params": "a bad setting is refused at once",
    "check_class_weight_classifiers": "class_weight is balanced or None; others are sample weights",
    "check_array_api_input": "they take numpy's arrays",
}
INNER_FOLDS = {
    "check_sample_weight_equivalence_on_dense_data": "repeated rows change the inner folds",
    "check_set_params": "a list of kernels is kept as a tuple",
}
CANNOT_APPLY_TO = {
    "discriminant": {"check_sample_weight_equivalence_on_dense_data": "it computes in float32"},
    "smote_svm": {"check_sample_weight_equivalence_on_dense_data": "it draws new rows"},
    "kernel_svm": INNER_FOLDS,
    "mkl_svm": INNER_FOLDS,
}


def sample(classifier, classes, seed=0):
    """Waveforms differ in their colour, and features in their means."""
    rng, y = np.random.default_rng(seed), np.arange(48) % classes
    if classifier.reads_waveforms:
        noise = rng.standard_normal((48, 201), np.float32)
        return noise[:, 1:] + 0.9 * (2 * y[:, None] - 1) * noise[:, :-1], np.take(
            ["healthy", "ill"], y
        )
    return np.float32(rng.standard_normal((48, 6)) + 3 * np.eye(6)[y]), np.take(["b", "a", "c"], y)


@pytest.mark.parametrize(
    ("name", "classes"), [*((n, 2) for n in ALL), *((n, 3) for n in OF_FEATURES)]
)
def test_it_learns_scores_each_row_alone_and_can_be_stored(name, classes):
    classifier, arrays = clone(ALL[name]), {}
    (X, y), (test, labels) = sample(classifier, classes), sample(classifier, classes, seed=1)
    before = X.copy()
    scores = classifier.fit(X, y).class_scores(test)
    np.testing.assert_array_equal(X, before)
    assert list(classifier.classes_) == sorted(set(y))
    assert scores.shape == (len(test), classes)
    assert classifier.decision_function(test).shape == scores.shape[: 1 + (classes > 2)]
    assert classifier.score(test, labels) > 0.8
    np.testing.assert_allclose(classifier.class_scores(test[5:6]), scores[5:6], atol=1e-5)

    fitted = {key for key in vars(classifier) if key.endswith("_") and key[0] != "_"}
    assert fitted == set(classifier.state())
    stored = deserialize(json.loads(json.dumps(serialize(classifier, arrays))), arrays)
    np.testing.assert_allclose(stored.class_scores(test), scores, atol=1e-6)
    assert describe(clone(classifier)) == describe(ALL[name])
    assert not clone(classifier).state()


@pytest.mark.parametrize("name", [name for name in OF_FEATURES if name != "sklearn"])
def test_it_works_in_a_grid_search(name):
    classifier = ALL[name]
    grid = {"folds": [2, 3]} if isinstance(classifier, KernelSVM) else {"device": ["cpu", "auto"]}
    step = type(classifier).__name__.lower()
    search = GridSearchCV(
        make_pipeline(StandardScaler(), classifier),
        {f"{step}__{key}": values for key, values in grid.items()},
        scoring="roc_auc",
        cv=2,
        error_score="raise",
    )
    assert is_classifier(classifier)
    assert search.fit(*sample(classifier, 2)).best_score_ > 0.9


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [name for name in OF_FEATURES if name != "sklearn"])
def test_it_passes_scikit_learns_checks(name):
    classifier = ALL[name]
    if isinstance(classifier, KernelSVM):
        classifier = classifier.clone(kernels=["rbf"], costs=[1.0])
    failed, excused = {}, CANNOT_APPLY | CANNOT_APPLY_TO.get(name, {})
    for estimator, check in estimator_checks_generator(classifier):
        try:
            check(estimator)
        except Exception as error:
            failed[check.func.__name__] = repr(error)[:200]
    assert {check: why for check, why in failed.items() if check not in excused} == {}


@pytest.mark.parametrize(("scale", "shift"), [(100, 0), (1, 50), (1e-4, 0), ([1, 1000] * 3, 7)])
def test_the_linear_svm_is_right_on_input_that_is_not_scaled(scale, shift):
    (X, y), (test, _) = (sample(LinearSVM(), 3, seed) for seed in (0, 1))
    expected = make_pipeline(StandardScaler(), LinearSVM()).fit(X, y).decision_function(test)
    svm = LinearSVM().fit(X * np.array(scale) + shift, y)
    np.testing.assert_allclose(
        svm.decision_function(test * np.array(scale) + shift), expected, atol=1e-3
    )


def test_columns_in_another_order_are_refused():
    X, y = sample(LinearSVM(), 2)
    table = pd.DataFrame(X).add_prefix("x")
    with pytest.raises(ValueError, match="another order"):
        LinearSVM().fit(table, y).predict(table.iloc[:, ::-1])

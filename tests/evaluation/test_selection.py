import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from ser_transfer.adapt import Adapter, Domain, NoAdapter, NoScaling
from ser_transfer.classify import Ridge
from ser_transfer.core.errors import UserError
from ser_transfer.evaluation.selection import Oracle, ReverseValidation, SourceCV, WeightedCV
from ser_transfer.model.folds import held_out_rows
from ser_transfer.model.pipeline import Pipeline, Problem


class OneColumn(Adapter):
    unsupervised = True
    column: int = 0

    def fit_adapt(self, source, target):
        assert target.y is None
        return source.replace(X=self.transform(source.X))

    def transform(self, X):
        return X[:, [self.column]]


class Cheat(OneColumn):
    """Writes the labels into the training set, which only a refit for each fold can expose."""

    unsupervised = False

    def fit_adapt(self, source, target):
        return source.replace(X=(2.0 * source.y - 1)[:, None])


def domain(seed, count=160):
    """Column 1 tells the class; the others are noise."""
    generator, y = np.random.default_rng(seed), np.arange(count) % 2
    X = generator.standard_normal((count, 3))
    X[:, 1] += 3 * y - 1.5
    return Domain(X, y, np.array([f"{seed}/{row // 20}" for row in range(count)]))


SOURCE, TARGET = domain(0), domain(1)
GRID = {"adapter.column": [0, 1, 2], "classifier.penalty": [1.0, 2.0]}


def pipeline(adapter):
    return Pipeline(normalize=NoScaling(), adapter=adapter, classifier=Ridge())


@pytest.mark.parametrize("adapter", [OneColumn(), Cheat()])
@pytest.mark.parametrize(
    "rule",
    [SourceCV(), WeightedCV(), ReverseValidation(), Oracle(test=TARGET)],
    ids=lambda r: r.name,
)
def test_each_rule_finds_the_setting_that_works(rule, adapter):
    if isinstance(rule, ReverseValidation) and isinstance(adapter, Cheat):
        adapter = OneColumn()
    choice = rule.clone(grid=GRID).choose(pipeline(adapter), Problem(SOURCE, TARGET))
    assert choice.pipeline.adapter.column == 1
    assert "adapter.column=1" in choice.reasons[0]


def test_source_cv_rates_by_held_out_speakers():
    predicted = np.empty(len(SOURCE), int)
    for held in held_out_rows(SOURCE, 4):
        assert not set(SOURCE.speakers[held]) & set(SOURCE.speakers[~held])
        predicted[held] = SOURCE[~held].fit_classifier(Ridge()).predict(SOURCE.X[held])
    [(_, rating)] = SourceCV().rate([pipeline(NoAdapter())], Problem(SOURCE, TARGET), None)
    assert rating == pytest.approx(balanced_accuracy_score(SOURCE.y, predicted))


def test_weighted_cv_prefers_what_works_where_the_target_lies():
    """Column 0 tells the class in most of the source, column 1 in the part like the target."""
    generator, y = np.random.default_rng(0), np.arange(400) % 2
    like_target = np.arange(400) % 10 < 3
    X = 0.3 * generator.standard_normal((400, 3))
    X[np.arange(400), like_target.astype(int)] += 2 * y - 1
    X[:, 2] += 4 * like_target
    problem = Problem(Domain(X, y), Domain(X[like_target] + 0.01))
    rules = [kind(grid={"adapter.column": [0, 1]}) for kind in (SourceCV, WeightedCV)]
    assert [r.choose(pipeline(OneColumn()), problem).pipeline.adapter.column for r in rules] == [
        0,
        1,
    ]


def test_the_baseline_is_searched_over_its_own_settings_only():
    rule, problem = SourceCV(grid=GRID), Problem(SOURCE, TARGET)
    baseline = rule.choose_baseline(rule.choose(pipeline(OneColumn()), problem), problem, None)
    assert isinstance(baseline.pipeline.adapter, NoAdapter)
    assert "from 2 settings" in baseline.reasons[0]


def test_one_speaker_cannot_be_cross_validated():
    with pytest.raises(UserError, match="2 source speakers"):
        held_out_rows(SOURCE[:20], 4)

import numpy as np
import pytest
import scipy.stats
import sklearn.metrics
from statsmodels.stats.multitest import multipletests

from ser_transfer.evaluation.metrics import confusion, uar, war
from ser_transfer.evaluation.significance import holm, interval, paired_test, z_test


@pytest.mark.parametrize(
    ("baseline", "method", "p"), [(0.6704, 0.6829, 0.04298), (0.6043, 0.6274, 0.001138)]
)
def test_z_test_known_answers(baseline, method, p):
    assert z_test(baseline, method, 8257) == pytest.approx(p, rel=1e-3)


def test_z_test_gives_the_stars_of_table_4_11():
    starred = [z_test(0.651, method, 640) < 0.05 for method in (0.672, 0.706, 0.746)]
    assert starred == [False, True, True]


def test_z_test_of_two_perfect_systems():
    assert z_test(1, 1, 50) == 0.5


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@pytest.mark.parametrize("seed", range(5))
def test_scores_are_scikit_learns(seed):
    generator = np.random.default_rng(seed)
    labels, predicted = generator.integers(3, size=60), generator.integers(4, size=60)
    matrix = confusion(labels, predicted, np.arange(4))
    np.testing.assert_array_equal(matrix, sklearn.metrics.confusion_matrix(labels, predicted))
    assert uar(matrix) == pytest.approx(sklearn.metrics.balanced_accuracy_score(labels, predicted))
    assert war(matrix) == pytest.approx(sklearn.metrics.accuracy_score(labels, predicted))


@pytest.mark.parametrize(("speakers", "tolerance"), [(7, 1e-12), (11, 1e-12), (24, 0.02)])
def test_paired_test_is_scipys_permutation_test(speakers, tolerance):
    generator = np.random.default_rng(speakers)
    totals = generator.integers(5, 15, (speakers, 3))
    baseline, method = generator.binomial(totals, 0.5), generator.binomial(totals, 0.54)
    gains = ((method - baseline) / totals.sum(axis=0)).mean(axis=1)
    expected = scipy.stats.permutation_test(
        [gains], np.sum, permutation_type="samples", alternative="greater", rng=0
    )
    assert paired_test(baseline, method, totals) == pytest.approx(expected.pvalue, abs=tolerance)


def test_paired_test_of_no_difference_and_of_a_gain_for_everyone():
    totals = np.full((8, 2), 10)
    assert paired_test(totals - 3, totals - 3, totals) == 1
    assert paired_test(totals - 3, totals - 2, totals) == 1 / 256


@pytest.mark.parametrize("speakers", [8, 24])
def test_the_interval_covers_the_true_uar_although_speakers_differ(speakers):
    generator, totals = np.random.default_rng(0), np.full((speakers, 4), 10)
    covered = []
    for _ in range(300):
        low, high = interval(
            generator.binomial(totals, generator.beta(3, 2, (speakers, 1))), totals
        )
        covered.append(low < 0.6 < high)
    assert 0.91 <= np.mean(covered) <= 0.98


def test_holm_is_statsmodels():
    p_values = np.random.default_rng(0).uniform(0, 0.3, 9)
    np.testing.assert_allclose(holm(p_values), multipletests(p_values, method="holm")[1])

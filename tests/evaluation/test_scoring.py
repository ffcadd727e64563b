import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from sklearn import metrics as sklearn

from ser_transfer.evaluation.metrics import DETECTION, rates
from ser_transfer.evaluation.scoring import ROC_POINTS, Scorer


def figures(labels, *trials, classes=("genuine", "spoof")):
    """Each trial is the second class' margin."""
    scores = np.stack([np.c_[-np.asarray(margins), margins] for margins in trials])
    test = pd.DataFrame({"label": labels, "speaker": ""})
    return Scorer(test, np.array(classes)).figures(scores, None)


def test_rates_of_a_known_matrix():
    found = rates(np.array([[16, 4], [9, 11]]))
    known = {"accuracy": 0.675, "precision": 0.7333, "f1": 0.6286}
    assert found == pytest.approx(known | {"sensitivity": 0.55, "specificity": 0.8}, abs=5e-5)


@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize(
    ("classes", "positive"),
    [(("genuine", "spoof"), 1), (("ill", "well"), 0), (("high", "low"), 1)],
)
def test_detection_agrees_with_sklearn(classes, positive, decimals):
    random = np.random.default_rng(decimals)
    truth = random.random(900) < 0.3
    evidence = (truth + random.normal(size=900)).round(decimals) - 0.55
    labels = np.where(truth, classes[positive], classes[1 - positive])
    row = figures(labels, evidence if positive else -evidence, classes=classes)

    false_alarms, hits, _ = sklearn.roc_curve(truth, evidence)
    expected = {
        "accuracy": sklearn.accuracy_score(truth, evidence > 0),
        "f1": sklearn.f1_score(truth, evidence > 0),
        "precision": sklearn.precision_score(truth, evidence > 0),
        "sensitivity": sklearn.recall_score(truth, evidence > 0),
        "specificity": sklearn.recall_score(~truth, evidence <= 0),
        "auc": sklearn.roc_auc_score(truth, evidence),
        "eer": brentq(lambda x: 1 - x - np.interp(x, false_alarms, hits), 0, 1),
    }
    assert {name: row[name] for name in DETECTION} == pytest.approx(expected, abs=1e-6)
    assert row["positive"] == classes[positive]
    assert len(row["roc"][0]) <= ROC_POINTS
    assert sklearn.auc(*row["roc"]) == pytest.approx(row["auc"], abs=2e-3)


@pytest.mark.parametrize(
    ("margins", "auc", "eer"),
    [([-2, -1, 1, 2], 1, 0), ([2, 1, -1, -2], 0, 1), ([0, 0, 0, 0], 0.5, 0.5)],
)
def test_perfect_inverted_and_blind_detectors(margins, auc, eer):
    row = figures(["genuine", "genuine", "spoof", "spoof"], margins)
    assert (row["auc"], row["eer"]) == (auc, eer)


def test_trials_are_averaged_and_other_labels_left_out():
    row = figures(["genuine", "spoof", "other"], [-1, 1, 5], [-1, -2, 5])
    assert (row["precision"], row["eer"], row["specificity"]) == (0.5, 0.5, 1)
    assert row["eer_sd"] == pytest.approx(0.5**0.5)


def test_a_test_set_of_one_class_has_no_roc():
    assert "roc" not in figures(["spoof", "spoof"], [1, -1])

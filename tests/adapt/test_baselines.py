import numpy as np
import pytest
import skada
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel
from sklearn.model_selection import cross_val_score

from ser_transfer.adapt import DANN, MMD, DeepCORAL, Domain, SkadaAdapter
from ser_transfer.adapt.deep import covariance_distance, mean_discrepancy
from ser_transfer.classify import Ridge
from tests.adapt.test_contract import SOURCE, TARGET

A, B = np.random.default_rng(0).normal(size=(2, 30, 5)) * [[[1]], [[2]]]


def test_the_discrepancies_are_the_papers():
    squares = np.square(np.cov(A.T) - np.cov(B.T)).sum()
    assert covariance_distance(torch.tensor(A), torch.tensor(B)) == pytest.approx(squares / 100)
    usual = euclidean_distances(np.r_[A, B], squared=True).mean()
    expected = sum(
        sign * rbf_kernel(first, second, gamma=1 / (usual * width)).mean()
        for width in (0.25, 0.5, 1, 2, 4)
        for sign, first, second in [(1, A, A), (1, B, B), (-2, A, B)]
    )
    assert mean_discrepancy(torch.tensor(A), torch.tensor(B)) == pytest.approx(expected)


@pytest.mark.parametrize(("kind", "weight"), [(MMD, 3), (DeepCORAL, 300)])
def test_the_discrepancy_draws_the_domains_together(kind, weight):
    rng = np.random.default_rng(0)
    y, X = np.arange(200) % 2, rng.normal(size=(2, 200, 4))
    X[:, :, 0] += 3 * y
    X[1, :, 1:] = 3 * X[1, :, 1:] + 3

    def gap(weight):
        adapter = kind(weight=weight, hidden=16, steps=400, learning_rate=0.003)
        codes = adapter.fit_adapt(Domain(X[0], y), Domain(X[1])).X, adapter.transform(X[1])
        if kind is DeepCORAL:
            return covariance_distance(*map(torch.tensor, codes)) / 100
        return (
            cross_val_score(LogisticRegression(), np.vstack(codes), np.arange(400) < 200).mean()
            - 0.5
        )

    assert gap(weight) < 0.6 * gap(0)


def test_danns_critic_descends_the_loss_that_the_codes_climb():
    dann = DANN(weight=3, hidden=5, device="cpu")
    loss, critic = dann.discrepancy(np.random.default_rng(0))
    ours, theirs = (torch.tensor(codes).float().requires_grad_() for codes in (A, B))
    inputs = [ours, theirs, critic[0][0]]
    plain = torch.autograd.grad(loss(ours, theirs), inputs)
    found = torch.autograd.grad(dann._weighed(loss, ours, theirs, ramp=0.5), inputs)
    for factor, ahead, gradient in zip([-1.5, -1.5, 1], plain, found, strict=True):
        assert ahead.abs().max() > 1e-4
        torch.testing.assert_close(gradient, factor * ahead)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator",
    [
        skada.CORALAdapter(),
        skada.SubspaceAlignmentAdapter(n_components=5),
        skada.ClassRegularizerOTMappingAdapter(),
        skada.DiscriminatorReweightAdapter(),
        skada.OTLabelPropAdapter(),
        skada.TransferComponentAnalysisAdapter(n_components=5),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_skadas_adapters_predict_as_in_its_own_pipeline(estimator):
    adapter = SkadaAdapter(estimator=estimator)
    train = adapter.fit_adapt(SOURCE, Domain(TARGET.X))
    ours = LogisticRegression(C=adapter.scale_**-2).fit(train.X, train.y, train.weights)
    classes, codes = np.unique(SOURCE.y, return_inverse=True)
    peer = skada.make_da_pipeline(
        estimator, LogisticRegression().set_fit_request(sample_weight=True)
    )
    sides = np.repeat([1, -2], [len(SOURCE), len(TARGET)])
    peer.fit(np.r_[SOURCE.X, TARGET.X], np.r_[codes, np.full(len(TARGET), -1)], sample_domain=sides)
    theirs = classes[peer.predict(TARGET.X, sample_domain=sides[len(SOURCE) :])]
    assert np.mean(ours.predict(adapter.transform(TARGET.X)) == theirs) > 0.95
    assert np.isfinite(train.fit_classifier(Ridge()).coef_).all()

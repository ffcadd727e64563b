import numpy as np
import pytest
import torch

from ser_transfer.adapt import ADAE, DAE, DAENN, ELMAE, SAE, SHLA, Domain, fit_together, training
from ser_transfer.adapt.elm import RandomLayer, RidgePath
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import to_unit
from ser_transfer.core.storage import Cache

SMALL = {"hidden": 8, "max_iter": 30, "precision": "float32"}


def low_rank(seed, count=120, shift=0.0):
    generator = np.random.default_rng(seed)
    mixing = np.random.default_rng(99).standard_normal((3, 20)) / 2
    X = generator.standard_normal((count, 3)) @ mixing + 0.05 * generator.standard_normal(
        (count, 20)
    )
    return Domain((X + shift).astype(np.float32), np.arange(count) % 2)


SOURCE, TARGET = low_rank(0), low_rank(1, count=90, shift=0.3)


@pytest.fixture
def batches(monkeypatch):
    """The size and the stops of each batch that is trained."""
    seen, train = [], training._train
    monkeypatch.setattr(training, "_train", lambda b, s: seen.append((len(b), s)) or train(b, s))
    return seen


@pytest.mark.parametrize("precision", ["auto", "float32"])
def test_a_dae_learns_what_pca_would(precision):
    unit = to_unit(TARGET.X)
    variances = np.linalg.svd(unit - unit.mean(0), compute_uv=False) ** 2 / len(unit)
    dae = DAE(hidden=3, decay=0, masking=0, precision=precision)
    dae.fit_adapt(SOURCE, TARGET)
    assert 0.8 * variances[3:].sum() < dae.loss_ < variances[3:].sum() + 0.02 * variances.sum()


def test_masking_makes_reconstruction_harder():
    clean, noisy = DAE(masking=0, **SMALL), DAE(masking=0.3, **SMALL)
    fit_together([(clean, SOURCE, TARGET), (noisy, SOURCE, TARGET)])
    assert noisy.loss_ > 3 * clean.loss_


def test_adae_without_transfer_is_a_dae_of_the_source():
    adae, dae = ADAE(beta=0, **SMALL), DAE(**SMALL)
    codes = adae.fit_adapt(SOURCE, TARGET).X
    np.testing.assert_allclose(codes, dae.fit_adapt(SOURCE, SOURCE).X, atol=1e-4)
    assert adae.loss_ == pytest.approx(dae.loss_)


def test_adae_under_heavy_decay_takes_beta_times_the_target_weights():
    settings = SMALL | {"decay": 1e-3, "max_iter": 300}
    prior, adae = DAE(**settings), ADAE(beta=0.5, **settings)
    flat = Domain(np.zeros((30, 20), np.float32))  # nothing to learn, so the prior alone decides
    fit_together([(prior, SOURCE, TARGET), (adae.clone(), flat, TARGET), (adae, flat, TARGET)])
    ours, theirs = adae.encoder_["W0"].ravel(), prior.encoder_["W0"].ravel()
    assert ours @ theirs / (theirs @ theirs) == pytest.approx(0.5, abs=0.1)


def test_shla_with_gamma_zero_ignores_how_hard_the_target_is():
    noise = Domain(3 * np.random.default_rng(0).standard_normal((90, 20)))
    ignoring, heeding = SHLA(gamma=0, **SMALL), SHLA(gamma=1, **SMALL)
    fit_together([(ignoring, SOURCE, noise), (heeding, SOURCE, noise)])
    assert ignoring.loss_ < 0.1 < 1 < heeding.loss_


def test_dae_nn_puts_an_utterance_where_the_target_encoder_does():
    adapter = DAENN(hidden=8, max_iter=100, link_iter=300, decay=1e-5, precision="float32")
    linked, direct = adapter.fit_adapt(SOURCE, low_rank(2, 200)).X, adapter.transform(SOURCE.X)
    assert np.corrcoef(linked.ravel(), direct.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("rho", [0.01, 0.2])
def test_sae_mean_activation_approaches_rho(rho):
    for weight, tolerance in [(3, 0.4), (100, 0.04)]:
        sae = SAE(hidden=16, rho=rho, sparsity_weight=weight, max_iter=100)
        sae.fit_adapt(SOURCE, TARGET)
        np.testing.assert_allclose(sae.activation_, rho, rtol=tolerance)


def test_sae_moves_each_source_class_towards_that_class_of_the_target():
    apart = TARGET.replace(X=0.2 * TARGET.X + np.where(TARGET.y, 1, -1)[:, None])
    rebuilt = SAE(**SMALL).fit_adapt(SOURCE, apart)
    assert rebuilt.X[rebuilt.y == 1].mean() > 0.7 > -0.7 > rebuilt.X[rebuilt.y == 0].mean()


def test_sae_names_a_class_without_target_examples():
    with pytest.raises(UserError, match="none of 1"):
        SAE(**SMALL).fit_adapt(SOURCE, TARGET[TARGET.y == 0])


@pytest.mark.parametrize("hidden", [30, 200])
@pytest.mark.parametrize("C", [1e-3, 10.0, 1e4])
def test_elm_primal_and_dual_forms_solve_equation_3_43(hidden, C):
    H, X = RandomLayer(TARGET.X, hidden, 0, "cpu").layers()
    expected = torch.linalg.solve(torch.eye(hidden) / C + H.T @ H, H.T @ X)
    for dual in (False, True):
        path = RidgePath.solve(H, X, dual)
        np.testing.assert_allclose(path.weights(C), expected, atol=1e-4 * expected.abs().max())
        objective = (X - H @ expected).square().sum() + expected.square().sum() / C
        assert path.objective(C) == pytest.approx(objective.item(), rel=1e-5)


def test_a_grid_of_c_needs_one_factorisation(monkeypatch):
    calls, eigh = [], torch.linalg.eigh
    monkeypatch.setattr(torch.linalg, "eigh", lambda matrix: calls.append(1) or eigh(matrix))
    fit_together([(ELMAE(hidden=40, C=10.0**power), SOURCE, TARGET) for power in range(-5, 9)])
    assert len(calls) == 1


def test_a_grid_of_iteration_counts_is_one_run(batches):
    grid = [DAE(**SMALL | {"max_iter": count}) for count in (20, 5, 10)]
    together = fit_together([(dae, SOURCE, TARGET) for dae in grid])
    assert batches == [(1, (5, 10, 20))]
    np.testing.assert_array_equal(together[2].X, grid[2].clone().fit_adapt(SOURCE, TARGET).X)


def test_trials_and_grid_points_train_as_one_batch(batches):
    grid = [SHLA(gamma=g, random_state=seed, **SMALL) for g in (0.1, 2) for seed in range(3)]
    fit_together([(shla, SOURCE, TARGET) for shla in grid])
    assert batches == [(6, (30,))]
    alone = grid[4].clone()
    alone.fit_adapt(SOURCE, TARGET)
    assert grid[4].loss_ == pytest.approx(alone.loss_, rel=0.05)
    assert len({shla.loss_ for shla in grid}) == 6


def test_a_target_dae_that_two_methods_share_is_trained_once(batches, tmp_path):
    first = fit_together([(DAE(**SMALL), SOURCE, TARGET)], Cache(tmp_path))
    fit_together([(ADAE(**SMALL), SOURCE, TARGET)], Cache(tmp_path))
    again = fit_together([(DAE(**SMALL), SOURCE, TARGET)], Cache(tmp_path))
    assert len(batches) == 2  # the target's DAE, and A-DAE's own network
    np.testing.assert_array_equal(first[0].X, again[0].X)


def test_a_grid_is_split_to_fit_the_memory(batches, monkeypatch):
    jobs = [(DAE(random_state=seed, **SMALL), SOURCE, TARGET) for seed in range(5)]
    one = jobs[0][0]._denoising(TARGET.X).peak_bytes
    monkeypatch.setattr(training, "_budget", lambda member: 2 * one)
    fit_together(jobs)
    assert [size for size, _ in batches] == [2, 2, 1]


def test_a_batch_that_runs_out_of_memory_is_halved(monkeypatch):
    train = training._train

    def crowded(batch, stops):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return train(batch, stops)

    monkeypatch.setattr(training, "_train", crowded)
    trials = [DAE(random_state=seed, **SMALL) for seed in range(5)]
    fit_together([(dae, SOURCE, TARGET) for dae in trials])
    assert len({dae.loss_ for dae in trials}) == 5


@pytest.mark.parametrize("adapter", [DAE(**SMALL), ELMAE(hidden=8)], ids=["dae", "elm_ae"])
def test_transform_explains_misuse(adapter):
    with pytest.raises(AttributeError, match="Fit it first"):
        adapter.transform(TARGET.X)
    adapter.fit_adapt(SOURCE, TARGET)
    for wrong in (TARGET.X[:, :5], TARGET.X * np.nan):
        with pytest.raises(UserError, match=r"finite numbers|expecting 20 features"):
            adapter.transform(wrong)

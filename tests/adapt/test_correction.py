import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct

from ser_transfer.adapt import Correction
from ser_transfer.adapt.correction import NOISE


@pytest.mark.parametrize("width", [4, 40])
def test_it_is_a_gaussian_process_that_no_label_sees_itself_in(width):
    rng = np.random.default_rng(0)
    X, rows, errors = rng.normal(3, 1, (30, width)), np.arange(10), rng.normal(size=(10, 2))
    Z = X - X.mean(axis=0)
    noise = NOISE * np.square(Z[rows]).sum(axis=1).mean()
    peer = GaussianProcessRegressor(DotProduct(0, "fixed"), alpha=noise)
    ours = Correction().fit(X, rows, errors)
    np.testing.assert_allclose(ours.transform(X), peer.fit(Z[rows], errors).predict(Z), atol=1e-4)
    without = peer.fit(Z[1:10], errors[1:]).predict(Z[:1])
    np.testing.assert_allclose(ours.held_out_[:1], without, atol=1e-4)

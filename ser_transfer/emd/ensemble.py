"""The noise-assisted decompositions: EMD-signal's algorithms, sifting with our loop."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from ser_transfer.emd.decomposition import EMD


class Ensemble(EMD):
    """The base of the decompositions that average over noisy copies, against mode mixing.

    The residue takes what is left of the noise, so the rows still sum to the signal. The other
    settings are those of `EMD`.

    Parameters
    ----------
    trials : int
        The number of noisy copies of each window.
    random_state : int
        The seed of the noise.
    """

    trials: PositiveInt = 100
    random_state: NonNegativeInt = 0

    def _imfs(self, x: np.ndarray, depth: int, sift: Callable[[np.ndarray, int], Any]) -> Any:
        raise NotImplementedError

    def _sift(self, x: np.ndarray, depth: int) -> np.ndarray:
        sift = super()._sift
        if len(sift(x, 1)) == 1:  # nothing oscillates, and noise must not make it seem to
            return x[None]
        imfs = self._imfs(x, depth, sift)
        return np.vstack([imfs, x - imfs.sum(axis=0)])


class EEMD(Ensemble):
    """Ensemble empirical mode decomposition averages the IMFs of noisy copies of the signal.

    The other settings are those of `Ensemble`.

    Parameters
    ----------
    noise : float
        The noise's standard deviation, as a share of the window's range.

    References
    ----------
    Wu and Huang (2009).

    Examples
    --------
    >>> signal = np.sin(np.arange(200))
    >>> np.allclose(EEMD(trials=3, max_imfs=2).decompose(signal).sum(axis=0), signal)
    True
    """

    noise: PositiveFloat = 0.05

    def _imfs(self, x: np.ndarray, depth: int, sift: Callable[[np.ndarray, int], Any]) -> Any:
        import PyEMD

        def emd(signal: np.ndarray, _times: object, max_imf: int) -> np.ndarray:
            # Rows are averaged by their index, so a residue must never stand in for an IMF.
            imfs = sift(signal, max_imf)[:-1]
            return np.pad(imfs, ((0, max_imf - len(imfs)), (0, 0)))

        ensemble = PyEMD.EEMD(self.trials, self.noise, SimpleNamespace(emd=emd), parallel=False)
        ensemble.noise_seed(self.random_state)
        imfs = ensemble.eemd(x, max_imf=depth)
        return imfs[imfs.any(axis=1)]


class CEEMDAN(Ensemble):
    """Complete ensemble EMD with adaptive noise averages over noisy copies one IMF at a time.

    The other settings are those of `Ensemble`.

    Parameters
    ----------
    noise : float
        The noise's scale, relative to the standard deviation of what is left to decompose.

    References
    ----------
    Colominas et al. (2014).

    Examples
    --------
    >>> signal = np.sin(np.arange(200))
    >>> np.allclose(CEEMDAN(trials=3, max_imfs=2).decompose(signal).sum(axis=0), signal)
    True
    """

    noise: PositiveFloat = 0.005

    def _imfs(self, x: np.ndarray, depth: int, sift: Callable[[np.ndarray, int], Any]) -> Any:
        import PyEMD

        def emd(signal: np.ndarray, _times: object, max_imf: int) -> np.ndarray:
            return sift(signal, max_imf if max_imf > 0 else depth)

        ensemble = PyEMD.CEEMDAN(self.trials, self.noise, SimpleNamespace(emd=emd), parallel=False)
        ensemble.noise_seed(self.random_state)
        return ensemble.ceemdan(x, max_imf=depth)[:-1]

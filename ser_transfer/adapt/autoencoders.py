"""Deng's autoencoders: one hidden layer under five losses. Each keeps its objective in `loss_`."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from ser_transfer.adapt.base import Adapter, Domain, Plan
from ser_transfer.adapt.training import Network, Precision, Training
from ser_transfer.core.device import as_tensor
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import checked, from_unit, moments, standardise, to_unit
from ser_transfer.core.stage import Share


class Autoencoder(Adapter):
    """The base of the adapters that train networks with one sigmoid hidden layer.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    decay : float
        The weight decay λ. The loss gains λ/2 times the sum of the squared weights.
    max_iter : int
        The largest number of L-BFGS iterations.
    precision : {"auto", "float32"}
        With "auto", matrices are multiplied in bfloat16 where the hardware has it.
    random_state : int
        The seed of the initial weights and of any masking noise.
    """

    hidden: PositiveInt = 200
    decay: NonNegativeFloat = 1e-4
    max_iter: PositiveInt = 250
    precision: Precision = "auto"
    random_state: NonNegativeInt = 0

    def _reconstruction(self, *sets: np.ndarray) -> Training:
        """Return a request for an autoencoder with one encoder, and a decoder for each set."""
        return Training(
            inputs=sets,
            outputs=sets,
            hidden=self.hidden,
            decay=self.decay,
            seed=self.random_state,
            max_iter=self.max_iter,
            precision=self.precision,
            device=self.device,
        )

    def _through(self, network: Network, X: np.ndarray, layers: int) -> np.ndarray:
        """Return the activations, from 0 to 1, of the hidden layer (1) or the output (2)."""
        values = as_tensor(to_unit(checked(X, len(network["W0"]))), self.device)
        for layer in range(layers):
            W, b = (as_tensor(network[f"{name}{layer}"], self.device) for name in "Wb")
            values = b.addmm(values, W).sigmoid_()
        return values.cpu().numpy()


class Denoiser(Autoencoder):
    """The base of the adapters whose features are a denoising autoencoder's hidden codes.

    The other settings are those of `Autoencoder`.

    Parameters
    ----------
    masking : float
        The probability with which each input is set to zero in training.

    Attributes
    ----------
    encoder_ : dict of arrays
        The encoder's weights "W0" and biases "b0".
    loss_ : float
        The value of the objective after training.
    moments_ : array
        The mean and standard deviation of the training set's codes, which standardise all codes.
    """

    learns = ["encoder_", "loss_", "moments_"]
    unsupervised: ClassVar[bool] = True
    masking: Share = 0.01

    def transform(self, X: np.ndarray) -> np.ndarray:
        return standardise(self._through(self.encoder_, X, layers=1), self.moments_)

    def _denoising(self, *sets: np.ndarray) -> Training:
        return replace(self._reconstruction(*sets), masking=self.masking)

    def _adopt(self, network: Network, source: Domain, codes: np.ndarray | None = None) -> Domain:
        """Keep the network's encoder, and return the source as `codes`, by default its own."""
        self.encoder_ = {name: network[name] for name in ("W0", "b0")}
        self.loss_ = float(network["loss"])
        if codes is None:
            codes = self._through(network, source.X, layers=1)
        self.moments_ = moments(codes)
        return source.replace(X=standardise(codes, self.moments_))


class DAE(Denoiser):
    """Encodes both domains with a denoising autoencoder that is trained on the target.

    The settings and attributes are those of `Denoiser`.

    References
    ----------
    Deng (2016), Algorithm 3.4.

    Examples
    --------
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 6)))
    >>> dae = DAE(hidden=3, max_iter=5)
    >>> dae.fit_adapt(source, target).X.shape, dae.transform(target.X).shape
    ((20, 3), (20, 3))
    """

    def plan(self, source: Domain, target: Domain) -> Plan:
        [network] = yield [self._denoising(target.X)]
        return self._adopt(network, source)


class SHLA(Denoiser):
    """Encodes both domains with a shared-hidden-layer autoencoder.

    The network has one encoder and a decoder for each domain, and minimises J_source + γ J_target.
    The other settings and the attributes are those of `Denoiser`.

    Parameters
    ----------
    gamma : float
        The weight γ of the target's reconstruction error.

    References
    ----------
    Deng (2016), Eq. 3.31.

    Examples
    --------
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 6)))
    >>> SHLA(hidden=3, gamma=2, max_iter=5).fit_adapt(source, target).X.shape
    (20, 3)
    """

    gamma: NonNegativeFloat = 1.0

    def plan(self, source: Domain, target: Domain) -> Plan:
        [network] = yield [replace(self._denoising(source.X, target.X), emphasis=(1.0, self.gamma))]
        return self._adopt(network, source)


class ADAE(Denoiser):
    """Encodes both domains with an adaptive denoising autoencoder.

    This is a DAE of the source whose weights decay towards β times those of a DAE of the target.
    The other settings and the attributes are those of `Denoiser`.

    Parameters
    ----------
    beta : float
        The factor β. With 0, the target has no influence.

    References
    ----------
    Deng (2016), Eq. 3.36.

    Examples
    --------
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 6)))
    >>> ADAE(hidden=3, beta=0.5, max_iter=5).fit_adapt(source, target).X.shape
    (20, 3)
    """

    hidden: PositiveInt = 256
    beta: NonNegativeFloat = 0.05

    def plan(self, source: Domain, target: Domain) -> Plan:
        [prior] = yield [self._denoising(target.X)]
        anchor = self.beta * np.concatenate([prior["W0"].ravel(), prior["W1"].ravel()])
        [network] = yield [replace(self._denoising(source.X), anchor=anchor)]
        return self._adopt(network, source)


class DAENN(Denoiser):
    """Trains a DAE on each domain, and a regression network from source to target codes.

    The other settings and the attributes are those of `Denoiser`.

    Parameters
    ----------
    link_iter : int
        The largest number of L-BFGS iterations for the regression network.

    Attributes
    ----------
    loss_ : float
        The objective of the regression network.

    References
    ----------
    Deng (2016), Algorithm 3.8 and Eq. 3.45.

    Examples
    --------
    >>> source, target = map(Domain, np.random.default_rng(0).normal(size=(2, 20, 6)))
    >>> DAENN(hidden=3, max_iter=5, link_iter=5).fit_adapt(source, target).X.shape
    (20, 3)
    """

    option = "dae_nn"
    link_iter: PositiveInt = 50

    def plan(self, source: Domain, target: Domain) -> Plan:
        of_source, of_target = yield [self._denoising(source.X), self._denoising(target.X)]

        def codes(network: Network, domain: Domain) -> np.ndarray:
            return from_unit(self._through(network, domain.X, layers=1))

        regression = replace(
            self._reconstruction(codes(of_source, target)),
            outputs=(codes(of_target, target),),
            max_iter=self.link_iter,
        )
        [link] = yield [regression]
        linked = self._through(link, codes(of_source, source), layers=2)
        return self._adopt(of_target | {"loss": link["loss"]}, source, linked)


class SAE(Autoencoder):
    """Reconstructs each class of the source with a sparse autoencoder of that class in the target.

    It needs labelled target examples of every class. The other settings are those of `Autoencoder`.

    Parameters
    ----------
    rho : float
        The mean activation ρ, between 0 and 1, that each hidden unit should have.
    sparsity_weight : float
        The weight of the penalty for departing from ρ.

    Attributes
    ----------
    activation_ : array of shape (hidden,)
        Each hidden unit's mean activation on the target examples.
    loss_ : float
        The objective after training, averaged over the classes.

    References
    ----------
    Deng (2016), Eqs. 3.24 and 3.27.

    Examples
    --------
    >>> X, y = np.random.default_rng(0).normal(size=(2, 20, 6)), ["calm", "loud"] * 10
    >>> SAE(hidden=3, max_iter=5).fit_adapt(Domain(X[0], y), Domain(X[1], y)).X.shape
    (20, 6)
    """

    learns = ["activation_", "loss_"]
    needs_target_labels: ClassVar[bool] = True
    rho: Annotated[float, Field(gt=0, lt=1)] = 0.01
    sparsity_weight: NonNegativeFloat = 3.0

    def plan(self, source: Domain, target: Domain) -> Plan:
        classes = np.unique(source.labels)
        if lacking := ", ".join(map(str, np.setdiff1d(classes, target.labels))):
            raise UserError(
                f"SAE needs labelled target examples of each class, and has none of {lacking}."
                " Choose a label scheme whose classes both corpora have."
            )
        examples = [target.X[target.labels == label] for label in classes]
        sparsity = (self.rho, self.sparsity_weight)
        networks = yield [replace(self._reconstruction(X), sparsity=sparsity) for X in examples]

        rebuilt = np.empty(source.X.shape, np.float32)
        for label, network in zip(classes, networks, strict=True):
            rows = source.labels == label
            rebuilt[rows] = from_unit(self._through(network, source.X[rows], layers=2))
        self.loss_ = float(np.mean([network["loss"] for network in networks]))
        hidden = [self._through(n, X, layers=1) for n, X in zip(networks, examples, strict=True)]
        self.activation_ = np.concatenate(hidden).mean(axis=0)
        return source.replace(X=rebuilt)

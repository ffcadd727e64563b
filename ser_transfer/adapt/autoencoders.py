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
    """`precision=auto` multiplies matrices in bfloat16 where the hardware has it."""

    hidden: PositiveInt = 200
    decay: NonNegativeFloat = 1e-4
    max_iter: PositiveInt = 250
    precision: Precision = "auto"
    random_state: NonNegativeInt = 0

    def _reconstruction(self, *sets: np.ndarray) -> Training:
        """One encoder, and a decoder for each set."""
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
        """Activations, in the unit range, of the hidden layer (1) or the output (2)."""
        values = as_tensor(to_unit(checked(X, len(network["W0"]))), self.device)
        for layer in range(layers):
            W, b = (as_tensor(network[f"{name}{layer}"], self.device) for name in "Wb")
            values = b.addmm(values, W).sigmoid_()
        return values.cpu().numpy()


class Denoiser(Autoencoder):
    """Gives the codes of `encoder_`, standardised by the training set's `moments_`."""

    learns = ["encoder_", "loss_", "moments_"]
    unsupervised: ClassVar[bool] = True
    masking: Share = 0.01

    def transform(self, X: np.ndarray) -> np.ndarray:
        return standardise(self._through(self.encoder_, X, layers=1), self.moments_)

    def _denoising(self, *sets: np.ndarray) -> Training:
        return replace(self._reconstruction(*sets), masking=self.masking)

    def _adopt(self, network: Network, source: Domain, codes: np.ndarray | None = None) -> Domain:
        """Keeps the network's encoder, and returns the source as `codes`; by default, its own."""
        self.encoder_ = {name: network[name] for name in ("W0", "b0")}
        self.loss_ = float(network["loss"])
        if codes is None:
            codes = self._through(network, source.X, layers=1)
        self.moments_ = moments(codes)
        return source.replace(X=standardise(codes, self.moments_))


class DAE(Denoiser):
    """A denoising autoencoder of the target encodes both domains (Deng, Algorithm 3.4)."""

    def plan(self, source: Domain, target: Domain) -> Plan:
        [network] = yield [self._denoising(target.X)]
        return self._adopt(network, source)


class SHLA(Denoiser):
    """A shared hidden layer with a decoder per domain: J = J_source + γ J_target (Eq. 3.31)."""

    gamma: NonNegativeFloat = 1.0

    def plan(self, source: Domain, target: Domain) -> Plan:
        [network] = yield [replace(self._denoising(source.X, target.X), emphasis=(1.0, self.gamma))]
        return self._adopt(network, source)


class ADAE(Denoiser):
    """A DAE of the source whose weights decay towards β times a target DAE's (Eq. 3.36)."""

    hidden: PositiveInt = 256
    beta: NonNegativeFloat = 0.05

    def plan(self, source: Domain, target: Domain) -> Plan:
        [prior] = yield [self._denoising(target.X)]
        anchor = self.beta * np.concatenate([prior["W0"].ravel(), prior["W1"].ravel()])
        [network] = yield [replace(self._denoising(source.X), anchor=anchor)]
        return self._adopt(network, source)


class DAENN(Denoiser):
    """A DAE per domain, and a network that takes source codes to target codes (Algorithm 3.8).

    `loss_` is that network's, Eq. 3.45.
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
    """A sparse autoencoder per class, fitted on labelled target examples, reconstructs that class
    of the source (Eqs. 3.24 and 3.27). `activation_` is the hidden units' mean on those examples.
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

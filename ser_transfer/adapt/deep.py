"""Networks that classify the source from codes which are made alike in both domains."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional

from ser_transfer.adapt.base import Adapter, Domain
from ser_transfer.classify.base import balanced
from ser_transfer.core.device import as_tensor
from ser_transfer.core.scales import checked, moments, standardise

# The codes of a batch of the source and one of the target -> how far they differ
Discrepancy = Callable[[Tensor, Tensor], Tensor]
Layers = list[tuple[Tensor, Tensor]]


class DeepAlignment(Adapter):
    """The base of adapters that minimise cross-entropy on the source plus a discrepancy.

    The codes are those of two rectified layers, and are the adapted features. Adam trains them on
    batches in which the classes are equally likely. A subclass defines `discrepancy`.

    Parameters
    ----------
    weight : float
        The discrepancy's final weight. It rises from 0 by Ganin's schedule.
    hidden : int
        The number of units in each layer.
    steps, batch_size : int
        The number of batches, and of examples from each domain in one.
    learning_rate, decay : float
        Adam's step size, and its decoupled weight decay.
    random_state : int
        The seed of the initial weights and of the batches.

    Attributes
    ----------
    layers_ : list of pairs of arrays
        Each layer's weights and biases.
    moments_ : array
        The mean and standard deviation of the source's codes, which standardise all codes.
    """

    learns = ["layers_", "moments_"]
    weight: NonNegativeFloat = 1.0
    hidden: PositiveInt = 128
    steps: PositiveInt = 200
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 1e-3
    decay: NonNegativeFloat = 0.01
    random_state: NonNegativeInt = 0

    def discrepancy(self, generator: np.random.Generator) -> tuple[Discrepancy, Layers]:
        """Return the discrepancy, and any layers of its own that are to be trained."""
        raise NotImplementedError

    def fit_adapt(self, source: Domain, target: Domain) -> Domain:
        codes = np.unique(source.labels, return_inverse=True)[1]
        # Drawn on the host, so that every device trains alike
        generator, shape = np.random.default_rng(self.random_state), (self.steps, self.batch_size)
        chances = balanced(codes, np.ones(len(codes)) if source.weights is None else source.weights)
        drawn = generator.choice(len(source), shape, p=chances / chances.sum())
        batches = zip(
            *(
                as_tensor(rows, self.device, torch.long)
                for rows in (drawn, codes[drawn], generator.choice(len(target), shape))
            ),
            strict=True,
        )
        ours, theirs = as_tensor(source.X, self.device), as_tensor(target.X, self.device)
        encoder = self._layers(generator, ours.shape[1], self.hidden, self.hidden)
        head = self._layers(generator, self.hidden, codes.max() + 1)
        discrepancy, own = self.discrepancy(generator)
        parameters = [tensor for layer in (*encoder, *head, *own) for tensor in layer]
        adam = torch.optim.AdamW(
            parameters, self.learning_rate, weight_decay=self.decay, fused=True
        )
        for step, (rows, labels, others) in enumerate(batches):
            both = _through(encoder, torch.cat([ours[rows], theirs[others]])).relu().chunk(2)
            ramp = math.tanh(5 * step / self.steps)
            loss = functional.cross_entropy(_through(head, both[0]), labels)
            adam.zero_grad()
            (loss + self._weighed(discrepancy, both[0], both[1], ramp)).backward()
            adam.step()
        self.layers_ = [[tensor.detach().cpu().numpy() for tensor in layer] for layer in encoder]
        self.moments_ = moments(encoded := self._encoded(source.X))
        return source.replace(X=standardise(encoded, self.moments_))

    def transform(self, X: np.ndarray) -> np.ndarray:
        return standardise(self._encoded(X), self.moments_)

    def _weighed(
        self, discrepancy: Discrepancy, ours: Tensor, theirs: Tensor, ramp: float
    ) -> Tensor:
        return ramp * self.weight * discrepancy(ours, theirs)

    def _encoded(self, X: np.ndarray) -> np.ndarray:
        layers = [(as_tensor(W, self.device), as_tensor(b, self.device)) for W, b in self.layers_]
        inputs = as_tensor(checked(X, len(layers[0][0])), self.device)
        return _through(layers, inputs).relu().cpu().numpy()

    def _layers(self, generator: np.random.Generator, *widths: int) -> Layers:
        def trained(values: np.ndarray) -> Tensor:
            return as_tensor(values, self.device).requires_grad_()

        return [
            (trained(generator.uniform(-1, 1, (rows, units)) / rows**0.5), trained(np.zeros(units)))
            for rows, units in pairwise(widths)
        ]


class DANN(DeepAlignment):
    """Trains the codes to fool a network that tells the domains apart.

    The settings and attributes are those of `DeepAlignment`.

    References
    ----------
    Ganin et al. (2016), Domain-adversarial training of neural networks.

    Examples
    --------
    >>> X, y = np.random.default_rng(0).normal(size=(2, 20, 6)), ["calm", "loud"] * 10
    >>> DANN(hidden=3, steps=5).fit_adapt(Domain(X[0], y), Domain(X[1])).X.shape
    (20, 3)
    """

    def discrepancy(self, generator: np.random.Generator) -> tuple[Discrepancy, Layers]:
        critic = self._layers(generator, self.hidden, self.hidden, 1)

        def confusion(ours: Tensor, theirs: Tensor) -> Tensor:
            of_ours, of_theirs = _through(critic, torch.cat([ours, theirs])).chunk(2)
            return functional.softplus(torch.cat([-of_ours, of_theirs])).mean()

        return confusion, critic

    def _weighed(
        self, discrepancy: Discrepancy, ours: Tensor, theirs: Tensor, ramp: float
    ) -> Tensor:
        """The critic descends its loss, and the codes, whose gradient is reversed, climb it."""
        pull = ramp * self.weight
        return discrepancy(
            *((1 + pull) * codes.detach() - pull * codes for codes in (ours, theirs))
        )


class DeepCORAL(DeepAlignment):
    """Draws the covariances of the two domains' codes together.

    The settings and attributes are those of `DeepAlignment`.

    References
    ----------
    Sun and Saenko (2016), Deep CORAL.
    """

    def discrepancy(self, generator: np.random.Generator) -> tuple[Discrepancy, Layers]:
        return covariance_distance, []


class MMD(DeepAlignment):
    """Minimises the maximum mean discrepancy of the codes, under several Gaussian kernels.

    The settings and attributes are those of `DeepAlignment`.

    References
    ----------
    Long et al. (2015), Learning transferable features with deep adaptation networks.
    """

    def discrepancy(self, generator: np.random.Generator) -> tuple[Discrepancy, Layers]:
        return mean_discrepancy, []


def covariance_distance(ours: Tensor, theirs: Tensor) -> Tensor:
    """Return ‖Cₛ − Cₜ‖² / 4d² for the covariances of two batches of width d."""
    first, second = (codes - codes.mean(dim=0) for codes in (ours, theirs))
    return ((first.T @ first - second.T @ second) / max(len(ours) - 1, 1)).square().mean() / 4


def mean_discrepancy(ours: Tensor, theirs: Tensor) -> Tensor:
    """Return the biased MMD² of two equal batches, summed over five kernels.

    Their widths are the mean squared distance times ¼, ½, 1, 2 and 4.
    """
    both = torch.cat([ours, theirs])
    norms = both.square().sum(dim=1)
    distances = norms[:, None] + norms - 2 * both @ both.T
    widest = (distances / (-4 * distances.detach().mean().clamp(min=1e-12))).exp()
    kernels = total = widest
    for _ in range(4):
        total = total + (kernels := kernels * kernels)
    signs = torch.cat([torch.ones_like(ours[:, 0]), -torch.ones_like(theirs[:, 0])]) / len(ours)
    return signs @ total @ signs


def _through(layers: Layers, X: Tensor) -> Tensor:
    """Return the last layer's input to its units. Those before it are rectified."""
    for number, (W, b) in enumerate(layers):
        X = torch.addmm(b, X.relu() if number else X, W)
    return X

"""The network behind DAE, SHLA, A-DAE, SAE and DAE-NN: one sigmoid layer, and its objective."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ser_transfer.core.scales import SPAN

# Inputs vary by about 1 / SPAN. Biases on that scale are no steeper than weights.
BIAS_SCALE = 1 / SPAN


@dataclass(frozen=True)
class Branch:
    """The examples that one decoder is trained on, from 0 to 1, and the weight of its error."""

    inputs: Tensor  # (batch, examples, features)
    outputs: Tensor
    emphasis: Tensor  # (batch,)


@dataclass(frozen=True)
class Sparsity:
    """The mean activation that hidden units should have, and the weight of that penalty."""

    level: Tensor  # (batch,)
    weight: Tensor


class NetworkLoss:
    """Computes the objective and its gradient for a batch of networks with flat parameters.

    The objective is

        Σ_branches emphasis · mean ‖output − y‖²  +  decay / 2 · ‖W − anchor‖²
            +  sparsity weight · Σ_units KL(level ‖ mean activation)

    (Deng, Eqs. 3.20, 3.24, 3.31 and 3.36; the gradient is Algorithm 3.2). The parameters are the
    weight matrices, encoder first, and then the biases. Each layer's input is centred, which only
    shifts the unpenalised biases but lets L-BFGS converge much sooner; `layers` undoes it.
    """

    def __init__(
        self,
        branches: Sequence[Branch],
        hidden: int,
        decay: Tensor,
        anchor: Tensor | None = None,
        sparsity: Sparsity | None = None,
        products: torch.dtype = torch.float32,
    ) -> None:
        self.decay, self.anchor, self.sparsity, self.dtype = decay, anchor, sparsity, products
        self.input_centre = torch.stack([b.inputs.mean(1, keepdim=True) for b in branches]).mean(0)
        level = sparsity.level if sparsity else torch.full_like(decay, 0.5)
        self.hidden_centre = level[:, None, None].to(products)
        self.branches = [
            Branch((b.inputs - self.input_centre).to(products), b.outputs.to(products), b.emphasis)
            for b in branches
        ]
        self.shapes = [(branches[0].inputs.shape[2], hidden)]
        self.shapes += [(hidden, branch.outputs.shape[2]) for branch in branches]
        self.n_weights = sum(rows * columns for rows, columns in self.shapes)

    def start(self, generators: Sequence[np.random.Generator]) -> Tensor:
        """Return Glorot's initial weights, and the biases that give each layer its expected mean.

        The weights are drawn on the host, so that every device starts alike.
        """
        weights = []
        for shape in self.shapes:
            draws = np.stack([g.random(shape, dtype=np.float32) for g in generators])
            weights.append(
                (2 * torch.from_numpy(draws).to(self.decay) - 1) * (6 / sum(shape)) ** 0.5
            )
        means = [self.hidden_centre.expand(-1, 1, self.shapes[0][1])]
        means += [branch.outputs.mean(1) for branch in self.branches]
        biases = [mean.to(self.decay).logit(eps=1e-3) / BIAS_SCALE for mean in means]
        return torch.cat([part.flatten(1) for part in weights + biases], dim=1)

    def layers(self, parameters: Tensor) -> list[tuple[Tensor, Tensor]]:
        """Return each layer's (W, b) for uncentred inputs, encoder first."""
        (W1, b1), *decoders = self._split(parameters)
        layers = [(W1, BIAS_SCALE * b1 - self.input_centre @ W1)]
        layers += [
            (W, BIAS_SCALE * b - self.hidden_centre * W.sum(1, keepdim=True)) for W, b in decoders
        ]
        return [(W, b[:, 0]) for W, b in layers]

    def __call__(self, parameters: Tensor) -> tuple[Tensor, Tensor]:
        weights = parameters[:, : self.n_weights]
        offsets = weights if self.anchor is None else weights - self.anchor
        gradient = torch.empty_like(parameters)
        gradient[:, self.n_weights :] = 0
        decay_gradient = torch.mul(offsets, self.decay[:, None], out=gradient[:, : self.n_weights])
        loss = torch.linalg.vecdot(decay_gradient, offsets) / 2

        (W1, b1), *decoders = self._split(parameters.to(self.dtype))
        (dW1, db1), *decoder_gradients = self._split(gradient)
        for branch, (W2, b2), (dW2, db2) in zip(
            self.branches, decoders, decoder_gradients, strict=True
        ):
            share = branch.emphasis / branch.inputs.shape[1]
            h = torch.baddbmm(BIAS_SCALE * b1, branch.inputs, W1).sigmoid_()
            centred = h - self.hidden_centre
            y = torch.baddbmm(BIAS_SCALE * b2, centred, W2).sigmoid_()
            error = y - branch.outputs
            loss = loss + share * (error * error).sum(2).sum(1, dtype=parameters.dtype)

            delta2 = torch.ops.aten.sigmoid_backward(error, y)
            upstream = delta2 @ W2.mT
            if self.sparsity:
                penalty, slope = _divergence(h.mean(1, dtype=parameters.dtype), self.sparsity)
                loss = loss + branch.emphasis * penalty
                upstream += slope[:, None] / 2
            delta1 = torch.ops.aten.sigmoid_backward(upstream, h)

            factor = 2 * share[:, None, None]
            for dW, db, below, delta in (
                (dW1, db1, branch.inputs, delta1),
                (dW2, db2, centred, delta2),
            ):
                dW.addcmul_(below.mT @ delta, factor)
                db.addcmul_(delta.sum(1, keepdim=True), factor, value=BIAS_SCALE)
        return loss, gradient

    def _split(self, flat: Tensor) -> list[tuple[Tensor, Tensor]]:
        """Return views of each layer's W, (batch, inputs, units), and b, (batch, 1, units)."""
        shapes = self.shapes + [(1, units) for _, units in self.shapes]
        parts = flat.split([rows * columns for rows, columns in shapes], dim=1)
        views = [part.unflatten(1, shape) for part, shape in zip(parts, shapes, strict=True)]
        return list(zip(views[: len(self.shapes)], views[len(self.shapes) :], strict=True))


def _divergence(activation: Tensor, sparsity: Sparsity) -> tuple[Tensor, Tensor]:
    """Return the weighted penalty of Eq. 3.25, and its slope in each unit's mean activation."""
    rho, weight = sparsity.level[:, None], sparsity.weight[:, None]
    mean = activation.clamp(1e-7, 1 - 1e-7)
    divergence = rho * (rho / mean).log() + (1 - rho) * ((1 - rho) / (1 - mean)).log()
    return (weight * divergence).sum(1), weight * (mean - rho) / (mean * (1 - mean))

"""A model as one torch module, which labels a single utterance of an unknown speaker."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ser_transfer.adapt import Adapter, CorpusScaling, NoScaling, SourceScaling
from ser_transfer.audio.windows import MARGIN
from ser_transfer.classify.base import Classifier, LinearClassifier
from ser_transfer.core.errors import UserError
from ser_transfer.core.scales import SPAN
from ser_transfer.core.stage import name_of
from ser_transfer.features import Encoder
from ser_transfer.model.calibration import BASELINE, Calibration, brevity
from ser_transfer.model.model import Model

REFIT = "Fit it with the default {}, or deploy it with ser_transfer.load(...).predict."


class Graph(torch.nn.Module):
    """Takes a `signal` of shape (1, samples) at 16 kHz to `probabilities` of shape (1, classes).

    Making it raises `UserError` for a model with a stage that it cannot hold.
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        if fault := _obstacle(model):
            raise UserError(f"This model cannot be exported: {fault}")
        assert isinstance(model.extractor, Encoder)
        self.model, self.encoder = model, model.extractor
        self.network = self.encoder.in_float32()

    def forward(self, signal: Tensor) -> Tensor:
        """Return the utterance's probabilities."""
        assert self.model.conditioning
        shortest, longest = self.encoder.min_samples, self.network.window_samples
        speech = self.model.conditioning.of_tensor(signal[0], self.encoder.rate)
        # Counted by sums, since the graph cannot branch on a length.
        length, whole = torch.ones_like(speech).sum(), torch.ones_like(signal).sum()
        is_heard = torch.arange(longest) < length.clamp(min=shortest)
        speech = functional.pad(speech, (0, shortest))[is_heard.nonzero()[:, 0]]
        torch._check(speech.shape[0] >= shortest)
        torch._check(speech.shape[0] <= longest)
        seconds = torch.minimum(length / self.encoder.rate + 2 * MARGIN, whole / self.encoder.rate)
        return self.head(self.network.of_tensors([speech], self.encoder.pool), seconds)

    def head(self, X: Tensor, seconds: Tensor) -> Tensor:
        """Return what `Model.probabilities` does for lone turns, given features and lengths."""
        model, normalize = self.model, self.model.pipeline.normalize
        if nuisance := model.nuisance:
            measure, mend = map(_constant, nuisance.factors())
            X = X - X @ measure.T @ mend
        if not isinstance(normalize, NoScaling):
            moments = vars(normalize)["moments_"]
            X = _standardised(X, moments["all"] if isinstance(moments, dict) else moments)
        if groups := vars(normalize).get("groups_"):
            X = X - _constant(groups.means_)[(X @ _constant(groups.directions_).T).argmax(dim=1)]
        scores = _scores(X, model.pipeline.classifier)
        if correction := model.correction:
            scores = scores + (X - _constant(correction.mean_)) @ _constant(correction.coef_).T
        return _posteriors(scores, seconds, model.calibration)


def _obstacle(model: Model) -> str:
    extractor, pipeline = model.extractor, model.pipeline
    if not (isinstance(extractor, Encoder) and extractor.family == "whisper"):
        own = model.about.get("features", name_of(extractor))
        return (
            f"its features are {own}, and only Whisper's have a graph. {REFIT.format('features')}"
        )
    if model.conditioning is None:
        return "it has format 1, and hears speech as it comes. Fit it again."
    known = {
        "normalize": isinstance(pipeline.normalize, NoScaling | SourceScaling | CorpusScaling),
        "classifier": isinstance(pipeline.classifier, LinearClassifier),
    }
    for group, stage in pipeline.settings().items():
        is_ours = type(stage).__module__.startswith("ser_transfer.") and known.get(group)
        if not (type(stage).transform is Adapter.transform if group == "adapter" else is_ours):
            return f"{group}={name_of(stage)} has no graph. {REFIT.format(group)}"
    return ""


def _scores(Z: Tensor, classifier: Classifier) -> Tensor:
    assert isinstance(classifier, LinearClassifier)
    if type(classifier)._map is not LinearClassifier._map:
        moments = vars(classifier).get("moments_")
        Z = ((Z if moments is None else _standardised(Z, moments)) / SPAN + 0.5).clamp(0, 1)
    return Z @ _constant(classifier.coef_).T + _constant(classifier.intercept_)


def _posteriors(scores: Tensor, seconds: Tensor, calibration: Calibration) -> Tensor:
    """Return Bayes' rule under each centre's Gaussian."""
    variances, axes = calibration.axes()
    residuals = (scores[:, 1:] - scores[:, :1])[:, None] - _constant(calibration.centres_)
    variances = brevity(seconds).reshape(-1, 1, 1) + _constant(BASELINE + variances)
    distances = ((residuals @ _constant(axes).T).square() / variances).sum(dim=2)
    joint = _constant(np.log(calibration.priors_ @ calibration.mixing_)) - distances / 2
    return joint.softmax(dim=1) @ _constant(calibration.mixing_ > 0).T


def _standardised(X: Tensor, moments: np.ndarray) -> Tensor:
    return (X - _constant(moments[0])) / _constant(moments[1])


def _constant(array: np.ndarray) -> Tensor:
    return torch.from_numpy(np.array(array, np.float32))

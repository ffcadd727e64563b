"""A model as one ONNX file."""

import json
import logging
import warnings
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import torch

from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import replacing
from ser_transfer.model.graph import Graph
from ser_transfer.model.model import Model

# The version of the file's inputs, outputs and metadata
FORMAT, OPSET = 1, 20
INSTALL = 'Export needs an extra: pip install "ser_transfer[export]"'
WHISPER_LICENCE = "MIT for OpenAI's weights; a fine-tuned Whisper has its makers' terms too"
# Protocol buffers hold no more.
MOST_BYTES = 2**31 - 2**24


def exporter(model: Model) -> Callable[[Path], None]:
    """Return what writes the model to a path, or raise `UserError` and say why nothing can."""
    graph = Graph(model).eval()
    if not find_spec("onnxscript"):
        raise UserError(INSTALL)
    weights = (tensor for tensors in graph.network.weights.values() for tensor in tensors)
    if sum(tensor.nbytes for tensor in weights) > MOST_BYTES:
        raise UserError(
            "This model cannot be exported: its encoder exceeds the 2 GB that one ONNX file holds."
            " Fit it with fewer features.layers, or a smaller Whisper."
        )
    return partial(_write, graph)


def _write(graph: Graph, path: Path) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists the packages that it lacks
    model, rate = graph.model, graph.encoder.rate
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            graph,
            (torch.rand(1, 3 * rate),),
            input_names=["signal"],
            output_names=["probabilities"],
            dynamic_shapes=({1: "samples"},),
            opset_version=OPSET,
            dynamo=True,
            verbose=False,
        )
    assert program
    exported = program.model
    for node in exported.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with the paths of this machine
    encoder = {Path(graph.encoder.model).name: WHISPER_LICENCE}
    licences = model.about.get("licences", {}) | encoder
    exported.metadata_props.update(
        format=str(FORMAT),
        classes=json.dumps(model.classes, ensure_ascii=False),
        licences=json.dumps(licences, ensure_ascii=False),
        sample_rate=str(rate),
    )
    with replacing(path) as scratch:
        program.save(scratch, external_data=False)

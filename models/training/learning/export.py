"""Writes a network as ONNX, and reads its weights back so that training can go on from a shipped file."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn


def export(network: nn.Module, name: str, path: Path) -> None:
    """`name` (`bases` or `areas`) becomes the output's name, by which the app knows which model a file holds."""
    buffer = io.BytesIO()
    sizes = {tensor: {2: f"{tensor}_rows", 3: f"{tensor}_columns"} for tensor in ("picture", "lean", name)}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, 64, 64), torch.zeros(1, 2, 16, 16)),
            buffer,
            input_names=["picture", "lean"],
            output_names=[name],
            dynamic_axes=sizes,
            opset_version=17,
            dynamo=False,
            # Folding would merge batch normalisation away, and `restore` needs it. ONNX Runtime folds on loading.
            do_constant_folding=False,
        )
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(buffer.getvalue())
    unfinished.replace(path)


def restore(network: nn.Module, path: Path) -> None:
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    weights = {name: torch.tensor(stored[name]) for name in network.state_dict() if name in stored}
    missing = network.load_state_dict(weights, strict=False).missing_keys
    if missing:
        raise ValueError(f"{path}: not this network (it has no {missing[0]})")

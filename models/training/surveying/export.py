"""Writes the survey's three ONNX files."""

import json
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from learning.export import graph_of, save

from .backbone import CHANNELS, LAYERS, PIXELS_PER_TOKEN, TILE, WEIGHTS_FILE, Backbone, weights_path
from .mason import WALL_HEIGHT
from .networks import COARSE, FINE, WINDOW, Surveyor, directions


class _Trunk(nn.Module):
    def __init__(self, network: Surveyor) -> None:
        super().__init__()
        self.trunk, self.mason = network.trunk, network.mason

    def forward(self, features: Tensor, mat: Tensor, picture: Tensor, lean: Tensor) -> tuple[Tensor, ...]:
        maps, coarse, fine, surfaces = self.trunk(features, mat, picture, lean, directions(features))
        storeys, _ = self.mason(surfaces, picture, lean)
        return maps, coarse, fine, torch.cat([storeys[:, :WALL_HEIGHT].sigmoid(), storeys[:, WALL_HEIGHT:].exp()], 1)


class _Outliner(nn.Module):
    def __init__(self, network: Surveyor) -> None:
        super().__init__()
        self.outliner = network.outliner

    def forward(self, coarse: Tensor, fine: Tensor, lean: Tensor, prompt: Tensor) -> tuple[Tensor, Tensor]:
        masks, facts = self.outliner(coarse, fine, lean, prompt)
        return masks.sigmoid(), facts


def _backbone_graph() -> onnx.ModelProto:
    """Holds no weights: each points at its bytes in the published file, which users fetch unchanged."""
    side = TILE * PIXELS_PER_TOKEN
    graph = graph_of(Backbone(torch.float32), {"picture": torch.zeros(1, 3, side, side)}, ["features"], {})
    with weights_path().open("rb") as file:
        places = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        first = file.tell()
    for tensor in graph.graph.initializer:
        start, end = places[tensor.name.replace("/", ".")]["data_offsets"]
        onnx.external_data_helper.set_external_data(tensor, WEIGHTS_FILE, first + start, end - start)
        tensor.ClearField("raw_data")
    return graph


def export_survey(network: Surveyor, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save(_backbone_graph(), folder / "survey-backbone.onnx")
    table = {
        "features": torch.zeros(1, TILE, TILE, CHANNELS),
        "mat": torch.zeros(1, CHANNELS),
        "picture": torch.zeros(1, 3, 8 * TILE, 8 * TILE),
        "lean": torch.zeros(1, 2, TILE, TILE),
    }
    outputs = ["maps", "coarse", "fine", "storeys"]
    sizes = {"features": (1, 2), **dict.fromkeys(["picture", "lean", *outputs], (2, 3))}
    save(graph_of(_Trunk(network), table, outputs, sizes), folder / "survey-trunk.onnx")
    window = {
        "coarse": torch.zeros(1, COARSE, WINDOW, WINDOW),
        "fine": torch.zeros(1, FINE, 2 * WINDOW, 2 * WINDOW),
        "lean": torch.zeros(1, 2, WINDOW, WINDOW),
        "prompt": torch.zeros(1, 2 + len(LAYERS), WINDOW, WINDOW),
    }
    save(graph_of(_Outliner(network), window, ["masks", "facts"], {}), folder / "survey-outliner.onnx")

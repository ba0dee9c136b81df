"""What the survey's networks are made of.

A token is 0.8 in across, and a cell half of that. `lean` is how far something one inch tall appears displaced.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.networks import layer

TOKEN_INCHES = 0.8


class Block(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = layer(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


def doubled(planes: Tensor) -> Tensor:
    return functional.interpolate(planes, scale_factor=2.0, mode="bilinear")


def grids_above(lean: Tensor, heights: tuple[float, ...], cell_inches: float) -> list[Tensor]:
    """For `grid_sample`: where the point at each height above each cell is seen."""
    step, ones = lean.permute(0, 2, 3, 1) / cell_inches, torch.ones_like(lean[:, 0])
    cells = torch.stack([ones.cumsum(2), ones.cumsum(1)], 3) - 0.5
    halves = (cells[:, -1:, -1:] + 0.5) / 2
    # The lean grows by one over the camera's height with each inch. What is nearer to the camera is displaced more.
    nearness = step[:, :1, 3:4, :1] - step[:, :1, 2:3, :1]
    return [(cells + step * height / (1 - height * nearness).clamp(min=0.4)) / halves - 1 for height in heights]

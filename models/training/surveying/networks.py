"""The survey's trained networks. The trunk and the mason read a whole table once; the outliner answers each tap."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.networks import Merge, layer, log_brightness
from scenes.scene import TERRAIN_KINDS

from .backbone import CHANNELS, LAYERS, WIDTH
from .layers import TOKEN_INCHES, Block, doubled, grids_above
from .mason import Mason

COARSE, FINE, SURFACES = 64, 16, 48
MAP_PLANES = 4
"""Logits of terrain, of a piece's core, of terrain's silhouette, and of a model's base."""
WINDOW = 28
"""Tokens along the side of what the outliner sees round a tap."""
SWEPT_HEIGHTS = (0.7, 1.5, 2.6, 4.2, 6.5)


def directions(features: Tensor) -> Tensor:
    """Each layer's features at length 1, so that products are cosines: batch, layer, rows, columns, WIDTH."""
    return functional.normalize(features.unflatten(3, (len(LAYERS), WIDTH)), dim=4).permute(0, 3, 1, 2, 4)


def _likeness(unit: Tensor, mat: Tensor) -> Tensor:
    """Cosines with the mat and with the four neighbours. They mark a piece's edge whatever it is made of."""
    across, down = (unit[:, :, :, 1:] * unit[:, :, :, :-1]).sum(4), (unit[:, :, 1:] * unit[:, :, :-1]).sum(4)
    sides = [(across, (1, 0)), (across, (0, 1)), (down, (0, 0, 1, 0)), (down, (0, 0, 0, 1))]
    cosines = [(unit * directions(mat[:, None, None])).sum(4), *(functional.pad(*side, value=1.0) for side in sides)]
    return 4 * (torch.cat(cosines, 1) - 0.6)


class _Lift(nn.Module):
    """Gathers what is seen straight above each spot, at several heights: a footprint is under a silhouette."""

    def __init__(self, channels: int, narrow: int = 12) -> None:
        super().__init__()
        self.narrow = layer(channels, narrow, size=1)
        self.blend = layer(channels + narrow * len(SWEPT_HEIGHTS), channels, size=1)

    def forward(self, features: Tensor, lean: Tensor) -> Tensor:
        narrow, grids = self.narrow(features), grids_above(lean, SWEPT_HEIGHTS, TOKEN_INCHES)
        above = [functional.grid_sample(narrow, grid, align_corners=False) for grid in grids]
        return features + self.blend(torch.cat([features, *above], 1).contiguous(memory_format=torch.channels_last))


class Trunk(nn.Module):
    """`features` are the backbone's, channels last; `mat` is their median; `unit` their `directions`.

    `picture` has 8 pixels to a token. Gives the maps, the outliner's coarse and fine features, and the mason's.
    """

    def __init__(self, dropout: float = 0.3) -> None:
        super().__init__()
        self._dropout = dropout
        self.project = nn.Linear(CHANNELS, SURFACES + 64, bias=False)
        self.mix = nn.Sequential(nn.BatchNorm2d(SURFACES + 96), nn.ReLU())
        self.project_mat = nn.Linear(CHANNELS, 32, bias=False)
        self.stem = nn.Sequential(layer(3, 8, 2, size=4), layer(8, FINE, 2, size=4))
        self.edges = layer(FINE, 16, 2, size=2)
        self.gather = layer(96 + 5 * len(LAYERS) + 16 + 2, COARSE, size=1)
        self.near, self.lift = Block(COARSE), _Lift(COARSE)
        self.far = nn.Sequential(Block(COARSE, 2), Block(COARSE, 4))
        self.lift_again, self.last = _Lift(COARSE), Block(COARSE)
        self.widen = nn.Conv2d(COARSE, 4 * FINE, 1)
        self.fine = layer(2 * FINE, FINE)
        self.head = nn.Conv2d(FINE, MAP_PLANES, 3, padding=1)
        nn.init.constant_(self.head.bias, -2)

    def forward(self, features: Tensor, mat: Tensor, picture: Tensor, lean: Tensor, unit: Tensor) -> tuple[Tensor, ...]:
        kept = functional.dropout(torch.ones_like(mat), self._dropout, self.training)
        dropped = features * kept[:, None, None] if self.training else features
        unlike = self.project_mat(dropped) - self.project_mat(mat * kept)[:, None, None]
        tokens = self.mix(torch.cat([self.project(dropped), unlike], 3).permute(0, 3, 1, 2))
        pixels = self.stem(log_brightness(picture))
        inputs = torch.cat([tokens[:, SURFACES:], _likeness(unit, mat), self.edges(pixels), lean], 1)
        coarse = self.near(self.gather(inputs.contiguous(memory_format=torch.channels_last)))
        coarse = self.last(self.lift_again(self.far(self.lift(coarse, lean)), lean))
        fine = self.fine(torch.cat([functional.pixel_shuffle(self.widen(coarse), 2), pixels], 1))
        return self.head(fine), coarse, fine, torch.cat([tokens[:, :SURFACES], coarse], 1)


class Outliner(nn.Module):
    """Reads a window of the trunk's outputs. `prompt` has a plane for the taps on the piece, one for the taps off it,
    and each layer's cosine with the first tap, which is in the middle.

    Gives logits of the piece's convex hull and of its outline; then of its kinds, its log height, and the logit of
    how well the hull agrees with a real piece's.
    """

    def __init__(self) -> None:
        super().__init__()
        self.gather = layer(COARSE + 2 + len(LAYERS) + 2 + 2, 48, size=1)
        self.near = Block(48)
        self.middle = nn.Sequential(layer(48, 64, 2), Block(64))
        self.far = nn.Sequential(layer(64, 96, 2), Block(96), Block(96))
        self.to_middle, self.to_near = Merge(96, 64), Merge(64, 48)
        self.widen = nn.Conv2d(48, 4 * 8, 1)
        self.fine = layer(FINE + 8, 12, size=1)
        self.head = nn.Conv2d(12, 2, 3, padding=1)
        self.head_coarse = nn.Conv2d(48, 2, 1)
        self.head_facts = nn.Sequential(
            nn.Linear(COARSE + 48 + 2, 96), nn.ReLU(), nn.Linear(96, len(TERRAIN_KINDS) + 2)
        )
        along = (torch.arange(WINDOW) - WINDOW // 2) / 8
        self.register_buffer(
            "offsets", torch.stack(torch.meshgrid(along, along, indexing="xy"))[None], persistent=False
        )

    def forward(self, coarse: Tensor, fine: Tensor, lean: Tensor, prompt: Tensor) -> tuple[Tensor, Tensor]:
        inputs = torch.cat([coarse, prompt, lean, self.offsets.expand_as(lean)], 1)
        near = self.near(self.gather(inputs.contiguous(memory_format=torch.channels_last)))
        middle = self.middle(near)
        near = self.to_near(self.to_middle(self.far(middle), middle), near)
        detail = self.fine(torch.cat([functional.pixel_shuffle(self.widen(near), 2), fine], 1))
        masks = self.head(detail) + doubled(self.head_coarse(near)) - 2
        within = functional.avg_pool2d(masks[:, :1].detach().sigmoid().square(), 2) + 1e-4
        area = within.sum((2, 3))
        pooled = (torch.cat([coarse, near], 1) * within).sum((2, 3)) / area
        firmness = within.square().sum((2, 3)) / area
        return masks, self.head_facts(torch.cat([pooled, area.log() - 3, 4 * firmness - 2], 1))


class Surveyor(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk, self.outliner, self.mason = Trunk(), Outliner(), Mason(SURFACES + COARSE)

"""The network that reads a ruin's walls and floors.

It first judges how high each thing that it sees is. Then it gathers, for each spot of ground, what is seen at each
height above that spot, so that a wall's top and a floor's edge point to feet that are hidden.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.networks import Merge, layer, log_brightness

from .layers import TOKEN_INCHES, Block, doubled, grids_above

LEVELS = (0.3, 0.9, 1.6, 2.4, 3.3, 4.3, 5.5, 7.0)
"""Inches above the table."""
FOOT, TALL_FOOT, FIRST_FLOOR, SECOND_FLOOR, WALL_HEIGHT, FIRST_HEIGHT, SECOND_HEIGHT = range(7)
"""Its planes: four of logits, and three of log heights."""
WIDTH, NARROW = 48, 6


class Mason(nn.Module):
    """`tokens` are the trunk's, and `picture` has 8 pixels to each. Both outputs have two cells to a token.

    Gives its planes, on the ground; and where things are seen, the logits of no ruin, of each level, and of a floor.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.tokens = nn.Sequential(layer(channels + 2, 64, size=1), Block(64), nn.Conv2d(64, 4 * 24, 1))
        self.pixels = nn.Sequential(layer(3, 16, 2, size=4), layer(16, 16), layer(16, 24, 2, size=4))
        self.seen = nn.Sequential(layer(48 + 2, WIDTH, size=1), Block(WIDTH), Block(WIDTH))
        self.head_seen = nn.Conv2d(WIDTH, len(LEVELS) + 2, 1)
        self.narrow = layer(WIDTH, NARROW, size=1)
        self.near = nn.Sequential(layer(WIDTH + len(LEVELS) * (NARROW + 2), WIDTH, size=1), Block(WIDTH))
        self.middle = nn.Sequential(layer(WIDTH, 64, 2), Block(64))
        self.far = nn.Sequential(layer(64, 96, 2), Block(96), Block(96))
        self.to_middle, self.to_near = Merge(96, 64), Merge(64, WIDTH)
        self.head = nn.Conv2d(WIDTH, SECOND_HEIGHT + 1, 3, padding=1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.get_parameter("bias").copy_(torch.tensor([-2, -2.3, -2, -4, 1, 1, 1.7]))

    def forward(self, tokens: Tensor, picture: Tensor, lean: Tensor) -> tuple[Tensor, Tensor]:
        coarse = self.tokens(torch.cat([tokens, lean], 1).contiguous(memory_format=torch.channels_last))
        fine = [functional.pixel_shuffle(coarse, 2), self.pixels(log_brightness(picture)), doubled(lean)]
        seen = self.seen(torch.cat(fine, 1).contiguous(memory_format=torch.channels_last))
        judged, narrow = self.head_seen(seen), self.narrow(seen)
        odds, is_floor = 3 * judged[:, :-1].softmax(1), judged[:, -1:].sigmoid()
        above = []
        for level, grid in enumerate(grids_above(doubled(lean), LEVELS, TOKEN_INCHES / 2), 1):
            here = odds[:, level : level + 1]
            planes = torch.cat([narrow, here, here * is_floor], 1)
            above.append(functional.grid_sample(planes, grid, align_corners=False).to(seen.dtype))
        near = self.near(torch.cat([seen, *above], 1).contiguous(memory_format=torch.channels_last))
        middle = self.middle(near)
        # A table may be an odd number of tokens across, and then the far level comes back a cell too large.
        far = functional.interpolate(self.to_middle.narrow(self.far(middle)), scale_factor=2.0)
        middle = self.to_middle.blend(middle + far[:, :, : lean.shape[2], : lean.shape[3]])
        return self.head(self.to_near(middle, near)), judged

"""The two networks. Both are small U-Nets of plain 3x3 convolutions, which CPUs run fastest.

Both take `picture` (RGB, 0 to 255) and `lean` (at a quarter of the size): how far something one inch tall
appears displaced there, in inches along x and y.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

BASE_CHANNELS = 13
"""Heat; offset x, y; log length, log width; cos, sin of twice and four times the angle;
oval, rect; log error of the centre, and of the length."""
AREA_CHANNELS = 13
"""Terrain; its six kinds; log terrain height; hull; arm; standing height; terrain edge; hull edge."""
IMAGENET_MEAN, IMAGENET_SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)
"""The colours that published networks expect."""


def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, size: int = 3) -> nn.Sequential:
    padding = dilation * ((size - 1) // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = nn.Sequential(layer(channels, channels, dilation=dilation), layer(channels, channels)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features), inplace=True)


class Merge(nn.Module):
    """Brings coarse features up to the size of fine ones."""

    def __init__(self, coarse: int, fine: int) -> None:
        super().__init__()
        self.narrow = layer(coarse, fine, size=1)[:2]
        self.blend = layer(fine, fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        blended: Tensor = self.blend(fine + functional.interpolate(self.narrow(coarse), scale_factor=2.0))
        return blended


class _Steer(nn.Module):
    """Scales each channel by the lean. A footprint is a roof's outline shifted by height times lean: a product."""

    def __init__(self, channels: int, coarseness: int) -> None:
        super().__init__()
        self.shrink = nn.AvgPool2d(coarseness)
        self.gain = nn.Conv2d(2, channels, 1)
        nn.init.zeros_(self.gain.weight)
        nn.init.constant_(self.gain.bias, 1)

    def forward(self, features: Tensor, lean: Tensor) -> Tensor:
        return features * self.gain(self.shrink(lean))


class _Sweep(nn.Module):
    """Gathers, for each spot on the table, what is seen at several heights straight above it.

    That tells a figure on a disc from a token beside one, and a building's footprint from its roof.
    """

    def __init__(self, channels: int, coarseness: int, cell_inches: float, heights: tuple[float, ...]) -> None:
        super().__init__()
        self._cell_inches, self._heights = cell_inches, heights
        self.shrink = nn.AvgPool2d(coarseness)
        self.narrow = layer(channels, 16, size=1)
        self.blend = nn.Sequential(layer(channels + 16 * len(heights), channels, size=1), layer(channels, channels)[:2])
        # Starts by changing nothing.
        nn.init.zeros_(self.blend.get_parameter("1.1.weight"))

    def forward(self, features: Tensor, lean: Tensor) -> Tensor:
        narrow, step = self.narrow(features), self.shrink(lean) / self._cell_inches
        ones = torch.ones_like(step[:, 0])
        cells = torch.stack([ones.cumsum(2), ones.cumsum(1)], 3) - 0.5
        halves = (cells[:, -1:, -1:] + 0.5) / 2
        grids = [(cells + height * step.permute(0, 2, 3, 1)) / halves - 1 for height in self._heights]
        above = [functional.grid_sample(narrow, grid, align_corners=False) for grid in grids]
        gathered = torch.cat([features, *above], 1).contiguous(memory_format=torch.channels_last)
        return functional.relu(features + self.blend(gathered), inplace=True)


def _exactly(head: nn.Module, features: Tensor) -> Tensor:
    """Sizes and offsets need more digits than bfloat16 has."""
    with torch.autocast("cpu", enabled=False):
        maps: Tensor = head(features.float())
    return maps


def log_brightness(picture: Tensor) -> Tensor:
    """A change of exposure becomes a mere offset, and dark bases on dark mats keep their contrast."""
    return torch.log(picture + 16) - 4.5


class BaseNet(nn.Module):
    """Finds bases at 20 pixels an inch, with one output cell for every 4x4 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(3, 16, 2, size=4), layer(16, 32, 2, size=4))
        self.lean = nn.Conv2d(2, 32, 1, bias=False)
        self.fine = _Residual(32)
        self.middle = nn.Sequential(layer(32, 64, 2), _Residual(64))
        self.coarse = nn.Sequential(layer(64, 96, 2), _Residual(96), _Residual(96))
        self.to_middle = Merge(96, 64)
        self.sweep = _Sweep(64, 2, 0.4, (0.6, 1.2))
        self.to_fine = Merge(64, 32)
        self.hidden = layer(32, 48, size=1)
        self.head = nn.Conv2d(48, BASE_CHANNELS, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.get_parameter("bias").copy_(torch.tensor([-4, 0, 0, 0.3, 0.3, 0, 0, 0, 0, -2, -2, -2.5, -2]))

    def forward(self, picture: Tensor, lean: Tensor) -> Tensor:
        fine = self.fine(self.stem(log_brightness(picture)) + self.lean(lean))
        middle = self.middle(fine)
        middle = self.sweep(self.to_middle(self.coarse(middle), middle), lean)
        return _exactly(self.head, self.hidden(self.to_fine(middle, fine)))


class AreaNet(nn.Module):
    """Finds terrain, hulls and arms at 10 pixels an inch, with one output cell for every 2x2 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(3, 16, 2, size=4), layer(16, 32, 2))
        self.lean = nn.Conv2d(2, 32, 1, bias=False)
        self.fine = layer(32, 32)
        self.middle = nn.Sequential(layer(32, 48, 2), _Residual(48))
        self.coarse = nn.Sequential(layer(48, 80, 2), _Residual(80))
        self.widest = nn.Sequential(layer(80, 96, 2), _Residual(96))
        self.steer_middle = _Steer(48, 2)
        self.steer_coarse = _Steer(80, 4)
        self.steer_merged = _Steer(80, 4)
        self.sweep_down = _Sweep(48, 2, 0.8, (1.3, 2.6, 4))
        self.sweep_up = _Sweep(48, 2, 0.8, (1.3, 2.6, 4))
        self.to_coarse = Merge(96, 80)
        self.to_middle = Merge(80, 48)
        self.to_fine = Merge(48, 32)
        self.head = nn.Conv2d(32, AREA_CHANNELS * 4, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            priors = torch.tensor([-1.0, 0, 0, 0, 0, 0, 0, 1, -3, -3, 0, -3, -4])
            self.head.get_parameter("bias").copy_(priors.repeat_interleave(4))

    def forward(self, picture: Tensor, lean: Tensor) -> Tensor:
        fine = self.fine(self.stem(log_brightness(picture)) + self.lean(lean))
        middle = self.steer_middle(self.sweep_down(self.middle(fine), lean), lean)
        coarse = self.steer_coarse(self.coarse(middle), lean)
        middle = self.to_middle(self.steer_merged(self.to_coarse(self.widest(coarse), coarse), lean), middle)
        return functional.pixel_shuffle(_exactly(self.head, self.to_fine(self.sweep_up(middle, lean), fine)), 2)

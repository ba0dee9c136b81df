"""Finds the dice, tokens and scenery in a photo that look most like bases."""

import cv2
import numpy as np
import torch
from torch import nn

from learning.crops import BASE_CELL
from scenes.examples import Example
from scenes.mesh import Array

from .standing import figure_height, is_clear_of

FAINTEST_HEAT = 0.08


@torch.no_grad()
def base_maps(network: nn.Module, photo: Example) -> Array:
    rows, columns = (side // 16 * 16 for side in photo.picture.shape[:2])
    cells = np.stack(np.meshgrid(np.arange(columns // 4), np.arange(rows // 4))) + 0.5
    lean = (cells * BASE_CELL - photo.eye[:2, None, None]) / photo.eye[2]
    picture = torch.from_numpy(photo.picture[:rows, :columns]).permute(2, 0, 1)
    return np.asarray(network.eval()(picture[None].float(), torch.from_numpy(lean)[None].float())[0])


def decoys_in(photo: Example, network: nn.Module) -> list[tuple[Array, float]]:
    """Centres and radii, the most deceptive first. None is on a miniature, or near one that is not labelled."""
    maps = base_maps(network, photo)
    heat, found = 1 / (1 + np.exp(-maps[0])), []
    doubtful = cv2.dilate(photo.unlabelled, np.ones((31, 31), np.uint8))
    peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((9, 9), np.uint8))) & (heat > FAINTEST_HEAT))
    for row, column in sorted(peaks.tolist(), key=lambda cell: -heat[cell[0], cell[1]]):
        centre = (np.array([column, row]) + 0.5) * BASE_CELL
        radius = float(np.clip(np.exp(maps[3, row, column]) / 2, 0.4, 2))
        lean = photo.lean_at(centre)
        spots = (centre, centre + lean * figure_height(radius) / 2)
        is_labelled = not (doubtful.size > 1 and doubtful[2 * row, 2 * column])
        if is_labelled and all(is_clear_of(photo.bases, lean, spot, radius + 0.4) for spot in spots):
            found.append((centre, radius))
    return found

"""What the mason should answer round a ruin, and how wrong it is."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from learning.losses import Losses, cross_entropy
from scenes.mesh import Array
from scenes.storeys import Storeys

from .mason import FIRST_FLOOR, FIRST_HEIGHT, FOOT, LEVELS, SECOND_FLOOR, TALL_FOOT, WALL_HEIGHT
from .tabletops import seen_at
from .tiles import CELLS, CELLS_PER_INCH, HULL, SILHOUETTE, Tile

RIDGE = 0.35
"""Inches: a wall's foot is drawn as a ridge with this standard deviation."""
TALL = 1.5
"""Inches: a higher wall hides a trooper."""
OPEN_GROUND = 0.2
ROUND_RUIN = np.ones((7, 7), np.uint8)
PLANES = FIRST_HEIGHT + 2
SEEN_HEIGHT, SEEN_FLOOR, ON_GROUND, IN_PICTURE = range(PLANES, PLANES + 4)
"""The targets that follow the mason's own planes. The last two say where it is judged."""
CENTRES = ((np.mgrid[:CELLS, :CELLS][::-1].reshape(2, -1) + 0.5) / CELLS_PER_INCH).astype(np.float32)
FRACTION_BITS = 4


def _pixels(points: Array) -> Array:
    return np.asarray(np.round((points * CELLS_PER_INCH - 0.5) * 2**FRACTION_BITS), np.int32)


def _draw_feet(targets: Array, storeys: Storeys, cells: Array) -> None:
    feet, heights = (np.array(part, np.float32) for part in zip(*storeys.walls, strict=True))
    run, offsets = (feet[:, 1] - feet[:, 0])[..., None], CENTRES[:, cells] - feet[:, 0, :, None]
    along = ((offsets * run).sum(1) / ((run**2).sum(1) + 1e-6)).clip(0, 1)
    ridges = np.exp(-((offsets - along[:, None] * run) ** 2).sum(1) / (2 * RIDGE**2))
    planes = targets.reshape(len(targets), -1)
    is_nearest = ridges.max(0) > planes[FOOT, cells]
    planes[WALL_HEIGHT, cells[is_nearest]] = np.log(heights[ridges.argmax(0)][is_nearest] + 0.01)
    for plane, own in ((FOOT, ridges), (TALL_FOOT, ridges[heights > TALL])):
        planes[plane, cells] = np.maximum(planes[plane, cells], own.max(0, initial=0))


def _draw_floors(targets: Array, storeys: Storeys) -> None:
    lowest = min(height for _, height in storeys.floors)
    for outline, height in sorted(storeys.floors, key=lambda floor: -floor[1]):
        storey = int(height > lowest + 1)
        for plane, value in ((FIRST_FLOOR + storey, 1), (FIRST_HEIGHT + storey, float(np.log(height)))):
            cv2.fillPoly(targets[plane], [_pixels(outline)], value, shift=FRACTION_BITS)


def _draw_seen(targets: Array, storeys: Storeys, eye: Array) -> None:
    """Along a line of sight the higher thing is the nearer, so they are drawn from the ground up."""
    feet, tops = np.array([foot for foot, _ in storeys.walls]), np.array([top for _, top in storeys.walls])
    courses = [(level, feet[tops > level], 0) for level in np.arange(0.1, tops.max(initial=0), 0.2).tolist()]
    floors = [(height, outline, 1) for outline, height in storeys.floors]
    for level, points, is_floor in sorted([*courses, *floors], key=lambda one: one[0]):
        pixels = _pixels(seen_at(eye, points, level))
        for plane, value in ((SEEN_HEIGHT, level), (SEEN_FLOOR, is_floor)):
            if is_floor:
                cv2.fillPoly(targets[plane], [pixels], value, shift=FRACTION_BITS)
            else:
                cv2.polylines(targets[plane], pixels, False, value, shift=FRACTION_BITS)


def storey_targets(tile: Tile) -> Array:
    targets = np.zeros((IN_PICTURE + 1, CELLS, CELLS), np.float32)
    others = np.delete(tile.masks, tile.built, 0).max(0, initial=0) > 127
    # It is told less often that there is no wall on the open table, so that its walls can show where a ruin goes on.
    targets[ON_GROUND] = (
        OPEN_GROUND * (tile.planes[0] > 127) * (cv2.dilate(others[HULL].view(np.uint8), ROUND_RUIN) == 0)
    )
    for piece in tile.built:
        storeys, masks = tile.storeys_of(piece), tile.masks[piece]
        round_it = cv2.dilate(masks[HULL], ROUND_RUIN) > 0
        targets[ON_GROUND][round_it & ~others[HULL]] = 1
        targets[IN_PICTURE][(round_it | (masks[SILHOUETTE] > 127)) & ~others[SILHOUETTE]] = 1
        if storeys.walls:
            _draw_feet(targets, storeys, np.flatnonzero(round_it))
        if storeys.floors:
            _draw_floors(targets, storeys)
        _draw_seen(targets, storeys, tile.eye)
    targets[IN_PICTURE] *= (tile.masks[tile.built, SILHOUETTE].max(0) > 127) | (targets[SEEN_HEIGHT] == 0)
    return targets


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 20)


def storey_losses(planes: Tensor, judged: Tensor, truth: Tensor) -> Losses:
    counted, heights = truth[:, ON_GROUND : ON_GROUND + 1], truth[:, SEEN_HEIGHT]
    errors = cross_entropy(planes[:, :WALL_HEIGHT], truth[:, :WALL_HEIGHT])
    misses = (planes[:, WALL_HEIGHT:] - truth[:, WALL_HEIGHT:PLANES]).abs()
    ridge, tall = planes[:, TALL_FOOT].sigmoid() * counted[:, 0], truth[:, TALL_FOOT] * counted[:, 0]
    shared = (2 * (ridge * tall).sum((1, 2)) + 1) / ((ridge**2 + tall**2).sum((1, 2)) + 1)
    borders = torch.tensor([0, *np.convolve(LEVELS, (0.5, 0.5), "valid")], dtype=torch.float32)
    levels = functional.cross_entropy(judged[:, :-1], torch.bucketize(heights.contiguous(), borders), reduction="none")
    return {
        "feet": 3.5 * _mean(errors[:, :FIRST_FLOOR], counted) + 0.6 * (1 - shared).mean(),
        "floors": 2 * _mean(errors[:, FIRST_FLOOR:], counted),
        "tops": 0.6 * _mean(misses, truth[:, [FOOT, FIRST_FLOOR, SECOND_FLOOR]] * counted),
        "seen": _mean(0.4 * levels + 0.6 * cross_entropy(judged[:, -1], truth[:, SEEN_FLOOR]), truth[:, IN_PICTURE]),
    }

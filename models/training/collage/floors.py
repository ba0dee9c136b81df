"""Draws a ruin's upper floor: a grating or planks, whose pattern is as bold as a base's rim."""

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array, place

SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def _slots(side: int, chance: Chance) -> Array:
    """True in the gaps of a square of panels, in each of which the bars run one way."""
    y, x = np.mgrid[:side, :side].astype(np.float32) / (2 * PIXELS_PER_INCH)
    pitch, gap, panel = chance.scale(0.14, 0.4), chance.uniform(0.25, 0.6), chance.scale(0.7, 2.5)
    is_crosswise = (np.floor(x / panel) + np.floor(y / panel)).astype(int) % chance.choice([1, 2]) > 0
    along, across = np.where(is_crosswise, y, x), np.where(is_crosswise, x, y)
    is_slot = (along + chance.choice([0, 0, 1]) * across) / pitch % 1 < gap
    return np.asarray(is_slot & (across % chance.choice([pitch, panel / 2, panel]) > 0.09))


def with_floor(picture: Array, centre: Array, reach: float, chance: Chance) -> Array:
    """`centre` and `reach` are inches. What lies beneath shows through the gaps, in shadow."""
    side, angle = round(3 * reach * PIXELS_PER_INCH), chance.turn()
    bars = cv2.resize(1 - _slots(side, chance).astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    turning = cv2.getRotationMatrix2D((0, 0), -np.degrees(angle), 1)
    bars = cv2.warpAffine(bars, turning, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)[..., None]
    wear = cv2.resize(chance.arrays.normal(1, 0.12, (24, 24)).astype(np.float32), picture.shape[1::-1])[..., None]
    paint = 255 * np.array(chance.choice([chance.grey(0.3, 0.9), chance.earth(), chance.colour(value=(0.4, 1))]))
    floor = np.clip(bars * wear * paint + (1 - bars) * picture * chance.uniform(0.15, 0.7), 0, 255).astype(np.uint8)
    corners = place(SQUARE * reach * chance.arrays.uniform(0.45, 0.7, (4, 2)), (centre[0], centre[1]), angle)
    covered = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillPoly(covered, [np.round(corners * PIXELS_PER_INCH).astype(np.int32)], 1)
    return np.where(covered[..., None] > 0, floor, picture)

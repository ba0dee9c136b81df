"""Moves real figures onto drawn bases, whose size and centre are then known exactly."""

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.mesh import Array, place
from scenes.scene import MM_PER_INCH, BaseSize

from .cutout import DENSITY, Cutout, with_opacity

CREWED = 1.1
"""Inches of radius. A base this large may carry riders or a crew, which are not models of their own."""
SUBPIXEL_BITS = 4


def _without_rim(figure: Cutout) -> Cutout:
    rows, columns = figure.picture.shape[:2]
    x = (np.arange(columns)[None, :] - figure.foot[0]) / (figure.radius * DENSITY)
    y = (np.arange(rows)[:, None] - figure.foot[1]) / (figure.radius * DENSITY)
    # The figure itself hides the far rim, so a widening strip toward it is kept.
    out = np.hypot(x / (1 + np.maximum(0, -y - 0.3) ** 2 * 3), np.maximum(0, y + 0.1))
    picture = with_opacity(figure.picture, np.clip((0.8 - out) / 0.25, 0, 1))
    return Cutout(picture, figure.foot, figure.radius, figure.lean, True)


def _ground_colour(figure: Cutout) -> Array:
    x, y = (figure.foot + (0, 0.4 * figure.radius * DENSITY)).astype(int)
    reach = round(0.3 * figure.radius * DENSITY)
    mean = np.array(cv2.mean(figure.picture[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]))
    return np.asarray(mean[:3] * 255 / (mean[3] + 1))


def _drawn(shape: tuple[int, int], foot: Array, outline: Array, lean: float, ground: Array, chance: Chance) -> Array:
    """`outline` is in pixels from the foot."""

    def cover(corners: Array) -> Array:
        plane = np.zeros((shape[0] * 2, shape[1] * 2), np.uint8)
        # Filling takes in the pixels on the boundary, half of each of which is outside.
        inset = corners * (1 - 0.25 / np.hypot(*corners.T))[:, None]
        fine = ((inset + foot) * 2 + 0.5) * 2**SUBPIXEL_BITS
        cv2.fillConvexPoly(plane, cv2.convexHull(np.round(fine).astype(np.int32)), 255, shift=SUBPIXEL_BITS)
        return cv2.resize(plane, shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 255

    def mottle(cell: float, spread: float) -> Array:
        coarse = chance.arrays.normal(0, spread, (round(shape[0] / cell) + 2, round(shape[1] / cell) + 2, 4))
        return cv2.resize((coarse[..., :1] + 0.25 * coarse[..., 1:]).astype(np.float32), shape[::-1])

    bevel, thickness = chance.uniform(0.02, 0.08) * DENSITY, chance.uniform(0.11, 0.17) * DENSITY
    top = outline * (1 - bevel / np.hypot(*outline.T))[:, None] - (0, thickness * lean)
    rim = 255 * np.array(chance.weighted({chance.grey(0.04, 0.2): 6, chance.earth(): 1.5, chance.colour(): 0.7}))
    texture = 1 + mottle(2.5, chance.scale(0.05, 0.3)) + mottle(chance.uniform(6, 25), chance.scale(0.05, 0.3))
    on_top, sides = cover(top)[..., None], (rim if chance.happens(0.85) else 0.7 * ground) * (1 + mottle(30, 0.2))
    colours = np.clip(on_top * ground * texture + (1 - on_top) * sides, 0, 255).astype(np.uint8)
    return with_opacity(colours, cover(np.vstack([outline, top])))


def rebased(figure: Cutout, size: BaseSize, crew: list[Cutout], chance: Chance) -> Cutout:
    """`crew` are small figures, of which a large base may get some."""
    angle, radius = chance.turn(), size.width_mm / MM_PER_INCH / 2
    outline = place(size.outline(), (0, 0), angle) * DENSITY
    is_large = radius > CREWED
    scale = radius / figure.radius * chance.uniform(0.75 if is_large else 0.9, 1.15)
    reach = float(np.abs(outline).max()) + 8
    half = max(reach, scale * figure.picture.shape[1] * 0.6)
    foot = np.array([half, max(reach + 0.2 * figure.lean * DENSITY, scale * figure.foot[1])])
    ground = _ground_colour(figure) * chance.scale(0.85, 1.3)
    if chance.happens(0.25):
        ground = 0.3 * ground + 0.7 * 255 * np.array(chance.natural())
    layer = _drawn((round(foot[1] + reach), round(2 * half)), foot, outline, figure.lean, ground, chance)
    stance = foot + chance.arrays.normal(0, 0.06 * radius * DENSITY, 2)
    _without_rim(figure).lay_on(layer, stance, scale * np.eye(2))
    for _ in range(chance.choice([0, 1, 2, 4]) if is_large and crew else 0):
        at = foot + chance.choice(outline) * chance.uniform(0, 0.65) - (0, chance.uniform(0, 0.7) * radius * DENSITY)
        _without_rim(chance.choice(crew).leaning(figure.lean)).lay_on(layer, at, chance.uniform(0.8, 1.1) * np.eye(2))
    return Cutout(layer, foot, radius, figure.lean, True, size, angle)

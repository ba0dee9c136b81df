"""Cuts turned, mirrored and degraded crops from examples, each with its targets."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from collage.pasting import Collage
from collage.units import Collection
from scenes.chance import Chance
from scenes.examples import AREA_PIXELS_PER_INCH, HEIGHT_STEPS_PER_INCH, PIXELS_PER_INCH, Example
from scenes.mesh import Array

from .degrade import degrade

BASE_CELL = 4 / PIXELS_PER_INCH
UNSEEN = (114, 114, 114)
"""The grey that the app also puts where the camera's picture ends."""
SURELY_IN_VIEW, SURELY_HIDDEN = 0.35, 0.1
"""Between these shares of a rim in view, finding the base is neither rewarded nor punished."""
PASTED_PHOTOS, PASTED_RENDERS = 0.6, 0.17
"""The shares of their crops that get cut-outs."""


@dataclass
class Window:
    """A square of an example: crop inches = `turning` @ (example inches - `centre`) + side / 2."""

    centre: Array
    turning: Array
    side: float

    def to_crop(self, points: Array) -> Array:
        return np.asarray((points - self.centre) @ self.turning.T + self.side / 2)

    def cut(self, source: Array, source_density: float, density: float, flags: int, outside: tuple[int, ...]) -> Array:
        shift = self.to_crop(np.full(2, 0.5 / source_density)) * density - 0.5
        matrix = np.column_stack([self.turning * density / source_density, shift])
        size = round(self.side * density)
        return cv2.warpAffine(source, matrix, (size, size), flags=flags, borderValue=outside)

    def lean(self, eye: Array, chance: Chance, cells: int) -> Array:
        """The lean as the app would know it, from a calibration that is a little wrong."""
        along = (np.arange(cells) + 0.5) * self.side / cells
        below = self.to_crop(eye[:2]) + chance.arrays.normal(0, 0.025 * eye[2], 2)
        offsets = np.stack(np.meshgrid(along - below[0], along - below[1]))
        return np.asarray(offsets / (eye[2] * chance.scale(0.92, 1.08)), np.float32)


@dataclass
class Crop:
    picture: Array
    lean: Array
    targets: Array
    example: Example
    window: Window

    def spot_of(self, cell: int) -> Array:
        """Where in the example a cell of the targets is."""
        cells = self.targets.shape[1]
        inches = (np.array([cell % cells, cell // cells]) + 0.5) * self.window.side / cells
        return np.asarray(np.linalg.solve(self.window.turning, inches - self.window.side / 2) + self.window.centre)


def _window(chance: Chance, centre: Array, side: float, zoom: float) -> Window:
    turn = chance.turn() if chance.happens(0.7) else chance.randrange(4) * math.pi / 2
    turning = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    return Window(centre, turning * [chance.choice([-1, 1]), 1] * chance.scale(1 / zoom, zoom), side)


def _anywhere(example: Example, chance: Chance, inset: float) -> Array:
    depth, width = np.array(example.picture.shape[:2]) / PIXELS_PER_INCH
    return np.array([chance.uniform(inset, width - inset), chance.uniform(inset, depth - inset)])


def base_targets(bases: Array, cells: int) -> Array:
    """Planes: heat, heat's weight, the other planes' weight, offset x and y, log length and width, angle, shape."""
    planes = np.zeros((9, cells, cells), np.float32)
    planes[1] = 1
    along = (np.arange(cells, dtype=np.float32) + 0.5) * BASE_CELL
    for x, y, length, width, angle, shape, in_view, is_exact in bases.tolist():
        dx, dy = x - along[None, :], y - along[:, None]
        closeness = np.exp(-(dx**2 + dy**2) / (2 * (0.09 + 0.07 * math.sqrt(length * width)) ** 2))
        if in_view < SURELY_IN_VIEW or not (min(x, y) > 0.1 and max(x, y) < cells * BASE_CELL - 0.1):
            if in_view > SURELY_HIDDEN:
                planes[1][closeness > 0.03] = 0
            continue
        closeness /= closeness.max()
        rows, columns = np.nonzero((closeness > planes[0]) & (closeness > 0.25))
        np.maximum(planes[0], closeness, out=planes[0])
        weight = closeness[rows, columns]
        planes[2:5, rows, columns] = is_exact * weight / max(1, weight.sum()), dx[0, columns], dy[rows, 0]
        planes[5:, rows, columns] = np.array([math.log(length), math.log(width), angle, shape])[:, None]
    return planes


def base_spot(example: Example, chance: Chance) -> Array:
    if len(example.bases) and chance.happens(0.5):
        # Large bases are few, and need more looks than their share.
        return np.asarray(chance.choices(example.bases, example.bases[:, 2].tolist())[0][:2])
    if len(example.distractors) and chance.happens(0.75):
        return np.asarray(chance.choice(example.distractors))
    spots = [_anywhere(example, chance, 3) for _ in range(8)]
    return next((spot for spot in spots if example.is_labelled(spot)), spots[0])


def base_crop(
    example: Example, spot: Array, chance: Chance, cutouts: Collection | None = None, side: float = 9.6
) -> Crop:
    window = _window(chance, spot + chance.arrays.uniform(-2, 2, 2), side, 1.22 if example.by_eye else 1.1)
    bases = np.column_stack([example.bases, np.full(len(example.bases), not example.by_eye)])
    heading = np.column_stack([np.cos(bases[:, 4]), np.sin(bases[:, 4])]) @ window.turning.T
    bases[:, :2], bases[:, 4] = window.to_crop(bases[:, :2]), np.arctan2(heading[:, 1], heading[:, 0])
    bases[:, 2:4] *= np.hypot(*window.turning[0])
    bases = bases[np.abs(bases[:, :2] - side / 2).max(1) < side / 2 + 0.6]
    resampling = chance.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC])
    picture = window.cut(example.picture, PIXELS_PER_INCH, PIXELS_PER_INCH, resampling, UNSEEN)
    unlabelled = window.cut(example.unlabelled, AREA_PIXELS_PER_INCH, 1 / BASE_CELL, cv2.INTER_NEAREST, (0,))
    if cutouts and chance.happens(PASTED_PHOTOS if example.by_eye else PASTED_RENDERS):
        collage = Collage(
            picture, bases, unlabelled, np.append(window.to_crop(example.eye[:2]), example.eye[2]), chance
        )
        collage.fill(cutouts)
        picture, bases = collage.finish()
    picture = degrade(picture, chance, PIXELS_PER_INCH, bases[:, :3] * [1, 1, 0.5] * PIXELS_PER_INCH, keep_hues=False)
    cells = round(side / BASE_CELL)
    targets = base_targets(bases, cells)
    targets[1][(unlabelled > 0) & (targets[0] < 0.25)] = 0
    return Crop(picture, window.lean(example.eye, chance, cells), targets, example, window)


def area_spot(example: Example, chance: Chance) -> Array:
    anywhere = _anywhere(example, chance, 8)
    hulls = np.argwhere(example.areas[::10, ::10, 2])[:, ::-1] * 10 / AREA_PIXELS_PER_INCH
    if len(hulls) and chance.happens(0.35):
        return np.asarray(0.6 * chance.choice(hulls) + 0.4 * anywhere)
    return anywhere


def area_crop(example: Example, spot: Array, chance: Chance, side: float = 19.2) -> Crop:
    """Target planes: terrain kind, terrain height, hull, arm, standing height, terrain edge, hull edge."""
    window, density = _window(chance, spot, side, 1.15), AREA_PIXELS_PER_INCH
    halved = cv2.resize(example.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    picture = window.cut(halved, density, density, cv2.INTER_CUBIC, UNSEEN)
    picture = degrade(picture, chance, density, np.zeros((0, 3)), keep_hues=chance.happens(0.7))
    planes = [window.cut(plane, density, density / 2, cv2.INTER_NEAREST, (0,)) for plane in cv2.split(example.areas)]
    near = np.ones((3, 3), np.uint8)
    edges = [cv2.morphologyEx(planes[index], cv2.MORPH_GRADIENT, near) > 0 for index in (1, 2)]
    targets = np.stack(planes + edges).astype(np.float32)
    # Ranges are measured to hulls, so their border cells hold the share that is covered.
    hulls = window.cut(example.areas[..., 2].astype(np.float32), density, density, cv2.INTER_LINEAR, (0,))
    targets[2] = cv2.resize(hulls, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    targets[[1, 4]] *= np.hypot(*window.turning[0]) / HEIGHT_STEPS_PER_INCH
    return Crop(picture, window.lean(example.eye, chance, len(picture) // 4), targets, example, window)

"""Stands cut-out units and decoys on a crop, close-packed, leaning as things do there, with shadows."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array
from scenes.scene import MM_PER_INCH, SHAPES

from .cutout import DENSITY, Cutout, laid_over
from .floors import with_floor
from .standing import is_clear_of
from .units import Collection

LEAST_SHOWING = 0.25
"""A base of which less shows is neither rewarded nor punished."""
BARELY_IN_VIEW = 0.2
WITH_FLOOR = 0.4
"""The share of collages that get an upper floor, if there is room."""


@dataclass
class Placed:
    cutout: Cutout
    at: Array
    scale: float

    @property
    def reach(self) -> float:
        size = self.cutout.drawn_base
        return self.scale * ((size.length_mm + size.width_mm) / 4 / MM_PER_INCH if size else self.cutout.radius)


class Collage:
    """Places are inches from the crop's top-left corner. `eye` is the camera's."""

    def __init__(self, picture: Array, bases: Array, unlabelled: Array, eye: Array, chance: Chance) -> None:
        self._picture, self._bases, self._unlabelled, self._eye, self._chance = picture, bases, unlabelled, eye, chance
        self._side = len(picture) / PIXELS_PER_INCH
        self._placed: list[Placed] = []

    def _lean_at(self, at: Array) -> Array:
        return np.asarray((at - self._eye[:2]) / self._eye[2])

    def _has_room(self, new: Placed) -> bool:
        (x, y), reach = new.at.tolist(), new.reach
        if min(x, y) < 0 or max(x, y) >= self._side:
            return False
        if any(math.hypot(x - other.at[0], y - other.at[1]) < 0.98 * (reach + other.reach) for other in self._placed):
            return False
        cells = len(self._unlabelled) / self._side
        is_labelled = not self._unlabelled[int(y * cells), int(x * cells)]
        return is_labelled and is_clear_of(self._bases, self._lean_at(new.at), new.at, reach)

    def _stand(self, poses: list[Cutout], count: int, scale: float, start: Array | None = None) -> None:
        """Each stands beside an earlier one. The first often stands beside another unit, as in a fight."""
        chance, first = self._chance, len(self._placed)
        looseness = chance.choice([0.02, 0.02, 0.15, 0.4, 1.2])
        for _ in range(3 * count + 3 if poses else 0):
            new = Placed(chance.choice(poses), chance.arrays.uniform(1, self._side - 1, 2), scale)
            beside = self._placed[first:] or (self._placed if chance.happens(0.5) else [])
            if beside:
                other, turn = chance.choice(beside), chance.turn()
                apart = other.reach + new.reach + chance.uniform(0, looseness)
                new.at = other.at + apart * np.array([math.cos(turn), math.sin(turn)])
            elif start is not None:
                new.at = start + chance.arrays.normal(0, 0.7, 2)
            if self._has_room(new):
                self._placed.append(new)
            if len(self._placed) == first + count:
                return

    def _lay_floor(self) -> Array | None:
        centre, reach = self._chance.arrays.uniform(2, self._side - 2, 2), self._chance.uniform(2.5, 4.5)
        if not is_clear_of(self._bases, self._lean_at(centre), centre, 0.9 * reach):
            return None
        self._picture = with_floor(self._picture, centre, reach, self._chance)
        return centre

    def fill(self, collection: Collection) -> None:
        chance, lean = self._chance, float(np.hypot(*self._lean_at(np.full(2, self._side / 2))))
        floor = self._lay_floor() if chance.happens(WITH_FLOOR) else None
        for _ in range(chance.randint(1, 2)):
            poses = collection.unit(lean, chance)
            most = max(1, min(14, round(4.5 / poses[0].radius ** 2)))
            scale = 1 if poses[0].drawn_base else chance.scale(0.87, 1.3)
            self._stand(poses, chance.randint(1, most), scale, floor)
        # Decoys have the same cut edges and shadows, so that those say nothing.
        for _ in range(chance.randint(1, 4)):
            self._stand(collection.decoy(lean, chance), chance.choice([1, 1, 1, 3]), chance.scale(0.75, 1.3))

    def _shaded(self, opacity: Array) -> Array:
        chance, size = self._chance, opacity.shape[::-1]
        shift = np.column_stack([np.eye(2), chance.arrays.normal(0, 3, 2)])
        cast = cv2.blur(cv2.warpAffine(opacity, shift, size), (chance.choice([3, 7, 11]),) * 2)
        shadow = cv2.addWeighted(cast, chance.uniform(0, 0.45), cv2.blur(opacity, (5, 5)), chance.uniform(0.1, 0.5), 0)
        return np.asarray(cv2.multiply(self._picture, cv2.merge([255 - shadow] * 3), scale=1 / 255))

    def _turning(self, placed: Placed) -> Array:
        """From a cut-out's pixels to the crop's."""
        x, y = self._lean_at(placed.at).tolist()
        turn = math.atan2(x, -y) + self._chance.about(0.12 + 0.03 / (math.hypot(x, y) ** 2 + 0.01))
        turning = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
        return np.asarray(turning * [self._chance.choice([-1, 1]), 1] * placed.scale * PIXELS_PER_INCH / DENSITY)

    def finish(self) -> tuple[Array, Array]:
        """The picture, and all its bases: rows as in `Example`, with a last column of 1 where the size is exact."""
        layer, owners = np.zeros((*self._picture.shape[:2], 4), np.uint8), np.zeros(self._picture.shape[:2], np.uint8)
        rows, numbers = self._bases.tolist(), [0] * len(self._bases)
        self._placed.sort(key=lambda placed: -math.dist(placed.at, self._eye[:2]))
        for number, placed in enumerate(self._placed, 1):
            cutout, turning = placed.cutout, self._turning(placed)
            if laid := cutout.lay_on(layer, placed.at * PIXELS_PER_INCH - 0.5, turning):
                owners[laid[0]][laid[1] > 127] = number
            if cutout.is_miniature:
                rows.append(_row(placed, turning))
                numbers.append(number)
        bases = np.array(rows, np.float32).reshape(-1, 8)
        showing = (_owners_round(bases, owners) == np.array(numbers)[:, None]).mean(1)
        bases[showing < LEAST_SHOWING, 6] = np.minimum(bases[showing < LEAST_SHOWING, 6], BARELY_IN_VIEW)
        # One light falls on both the table and what stands on it.
        light = np.array(cv2.mean(self._picture)[:3]) + 20
        light = (light / light.mean()) ** 0.2 * (light.mean() / 140) ** 0.3
        return laid_over(self._shaded(layer[..., 3].copy()), cv2.multiply(layer, (*light.tolist(), 1))), bases


def _row(placed: Placed, turning: Array) -> list[float]:
    cutout, size = placed.cutout, placed.cutout.drawn_base
    if size is None:
        return [*placed.at, 2 * placed.reach, 2 * placed.reach, 0, 0, 1, 0]
    x, y = turning @ [math.cos(cutout.angle), math.sin(cutout.angle)]
    sides = (size.length_mm / MM_PER_INCH, size.width_mm / MM_PER_INCH)
    return [*placed.at, *sides, math.atan2(y, x), SHAPES.index(size.shape), 1, 1]


def _owners_round(bases: Array, owners: Array) -> Array:
    turns = np.linspace(0, math.tau, 12, endpoint=False)
    ring = bases[:, None, :2] + 0.35 * bases[:, None, 3:4] * np.column_stack([np.cos(turns), np.sin(turns)])
    pixels = np.clip(ring * PIXELS_PER_INCH, 0, len(owners) - 1).astype(int)
    return np.asarray(owners[pixels[..., 1], pixels[..., 0]])

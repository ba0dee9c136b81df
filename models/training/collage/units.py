"""Makes up units from cut-outs: a few poses from one photo, repainted alike."""

import math
from dataclasses import replace

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.mesh import Array
from scenes.miniatures import WITH_MONSTERS
from scenes.scene import MM_PER_INCH

from .cutout import Cutout
from .rebasing import rebased

POSES = 3
REBASED = 0.4
"""The share of units."""
MOST_ENLARGED = 2.2


def _repainting(chance: Chance) -> Array:
    """A matrix for a cut-out's four planes, which turns hues about grey."""
    turn = chance.turn() if chance.happens(0.6) else 0
    saturation = chance.scale(0.45, 1.4)
    hues = cv2.Rodrigues(np.full(3, turn / math.sqrt(3)))[0]
    matrix = np.eye(4)
    matrix[:3, :3] = (saturation * hues + (1 - saturation) / 3) * chance.scale(0.65, 1.4)
    return matrix


class Collection:
    def __init__(self, by_photo: list[list[Cutout]]) -> None:
        self._armies = [army for cutouts in by_photo if (army := [one for one in cutouts if one.is_miniature])]
        if not self._armies:
            raise ValueError("no miniature could be cut out of these photos: train without --paste")
        self._miniatures = [one for army in self._armies for one in army]
        self._army_of = {id(one): army for army in self._armies for one in army}
        # A horde counts for more than a lone figure, but is mostly the same thing over again.
        self._weights = [one.radius / math.sqrt(len(army)) for army in self._armies for one in army]
        self._crew = [one for one in self._miniatures if one.radius < 0.7]
        self._decoys = [one for cutouts in by_photo for one in cutouts if not one.is_miniature]

    def unit(self, lean: float, chance: Chance) -> list[Cutout]:
        size = chance.weighted(WITH_MONSTERS) if chance.happens(REBASED) else None
        radius = size.width_mm / MM_PER_INCH / 2 if size else 0
        options = chance.choices(self._miniatures, self._weights, k=30)
        fitting = (one for one in options if not size or 0.6 < radius / one.radius < MOST_ENLARGED)
        leader = next(fitting, max(options, key=lambda one: one.radius))
        alike = [one for one in self._army_of[id(leader)] if abs(one.radius - leader.radius) < 0.05]
        poses = chance.sample(alike, min(len(alike), 1 if radius > 1.3 else POSES))
        poses = [pose.leaning(lean * chance.scale(0.8, 1.3)) for pose in poses]
        if size:
            seed = chance.getrandbits(32)
            poses = [rebased(pose, size, self._crew, Chance(seed)) for pose in poses]
        return self._repainted(poses, chance)

    def decoy(self, lean: float, chance: Chance) -> list[Cutout]:
        return self._repainted([chance.choice(self._decoys).leaning(lean)], chance) if self._decoys else []

    @staticmethod
    def _repainted(poses: list[Cutout], chance: Chance) -> list[Cutout]:
        matrix = _repainting(chance)
        return [replace(pose, picture=cv2.transform(pose.picture, matrix)) for pose in poses]

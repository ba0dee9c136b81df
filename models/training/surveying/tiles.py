"""Turned, scaled and degraded squares of tables, with the backbone's features, which are slow to make."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import torch

from learning.crops import UNSEEN, Window
from learning.degrade import degrade
from scenes.chance import Chance
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array
from scenes.scene import TERRAIN_KINDS
from scenes.stored import Stored
from scenes.storeys import Storeys

from .backbone import PIXELS_PER_TOKEN, TILE, Backbone
from .tabletops import RENDERED, Piece, Tabletop, filled, hull_of

SIDE = TILE * PIXELS_PER_TOKEN / PIXELS_PER_INCH
CELLS = 2 * TILE
CELLS_PER_INCH = CELLS / SIDE
HULL, OUTLINE, SILHOUETTE, CORE = range(4)
GROWN = 0.2
"""Inches added round every outline, so that a wall is a cell thick. The app takes them off again."""


@dataclass
class Tile(Stored):
    """Positions are inches from the tile's top-left corner. Planes are CELLS square, 0 to 255."""

    features: Array
    picture: Array
    """At half size."""
    eye: Array
    planes: Array
    """Labelled; a model; perhaps a model."""
    masks: Array
    """For each piece: its convex hull, its outline, its silhouette and its core."""
    pieces: Array
    """Rows of height, the share of it in the tile, a tap's x and y or NaN, and a rank for each kind (0 for wrong)."""
    built: Array
    """The pieces whose walls and floors are known."""
    corners: Array
    """The ends of their walls and the corners of their floors: rows of x, y, height, piece, part, and 1 for a floor."""

    def storeys_of(self, piece: int) -> Storeys:
        storeys, own = Storeys(), self.corners[self.corners[:, 3] == piece]
        for rows in (own[own[:, 4] == part] for part in np.unique(own[:, 4])):
            (storeys.floors if rows[0, 5] else storeys.walls).append((rows[:, :2], float(rows[0, 2])))
        return storeys


def spot_on(table: Tabletop, chance: Chance) -> Array:
    labelled = np.argwhere(table.labelled[::10, ::10])[:, ::-1] * 10 / PIXELS_PER_INCH
    pull = 0.9 if table.source == RENDERED else 0.4
    return np.asarray((1 - pull) * chance.choice(labelled) + pull * labelled.mean(0))


def _window(table: Tabletop, centre: Array, chance: Chance) -> Window:
    """The app turns a table so that the camera is below it in the picture, and things stand upright."""
    x, y = table.eye[:2] - centre
    upright = math.atan2(x, y) + chance.gauss(0, 0.35)
    turn = chance.turn() if chance.happens(0.1) or math.hypot(x, y) < 0.3 * table.eye[2] else upright
    turning = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    squeeze = chance.scale(0.92, 1.08)
    zoom = chance.scale(0.9, 1.3) if table.source == RENDERED else chance.scale(0.72, 1.45)
    return Window(centre, np.diag([chance.choice([-1, 1]) * squeeze, 1 / squeeze]) @ turning * zoom, SIDE)


def _cells(plane: Array) -> Array:
    return np.asarray(cv2.resize(plane.astype(np.uint8) * 255, (CELLS, CELLS), interpolation=cv2.INTER_AREA))


def _core(hull: Array) -> Array:
    """Highest in the middle of the piece, even of a long one."""
    depth = cv2.distanceTransform(np.pad(hull, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(depth > 0.5 * depth.max())


def _labels(piece: Piece, window: Window, shape: tuple[int, ...], zoom: float) -> tuple[Array, Array] | None:
    outline = window.to_crop(piece.outline)
    hull = filled(shape, hull_of(outline), GROWN)
    whole = cv2.contourArea(hull_of(outline)) + GROWN * cv2.arcLength(hull_of(outline), True)
    if hull.sum() < 100:
        return None
    silhouette = window.cut(piece.silhouette, PIXELS_PER_INCH, PIXELS_PER_INCH, cv2.INTER_NEAREST, (0,))
    masks = np.stack([_cells(mask) for mask in (hull, filled(shape, outline, GROWN), silhouette, _core(hull))])
    tap = np.full(2, np.nan) if piece.tap is None else window.to_crop(piece.tap)
    ranks = [piece.kinds.index(kind) + 1 if kind in piece.kinds else 0 for kind in range(len(TERRAIN_KINDS))]
    return masks, np.array([piece.height * zoom, hull.sum() / PIXELS_PER_INCH**2 / whole, *tap, *ranks], np.float32)


def _corners(piece: int, storeys: Storeys) -> list[list[float]]:
    parts = enumerate([*storeys.walls, *storeys.floors])
    return [[*at, top, piece, part, part >= len(storeys.walls)] for part, (points, top) in parts for at in points]


def cut_tile(table: Tabletop, centre: Array, chance: Chance, backbone: Backbone) -> Tile:
    window, density = _window(table, centre, chance), PIXELS_PER_INCH
    zoom = math.sqrt(abs(np.linalg.det(window.turning)))
    picture = window.cut(table.picture, density, density, cv2.INTER_LINEAR, UNSEEN)
    if chance.happens(0.75):
        unseen = (picture == UNSEEN).all(2, keepdims=True)
        picture = np.where(unseen, picture, degrade(picture, chance, density, np.zeros((0, 3)), chance.happens(0.6)))
    labelled, models = (
        window.cut(one, density, density, cv2.INTER_NEAREST, (0,)) for one in (table.labelled, table.models)
    )
    shown = [(piece, label) for piece in table.pieces if (label := _labels(piece, window, picture.shape, zoom))]
    labels = [label for _, label in shown]
    built = {n: piece.storeys.moved(window.to_crop, zoom) for n, (piece, _) in enumerate(shown) if piece.storeys}
    return Tile(
        backbone(torch.from_numpy(picture).permute(2, 0, 1)[None].float()).half().numpy(),
        cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        np.array([*window.to_crop(table.eye[:2]), table.eye[2] * zoom], np.float32),
        np.stack([_cells(labelled), _cells(models == 1), _cells(models == 2)]),
        np.array([masks for masks, _ in labels], np.uint8).reshape(-1, 4, CELLS, CELLS),
        np.array([row for _, row in labels], np.float32).reshape(-1, 4 + len(TERRAIN_KINDS)),
        np.array(list(built), int),
        np.array([row for n, storeys in built.items() for row in _corners(n, storeys)], np.float32).reshape(-1, 6),
    )

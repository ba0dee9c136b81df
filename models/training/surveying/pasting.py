"""Makes new tables from photos: pieces are repainted, and pieces from other photos are stood among them."""

import math
from dataclasses import replace

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array

from .tabletops import Piece, Tabletop, filled, hull_of

LUMA = np.array([0.3, 0.59, 0.11], np.float32)


def _lean(table: Tabletop, at: Array) -> Array:
    return np.asarray((at - table.eye[:2]) / table.eye[2])


def _repainted(picture: Array, mask: Array, chance: Chance, mat: Array) -> Array:
    """Terrain comes in any colour, unpainted grey and the mat's own among them."""
    mean = np.array(cv2.mean(picture, mask)[:3], np.float32) + 1
    wanted = chance.choice([255 * np.array(chance.natural()), 255 * np.array(chance.grey(0.15, 0.8)), mat])
    wanted = wanted * np.clip(mean @ LUMA / (wanted @ LUMA + 1), 0.3, 3) ** 0.6
    kept = chance.uniform(0, 0.8)
    mixing = kept * np.eye(3) * (wanted / mean)[:, None] + (1 - kept) * np.outer(wanted, LUMA) / (mean @ LUMA)
    return np.asarray(cv2.transform(picture, mixing))


def _lay(under: Array, over: Array, mask: Array) -> Array:
    share = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 1.2)
    return np.asarray(cv2.blendLinear(over, under, share, 1 - share))


def _mat_colour(table: Tabletop) -> Array:
    return np.asarray(np.median(table.picture[::8, ::8][table.labelled[::8, ::8] > 0], 0))


def repainted(table: Tabletop, chance: Chance) -> Tabletop:
    picture, mat = table.picture, _mat_colour(table)
    for piece in table.pieces:
        if chance.happens(0.4):
            picture = _lay(picture, _repainted(table.picture, piece.silhouette, chance, mat), piece.silhouette)
    return replace(table, picture=picture)


def loose_pieces(tables: list[Tabletop]) -> list[tuple[Tabletop, Piece]]:
    """Those that are seen whole, with nothing in front of them."""

    def is_loose(table: Tabletop, piece: Piece) -> bool:
        area = piece.silhouette.sum()
        hidden = sum((piece.silhouette & other.silhouette).sum() for other in table.pieces if other is not piece)
        footing = filled(table.picture.shape, piece.outline, 0.1)
        at_edge = piece.silhouette[[0, -1]].any() or piece.silhouette[:, [0, -1]].any()
        return bool(area > 200 and hidden < 0.1 * area and table.labelled[footing > 0].mean() > 0.7 and not at_edge)

    return [
        (table, piece)
        for table in tables
        for piece in table.pieces
        if piece.silhouette.any() and is_loose(table, piece)
    ]


def _pasted(table: Tabletop, donor: Tabletop, piece: Piece, at: Array, chance: Chance) -> Tabletop | None:
    """The piece is turned to lean the way that things do at `at`."""
    centre = piece.outline.mean(0)
    was, now = _lean(donor, centre), _lean(table, at)
    if not 0.6 < np.hypot(*was) / np.hypot(*now) < 1.6:
        return None
    size, is_flat = chance.scale(0.7, 1.3), piece.height < 0.6
    along = was / np.hypot(*was)
    turn = chance.turn() if is_flat else math.atan2(now[1], now[0]) - math.atan2(was[1], was[0]) + chance.about(0.08)
    across = np.array([-along[1], along[0]])
    stretch = np.outer(along, along) + chance.choice([-1, 1]) * chance.scale(0.8, 1.25) * np.outer(across, across)
    turning = size * np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]]) @ stretch
    outline, shape = (piece.outline - centre) @ turning.T + at, table.picture.shape
    footing = filled(shape, hull_of(outline)) > 0
    if not footing.any() or table.labelled[footing].mean() < 0.8 or (table.models[footing] > 0).mean() > 0.25:
        return None
    matrix = np.column_stack([turning, (at - turning @ centre) * PIXELS_PER_INCH])
    silhouette = cv2.warpAffine(piece.silhouette, matrix, shape[1::-1], flags=cv2.INTER_NEAREST)
    for other in table.pieces:
        is_covered = (silhouette & other.silhouette).sum() > 0.25 * other.silhouette.sum()
        if is_covered or cv2.intersectConvexConvex(hull_of(outline), hull_of(other.outline))[0] > 0.1:
            return None
    picture = cv2.warpAffine(donor.picture, matrix, shape[1::-1])
    if chance.happens(0.5):
        picture = _repainted(picture, silhouette, chance, _mat_colour(table))
    shift = np.column_stack([np.eye(2), chance.arrays.normal(0, 3 * min(piece.height, 3), 2)])
    shadow = cv2.blur(cv2.warpAffine(silhouette.astype(np.float32), shift, shape[1::-1]), (15, 15))
    shaded = (table.picture * (1 - chance.uniform(0, 0.5) * shadow)[..., None]).astype(np.uint8)
    models = np.where(silhouette > 0, cv2.warpAffine(donor.models, matrix, shape[1::-1], flags=0), table.models)
    taller = size * (1 if is_flat else float(np.hypot(*was) / np.hypot(*now)))
    storeys = piece.storeys and piece.storeys.moved(lambda points: (points - centre) @ turning.T + at, taller)
    tap = None if piece.tap is None else (piece.tap - centre) @ turning.T + at
    pieces = [replace(other, silhouette=other.silhouette & (1 - silhouette), tap=None) for other in table.pieces]
    pieces.append(Piece(outline, piece.kinds, piece.height * taller, silhouette, tap, storeys))
    return replace(table, picture=_lay(shaded, picture, silhouette), pieces=pieces, models=models)


def with_more_pieces(table: Tabletop, loose: list[tuple[Tabletop, Piece]], near: Array, chance: Chance) -> Tabletop:
    wanted = len(table.pieces) + chance.randint(2, 6)
    for _ in range(40):
        if len(table.pieces) < wanted:
            table = _pasted(table, *chance.choice(loose), near + chance.arrays.uniform(-12, 12, 2), chance) or table
    return table

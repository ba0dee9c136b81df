"""Stands rendered ruins on photos of real tables. Their walls are exact, and wear the faces of real ones."""

import copy
from dataclasses import dataclass, replace

import cv2
import numpy as np

from learning.crops import UNSEEN
from scenes.chance import Chance, Colour
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array
from scenes.paints import Paints
from scenes.render import View, random_lighting, render
from scenes.ruins import storeyed_ruin
from scenes.scene import Mat, Scene, Thing
from scenes.stock import TILE, Stock
from scenes.terrain import Workshop

from .tabletops import Piece, Tabletop, filled, hull_of, piece_of, prism, seen_at

SWATCH_INCHES = 8
STAGE = 34
"""Inches along the side of the part that is rendered."""


@dataclass
class Swatch:
    """A real wall's face or floor, as a tiling mix of two colours."""

    pattern: Array
    colours: tuple[Colour, Colour]
    is_floor: bool
    source: str


def _swatch(table: Tabletop, piece: Piece, quad: Array, size: Array, is_floor: bool) -> Swatch | None:
    """`quad` is where a rectangle of `size` inches is seen. It must be on the piece, and not seen edge on."""
    pixels = (np.minimum(size, SWATCH_INCHES) * TILE / SWATCH_INCHES).astype(int)
    if size.min() < 1.2 or cv2.contourArea(quad.astype(np.float32)) < 0.4 * size.prod():
        return None
    flat = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * pixels.astype(np.float32)
    matrix = cv2.getPerspectiveTransform((quad * PIXELS_PER_INCH).astype(np.float32), flat)
    picture, own = (cv2.warpPerspective(one, matrix, pixels.tolist()) for one in (table.picture, piece.silhouette))
    if own.mean() < 0.85 or (picture == UNSEEN).all(2).mean() > 0.02:
        return None
    grey = picture.mean(2)
    low, high = np.percentile(grey, (4, 96))
    dark, light = (tuple((picture[part].mean(0) / 195).clip(0, 1).tolist()) for part in (grey <= low, grey >= high))
    pattern = np.pad((grey - low) / (high - low + 1), [(0, TILE - side) for side in grey.shape], "symmetric")
    return Swatch(pattern.clip(0, 1).astype(np.float32), (dark, light), is_floor, table.source)


def swatches_of(tables: list[Tabletop]) -> list[Swatch]:
    found = []
    for table in tables:
        for piece, storeys in ((piece, piece.storeys) for piece in table.pieces if piece.storeys):
            for foot, height in storeys.walls:
                quad = np.concatenate([foot, seen_at(table.eye, foot[::-1], 0.9 * height)])
                size = np.array([np.hypot(*(foot[1] - foot[0])), 0.9 * height])
                found.append(_swatch(table, piece, quad, size, False))
            for outline, height in storeys.floors:
                box = cv2.boxPoints(cv2.minAreaRect(outline.astype(np.float32)))
                box = (box + outline.mean(0)) / 2
                size = np.hypot(*(box[1:3] - box[:2]).T)
                found.append(_swatch(table, piece, seen_at(table.eye, box, height), size, True))
    return [swatch for swatch in found if swatch]


def _has_room(table: Tabletop, ruin: Thing, taken: Array) -> Array | None:
    """What the ruin may cover in the picture, if it stands on free ground and hides little else."""
    footing = filled(taken.shape, hull_of(ruin.footprint), 0.2) > 0
    if not footing.any() or table.labelled[footing].mean() < 0.85 or taken[footing].mean() > 0.05:
        return None
    cover = prism(taken.shape, table.eye, ruin.footprint, 0.8 * ruin.mesh.top)
    hides = any((cover & other.silhouette).sum() > 0.25 * other.silhouette.sum() for other in table.pieces)
    return None if hides else cover


def with_rendered_ruins(table: Tabletop, swatches: list[Swatch], near: Array, chance: Chance, stock: Stock) -> Tabletop:
    shop = Workshop(chance, Paints(chance, 0.3), copy.copy(stock), chance.uniform(0.3, 1))
    shop.stock.patterns = np.concatenate([stock.patterns, *(swatch.pattern[None] for swatch in swatches)])
    worn = [
        shop.paints.mix(*swatch.colours, range(index, index + 1), SWATCH_INCHES * chance.uniform(1, 1.5))
        for index, swatch in enumerate(swatches, len(stock.patterns))
    ]
    faces, decks = ([m for m, one in zip(worn, swatches, strict=True) if one.is_floor == own] for own in (False, True))
    taken, ruins = np.zeros_like(table.labelled), list[Thing]()
    for piece in table.pieces:
        taken |= piece.silhouette
    for _ in range(6):
        own = [chance.choice(faces)] if faces and chance.happens(0.75) else []
        ruin = storeyed_ruin(shop, own, decks, 0.3 * table.eye[2])
        for x, y in near + chance.arrays.uniform(-10, 10, (12, 2)):
            placed = replace(ruin, at=(x, y, 0), angle=chance.turn())
            if (cover := _has_room(table, placed, taken)) is not None:
                taken |= cover
                ruins.append(placed)
                break
    return _rendered_on(table, ruins, near, shop) if ruins else table


def _rendered_on(table: Tabletop, ruins: list[Thing], near: Array, shop: Workshop) -> Tabletop:
    corner = np.maximum(0, np.round(near - STAGE / 2)).astype(int)
    part = tuple(slice(start, start + STAGE * PIXELS_PER_INCH) for start in corner[::-1] * PIXELS_PER_INCH)
    ground = table.picture[part]
    things = [replace(ruin, at=(ruin.at[0] - corner[0], ruin.at[1] - corner[1], 0)) for ruin in ruins]
    depth, width = np.array(ground.shape[:2]) / PIXELS_PER_INCH
    scene = Scene(width, depth, shop.paints, Mat(ground, PIXELS_PER_INCH, 0), things)
    view = View((table.eye[0] - corner[0], table.eye[1] - corner[1], table.eye[2]), 0, 2 * PIXELS_PER_INCH)
    rendering = render(scene, view, random_lighting(shop.chance), shop.stock)
    soft = cv2.GaussianBlur(rendering.picture, (0, 0), shop.chance.uniform(0.3, 1.4))
    picture, owner = table.picture.copy(), np.full(table.labelled.shape, -1)
    is_seen = (ground != UNSEEN).any(2)
    picture[part] = np.where(
        is_seen[..., None], cv2.resize(soft, ground.shape[1::-1], interpolation=cv2.INTER_AREA), ground
    )
    owner[part] = np.where(is_seen, rendering.owner[::2, ::2], -1)
    clear = (owner < 0).astype(np.uint8)
    pieces = [replace(other, silhouette=other.silhouette & clear, tap=None) for other in table.pieces]
    pieces += [piece_of(ruin, 0, (owner == index).astype(np.uint8)) for index, ruin in enumerate(ruins)]
    return replace(table, picture=picture, pieces=pieces, models=table.models * clear)

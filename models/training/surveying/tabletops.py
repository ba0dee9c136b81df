"""Whole tables with their pieces told apart, from photos and from the generator."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from learning.crops import UNSEEN
from learning.exports import Json, kinds_of, rectify, source_of
from scenes.chance import Chance
from scenes.examples import PIXELS_PER_INCH, TABLE_SIDE
from scenes.layout import random_scene
from scenes.mesh import Array
from scenes.render import View, random_lighting, render
from scenes.scene import MM_PER_INCH, TERRAIN_KINDS, Thing
from scenes.stock import Stock
from scenes.storeys import Storeys

MARGIN = 4
"""Tall pieces lean far out over the table's edge."""
RENDERED = "rendered"


@dataclass
class Piece:
    outline: Array
    kinds: list[int]
    """Indices in TERRAIN_KINDS, the likeliest first."""
    height: float
    silhouette: Array
    """1 where the picture shows the piece."""
    tap: Array | None = None
    storeys: Storeys | None = None
    """None where they are not labelled."""


@dataclass
class Tabletop:
    """Positions are inches from the picture's top-left corner. Planes are the size of the picture."""

    picture: Array
    eye: Array
    pieces: list[Piece]
    labelled: Array
    """1 where every piece is listed."""
    models: Array
    """1 on bases and hulls, 2 where there may be some that are not listed."""
    source: str


def filled(shape: tuple[int, ...], outline: Array, grown: float = 0) -> Array:
    plane, corners = np.zeros(shape[:2], np.uint8), [np.round(outline * PIXELS_PER_INCH - 0.5).astype(np.int32)]
    cv2.fillPoly(plane, corners, 1)
    if grown:
        cv2.polylines(plane, corners, True, 1, round(2 * grown * PIXELS_PER_INCH))
    return plane


def hull_of(points: Array) -> Array:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0])


def seen_at(eye: Array, points: Array, height: float) -> Array:
    """Where points at a height appear on the table's plane."""
    return np.asarray(eye[:2] + (points - eye[:2]) * eye[2] / (eye[2] - min(height, 0.6 * eye[2])))


def prism(shape: tuple[int, ...], eye: Array, outline: Array, height: float) -> Array:
    """All that a piece could cover in the picture: its outline, swept up to its height."""
    plane = np.zeros(shape[:2], np.uint8)
    for level in np.linspace(0, height, 2 + round(6 * height)):
        plane |= filled(shape, seen_at(eye, outline, level), 0.1)
    return plane


def _disc(plane: Array, centre: Array, radius: float, value: int) -> None:
    x, y = np.round((np.asarray(centre) + MARGIN) * PIXELS_PER_INCH).astype(int).tolist()
    cv2.circle(plane, (x, y), round(radius * PIXELS_PER_INCH), value, -1)


def _storeys_of(piece: Json) -> Storeys | None:
    if "walls" not in piece:
        return None
    walls = [(np.array([wall["from"], wall["to"]], float), wall["height"]) for wall in piece["walls"]]
    floors = [(np.array(floor["outline"], float), floor["height"]) for floor in piece.get("floors", [])]
    return Storeys(walls, floors).moved(lambda points: points + MARGIN)


def from_photo(photo: Array, setup: Json, truth: Json) -> Tabletop:
    """Silhouettes are whole prisms, until `silhouettes.py` has trimmed them."""
    picture, view = rectify(photo, setup, MARGIN)
    eye, shape, (width, depth) = np.add(view.eye, (MARGIN, MARGIN, 0)), picture.shape, setup["table"].values()
    labelled = filled(shape, np.array(truth.get("area", [[0, 0], [width, 0], [width, depth], [0, depth]])) + MARGIN)
    for outline in truth.get("unsure", []):
        labelled &= 1 - filled(shape, np.array(outline) + MARGIN, 0.4)
    pixels, inches = (np.array([point[key] for point in setup["points"]], float) for key in ("pixel", "inches"))
    to_table, pieces = cv2.findHomography(pixels, inches + MARGIN)[0], []
    for piece in truth.get("terrain", []):
        outline = np.array(piece["outline"], float) + MARGIN
        # Paved ground is too rare to learn, and looks like any other flat piece.
        kinds = [TERRAIN_KINDS.index("rough" if kind == "paved" else kind) for kind in kinds_of(piece)]
        tap = cv2.perspectiveTransform(np.array([[piece["tap"]]], float), to_table)[0, 0] if "tap" in piece else None
        height, storeys = piece["height"], _storeys_of(piece)
        tallest = max([height, *(top for _, top in (storeys.walls if storeys else []))])
        pieces.append(Piece(outline, kinds, height, prism(shape, eye, outline, tallest), tap, storeys))
    models = np.zeros(shape[:2], np.uint8)
    for spot in truth.get("ignore", []):
        _disc(models, spot["center"], spot["radius"], 2)
    for footprint in (model["footprint"] for model in truth["models"]):
        if "points" in footprint:
            models[filled(shape, np.array(footprint["points"]) + MARGIN) > 0] = 1
        else:
            _disc(
                models, footprint["center"], footprint.get("diameterMm", footprint.get("widthMm")) / 2 / MM_PER_INCH, 1
            )
    labelled &= (picture != UNSEEN).any(2)
    return Tabletop(picture, eye, pieces, labelled, models, source_of(truth))


def piece_of(thing: Thing, margin: float, silhouette: Array) -> Piece:
    storeys = thing.placed_storeys and thing.placed_storeys.moved(lambda points: points + margin)
    return Piece(thing.footprint + margin, [TERRAIN_KINDS.index(thing.kind)], thing.mesh.top, silhouette, None, storeys)


def rendered(seed: int, stock: Stock) -> Tabletop:
    """Most are seen from above, as a fixed camera sees a table and few photos do."""
    chance = Chance(seed)
    count = chance.choice([0, 25, 50, 80])
    scene = random_scene(chance, stock, TABLE_SIDE, TABLE_SIDE, count, 4, False, MARGIN, storeyed=9)
    height, heading = chance.scale(26, 70), chance.turn()
    off_centre = height * chance.weighted({chance.uniform(0, 0.45): 7, chance.uniform(0.45, 0.9): 3})
    eye = (TABLE_SIDE / 2 + off_centre * math.cos(heading), TABLE_SIDE / 2 + off_centre * math.sin(heading), height)
    view = View(eye, MARGIN, 2 * PIXELS_PER_INCH)
    rendering = render(scene, view, random_lighting(chance), stock)
    picture = cv2.resize(rendering.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    owner, shape = rendering.owner[::2, ::2], picture.shape
    labelled, models, pieces = np.ones(shape[:2], np.uint8), np.zeros(shape[:2], np.uint8), []
    for index, thing in enumerate(scene.things):
        outline, silhouette = thing.footprint + MARGIN, (owner == index).astype(np.uint8)
        if thing.kind in TERRAIN_KINDS:
            pieces.append(piece_of(thing, MARGIN, silhouette))
        elif thing.is_model:
            models |= filled(shape, view.apparent(thing.footprint, thing.at[2]) + MARGIN)
        elif thing.mesh.top > 0.8 and np.ptp(thing.outline, axis=0).max() > 1.2:
            # The generator's crates and statues are clutter, but players call some of them terrain.
            labelled &= 1 - (silhouette | filled(shape, outline, 0.3))
    return Tabletop(picture, np.add(eye, (MARGIN, MARGIN, 0)), pieces, labelled, models, RENDERED)

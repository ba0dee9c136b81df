"""Training examples: rectified pictures with labels, and how they are stored."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from .chance import Chance
from .layout import random_scene
from .mesh import Array, place
from .miniatures import WITH_MONSTERS
from .render import Rendering, View, random_lighting, render
from .scene import MM_PER_INCH, SHAPES, TERRAIN_KINDS, Scene, Thing
from .stock import Stock
from .stored import Stored

PIXELS_PER_INCH = 20
AREA_PIXELS_PER_INCH = 10
HEIGHT_STEPS_PER_INCH = 20
TABLE_SIDE = 32
MARGIN = 2
STEEPEST_LEAN = 1.6
"""At the far edge of a photo that is taken by hand."""
FIRST_HELD_OUT_SEED = 1_000_000_000
"""Training stays below this seed; the demo, the fixtures and validation stay at or above it."""


@dataclass
class Example(Stored):
    """Positions are inches from the picture's top-left corner, where things appear rather than where they are."""

    picture: Array
    eye: Array
    bases: Array
    """Rows of x, y, length, width, angle, index in SHAPES, and the share of the rim that scenery leaves in view."""
    areas: Array
    """Byte planes: terrain kind (0 for none), terrain height, hull, arm, and the height that models stand at."""
    distractors: Array
    """Points on things that are not bases, where crops are worth taking."""
    unlabelled: Array = field(default_factory=lambda: np.zeros((1, 1), np.uint8))
    """1 where there may be bases that `bases` does not list, on the grid of `areas`."""
    by_eye: Array = field(default_factory=lambda: np.array(False))
    """Labels made by eye show where bases are, but are too rough to teach their sizes or errors."""

    def is_labelled(self, spot: Array) -> bool:
        x, y = np.clip(spot * AREA_PIXELS_PER_INCH, 0, np.array(self.unlabelled.shape[::-1]) - 1).astype(int)
        return not self.unlabelled[y, x]

    def lean_at(self, spot: Array) -> Array:
        return np.asarray((spot - self.eye[:2]) / self.eye[2])


def rim_owners(model: Thing, view: View, rendering: Rendering) -> Array:
    """The thing seen at each of several points just inside a model's rim."""
    ends = np.roll(model.outline, 1, 0)
    steps = np.linspace(0, 1, max(1, 32 // len(model.outline)), endpoint=False)
    rim = np.concatenate([model.outline + (ends - model.outline) * step for step in steps]) * 0.9
    pixels = np.round(view.pixels(view.apparent(place(rim, model.at, model.angle), model.at[2] + 0.1))).astype(int)
    x, y = np.clip(pixels, 0, np.array(rendering.owner.shape[::-1]) - 1).T
    return np.asarray(rendering.owner[y, x])


def fill_area(plane: Array, outline: Array, value: float) -> None:
    # Filling includes the boundary pixels, so draw at four times the size and sample that.
    fine = np.zeros((plane.shape[0] * 4, plane.shape[1] * 4), np.uint8)
    cv2.fillPoly(fine, [np.round(outline * AREA_PIXELS_PER_INCH * 4).astype(np.int32)], 1)
    plane[fine[2::4, 2::4] > 0] = min(255, value)


def _areas(scene: Scene, view: View, rendering: Rendering) -> Array:
    step = round(view.pixels_per_inch / AREA_PIXELS_PER_INCH)
    owner, height = (plane[step // 2 :: step, step // 2 :: step] for plane in (rendering.owner, rendering.height))
    kind, tallness, hull, arm, standing = planes = np.zeros((5, *owner.shape), np.uint8)
    for index, thing in enumerate(scene.things):
        if thing.kind in TERRAIN_KINDS:
            fill_area(kind, thing.footprint + view.margin, TERRAIN_KINDS.index(thing.kind) + 1)
            fill_area(tallness, thing.footprint + view.margin, thing.mesh.top * HEIGHT_STEPS_PER_INCH)
            for outline, level in thing.floors:
                if level is not None:
                    seen_at = view.apparent(place(outline, thing.at, thing.angle), level)
                    fill_area(standing, seen_at + view.margin, round(level * HEIGHT_STEPS_PER_INCH))
            if thing.kind in ("hill", "building"):
                standing[owner == index] = height[owner == index] * HEIGHT_STEPS_PER_INCH
        elif thing.kind == "hull":
            fill_area(hull, thing.footprint + view.margin, 1)
        elif thing.kind == "arm":
            arm[owner == index] = 1
    return np.ascontiguousarray(planes.transpose(1, 2, 0))


def _bases(scene: Scene, view: View, rendering: Rendering) -> Array:
    is_base = np.array([thing.kind == "base" for thing in scene.things] + [True])
    rows = []
    for model in scene.things:
        if model.size:
            x, y = view.apparent(np.array(model.at[:2]), model.at[2]) + view.margin
            scale = view.eye[2] / (view.eye[2] - model.at[2]) / MM_PER_INCH
            in_view = is_base[rim_owners(model, view, rendering)].mean()
            size = (model.size.length_mm * scale, model.size.width_mm * scale)
            rows.append((x, y, *size, model.angle, SHAPES.index(model.size.shape), in_view))
    return np.array(rows, np.float32).reshape(-1, 7)


def random_example(seed: int, stock: Stock) -> Example:
    chance = Chance(seed)
    models = chance.choice([30, 60, 90, 120])
    scene = random_scene(chance, stock, TABLE_SIDE, TABLE_SIDE, models, 8, chance.happens(0.4), MARGIN, WITH_MONSTERS)
    height, heading = chance.scale(19, 75), chance.turn()
    off_centre = height * chance.weighted({chance.uniform(0, 0.5): 6, chance.uniform(0.5, 1.3): 5})
    off_centre = min(off_centre, STEEPEST_LEAN * height - TABLE_SIDE / 2)
    eye = (TABLE_SIDE / 2 + off_centre * math.cos(heading), TABLE_SIDE / 2 + off_centre * math.sin(heading), height)
    view = View(eye, MARGIN, 2 * PIXELS_PER_INCH)
    rendering = render(scene, view, random_lighting(chance), stock)
    others = [thing for thing in scene.things if thing.kind != "base"]
    return Example(
        cv2.resize(rendering.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        np.add(eye, (MARGIN, MARGIN, 0)),
        _bases(scene, view, rendering),
        _areas(scene, view, rendering),
        np.array([view.apparent(np.array(thing.at[:2]), thing.mesh.top / 2) + MARGIN for thing in others]),
    )


def generate(folder: Path, seeds: range, stock: Stock) -> None:
    """Renders the examples that `folder` does not hold yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        path = folder / f"{seed:010}.npz"
        if not path.exists():
            random_example(seed, stock).save(path)

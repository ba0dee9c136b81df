"""A table and the things on it, with their true outlines."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from .mesh import Array, Mesh, circle, place, rectangle
from .paints import Paints
from .storeys import Storeys

MM_PER_INCH = 25.4
Shape = Literal["round", "oval", "rect"]
SHAPES: tuple[Shape, ...] = ("round", "oval", "rect")
TERRAIN_KINDS = ("woods", "ruin", "building", "wall", "hill", "rough")


@dataclass(frozen=True)
class BaseSize:
    shape: Shape
    length_mm: float
    width_mm: float

    def outline(self) -> Array:
        length, width = self.length_mm / MM_PER_INCH, self.width_mm / MM_PER_INCH
        if self.shape == "rect":
            return rectangle(length, width)
        return circle(32) * np.array([length / 2, width / 2], np.float32)

    def reach(self, direction: float) -> float:
        """How far the base extends in a direction measured from its long axis."""
        along, across = abs(self.length_mm * math.cos(direction)), abs(self.width_mm * math.sin(direction))
        return (along + across if self.shape == "rect" else math.hypot(along, across)) / 2 / MM_PER_INCH


@dataclass
class Thing:
    """Anything that stands on the table. Its mesh and outline are about its own origin."""

    kind: str
    """`base`, `hull`, `arm`, `clutter`, or one of TERRAIN_KINDS."""
    mesh: Mesh
    outline: Array
    size: BaseSize | None = None
    floors: list[tuple[Array, float | None]] = field(default_factory=list)
    """Outlines with the height at which models stand there, or None where they cannot. Later ones win."""
    storeys: Storeys | None = None
    """Of a ruin."""
    at: tuple[float, float, float] = (0, 0, 0)
    angle: float = 0
    name: str = ""
    unit: str = ""
    side: str = ""

    @property
    def footprint(self) -> Array:
        return place(self.outline, self.at, self.angle)

    @property
    def placed_storeys(self) -> Storeys | None:
        return self.storeys and self.storeys.moved(lambda points: place(points, self.at, self.angle))

    @property
    def is_model(self) -> bool:
        return self.kind in ("base", "hull")


@dataclass
class Scene:
    width: float
    depth: float
    paints: Paints
    mat: "Mat"
    things: list[Thing] = field(default_factory=list)


@dataclass
class Mat:
    """The flat picture under everything: the mat, and `margin` inches of its surroundings."""

    picture: Array
    pixels_per_inch: float
    margin: float

    def pixels(self, inches: Array) -> Array:
        return np.asarray((inches + self.margin) * self.pixels_per_inch - 0.5)

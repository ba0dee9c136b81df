"""Triangle soups built from simple solids. Lengths are inches and z is up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Vector = Sequence[float] | Array


@dataclass
class Mesh:
    triangles: Array
    """(count, 3 corners, xyz)"""
    materials: Array

    def placed(self, at: Vector = (0, 0, 0), angle: float = 0, scale: float = 1) -> "Mesh":
        moved = self.triangles.reshape(-1, 3) @ (spin(angle) * scale) + np.asarray(at, np.float32)
        return Mesh(moved.reshape(-1, 3, 3), self.materials)

    @property
    def top(self) -> float:
        return float(self.triangles[:, :, 2].max())

    @property
    def level_material(self) -> int:
        """The material that covers most, seen from above."""
        sides = self.triangles[:, 1:] - self.triangles[:, :1]
        return int(np.bincount(self.materials, np.abs(np.cross(sides[:, 0], sides[:, 1])[:, 2])).argmax())


def spin(angle: float) -> Array:
    """Turns row vectors about z, from +x toward +y."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]], np.float32)


def place(outline: Array, at: Vector, angle: float = 0) -> Array:
    return np.asarray(outline @ spin(angle)[:2, :2] + np.asarray(at[:2]), np.float32)


@cache
def circle(sides: int) -> Array:
    turns = np.arange(sides) * math.tau / sides
    return np.stack([np.cos(turns), np.sin(turns)], 1).astype(np.float32)


def rectangle(length: float, width: float) -> Array:
    return np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) * np.array([length / 2, width / 2], np.float32)


@cache
def _grid_corners(rows: int, columns: int, closed: bool) -> Array:
    corners = []
    for row in range(rows - 1):
        for column in range(columns if closed else columns - 1):
            here, beside = row * columns + column, row * columns + (column + 1) % columns
            corners += [(here, beside, beside + columns), (here, beside + columns, here + columns)]
    return np.array(corners)


def _at_height(outline: Array, z: float) -> Array:
    return np.concatenate([outline, np.full((len(outline), 1), z)], 1).astype(np.float32)


def _skin(rings: Array, closed: bool = True) -> Array:
    return np.asarray(rings.reshape(-1, 3)[_grid_corners(rings.shape[0], rings.shape[1], closed)], np.float32)


def _lid(ring: Array) -> Array:
    return np.stack([ring, np.roll(ring, 1, 0), np.broadcast_to(ring.mean(0), ring.shape)], 1)


@cache
def _sphere(sides: int) -> Array:
    latitudes = np.linspace(-math.pi / 2, math.pi / 2, sides // 2 + 2)
    return _skin(np.stack([_at_height(circle(sides) * math.cos(t), math.sin(t)) for t in latitudes]))


@cache
def _tube(sides: int) -> Array:
    low, high = _at_height(circle(sides), 0), _at_height(circle(sides), 1)
    return np.concatenate([_skin(np.stack([low, high])), _lid(low), _lid(high)])


def _cube() -> Array:
    low, high = _at_height(rectangle(1, 1), 0), _at_height(rectangle(1, 1), 1)
    return np.concatenate([_skin(np.stack([low, high])), high[[[0, 1, 2], [0, 2, 3]]]])


_CUBE = _cube()


class Builder:
    """Collects solids into one mesh."""

    def __init__(self) -> None:
        self._triangles: list[Array] = []
        self._materials: list[Array] = []

    def add(self, mesh: Mesh) -> None:
        self._triangles.append(mesh.triangles)
        self._materials.append(mesh.materials)

    def _put(self, triangles: Array, material: int) -> None:
        self.add(Mesh(triangles.reshape(-1, 3, 3), np.full(triangles.size // 9, material, np.int32)))

    def box(self, foot: Vector, size: Vector, material: int, angle: float = 0) -> None:
        """`foot` is the middle of the underside."""
        self._put((_CUBE.reshape(-1, 3) * size) @ spin(angle) + foot, material)

    def blob(self, centre: Vector, radii: Vector | float, material: int, angle: float = 0, sides: int = 6) -> None:
        self._put((_sphere(sides).reshape(-1, 3) * radii) @ spin(angle) + centre, material)

    def rounded_cube(self, centre: Vector, side: float, roundness: float, material: int) -> None:
        """`roundness` runs from 0 (sharp) to 1 (a ball)."""
        points = _sphere(12).reshape(-1, 3)
        self._put(np.sign(points) * np.abs(points.round(5)) ** roundness * side / 2 + centre, material)

    def limb(self, start: Vector, end: Vector, radius: float, material: int, taper: float = 1, sides: int = 5) -> None:
        x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
        heading, pitch = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
        cos, sin, rise = math.cos(heading), math.sin(heading), math.sin(pitch)
        axes = np.array([[-sin, cos, 0], [-cos * rise, -sin * rise, math.cos(pitch)], [x, y, z]])
        points = _tube(sides).reshape(-1, 3).copy()
        points[:, :2] *= radius * (1 + (taper - 1) * points[:, 2:])
        self._put(points @ axes + start, material)

    def drum(self, foot: Vector, radius: float, height: float, material: int, taper: float = 1) -> None:
        self.limb(foot, (foot[0], foot[1], foot[2] + height), radius, material, taper, sides=16)

    def prism(
        self, outline: Array, low: float, high: float, side: int, lid: int | None = None, top: Array | None = None
    ) -> None:
        """Raises an outline that is star-shaped about its mean, optionally to a different `top` outline."""
        upper = _at_height(outline if top is None else top, high)
        self._put(_skin(np.stack([_at_height(outline, low), upper])), side)
        self._put(_lid(upper), side if lid is None else lid)

    def sheet(self, points: Array, material: int, closed: bool = False) -> None:
        """A surface through a (rows, columns, xyz) grid."""
        self._put(_skin(points, closed), material)

    def mesh(self) -> Mesh:
        return Mesh(np.concatenate(self._triangles, dtype=np.float32), np.concatenate(self._materials))

"""Renders a scene as a camera's rectified picture: projected from the eye onto the table plane.

Shadows and ambient occlusion come from shadow maps, which is about a hundred times quicker than path tracing.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numba import njit

from .chance import Chance
from .mesh import Array
from .paints import PRINTED
from .scene import Scene
from .stock import TILE, Stock

SUBPIXELS = 4
"""Each pixel of a 2x2 block is lit by its own quarter of the lights; shrinking the picture averages them."""


@dataclass(frozen=True)
class View:
    eye: tuple[float, float, float]
    margin: float
    """Inches shown beyond the table on every side."""
    pixels_per_inch: float

    def apparent(self, points: Array, height: float | Array) -> Array:
        """Where points at a height appear on the table plane."""
        below = np.array(self.eye[:2], np.float32)
        return np.asarray(below + (points - below) * (self.eye[2] / (self.eye[2] - height)))

    def pixels(self, inches: Array) -> Array:
        return np.asarray((inches + self.margin) * self.pixels_per_inch - 0.5)


@dataclass(frozen=True)
class Lighting:
    lamps: Array
    """Rows of x slope, y slope and power, in SUBPIXELS interleaved groups. The first of each group also glints."""
    fill: float
    wash: float
    """How strongly recesses darken and edges lighten, as on washed and dry-brushed paint."""


@dataclass
class Rendering:
    picture: Array
    owner: Array
    """The index of the thing seen at each pixel, or -1."""
    height: Array


def random_lighting(chance: Chance, sky_lamps: int = 8, key_lamps: int = 4, key_share: float | None = None) -> Lighting:
    share = chance.uniform(0.05, 0.7) if key_share is None else key_share
    heading, slope, softness = chance.turn(), chance.uniform(0.1, 1.2), chance.scale(0.04, 0.35)
    lamps = []
    for count, power, spread, centre in ((key_lamps, share, softness, slope), (sky_lamps, 1 - share, 1.0, 0.0)):
        for index in range(count):
            sine = 0.9 * math.sqrt((index + 0.5) / count)
            out, turn = spread * sine / math.sqrt(1 - sine**2), heading + index * 2.39996
            x, y = centre * math.cos(heading) + out * math.cos(turn), centre * math.sin(heading) + out * math.sin(turn)
            lamps.append((x, y, power * math.hypot(x, y, 1) * SUBPIXELS / count))
    return Lighting(np.array(lamps, np.float32), chance.uniform(0.04, 0.3), max(0, chance.uniform(-1, 4.5)))


@njit(cache=True, fastmath=True)
def _rasterise(corners: Array, nearness: Array, seen: Array) -> None:
    """Draws triangles of (x pixel, y pixel, nearness), keeping the nearest and, if `seen` has room, its index."""
    rows, columns = nearness.shape
    for index in range(len(corners)):
        ax, ay, az = corners[index, 0, 0], corners[index, 0, 1], corners[index, 0, 2]
        bx, by, bz = corners[index, 1, 0] - ax, corners[index, 1, 1] - ay, corners[index, 1, 2] - az
        cx, cy, cz = corners[index, 2, 0] - ax, corners[index, 2, 1] - ay, corners[index, 2, 2] - az
        left, right = max(0, math.ceil(ax + min(0, bx, cx))), min(columns - 1, math.floor(ax + max(0, bx, cx)))
        top, bottom = max(0, math.ceil(ay + min(0, by, cy))), min(rows - 1, math.floor(ay + max(0, by, cy)))
        area = bx * cy - by * cx
        if left > right or top > bottom or abs(area) < 1e-6:
            continue
        inverse = 1 / area
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                b = ((x - ax) * cy - (y - ay) * cx) * inverse
                c = ((y - ay) * bx - (x - ax) * by) * inverse
                if b >= -1e-5 and c >= -1e-5 and b + c <= 1 + 1e-5:
                    near = az + b * bz + c * cz
                    if near > nearness[y, x]:
                        nearness[y, x] = near
                        if seen.size:
                            seen[y, x] = index


@njit(cache=True, fastmath=True)
def _shadow_maps(triangles: Array, lamps: Array, margin: float, density: float, maps: Array) -> None:
    corners = triangles.copy()
    for lamp in range(len(lamps)):
        for index in range(len(triangles)):
            for corner in range(3):
                z = triangles[index, corner, 2]
                for axis in range(2):
                    along = triangles[index, corner, axis] - lamps[lamp, axis] * z
                    corners[index, corner, axis] = (along + margin) * density - 0.5
        _rasterise(corners, maps[lamp], np.empty((0, 0), np.int32))


@njit(cache=True, fastmath=True)
def _shade(
    picture: Array,
    seen: Array,
    height: Array,
    relief: Array,
    normals: Array,
    materials: Array,
    paints: Array,
    patterns: Array,
    lamps: Array,
    maps: Array,
    eye: tuple[float, float, float],
    settings: tuple[float, float, float, float],
) -> None:
    """Lights `picture` in place; it arrives holding the mat."""
    margin, density, map_density, fill = settings
    rows, columns = seen.shape
    bias = 1 / map_density
    for row in range(rows):
        for column in range(columns):
            index, z = seen[row, column], height[row, column]
            x, y = (column + 0.5) / density - margin, (row + 0.5) / density - margin
            red, green, blue = (
                picture[row, column, 0] / 255,
                picture[row, column, 1] / 255,
                picture[row, column, 2] / 255,
            )
            nx, ny, nz, gloss, glint = 0.0, 0.0, 1.0, 0.0, 0.0
            vx, vy, vz = 0.0, 0.0, 1.0
            if index >= 0:
                x, y = x + (eye[0] - x) * z / eye[2], y + (eye[1] - y) * z / eye[2]
                vx, vy, vz = eye[0] - x, eye[1] - y, eye[2] - z
                far = 1 / math.sqrt(vx * vx + vy * vy + vz * vz)
                vx, vy, vz = vx * far, vy * far, vz * far
                nx, ny, nz = normals[index, 0], normals[index, 1], normals[index, 2]
                if nx * vx + ny * vy + nz * vz < 0:
                    nx, ny, nz = -nx, -ny, -nz
                paint = materials[index]
                if paint != PRINTED:
                    cos, sin, gloss = paints[paint, 7], paints[paint, 8], paints[paint, 9]
                    u, v = x * cos + y * sin, y * cos - x * sin
                    if abs(nz) < 0.5:
                        u, v = (x * ny - y * nx) * (abs(cos) + abs(sin)), z * (abs(cos) + abs(sin))
                    pattern, across, down = int(paints[paint, 6]), int(u + 65536), int(v + 65536)
                    mix = patterns[pattern, down % TILE, across % TILE]
                    if paints[paint, 10] > 0:
                        nx += paints[paint, 10] * (mix - patterns[pattern, down % TILE, (across + 2) % TILE])
                        ny += paints[paint, 10] * (mix - patterns[pattern, (down + 2) % TILE, across % TILE])
                        unit = 1 / math.sqrt(nx * nx + ny * ny + nz * nz + 1e-9)
                        nx, ny, nz = nx * unit, ny * unit, nz * unit
                    red = paints[paint, 0] + (paints[paint, 3] - paints[paint, 0]) * mix
                    green = paints[paint, 1] + (paints[paint, 4] - paints[paint, 1]) * mix
                    blue = paints[paint, 2] + (paints[paint, 5] - paints[paint, 2]) * mix
            light = fill
            x, y, z = x + nx * bias, y + ny * bias, z + nz * bias * 0.5
            for lamp in range((row & 1) * 2 + (column & 1), len(lamps), SUBPIXELS):
                lx, ly = lamps[lamp, 0], lamps[lamp, 1]
                facing = nx * lx + ny * ly + nz
                map_x, map_y = int((x - lx * z + margin) * map_density), int((y - ly * z + margin) * map_density)
                on_map = 0 <= map_x < maps.shape[2] and 0 <= map_y < maps.shape[1]
                if facing <= 0 or (on_map and maps[lamp, map_y, map_x] > z + bias * 0.5):
                    continue
                unit = 1 / math.sqrt(lx * lx + ly * ly + 1)
                light += (1 - fill) * lamps[lamp, 2] * facing * unit
                if gloss > 0 and lamp < SUBPIXELS:
                    hx, hy, hz = lx * unit + vx, ly * unit + vy, unit + vz
                    glint = gloss * ((nx * hx + ny * hy + nz * hz) ** 2 / (hx * hx + hy * hy + hz * hz)) ** 24
            light *= relief[row, column]
            # Squares and roots stand in for the screen's gamma.
            picture[row, column, 0] = min(255, 255 * math.sqrt(red * red * light + glint))
            picture[row, column, 1] = min(255, 255 * math.sqrt(green * green * light + glint))
            picture[row, column, 2] = min(255, 255 * math.sqrt(blue * blue * light + glint))


def render(scene: Scene, view: View, lighting: Lighting, stock: Stock, shadow_density: float = 16) -> Rendering:
    meshes = [thing.mesh.placed(thing.at, thing.angle) for thing in scene.things]
    triangles = np.concatenate([mesh.triangles for mesh in meshes])
    materials = np.concatenate([mesh.materials for mesh in meshes])
    owners = np.repeat(np.arange(len(meshes), dtype=np.int16), [len(mesh.materials) for mesh in meshes])
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12

    def grid(density: float) -> tuple[int, int]:
        return round((scene.depth + 2 * view.margin) * density), round((scene.width + 2 * view.margin) * density)

    # Magnification, unlike height, is linear across a projected triangle.
    z = triangles[:, :, 2:]
    corners = np.concatenate([view.pixels(view.apparent(triangles[:, :, :2], z)), z / (view.eye[2] - z)], 2)
    rows, columns = grid(view.pixels_per_inch)
    nearness, seen = np.zeros((rows, columns), np.float32), np.full((rows, columns), -1, np.int32)
    _rasterise(corners.astype(np.float32), nearness, seen)
    height = np.float32(view.eye[2]) * nearness / (1 + nearness)

    maps = np.zeros((len(lighting.lamps), *grid(shadow_density)), np.float32)
    _shadow_maps(triangles, lighting.lamps, float(view.margin), float(shadow_density), maps)
    reach = int(view.pixels_per_inch * 0.09) * 2 + 1
    relief = 1 + lighting.wash * np.clip(height - cv2.blur(height, (reach, reach)), -0.16, 0.08)

    step = scene.mat.pixels_per_inch / view.pixels_per_inch
    start = float(scene.mat.pixels(np.array(0.5 / view.pixels_per_inch - view.margin)))
    to_mat = np.array([[step, 0, start], [0, step, start]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    picture = cv2.warpAffine(scene.mat.picture, to_mat, (columns, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    settings = (float(view.margin), float(view.pixels_per_inch), float(shadow_density), lighting.fill)
    eye = (float(view.eye[0]), float(view.eye[1]), float(view.eye[2]))
    surfaces = (normals, materials, scene.paints.table(), stock.patterns)
    _shade(picture, seen, height, relief, *surfaces, lighting.lamps, maps, eye, settings)
    return Rendering(picture, np.append(owners, np.int16(-1))[seen], height)

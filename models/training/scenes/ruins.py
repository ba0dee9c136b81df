"""Ruins of many plans and makes, each with its true walls and upper floors."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from .chance import Chance
from .greebles import greeble
from .kits import ON_ITS_SIDE
from .mesh import Array, Builder, Mesh, place, rectangle
from .scene import Thing
from .storeys import Storeys
from .terrain import Workshop, patch

SLICE = 0.25
"""A wall is built of upright slices about this wide."""
PLANS = {(0, 3): 9, (0, 1, 3): 3, (0, 2, 3): 2, (0, 1, 2, 3): 4, (0,): 0.8}
"""Which sides of a rectangle stand, and how often. Side n starts at corner n, and corner 0 is the highest."""

Top = Callable[[float], float]
"""A wall's height at a share of its length."""


@dataclass
class Make:
    """What all the walls of one ruin have in common."""

    faces: list[int]
    decks: list[int]
    rim: int
    dark: int
    thickness: float
    storey: float
    bay: float
    """Inches from one window or pillar to the next."""
    glazed: float
    """The share of each bay that is open."""
    pillar: float
    ragged: float
    is_plain: bool


def _make(shop: Workshop, faces: list[int], decks: list[int]) -> Make:
    chance, (materials, dark) = shop.chance, shop.masonry()
    is_plain = not faces and chance.happens(0.9 - shop.detail)
    faces = faces or [materials[0] if is_plain else chance.choice(materials)]
    boards = shop.paints.panelled(chance.choice([chance.earth(), chance.grey(), shop.paints.colour_of(faces[0])]))
    return Make(
        faces,
        faces if is_plain else [*decks, *decks, boards, faces[0]],
        chance.choice([faces[0], faces[0], materials[1], shop.paints.grainy(chance.grey(0.4, 0.95))]),
        dark,
        chance.scale(0.12, 0.5),
        chance.uniform(2.1, 3.4),
        chance.uniform(1.2, 2.6),
        chance.uniform(0.25, 0.6) * chance.happens(0.3 if is_plain else 0.7),
        chance.uniform(0.1, 0.4) * chance.happens(0 if is_plain else 0.5),
        0 if is_plain else chance.scale(0.03, 0.4),
        is_plain,
    )


def _top(chance: Chance, style: str, first: float, last: float) -> Top:
    steps, bend = chance.randint(2, 5), chance.scale(0.6, 3.5)
    breaks = np.sort(chance.arrays.uniform(0.2, 0.95, steps - 1))
    breach, width = chance.random(), chance.uniform(0.1, 0.3) * chance.happens(0.2)
    dip, peak = chance.choice([0, chance.uniform(0, 0.6)]), chance.uniform(1, 2.5) * chance.happens(0.1)

    def height(share: float) -> float:
        along = share if first > last else 1 - share
        fall = np.searchsorted(breaks, along) / (steps - 1) if style == "stepped" else along**bend
        level = max(first, last) - abs(first - last) * float(fall) + peak * (1 - abs(2 * share - 1))
        return level * (dip if abs(share - breach) < width else 1)

    return height


def _wall(shop: Workshop, make: Make, length: float, top: Top) -> tuple[Mesh, Array]:
    """Runs along +x from the origin. Also gives each slice's height."""
    chance, solid, count = shop.chance, Builder(), max(2, round(length / SLICE))
    step, bays, face = length / count, max(1, round(length / make.bay)), chance.choice(make.faces)
    door, sill = chance.randrange(3 * bays), chance.uniform(0.7, 1.1)
    heights = np.array([top((index + 0.5) / count) for index in range(count)])
    heights = np.maximum(0.02, heights + (heights > 0.2) * chance.arrays.normal(0, make.ragged, count))
    for index, height in enumerate(heights.tolist()):
        bay, within = divmod((index + 0.5) / count * bays, 1)
        x, low = (index + 0.5) * step, 0.0
        for level in np.arange(0, height - sill - 1.2, make.storey) if abs(within - 0.5) < make.glazed / 2 else ():
            if level or bay != door:
                solid.box((x, 0, low), (step, make.thickness, level + sill - low), face)
            low = level + sill + 1.1 - 0.8 * abs(within - 0.5)
        solid.box((x, 0, low), (step, make.thickness, height - low), face)
        solid.box((x, 0, height), (step, make.thickness, 0.01), make.rim)
    for share in np.linspace(0, 1, bays + 1) if make.pillar else ():
        height = heights[min(count - 1, int(share * count))]
        solid.box((share * length, 0, 0), (0.35, make.thickness + 2 * make.pillar, height * 1.04), face)
    for _ in range(0 if make.is_plain else int(heights.sum() * step * shop.detail * chance.uniform(0, 0.5))):
        index, detail = chance.randrange(count), greeble(chance, chance.scale(0.4, 1.2), make.faces, make.dark)
        at = (index * step, 0, heights[index] * chance.uniform(0.2, 0.8))
        solid.add(Mesh(detail.triangles @ ON_ITS_SIDE, detail.materials).placed(at, chance.choice([0, math.pi])))
    return solid.mesh(), heights


def _deck(chance: Chance, corner: Array, reach: Array) -> Array:
    """A floor that hangs in a corner, whole or broken off."""
    if chance.happens(0.3):
        return np.asarray(corner + (rectangle(1, 1) + 0.5) * reach)
    turns, fullness = np.linspace(0, math.pi / 2, 9), chance.scale(0.9, 3)
    rim = np.abs(np.stack([np.cos(turns), np.sin(turns)], 1)) ** (2 / fullness)
    rim[1:-1] *= chance.arrays.uniform(0.82, 1.05, (7, 1))
    return np.asarray(corner + np.concatenate([[[0, 0]], rim]) * reach)


def _plate(chance: Chance, length: float, width: float) -> Array | None:
    """What the ruin is glued to."""
    border = chance.uniform(0.6, 3)
    plates = {
        "none": None,
        "flush": rectangle(length + 0.3, width + 0.3),
        "wide": rectangle(length + border, width + border),
        "patch": patch(chance, 1.2 * length + border, 1.2 * width + border) - np.array([length, width]) * 0.06,
    }
    return plates[chance.weighted({"none": 4.5, "flush": 2.5, "wide": 1.2, "patch": 1.8})]


def storeyed_ruin(
    shop: Workshop, faces: list[int] | None = None, decks: list[int] | None = None, tallest: float = 9
) -> Thing:
    """`faces` and `decks` are materials for its walls and floors."""
    chance, solid, storeys = shop.chance, Builder(), Storeys()
    make, length = _make(shop, faces or [], decks or []), chance.scale(2.8, 10)
    width, height = max(1.8, length * chance.uniform(0.4, 1)), min(tallest, chance.scale(1.9, 4 + 0.5 * length))
    corners, sides = rectangle(length, width)[:: chance.choice([1, -1])], chance.weighted(PLANS)
    style, plate = chance.choice(["stepped", "sloped"]), _plate(chance, length, width)
    tops = [height, *(height * chance.choice([chance.uniform(0.1, 0.5), chance.uniform(0.4, 1)]) for _ in range(3))]
    runs = [(corners[side], corners[(side + 1) % 4], tops[side], tops[(side + 1) % 4]) for side in sides]
    if chance.happens(0.12):
        middle = corners[0] + (corners[1] - corners[0]) * chance.uniform(0.35, 0.65)
        runs.append((middle, middle + corners[3] - corners[0], (tops[0] + tops[1]) / 2, tops[2]))
    level, blocked = 0.0 if plate is None else chance.uniform(0.06, 0.16), list[tuple[Array, float | None]]()
    for start, end, first, last in runs:
        span, angle = float(np.hypot(*(end - start))), math.atan2(*(end - start)[::-1])
        mesh, heights = _wall(shop, make, span, _top(chance, style, first, last))
        solid.add(mesh.placed((*start, 0), angle))
        feet = np.linspace(start, end, len(heights) + 1)
        for index in range(0, len(heights), 2):
            if (own := float(heights[index : index + 2].mean())) > 0.3:
                storeys.walls.append((feet[[index, min(index + 2, len(heights))]], own))
        blocked.append((place(rectangle(span, make.thickness), (start + end) / 2, angle), None))
    reach = (corners[2] - corners[0]) * chance.arrays.uniform(0.45, 1, 2)
    for storey in np.arange(make.storey, height + 0.2, make.storey).tolist() if chance.happens(0.7) else ():
        deck = _deck(chance, corners[0], reach)
        solid.prism(deck, storey - 0.15, storey, make.rim, chance.choice(make.decks))
        storeys.floors.append((deck, storey))
        reach = reach * chance.arrays.uniform(0.45, 0.9, 2)
    built = np.concatenate([points for points, _ in (*storeys.walls, *storeys.floors)] + [corners[:2]])
    outline = cv2.convexHull((built[:, None] + rectangle(0.3, 0.3)).reshape(-1, 2).astype(np.float32))[:, 0]
    if plate is not None:
        ground = shop.paints.grainy(chance.natural())
        solid.prism(plate, 0, level, make.faces[0] if make.is_plain else chance.choice([ground, *make.decks]))
        outline = plate
    for _ in range(chance.choice([0, chance.randint(0, 25), chance.randint(20, 90)]) * (plate is not None)):
        x, y = corners[0] + (corners[2] - corners[0]) * chance.arrays.random(2) ** chance.uniform(1, 2)
        size = (chance.scale(0.1, 0.7), chance.scale(0.1, 0.5), chance.scale(0.05, 0.4))
        solid.box((x, y, level), size, chance.choice([make.rim, *make.faces]), chance.turn())
    standing = [(outline, level), *storeys.floors, *blocked]
    return Thing("ruin", solid.mesh(), np.asarray(outline, np.float32), floors=standing, storeys=storeys)

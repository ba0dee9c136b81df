"""Pieces of terrain, from plain foam shapes to densely detailed plastic kits."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .chance import Chance, shade
from .greebles import greeble, strew
from .mesh import Array, Builder, Mesh, circle, place, rectangle
from .paints import Paints
from .scene import Thing
from .stock import Stock
from .storeys import Storeys


@dataclass
class Workshop:
    """What every piece is made with."""

    chance: Chance
    paints: Paints
    stock: Stock
    detail: float
    """0 for plain pieces, 1 for kits covered in vents and rivets."""

    def masonry(self) -> tuple[list[int], int]:
        """A piece's materials, the main one first, and the dark of its openings."""
        chance, paints = self.chance, self.paints
        stone = chance.colour((0.05, 0.13), (0.1, 0.4), (0.3, 0.8))
        slate = chance.colour((0.53, 0.67), (0.1, 0.35), (0.25, 0.75))
        colour = chance.weighted({chance.grey(): 3, stone: 3, slate: 3, chance.colour(): 0.3 + 2 * self.detail})
        gloss = chance.uniform(0, 0.3) * self.detail
        materials = [paints.grainy(colour, gloss), paints.grainy(shade(colour, chance.uniform(0.75, 1.25)), gloss)]
        if chance.happens(self.detail * 1.3):
            materials += [paints.panelled(colour, gloss), paints.panelled(colour, gloss)]
        if chance.happens(self.detail * 0.6):
            materials += [paints.flecked(colour, chance.colour()), paints.grainy(chance.colour(), gloss)]
        return materials, paints.plain(shade(colour, chance.uniform(0.1, 0.35)), 0)


def patch(chance: Chance, length: float, width: float, jagged: float = 0) -> Array:
    turns = np.arange(36) * math.tau / 36
    radius = 1 + sum(chance.uniform(0, 0.26 / k) * np.cos(k * turns + chance.turn()) for k in (2, 3, 4, 5))
    ragged = radius + chance.arrays.normal(0, jagged, 36)
    return np.asarray(circle(36) * ragged[:, None] * [length / 2, width / 2], np.float32)


def _prop(shop: Workshop, material: int, size: float) -> Mesh:
    triangles = shop.chance.choice(shop.stock.props)
    return Mesh(triangles, np.full(len(triangles), material, np.int32)).placed(scale=size / np.ptp(triangles))


def tree(chance: Chance, leaves: list[int], bark: int, style: str) -> Mesh:
    solid = Builder()
    height, spread = chance.uniform(2.8, 5), chance.uniform(0.7, 1.5)
    solid.limb((0, 0, 0), (0, 0, height * 0.7), 0.17, bark, taper=0.5)
    if style == "conifer":
        for level in np.linspace(0.2, 0.75, 4):
            tip = (0, 0, height * (level + 0.3))
            solid.limb((0, 0, height * level), tip, spread * (1.1 - level), chance.choice(leaves), 0.05, sides=9)
        return solid.mesh()
    clump = chance.uniform(0.18, 0.45)
    for _ in range(12 if style == "bare" else int(7 * (spread / clump) ** 1.4)):
        turn, out = chance.turn(), spread * math.sqrt(chance.random())
        at = (out * math.cos(turn), out * math.sin(turn), height * (chance.uniform(0.6, 0.95) - 0.12 * out))
        if style == "bare":
            solid.limb((0, 0, height * chance.uniform(0.3, 0.6)), at, 0.07, bark, taper=0.3, sides=4)
        else:
            solid.blob(at, clump * chance.uniform(0.6, 1.2), chance.choice(leaves), turn, sides=5)
    return solid.mesh()


def woods(shop: Workshop) -> Thing:
    chance, paints, solid = shop.chance, shop.paints, Builder()
    length = chance.uniform(6, 13)
    outline, level = patch(chance, length, max(4.5, length * chance.uniform(0.5, 0.9))), chance.uniform(0.06, 0.14)
    floor = paints.grainy(chance.choice([chance.green(), shade(chance.earth(), 0.7)]))
    solid.prism(outline, 0, level, floor)
    foliage = chance.weighted({chance.green(): 6, chance.colour((0, 0.16), (0.5, 0.9), (0.3, 0.7)): 1})
    leaves = [paints.grainy(shade(foliage, factor)) for factor in (0.75, 1, 1.25)]
    bark, style = paints.grainy(shade(chance.earth(), 0.5)), chance.weighted({"leafy": 7, "conifer": 1.5, "bare": 0.7})
    floors: list[tuple[Array, float | None]] = [(outline, level)]
    for _ in range(chance.randint(2, 5)):
        at = outline[chance.randrange(36)] * chance.uniform(0.1, 0.7)
        solid.add(tree(chance, leaves, bark, style).placed((*at, level)))
        floors.append((circle(8) * 0.35 + at, None))
    for _ in range(int(shop.detail * 25)):
        at = outline[chance.randrange(36)] * chance.uniform(0.1, 0.9)
        solid.blob((*at, level), chance.scale(0.08, 0.4), chance.choice([*leaves, bark]), chance.turn(), sides=5)
    return Thing("woods", solid.mesh(), outline, floors=floors)


def broken_wall(shop: Workshop, length: float, ends: tuple[float, float], thick: float, materials: list[int]) -> Mesh:
    """Runs along +x from the origin, its height going from one of `ends` to the other."""
    chance, solid = shop.chance, Builder()
    count = max(3, int(length / chance.uniform(0.3, 0.8)))
    step, windows, ragged = length / count, chance.happens(0.2 + 0.6 * shop.detail), chance.uniform(0.02, 0.25)
    for index in range(count):
        x, paint = (index + 0.5) * step, chance.choice(materials)
        height = (ends[0] + (ends[1] - ends[0]) * index / (count - 1)) * (1 - chance.uniform(0, ragged))
        if windows and index % 3 == 1 and height > 2.1:
            solid.box((x, 0, 0), (step, thick, 0.8), paint)
            solid.box((x, 0, 1.8), (step, thick, height - 1.8), paint)
        else:
            solid.box((x, 0, 0), (step * 0.97, thick, height), paint)
        if chance.happens(shop.detail * 0.7):
            size = (chance.uniform(0.1, 0.35), thick + chance.uniform(0.1, 0.45), height * chance.uniform(0.5, 1.1))
            solid.box((x, 0, 0), size, chance.choice(materials), chance.about(0.3))
    return solid.mesh()


def ruin(shop: Workshop) -> Thing:
    chance, solid, storeys = shop.chance, Builder(), Storeys()
    length, width, height = chance.uniform(4, 9), chance.uniform(3, 6.5), chance.uniform(2.4, 5.2)
    outline, thick = rectangle(length, width), chance.uniform(0.2, 0.45)
    materials, dark = shop.masonry()
    level = chance.uniform(0.06, 0.14) if chance.happens(1 - 0.5 * shop.detail) else 0
    floors: list[tuple[Array, float | None]] = [(outline, level)]
    if level:
        solid.prism(outline, 0, level, chance.choice(materials))
    inner = rectangle(length - thick, width - thick)[:: chance.choice([1, -1])]
    low = chance.uniform(0.1, 0.6) * height
    runs = [(0, 1, height, low), (0, 3, height, low), (1, 2, low, low / 2), (3, 2, low, low / 2)]
    for start, end, first, last in runs[: chance.weighted({2: 7, 3: 2, 4: 1})]:
        run = inner[end] - inner[start]
        span, angle = float(np.hypot(*run)), math.atan2(run[1], run[0])
        solid.add(broken_wall(shop, span, (first, last), thick, materials).placed((*inner[start], 0), angle))
        floors.append((place(rectangle(span, thick), inner[start] + run / 2, angle), None))
        storeys.add_slope(inner[start], inner[end], (first, last))
    for _ in range(chance.randint(0, 50)):
        at = (chance.about(length * 0.45), chance.about(width * 0.45), level)
        size = (chance.scale(0.08, 0.45), chance.scale(0.08, 0.3), chance.scale(0.04, 0.16))
        solid.box(at, size, chance.choice(materials), chance.turn())
    if chance.happens(0.2 + 0.6 * shop.detail):
        share = chance.uniform(0.35, 0.55 + 0.45 * shop.detail)
        extent, storey = (length * share, width * chance.uniform(share, 1)), height * chance.uniform(0.5, 0.75)
        x, y = np.sign(inner[0]) * [length - extent[0], width - extent[1]] / 2
        solid.box((x, y, storey - 0.15), (*extent, 0.15), chance.choice(materials))
        storeys.floors.append((rectangle(*extent) + np.array([x, y]), storey))
        strew(solid, chance, (x, y, storey), extent, int(shop.detail * math.prod(extent) * 0.9), materials, dark)
        if chance.happens(0.3):
            floors.append((rectangle(extent[0] - thick * 2, extent[1] - thick * 2) + np.array([x, y]), storey))
    return Thing("ruin", solid.mesh(), outline, floors=floors, storeys=storeys)


def building(shop: Workshop) -> Thing:
    chance, solid = shop.chance, Builder()
    length, width, height = chance.uniform(4, 9.5), chance.uniform(3, 6.5), chance.uniform(2.2, 5)
    outline, (materials, dark) = rectangle(length, width), shop.masonry()
    roof = chance.choice(materials)
    solid.prism(outline, 0, height, materials[0], roof)
    pitch, pane = chance.uniform(0.9, 1.6), chance.uniform(0.3, 0.6)
    for z in np.arange(chance.uniform(0.8, 1.6), height - 0.8, chance.uniform(1.5, 3)):
        for x in np.arange(-length / 2 + 0.7, length / 2 - 0.4, pitch):
            solid.box((x, 0, z), (pane, width + 0.04, pane * 1.4), dark)
        for y in np.arange(-width / 2 + 0.7, width / 2 - 0.4, pitch) if chance.happens(0.6) else ():
            solid.box((0, y, z), (length + 0.04, pane, pane * 1.4), dark)
    floors: list[tuple[Array, float | None]] = [(outline, None)]
    if chance.happens(0.08 + 0.3 * shop.detail):
        tiles = shop.paints.panelled(chance.choice([chance.earth(), chance.grey()]))
        solid.prism(outline * 1.05, height, height + width * 0.3, tiles, top=outline * [chance.uniform(0.6, 1), 0.01])
        solid.box((length * 0.3, width * 0.15, height), (0.6, 0.6, width * 0.36), materials[0])
        return Thing("building", solid.mesh(), outline, floors=floors)
    for x in np.arange(-length / 2 + 0.5, length / 2, chance.uniform(0.4, 1.3)) if chance.happens(0.7) else ():
        solid.box((x, 0, height), (0.09, width, 0.06), materials[1])
    for side in (-0.5, 0.5) if chance.happens(0.3) else ():
        solid.box((0, side * (width - 0.25), height), (length, 0.25, 0.4), materials[0])
        solid.box((side * (length - 0.25), 0, height), (0.25, width, 0.4), materials[0])
    for _ in range(chance.randint(0, 3)):
        at = (chance.about(length * 0.3), chance.about(width * 0.3), height)
        solid.drum(at, chance.uniform(0.3, 0.75), chance.uniform(0.1, 0.45), chance.choice(materials))
    strew(solid, chance, (0, 0, height), (length, width), int(shop.detail * length * width * 0.7), materials, dark)
    if chance.happens(0.15):
        floors.append((outline * 0.9, height))
    return Thing("building", solid.mesh(), outline, floors=floors)


def wall(shop: Workshop) -> Thing:
    chance, solid = shop.chance, Builder()
    length, thick = chance.uniform(3, 9), chance.uniform(0.3, 0.7)
    height, (materials, _) = chance.uniform(0.7, 1.4 + 1.6 * shop.detail), shop.masonry()
    if chance.happens(0.15):
        lumps = shop.paints.grainy(chance.choice([chance.green(), chance.earth()]))
        for x in np.arange(-length / 2 + 0.25, length / 2, 0.4):
            solid.blob((x, chance.about(0.06), height / 2), (0.35, thick / 2, height * 0.55), lumps)
    else:
        solid.add(broken_wall(shop, length, (height, height), thick, materials).placed((-length / 2, 0, 0)))
    outline = rectangle(length, thick)
    return Thing("wall", solid.mesh(), outline, floors=[(outline, None)])


def hill(shop: Workshop) -> Thing:
    chance, paints, solid = shop.chance, shop.paints, Builder()
    length, height = chance.uniform(6, 13), chance.uniform(0.8, 2.1)
    rocky = chance.happens(0.8 * shop.detail)
    outline = patch(chance, length, max(4.5, length * chance.uniform(0.55, 0.9)), 0.04 if rocky else 0)
    if rocky:
        stone, height = chance.weighted({chance.natural(): 3, chance.colour(): 1}), height * 1.5
        profile = [(1, 0), (0.88, 0.4), (0.7, 0.7), (0.45, 0.9), (0.2, 1), (0, 1)]
        rings = np.stack([np.column_stack([outline[::2] * out, np.full(18, height * z)]) for out, z in profile])
        rings[1:-1] += chance.arrays.normal(0, 0.16, rings[1:-1].shape)
        solid.sheet(rings, paints.mix(stone, chance.natural(), range(8, 16), 25, chance.uniform(0, 0.3)), closed=True)
        return Thing("hill", solid.mesh(), outline, floors=[(outline, None)])
    turf = paints.grainy(chance.weighted({chance.green(): 3, chance.natural(): 2}))
    slope = chance.weighted({paints.grainy(chance.grey(0.25, 0.6)): 3, paints.grainy(chance.earth()): 2, turf: 1})
    top = outline * chance.uniform(0.62, 0.86)
    solid.prism(outline, 0, height, slope, turf, top)
    for _ in range(int(shop.detail * 20)):
        at = outline[chance.randrange(36)] * 0.93
        solid.blob((*at, height * 0.2), chance.scale(0.12, 0.45), slope, chance.turn(), sides=5)
    return Thing("hill", solid.mesh(), outline, floors=[(outline, None), (top, height)])


def rough(shop: Workshop) -> Thing:
    """A heap of scrap or rubble."""
    chance, solid = shop.chance, Builder()
    length = chance.uniform(2.2, 6.5)
    outline, (materials, dark) = patch(chance, length, length * chance.uniform(0.5, 1), 0.07), shop.masonry()
    height = chance.uniform(0.15, 1.1)
    solid.prism(outline, 0, height, chance.choice(materials), top=outline * 0.45)
    for _ in range(int(length**2 * chance.uniform(0.8, 1.8)) + 4):
        out = 0.85 * math.sqrt(chance.random())
        at = (*outline[chance.randrange(36)] * out, height * min(1, (1 - out) * 1.8))
        if shop.stock.props and chance.happens(0.06):
            piece = _prop(shop, chance.choice(materials), chance.uniform(0.8, 2))
        else:
            piece = greeble(chance, chance.scale(0.4, 1.5), materials, dark)
        solid.add(piece.placed(at, chance.turn()))
    return Thing("rough", solid.mesh(), outline, floors=[(outline, None)])


def scatter(shop: Workshop) -> Thing:
    """A barrel, crate, bush, pillar or boulder: the size of a miniature, and too small to count as terrain."""
    chance, solid = shop.chance, Builder()
    size, (materials, dark) = chance.uniform(0.6, 2), shop.masonry()
    kind = chance.choice(["greeble", "greeble", "lumps", "pillar", "prop", "barricade"])
    if kind == "prop" and shop.stock.props:
        solid.add(_prop(shop, materials[0], size * 1.4))
    elif kind == "lumps":
        paint = shop.paints.grainy(chance.natural())
        for _ in range(chance.randint(1, 14)):
            at = (chance.about(size / 3), chance.about(size / 5), chance.uniform(0, size / 2))
            solid.blob(at, [chance.uniform(0.12, 0.35) * size for _ in range(3)], paint, chance.turn())
    elif kind == "pillar":
        solid.box((0, 0, 0), (size * 0.6, size * 0.6, 0.3), materials[0])
        height = chance.uniform(0.6, 3)
        solid.drum((0, 0, 0), size * 0.25, height, chance.choice(materials))
        solid.add(greeble(chance, size * 0.6, materials, dark).placed((0, 0, height)))
    elif kind == "barricade":
        solid.add(broken_wall(shop, size, (1, 1), 0.15, materials).placed((-size / 2, 0, 0)))
    else:
        solid.add(greeble(chance, size, materials, dark))
    outline = circle(8) * size / 2
    return Thing("clutter", solid.mesh(), outline, floors=[(outline, None)])


MAKERS: dict[Callable[[Workshop], Thing], float] = {woods: 1.8, ruin: 3, building: 2.2, wall: 2.5, hill: 1.8}
"""The common pieces, and how common each is."""

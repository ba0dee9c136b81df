"""Injection-moulded scenery: glossy, often all one colour, and detailed on every face as finely as a miniature."""

import math
from collections.abc import Callable

import numpy as np

from .chance import shade
from .figures import Livery, beast, trooper
from .greebles import greeble
from .mesh import Array, Builder, Mesh, circle, rectangle
from .scene import Thing
from .storeys import Storeys
from .terrain import Workshop, broken_wall, patch

ON_ITS_SIDE = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]], np.float32)
"""Turns up into +y."""


class Sprue:
    """One kit's plastic, and a handful of details that it repeats."""

    def __init__(self, shop: Workshop) -> None:
        chance, paints = shop.chance, shop.paints
        self._chance = chance
        bare = chance.colour((0.5, 0.65), (0, 0.3), (0.28, 0.62))
        colour = chance.weighted({bare: 5, chance.grey(0.1, 0.9): 2, chance.earth(): 2, chance.colour(): 3.5})
        gloss = chance.scale(0.05, 0.7)
        self.materials = [paints.plain(colour, gloss), paints.grainy(colour, gloss), paints.panelled(colour, gloss)]
        self.materials += [paints.flecked(colour, shade(colour, chance.choice([0.35, 1.7])), gloss)]
        if chance.happens(0.35):
            self.materials += [paints.grainy(chance.colour(), gloss), paints.flecked(colour, chance.earth(), gloss)]
        self.dark = paints.plain(shade(colour, chance.uniform(0.05, 0.3)), 0)
        self._details = [greeble(chance, 1, self.materials, self.dark) for _ in range(12)]

    def paint(self) -> int:
        return self._chance.choice(self.materials)

    def detail(self, largest: float = 1.8) -> Mesh:
        chance = self._chance
        return chance.choice(self._details).placed(angle=chance.turn(), scale=chance.scale(0.35, largest))

    def tumbled(self, largest: float = 1.8) -> Mesh:
        mesh, tilt = self.detail(largest), self._chance.gauss(0, 0.5)
        tipping = np.array([[1, 0, 0], [0, math.cos(tilt), math.sin(tilt)], [0, -math.sin(tilt), math.cos(tilt)]])
        return Mesh((mesh.triangles @ tipping).astype(np.float32), mesh.materials).placed(angle=self._chance.turn())


def _encrusted_wall(shop: Workshop, sprue: Sprue, length: float, ends: tuple[float, float]) -> Mesh:
    chance, solid = shop.chance, Builder()
    solid.add(broken_wall(shop, length, ends, chance.uniform(0.12, 0.3), sprue.materials))
    for _ in range(int(length * sum(ends) * 0.35)):
        share, side, detail = chance.random(), chance.choice([0, math.pi]), sprue.detail(1.3)
        height = (ends[0] + (ends[1] - ends[0]) * share) * chance.uniform(0.2, 0.85)
        solid.add(Mesh(detail.triangles @ ON_ITS_SIDE, detail.materials).placed((share * length, 0, height), side))
    return solid.mesh()


def stronghold(shop: Workshop) -> Thing:
    """Ragged walls that carry a deck of patched plates."""
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, width, storey = chance.uniform(4, 9), chance.uniform(2.8, 5.5), chance.uniform(2, 3.6)
    outline, storeys = rectangle(length, width), Storeys()
    floors: list[tuple[Array, float | None]] = [(outline, 0)]
    for side in range(chance.randint(2, 3)):
        run = outline[side + 1] - outline[side]
        ends = (storey + chance.uniform(-0.5, 1.5), storey + chance.uniform(-0.5, 1.5))
        wall = _encrusted_wall(shop, sprue, float(np.hypot(*run)), ends)
        solid.add(wall.placed((*outline[side], 0), math.atan2(run[1], run[0])))
        storeys.add_slope(outline[side], outline[side + 1], ends)
    if chance.happens(0.75):
        storeys.floors.append((outline * 0.95, storey + 0.1))
        if chance.happens(0.6):
            solid.box((0, 0, storey - 0.2), (length * 0.95, width * 0.95, 0.15), sprue.paint())
            floors.append((outline * 0.85, storey + 0.12))
        for _ in range(int(length * width * 0.6)):
            size = (chance.uniform(0.8, 2.4), chance.uniform(0.8, 2.4), 0.12)
            at = (
                chance.about((length - size[0]) / 2),
                chance.about((width - size[1]) / 2),
                storey - chance.random() / 9,
            )
            solid.box(at, size, sprue.paint(), chance.choice([0, 0, chance.about(0.6)]))
        for _ in range(int(length * width * chance.uniform(0.4, 1.2))):
            at = (chance.about(length / 2 - 0.5), chance.about(width / 2 - 0.5), storey + 0.1)
            solid.add(sprue.detail(1.6).placed(at))
    return Thing("ruin", solid.mesh(), outline, floors=floors, storeys=storeys)


def scrap_heap(shop: Workshop) -> Thing:
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, height = chance.uniform(2, 6), chance.uniform(0.3, 1.4)
    outline = patch(chance, length, length * chance.uniform(0.55, 1), 0.08)
    solid.prism(outline, 0, height, chance.choice([sprue.dark, sprue.paint()]), top=outline * 0.4)
    for _ in range(int(length**2 * chance.uniform(1.5, 3)) + 5):
        out = 0.88 * math.sqrt(chance.random())
        solid.add(sprue.tumbled(1.5).placed((*outline[chance.randrange(36)] * out, height * min(1, (1 - out) * 1.8))))
    return Thing("rough", solid.mesh(), outline, floors=[(outline, None)])


def machinery(shop: Workshop) -> Thing:
    """A boiler or silo among pipes and girders."""
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, radius = chance.uniform(3, 6), chance.uniform(0.8, 1.6)
    level, outline = radius + chance.uniform(0, 1.2), rectangle(length, 2 * radius + 0.6)
    solid.limb((-length / 2, 0, level), (length / 2, 0, level), radius, sprue.paint(), sides=14)
    for x in np.linspace(-0.45, 0.4, chance.randint(2, 5)) * length:
        solid.limb((x, 0, level), (x + 0.15, 0, level), radius + 0.08, sprue.paint(), sides=14)
        solid.box((x, 0, 0), (0.3, 2 * radius + 0.6, level * 0.7), sprue.paint())
    for _ in range(int(length * 7)):
        turn = chance.about(1.9)
        at = (chance.about(length / 2), radius * math.sin(turn), level + radius * math.cos(turn) - 0.05)
        solid.add(sprue.tumbled(1.3).placed(at))
    return Thing("building", solid.mesh(), outline, floors=[(outline, None)])


def barricade(shop: Workshop) -> Thing:
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, height = chance.uniform(3, 8), chance.uniform(0.9, 3.2)
    solid.add(_encrusted_wall(shop, sprue, length, (height, height)).placed((-length / 2, 0, 0)))
    for _ in range(int(length * chance.uniform(0, 3))):
        solid.add(sprue.tumbled(0.9).placed((chance.about(length / 2), chance.about(0.15), chance.uniform(0, 0.8))))
    outline = rectangle(length, 0.7)
    return Thing("wall", solid.mesh(), outline, floors=[(outline, None)])


def facade(shop: Workshop) -> Thing:
    """A tall fragment of wall that stands by itself, with a buttress or a short return."""
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, height, depth = chance.uniform(3.5, 8), chance.uniform(2.5, 5), chance.uniform(1, 2.5)
    ends = (height, height * chance.uniform(0.4, 1))
    solid.add(_encrusted_wall(shop, sprue, length, ends).placed((-length / 2, -depth / 2 + 0.15, 0)))
    storeys = Storeys()
    storeys.add_slope((-length / 2, -depth / 2 + 0.15), (length / 2, -depth / 2 + 0.15), ends)
    for x, tall in zip((-length / 2, length / 2), ends[: chance.randint(1, 2)], strict=False):
        solid.add(_encrusted_wall(shop, sprue, depth, (tall, tall / 2)).placed((x, -depth / 2, 0), math.pi / 2))
        solid.drum((x, -depth / 2, 0), chance.uniform(0.2, 0.4), tall * 1.1, sprue.paint())
        storeys.add_slope((x, -depth / 2), (x, depth / 2), (tall, tall / 2))
    outline = rectangle(length, depth)
    return Thing("ruin", solid.mesh(), outline, floors=[(outline, None)], storeys=storeys)


def container(shop: Workshop) -> Thing:
    """As large and as boxy as a tank, but scenery."""
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    length, width, height = chance.uniform(4, 6), chance.uniform(2.2, 2.8), chance.uniform(2, 2.7)
    paint, outline = sprue.paint(), rectangle(length, width)
    solid.box((0, 0, 0), (length - 0.1, width - 0.1, height), paint)
    for x in np.linspace(-0.47, 0.47, chance.randint(4, 16)) * length:
        solid.box((x, 0, 0), (0.15, width, height + 0.06), paint)
    for _ in range(chance.randint(0, 3)):
        solid.add(sprue.detail(1.2).placed((chance.about(length / 3), 0, height)))
    return Thing("building", solid.mesh(), outline, floors=[(outline, None)])


def oddment(shop: Workshop) -> Thing:
    """A toppled statue or a knot of junk: sculpted like a miniature, but with no base."""
    chance, solid, sprue = shop.chance, Builder(), Sprue(shop)
    if chance.happens(0.3):
        stone = Livery(*[sprue.paint()] * 6)
        figure = trooper(chance, stone, 1.7, 1) if chance.happens(0.7) else beast(chance, stone, 1.2, 0.25, 1)
        lying = Mesh(figure.triangles @ ON_ITS_SIDE, figure.materials)
        solid.add(lying.placed((0, -1, 0.3), 0, chance.uniform(1.5, 2.4)))
    else:
        for _ in range(chance.randint(2, 7)):
            solid.add(sprue.tumbled(1.2).placed((chance.about(0.5), chance.about(0.4), chance.uniform(0, 0.5))))
    outline = circle(8) * 0.9
    return Thing("clutter", solid.mesh(), outline, floors=[(outline, None)])


def wreckage(shop: Workshop, sprue: Sprue) -> Thing:
    """Low plates and wheels, for an artist to paint onto a mat."""
    chance, solid = shop.chance, Builder()
    spread = chance.choice([0, chance.uniform(0.3, 1.6)])
    for _ in range(int(spread * 4)):
        plate = patch(chance, chance.uniform(0.6, 2.2), chance.uniform(0.5, 1.4), 0.15)[::5]
        solid.prism(plate + chance.arrays.normal(0, spread * 0.6, 2), 0, chance.uniform(0.02, 0.1), sprue.paint())
    for _ in range(1 + int(spread * 3)):
        solid.add(sprue.detail(1.5).placed((chance.about(spread), chance.about(spread), 0.05)))
    return Thing("clutter", solid.mesh(), circle(8))


KITS: dict[Callable[[Workshop], Thing], float] = {
    stronghold: 3,
    scrap_heap: 3,
    machinery: 1.8,
    barricade: 2,
    facade: 2.5,
    container: 0.6,
}

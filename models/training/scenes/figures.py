"""Miniatures without their bases. Each faces +x and stands on z = 0."""

import math
from dataclasses import dataclass

import numpy as np

from .chance import Chance, Colour, shade
from .mesh import Builder, Mesh, Vector
from .paints import Paints


@dataclass(frozen=True)
class Livery:
    """An army's materials."""

    armour: int
    cloth: int
    metal: int
    skin: int
    trim: int
    dark: int

    def pick(self, chance: Chance) -> int:
        return chance.choice([self.armour, self.armour, self.cloth, self.metal, self.skin, self.trim, self.dark])


def painted_livery(chance: Chance, paints: Paints, main: Colour, second: Colour, busy: bool) -> Livery:
    def paint(colour: Colour) -> int:
        gloss = chance.scale(0.01, 0.3)
        if busy:
            fleck = chance.choice([shade(colour, 0.35), shade(colour, 2), chance.colour(), second])
            return paints.flecked(colour, fleck, gloss)
        return paints.grainy(colour, gloss / 3)

    metal = chance.choice([chance.grey(0.2, 0.7), chance.colour((0.08, 0.14), (0.4, 0.7), (0.4, 0.8))])
    skin = chance.choice([chance.colour((0.03, 0.09), (0.25, 0.55), (0.4, 0.9)), chance.colour(), main])
    trim = paint(chance.choice([chance.colour(), second]))
    dark = paints.plain(chance.grey(0.05, 0.2))
    return Livery(paint(main), paint(second), paints.grainy(metal, 0.6 if busy else 0.1), paint(skin), trim, dark)


def random_livery(chance: Chance, paints: Paints) -> Livery:
    if chance.happens(0.2):
        bare = chance.choice([chance.grey(0.3, 0.65), chance.grey(0.08, 0.95), chance.colour()])
        return Livery(*[paints.grainy(bare, chance.uniform(0, 0.25))] * 6)
    main = chance.weighted({chance.colour(): 3, chance.colour(value=(0.08, 0.35)): 1.5, chance.natural(): 1})
    second = chance.choice([chance.colour(), shade(main, chance.scale(0.4, 2))])
    return painted_livery(chance, paints, main, second, busy=chance.happens(0.55))


def _near(chance: Chance, point: Vector, spread: float, rise: float | None = None) -> tuple[float, float, float]:
    lift = chance.about(spread if rise is None else rise)
    return point[0] + chance.about(spread), point[1] + chance.about(spread), max(0.0, point[2] + lift)


def _drape(solid: Builder, chance: Chance, root: Vector, hem: Vector, width: float, material: int) -> None:
    """Folded cloth that widens from `root` to a ragged `hem`."""
    along, across = np.meshgrid(np.linspace(0, 1, 4), np.linspace(-1, 1, 9), indexing="ij")
    heading = math.atan2(hem[1] - root[1], hem[0] - root[0])
    ragged = along * (1 - chance.uniform(0, 0.45) * chance.arrays.random(9)) - 0.3 * along * across**2
    points = np.asarray(root) + ragged[..., None] * np.subtract(hem, root)
    points += (across * width * (0.3 + 0.7 * along))[..., None] * [-math.sin(heading), math.cos(heading), 0]
    points += along[..., None] * chance.arrays.normal(0, 0.12 * width, (9, 3))
    solid.sheet(points, material)


def _strand(solid: Builder, chance: Chance, start: Vector, step: Vector, radius: float, material: int) -> None:
    """A curling tail, tentacle or wisp."""
    for _ in range(3):
        end = _near(chance, np.add(start, step), 0.7 * math.hypot(*step))
        solid.limb(start, end, radius, material, taper=0.65, sides=4)
        start, radius = end, radius * 0.65


def _weapon(solid: Builder, chance: Chance, hand: Vector, livery: Livery) -> None:
    kind = chance.weighted({"gun": 4, "blade": 3, "pole": 2, "banner": 0.4, "shield": 1.5, "none": 2})
    heading = chance.about(1.7)
    pitch = chance.about(0.5) if kind == "gun" else chance.uniform(0.9 if kind == "banner" else -0.2, 1.5)
    aim = np.array([math.cos(heading) * math.cos(pitch), math.sin(heading) * math.cos(pitch), math.sin(pitch)])
    if kind == "gun":
        length = chance.uniform(0.3, 0.75)
        solid.limb(hand - aim * 0.15, hand + aim * length * 0.6, chance.uniform(0.04, 0.1), livery.dark, sides=4)
        solid.limb(hand, hand + aim * length, 0.035, livery.metal)
    elif kind == "blade":
        solid.limb(hand, hand + aim * chance.uniform(0.4, 0.9), chance.uniform(0.03, 0.07), livery.metal, 0.4, 4)
    elif kind == "shield":
        facing = np.array([aim[0], aim[1], chance.uniform(0, 0.6)])
        solid.limb(hand, hand + facing * 0.05, chance.uniform(0.17, 0.32), livery.trim, sides=chance.choice([4, 10]))
    elif kind in ("pole", "banner"):
        tip = hand + aim * chance.uniform(0.7, 1.5)
        solid.limb(hand - aim * 0.4, tip, 0.026, livery.pick(chance), sides=4)
        solid.blob(tip, (0.12, 0.05, 0.1), livery.metal, chance.turn())
        if kind == "banner":
            _drape(solid, chance, tip, _near(chance, tip - [0, 0, 0.4], 0.7, 0.2), 0.3, livery.trim)


def _wings(solid: Builder, chance: Chance, root: Vector, span: float, material: int) -> None:
    sweep, lift = chance.uniform(0.1, 0.7), chance.uniform(0, 0.8)
    for side in (-1, 1):
        _drape(solid, chance, root, np.add(root, np.multiply([-sweep, side, lift], span)), span * 0.35, material)


def _details(solid: Builder, chance: Chance, centre: Vector, spread: float, count: int, livery: Livery) -> None:
    """Pouches, studs and spikes."""
    for _ in range(count):
        at = _near(chance, centre, spread)
        if chance.happens(0.6):
            size = [chance.uniform(0.05, 0.16) for _ in range(3)]
            solid.box(at, size, livery.pick(chance), chance.turn())
        else:
            solid.limb(at, _near(chance, at, 0.25), 0.045, livery.pick(chance), taper=0.3, sides=3)


def trooper(chance: Chance, livery: Livery, bulk: float, ornate: float) -> Mesh:
    """About 1.2 in tall. `bulk` runs from 0.7 (elf) to 1.7 (heavy armour), `ornate` from 0 to 1."""
    solid = Builder()
    hip = (chance.about(0.06), chance.about(0.06), chance.uniform(0.4, 0.58))
    chest = (hip[0] + chance.uniform(-0.03, 0.14), hip[1], hip[2] + 0.28)
    solid.blob(chest, (0.13 * bulk, 0.18 * bulk, 0.27), livery.armour, chance.about(0.5))
    head = (chest[0] + 0.05 * bulk, chest[1], chest[2] + 0.33)
    solid.blob(head, chance.uniform(0.08, 0.125), chance.choice([livery.skin, livery.armour, livery.trim]))
    for side in (-1, 1):
        foot = (chance.about(0.22), side * chance.uniform(0.1, 0.26), 0)
        solid.limb(foot, (hip[0], hip[1] + side * 0.07, hip[2]), 0.065 * bulk, livery.cloth)
        solid.box(foot, (0.2, 0.1 * bulk, 0.08), livery.armour, side * 0.4)
        shoulder = (chest[0], chest[1] + side * 0.2 * bulk, chest[2] + 0.15)
        hand = _near(chance, (chest[0] + 0.2, chest[1] + side * 0.22 * bulk, chest[2]), 0.17)
        solid.blob(shoulder, chance.uniform(0.06, 0.1) * bulk, chance.choice([livery.armour, livery.trim]))
        solid.limb(shoulder, hand, 0.052 * bulk, chance.choice([livery.armour, livery.cloth, livery.skin]))
        _weapon(solid, chance, hand, livery)
    back = (chest[0] - 0.17 * bulk, chest[1], chest[2] - 0.1)
    if chance.happens(0.55):
        solid.box(back, (0.15 * bulk, 0.26 * bulk, 0.33), livery.pick(chance))
    if chance.happens(0.55 * ornate):
        hem = (-chance.uniform(0.35, 0.7), chance.about(0.3), chance.uniform(0.02, 0.4))
        _drape(solid, chance, (chest[0], chest[1], chest[2] + 0.25), hem, chance.uniform(0.25, 0.48), livery.cloth)
    if chance.happens(0.3 * ornate):
        solid.limb((0, 0, 0), chest, chance.uniform(0.22, 0.36), livery.cloth, taper=0.4, sides=9)
    if chance.happens(0.12 * ornate):
        _wings(solid, chance, chest, chance.uniform(0.5, 1.1), livery.trim)
    _details(solid, chance, chest, 0.2 * bulk, int(ornate * 14), livery)
    return solid.mesh()


def wraith(chance: Chance, livery: Livery) -> Mesh:
    """A shroud that floats off-centre and trails wisps."""
    solid = Builder()
    chest = (chance.uniform(0, 0.3), chance.about(0.15), chance.uniform(0.6, 1.2))
    solid.limb((chance.about(0.2), chance.about(0.2), 0), chest, 0.05, livery.cloth, taper=3)
    solid.blob(chest, (0.22, 0.2, 0.2), livery.armour)
    solid.blob(np.add(chest, (0.14, 0, 0.18)), 0.11, livery.armour)
    hem = (-chance.uniform(0.2, 0.8), chance.about(0.4), chance.uniform(0.1, 0.7))
    _drape(solid, chance, np.add(chest, (0, 0, 0.2)), hem, chance.uniform(0.2, 0.4), livery.armour)
    for _ in range(chance.randint(3, 8)):
        _strand(solid, chance, _near(chance, chest, 0.18), np.subtract(hem, chest) * 0.35, 0.07, livery.cloth)
    _weapon(solid, chance, _near(chance, np.add(chest, (0.2, 0, 0)), 0.2), livery)
    return solid.mesh()


def hulk(chance: Chance, livery: Livery) -> Mesh:
    """So hunched, and so laden with gear, that it hides most of its base."""
    solid = Builder()
    solid.add(trooper(chance, livery, chance.uniform(1.6, 2.1), 1))
    for _ in range(chance.randint(4, 9)):
        size = [chance.uniform(0.12, 0.4) for _ in range(3)]
        solid.box(_near(chance, (0, 0, 0.8), 0.32), size, livery.pick(chance), chance.about(0.4))
    _details(solid, chance, (0, 0, 1), 0.38, 24, livery)
    return solid.mesh()


def spectre(chance: Chance, livery: Livery) -> Mesh:
    """A centrepiece whose train hangs well clear of its base, and is as wide."""
    solid = Builder()
    peak = (chance.uniform(-0.1, 0.3), chance.about(0.3), chance.uniform(1, 1.7))
    solid.add(wraith(chance, livery))
    for _ in range(chance.randint(1, 3)):
        hem = (-chance.uniform(0.5, 1.2), chance.about(0.8), chance.uniform(0.3, 1.3))
        _drape(solid, chance, peak, hem, chance.uniform(0.3, 0.6), livery.pick(chance))
        for _ in range(6):
            _strand(solid, chance, _near(chance, peak, 0.25), np.subtract(hem, peak) * 0.4, 0.05, livery.trim)
    return solid.mesh()


def beast(chance: Chance, livery: Livery, length: float, girth: float, ornate: float) -> Mesh:
    """A horse, bike or monster, with or without a rider. `girth` is half its width."""
    solid = Builder()
    level = girth * chance.uniform(1.2, 2.2) + chance.uniform(0.1, 0.4)
    hide = chance.choice([livery.armour, livery.armour, livery.cloth, livery.skin])
    solid.blob((0, 0, level), (length * chance.uniform(0.28, 0.42), girth, girth), hide, sides=10)
    head = (length * chance.uniform(0.36, 0.55), chance.about(girth * 0.6), level + girth * chance.uniform(0, 1.8))
    solid.limb((length * 0.2, 0, level), head, girth * 0.6, hide, taper=0.6)
    solid.blob(head, (girth * 0.8, girth * 0.5, girth * 0.5), chance.choice([hide, livery.trim]), chance.about(0.5))
    tail = (-length * chance.uniform(0.45, 0.75), chance.about(girth), level * chance.uniform(0.5, 1.3))
    solid.limb((-length * 0.25, 0, level), tail, girth * 0.4, hide, taper=0.2)
    splay = chance.uniform(0.8, 1.8)
    for along in np.linspace(-0.22, 0.22, chance.choice([2, 2, 3])) * length:
        for side in (-girth, girth):
            foot = (along + chance.about(0.12 * length), side * splay, 0)
            solid.limb((along, side * 0.6, level), foot, girth * 0.35, hide, taper=0.6)
    for side in (-girth, girth) if chance.happens(0.45) else ():
        claw = _near(chance, (length * 0.55, side * 1.8, level * 1.4), girth)
        solid.limb((length * 0.15, side * 0.6, level), claw, girth * 0.28, livery.trim, taper=0.15)
    if chance.happens(0.55):
        rider = trooper(chance, livery, chance.uniform(0.8, 1.3), ornate)
        solid.add(rider.placed((0, 0, level + girth - 0.45)))
    if chance.happens(0.25 * ornate):
        _wings(solid, chance, (0, 0, level + girth), length * chance.uniform(0.4, 0.8), livery.cloth)
    for along in (-0.2, 0, 0.2):
        _details(solid, chance, (along * length, 0, level + girth * 0.5), girth, int(ornate * 9), livery)
    return solid.mesh()


def engine(chance: Chance, livery: Livery, length: float, width: float) -> Mesh:
    """A gun carriage or chariot."""
    solid = Builder()
    solid.box((-0.1 * length, 0, 0.2), (length * 0.4, width * 0.4, width * 0.18), livery.armour)
    muzzle = (length * chance.uniform(0.3, 0.7), 0, chance.uniform(0.4, 1))
    solid.limb((-0.1 * length, 0, 0.5), muzzle, chance.uniform(0.06, 0.16), livery.metal, sides=6)
    for side in (-width, width):
        hub = (-0.1 * length, side * 0.22, width * 0.15)
        solid.limb(hub, (hub[0], side * 0.28, hub[2]), width * 0.15, livery.dark, sides=10)
    _details(solid, chance, (-0.1 * length, 0, 0.5), width * 0.22, 12, livery)
    return solid.mesh()


def sculpt(chance: Chance, livery: Livery, triangles: np.ndarray) -> Mesh:
    """A third-party figure, painted in patches."""
    cells = np.floor(triangles.mean(1) * 5).astype(np.int32) @ np.array([7, 3, 5])
    colours = np.array([livery.pick(chance) for _ in range(11)], np.int32)
    return Mesh(triangles, colours[cells % 11]).placed(scale=chance.uniform(1.2, 1.6))

"""The small mechanical details of scenery and vehicles. Many are round, and none is a base."""

import math
from collections.abc import Sequence

import numpy as np

from .chance import Chance
from .mesh import Builder, Mesh, circle


def ring(solid: Builder, radius: float, thickness: float, height: float, material: int) -> None:
    profile = [(radius, 0), (radius * 0.96, height), (radius - thickness, height), (radius - thickness, 0)]
    rings = np.stack([np.column_stack([circle(16) * out, np.full(16, z)]) for out, z in profile])
    solid.sheet(rings, material, closed=True)


def greeble(chance: Chance, size: float, materials: Sequence[int], dark: int) -> Mesh:
    """One detail about `size` inches across, standing on the origin."""
    solid = Builder()
    paint, radius = chance.choice(materials), size / 2
    kind = chance.choice(["hatch", "fan", "grille", "tyre", "dome", "crate", "plate", "pipe", "vent", "girder"])
    if kind == "hatch":
        height = chance.scale(0.04, 0.5)
        solid.drum((0, 0, 0), radius, height, paint, chance.uniform(0.85, 1))
        if chance.happens(0.7):
            solid.drum((0, 0, height), radius * chance.uniform(0.25, 0.75), 0.07, chance.choice(materials))
            solid.box((radius * 0.4, 0, height), (radius, radius * 0.3, 0.12), paint)
    elif kind in ("fan", "grille"):
        solid.drum((0, 0, 0), radius * 0.95, 0.02, chance.choice([dark, dark, paint]))
        ring(solid, radius, radius * 0.18, 0.1, paint)
        for step in np.linspace(-0.75, 0.75, chance.randint(3, 6)):
            chord = size * math.sqrt(1 - step**2)
            if kind == "fan":
                solid.box((0, 0, 0), (size * 0.95, size * 0.08, 0.07), paint, step * 1.7)
            else:
                solid.box((0, step * radius, 0), (chord, size * 0.07, 0.07), paint)
                solid.box((step * radius, 0, 0), (size * 0.07, chord, 0.07), paint)
    elif kind == "tyre":
        height = chance.uniform(0.15, 0.5)
        ring(solid, radius, radius * chance.uniform(0.2, 0.55), height, paint)
        for x, y in circle(10) * radius if chance.happens(0.5) else ():
            solid.box((x, y, 0), (size * 0.13, size * 0.13, height), paint, math.atan2(y, x))
    elif kind == "dome":
        solid.blob((0, 0, 0), (radius, radius, radius * chance.uniform(0.4, 1)), paint, sides=12)
    elif kind == "crate":
        solid.box((0, 0, 0), (size * 0.8, size * chance.uniform(0.3, 0.8), size * chance.uniform(0.15, 0.7)), paint)
    elif kind == "plate":
        solid.box((0, 0, 0), (size * 1.4, size, chance.uniform(0.02, 0.08)), paint)
        for along in np.linspace(-0.6, 0.6, 4) * size:
            for side in (-0.4, 0.4):
                solid.box((along, side * size, 0), (0.07, 0.07, 0.13), paint)
    elif kind == "pipe":
        for side in range(chance.randint(1, 3)):
            end = (size, side * 0.2, chance.uniform(0.05, 0.5))
            solid.limb((-size, side * 0.2, 0.08), end, chance.uniform(0.05, 0.16), paint, sides=6)
    elif kind == "vent":
        solid.box((0, 0, 0), (size, size * 0.8, 0.04), dark)
        for along in np.linspace(-radius, radius, 6):
            solid.box((along, 0, 0), (size * 0.1, size * 0.8, 0.1), paint)
    else:
        for _ in range(3):
            end = (chance.about(size), chance.about(size), chance.uniform(0.1, size))
            solid.limb((chance.about(radius), chance.about(radius), 0), end, 0.09, paint, chance.random(), sides=4)
    return solid.mesh()


def strew(
    solid: Builder,
    chance: Chance,
    centre: tuple[float, float, float],
    extent: tuple[float, float],
    count: int,
    materials: Sequence[int],
    dark: int,
    largest: float = 1.7,
) -> None:
    """Covers a level rectangle with details."""
    for _ in range(count):
        size = min(chance.scale(0.35, largest), 0.9 * min(extent))
        at = np.add(centre, (chance.about((extent[0] - size) / 2), chance.about((extent[1] - size) / 2), 0))
        angle = chance.choice([0, math.pi / 2, chance.turn()])
        solid.add(greeble(chance, size, materials, dark).placed(at, angle))

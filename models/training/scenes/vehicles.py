"""Vehicles, which have no base: their hull is their footprint."""

import numpy as np

from .chance import Chance
from .figures import Livery
from .greebles import strew
from .mesh import Builder, rectangle
from .scene import Thing


def vehicle(chance: Chance, livery: Livery) -> Thing:
    solid = Builder()
    length = chance.uniform(3.2, 7)
    width, height = min(4.4, max(2, length * chance.uniform(0.48, 0.8))), chance.uniform(1, 2.1)
    outline = rectangle(length, width)
    running_gear = chance.weighted({"tracks": 7, "wheels": 1.5, "skimmer": 1})
    if running_gear == "skimmer":
        nose = chance.uniform(0.15, 0.35)
        corners = [(-0.5, -0.35), (-0.3, -0.5), (0.1, -0.5), (0.5, -nose), (0.5, nose), (0.1, 0.5), (-0.3, 0.5)]
        outline = np.array([*corners, (-0.5, 0.35)], np.float32) * [length, width]
    # Most tanks have upright sides, and many an upright stern.
    slope = np.array([min(1, chance.uniform(0.72, 1.1)), min(1, chance.uniform(0.85, 1.4))])
    body = outline * [1, 0.85 if running_gear == "wheels" else 1]
    glacis = np.array([length * (1 - slope[0]) / 2 * chance.choice([0, 1]), 0])
    solid.prism(body, 0, height, livery.armour, top=body * slope - glacis)

    tread, band = chance.choice([livery.dark, livery.metal, livery.cloth]), width * chance.uniform(0.11, 0.2)
    for side in (-1, 1):
        if running_gear == "tracks":
            y, run = side * (width * slope[1] - band) / 2, length * slope[0] * 0.95
            solid.box((-glacis[0], y, 0), (run, band, height + 0.02), chance.choice([livery.armour, livery.dark]))
            links = int(run / 0.24)
            for x in np.linspace(-run / 2, run / 2, links) - glacis[0]:
                solid.box((x, y, height), (run / links * 0.6, band, 0.07), tread)
        elif running_gear == "wheels":
            for x in np.linspace(-0.33, 0.33, 3) * length:
                solid.limb((x, side * width * 0.3, 0.5), (x, side * width / 2, 0.5), 0.5, livery.dark, sides=10)

    materials = [livery.armour, livery.armour, livery.metal, livery.trim]
    deck = (length * slope[0] * 0.9, width * 0.5)
    strew(solid, chance, (0, 0, height), deck, chance.randint(1, 9), materials, livery.dark, largest=0.9)
    for _ in range(chance.randint(0, 6)):
        at = (chance.about(deck[0] / 2), chance.about(deck[1] / 2), height)
        solid.box(at, (chance.uniform(0.15, 0.5), chance.uniform(0.15, 0.5), 0.12), livery.pick(chance))
    if chance.happens(0.88):
        turret, radius, tall = Builder(), width * chance.uniform(0.18, 0.3), chance.uniform(0.35, 0.7)
        if chance.happens(0.65):
            turret.drum((0, 0, 0), radius, tall, livery.armour, chance.uniform(0.75, 1))
        else:
            turret.prism(
                rectangle(radius * 2.4, radius * 1.9), 0, tall, livery.armour, top=rectangle(radius * 2, radius)
            )
        strew(turret, chance, (0, 0, tall), (radius, radius), chance.randint(0, 2), materials, livery.dark)
        muzzle, gun = length * chance.uniform(0.35, 0.8), chance.choice([livery.metal, livery.armour, livery.dark])
        for y in chance.choice([(0,), (0,), (0,), (-0.15, 0.15)]):
            turret.limb((0, y, tall / 2), (muzzle, y, tall * 0.8), chance.uniform(0.08, 0.15), gun, sides=6)
        solid.add(turret.mesh().placed((chance.about(length * 0.15), 0, height), chance.about(1.2)))
    return Thing("hull", solid.mesh(), outline, floors=[(outline, None)])

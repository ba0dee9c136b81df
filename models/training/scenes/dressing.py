"""Small scenery and players' belongings that have a miniature's outline: something upright on something round."""

from collections.abc import Callable

import numpy as np

from .chance import shade
from .greebles import ring
from .mesh import Builder, circle, rectangle
from .scene import Thing
from .terrain import Workshop, patch, tree


def _obstacle(solid: Builder, radius: float) -> Thing:
    outline = circle(12) * radius
    return Thing("clutter", solid.mesh(), outline, floors=[(outline, None)])


def lone_tree(shop: Workshop) -> Thing:
    chance, paints, solid = shop.chance, shop.paints, Builder()
    radius, foliage = chance.uniform(0.5, 1.2), chance.green()
    solid.prism(patch(chance, 2 * radius, 2 * radius), 0, 0.08, paints.grainy(chance.natural()))
    leaves = [paints.grainy(shade(foliage, factor)) for factor in (0.7, 1.2)]
    crown = tree(chance, leaves, paints.grainy(shade(chance.earth(), 0.5)), chance.choice(["leafy", "conifer"]))
    solid.add(crown.placed(scale=chance.uniform(0.5, 1)))
    return _obstacle(solid, radius)


def shards(shop: Workshop) -> Thing:
    """Crystals, standing stones or a stump of wall."""
    chance, solid = shop.chance, Builder()
    colour, spread = chance.choice([chance.colour(), chance.grey()]), chance.uniform(0.2, 0.8)
    faces = [shop.paints.flecked(colour, shade(colour, 2), 0.3), shop.paints.plain(shade(colour, 0.6), 0.3)]
    if chance.happens(0.6):
        solid.prism(patch(chance, 1 + 2 * spread, 1.1, 0.1)[::3], 0, chance.uniform(0.1, 0.4), faces[1])
    for _ in range(chance.randint(1, 6)):
        x, y = chance.about(spread), chance.about(spread / 2)
        tip = (x + chance.about(0.6), y + chance.about(0.4), chance.uniform(0.6, 2.6))
        solid.limb((x, y, 0), tip, chance.uniform(0.15, 0.45), chance.choice(faces), chance.uniform(0.1, 0.9), sides=4)
    return _obstacle(solid, spread + 0.3)


def vessel(shop: Workshop) -> Thing:
    """A paint pot, a well, a mug or a crater."""
    chance, paints, solid = shop.chance, shop.paints, Builder()
    radius, height = chance.scale(0.5, 1.8), chance.scale(0.2, 3)
    ring(solid, radius, chance.uniform(0.08, 0.35), height, paints.grainy(chance.colour(), 0.3))
    solid.drum((0, 0, 0), radius * 0.92, height * chance.random(), paints.grainy(chance.natural(), 0.3))
    return _obstacle(solid, radius)


def turbine(shop: Workshop) -> Thing:
    """A fan or hatch set in a raised deck."""
    chance, solid = shop.chance, Builder()
    (materials, dark), radius, level = shop.masonry(), chance.uniform(0.45, 1), chance.scale(0.1, 2.5)
    solid.prism(rectangle(radius * 2 + chance.uniform(0.3, 2), radius * 2.4), 0, level, chance.choice(materials))
    fan = Builder()
    ring(fan, radius, radius * 0.15, 0.14, chance.choice(materials))
    fan.drum((0, 0, 0), radius * 0.9, 0.01, chance.choice([dark, *materials]))
    fan.blob((0, 0, 0.08), radius * chance.uniform(0.12, 0.35), materials[0])
    blades = [*materials, shop.paints.plain(chance.grey(0.5, 0.95), 0.6)]
    for x, y in circle(chance.randint(3, 14)) * radius * 0.85:
        blade = np.array([[[0, 0, 0.1], [0, 0, 0.02]], [[x, y, 0.13], [x - 0.3 * y, y + 0.3 * x, 0.02]]])
        fan.sheet(blade, chance.choice(blades))
    solid.add(fan.mesh().placed((0, 0, level)))
    return _obstacle(solid, radius * 1.4)


def stores(shop: Workshop) -> Thing:
    """Oil drums and tyres in a huddle, like a squad."""
    chance, solid = shop.chance, Builder()
    (materials, dark), radius = shop.masonry(), chance.uniform(0.3, 0.65)
    height, hollow = chance.uniform(0.25, 1.3), chance.happens(0.4)
    for x, y in chance.sample([(0, 0), *(circle(6) * 2.05 * radius).tolist()], chance.randint(1, 5)):
        drum, paint = Builder(), chance.choice([*materials, shop.paints.flecked(chance.colour(), chance.earth(), 0.3)])
        ring(drum, radius, radius * (0.45 if hollow else 0.12), height, paint)
        drum.drum((0, 0, 0), radius * 0.9, height * (0.3 if hollow else 0.95), dark if hollow else paint)
        drum.drum((chance.about(radius / 2), 0, 0), radius * 0.18, height, chance.choice(materials))
        solid.add(drum.mesh().placed((x, y, 0), chance.turn()))
    return _obstacle(solid, 2.5 * radius)


def shrubs(shop: Workshop) -> Thing:
    """Lichen and clump foliage."""
    chance, solid, size = shop.chance, Builder(), shop.chance.uniform(0.25, 0.7)
    colour = chance.weighted({chance.green(): 3, chance.natural(): 1})
    leaves = [shop.paints.grainy(shade(colour, factor)) for factor in (0.6, 1, 1.4)]
    for x, y, z in chance.arrays.normal(0, size / 2, (chance.randint(15, 50), 3)):
        solid.blob((x, y, abs(z)), size * chance.uniform(0.12, 0.35), chance.choice(leaves), sides=4)
    return _obstacle(solid, size)


DRESSING: list[Callable[[Workshop], Thing]] = [lone_tree, shards, vessel, turbine, stores, shrubs]

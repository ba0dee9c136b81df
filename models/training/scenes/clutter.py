"""What players leave on a table, and the players' arms."""

import cv2
import numpy as np

from .artwork import banded_ring, icon, small_print, stamp
from .chance import Chance, Colour, shade
from .mats import draw, emblem
from .mesh import Array, Builder, circle, place, rectangle
from .paints import PRINTED, Paints
from .scene import Mat, Thing

PIPS = [
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
]


def dice(chance: Chance, paints: Paints, count: int, colour: Colour) -> list[Thing]:
    body = paints.grainy(colour, 0.15) if chance.happens(0.5) else paints.plain(colour, 0.2)
    pip = paints.plain((0.05, 0.05, 0.05) if min(colour) > 0.55 else (0.95, 0.95, 0.9))
    size, many_sided, things = chance.uniform(0.45, 0.8), chance.happens(0.1), []
    roundness, all_faces = chance.choice([0, chance.uniform(0.1, 0.5)]), chance.happens(0.5)
    spacing, dot = size * chance.uniform(0.15, 0.27), size * chance.uniform(0.06, 0.11)
    for _ in range(count):
        solid, outline = Builder(), rectangle(size, size)
        if many_sided:
            solid.blob((0, 0, size / 2), size * 0.65, body, sides=5)
        else:
            if roundness:
                solid.rounded_cube((0, 0, size / 2), size, roundness, body)
            else:
                solid.box((0, 0, 0), (size, size, size), body)
            for x, y in np.array(chance.choice(PIPS)) * spacing:
                solid.limb((x, y, size), (x, y, size + 0.01), dot, pip, sides=6)
            for axis in np.eye(3)[:2] * (size / 2 + 0.01) if all_faces else ():
                for along, up in np.array(chance.choice(PIPS)) * size * 0.24:
                    at = np.array([along * (axis[0] == 0), along * (axis[1] == 0), size / 2 + up])
                    solid.limb(at - axis, at + axis, size * 0.09, pip, sides=4)
        things.append(Thing("clutter", solid.mesh(), outline, floors=[(outline, None)]))
    return things


def token(chance: Chance, paints: Paints) -> Thing:
    """A blank counter, objective marker or card; `print_on` gives it its face once it is placed."""
    size = chance.weighted({chance.uniform(0.7, 1.7): 8, chance.uniform(1.7, 4): 1})
    shapes = [circle(24) * size / 2, circle(6) * size / 2, rectangle(size, size), circle(3) * size / 2]
    outline = chance.choices([*shapes, rectangle(3.5, 2.5)], [6, 1.5, 2, 0.5, 0.8])[0]
    solid = Builder()
    solid.prism(outline, 0, chance.scale(0.02, 0.13), paints.plain(chance.colour()), PRINTED)
    return Thing("clutter", solid.mesh(), outline)


def medallion(chance: Chance, paints: Paints) -> Thing:
    """A cast or engraved marker, with a raised rim and device."""
    solid, radius, sides = Builder(), chance.uniform(0.4, 0.9), chance.choice([6, 6, 8, 24, 24])
    colour = chance.choice([chance.colour((0.08, 0.15), (0.5, 0.9), (0.5, 0.95)), chance.colour()])
    bright = paints.flecked(colour, chance.choice([shade(colour, 0.4), (1, 1, 0.9)]), 0.7)
    enamel = chance.choice([shade(colour, chance.uniform(0.2, 1)), chance.colour()])
    field = chance.choice([paints.flecked(enamel, chance.colour()), paints.grainy(enamel, 0.3)])
    outline = circle(sides) * radius
    solid.prism(outline, 0, 0.08, bright, top=outline * 0.95)
    solid.drum((0, 0, 0), radius * chance.uniform(0.6, 0.82), 0.085, field)
    device = chance.choice([bright, paints.plain(chance.grey(0.7, 1), 0.5)])
    for _ in range(chance.randint(1, 4)):
        x, y, reach = chance.about(radius * 0.5), chance.uniform(0, radius * 0.5), chance.about(radius * 0.5)
        for side in (-y, y):
            solid.limb((x, side, 0.07), (reach, 0, 0.07), chance.uniform(0.04, 0.1), device)
    if chance.happens(0.5):
        for x, y in outline * 0.85:
            solid.blob((x, y, 0.08), (0.07, 0.07, 0.04), bright, sides=4)
    return Thing("clutter", solid.mesh(), outline)


def print_on(mat: Mat, chance: Chance, thing: Thing) -> None:
    colours = [chance.colour(value=(0.3, 1)), chance.grey(0.85, 1), chance.grey(0.05, 0.25), chance.colour()]
    face = colours.pop(chance.weighted({0: 4, 1: 1, 2: 1}))
    draw(mat, thing.footprint, face)
    at, (half_length, half_width) = np.array(thing.at[:2]), np.abs(thing.outline).max(0).tolist()
    radius = min(half_length, half_width)
    if half_length > 1.3 * half_width > 1:
        small_print(mat, chance, at, thing.angle, 2 * half_length, 2 * half_width)
        return
    if chance.happens(0.4):
        backdrop = cv2.resize(icon(chance), (12, 12), interpolation=cv2.INTER_AREA)
        stamp(mat, np.tile(backdrop, (4, 4)), at, radius * 0.75, thing.angle, shade(face, chance.scale(0.4, 1.8)))
    if chance.happens(0.4):
        draw(mat, place(thing.outline * 0.9, thing.at, thing.angle), chance.choice(colours), 0.07)
    elif len(thing.outline) > 6 and chance.happens(0.2):
        banded_ring(mat, chance, at, radius, radius * 0.22, [face, colours[0]])
    if chance.happens(0.3):
        draw(mat, circle(24) * radius * chance.uniform(0.6, 0.85) + thing.at[:2], shade(face, chance.uniform(0.3, 0.8)))
    if chance.happens(0.2):
        label = rectangle(radius * chance.uniform(0.7, 1.3), radius * chance.uniform(0.2, 0.5))
        draw(mat, place(label, thing.at, thing.angle), chance.grey(0.8, 1))
    elif chance.happens(0.6):
        for colour in chance.sample(colours, chance.randint(1, 3)):
            stamp(mat, icon(chance), at, radius * chance.uniform(0.55, 0.95), thing.angle, colour)
    elif chance.happens(0.85):
        emblem(mat, chance, at, radius * 0.85, colours)


def tape_measure(chance: Chance, paints: Paints) -> Thing:
    solid, radius, case = Builder(), chance.uniform(0.9, 1.4), paints.grainy(chance.colour(), 0.1)
    if chance.happens(0.6):
        solid.drum((0, 0, 0), radius, chance.uniform(0.5, 1.1), case, chance.uniform(0.85, 1))
    else:
        solid.blob((0, 0, 0.5), (radius, radius * 0.9, 0.6), case, sides=12)
    if chance.happens(0.5):
        solid.drum((0, 0, 0), radius * 0.55, 1.15, paints.flecked(chance.colour(), chance.colour()))
    length, blade = chance.scale(0.8, 14), paints.plain(chance.choice([(0.95, 0.85, 0.1), (0.92, 0.92, 0.9)]))
    solid.box((radius + length / 2 - 0.1, 0, 0.05), (length, 0.6, 0.05), blade)
    marks = paints.plain((0.1, 0.1, 0.1))
    for x in np.arange(0.5, length - 0.2, 0.5) if chance.happens(0.7) else ():
        solid.box((radius + x, 0.15, 0.1), (0.05, 0.3, 0.01), marks)
    outline = circle(12) * radius
    return Thing("clutter", solid.mesh(), outline, floors=[(outline, None)])


def arm(chance: Chance, paints: Paints, height: float) -> Thing:
    """The hand is over the origin, and the arm comes in from -x."""
    solid = Builder()
    tone = chance.colour((0.02, 0.08), (0.25, 0.6), (0.3, 0.98))
    skin = paints.grainy(tone) if chance.happens(0.3) else paints.plain(tone, 0.02)
    sleeve = paints.grainy(chance.colour(saturation=(0, 0.7), value=(0.1, 0.8)))
    wrist, elbow = np.array([-2, 0, height + 0.3]), np.array([-13, chance.about(1), height + chance.uniform(1, 3)])
    palm, radius = chance.uniform(1.4, 2), chance.uniform(0.95, 1.3)
    solid.blob((0, 0, height), (chance.uniform(1.9, 2.3), palm, 0.7), skin, sides=20)
    solid.limb(wrist + [1, 0, -0.2], elbow, radius, skin, taper=1.4, sides=20)
    cuff = chance.choice([0, 0, chance.random(), 1])
    if cuff < 1:
        solid.limb(wrist + (elbow - wrist) * cuff, elbow, radius * (1.15 + 0.4 * cuff), sleeve, 1.35 - 0.3 * cuff, 20)
    solid.blob(elbow, radius * 1.55, sleeve, sides=20)
    solid.limb(elbow, elbow + [-22, chance.about(5), 2], radius * 1.55, sleeve, taper=1.2, sides=20)
    fan, curl = chance.uniform(0.05, 0.42), chance.uniform(0, 1)
    for finger in range(-2, 3):
        heading = finger * fan - 0.5 * (finger == -2)
        joint: Array = np.array([1.5 - 0.2 * finger**2 - 0.9 * (finger == -2), finger * palm * 0.38, height])
        for bend in (curl * 0.4, curl * 1.1):
            step = np.array([np.cos(heading) * np.cos(bend), np.sin(heading) * np.cos(bend), -np.sin(bend)]) * 1.3
            solid.limb(joint, joint + step, 0.34, skin, taper=0.92, sides=10)
            joint = joint + step
            solid.blob(joint, 0.32, skin, sides=8)
    return Thing("arm", solid.mesh(), circle(8))

"""The demo's table: two painted armies that face each other across a village green."""

import math

import numpy as np

from scenes import clutter, terrain
from scenes.chance import Chance, Colour
from scenes.examples import FIRST_HELD_OUT_SEED
from scenes.figures import Livery
from scenes.layout import Table
from scenes.mats import blank_mat, mottle, stain, surround
from scenes.miniatures import Basing, UnitStyle, miniature
from scenes.paints import Paints
from scenes.scene import BaseSize, Mat, Scene
from scenes.stock import BLOTCHES, Stock
from scenes.vehicles import vehicle

WIDTH, DEPTH, MARGIN = 44, 30, 11
SEED = FIRST_HELD_OUT_SEED + 500_000

SQUAD = [(0, 0), (1.9, 0.5), (0.3, 1.9), (2.1, 2.4), (0.9, 3.8)]
MOB = [(0, 0), (1.5, 0.3), (3, -0.1), (0.6, 1.5), (2.2, 1.6), (3.7, 1.4), (1.3, 3), (2.9, 3)]
ROUND_25, ROUND_32, ROUND_40, ROUND_60 = (BaseSize("round", size, size) for size in (25, 32, 40, 60))
UNITS: list[tuple[str, BaseSize, str, tuple[float, float], list[tuple[float, float]]]] = [
    ("blue-troopers", ROUND_32, "trooper", (13.2, 12.2), SQUAD),
    ("blue-scouts", ROUND_25, "trooper", (5.6, 4.6), [(0, 0), (1.6, -0.5), (0.5, 1.6), (2.1, 1.1), (3.4, 0.1)]),
    ("blue-veterans", ROUND_40, "trooper", (15.6, 22.4), [(0, 0), (1.3, 2.1), (-0.3, 4.1)]),
    ("blue-riders", BaseSize("oval", 75, 42), "beast", (15.8, 2.6), [(0, 0), (0.9, 2.5), (-0.1, 5)]),
    ("red-warriors", ROUND_25, "trooper", (27.6, 13.2), MOB),
    ("red-guard", ROUND_32, "trooper", (27.2, 22.8), SQUAD),
    ("red-hounds", BaseSize("oval", 60, 35), "beast", (30.4, 3.4), [(0, 0), (-0.7, 2.3), (0.3, 4.6)]),
    ("red-brutes", ROUND_60, "trooper", (40.6, 13.2), [(0, 0), (-0.4, 3.4)]),
]
"""Name (which starts with the side), base, build, where the unit is, and where its models are from there."""


def _meadow(chance: Chance, stock: Stock) -> Mat:
    mat = blank_mat(WIDTH, DEPTH, (0.39, 0.53, 0.26), MARGIN, 40)
    mottle(mat, chance, stock, (0.62, 0.62, 0.33), range(13, 16), 60, 0.75)
    mottle(mat, chance, stock, (0.25, 0.42, 0.2), range(10, 13), 35, 0.45)
    y, x = np.mgrid[: mat.picture.shape[0], : mat.picture.shape[1]] / mat.pixels_per_inch - MARGIN
    off_track = np.abs(x - 25 - 2 * np.cos(y / 7 - 0.9)) + chance.arrays.normal(0, 0.16, x.shape)
    stain(mat, (0.68, 0.58, 0.42), np.clip(2.2 - off_track * 1.3, 0, 0.9).astype(np.float32))
    mottle(mat, chance, stock, (0.3, 0.36, 0.18), BLOTCHES, 12, 0.14)
    mottle(mat, chance, stock, (0.2, 0.26, 0.12), range(1, 4), 9, 0.25)
    surround(mat, chance, stock, WIDTH, DEPTH, (0.2, 0.21, 0.24), 1.2)
    return mat


def _livery(paints: Paints, armour: Colour, cloth: Colour, trim: Colour) -> Livery:
    metal, skin, dark = (0.66, 0.68, 0.72), (0.87, 0.66, 0.52), (0.14, 0.14, 0.16)
    return Livery(*(paints.plain(colour, 0.15) for colour in (armour, cloth, metal, skin, trim, dark)))


def demo_table(stock: Stock) -> Scene:
    chance = Chance(SEED)
    paints = Paints(chance)
    table = Table(Scene(WIDTH, DEPTH, paints, _meadow(chance, stock)), chance)
    # Each piece has a seed of its own, chosen for its looks.
    for make, seed, x, y, degrees in (
        (terrain.hill, 28, 7, 5.6, 10),
        (terrain.woods, 25, 6.5, 23.6, -20),
        (terrain.woods, 17, 38, 5, 15),
        (terrain.ruin, 28, 22.6, 8.2, 100),
        (terrain.building, 18, 37.8, 24.6, -10),
        (terrain.wall, 1, 20.6, 23.4, 80),
    ):
        table.put(make(terrain.Workshop(Chance(SEED + seed), paints, stock, 0.25)), x, y, math.radians(degrees))

    liveries = {
        "blue": _livery(paints, (0.16, 0.38, 0.86), (0.14, 0.24, 0.55), (0.95, 0.8, 0.3)),
        "red": _livery(paints, (0.82, 0.14, 0.12), (0.5, 0.1, 0.1), (0.93, 0.89, 0.76)),
    }
    rim, stones = paints.plain((0.08, 0.08, 0.09)), (paints.plain((0.55, 0.54, 0.5)),)
    tops = {"blue": paints.grainy((0.78, 0.68, 0.48)), "red": paints.grainy((0.36, 0.34, 0.34))}
    for unit, size, build, (x, y), offsets in UNITS:
        side = unit.split("-")[0]
        style = UnitStyle(size, liveries[side], Basing(tops[side], rim, stones, bevel=0.06), build, 1.15, 0.35)
        for number, (dx, dy) in enumerate(offsets, 1):
            facing = math.pi * (side == "red") + chance.about(0.35)
            model = table.stand(miniature(chance, style, stock), x + dx, y + dy, facing)
            if model is None:
                raise ValueError(f"model {number} of {unit} has no room to stand")
            model.name, model.unit, model.side = f"{unit}-{number}", unit, side
    for side, seed, x, y, degrees in (("blue", 7, 5.8, 14.6, 8), ("red", 3, 35.4, 15, 105)):
        tank = table.put(vehicle(Chance(SEED + seed), liveries[side]), x, y, math.radians(degrees))
        tank.name, tank.unit, tank.side = f"{side}-tank-1", f"{side}-tank", side
    dice = clutter.dice(Chance(SEED), paints, 4, (0.95, 0.94, 0.9))
    for die, (x, y) in zip(dice, [(23.2, 27.6), (24.3, 28.3), (24.4, 26.9), (23, 28.8)], strict=True):
        table.put(die, x, y, chance.turn())
    return table.scene

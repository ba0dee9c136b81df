"""Figures on bases."""

import math
from dataclasses import dataclass

import numpy as np

from . import figures
from .chance import Chance
from .figures import Livery
from .mesh import Builder, Mesh, circle
from .paints import Paints
from .scene import MM_PER_INCH, BaseSize, Thing
from .stock import Stock

ROUNDS = {20: 0.6, 25: 16, 28.5: 9, 32: 16, 40: 9, 50: 6, 60: 6, 65: 0.6, 80: 2, 90: 1, 100: 1.5, 130: 0.6, 160: 0.4}
OVALS = {(60, 35): 6, (75, 42): 5, (90, 52): 2, (105, 70): 1.3, (120, 92): 1.8, (150, 95): 0.4, (170, 105): 0.5}
RECTS = {(20, 20): 1.2, (25, 25): 4, (30, 30): 1, (40, 40): 1, (50, 50): 0.7, (50, 25): 2.5, (60, 30): 0.6}
LARGE_RECTS = {(40, 20): 0.3, (60, 40): 0.4, (75, 50): 0.4, (100, 50): 0.3}
SIZES = {BaseSize("round", size, size): share for size, share in ROUNDS.items()}
SIZES |= {BaseSize("oval", *size): share for size, share in OVALS.items()}
SIZES |= {BaseSize("rect", *size): share for size, share in (RECTS | LARGE_RECTS).items()}
WITH_MONSTERS = {size: share * max(1, size.width_mm / 65) ** 2.4 for size, share in SIZES.items()}
"""For training: at their share of a real army, the largest bases are too few to learn."""
SHAPELESS = {"wraith": figures.wraith, "spectre": figures.spectre, "hulk": figures.hulk}


@dataclass(frozen=True)
class Basing:
    """How an army's bases are finished."""

    top: int
    rim: int
    litter: tuple[int, ...]
    """Materials of stones and tufts; none on a bare base."""
    thickness: float = 0.14
    bevel: float = 0.04
    ring: tuple[int, ...] = ()
    """Materials of a squad-marking ring that is clipped round the base."""


def random_basing(chance: Chance, paints: Paints) -> Basing:
    black, ground = chance.colour(saturation=(0, 0.4), value=(0.04, 0.2)), chance.natural()
    rim = paints.plain(chance.weighted({black: 6, chance.earth(): 2, ground: 1, chance.colour(): 1}), 0.05)
    tops = {paints.grainy(ground): 4, paints.flecked(ground, chance.natural()): 3, paints.grainy(black): 2.2}
    top = chance.weighted(tops | {paints.grainy(chance.grey(0.8, 1)): 1, paints.panelled(ground): 0.4})
    litter = (top, paints.grainy(chance.natural()), paints.grainy(ground)) if chance.happens(0.65) else ()
    ring: tuple[int, ...] = ()
    if chance.happens(0.1):
        ring = tuple(paints.plain(chance.colour(value=(low, 1))) for low in (0.6, 0.05, 0.8, 0.05))
        ring = ring[: chance.choice([1, 3, 4])]
    return Basing(top, rim, litter, chance.uniform(0.11, 0.17), chance.uniform(0.015, 0.07), ring)


def _base(chance: Chance, size: BaseSize, basing: Basing) -> Builder:
    solid = Builder()
    outline = size.outline()
    half = np.array([size.length_mm, size.width_mm]) / 2 / MM_PER_INCH
    if basing.ring and size.shape == "round":
        solid.prism(outline, 0, 0.08, basing.ring[0])
        for index in range(0, 32, 2) if len(basing.ring) > 1 else ():
            arc = circle(32)[[index, index + 1, (index + 2) % 32]]
            band = np.stack([arc * half, arc * (half - 0.11)])
            solid.sheet(np.dstack([band, np.full((2, 3), 0.09)]), chance.choice(basing.ring[1:]))
        inside = 1 - (0.08 if len(basing.ring) == 1 else 0.22) / half
        outline, half = outline * inside, half * inside
    top = outline * (1 - basing.bevel / half)
    solid.prism(outline, 0, basing.thickness, basing.rim, basing.top, top)
    for _ in range(min(30, int(chance.uniform(2, 22) * half.prod()) + 1) if basing.litter else 0):
        turn, out, radius = chance.turn(), 0.8 * math.sqrt(chance.random()), chance.scale(0.025, 0.13)
        at = (half[0] * out * math.cos(turn), half[1] * out * math.sin(turn), basing.thickness)
        solid.blob(at, (radius * 1.3, radius, radius), chance.choice(basing.litter), turn, sides=4)
    return solid


@dataclass(frozen=True)
class UnitStyle:
    size: BaseSize
    livery: Livery
    basing: Basing
    build: str
    bulk: float
    ornate: float
    stature: float = 1


def random_style(chance: Chance, size: BaseSize, livery: Livery, basing: Basing) -> UnitStyle:
    if size.length_mm > size.width_mm:
        builds = {"beast": 8, "engine": 0.7, "team": 0.7, "wraith": 0.5}
    elif size.length_mm >= 50:
        builds = {"beast": 3.5, "trooper": 3, "team": 2.5, "engine": 0.6, "wraith": 0.8, "spectre": 1.2, "hulk": 0.8}
    else:
        builds = {"trooper": 8, "wraith": 1.7, "hulk": 1.2, "sculpt": 1.2, "beast": 0.7}
    ornate = chance.choice([0, chance.random(), chance.uniform(0.5, 1)])
    bulk, stature = chance.uniform(0.7, 1.35 + 0.35 * ornate), chance.uniform(0.78, 1.15 + 0.3 * ornate)
    return UnitStyle(size, livery, basing, chance.weighted(builds), bulk, ornate, stature)


def _figure(chance: Chance, style: UnitStyle, stock: Stock) -> Mesh:
    length, width = style.size.length_mm / MM_PER_INCH, style.size.width_mm / MM_PER_INCH
    livery, scale = style.livery, style.stature * (width / 1.1) ** 0.7
    if style.build == "beast":
        girth = width * 0.14 * (0.3 + style.bulk)
        return figures.beast(chance, livery, length * min(1.1, style.stature), girth, style.ornate)
    if style.build in ("team", "engine"):
        crew = Builder()
        if style.build == "engine" or chance.happens(0.6):
            crew.add(figures.engine(chance, livery, length, width).placed(scale=1 if style.build == "engine" else 0.6))
        count, first = chance.randint(2, 3), chance.turn()
        for turn in first + np.arange(count) * math.tau / count:
            at = (length * 0.23 * math.cos(turn), width * 0.23 * math.sin(turn), 0)
            soldier = figures.trooper(chance, livery, style.bulk, style.ornate)
            crew.add(soldier.placed(at, chance.about(1), chance.uniform(0.7, 1)))
        return crew.mesh()
    if style.build in SHAPELESS:
        return SHAPELESS[style.build](chance, livery).placed(scale=scale)
    if style.build == "sculpt" and stock.figures:
        return figures.sculpt(chance, livery, chance.choice(stock.figures)).placed(scale=scale)
    scale *= chance.uniform(0.65, 1) if width > 1.5 else 1
    return figures.trooper(chance, livery, style.bulk, style.ornate).placed(scale=scale)


def miniature(chance: Chance, style: UnitStyle, stock: Stock) -> Thing:
    solid = _base(chance, style.size, style.basing)
    slack = 0.07 * style.size.width_mm / MM_PER_INCH
    stance = (chance.about(slack), chance.about(slack), style.basing.thickness)
    if chance.happens(0.2 * style.ornate):
        # Heroes pose on a rock.
        rise, radius = chance.uniform(0.15, 0.5), style.size.width_mm / MM_PER_INCH * chance.uniform(0.2, 0.35)
        solid.blob(stance, (radius * 1.2, radius, rise), chance.choice([style.basing.top, *style.basing.litter]))
        stance = (stance[0], stance[1], stance[2] + rise * 0.9)
    solid.add(_figure(chance, style, stock).placed(stance, chance.about(0.15)))
    return Thing("base", solid.mesh(), style.size.outline(), style.size)

"""Flat designs as detailed as a miniature seen from above: icons, lettering, objective markers and paved circles."""

import math

import cv2
import numpy as np

from .chance import Chance, Colour, shade
from .mats import draw, emblem, ink
from .mesh import Array, circle, place, rectangle
from .scene import Mat

ICON_PIXELS = 48


def icon(chance: Chance) -> Array:
    """A mask of symmetrical blots, which pass for skulls, eagles and cogs."""
    field = cv2.GaussianBlur(chance.arrays.normal(size=(ICON_PIXELS, ICON_PIXELS)), (0, 0), chance.uniform(1.5, 4.5))
    field = field + field[:, ::-1]
    if chance.happens(0.3):
        field = field + field[::-1]
        field = field + field.T
    along = np.linspace(-1, 1, ICON_PIXELS)
    out = np.hypot(along[:, None], along[None] * chance.uniform(1, 1.5))
    return np.asarray((field / field.std() + chance.uniform(0, 1.2) > 2.5 * out**3) & (out < 1), np.float32)


def stamp(mat: Mat, mask: Array, at: Array, radius: float, angle: float, colour: Colour) -> None:
    reach = math.ceil(radius * mat.pixels_per_inch * 1.42) + 1
    left, top = np.maximum(0, mat.pixels(at) - reach).astype(int)
    window = mat.picture[top : top + 2 * reach, left : left + 2 * reach]
    if window.size == 0:
        return
    middle, scale = (len(mask) - 1) / 2, 2 * radius * mat.pixels_per_inch / len(mask)
    matrix = cv2.getRotationMatrix2D((middle, middle), -math.degrees(angle), scale)
    matrix[:, 2] += mat.pixels(at) - [left, top] - middle
    cover = cv2.warpAffine(cv2.GaussianBlur(mask, (0, 0), 0.35 / scale), matrix, window.shape[1::-1])[..., None]
    window[:] = window * (1 - cover) + cover * ink(colour)


def banded_ring(
    mat: Mat, chance: Chance, at: Array, radius: float, band: float, colours: list[Colour], opacity: float = 1
) -> None:
    """Hazard stripes, or a course of flagstones."""
    count, skew = 2 * max(3, round(math.pi * radius / band / chance.uniform(1, 2.5))), chance.choice([0, 0.5])
    for index in range(count):
        turns = (index + np.array([0, 0.5, 0.95, 0.95 + skew, 0.5 + skew, skew])) * math.tau / count
        corners = np.column_stack([np.cos(turns), np.sin(turns)]) * np.repeat([radius, radius - band], 3)[:, None]
        draw(mat, corners + at, shade(colours[index % len(colours)], chance.uniform(0.85, 1.15)), 0, opacity)


def objective_marker(mat: Mat, chance: Chance, at: Array) -> None:
    """A disc of acetate or neoprene, with a bull's-eye the size of a base."""
    colours = [chance.colour(value=(0.5, 1)), chance.grey(0.05, 0.3), chance.colour(), chance.grey(0.7, 1)]
    radius, eye = chance.uniform(1.8, 3.9), chance.uniform(0.6, 1.1)
    draw(mat, circle(48) * radius + at, chance.choice(colours), 0, chance.choice([0, chance.random(), 1]))
    banded_ring(mat, chance, at, radius, chance.uniform(0.12, 0.4), colours[: chance.randint(1, 2)])
    draw(mat, circle(32) * eye + at, colours[0])
    if chance.happens(0.5):
        emblem(mat, chance, at, eye, colours[1:])
    else:
        stamp(mat, icon(chance), at, eye * 0.9, chance.turn(), chance.choice(colours[1:]))


def plaza(mat: Mat, chance: Chance, at: Array) -> None:
    """Printed paving in rings, as large as a hill."""
    stone, radius, opacity = chance.natural(), chance.uniform(1.5, 4.5), chance.uniform(0.5, 1)
    draw(mat, circle(48) * radius + at, shade(stone, 0.55), 0, opacity)
    while radius > 0.9:
        band = chance.uniform(0.25, 0.8)
        banded_ring(mat, chance, at, radius, band * 0.9, [shade(stone, chance.uniform(0.75, 1.25))], opacity)
        radius -= band
    stamp(mat, icon(chance), at, chance.uniform(0.5, 1.1), chance.turn(), chance.colour())


def small_print(mat: Mat, chance: Chance, at: Array, angle: float, length: float, width: float) -> None:
    """Rules text and a picture, as on a card."""
    colour, pitch = chance.grey(0.05, 0.4), chance.uniform(0.13, 0.25)
    for y in np.arange(-width * 0.4, width * 0.4, pitch):
        line = np.array([[-length * 0.42, y], [length * chance.uniform(-0.1, 0.42), y]])
        draw(mat, place(line, at, angle), colour, 0.04, chance.uniform(0.3, 0.7))
    corner = place(np.array([[length * 0.25, width * chance.about(0.2)]]), at, angle)[0]
    draw(mat, place(rectangle(length * 0.4, width * 0.5), corner, angle), chance.colour())
    for _ in range(3):
        stamp(mat, icon(chance), corner, width * chance.uniform(0.15, 0.3), angle, chance.colour())

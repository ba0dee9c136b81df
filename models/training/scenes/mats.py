"""Printed gaming mats, and the artwork on cards and tokens."""

import math

import cv2
import numpy as np

from .chance import Chance, Colour, shade
from .mesh import Array, circle, place, rectangle
from .scene import Mat
from .stock import BLOTCHES, NOISES, PANELS, TILE, Stock

SUBPIXEL_BITS = 4


def ink(colour: Colour) -> tuple[float, ...]:
    return tuple(255 * channel for channel in colour)


def draw(mat: Mat, outline: Array, colour: Colour, line: float = 0, opacity: float = 1) -> None:
    """Fills an outline given in inches, or strokes it `line` inches wide."""
    points = mat.pixels(outline)
    pad = line * mat.pixels_per_inch + 2
    left, top = np.maximum(0, points.min(0) - pad).astype(int)
    right, bottom = np.maximum(0, points.max(0) + pad).astype(int)
    window = mat.picture[top:bottom, left:right]
    if window.size == 0:
        return
    layer, fixed = window.copy(), [np.round((points - [left, top]) * 2**SUBPIXEL_BITS).astype(np.int32)]
    if line:
        thickness = max(1, round(line * mat.pixels_per_inch))
        cv2.polylines(layer, fixed, len(outline) > 2, ink(colour), thickness, cv2.LINE_AA, SUBPIXEL_BITS)
    else:
        cv2.fillPoly(layer, fixed, ink(colour), cv2.LINE_AA, SUBPIXEL_BITS)
    window[:] = cv2.addWeighted(layer, opacity, window, 1 - opacity, 0)


def emblem(mat: Mat, chance: Chance, at: Array, radius: float, colours: list[Colour], opacity: float = 1) -> None:
    """Rings, spokes, stars and lettering, as on objective markers and tokens."""
    for _ in range(chance.randint(1, 4)):
        colour, out = chance.choice(colours), radius * chance.uniform(0.3, 0.95)
        kind = chance.choice(["ring", "disc", "spokes", "star", "bar", "letter", "glyph"])
        if kind in ("ring", "disc"):
            draw(mat, circle(32) * out + at, colour, chance.uniform(0.03, 0.12) * (kind == "ring"), opacity)
        elif kind == "spokes":
            inner, line = chance.uniform(0.2, 0.85), chance.uniform(0.03, 0.14)
            for ray in circle(chance.randint(5, 16)):
                draw(mat, np.stack([ray * out * inner, ray * out]) + at, colour, line, opacity)
        elif kind == "star":
            points = chance.randint(3, 9)
            star = circle(points * 2) * np.tile([out, out * 0.4], points)[:, None]
            draw(mat, place(star, at, chance.turn()), colour, 0, opacity)
        elif kind == "bar":
            draw(mat, place(rectangle(out * 1.5, out * 0.45), at, chance.turn()), colour, 0, opacity)
        elif kind == "glyph":
            draw(mat, chance.arrays.uniform(-0.7, 0.7, (7, 2)) * out + at, colour, 0, opacity)
        else:
            size = out * mat.pixels_per_inch / 18
            x, y = mat.pixels(at) + np.array([-10, 10]) * size
            letter, font = chance.choice("ABKMX123456"), cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(mat.picture, letter, (int(x), int(y)), font, size, ink(colour), 2, cv2.LINE_AA)


def _tiled(mat: Mat, chance: Chance, tile: Array, period: float, border: int = cv2.BORDER_WRAP) -> Array:
    turning = cv2.getRotationMatrix2D((0, 0), chance.uniform(0, 360), period * mat.pixels_per_inch / len(tile))
    turning[:, 2] = chance.arrays.uniform(0, TILE, 2)
    return cv2.warpAffine(tile, turning, mat.picture.shape[1::-1], borderMode=border)


def stain(mat: Mat, colour: Colour, cover: Array) -> None:
    flat = cv2.merge([np.full(cover.shape, channel, np.uint8) for channel in np.array(ink(colour), np.uint8)])
    mat.picture = cv2.blendLinear(flat, mat.picture, cover, 1 - cover)


def mottle(
    mat: Mat, chance: Chance, stock: Stock, colour: Colour, patterns: range, period: float, depth: float
) -> None:
    stain(mat, colour, _tiled(mat, chance, stock.patterns[chance.choice(patterns)], period) * np.float32(depth))


def _debris(mat: Mat, chance: Chance, at: Array, colours: list[Colour]) -> None:
    """Printed rubble and wreckage, with printed shadows."""
    spread, largest, shadow = chance.scale(0.25, 1.6), chance.scale(0.1, 0.7), chance.arrays.normal(0, 0.04, 2)
    for _ in range(chance.randint(4, 30)):
        sides, size = chance.randint(4, 7), chance.scale(0.04, largest)
        shard = circle(sides) * chance.arrays.uniform(0.5, 1.2, (sides, 1)) * [size, size * chance.uniform(0.2, 1)]
        shard = place(shard, at + chance.arrays.normal(0, spread, 2) * 0.6, chance.turn())
        for points, colour in ((shard + shadow, shade(colours[0], 0.35)), (shard, chance.choice(colours))):
            fixed = np.round(mat.pixels(points) * 2**SUBPIXEL_BITS).astype(np.int32)
            cv2.fillPoly(mat.picture, [fixed], ink(colour), cv2.LINE_AA, SUBPIXEL_BITS)


def _road(mat: Mat, chance: Chance, width: float, depth: float) -> None:
    """A printed track or stream, as long and as wide as an arm."""
    ends = chance.arrays.uniform(-0.2, 1.2, (3, 2)) * [width, depth]
    along = np.linspace(0, 1, 20)[:, None]
    curve = (1 - along) ** 2 * ends[0] + 2 * along * (1 - along) * ends[1] + along**2 * ends[2]
    density = 4
    cover = np.zeros([round((side + 2 * mat.margin) * density) for side in (depth, width)], np.float32)
    cv2.polylines(cover, [((curve + mat.margin) * density).astype(np.int32)], False, 1, chance.randint(6, 18))
    cover = cv2.resize(cv2.GaussianBlur(cover, (0, 0), chance.uniform(0.5, 2)), mat.picture.shape[1::-1])
    stain(mat, chance.weighted({chance.earth(): 3, chance.natural(): 1}), cover * np.float32(chance.uniform(0.5, 1)))


def _wasteland(mat: Mat, chance: Chance, stock: Stock, ground: Colour) -> None:
    """Patches of printed rubble, as large as pieces of terrain."""
    rubble = Mat(mat.picture.copy(), mat.pixels_per_inch, mat.margin)
    if stock.grounds and chance.happens(0.5):
        rubble.picture = _tiled(mat, chance, chance.choice(stock.grounds), chance.scale(5, 20), cv2.BORDER_REFLECT)
    mottle(rubble, chance, stock, shade(ground, chance.uniform(0.2, 0.6)), NOISES, chance.scale(5, 20), 1)
    mottle(rubble, chance, stock, chance.natural(), chance.choice([BLOTCHES, PANELS]), chance.scale(4, 12), 0.6)
    field = _tiled(mat, chance, stock.patterns[chance.randrange(11, 16)], chance.scale(40, 120))
    cover = np.clip((field - chance.uniform(0.6, 0.85)) * chance.uniform(8, 25), 0, 1).astype(np.float32)
    mat.picture = cv2.blendLinear(rubble.picture, mat.picture, cover, 1 - cover)


def _print_features(mat: Mat, chance: Chance, width: float, depth: float, ground: Colour, busy: float) -> None:
    def spot() -> Array:
        return np.array([chance.uniform(0, width), chance.uniform(0, depth)])

    dark, share = shade(ground, 0.3), width * depth / 1000
    if chance.happens(0.25):
        pitch, line, opacity = chance.scale(1, 6), chance.uniform(0.03, 0.1), chance.uniform(0.2, 0.7)
        for x in np.arange(0, width, pitch):
            draw(mat, np.array([[x, 0], [x, depth]]), dark, line, opacity)
        for y in np.arange(0, depth, pitch):
            draw(mat, np.array([[0, y], [width, y]]), dark, line, opacity)
    for _ in range(int(chance.uniform(3, 16) * share)):
        line = chance.choice([0, chance.uniform(0.05, 0.2)])
        draw(mat, circle(40) * chance.scale(0.4, 2.2) + spot(), dark, line, chance.uniform(0.3, 0.95))
    if chance.happens(0.12 * busy):
        radius, line = chance.uniform(0.5, 1.3), chance.uniform(0.03, 0.1)
        for column in range(int(width / radius / 1.5) + 1):
            for y in np.arange(column % 2 / 2, depth / radius / math.sqrt(3) + 1) * radius * math.sqrt(3):
                draw(mat, circle(6) * radius + [column * radius * 1.5, y], dark, line, 0.5)
    for _ in range(int(busy * 4)):
        draw(mat, np.stack([spot(), spot()]), chance.natural(), chance.scale(0.03, 2.5), chance.uniform(0.2, 0.6))
    for _ in range(int(busy * 45 * share)):
        tone = chance.choice([ground, ground, dark, chance.natural(), chance.colour()])
        colours, at = [shade(tone, factor) for factor in (0.6, 0.35, 1, 1.35)], spot()
        kind = chance.weighted({"debris": 5, "wheel": 3, "grating": 1.5})
        if kind == "debris":
            _debris(mat, chance, at, colours)
        elif kind == "wheel":
            radius, opacity = chance.scale(0.35, 4), chance.uniform(0.5, 1)
            draw(mat, circle(32) * radius + at, chance.choice(colours), 0, opacity)
            for _ in range(2):
                emblem(mat, chance, at, radius * 1.1, colours, opacity)
        else:
            half, angle = chance.scale(0.4, 2), chance.turn()
            draw(mat, place(rectangle(half * 2, half * 2), at, angle), colours[0], 0, 0.8)
            for step in np.arange(-half, half, chance.uniform(0.15, 0.4)):
                for turn in (angle, angle + math.pi / 2):
                    draw(mat, place(np.array([[step, -half], [step, half]]), at, turn), colours[1], 0.05)


def surround(mat: Mat, chance: Chance, stock: Stock, width: float, depth: float, floor: Colour, edge: float) -> None:
    """Lays a wooden table top under the mat, `edge` inches wider, and a floor beyond that."""
    outside = Mat(mat.picture.copy(), mat.pixels_per_inch, mat.margin)
    outside.picture[:] = ink(floor)
    wood = chance.colour((0.06, 0.1), (0.3, 0.65), (0.4, 0.85))
    draw(outside, place(rectangle(width + 2 * edge, depth + 2 * edge), (width / 2, depth / 2)), wood)
    mottle(outside, chance, stock, shade(wood, 0.5), NOISES, 10, 0.25)
    inset = round(mat.margin * mat.pixels_per_inch)
    outside.picture[inset:-inset, inset:-inset] = mat.picture[inset:-inset, inset:-inset]
    mat.picture = outside.picture


def blank_mat(width: float, depth: float, colour: Colour, margin: float, pixels_per_inch: float) -> Mat:
    shape = (round((depth + 2 * margin) * pixels_per_inch), round((width + 2 * margin) * pixels_per_inch), 3)
    return Mat(np.full(shape, ink(colour), np.uint8), pixels_per_inch, margin)


def random_mat(chance: Chance, stock: Stock, width: float, depth: float, busy: float, margin: float) -> Mat:
    ground = chance.weighted({chance.natural(): 6, chance.grey(0.75, 0.98): 1, shade(chance.natural(), 0.45): 1.2})
    mat = blank_mat(width, depth, ground, margin, 24)
    if stock.grounds and chance.happens(0.1 + 0.4 * busy):
        photo = _tiled(mat, chance, chance.choice(stock.grounds), chance.scale(8, 40), cv2.BORDER_REFLECT)
        share = chance.uniform(0.4, 1)
        mat.picture = cv2.addWeighted(photo, share, mat.picture, 1 - share, 0)
    second = chance.choice([chance.natural(), shade(ground, chance.scale(0.5, 1.6))])
    mottle(mat, chance, stock, second, range(8, 16), chance.scale(25, 90), chance.uniform(0.3, 1))
    if chance.happens(busy):
        patterns = chance.weighted({BLOTCHES: 5, PANELS: 1})
        mottle(mat, chance, stock, chance.natural(), patterns, chance.scale(8, 50), chance.uniform(0.15, 0.7))
    for _ in range(chance.choice([0, 0, 1, 2])):
        _road(mat, chance, width, depth)
    if chance.happens(0.15 + 0.5 * busy):
        _wasteland(mat, chance, stock, ground)
    _print_features(mat, chance, width, depth, ground, busy)
    grain = shade(ground, chance.choice([0.3, 0.5, 1.7]))
    mottle(mat, chance, stock, grain, range(0, 8), chance.scale(8, 22), chance.uniform(0.08, 0.3 + 0.3 * busy))
    for _ in range(chance.randint(1, 3) if chance.happens(0.3) else 0):
        x, y = chance.uniform(0, width), chance.uniform(0, depth)
        fold = np.array(chance.choice([[(x, 0), (x, depth)], [(0, y), (width, y)]]))
        draw(mat, fold, shade(ground, chance.choice([0.3, 1.8])), chance.uniform(0.03, 0.1), chance.uniform(0.3, 0.9))
    floor = chance.colour(saturation=(0, 0.4), value=(0.15, 0.9))
    surround(mat, chance, stock, width, depth, floor, chance.scale(0.2, 3))
    return mat

"""What a room, a projector and a webcam do to a picture."""

from functools import cache

import cv2
import numpy as np

from scenes.chance import Chance
from scenes.mesh import Array


@cache
def _noise() -> Array:
    return np.random.default_rng(0).normal(size=(768, 768, 3)).astype(np.float32)


def _projected_lines(chance: Chance, size: int, pixels_per_inch: float) -> Array:
    """The gain in brightness from range rings and sight lines."""
    light = np.zeros((size, size, 3), np.uint8)
    for _ in range(chance.randint(1, round(1.1 * size / pixels_per_inch))):
        radius, turn = chance.scale(0.7, 24) * pixels_per_inch, chance.turn()
        centre = chance.arrays.uniform(0, size, 2) + radius * np.array([np.cos(turn), np.sin(turn)])
        colour = [255 * channel for channel in chance.colour(saturation=(0.2, 1), value=(0.6, 1))]
        width = max(1, round(chance.uniform(0.06, 0.26) * pixels_per_inch))
        cv2.circle(light, (int(centre[0]), int(centre[1])), int(radius), colour, width, cv2.LINE_AA)
    return light.astype(np.float32) * np.float32(chance.uniform(0.4, 1.9) / 255)


def _rings_round(light: Array, chance: Chance, circles: Array) -> None:
    for x, y, radius in circles:
        if chance.happens(0.2):
            ring = np.zeros(light.shape, np.uint8)
            colour = [255 * channel for channel in chance.colour(value=(0.7, 1))]
            cv2.circle(ring, (round(x), round(y)), round(radius + chance.uniform(1, 6)), colour, 2, cv2.LINE_AA)
            light += ring * np.float32(1 / 255)


def _colour_matrix(chance: Chance, keep_hues: bool) -> Array:
    mixing = np.eye(3)[chance.arrays.permutation(3)] if not keep_hues and chance.happens(0.4) else np.eye(3)
    saturation = chance.uniform(0.65, 1.35)
    mixing = saturation * mixing + (1 - saturation) / 3
    return np.asarray(mixing * np.exp(chance.arrays.normal(0, 0.07, (3, 1))))


def degrade(crop: Array, chance: Chance, pixels_per_inch: float, circles: Array, keep_hues: bool) -> Array:
    """`circles` (rows of x, y, radius in pixels) are the bases, which a projector may ring."""
    size, fineness = len(crop), pixels_per_inch / 20
    exposure = chance.scale(0.6, 1.45) * (110 / (sum(cv2.mean(crop)[:3]) / 3 + 10)) ** chance.uniform(0, 0.6)
    picture = cv2.transform(crop.astype(np.float32), _colour_matrix(chance, keep_hues) * exposure)
    if chance.happens(0.4):
        shadows = np.exp(chance.arrays.normal(0, 0.13, (3, 3, 1))).repeat(3, 2).astype(np.float32)
        picture *= cv2.resize(shadows, (size, size))
    if chance.happens(0.22):
        light = _projected_lines(chance, size, pixels_per_inch)
        _rings_round(light, chance, circles)
        picture += (picture + chance.uniform(5, 50)) * light
    softness = chance.weighted({0.0: 3, chance.uniform(0.4, 0.85): 5, chance.uniform(0.85, 1.3): 1}) * fineness
    if softness > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), softness, sigmaY=softness * chance.scale(0.8, 1.25))
    elif chance.happens(0.5):
        sharpening = chance.uniform(0.2, 1.2)
        picture = cv2.addWeighted(picture, 1 + sharpening, cv2.GaussianBlur(picture, (0, 0), 1), -sharpening, 0)
    if softness < 0.6 * fineness and chance.happens(0.3):
        # Phones raise local contrast, which makes every rivet stand out.
        clarity = chance.uniform(0.2, 0.8)
        picture = cv2.addWeighted(picture, 1 + clarity, cv2.blur(picture, (11, 11)), -clarity, 0)
    x, y = chance.randrange(768 - size), chance.randrange(768 - size)
    picture += _noise()[y : y + size, x : x + size] * np.float32(chance.scale(0.6, 6) * fineness)
    tones = 255 * np.linspace(0, 1, 256) ** chance.scale(0.75, 1.35)
    tones = tones + chance.uniform(-0.05, 0.09) * (255 - tones)
    result = cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), np.clip(tones, 0, 255).astype(np.uint8))
    if fineness == 1 and chance.happens(0.55):
        _, jpeg = cv2.imencode(".jpg", result, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 95)])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return np.asarray(result)

"""A 1080p webcam over a table."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from scenes.examples import rim_owners
from scenes.mesh import Array
from scenes.render import Lighting, View, render
from scenes.scene import TERRAIN_KINDS, Scene, Thing
from scenes.stock import Stock

WIDTH, HEIGHT = 1920, 1080
CENTRE = np.array([WIDTH - 1, HEIGHT - 1]) / 2
HALF_DIAGONAL = math.hypot(WIDTH, HEIGHT) / 2
Json = dict[str, Any]


@dataclass(frozen=True)
class Webcam:
    eye: tuple[float, float, float]
    aim: tuple[float, float]
    roll_degrees: float
    focal_pixels: float
    distortion: float
    """Radial: ideal radius = r * (1 + distortion * r²), with r in half-diagonals. Positive is barrel distortion."""

    def _axes(self) -> Array:
        forward = np.array([*self.aim, 0.0]) - self.eye
        forward /= np.linalg.norm(forward)
        roll = math.radians(self.roll_degrees)
        right = np.array([math.cos(roll), math.sin(roll), 0])
        right -= forward * (right @ forward)
        right /= np.linalg.norm(right)
        return np.stack([right, np.cross(right, forward), forward])

    def _stretch(self, offsets: Array) -> Array:
        return np.asarray(1 + self.distortion * np.sum((offsets / HALF_DIAGONAL) ** 2, -1, keepdims=True))

    def to_table(self, pixels: Array) -> Array:
        axes, offsets = self._axes(), pixels - CENTRE
        rays = (offsets * self._stretch(offsets) / self.focal_pixels) @ axes[:2] + axes[2]
        return np.asarray(self.eye[:2] - rays[..., :2] * self.eye[2] / rays[..., 2:])

    def to_pixel(self, x: float, y: float) -> Array:
        ray = self._axes() @ (np.array([x, y, 0]) - self.eye)
        offset = ideal = ray[:2] / ray[2] * self.focal_pixels
        for _ in range(20):
            offset = ideal / self._stretch(offset)
        return np.asarray(offset + CENTRE)

    def setup(self, scene: Scene) -> Json:
        """The four corners, then the middles of the edges, as a player would click them."""
        shares = [(0, 0), (1, 0), (1, 1), (0, 1), (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]
        spots = [(across * scene.width, down * scene.depth) for across, down in shares]
        return {
            "table": {"width": scene.width, "depth": scene.depth},
            "cameraHeight": round(self.eye[2]),
            "points": [{"pixel": self.to_pixel(*spot).round(1).tolist(), "inches": spot} for spot in spots],
        }


def _rounded(values: Any) -> Any:
    return np.round(np.asarray(values, float), 3).tolist()


def _footprint(model: Thing) -> Json:
    if model.size is None:
        return {"shape": "polygon", "points": _rounded(model.footprint)}
    base = {"shape": model.size.shape, "center": _rounded(model.at[:2])}
    if model.size.shape == "round":
        return base | {"diameterMm": model.size.length_mm}
    angle = _rounded(math.degrees(model.angle) % 180)
    return base | {"lengthMm": model.size.length_mm, "widthMm": model.size.width_mm, "angleDeg": angle}


def _storeys_of(thing: Thing) -> Json:
    if not (storeys := thing.placed_storeys):
        return {}
    walls = [
        dict(zip(("from", "to"), _rounded(foot), strict=True), height=round(top, 1)) for foot, top in storeys.walls
    ]
    return {
        "walls": walls,
        "floors": [{"outline": _rounded(one), "height": round(top, 1)} for one, top in storeys.floors],
    }


def photograph(
    scene: Scene, webcam: Webcam, lighting: Lighting, stock: Stock, path: Path, gains: tuple[float, float, float]
) -> Json:
    """Saves the webcam's picture, with red, green and blue scaled by `gains`, and returns the truth about it."""
    density = round(1.1 * webcam.focal_pixels / webcam.eye[2])
    view = View(webcam.eye, scene.mat.margin, 2 * density)
    rendering = render(scene, view, lighting, stock, shadow_density=0.8 * density)
    pixels = np.stack(np.meshgrid(np.arange(WIDTH * 2), np.arange(HEIGHT * 2)), -1) / 2 - 0.25
    sources = view.pixels(webcam.to_table(pixels)).astype(np.float32)
    evenly_lit = cv2.blur(rendering.picture, (2, 2))
    # An even-sized blur shifts the picture by half a pixel.
    large = cv2.remap(evenly_lit, *cv2.split(sources + 0.5), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    picture = cv2.resize(large, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
    picture *= gains * (1 - 0.18 * np.sum(((pixels[::2, ::2] - CENTRE) / HALF_DIAGONAL) ** 2, -1, keepdims=True))
    picture += np.random.default_rng(list(path.name.encode())).normal(0, 1.8, picture.shape)
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), np.clip(picture[..., ::-1], 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 86])

    models = [
        {
            "id": thing.name or f"m{index}",
            "unit": thing.unit,
            "side": thing.side,
            "footprint": _footprint(thing),
            "elevation": _rounded(thing.at[2]),
            "inView": _rounded(np.mean(rim_owners(thing, view, rendering) == index)),
        }
        for index, thing in enumerate(scene.things)
        if thing.is_model
    ]
    terrain = [
        {"kind": thing.kind, "outline": _rounded(thing.footprint), "height": round(thing.mesh.top, 1)}
        | _storeys_of(thing)
        for thing in scene.things
        if thing.kind in TERRAIN_KINDS
    ]
    return {"models": models, "terrain": terrain}

"""What scenes draw on: tiling patterns, and optional third-party meshes and ground textures."""

from pathlib import Path

import cv2
import numpy as np

from .chance import Chance
from .mesh import Array

TILE = 256
NOISES = range(0, 16)
BLOTCHES = range(16, 28)
PANELS = range(28, 52)
"""Which of `Stock.patterns` are smooth noise, hard-edged blotches, and man-made repeats."""


def _noise(chance: Chance, falloff: float, stretch: float = 1) -> Array:
    frequency = np.hypot(np.fft.fftfreq(TILE)[:, None] * stretch, np.fft.rfftfreq(TILE)[None]) + 0.012
    field = np.fft.irfft2(np.fft.rfft2(chance.arrays.normal(size=(TILE, TILE))) / frequency**falloff)
    return np.asarray((field - field.mean()) / field.std())


def _panel(chance: Chance, style: int) -> Array:
    y, x = np.mgrid[:TILE, :TILE]
    wide, tall, line = chance.choice([16, 32, 64]), chance.choice([16, 32]), chance.randint(2, 6)
    marks = [
        (y % tall < line) | ((x + y // tall * wide // 2) % wide < line),  # bricks
        (y % tall < line * 2) | (x % tall < line * 2),  # grating
        y % tall < line * 1.5,  # planks and ribs
        np.hypot(x % tall - tall / 2, y % tall - tall / 2) < line + 1,  # rivets
        (x // tall + y // tall) % 2 == 0,  # chequers
        ((x + y) % wide < line) | ((x - y) % wide < line),  # tread plate
    ][style % 6]
    return np.asarray(0.15 + 0.7 * marks + 0.1 * _noise(chance, 1))


def _load_mesh(path: Path) -> Array:
    """Stands a mesh on the origin, z up, one inch tall."""
    import trimesh

    triangles = np.array(trimesh.load(path, force="mesh").triangles, np.float32)
    if path.suffix != ".stl":
        triangles = triangles[:, :, [0, 2, 1]]
    low, high = triangles.min((0, 1)), triangles.max((0, 1))
    triangles = (triangles - [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]]) / (high[2] - low[2])
    # Detail far below a pixel only costs time: snap to a grid and drop what collapses.
    triangles = np.round(triangles * 40) / 40
    area = np.linalg.norm(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1)
    return np.ascontiguousarray(triangles[area > 0], np.float32)


class Stock:
    def __init__(self, assets: Path | None = None) -> None:
        chance = Chance(0)
        noises = [0.5 + 0.25 * _noise(chance, 0.5 + 0.1 * index) for index in NOISES]
        blotches = [
            0.5 + 2 * (_noise(chance, chance.uniform(1, 2.2), chance.choice([1, 1, 5])) - chance.uniform(0, 1.3))
            for _ in BLOTCHES
        ]
        panels = [_panel(chance, index) for index in PANELS]
        self.patterns = np.clip(np.stack(noises + blotches + panels), 0, 1).astype(np.float32)
        self.grounds: list[Array] = []
        self.figures: list[Array] = []
        self.props: list[Array] = []
        if assets is not None:
            self._load(assets)

    def _load(self, assets: Path) -> None:
        if not assets.is_dir():
            raise FileNotFoundError(f"{assets}: no such folder of assets")
        for path in sorted(assets.rglob("*")):
            if path.suffix == ".jpg":
                picture = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
                if picture is not None:
                    self.grounds.append(cv2.resize(picture, (512, 512), interpolation=cv2.INTER_AREA))
            elif path.suffix in (".stl", ".glb", ".gltf"):
                is_figure = path.stem.lower().startswith(("mini", "knight"))
                (self.figures if is_figure else self.props).append(_load_mesh(path))

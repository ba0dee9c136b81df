"""Makes tiles from players' labelled photos and from renders, and trains the survey's networks on them."""

import pickle
import time
from collections.abc import Collection
from pathlib import Path
from typing import cast

import torch
from torch import nn

from learning.exports import read_frames
from learning.loop import train
from learning.segmenter import Segmenter
from scenes.chance import Chance
from scenes.stock import Stock

from .export import export_survey
from .lessons import next_losses
from .library import PASTED, PHOTO, STAGED, add_photo_tiles, add_rendered_tiles, tiles_of
from .networks import Surveyor
from .silhouettes import trim
from .tabletops import RENDERED, Tabletop, from_photo

SHARES = {PHOTO: 0.26, PASTED: 0.36, STAGED: 0.18, RENDERED: 0.2}
RATE, DECAY = 0.01, 0.08


def traced_tables(photos: Path, folder: Path) -> list[Tabletop]:
    """Tracing takes some seconds a photo, so the result is kept in `folder`."""
    kept = folder / "tables.pickle"
    if not kept.exists():
        tables, segmenter = read_frames(photos, from_photo), Segmenter()
        for table in tables:
            trim(table, segmenter)
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(tables))
    return cast(list[Tabletop], pickle.loads(kept.read_bytes()))


def make_tiles(folder: Path, count: int, turns: slice, tables: list[Tabletop], stock: Stock) -> None:
    """`turns` picks this process's part of them."""
    for style in (PHOTO, PASTED, STAGED):
        add_photo_tiles(folder, style, range(round(count * SHARES[style]))[turns], tables, stock)
    add_rendered_tiles(folder, range(round(count * SHARES[RENDERED]))[turns], stock)


def fit_survey(tiles: Path, held_out: Collection[str], run: Path, minutes: float, start: Path | None) -> None:
    """Writes the ONNX files into the folder `run` at each save. `start` is an earlier run's folder."""
    network = Surveyor()
    if start is not None:
        network.load_state_dict(torch.load(start / "survey.pt")["weights"])
    shelves = [(tiles_of(tiles, style, held_out), share) for style, share in SHARES.items()]
    chance = Chance(time.time_ns())

    def publish(average: nn.Module) -> None:
        export_survey(cast(Surveyor, average), run)

    train(network, lambda: next_losses(network, shelves, chance), run / "survey.pt", minutes, RATE, publish, DECAY)

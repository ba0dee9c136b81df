"""The folder of tiles to train on. A tile's name tells its style and the sources of all that it shows."""

import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

from scenes.chance import Chance
from scenes.stock import Stock

from .backbone import Backbone
from .pasting import loose_pieces, repainted, with_more_pieces
from .staging import swatches_of, with_rendered_ruins
from .tabletops import RENDERED, Tabletop, rendered
from .tiles import cut_tile, spot_on

PHOTO, PASTED, STAGED = "photo", "pasted", "staged"


def _missing(folder: Path, style: str, numbers: range) -> Iterator[tuple[str, Chance]]:
    folder.mkdir(parents=True, exist_ok=True)
    for name in (f"{style}-{number:05}" for number in numbers):
        if not any(folder.glob(f"{name}+*.npz")):
            yield name, Chance(zlib.crc32(name.encode()))


def _worth(table: Tabletop) -> float:
    """A ruin has more to teach than another piece."""
    return float(table.labelled.sum() * (2 + sum(4 if piece.storeys else 1 for piece in table.pieces))) ** 0.5


def add_photo_tiles(folder: Path, style: str, numbers: range, tables: list[Tabletop], stock: Stock) -> None:
    backbone, loose, swatches = Backbone(), loose_pieces(tables), swatches_of(tables)
    loose += [(donor, piece) for donor, piece in loose if piece.storeys]
    weights = [_worth(table) for table in tables]
    for name, chance in _missing(folder, style, numbers):
        table = chance.choices(tables, weights)[0]
        centre, sources = spot_on(table, chance), {table.source}
        if style == PASTED and loose:
            donors = chance.sample(loose, min(len(loose), 12))
            sources |= {donor.source for donor, _ in donors}
            table = with_more_pieces(repainted(table, chance), donors, centre, chance)
        elif style == STAGED:
            worn = chance.sample(swatches, min(len(swatches), 8))
            sources |= {swatch.source for swatch in worn}
            table = with_rendered_ruins(table, worn, centre, chance, stock)
        cut_tile(table, centre, chance, backbone).save(folder / f"{'+'.join([name, *sorted(sources)])}.npz")


def add_rendered_tiles(folder: Path, numbers: range, stock: Stock) -> None:
    backbone = Backbone()
    for name, chance in _missing(folder, RENDERED, numbers):
        table = rendered(chance.randrange(10**8), stock)
        cut_tile(table, spot_on(table, chance), chance, backbone).save(folder / f"{name}+.npz")


def tiles_of(folder: Path, style: str, held_out: Collection[str]) -> list[Path]:
    return [path for path in sorted(folder.glob(f"{style}-*.npz")) if not set(path.stem.split("+")) & set(held_out)]

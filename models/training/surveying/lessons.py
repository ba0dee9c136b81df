"""Batches of tiles, the taps made on them, and how wrong the networks' answers are."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from learning.crops import UNSEEN
from learning.loop import QUICKEST, quickly
from learning.losses import Losses, cross_entropy
from scenes.chance import Chance
from scenes.mesh import Array

from .backbone import TILE
from .layers import TOKEN_INCHES
from .networks import WINDOW, Surveyor, directions
from .storey_lessons import storey_losses, storey_targets
from .tiles import CELLS_PER_INCH, CORE, HULL, OUTLINE, SIDE, SILHOUETTE, Tile

TILES_IN_BATCH, TAPS_ON_TILE = 4, 4
RUINS_ON_TILE, MASON_WINDOW = 2, 24
TAP_SPREAD = 0.8
"""Tokens: the width of a tap's blob."""


@dataclass
class Tap:
    tile: int
    piece: int | None
    on: list[Array]
    off: list[Array]


def _reflected(tile: Tile, chance: Chance) -> Tile:
    """Mirrors features that are already made, which costs nothing and hides where in the tile they came from."""
    features, picture, planes, masks = tile.features, tile.picture, tile.planes, tile.masks
    eye, pieces, corners = tile.eye.copy(), tile.pieces.copy(), tile.corners.copy()
    for axis, often in ((0, 0.5), (1, 0.08)):
        if chance.happens(often):
            features, picture = np.flip(features, 1 - axis), np.flip(picture, 1 - axis)
            planes, masks = np.flip(planes, -1 - axis), np.flip(masks, -1 - axis)
            eye[axis], pieces[:, 2 + axis] = SIDE - eye[axis], SIDE - pieces[:, 2 + axis]
            corners[:, axis] = SIDE - corners[:, axis]
    if chance.happens(0.08):
        features, picture = features.swapaxes(0, 1), picture.swapaxes(0, 1)
        planes, masks = planes.swapaxes(-1, -2), masks.swapaxes(-1, -2)
        eye[:2], pieces[:, 2:4], corners[:, :2] = eye[[1, 0]], pieces[:, [3, 2]], corners[:, [1, 0]]
    return Tile(features, picture, eye, planes, masks, pieces, tile.built, corners)


def _spot_in(weights: Array, chance: Chance) -> Array:
    running = np.cumsum(weights, dtype=np.float64)
    row, column = divmod(int(np.searchsorted(running, chance.random() * running[-1])), weights.shape[1])
    return np.asarray((np.array([column, row]) + chance.arrays.random(2)) / CELLS_PER_INCH)


def _tap_on(tile: Tile, piece: int, chance: Chance) -> Array:
    """Players tap what they see of a piece; the survey taps the middle of its footprint."""
    labelled = tile.pieces[piece, 2:4] + chance.arrays.normal(0, 0.3, 2)
    if chance.happens(0.25) and ((labelled > 0) & (labelled < SIDE)).all():
        return np.asarray(labelled)
    masks = tile.masks[piece].astype(np.float32)
    weights = masks[chance.weighted({SILHOUETTE: 4, CORE: 3, OUTLINE: 2})]
    return _spot_in(weights**2 + 1e-3 * masks[HULL], chance)


def _taps(tile: Tile, index: int, cores: Array, chance: Chance) -> list[Tap]:
    counted = tile.planes[0] / 255
    known = [n for n, masks in enumerate(tile.masks) if (masks[HULL] * counted).sum() > 0.3 * masks[HULL].sum()]
    whole = [n for n in known if tile.pieces[n, 1] > 0.6]
    taps = []
    for piece in chance.sample(whole, min(len(whole), TAPS_ON_TILE)):
        tap = Tap(index, piece, [_tap_on(tile, piece, chance)], [])
        if chance.happens(0.12):
            tap.on.append(_tap_on(tile, piece, chance))
        if len(known) > 1 and chance.happens(0.2):
            others = [_tap_on(tile, other, chance) for other in known if other != piece]
            tap.off.append(min(others, key=lambda spot: float(np.hypot(*(spot - tap.on[0])))))
        taps.append(tap)
    # Where the trunk wrongly sees a piece, the outliner should learn to doubt it.
    empty = cores**2 * counted * (tile.masks[:, [HULL, SILHOUETTE]].max((0, 1), initial=0) == 0)
    if empty.any() and (chance.happens(0.6) or not taps):
        taps.append(Tap(index, None, [_spot_in(empty, chance)], []))
    return taps


def _window(planes: Tensor, token: Array, scale: int = 1, side: int = WINDOW) -> Tensor:
    """The part round a token, with zeros beyond the edge."""
    left, top = ((token - side // 2) * scale).tolist()
    rows, columns = planes.shape[-2:]
    return functional.pad(planes, (-left, left + side * scale - columns, -top, top + side * scale - rows))


def _blobs(spots: list[Array], token: Array) -> Tensor:
    plane = torch.zeros(WINDOW, WINDOW)
    for spot in spots:
        x, y = (torch.arange(WINDOW) + float(offset) for offset in token - WINDOW // 2 + 0.5 - spot / TOKEN_INCHES)
        plane = torch.maximum(plane, torch.exp(-(x[None] ** 2 + y[:, None] ** 2) / (2 * TAP_SPREAD**2)))
    return 4 * plane


def outliner_inputs(tap: Tap, unit: Tensor, coarse: Tensor, fine: Tensor, lean: Tensor) -> tuple[Array, list[Tensor]]:
    token = np.clip(tap.on[0] // TOKEN_INCHES, 0, np.array(lean.shape[:0:-1]) - 1).astype(int)
    cosines = _window(torch.einsum("lyxc,lc->lyx", unit, unit[:, token[1], token[0]]), token)
    prompt = torch.cat([_blobs(tap.on, token)[None], _blobs(tap.off, token)[None], 4 * cosines - 1])
    return token, [_window(coarse, token), _window(fine, token, 2), _window(lean, token), prompt]


def _stacked(arrays: list[Array], precision: torch.dtype = torch.float32) -> Tensor:
    return torch.from_numpy(np.stack(arrays)).to(precision)


def _lean(eye: Array, chance: Chance) -> Array:
    along = (np.arange(TILE) + 0.5) * TOKEN_INCHES
    x, y = eye[:2] + chance.arrays.normal(0, 0.03 * eye[2], 2)
    return np.asarray(np.stack(np.meshgrid(along - x, along - y)) / (eye[2] * chance.scale(0.92, 1.08)))


def _mat(tile: Tile, features: Tensor) -> Tensor:
    seen = features[1::5, 1::5][torch.from_numpy((tile.picture[12::40, 12::40] != UNSEEN).any(2))]
    return seen.median(0).values if len(seen) else features[0, 0]


def _map_targets(tile: Tile) -> Array:
    """Truth and weight for each of the trunk's planes. Small pieces weigh more, since each counts as one."""
    masks, (labelled, model, perhaps) = tile.masks / np.float32(255), tile.planes / np.float32(255)
    union = masks.max(0, initial=0)
    labelled = np.maximum(labelled, 0.2 * (tile.picture[2::4, 2::4] == UNSEEN).all(2) * (1 - union[HULL]))
    smallness = np.sqrt(150 / (masks[:, HULL].sum((1, 2)) + 8)).clip(0.7, 3)
    weight = np.maximum((masks[:, HULL] * smallness[:, None, None]).max(0, initial=0), 1 - union[HULL])
    ground = weight * np.maximum(labelled, 0.3 * union[HULL])
    truth = [union[HULL], union[CORE], union[SILHOUETTE], model]
    return np.array([truth, [ground, ground * (1 + union[CORE]), labelled, labelled * (1 - perhaps) * (1 + 2 * model)]])


def _tap_losses(masks: Tensor, facts: Tensor, truth: Tensor, rows: Tensor) -> Losses:
    """`truth` holds hull, outline and where to judge them. A tap on no piece has a height of NaN."""
    wanted, counted, real = truth[:, :2], truth[:, 2:], ~rows[:, 0].isnan()
    found = masks.sigmoid() * counted
    dice = 1 - (2 * (found * wanted).sum((2, 3)) + 1) / ((found + wanted * counted).sum((2, 3)) + 1)
    pixels = (cross_entropy(masks, wanted) * counted).sum((2, 3)) / (wanted.sum((2, 3)) + 60)
    drawn = (masks[:, 0] > 0) * counted[:, 0]
    agreement = (drawn * wanted[:, 0]).sum((1, 2)) / (torch.maximum(drawn, wanted[:, 0]).sum((1, 2)) + 1)
    odds, ranks, height = facts[real, :-2].log_softmax(1), rows[real, 4:], rows[real, 0]
    kinds = -odds.masked_fill(ranks == 0, -1e4).logsumexp(1) - 0.5 * (odds * (ranks == 1)).sum(1)
    taps = TILES_IN_BATCH * TAPS_ON_TILE
    return {
        "outline": ((2 * dice + 0.7 * pixels)[real] * torch.tensor([1, 0.5])).sum() / taps,
        "kind": 0.25 * kinds.sum() / taps,
        "height": 0.6 * (facts[real, -2] - (height + 0.5).log()).abs().sum() / taps,
        "agreement": 0.5 * cross_entropy(facts[:, -1], agreement).sum() / taps,
    }


def _mason_losses(network: Surveyor, tiles: list[Tile], inputs: tuple[Tensor, ...], chance: Chance) -> Losses:
    """It reads only the parts round some ruins. `inputs` are its tokens, pictures and leans for the whole tiles."""
    windows = []
    for tile, *planes in zip(tiles, *inputs, strict=True):
        whole = [piece for piece in tile.built if tile.pieces[piece, 1] > 0.5]
        targets = torch.from_numpy(storey_targets(tile)) if whole else None
        for piece in chance.sample(whole, min(len(whole), RUINS_ON_TILE)):
            middle = np.argwhere(tile.masks[piece, [HULL, SILHOUETTE]]).mean(0)[:0:-1] / 2 + chance.arrays.normal(
                size=2
            )
            token = middle.round().astype(int).clip(MASON_WINDOW // 2, TILE - MASON_WINDOW // 2)
            scaled = zip([*planes, targets], (1, 8, 1, 2), strict=True)
            windows.append([_window(one, token, scale, MASON_WINDOW) for one, scale in scaled])
    if len(windows) < 2:
        return {}
    *batch, truth = (torch.stack(part) for part in zip(*windows, strict=True))
    with quickly():
        answers, judged = network.mason(*batch)
    return storey_losses(answers.float(), judged.float(), truth)


def next_losses(network: Surveyor, shelves: list[tuple[list[Path], float]], chance: Chance) -> Losses:
    """Each shelf holds tiles of one style, and comes with its share of the batches."""
    chosen = chance.choices([paths for paths, _ in shelves], [share for _, share in shelves], k=TILES_IN_BATCH)
    tiles = [_reflected(Tile.load(chance.choice(paths)), chance) for paths in chosen]
    features = _stacked([tile.features for tile in tiles], QUICKEST)
    lean = _stacked([_lean(tile.eye, chance) for tile in tiles])
    mats = torch.stack([_mat(tile, own) for tile, own in zip(tiles, features, strict=True)])
    pictures, unit = _stacked([tile.picture for tile in tiles]).permute(0, 3, 1, 2), directions(features)
    with quickly():
        maps, coarse, fine, surfaces = network.trunk(features, mats, pictures, lean, unit)
    maps = maps.float()
    truth, weight = _stacked([_map_targets(tile) for tile in tiles]).unbind(1)
    terrain, core, silhouette, model = (cross_entropy(maps, truth) * weight).mean((0, 2, 3))
    losses = {"terrain": 4 * terrain, "core": 4 * core, "silhouette": 2 * silhouette, "model": 4 * model}
    losses |= _mason_losses(network, tiles, (surfaces, pictures, lean), chance)

    inputs, targets, rows = [], [], []
    cores, trunks = maps[:, 1].detach().sigmoid().numpy(), list(zip(unit, coarse, fine, lean, strict=True))
    for tap in (tap for index, tile in enumerate(tiles) for tap in _taps(tile, index, cores[index], chance)):
        tile = tiles[tap.tile]
        token, planes = outliner_inputs(tap, *trunks[tap.tile])
        own = np.zeros_like(tile.planes[:2]) if tap.piece is None else tile.masks[tap.piece, :2]
        inputs.append(planes)
        targets.append(_window(_stacked([*own, np.full_like(own[0], 255)]) / 255, token, 2))
        rows.append(np.full(tile.pieces.shape[1], np.nan) if tap.piece is None else tile.pieces[tap.piece])
    if len(inputs) < 2:
        return losses
    with quickly():
        masks, facts = network.outliner(*(torch.stack(part) for part in zip(*inputs, strict=True)))
    return losses | _tap_losses(masks.float(), facts.float(), torch.stack(targets), _stacked(rows))

"""Labels give only where a piece meets the table. SAM 2.1 finds its silhouette, so that it can be cut out."""

import cv2
import numpy as np

from learning.segmenter import Segmenter
from scenes.examples import PIXELS_PER_INCH
from scenes.mesh import Array

from .tabletops import Piece, Tabletop, filled


def _fit(mask: Array, prism: Array) -> float:
    """A silhouette fills much of its prism, and should not leave it."""
    inside = float((mask & prism).sum())
    return inside / (prism.sum() + 2 * (mask.sum() - inside))


def _trimmed(piece: Piece, masks: list[Array]) -> Array:
    room = cv2.dilate(piece.silhouette, np.ones((17, 17), np.uint8))
    best = max(masks, key=lambda mask: _fit(mask, piece.silhouette)) & room
    return np.asarray(best | filled(best.shape, piece.outline))


def trim(table: Tabletop, segmenter: Segmenter) -> None:
    segmenter.look_at(table.picture)
    for piece in (piece for piece in table.pieces if piece.silhouette.any()):
        x, y, width, height = cv2.boundingRect(piece.silhouette)
        taps = [] if piece.tap is None else [piece.tap * PIXELS_PER_INCH]
        piece.silhouette = _trimmed(piece, segmenter.masks(np.array([[x, y], [x + width, y + height]]), taps))

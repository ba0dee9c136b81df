"""A thing cut out of a photo."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scenes.mesh import Array
from scenes.scene import BaseSize

DENSITY = 40
"""Pixels an inch: twice the network's, so that a pasted thing is no softer than the table under it."""


@dataclass(frozen=True)
class Cutout:
    """It is turned to lean toward the top of its picture."""

    picture: Array
    """Red, green and blue, each multiplied by the fourth plane: opacity."""
    foot: Array
    """The pixel at the centre of the ground that it stands on."""
    radius: float
    """Of that ground, in inches."""
    lean: float
    is_miniature: bool
    drawn_base: BaseSize | None = None
    """Only a base that was drawn has a size that is exact enough to learn from."""
    angle: float = 0
    """Of a drawn base's long axis."""

    def leaning(self, lean: float) -> "Cutout":
        """Roughly as it would look from another height: all that shows beyond the base is shortened or stretched."""
        rim = round(self.foot[1] - 0.8 * self.radius * DENSITY)
        if rim < 2:
            return self
        rows = max(1, round(rim * np.clip(lean / self.lean, 0.2, 1.3)))
        top = cv2.resize(self.picture[:rim], (self.picture.shape[1], rows), interpolation=cv2.INTER_AREA)
        return replace(self, picture=np.vstack([top, self.picture[rim:]]), foot=self.foot + (0, rows - rim), lean=lean)

    def lay_on(self, layer: Array, at: Array, turning: Array) -> tuple[tuple[slice, slice], Array] | None:
        """Puts the foot on a pixel of `layer`, which has planes like `picture`. Returns the part and its opacity."""
        rows, columns = self.picture.shape[:2]
        corners = (np.array([[0, 0], [columns, 0], [0, rows], [columns, rows]]) - self.foot) @ turning.T + at
        low = np.maximum(corners.min(0), 0).astype(int)
        high = np.minimum(corners.max(0) + 1, layer.shape[1::-1]).astype(int)
        if (high <= low).any():
            return None
        over = cv2.warpAffine(self.picture, np.column_stack([turning, at - low - turning @ self.foot]), high - low)
        part = slice(low[1], high[1]), slice(low[0], high[0])
        layer[part] = laid_over(layer[part], over)
        return part, over[..., 3]


def laid_over(under: Array, over: Array) -> Array:
    planes = under.shape[2]
    clear = cv2.merge([255 - over[..., 3]] * planes)
    return np.asarray(cv2.add(cv2.multiply(under, clear, scale=1 / 255), over[..., :planes]))


def with_opacity(picture: Array, opacity: Array) -> Array:
    """`opacity` runs from 0 to 1. `picture` may have some already."""
    planes = picture if picture.shape[2] == 4 else cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA)
    return np.asarray(planes * opacity[..., None] + 0.5, np.uint8)

"""The materials of one scene: two colours mixed by a tiling pattern."""

import math

import numpy as np

from .chance import Chance, Colour, shade
from .mesh import Array
from .stock import BLOTCHES, NOISES, PANELS, TILE

PRINTED = 0
"""The material that shows the mat's picture. Cards and tokens are drawn on the mat and then raised in it."""


class Paints:
    def __init__(self, chance: Chance, embossed: float = 0) -> None:
        """`embossed` is the share of materials whose pattern is also moulded in relief."""
        self._chance, self._embossed = chance, embossed
        self._rows: list[list[float]] = [[0.0] * 11]

    def mix(self, first: Colour, second: Colour, patterns: range, tile: float, gloss: float = 0) -> int:
        """`tile` is the pattern's period in inches."""
        turn, density = self._chance.turn(), TILE / tile
        pattern = self._chance.choice(patterns)
        axis = (math.cos(turn) * density, math.sin(turn) * density)
        embossing = self._chance.uniform(0.3, 1.8) if self._chance.happens(self._embossed) else 0
        self._rows.append([*first, *second, pattern, *axis, gloss, embossing])
        return len(self._rows) - 1

    def plain(self, colour: Colour, gloss: float = 0.1) -> int:
        return self.mix(shade(colour, 0.94), shade(colour, 1.06), NOISES, 6, gloss)

    def grainy(self, colour: Colour, gloss: float = 0) -> int:
        contrast = self._chance.uniform(0.08, 0.45)
        tile = self._chance.scale(4, 18)
        return self.mix(shade(colour, 1 - contrast), shade(colour, 1 + contrast), NOISES, tile, gloss)

    def flecked(self, colour: Colour, fleck: Colour, gloss: float = 0) -> int:
        return self.mix(colour, fleck, BLOTCHES, self._chance.scale(2.5, 9), gloss)

    def panelled(self, colour: Colour, gloss: float = 0) -> int:
        lines = shade(colour, self._chance.choice([0.2, 0.5, 0.7, 1.5]))
        return self.mix(colour, lines, PANELS, self._chance.scale(1.5, 7), gloss)

    def colour_of(self, material: int) -> Colour:
        red, green, blue = np.reshape(self._rows[material][:6], (2, 3)).mean(0).tolist()
        return red, green, blue

    def table(self) -> Array:
        return np.array(self._rows, np.float32)

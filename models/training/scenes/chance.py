"""The one source of randomness in a scene, so that a seed names a scene exactly."""

import colorsys
import math
import random
from typing import TypeVar

import numpy as np

T = TypeVar("T")
Colour = tuple[float, float, float]
"""Red, green and blue as a screen shows them, 0 to 1."""


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def about(self, spread: float) -> float:
        return self.uniform(-spread, spread)

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm: halving is as likely as doubling."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def turn(self) -> float:
        return self.uniform(0, math.tau)

    def weighted(self, options: dict[T, float]) -> T:
        return self.choices(list(options), list(options.values()))[0]

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 0.9),
        value: tuple[float, float] = (0.1, 0.95),
    ) -> Colour:
        return colorsys.hsv_to_rgb(self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value))

    def grey(self, low: float = 0.2, high: float = 0.8) -> Colour:
        return self.colour(saturation=(0, 0.18), value=(low, high))

    def earth(self) -> Colour:
        return self.colour((0.03, 0.13), (0.2, 0.7), (0.22, 0.85))

    def green(self) -> Colour:
        return self.colour((0.15, 0.37), (0.4, 0.85), (0.2, 0.62))

    def natural(self) -> Colour:
        return self.weighted({self.earth(): 4, self.green(): 2.5, self.grey(0.12, 0.95): 3, self.colour(): 0.8})


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(1.0, channel * factor) for channel in colour)
    return red, green, blue

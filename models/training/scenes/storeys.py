"""The walls and upper floors of a ruin, as the survey learns them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from .mesh import Array, Vector


@dataclass
class Storeys:
    walls: list[tuple[Array, float]] = field(default_factory=list)
    """The two ends of each wall's foot, and its height."""
    floors: list[tuple[Array, float]] = field(default_factory=list)
    """Outlines, each with its height."""

    def moved(self, move: Callable[[Array], Array], stretch: float = 1) -> "Storeys":
        """`move` takes points, and heights are multiplied by `stretch`."""
        walls, floors = ([(move(one), stretch * height) for one, height in own] for own in (self.walls, self.floors))
        return Storeys(walls, floors)

    def add_slope(self, start: Vector, end: Vector, heights: tuple[float, float]) -> None:
        """A ragged wall, which stays a little under the line between the heights of its ends."""
        corners = np.linspace(start, end, 6)
        for step in range(5):
            self.walls.append((corners[step : step + 2], 0.93 * float(np.interp(step + 0.5, (0, 5), heights))))

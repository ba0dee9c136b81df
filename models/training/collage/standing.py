"""The room that a miniature takes up in a picture."""

import numpy as np

from scenes.mesh import Array


def figure_height(radius: float) -> float:
    """A typical figure's on a base of this radius, in inches."""
    return 0.9 + 1.1 * radius


def is_clear_of(bases: Array, lean: Array, at: Array, radius: float) -> bool:
    """Whether a disc misses the bases, which are rows as in `Example`, and the figures that lean away from them."""
    offsets, reaches = at - bases[:, :2], bases[:, 2] / 2
    heights = np.clip(offsets @ lean / (lean @ lean + 1e-6), 0, figure_height(1) * reaches)
    return bool((np.hypot(*(offsets - heights[:, None] * lean).T) > radius + reaches).all())

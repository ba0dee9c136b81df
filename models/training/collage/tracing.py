"""Cuts miniatures and decoys out of a labelled photo, and keeps those that came away cleanly."""

import math
import pickle
import zlib
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from learning.crops import UNSEEN, Window
from learning.export import restore
from learning.networks import BaseNet
from learning.segmenter import SIDE, Segmenter
from scenes.examples import PIXELS_PER_INCH, Example
from scenes.mesh import Array

from .cutout import DENSITY, Cutout, with_opacity
from .decoys import decoys_in
from .standing import figure_height

ACROSS = 4
"""Looking at a picture is the slow part, so each is a sheet of this many things squared."""
TILE = SIDE // ACROSS
FEWEST_DECOYS = 3
LEAST_FIT = 0.62
MOST_OVERHANG = 0.13
"""As a share of the base's area."""


@dataclass
class Subject:
    """A thing in a window that is turned so that it leans upward. Places are inches in that window."""

    photo: Example
    window: Window
    foot: Array
    radius: float
    lean: float
    is_miniature: bool

    @classmethod
    def at(cls, photo: Example, centre: Array, radius: float, is_miniature: bool) -> "Subject":
        lean = photo.lean_at(centre)
        steepness = max(float(np.hypot(*lean)), 0.05)
        x, y = (np.array([0, -1]) if steepness == 0.05 else lean / steepness).tolist()
        rise = max(radius, figure_height(radius) * steepness)
        side = round((1.25 * (radius + rise) + 0.6) * DENSITY) / DENSITY
        window = Window(
            centre + np.array([x, y]) * (side / 2 - 1.15 * radius - 0.25), np.array([[-y, x], [-x, -y]]), side
        )
        return cls(photo, window, window.to_crop(centre), radius, steepness, is_miniature)

    def picture(self, density: float) -> Array:
        return self.window.cut(self.photo.picture, PIXELS_PER_INCH, density, cv2.INTER_LANCZOS4, UNSEEN)

    def box(self) -> Array:
        height = figure_height(self.radius) if self.is_miniature else 0.5
        rise = max(self.radius, height * self.lean + 0.1)
        return np.asarray(self.foot + [[-1.15 * self.radius, -rise], [1.15 * self.radius, 1.05 * self.radius]])

    def neighbours(self) -> list[Array]:
        """A point near the front of each other base, where its own figure does not hide it."""
        fronts = self.window.to_crop(self.photo.bases[:, :2]) + self.photo.bases[:, 3:4] * [0, 0.15]
        is_other = np.hypot(*(fronts - self.foot).T) > self.radius
        is_hidden = (np.abs(fronts[:, 0] - self.foot[0]) < 0.7 * self.radius) & (fronts[:, 1] < self.foot[1])
        return list(fronts[is_other & ~is_hidden & (fronts.min(1) > 0) & (fronts.max(1) < self.window.side)])

    def offsets(self, size: int) -> tuple[Array, Array]:
        """From the foot to each column and row of a picture of the window, in radii."""
        along = (np.arange(size) + 0.5) * self.window.side / size
        return (along[None, :] - self.foot[0]) / self.radius, (along[:, None] - self.foot[1]) / self.radius


def _fit(subject: Subject, mask: Array) -> float:
    """About 1 for a mask that holds the whole base and a figure, and neither the table nor a neighbour."""
    x, y = subject.offsets(TILE)
    out = np.hypot(x, y)
    covered = mask[out < 0.85].mean()
    spilt = (
        mask[(out > 1.2) & (y > 0.2)].sum() / (out < 1).sum()
        + 0.5 * mask[:, np.abs(x[0]) > 1.7].sum() / (out < 1).sum()
    )
    clipped = mask[2].mean() + mask[:, 2].mean() + mask[:, -3].mean() + mask[-3].mean()
    if not subject.is_miniature:
        return float(min(1, 2 * covered) - clipped)
    figure = mask[(out > 1.05) & (y < 0)].sum() / (out < 1).sum()
    spots = (np.array(subject.neighbours()).reshape(-1, 2) * TILE / subject.window.side).astype(int)
    lacks_figure = subject.lean > 0.7 and subject.radius < 0.9 and figure < 0.08
    return float(covered - 2 * spilt - 1.5 * clipped - 0.4 * mask[spots[:, 1], spots[:, 0]].sum() - 0.4 * lacks_figure)


def _cut_out(subject: Subject, mask: Array) -> Cutout | None:
    picture = subject.picture(DENSITY)
    solid = cv2.resize(mask * 255, picture.shape[1::-1], interpolation=cv2.INTER_AREA) > 127
    if subject.is_miniature and subject.radius < 0.9:
        # Larger bases may be ovals, which are labelled as circles.
        solid |= np.hypot(*subject.offsets(len(picture))) < 0.85
    _, parts, sizes, _ = cv2.connectedComponentsWithStats(solid.astype(np.uint8))
    solid = parts == 1 + sizes[1:, cv2.CC_STAT_AREA].argmax()
    if (np.abs(picture[solid].astype(int) - UNSEEN).max(1) == 0).mean() > 0.02:
        return None
    opacity = cv2.GaussianBlur(solid.astype(np.float32), (0, 0), 0.9)
    x, y, width, height = cv2.boundingRect((opacity > 0.02).astype(np.uint8))
    trimmed = with_opacity(picture, opacity)[y : y + height, x : x + width].copy()
    return Cutout(trimmed, subject.foot * DENSITY - 0.5 - (x, y), subject.radius, subject.lean, subject.is_miniature)


def _is_alone(cutout: Cutout) -> bool:
    """Much that lies beside or before a base is a neighbour, which would be pasted with no label."""
    y, x = (np.argwhere(cutout.picture[..., 3] > 127) - cutout.foot[::-1]).T / (cutout.radius * DENSITY)
    overhang = np.hypot(x, np.maximum(0, y)) > 1.12
    return bool(overhang.sum() < MOST_OVERHANG * math.pi * (cutout.radius * DENSITY) ** 2)


def _trace_sheet(subjects: list[Subject], segmenter: Segmenter) -> list[Cutout]:
    sheet, cutouts = np.zeros((SIDE, SIDE, 3), np.uint8), []
    corners = [np.array(divmod(index, ACROSS)) * TILE for index in range(len(subjects))]
    for subject, (x, y) in zip(subjects, corners, strict=True):
        sheet[y : y + TILE, x : x + TILE] = subject.picture(TILE / subject.window.side)
    segmenter.look_at(sheet)
    for subject, corner in zip(subjects, corners, strict=True):
        density, (x, y) = TILE / subject.window.side, corner
        on = subject.foot + [[0, 0.6 * subject.radius], [0, -0.45 * figure_height(subject.radius) * subject.lean]]
        points = (on, subject.neighbours()) if subject.is_miniature else ([subject.foot], [])
        taps = ([point * density + corner for point in kind] for kind in points)
        guesses = segmenter.masks(subject.box() * density + corner, *taps)
        mask = max((guess[y : y + TILE, x : x + TILE] for guess in guesses), key=partial(_fit, subject))
        if _fit(subject, mask) >= LEAST_FIT and (cutout := _cut_out(subject, mask)):
            cutouts.append(cutout)
    return [cutout for cutout in cutouts if not cutout.is_miniature or _is_alone(cutout)]


def _miniatures_in(photo: Example) -> list[Subject]:
    """Ovals are labelled as circles. In ranks those hold a neighbour too, so they are left out."""
    subjects = []
    for base in photo.bases:
        centre, radius = base[:2], float(base[2]) / 2
        alike = photo.bases[np.abs(photo.bases[:, 2] - base[2]) < 0.2 * base[2]]
        is_in_ranks = (np.hypot(*(alike[:, :2] - centre).T) < 1.45 * radius).sum() > 1
        if base[6] > 0.9 and not is_in_ranks:
            subjects.append(Subject.at(photo, centre, radius, True))
    return subjects


def traced(photos: list[Example], detector: Path, folder: Path) -> list[list[Cutout]]:
    """Each photo's cut-outs, which are kept in `folder`. The decoys are what fools `detector`."""
    folder.mkdir(parents=True, exist_ok=True)
    network, segmenter, sheet, cutouts = BaseNet(), cache(Segmenter), ACROSS**2, []
    restore(network, detector)
    for number, photo in enumerate(photos, 1):
        path = folder / f"{zlib.crc32(photo.picture.tobytes() + photo.bases.tobytes()):08x}.pickle"
        if not path.exists():
            subjects = _miniatures_in(photo)
            room = math.ceil((len(subjects) + FEWEST_DECOYS) / sheet) * sheet - len(subjects)
            subjects += [Subject.at(photo, *decoy, False) for decoy in decoys_in(photo, network)[:room]]
            sheets = [subjects[first : first + sheet] for first in range(0, len(subjects), sheet)]
            kept = [cutout for some in sheets for cutout in _trace_sheet(some, segmenter())]
            path.with_suffix(".part").write_bytes(pickle.dumps(kept))
            path.with_suffix(".part").rename(path)
            print(f"Photo {number} of {len(photos)}: cut out {len(kept)} of {len(subjects)} things", flush=True)
        cutouts.append(pickle.loads(path.read_bytes()))
    return cutouts

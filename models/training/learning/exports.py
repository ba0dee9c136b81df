"""Reads frames that players labelled and exported from the app: photo.jpg, setup.json and truth.json."""

import json
import math
import zipfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np

from scenes.examples import (
    AREA_PIXELS_PER_INCH,
    HEIGHT_STEPS_PER_INCH,
    MARGIN,
    PIXELS_PER_INCH,
    Example,
    fill_area,
)
from scenes.mesh import Array
from scenes.render import View
from scenes.scene import MM_PER_INCH, SHAPES, TERRAIN_KINDS

from .crops import UNSEEN

Json = dict[str, Any]
T = TypeVar("T")


def _stretched(pixels: Array, size: Array, distortion: float, factor_at: Callable[[Array], Array]) -> Array:
    """The app's lens model (src/optics/lens.ts)."""
    offsets = pixels - (size - 1) / 2
    bend = distortion * np.sum(offsets**2, -1, keepdims=True) / np.sum((size / 2) ** 2)
    return np.asarray((size - 1) / 2 + offsets * factor_at(bend))


def _distorted(ideal: Array, size: Array, distortion: float) -> Array:
    return _stretched(ideal, size, distortion, lambda bend: 2 / (1 + np.sqrt(np.maximum(0.05, 1 - 4 * bend))))


def _fit_plane(inches: Array, pixels: Array, size: Array, measured_distortion: float) -> tuple[Array, float]:
    """The homography from inches to undistorted pixels, and the radial distortion, that fit the points best."""

    def fit(distortion: float) -> tuple[float, Array, float]:
        ideal = _stretched(pixels, size, distortion, lambda bend: 1 / (1 + bend))
        homography, _ = cv2.findHomography(inches, ideal)
        if homography is None:
            raise ValueError("the points of setup.json do not outline a table")
        return float(np.sum((cv2.perspectiveTransform(inches[None], homography) - ideal) ** 2)), homography, distortion

    candidates = np.linspace(-0.4, 0.4, 801).tolist() if len(inches) >= 8 else [measured_distortion]
    return min(map(fit, candidates), key=lambda result: result[0])[1:]


def _eye(homography: Array, size: Array, height: float) -> tuple[float, float, float]:
    """Tries focal lengths, and keeps the pose that is most nearly rigid and at the given height."""

    def pose(focal: float) -> tuple[float, Array]:
        intrinsics = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        columns = np.linalg.solve(intrinsics, homography)
        x, y, origin = (columns / np.linalg.norm(columns[:, :2], axis=0).mean()).T
        eye = -np.linalg.solve(np.column_stack([x, y, np.cross(x, y)]), origin)
        skew = abs(x @ y) + abs(np.linalg.norm(x) - np.linalg.norm(y))
        return float(5 * skew + abs(math.log(abs(eye[2]) / height))), eye

    x, y, z = min(map(pose, (size.max() * np.geomspace(0.3, 4, 200)).tolist()), key=lambda result: result[0])[1]
    return x, y, abs(z)


def rectify(photo: Array, setup: Json, margin: float = MARGIN) -> tuple[Array, View]:
    width, depth, size = setup["table"]["width"], setup["table"]["depth"], np.array(photo.shape[1::-1])
    inches, pixels = (np.array([point[key] for point in setup["points"]], float) for key in ("inches", "pixel"))
    if len(np.unique(inches, axis=0)) < 4:
        raise ValueError("setup.json has fewer than four different points")
    if "image" in setup:
        pixels = (pixels + 0.5) * size[0] / setup["image"]["width"] - 0.5
    homography, distortion = _fit_plane(inches, pixels, size, setup.get("distortion", 0))
    # Three samples across each pixel, so that a sharp photo does not alias.
    columns, rows = (2 * round((side + 2 * margin) * AREA_PIXELS_PER_INCH) for side in (width, depth))
    grid = (np.dstack(np.meshgrid(np.arange(columns * 3), np.arange(rows * 3))) + 0.5) / (3 * PIXELS_PER_INCH) - margin
    sources = _distorted(cv2.perspectiveTransform(grid, homography), size, distortion).astype(np.float32)
    large = cv2.remap(photo, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderValue=UNSEEN)
    view = View(_eye(homography, size, setup.get("cameraHeight", width)), margin, PIXELS_PER_INCH)
    return cv2.resize(large, (columns, rows), interpolation=cv2.INTER_AREA), view


def kinds_of(piece: Json) -> list[str]:
    """The app exports one kind. Labels made by eye list each plausible one, the likeliest first."""
    return piece.get("kinds") or [piece["kind"]]


def _unlabelled(truth: Json, shape: tuple[int, ...]) -> Array:
    """All outside `area`, the spots in `ignore` and the terrain in `unsure`."""
    plane = np.full(shape, "area" in truth, np.uint8)
    if "area" in truth:
        fill_area(plane, np.array(truth["area"]) + MARGIN, 0)
    for outline in truth.get("unsure", []):
        fill_area(plane, np.array(outline) + MARGIN, 1)
    for spot in truth.get("ignore", []):
        x, y = np.round((np.array(spot["center"]) + MARGIN) * AREA_PIXELS_PER_INCH).astype(int).tolist()
        cv2.circle(plane, (x, y), round(spot["radius"] * AREA_PIXELS_PER_INCH), 1, -1)
    return plane


def _example(photo: Array, setup: Json, truth: Json) -> Example:
    picture, view = rectify(photo, setup)
    kind, tallness, hull, _, standing = planes = np.zeros((5, len(picture) // 2, picture.shape[1] // 2), np.uint8)
    for piece in truth.get("terrain", []):
        if (likeliest := kinds_of(piece)[0]) in TERRAIN_KINDS:
            outline, height = np.array(piece["outline"]), piece["height"]
            fill_area(kind, outline + MARGIN, TERRAIN_KINDS.index(likeliest) + 1)
            fill_area(tallness, outline + MARGIN, height * HEIGHT_STEPS_PER_INCH)
            if likeliest in ("hill", "building"):
                fill_area(standing, view.apparent(outline, height) + MARGIN, height * HEIGHT_STEPS_PER_INCH)
    bases = []
    for model in truth["models"]:
        footprint, elevation = model["footprint"], model.get("elevation", 0)
        if footprint["shape"] == "polygon":
            fill_area(hull, np.array(footprint["points"]) + MARGIN, 1)
            continue
        centre = view.apparent(np.array(footprint["center"]), elevation) + MARGIN
        scale = view.eye[2] / (view.eye[2] - elevation) / MM_PER_INCH
        length, width = (footprint.get("diameterMm") or footprint[key] for key in ("lengthMm", "widthMm"))
        angle = math.radians(footprint.get("angleDeg", 0) + 90 * (width > length))
        size = (max(length, width) * scale, min(length, width) * scale)
        bases.append((*centre, *size, angle, SHAPES.index(footprint["shape"]), model.get("inView", 1)))
    rows = np.array(bases, np.float32).reshape(-1, 7)
    eye, unlabelled = np.add(view.eye, (MARGIN, MARGIN, 0)), _unlabelled(truth, kind.shape)
    scenery = np.argwhere((kind * (1 - unlabelled))[::10, ::10])[:, ::-1] * 10 / AREA_PIXELS_PER_INCH
    return Example(picture, eye, rows, planes.transpose(1, 2, 0), scenery, unlabelled, np.array("labels" in truth))


def _frames(place: Path | zipfile.Path) -> Iterator[Path | zipfile.Path]:
    if isinstance(place, Path) and place.suffix == ".zip":
        yield from _frames(zipfile.Path(place))
    elif place.is_dir():
        if (place / "truth.json").exists():
            yield place
        for child in place.iterdir():
            yield from _frames(child)


def source_of(truth: Json) -> str:
    """Who took the photo. Validation holds out whole sources, since one player's photos share their terrain."""
    return str(truth.get("source", "")).split("/")[0]


def read_frames(path: Path, convert: Callable[[Array, Json, Json], T], held_out: Collection[str] = ()) -> list[T]:
    """`path` is one export, as a folder or a .zip, or a folder of them. `convert` gets photo, set-up and truth."""
    converted, frame = [], str(path)
    try:
        for folder in sorted(_frames(path), key=str):
            frame = str(folder)
            photo = cv2.imdecode(np.frombuffer((folder / "photo.jpg").read_bytes(), np.uint8), cv2.IMREAD_COLOR_RGB)
            if photo is None:
                raise ValueError("photo.jpg is not a picture")
            setup, truth = (json.loads((folder / name).read_bytes()) for name in ("setup.json", "truth.json"))
            if source_of(truth) not in held_out:
                converted.append(convert(photo, setup, truth))
    except (OSError, KeyError, TypeError, ValueError, zipfile.BadZipFile, cv2.error) as error:
        raise ValueError(f"{frame}: not a usable export ({error!r})") from error
    if not converted:
        raise ValueError(f"{path}: holds no export (photo.jpg, setup.json and truth.json)")
    return converted


def read_exports(path: Path, held_out: Collection[str] = ()) -> list[Example]:
    return read_frames(path, _example, held_out)

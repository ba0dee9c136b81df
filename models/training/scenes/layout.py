"""Sets a random table: terrain first, then armies, then clutter."""

import math
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from . import artwork, clutter, kits, terrain
from .chance import Chance, shade
from .dressing import DRESSING
from .figures import Livery, painted_livery, random_livery
from .mats import random_mat
from .mesh import Array, Builder, place
from .miniatures import SIZES, Basing, UnitStyle, miniature, random_basing, random_style
from .paints import Paints
from .render import View, random_lighting, render
from .ruins import storeyed_ruin
from .scene import MM_PER_INCH, TERRAIN_KINDS, BaseSize, Mat, Scene, Thing
from .stock import Stock
from .vehicles import vehicle

CELLS_PER_INCH = 10
BLOCKED = -1.0


class Table:
    """Places things so that they stand on something level and do not pass through each other."""

    def __init__(self, scene: Scene, chance: Chance) -> None:
        self.scene, self._chance = scene, chance
        shape = (int(scene.depth * CELLS_PER_INCH), int(scene.width * CELLS_PER_INCH))
        self._level = np.zeros(shape, np.float32)
        self._built_on = np.zeros(shape, np.uint8)
        self._bases: list[Thing] = []

    def spot(self) -> tuple[float, float]:
        return self._chance.uniform(0, self.scene.width), self._chance.uniform(0, self.scene.depth)

    def muster_point(self) -> tuple[float, float]:
        """Units often start on a piece of terrain, or in its lee."""
        pieces = [thing for thing in self.scene.things if thing.kind in TERRAIN_KINDS]
        if not pieces or self._chance.happens(0.6):
            return self.spot()
        piece = self._chance.choice(pieces)
        x, y = place(piece.outline * self._chance.uniform(0.2, 1.4), piece.at, piece.angle).T
        corner = self._chance.randrange(len(x))
        return float(x[corner]), float(y[corner])

    def stand_beside(self, thing: Thing, others: list[Thing]) -> Thing | None:
        """Stands a small thing against one of `others`, clear of the rest."""
        chance, own = self._chance, float(np.abs(thing.outline).max())
        for _ in range(8):
            other, towards = chance.choice(others), chance.turn()
            apart = (own + float(np.abs(other.outline).max())) * chance.uniform(1.02, 1.45)
            x, y = other.at[0] + apart * math.cos(towards), other.at[1] + apart * math.sin(towards)
            if placed := self.stand(thing, x, y, chance.turn()):
                return placed
        return None

    def put(self, thing: Thing, x: float, y: float, angle: float, z: float = 0) -> Thing:
        placed = replace(thing, at=(x, y, z), angle=angle)
        self.scene.things.append(placed)
        for outline, level in thing.floors:
            cells = [_cells(place(outline, (x, y), angle))]
            cv2.fillPoly(self._level, cells, BLOCKED if level is None else level + z)
            cv2.fillPoly(self._built_on, cells, 1)
        if thing.size:
            self._bases.append(placed)
        return placed

    def put_in_the_open(self, thing: Thing, clearance: float = 0.3) -> Thing | None:
        for _ in range(15):
            (x, y), angle = self.spot(), self._chance.turn()
            if self._chance.happens(0.2):
                angle = self._chance.randrange(4) * math.pi / 2
            cells = _cells(place(thing.outline, (x, y), angle))
            if not self._on_table(cells):
                continue
            claim = np.zeros_like(self._built_on)
            cv2.fillPoly(claim, [cells], 1)
            cv2.polylines(claim, [cells], True, 1, max(1, round(2 * clearance * CELLS_PER_INCH)))
            if not (claim & self._built_on).any():
                return self.put(thing, x, y, angle)
        return None

    def stand(self, thing: Thing, x: float, y: float, angle: float, comrades: int = 0) -> Thing | None:
        """Stands a small thing if there is room. The last `comrades` bases are known not to be in its way."""
        cells = _cells(place(np.concatenate([thing.outline * 0.95, thing.outline * 0.5]), (x, y), angle))
        if not self._on_table(cells):
            return None
        levels = self._level[cells[:, 1], cells[:, 0]]
        if levels.min() < 0 or np.ptp(levels) > 0.2:
            return None
        own = float(np.abs(thing.outline).max())
        for other in self._bases[: len(self._bases) - comrades]:
            dx, dy = other.at[0] - x, other.at[1] - y
            if other.size and abs(dx) < own + 3.5 and abs(dy) < own + 3.5:
                towards = math.atan2(dy, dx)
                reach = thing.size.reach(towards - angle) if thing.size else own
                if math.hypot(dx, dy) < reach + other.size.reach(towards - other.angle) - 1e-3:
                    return None
        return self.put(thing, x, y, angle, float(levels.max()))

    def _on_table(self, cells: Array) -> bool:
        return bool(cells.min() >= 0 and (cells.max(0) < self._level.shape[::-1]).all())


def _cells(outline: Array) -> Array:
    return np.floor(outline * CELLS_PER_INCH).astype(np.int32)


def _ranks(table: Table, chance: Chance, poses: list[Thing], style: UnitStyle, count: int) -> list[Thing]:
    gap, facing, origin = chance.choice([0.005, 0.005, chance.uniform(0, 0.4)]), chance.turn(), table.spot()
    length, width = style.size.length_mm / MM_PER_INCH + gap, style.size.width_mm / MM_PER_INCH + gap
    files, is_round = chance.randint(3, 7), style.size.shape == "round"
    staggered, unit = is_round and chance.happens(0.5), list[Thing]()
    for index in range(count):
        rank, file = divmod(index, files)
        offset = [rank * length * (0.87 if staggered else 1), (file + staggered * (rank % 2) / 2) * width]
        x, y = place(np.array([offset]), origin, facing)[0].tolist()
        if placed := table.stand(chance.choice(poses), x, y, facing + chance.about(1) * is_round, len(unit)):
            unit.append(placed)
    return unit


def _mob(table: Table, chance: Chance, poses: list[Thing], style: UnitStyle, count: int) -> list[Thing]:
    looseness, facing, unit = chance.choice([0.02, 0.25, 0.7, 1.2, 2]), chance.turn(), list[Thing]()
    for _ in range(count * 5):
        angle, towards = facing + chance.about(1.5), chance.turn()
        x, y = table.muster_point()
        if unit:
            other = chance.choice(unit)
            apart = style.size.reach(towards - angle) + style.size.reach(towards - other.angle)
            apart += chance.uniform(0, looseness)
            x, y = other.at[0] + apart * math.cos(towards), other.at[1] + apart * math.sin(towards)
        if placed := table.stand(chance.choice(poses), x, y, angle):
            unit.append(placed)
        if len(unit) == count:
            break
    return unit


def _movement_tray(table: Table, unit: list[Thing], material: int) -> None:
    solid = Builder()
    for model in unit:
        solid.prism(place(model.outline * 1.16, model.at, model.angle), model.at[2], model.at[2] + 0.05, material)
    table.put(Thing("clutter", solid.mesh(), unit[0].outline), 0, 0, 0)


def _army_look(table: Table, chance: Chance) -> tuple[Livery, Basing]:
    """Players base their armies to match their tables, and many paint them as dark as their bases."""
    paints = table.scene.paints
    livery, basing = random_livery(chance, paints), random_basing(chance, paints)
    scheme = chance.weighted({"any": 7, "camouflage": 2.2, "dark": 1.2})
    turfs = [
        paints.colour_of(thing.mesh.level_material) for thing in table.scene.things if thing.kind in ("hill", "woods")
    ]
    if scheme == "camouflage":
        mat = table.scene.mat
        column, row = mat.pixels(np.array(table.spot())).astype(int)
        red, green, blue = mat.picture[row, column] / 255
        ground = chance.choice([(red, green, blue), chance.green()])
        if turfs and chance.happens(0.5):
            ground = chance.choice(turfs)
        top = paints.grainy(shade(ground, chance.scale(0.75, 1.3)))
        basing = replace(basing, top=top, rim=chance.choice([top, basing.rim]), ring=())
        if chance.happens(0.5):
            livery = painted_livery(chance, paints, shade(ground, chance.scale(1.2, 2)), ground, busy=False)
    elif scheme == "dark":
        gloom = chance.colour(saturation=(0, 0.6), value=(0.1, 0.26))
        basing = replace(basing, top=paints.grainy(gloom), rim=paints.plain(shade(gloom, 0.7)), litter=(), ring=())
        livery = painted_livery(chance, paints, shade(gloom, chance.scale(1, 2)), chance.colour(), chance.happens(0.6))
    return livery, basing


def deploy(
    table: Table, chance: Chance, stock: Stock, models: int, armies: int, sizes: dict[BaseSize, float] = SIZES
) -> None:
    looks = [_army_look(table, chance) for _ in range(armies)]
    for number in range(models):
        if models <= 0:
            break
        size = chance.weighted(sizes)
        style = random_style(chance, size, *looks[number % armies])
        most = max(1, min(14, int(13000 / (size.length_mm * size.width_mm))))
        count = min(models, chance.randint(math.ceil(most / 4), most))
        poses = [miniature(chance, style, stock) for _ in range(min(count, 3))]
        in_ranks = chance.happens(0.5 if size.shape == "rect" else 0.2)
        unit = (_ranks if in_ranks else _mob)(table, chance, poses, style, count)
        for model in unit:
            model.unit, model.side = f"unit-{number + 1}", "ab"[number % 2]
        if in_ranks and unit and chance.happens(0.3):
            _movement_tray(table, unit, style.basing.rim)
        models -= len(unit)


def _litter(table: Table, chance: Chance, share: float) -> None:
    paints = table.scene.paints
    models = [thing for thing in table.scene.things if thing.size]

    def drop(things: list[Thing]) -> list[Thing]:
        """Markers lie among the models that they mark as often as in the open, and in heaps."""
        heap: list[Thing] = []
        for thing in things:
            if heap and chance.happens(0.85):
                placed = table.stand_beside(thing, heap)
            elif models and chance.happens(0.5):
                placed = table.stand_beside(thing, models)
            else:
                placed = table.stand(thing, *table.spot(), chance.turn())
            heap += [placed] if placed else []
        return heap

    for _ in range(round(chance.uniform(4, 8) * share)):
        count = chance.choice([1, chance.randint(2, 10), chance.randint(4, 10)])
        drop(clutter.dice(chance, paints, count, chance.colour(value=(0.08, 1))))
    for _ in range(round(chance.uniform(1, 7) * share)):
        drop([clutter.medallion(chance, paints)] * chance.randint(1, 3))
    for _ in range(round(chance.uniform(5, 16) * share)):
        design = chance.getrandbits(32)
        for token in drop([clutter.token(chance, paints)] * chance.choice([1, 1, 2, 3])):
            clutter.print_on(table.scene.mat, Chance(design), token)
    if chance.happens(0.6):
        table.stand(clutter.tape_measure(chance, paints), *table.spot(), chance.turn())


def _print_wreckage(scene: Scene, shop: terrain.Workshop) -> None:
    """Photographs low wreckage on the mat from far above, and makes that picture the mat."""
    chance, mat = shop.chance, scene.mat
    sketch, sprues = Table(replace(scene, things=[]), chance), [kits.Sprue(shop) for _ in range(2)]
    for _ in range(round(chance.uniform(8, 25) * scene.width * scene.depth / 1000)):
        sketch.put(kits.wreckage(shop, chance.choice(sprues)), *sketch.spot(), chance.turn())
    view = View((scene.width / 2, scene.depth / 2, 1000), mat.margin, mat.pixels_per_inch)
    picture = cv2.blur(render(sketch.scene, view, random_lighting(chance, 4, 4), shop.stock).picture, (2, 2))
    opacity = chance.uniform(0.6, 1)
    mat.picture = cv2.addWeighted(picture, opacity, mat.picture, 1 - opacity, 0)


def _print_circle(table: Table, shop: terrain.Workshop, design: Callable[[Mat, Chance, Array], None]) -> None:
    """Scenery on a printed circle is the nearest thing there is to a figure on a base."""
    chance, at = shop.chance, np.array(table.spot())
    design(table.scene.mat, chance, at)
    if chance.happens(0.5):
        x, y = at + chance.arrays.normal(0, 0.3, 2)
        table.stand(terrain.scatter(shop), x, y, chance.turn())


def random_scene(
    chance: Chance,
    stock: Stock,
    width: float,
    depth: float,
    models: int,
    armies: int,
    arms: bool,
    margin: float,
    sizes: dict[BaseSize, float] = SIZES,
    storeyed: float = 0,
) -> Scene:
    """`margin` is how many inches of the table's surroundings are drawn, and `storeyed` how common such ruins are."""
    detail = chance.weighted({0: 3, chance.uniform(0, 0.6): 2, chance.uniform(0.5, 1): 5})
    busy = chance.choice([0, chance.random(), chance.uniform(detail, 1)])
    paints, share = Paints(chance, 0.6 * detail), width * depth / 1000
    table = Table(Scene(width, depth, paints, random_mat(chance, stock, width, depth, busy, margin)), chance)
    shop = terrain.Workshop(chance, paints, stock, detail)
    if chance.happens(0.8 * busy):
        _print_wreckage(table.scene, shop)
    for design in (artwork.plaza, artwork.objective_marker):
        for _ in range(round(chance.uniform(0, 3) * share * max(busy, detail))):
            _print_circle(table, shop, design)
    makers = terrain.MAKERS | {terrain.rough: 1.5 * detail}
    makers |= {kit: 1.6 * detail * often for kit, often in kits.KITS.items()}
    makers[storeyed_ruin] = storeyed
    for _ in range(round(chance.uniform(5, 10) * share**0.6)):
        table.put_in_the_open(chance.weighted(makers)(shop))
    for number in range(round(chance.uniform(1.5, 4.4) * share**0.5)):
        if hull := table.put_in_the_open(vehicle(chance, random_livery(chance, paints)), clearance=0.1):
            hull.unit, hull.side = f"vehicle-{number + 1}", "ab"[number % 2]
    for _ in range(round(chance.uniform(0, 4 + 18 * detail) * share)):
        table.put_in_the_open(chance.choice([*[terrain.scatter, kits.oddment] * 2, *DRESSING])(shop), clearance=0)
    deploy(table, chance, stock, models, armies, sizes)
    _litter(table, chance, share)
    for _ in range(chance.randint(1, 3) if arms else 0):
        # Players reach in over the nearest edge, more or less.
        x, y = table.spot()
        inwards = math.atan2(depth / 2 - y, width / 2 - x) + chance.about(1)
        table.put(clutter.arm(chance, paints, chance.uniform(2, 6)), x, y, inwards)
    return table.scene

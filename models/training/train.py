"""Trains the live networks or the survey's, and writes them as ONNX. Run it through train.sh."""

import argparse
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from collage.tracing import traced
from collage.units import Collection
from learning.crops import base_crop
from learning.exports import read_exports
from learning.fit import TASKS, Library, fit
from pictures.albums import write_demo, write_tables
from pictures.nights import write_nights
from scenes.examples import FIRST_HELD_OUT_SEED, generate
from scenes.stock import Stock
from surveying.fit import fit_survey, make_tiles, traced_tables
from surveying.tabletops import Tabletop

MODELS = Path(__file__).resolve().parent.parent
FRESH_RATE, TUNING_RATE = 0.014, 0.0012
FIRST_UNSEEN_CLUB = 10
"""Recognising a collection was tuned on the clubs before this one."""


def _arguments() -> argparse.Namespace:
    cache = Path(os.environ.get("TABLESIGHT_CACHE", Path.home() / ".cache" / "tablesight"))
    parser = argparse.ArgumentParser(prog="train.sh", description="Trains Tablesight's detector.")
    parser.add_argument("--run", default="default", help="names the checkpoints; repeat a command to resume it")
    parser.add_argument("--scenes", type=int, default=2500, help="how many tables to render (2 MB each)")
    parser.add_argument("--minutes", type=float, default=90, help="training time for each network")
    parser.add_argument("--only", choices=list(TASKS), help="train one network and keep the shipped other")
    parser.add_argument("--from-shipped", action="store_true", help="start from the models in models/")
    parser.add_argument("--assets", type=Path, help="a folder of extra meshes (.stl, .glb, .gltf) and textures (.jpg)")
    parser.add_argument(
        "--exports", type=Path, help="frames that players labelled: a folder or .zip, or a folder of them"
    )
    parser.add_argument("--paste", action="store_true", help="cut out the miniatures in --exports, and paste them")
    parser.add_argument("--survey", action="store_true", help="train the terrain survey on the photos in --exports")
    parser.add_argument("--tiles", type=int, default=2300, help="with --survey: how many tiles to make (3.5 MB each)")
    parser.add_argument("--hold-out", nargs="+", default=[], metavar="SOURCE", help="leave these people's photos out")
    parser.add_argument("--from-run", metavar="NAME", help="start from the weights of an earlier run")
    parser.add_argument("--nights", type=int, metavar="CLUBS", help="draw clubs' rearranged tables into --out instead")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the ONNX files go")
    parser.add_argument("--pictures", action="store_true", help="redraw demo/ and test/fixtures/ instead of training")
    arguments = parser.parse_args(namespace=argparse.Namespace(cache=cache))
    if not 0 < arguments.scenes < FIRST_HELD_OUT_SEED or arguments.minutes <= 0:
        parser.error("--scenes and --minutes must be positive, and --scenes under a billion")
    if (arguments.survey or arguments.paste) and not arguments.exports:
        parser.error("--survey and --paste need labelled photos: name their folder with --exports")
    if arguments.nights and arguments.out == MODELS:
        parser.error("--nights needs a folder for the pictures: name it with --out")
    return arguments


def _render_share(folder: Path, seeds: range, assets: Path | None) -> None:
    generate(folder, seeds, Stock(assets))


def _train(name: str, arguments: argparse.Namespace, threads: int) -> Path:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    task, runs = TASKS[name], arguments.cache / "runs"
    photos = read_exports(arguments.exports, arguments.hold_out) if arguments.exports else []
    if arguments.paste and name == "bases":
        cutouts = Collection(traced(photos, MODELS / "bases.onnx", arguments.cache / "cutouts"))
        task = replace(task, crop=partial(base_crop, cutouts=cutouts))
    earlier = runs / arguments.from_run if arguments.from_run else MODELS if arguments.from_shipped else None
    start, rate = (earlier / f"{name}.onnx", TUNING_RATE) if earlier else (None, FRESH_RATE)
    return fit(
        task, Library(arguments.cache / "examples", photos), runs / arguments.run, arguments.minutes, start, rate
    )


def _generate_and_train(arguments: argparse.Namespace) -> None:
    if arguments.exports:
        print(f"{len(read_exports(arguments.exports, arguments.hold_out))} labelled frames")
    cores = os.cpu_count() or 1
    names = [arguments.only] if arguments.only else list(TASKS)
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        folder = arguments.cache / "examples"
        print(f"Rendering {arguments.scenes} scenes into {folder}", flush=True)
        shares = [range(first, arguments.scenes, cores) for first in range(cores)]
        for rendering in [pool.submit(_render_share, folder, seeds, arguments.assets) for seeds in shares]:
            rendering.result()
        trainings = {name: pool.submit(_train, name, arguments, max(1, cores // len(names))) for name in names}
        models = [trainings[name].result() if name in trainings else MODELS / f"{name}.onnx" for name in TASKS]
    arguments.out.mkdir(parents=True, exist_ok=True)
    for model in models:
        if model != (arguments.out / model.name).resolve():
            print(f"Wrote {shutil.copy(model, arguments.out)}")


def _tables(arguments: argparse.Namespace, kept: Path) -> list[Tabletop]:
    return [one for one in traced_tables(arguments.exports, kept) if one.source not in arguments.hold_out]


def _tile_share(arguments: argparse.Namespace, kept: Path, turns: slice) -> None:
    torch.set_num_threads(1)
    make_tiles(kept, arguments.tiles, turns, _tables(arguments, kept), Stock(arguments.assets))


def _train_survey(arguments: argparse.Namespace) -> None:
    torch.set_flush_denormal(True)
    runs, kept = arguments.cache / "runs", arguments.cache / "survey" / arguments.exports.resolve().stem
    if not _tables(arguments, kept):
        raise ValueError("--hold-out leaves no photos to train on")
    cores = os.cpu_count() or 1
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(partial(_tile_share, arguments, kept), [slice(first, None, cores) for first in range(cores)]))
    start = runs / arguments.from_run if arguments.from_run else None
    fit_survey(kept, arguments.hold_out, runs / arguments.run, arguments.minutes, start)
    arguments.out.mkdir(parents=True, exist_ok=True)
    others = [MODELS / name for name in ("bases.onnx", "areas.onnx", "survey.json")]
    missing = [path for path in others if not (arguments.out / path.name).exists()]
    for path in [*(runs / arguments.run).glob("survey-*.onnx"), *missing]:
        print(f"Wrote {shutil.copy(path, arguments.out)}")


def main() -> None:
    arguments = _arguments()
    try:
        if arguments.pictures:
            fixtures = MODELS.parent / "test" / "fixtures"
            write_demo(MODELS.parent / "demo", fixtures)
            write_tables(fixtures / "tables")
            write_nights(fixtures / "club", club=1, nights=2)
        elif arguments.nights:
            for club in range(FIRST_UNSEEN_CLUB, FIRST_UNSEEN_CLUB + arguments.nights):
                write_nights(arguments.out / f"club-{club}", club)
        elif arguments.survey:
            _train_survey(arguments)
        else:
            _generate_and_train(arguments)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

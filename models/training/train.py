"""Generates scenes, trains both networks and writes them as ONNX. Run it through train.sh."""

import argparse
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch

from learning.exports import read_exports
from learning.fit import TASKS, Library, fit
from pictures.albums import write_demo, write_tables
from scenes.examples import FIRST_HELD_OUT_SEED, generate
from scenes.stock import Stock

MODELS = Path(__file__).resolve().parent.parent
FRESH_RATE, TUNING_RATE = 0.014, 0.004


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
    parser.add_argument("--out", type=Path, default=MODELS, help="where the ONNX files go")
    parser.add_argument("--pictures", action="store_true", help="redraw demo/ and test/fixtures/ instead of training")
    arguments = parser.parse_args(namespace=argparse.Namespace(cache=cache))
    if not 0 < arguments.scenes < FIRST_HELD_OUT_SEED or arguments.minutes <= 0:
        parser.error("--scenes and --minutes must be positive, and --scenes under a billion")
    return arguments


def _render_share(folder: Path, seeds: range, assets: Path | None) -> None:
    generate(folder, seeds, Stock(assets))


def _train(name: str, arguments: argparse.Namespace, threads: int) -> Path:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    library = Library(arguments.cache / "examples", read_exports(arguments.exports) if arguments.exports else [])
    start, rate = (MODELS / f"{name}.onnx", TUNING_RATE) if arguments.from_shipped else (None, FRESH_RATE)
    return fit(TASKS[name], library, arguments.cache / "runs" / arguments.run, arguments.minutes, start, rate)


def _generate_and_train(arguments: argparse.Namespace) -> None:
    if arguments.exports:
        print(f"{len(read_exports(arguments.exports))} labelled frames")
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


def main() -> None:
    arguments = _arguments()
    try:
        if arguments.pictures:
            fixtures = MODELS.parent / "test" / "fixtures"
            write_demo(MODELS.parent / "demo", fixtures)
            write_tables(fixtures / "tables")
        else:
            _generate_and_train(arguments)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

"""Trains the two live networks on crops of renders and photos."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from scenes.chance import Chance
from scenes.examples import Example
from scenes.mesh import Array

from .crops import Crop, area_crop, area_spot, base_crop, base_spot
from .export import export, restore
from .loop import quickly, train
from .losses import Losses, area_losses, base_losses, base_mistakes
from .networks import AreaNet, BaseNet

WORTH_REVISING = 0.3
MOST_PHOTOS = 0.45
"""Their share of the crops. Renders keep sizes and centres exact."""


@dataclass(frozen=True)
class Task:
    name: str
    network: Callable[[], nn.Module]
    spot: Callable[[Example, Chance], Array]
    crop: Callable[[Example, Array, Chance], Crop]
    losses: Callable[[Tensor, Tensor], Losses]
    batch: int
    mistakes: Callable[[Tensor, Tensor], Tensor] | None = None
    """How wrong each cell is, 0 to 1. Spots that are badly wrong are shown again."""


TASKS = {
    "bases": Task("bases", BaseNet, base_spot, base_crop, base_losses, 12, base_mistakes),
    "areas": Task("areas", AreaNet, area_spot, area_crop, area_losses, 8),
}


class Library:
    """The examples in a folder, which may still be growing, and any from players' exports."""

    def __init__(self, folder: Path, exported: list[Example]) -> None:
        self._folder, self._exported = folder, exported
        self._paths: list[Path] = []
        self._at_hand: deque[Example] = deque(maxlen=100)
        self.refresh()

    def refresh(self) -> None:
        self._paths = sorted(self._folder.glob("*.npz"))
        if not self._paths:
            raise FileNotFoundError(f"{self._folder}: no examples to train on")

    def pick(self, chance: Chance) -> Example:
        if self._exported and chance.happens(min(MOST_PHOTOS, 0.02 * len(self._exported))):
            return chance.choices(self._exported, [math.sqrt(10 + len(one.bases)) for one in self._exported])[0]
        # Reading an example costs as much as cropping it, so each stays at hand for several crops.
        if len(self._at_hand) < 100 or chance.happens(0.15):
            self._at_hand.append(Example.load(chance.choice(self._paths)))
        return chance.choice(self._at_hand)


class Lessons:
    """Batches of crops. Up to a quarter of each goes back to spots that recently fooled the network."""

    def __init__(self, task: Task, library: Library) -> None:
        self._task, self._library, self._chance = task, library, Chance(time.time_ns())
        self._revision: deque[tuple[Example, Array]] = deque(maxlen=200)

    def _spot(self, index: int) -> tuple[Example, Array]:
        if index % 4 == 0 and len(self._revision) > 50:
            return self._revision.popleft()
        example = self._library.pick(self._chance)
        return example, self._task.spot(example, self._chance)

    def next_losses(self, network: nn.Module) -> Losses:
        crops = [self._task.crop(*self._spot(index), self._chance) for index in range(self._task.batch)]
        parts = zip(*[(crop.picture, crop.lean, crop.targets) for crop in crops], strict=True)
        pictures, leans, targets = (torch.from_numpy(np.stack(part)) for part in parts)
        with quickly():
            maps = network(pictures.permute(0, 3, 1, 2).float(), leans.contiguous(memory_format=torch.channels_last))
        if self._task.mistakes:
            for crop, wrong in zip(crops, self._task.mistakes(maps, targets), strict=True):
                if wrong.max() > WORTH_REVISING:
                    self._revision.append((crop.example, crop.spot_of(int(wrong.argmax()))))
        return self._task.losses(maps, targets)


def fit(task: Task, library: Library, run: Path, minutes: float, start: Path | None, rate: float) -> Path:
    """Trains until `minutes` have gone into the folder `run`, and returns the exported model."""
    network, lessons, model = task.network(), Lessons(task, library), run / f"{task.name}.onnx"
    if start is not None:
        restore(network, start)
        # This fixes the normalisation. A small batch of renders and photos has statistics too unsteady to measure by.
        network.eval()

    def publish(average: nn.Module) -> None:
        export(average, task.name, model)
        library.refresh()

    train(network, lambda: lessons.next_losses(network), run / f"{task.name}.pt", minutes, rate, publish)
    return model

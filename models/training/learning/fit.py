"""The training loop. It runs for a set time, and picks up from its checkpoint if it is stopped."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from scenes.chance import Chance
from scenes.examples import Example
from scenes.mesh import Array

from .crops import Crop, area_crop, area_spot, base_crop, base_spot
from .export import export, restore
from .losses import Losses, area_losses, base_losses, base_mistakes
from .muon import Muon
from .networks import AreaNet, BaseNet

SAVE_EVERY_SECONDS = 60
WARM_UP_STEPS = 40
WORTH_REVISING = 0.3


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
        if self._exported and chance.happens(min(0.25, 0.02 * len(self._exported))):
            return chance.choice(self._exported)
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
        maps = network(pictures.permute(0, 3, 1, 2).float(), leans.contiguous(memory_format=torch.channels_last))
        if self._task.mistakes:
            for crop, wrong in zip(crops, self._task.mistakes(maps, targets), strict=True):
                if wrong.max() > WORTH_REVISING:
                    self._revision.append((crop.example, crop.spot_of(int(wrong.argmax()))))
        return self._task.losses(maps, targets)


def _is_kernel(name: str, weights: Tensor) -> bool:
    return weights.ndim == 4 and len(weights) <= weights[0].numel() and not name.startswith("head")


def fit(task: Task, library: Library, run: Path, minutes: float, start: Path | None, rate: float) -> Path:
    """Trains until `minutes` have gone into the folder `run`, and returns the exported model."""
    run.mkdir(parents=True, exist_ok=True)
    checkpoint, model = run / f"{task.name}.pt", run / f"{task.name}.onnx"
    network, spent, steps = task.network(), 0.0, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        spent, steps = saved["seconds"], saved["steps"]
        print(f"{task.name}: resuming {checkpoint} after {spent / 60:.1f} min; to start afresh, name another run")
    elif start is not None:
        restore(network, start)
    network.to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    learnt = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    muon = Muon([weights for name, weights in learnt.items() if _is_kernel(name, weights)])
    others = [weights for name, weights in learnt.items() if not _is_kernel(name, weights)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
    lessons, began, first_step = Lessons(task, library), time.monotonic() - spent, steps

    while spent < minutes * 60:
        history: dict[str, list[float]] = defaultdict(list)
        next_save = min(minutes * 60, spent + SAVE_EVERY_SECONDS)
        while spent < next_save:
            steps += 1
            pace = min((steps - first_step) / WARM_UP_STEPS, 1, 0.02 + (1 - spent / (minutes * 60)) / 0.6)
            losses = lessons.next_losses(network)
            network.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            muon.step(rate * pace)
            adam.param_groups[0]["lr"] = rate * pace * 0.2
            adam.step()
            if steps % 4 == 0:
                average.update_parameters(network)
            for name, loss in losses.items():
                history[name].append(loss.item())
            spent = time.monotonic() - began
        torch.save({"weights": network.state_dict(), "seconds": spent, "steps": steps}, run / f"{task.name}.saving")
        (run / f"{task.name}.saving").replace(checkpoint)
        export(average.module, task.name, model)
        library.refresh()
        means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in history.items())
        print(f"{task.name}: {spent / 60:.1f} min, {steps * task.batch} crops: {means}", flush=True)
    return model

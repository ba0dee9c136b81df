"""The training loop. It runs for a set time, and picks up from its checkpoint if it is stopped."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .losses import Losses
from .muon import Muon

SAVE_EVERY_SECONDS = 60
WARM_UP_STEPS = 40
QUICKEST = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""Other CPUs emulate bfloat16 slowly."""


def quickly() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == QUICKEST)


def _is_kernel(name: str, weights: Tensor) -> bool:
    return weights.ndim > 1 and len(weights) <= weights[0].numel() and "head" not in name


def train(
    network: nn.Module,
    next_losses: Callable[[], Losses],
    checkpoint: Path,
    minutes: float,
    rate: float,
    publish: Callable[[nn.Module], None],
    decay: float = 0.02,
) -> None:
    """Trains until `minutes` of this process's CPU time have gone into `checkpoint`, so that a busy machine trains as
    far as an idle one. `publish` gets the running average of the weights at each save."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    spent, steps, threads = 0.0, 0, torch.get_num_threads()
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        spent, steps = saved["seconds"], saved["steps"]
        print(f"Resuming {checkpoint} after {spent / 60:.1f} min; to start afresh, name another run")
    network.to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    learnt = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    muon = Muon([weights for name, weights in learnt.items() if _is_kernel(name, weights)], decay=decay)
    others = [weights for name, weights in learnt.items() if not _is_kernel(name, weights)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
    began, first_step = time.process_time() / threads - spent, steps

    while spent < minutes * 60:
        history: dict[str, list[float]] = defaultdict(list)
        next_save = min(minutes * 60, spent + SAVE_EVERY_SECONDS)
        while spent < next_save:
            steps += 1
            pace = min((steps - first_step) / WARM_UP_STEPS, 1, 0.02 + (1 - spent / (minutes * 60)) / 0.6)
            losses = next_losses()
            network.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            with quickly():
                muon.step(rate * pace)
            adam.param_groups[0]["lr"] = rate * pace * 0.2
            adam.step()
            if steps % 4 == 0:
                average.update_parameters(network)
            for name, loss in losses.items():
                history[name].append(loss.item())
            spent = time.process_time() / threads - began
        torch.save(
            {"weights": network.state_dict(), "seconds": spent, "steps": steps}, checkpoint.with_suffix(".saving")
        )
        checkpoint.with_suffix(".saving").replace(checkpoint)
        publish(average.module)
        means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in history.items())
        print(f"{checkpoint.stem}: {spent / 60:.1f} min, {steps} steps: {means}", flush=True)

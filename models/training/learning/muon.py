"""The Muon optimiser (Jordan et al., 2024) for convolutions.

PyTorch's own takes only matrices, and works in bfloat16, which most CPUs emulate slowly.
"""

import torch
from torch import Tensor


def _orthogonalised(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix


class Muon:
    def __init__(self, kernels: list[Tensor], momentum: float = 0.9, decay: float = 0.02) -> None:
        self._kernels, self._momentum, self._decay = kernels, momentum, decay
        self._velocities = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, velocity in zip(self._kernels, self._velocities, strict=True):
            if kernel.grad is not None:
                velocity.lerp_(kernel.grad, 1 - self._momentum)
                ahead = kernel.grad.lerp(velocity, self._momentum).reshape(len(kernel), -1)
                kernel.mul_(1 - rate * self._decay).sub_(_orthogonalised(ahead).view(kernel.shape), alpha=rate)

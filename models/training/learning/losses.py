"""How wrong each network's maps are, term by term."""

import torch
from torch import Tensor
from torch.nn import functional

Losses = dict[str, Tensor]
TYPICAL_ERROR = 0.06
"""Of a base's centre, in inches."""


def cross_entropy(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")


def _laplace(error: Tensor, log_scale: Tensor) -> Tensor:
    """Teaches `log_scale` the size of an error, without letting it excuse the error."""
    return error.detach() * torch.exp(-log_scale) + log_scale


def base_losses(maps: Tensor, targets: Tensor) -> Losses:
    heat, counted, weights = targets[:, 0], targets[:, 1], targets[:, 2]
    # A fixed share, so that a batch of empty ground weighs no more than a crowded one.
    bases = 7.0 * len(maps)
    logits = maps[:, 0]
    focal = cross_entropy(logits, heat) * (logits.sigmoid() - heat).square() * counted
    near = weights > 0
    found, truth, weight = maps.permute(0, 2, 3, 1)[near], targets.permute(0, 2, 3, 1)[near], weights[near] / bases
    angle, shape = truth[:, 7], truth[:, 8].long()
    apart = ((found[:, 1:3] - truth[:, 3:5]).square().sum(1) + 1e-5).sqrt()
    misjudged = (found[:, 3:5] - truth[:, 5:7]).abs()
    twice = (found[:, 5:7] - torch.stack([torch.cos(2 * angle), torch.sin(2 * angle)], 1)).abs().sum(1)
    four_times = (found[:, 7:9] - torch.stack([torch.cos(4 * angle), torch.sin(4 * angle)], 1)).abs().sum(1)
    shape_logits = functional.pad(found[:, 9:11], (1, 0))
    doubt = _laplace(apart, found[:, 11]) + _laplace(misjudged[:, 0], found[:, 12])
    # Ranges need the last hundredths of an inch from clear bases, which the errors of half-hidden ones would drown.
    clarity = (TYPICAL_ERROR / found[:, 11].detach().exp()).sqrt().clamp(0.5, 1.6)
    return {
        "heat": 2 * focal.sum() / bases,
        "centre": 10 * (apart * clarity * weight).sum(),
        "size": 8 * (misjudged.sum(1) * weight).sum(),
        "angle": ((twice * (truth[:, 5] > truth[:, 6] + 0.05) + 0.5 * four_times * (shape == 2)) * weight).sum(),
        "shape": 0.7 * (functional.cross_entropy(shape_logits, shape, reduction="none") * weight).sum(),
        "doubt": 0.1 * (doubt * weight).sum(),
    }


def base_mistakes(maps: Tensor, targets: Tensor) -> Tensor:
    """The heat where there is no base, and some of the lack of it where there is one."""
    heat, truth = maps[:, 0].detach().sigmoid(), targets[:, 0]
    return (heat * (truth < 0.01) + 0.4 * (1 - heat) * (truth == 1)) * targets[:, 1]


def area_losses(maps: Tensor, targets: Tensor) -> Losses:
    kind, height, hull, arm, standing, terrain_edge, hull_edge = targets.unbind(1)
    is_terrain, in_view = kind > 0, 1 - arm
    # Walls cover so few cells that they would otherwise be ignored.
    weight = in_view * (1 + 4 * (kind == 4))
    # One split, as each slice would cost a whole tensor of zeros on the way back.
    first, described, rest = maps.split([1, 7, 5], 1)
    is_hull, is_arm, level, is_terrain_edge, is_hull_edge = rest.unbind(1)
    inside = described.permute(0, 2, 3, 1)[is_terrain]
    share = weight[is_terrain] / kind.numel()
    kinds = functional.cross_entropy(inside[:, :6], kind[is_terrain].long() - 1, reduction="none")
    edges = cross_entropy(is_terrain_edge, terrain_edge) + cross_entropy(is_hull_edge, hull_edge)
    return {
        "terrain": 4 * (cross_entropy(first[:, 0], is_terrain) * weight).mean(),
        "kind": 3 * (kinds * share).sum(),
        "height": 2 * ((inside[:, 6] - height[is_terrain].clamp(min=0.1).log()).abs() * share).sum(),
        "hull": 8 * (cross_entropy(is_hull, hull) * in_view * (1 + 2 * hull_edge)).mean(),
        "arm": 7 * cross_entropy(is_arm, arm).mean(),
        "standing": 1.5 * (functional.smooth_l1_loss(level, standing, reduction="none", beta=0.1) * in_view).mean(),
        "edges": 2 * (edges * in_view).mean(),
    }

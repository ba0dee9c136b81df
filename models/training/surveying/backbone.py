"""DINOv2-small, frozen, for one tile of the size that it was trained at. Parameters keep their published names."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from learning.loop import QUICKEST
from learning.networks import IMAGENET_MEAN, IMAGENET_SPREAD

REPOSITORY, WEIGHTS_FILE = "facebook/dinov2-small", "model.safetensors"
WIDTH, HEADS, PATCH = 384, 6, 14
TILE = 37
"""Tokens along a tile's side."""
PIXELS_PER_TOKEN = 16
LAYERS = (6, 9, 12)
"""Early layers know materials and edges; late ones know what things are."""
CHANNELS = WIDTH * len(LAYERS)


def weights_path() -> Path:
    return Path(hf_hub_download(REPOSITORY, WEIGHTS_FILE))


class Backbone(nn.Module):
    """RGB of 0 to 255, 592 pixels square, to 37 x 37 x CHANNELS."""

    def __init__(self, precision: torch.dtype = QUICKEST) -> None:
        super().__init__()
        self._precision = precision
        for name, weights in load_file(weights_path()).items():
            is_costly = name.startswith("encoder") and "norm" not in name
            self.register_buffer(name.replace(".", "/"), weights.to(precision) if is_costly else weights)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.get_buffer(f"{name}/weight"), self.get_buffer(f"{name}/bias")

    def _linear(self, tokens: Tensor, name: str) -> Tensor:
        return functional.linear(tokens.to(self._precision), *self._pair(name))

    def _normed(self, tokens: Tensor, name: str) -> Tensor:
        return functional.layer_norm(tokens, (WIDTH,), *self._pair(name), 1e-6)

    def _block(self, tokens: Tensor, name: str) -> Tensor:
        normed = self._normed(tokens, f"{name}/norm1")
        query, key, value = (
            self._linear(normed, f"{name}/attention/attention/{part}").view(-1, HEADS, WIDTH // HEADS).transpose(0, 1)
            for part in ("query", "key", "value")
        )
        # Written out, as PyTorch's fused attention gains nothing from bfloat16 on a CPU.
        attention = (query * (WIDTH // HEADS) ** -0.5 @ key.transpose(1, 2)).softmax(2)
        heard = self._linear((attention @ value).transpose(0, 1).reshape(-1, WIDTH), f"{name}/attention/output/dense")
        tokens = tokens + heard * self.get_buffer(f"{name}/layer_scale1/lambda1")
        hidden = functional.gelu(self._linear(self._normed(tokens, f"{name}/norm2"), f"{name}/mlp/fc1"))
        return tokens + self._linear(hidden, f"{name}/mlp/fc2") * self.get_buffer(f"{name}/layer_scale2/lambda1")

    @torch.no_grad()
    def forward(self, picture: Tensor) -> Tensor:
        mean, spread = (torch.tensor(values).view(1, 3, 1, 1) for values in (IMAGENET_MEAN, IMAGENET_SPREAD))
        pixels = (functional.interpolate(picture, size=TILE * PATCH, mode="bilinear") - mean) / spread
        patches = functional.conv2d(pixels, *self._pair("embeddings/patch_embeddings/projection"), PATCH)
        tokens = torch.cat([self.get_buffer("embeddings/cls_token")[0], patches.view(WIDTH, -1).T])
        tokens, kept = tokens + self.get_buffer("embeddings/position_embeddings")[0], []
        for layer in range(max(LAYERS)):
            tokens = self._block(tokens, f"encoder/layer/{layer}")
            if layer + 1 in LAYERS:
                kept.append(self._normed(tokens[1:], "layernorm"))
        return torch.cat(kept, 1).view(TILE, TILE, CHANNELS)

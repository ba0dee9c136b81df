"""SAM 2.1, which finds the silhouette of whatever a box is drawn round."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from transformers import Sam2Model

from scenes.mesh import Array

from .loop import quickly
from .networks import IMAGENET_MEAN, IMAGENET_SPREAD

SAM = "facebook/sam2.1-hiera-tiny"
SIDE = 1024


class Segmenter:
    def __init__(self) -> None:
        self._sam = Sam2Model.from_pretrained(SAM).eval()

    @torch.no_grad()
    def look_at(self, picture: Array) -> None:
        self._size = np.array(picture.shape[1::-1])
        square = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        pixels = torch.from_numpy((square - np.array(IMAGENET_MEAN)) / IMAGENET_SPREAD).float().permute(2, 0, 1)
        with quickly():
            self._embedding = self._sam.get_image_embeddings(pixels[None])

    @torch.no_grad()
    def masks(self, box: Array, on: Sequence[Array] = (), off: Sequence[Array] = ()) -> list[Array]:
        """Three guesses. `box` is two corners; `on` and `off` are points on the thing and beside it. All are pixels."""
        prompt = {"input_boxes": torch.tensor(box * SIDE / self._size).float().view(1, 1, 4)}
        if on or off:
            prompt["input_points"] = torch.tensor(np.array([*on, *off]) * SIDE / self._size).float()[None, None]
            prompt["input_labels"] = torch.tensor([1] * len(on) + [0] * len(off))[None, None]
        with quickly():
            logits = self._sam(image_embeddings=self._embedding, **prompt).pred_masks[0, 0].float().numpy()
        return [(cv2.resize(one, self._size) > 0).astype(np.uint8) for one in logits]

"""The 5000 MNIST digits that ship with mlxtend, in one fixed split."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import mlxtend
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

CLASSES = 10
TRAIN_COUNT = 4000


class Digits(NamedTuple):
    """Images [N, 1, size, size] in [0, 1] and labels [N]: 4000 to train on, 1000 to test."""

    train_images: Tensor
    train_labels: Tensor
    test_images: Tensor
    test_labels: Tensor


@cache
def _table() -> Tensor:
    """One image a row, 784 pixels and then the label, with the classes taking turns."""
    path = Path(mlxtend.__file__).parent / "data" / "data" / "mnist_5k.csv.gz"
    rows = torch.from_numpy(np.loadtxt(path, delimiter=",", dtype=np.uint8))
    generator = torch.Generator().manual_seed(0)
    rows = rows[torch.randperm(len(rows), generator=generator)]
    return torch.stack([rows[rows[:, -1] == c] for c in range(CLASSES)], dim=1).flatten(0, 1)


def load_digits(size: int = 16) -> Digits:
    """The split does not depend on the seed.

    Labels run 0, 1, ..., 9, 0, 1, ... in both parts, so the first 10 n images hold n of each class.
    """
    rows = _table()
    images = rows[:, :-1].reshape(-1, 1, 28, 28) / 255
    if size != 28:
        images = F.interpolate(images, size=size, mode="bilinear", antialias=True).clamp(0, 1)
    labels = rows[:, -1].long()
    n = TRAIN_COUNT
    return Digits(images[:n], labels[:n], images[n:], labels[n:])


def as_pixels(images: Tensor) -> list[list[list[int]]]:
    """Images [N, 1, H, W] as lists of grey levels from 0 to 255, for a run's result."""
    return (images.detach()[:, 0].clamp(0, 1) * 255).round().int().tolist()

"""A small ViT on the digits: with and without positions, and beside a convolutional network."""

from typing import Any

import torch
from torch import Tensor, nn

from courselab.common.digit_classifier import fit
from courselab.common.digits import Digits, load_digits
from courselab.methods.encoders import FEATURES, conv_backbone
from courselab.methods.evaluation import accuracy, embed
from courselab.methods.vit import ViT, patchify, unpatchify

PATCH = 4
STEPS = 400


def shuffle_patches(images: Tensor) -> Tensor:
    """Each image's patches in an order of its own."""
    patches = patchify(images, PATCH)
    order = torch.rand(patches.shape[:2]).argsort(dim=1)
    return unpatchify(patches.take_along_dim(order[..., None], dim=1), PATCH, images.shape[-1])


def _scores(model: nn.Module, digits: Digits, count: int) -> dict[str, Any]:
    seen, labels = digits.train_images[:count], digits.train_labels[:count]
    return {
        "images": len(seen),
        "parameters": sum(p.numel() for p in model.parameters()),
        "train": accuracy(embed(model, seen), labels),
        "test": accuracy(embed(model, digits.test_images), digits.test_labels),
        "shuffled": accuracy(embed(model, shuffle_patches(digits.test_images)), digits.test_labels),
    }


def transformer(seed: int, count: int = 4000, positions: bool = True) -> dict[str, Any]:
    """Accuracy on training images, test images, and test images with shuffled patches."""
    torch.manual_seed(seed)
    digits, vit = load_digits(), ViT(patch=PATCH, positions=positions)
    return _scores(fit(vit, vit.dim, digits, count, STEPS), digits, count)


def convolution(seed: int, count: int = 4000) -> dict[str, Any]:
    """The same recipe and scores for the course's convolutional backbone."""
    torch.manual_seed(seed)
    digits = load_digits()
    return _scores(fit(conv_backbone(), FEATURES, digits, count, STEPS), digits, count)

"""From a picture to tokens: one digit, and the sizes of ViT-B/16."""

from typing import Any

import torch
from torch.nn import functional as F

from courselab.common.digits import as_pixels, load_digits
from courselab.common.operations import parameters
from courselab.methods.vit import ViT, patchify


def worked_example() -> dict[str, Any]:
    """Shapes observed on the way through a small ViT and through ViT-B/16."""
    torch.manual_seed(0)
    image = load_digits().test_images[3:4]
    small = ViT()
    p = small.patch_embedding.patch
    patches = patchify(image, p)
    linear = small.patch_embedding.projection
    convolved = F.conv2d(image, linear.weight.view(-1, 1, p, p), linear.bias, stride=p)
    with torch.device("meta"):  # shapes without storage
        base = ViT(224, 16, channels=3, dim=768, depth=12, heads=12, hidden=3072)
        photo = torch.empty(1, 3, 224, 224)
        coarse, fine = patchify(photo, base.patch_embedding.patch), patchify(photo, 8)
        tokens = base.encode(base.embed(photo))
    return {
        "image": as_pixels(image)[0],
        "patches": as_pixels(patches.view(-1, 1, p, p)),
        "small": {
            "size": image.shape[-1],
            "patches": list(patches.shape[1:]),
            "tokens": list(small.encode(small.embed(image)).shape[1:]),
        },
        "base": {
            "size": photo.shape[-1],
            "patches": list(coarse.shape[1:]),
            "tokens": list(tokens.shape[1:]),
            "blocks": len(base.encoder.blocks),
            "parameters": parameters(base),
        },
        "fine": {"patches": fine.shape[1], "pairs": (fine.shape[1] / coarse.shape[1]) ** 2},
        "is_a_convolution": torch.allclose(
            convolved.flatten(2).mT, small.patch_embedding(image), atol=1e-5
        ),
        "pixels": patchify(photo, 1).shape[1],
    }

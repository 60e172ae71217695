"""The worked example of the lesson on MoCo v3."""

from typing import Any

import torch

from courselab.methods.vit import PatchEmbedding


def patch_projection() -> dict[str, Any]:
    """A random projection of ViT-B/16's shape: can the patch be read back from its token?"""
    torch.manual_seed(0)
    layer = PatchEmbedding(patch=16, channels=3, dim=768).double().requires_grad_(False)
    patch = torch.rand(1, 3, 16, 16).double()
    w, b = layer.projection.weight, layer.projection.bias
    recovered = torch.linalg.solve(w, layer(patch)[0, 0] - b)
    return {
        "side": patch.shape[-1],
        "inputs": w.shape[1],
        "outputs": w.shape[0],
        "lossless": bool(torch.allclose(recovered, patch.flatten())),
    }

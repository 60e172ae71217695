"""MoCo v3 under the shared protocol, on the conv backbone and on a very small ViT."""

from typing import Any

import torch
from torch import nn

from courselab.common import protocol
from courselab.methods.augment import Augment
from courselab.methods.encoders import FEATURES, conv_backbone, mlp
from courselab.methods.moco_v3 import MoCoV3, freeze_patch_projection
from courselab.methods.vit import ViT

DIM = 64


def fit(backbone: nn.Module, features: int, epochs: int = protocol.EPOCHS) -> dict[str, Any]:
    encoder = nn.Sequential(backbone, mlp(features, 128, DIM, norm="batch"))
    model = MoCoV3(encoder, mlp(DIM, DIM, DIM, norm="batch"), Augment(), m=0.9)
    history = protocol.pretrain(
        lambda images, _: model.loss(images),
        torch.optim.AdamW(model.parameters(), lr=3e-3),
        after_step=model.after_step,
        epochs=epochs,
        warmup=protocol.STEPS_PER_EPOCH,
    )
    return {**history, **protocol.evaluate(backbone)}


def pretrain(seed: int) -> dict[str, Any]:
    """On the backbone that the other methods use."""
    torch.manual_seed(seed)
    return fit(conv_backbone(protocol.SIZE), FEATURES)


def pretrain_vit(seed: int, frozen: bool = True, epochs: int = 10) -> dict[str, Any]:
    """One block over four patches. As in ViT-B/16, a token is as long as a patch's pixels."""
    torch.manual_seed(seed)
    vit = ViT(protocol.SIZE, patch=8, dim=64, depth=1)
    if frozen:
        freeze_patch_projection(vit)
    weight = vit.patch_embedding.projection.weight
    start, untrained = weight.detach().clone(), protocol.evaluate(vit)
    result = fit(vit, vit.dim, epochs)
    return {
        **result,
        "untrained": untrained,
        "patch_moved": ((weight - start).norm() / start.norm()).item(),
    }

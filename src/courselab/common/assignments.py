"""The network that SwAV and DINO both train here, and how to see its outputs collapse."""

import torch
from torch import Tensor, nn

from courselab.common import protocol
from courselab.methods.encoders import FEATURES, conv_backbone, mlp
from courselab.methods.prototypes import Prototypes

OUTPUTS = 64


def scoring_network() -> nn.Sequential:
    """Backbone, projection head and prototypes: images -> cosines [N, OUTPUTS]."""
    return nn.Sequential(
        conv_backbone(protocol.SIZE),
        mlp(FEATURES, 128, 64, norm="batch"),
        Prototypes(64, OUTPUTS),
    )


def outputs_in_use(p: Tensor) -> dict[str, float]:
    """exp(entropy) of distributions [N, K]: for one image, and for their mean over the images.

    Both are 1 if all images choose one output, and K if none chooses. Only a gap between them
    means that the output says something about the image.
    """
    return {
        "per_image": torch.special.entr(p).sum(dim=1).mean().exp().item(),
        "overall": torch.special.entr(p.mean(dim=0)).sum().exp().item(),
    }

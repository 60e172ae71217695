"""SimCLR under the shared protocol, read out at every depth of its projection head."""

from typing import Any

import torch
from torch import Tensor, nn

from courselab.common import protocol
from courselab.common.digits import load_digits
from courselab.methods.augment import Augment
from courselab.methods.encoders import FEATURES, conv_backbone, mlp
from courselab.methods.evaluation import embed, linear_probe
from courselab.methods.simclr import SimCLR, cut_head

MOVES = ((-2, 0), (2, 0), (0, -2), (0, 2))


def position_probe(network: nn.Module) -> float:
    """Can a linear classifier tell which of four ways a digit was moved? Chance is 1 in 4."""

    def moved(images: Tensor) -> tuple[Tensor, Tensor]:
        parts = images.chunk(len(MOVES))
        rolled = [part.roll(move, dims=(2, 3)) for part, move in zip(parts, MOVES, strict=True)]
        labels = torch.arange(len(MOVES)).repeat_interleave(len(parts[0]))
        return embed(network, torch.cat(rolled)), labels

    data = load_digits(protocol.SIZE)
    return round(linear_probe(*moved(data.train_images[:1000]), *moved(data.test_images)), 4)


def pretrain(seed: int, layers: int = 2, augment: dict[str, float] | None = None) -> dict[str, Any]:
    """The head has `layers` layers: 2 in v1, 3 in v2. `depths[n]` keeps n of them.

    All layers are equally wide, so that no depth is favoured by its number of features.
    """
    torch.manual_seed(seed)
    backbone = conv_backbone(protocol.SIZE)
    head = mlp(*[FEATURES] * (layers + 1)) if layers else nn.Sequential()
    model = SimCLR(backbone, head, Augment(**augment or {}), tau=0.2)
    history = protocol.pretrain(
        lambda images, _: model.loss(images),
        protocol.sgd(model.parameters(), lr=0.3),
    )
    cuts = [cut_head(backbone, head, keep) for keep in range(layers + 1)]
    depths = [{**protocol.evaluate(cut), "position": position_probe(cut)} for cut in cuts]
    return {**history, **depths[0], "depths": depths}

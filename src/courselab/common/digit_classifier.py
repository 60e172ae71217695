"""One supervised recipe on the digits, for comparing backbones."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from courselab.common.digits import CLASSES, Digits
from courselab.methods.training import Objective, cosine, minibatches, train

BATCH = 64


def fit(backbone: nn.Module, width: int, digits: Digits, count: int, steps: int) -> nn.Module:
    """Put a linear head on `backbone` and train both on the first `count` training images."""
    model = nn.Sequential(backbone, nn.Linear(width, CLASSES))

    def loss(index: Tensor) -> Tensor:
        return F.cross_entropy(model(digits.train_images[index]), digits.train_labels[index])

    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-2, fused=True)
    schedule = cosine(steps, warmup=steps // 10)
    train(minibatches(count, BATCH, steps), Objective(loss, optimizer, schedule, clip=1.0))
    return model

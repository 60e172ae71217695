"""The worked examples and exercises of the lesson on SimSiam."""

from typing import Any

import torch
from torch import Tensor, nn

from courselab.common.exact import exact
from courselab.methods.evaluation import effective_rank, spread
from courselab.methods.simsiam import SimSiam, negative_cosine


def gradient_without_predictor(stop_gradient: bool) -> Tensor:
    torch.manual_seed(0)
    encoder = nn.Linear(4, 3).double()
    model = SimSiam(encoder, nn.Identity(), lambda x: x + torch.randn_like(x), stop_gradient)
    return torch.autograd.grad(model.loss(torch.randn(5, 4).double()), encoder.weight)[0]


def cross(width: float, height: float) -> dict[str, Any]:
    """Four points on the axes: the shares of their singular values, and their effective rank."""
    points = exact([[width, 0], [-width, 0], [0, height], [0, -height]])
    singular = torch.linalg.svdvals(points)
    return {"shares": (singular / singular.sum()).tolist(), "rank": effective_rank(points)}


def simsiam() -> dict[str, Any]:
    """Who is moved by the loss, the best fixed target, and a collapse that `spread` misses."""
    p, z = exact([[1, 0]]).requires_grad_(), exact([[0.6, 0.8]]).requires_grad_()
    loss = negative_cosine(p, z)
    to_p, to_z = torch.autograd.grad(loss, [p, z])
    stopped, free = gradient_without_predictor(True), gradient_without_predictor(False)
    outputs, targets = exact([1, 2, 6]), torch.arange(801).double() / 100
    errors = (targets[:, None] - outputs).square().mean(dim=1)
    two_points = exact([1, -1]).repeat(500)[:, None].expand(-1, 64)
    return {
        "p": p[0].tolist(),
        "z": z[0].tolist(),
        "loss": loss.item(),
        "least_loss": negative_cosine(z, z).item(),
        "p_moves": (-to_p[0]).tolist(),
        "z_moves": (-to_z[0]).tolist(),
        "gradient_ratio": ((stopped * free).sum() / free.square().sum()).item(),
        "same_direction": torch.allclose(stopped / stopped.norm(), free / free.norm()),
        "outputs": outputs.tolist(),
        "best_target": targets[errors.argmin()].item(),
        "round": cross(1, 1),
        "flat": cross(9, 1),
        "two_points": {"spread": spread(two_points), "rank": effective_rank(two_points)},
    }

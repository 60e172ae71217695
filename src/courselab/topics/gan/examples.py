"""The GAN lesson's arithmetic, through the real losses."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from courselab.methods.gan import discriminator_loss, generator_loss, minimax_loss
from courselab.methods.training import Objective, train
from courselab.topics.gan.experiments import SIGMA, centres, coverage


def best_discriminator(real: list[int], fake: list[int]) -> dict[str, Any]:
    """Train one logit a value until it settles; the samples take the values 0 and 1."""
    logits = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    objective: Objective[int] = Objective(
        lambda _: discriminator_loss(logits[real], logits[fake]),
        torch.optim.SGD([logits], lr=2.0),
    )
    [losses] = train(range(200), objective)
    return {
        "p_data": [real.count(value) / len(real) for value in (0, 1)],
        "p_g": [fake.count(value) / len(fake) for value in (0, 1)],
        "d": logits.sigmoid().tolist(),
        "loss": losses[-1],
    }


def _slope(loss: Callable[[Tensor], Tensor], d: float) -> float:
    logit = torch.tensor(d, dtype=torch.float64).logit().requires_grad_()
    return abs(torch.autograd.grad(loss(logit), logit)[0].item())


def _slopes(d: float) -> dict[str, float]:
    minimax, non_saturating = _slope(minimax_loss, d), _slope(generator_loss, d)
    return {
        "d": d,
        "minimax": minimax,
        "non_saturating": non_saturating,
        "ratio": non_saturating / minimax,
    }


def _jensen_shannon(p: list[float], q: list[float]) -> float:
    return sum(x * math.log(2 * x / (a + b)) for a, b in zip(p, q, strict=True) for x in (a, b)) / 2


def _ring_rules() -> dict[str, float]:
    """Where `coverage` draws its two lines, found by trying it."""
    centre = centres()[:1]
    shifts = [step / 100 for step in range(500)]
    good = [s for s in shifts if coverage(centre + torch.tensor([s * SIGMA, 0]))["good"]]

    def covered(percent: int) -> bool:
        samples = torch.cat([centre.expand(percent, 2), torch.zeros(100 - percent, 2)])
        return bool(coverage(samples)["modes"])

    return {"sigmas": max(good), "least_share": next(filter(covered, range(101))) / 100}


def worked_example() -> dict[str, Any]:
    fair = [0] * 5 + [1] * 5
    coins = {
        "skewed": best_discriminator(fair, [0] * 9 + [1]),
        "matched": best_discriminator(fair, fair),
        "exercise": best_discriminator(fair, [0] * 3 + [1]),
    }
    gaps = [
        2 * _jensen_shannon(coin["p_data"], coin["p_g"]) - math.log(4) + coin["loss"]
        for coin in coins.values()
    ]
    return {
        **coins,
        "value_is_the_divergence": max(map(abs, gaps)) < 1e-6,
        "ring": _ring_rules(),
        "early": _slopes(0.01),
        "even": _slopes(0.5),
    }

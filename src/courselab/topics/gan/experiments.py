"""A GAN on a ring of Gaussians, where missing modes can be seen and counted."""

import math
from typing import Any

import torch
from torch import Tensor

from courselab.methods.encoders import mlp
from courselab.methods.gan import players
from courselab.methods.training import train

MODES, RADIUS, SIGMA = 8, 2.0, 0.1
NOISE, BATCH = 8, 128
NEAR = 3  # a sample is good within this many sigmas of a centre
LEAST_SHARE = 0.02  # of all samples, for a mode to count as covered
EXTENT = 3.2  # the discriminator is mapped on [-EXTENT, EXTENT]²


def centres() -> Tensor:
    angle = torch.arange(MODES) * 2 * math.pi / MODES
    return RADIUS * torch.stack([angle.cos(), angle.sin()], dim=1)


def ring(count: int) -> Tensor:
    return centres()[torch.randint(MODES, (count,))] + SIGMA * torch.randn(count, 2)


def coverage(samples: Tensor) -> dict[str, Any]:
    """Each mode's share of the samples, the modes covered, and the share near any mode."""
    distance, nearest = torch.cdist(samples, centres()).min(dim=1)
    counts = nearest[distance < NEAR * SIGMA].bincount(minlength=MODES).tolist()
    shares = [count / len(samples) for count in counts]
    return {
        "shares": shares,
        "modes": sum(share >= LEAST_SHARE for share in shares),
        "good": sum(shares),
    }


def _hundredths(values: Tensor) -> list[Any]:
    return values.double().round(decimals=2).tolist()


def play(
    seed: int, lr_g: float, lr_d: float, steps: int, every: int, pictures: list[int]
) -> dict[str, Any]:
    """Train, measuring coverage `every` so many steps and keeping samples at `pictures`."""
    torch.manual_seed(seed)
    G, D = mlp(NOISE, 64, 64, 2), mlp(2, 64, 64, 1)
    z = torch.randn(1000, NOISE)  # fixed, so that a change in the samples is a change in G
    real = ring(len(z))
    axis = torch.linspace(-EXTENT, EXTENT, 33)
    grid = torch.stack(torch.meshgrid(axis, axis, indexing="xy"), dim=-1)
    curve, states = [], []

    @torch.no_grad()
    def observe(done: int) -> None:
        if done % every == 0:
            curve.append({"step": done, **coverage(G(z))})
        if done in pictures:
            belief = _hundredths(D(grid)[..., 0].sigmoid())
            samples = _hundredths(G(z[:300]))
            states.append({"step": done, "samples": samples, "belief": belief, **coverage(G(z))})

    observe(0)
    batches = ((ring(BATCH), torch.randn(BATCH, NOISE)) for _ in range(steps))
    train(batches, *players(G, D, lr_g, lr_d), after_step=lambda step: observe(step + 1))
    return {
        "lr_g": lr_g,
        "lr_d": lr_d,
        "centres": _hundredths(centres()),
        "near": NEAR * SIGMA,
        "least_share": LEAST_SHARE,
        "axis": _hundredths(axis),
        "curve": curve,
        "states": states,
        "real": coverage(real),
        "one_gaussian": coverage(real.mean(0) + real.std(0) * torch.randn_like(real)),
    }

"""The size of the base Transformer, and the cost of three kinds of attention."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from courselab.common.operations import flops, parameters
from courselab.methods.attention import attention
from courselab.methods.efficient_attention import linear_attention, window_attention
from courselab.methods.transformer import Decoder, Encoder, EncoderBlock

META = torch.device("meta")  # shapes without storage


def _blank(*shape: int) -> Tensor:
    return torch.empty(shape, device=META)


def base_model() -> dict[str, Any]:
    """Build the paper's two stacks and count what is in them."""
    with META:
        encoder = Encoder(512, 8, 2048, 6, pre_norm=False, activation=nn.ReLU)
        decoder = Decoder(512, 8, 2048, 6, pre_norm=False, activation=nn.ReLU)
    block = encoder.blocks[0]
    hidden, width = block.get_parameter("mlp.0.weight").shape
    mixer, mlp = block.get_submodule("attention"), block.get_submodule("mlp")
    return {
        "blocks": [len(encoder.blocks), len(decoder.blocks)],
        "width": width,
        "hidden": hidden,
        "heads": mixer(_blank(1, 3, width))[1].shape[1],
        "attention": parameters(mixer),
        "mlp": parameters(mlp),
        "mlp_share": parameters(mlp) / parameters(block),
        "encoder_block": parameters(block),
        "decoder_block": parameters(decoder.blocks[0]),
        "total": parameters(encoder) + parameters(decoder),
    }


def costs(d: int = 64, radius: int = 64) -> dict[str, Any]:
    """Operations of one head as the sequence grows, and attention's share of a base block."""
    kinds: dict[str, Any] = {
        "full": attention,
        "window": partial(window_attention, r=radius),
        "linear": linear_attention,
    }
    lengths = [2**power for power in range(5, 15)]
    counts = {
        name: [flops(kind, *_blank(3, n, d)) for n in lengths] for name, kind in kinds.items()
    }
    with META:
        block = EncoderBlock(512, 8, 2048)

    def pairwise_share(n: int) -> float:
        return flops(attention, *_blank(3, 8, n, 64)) / flops(block, _blank(1, n, 512))

    return {
        "d": d,
        "radius": radius,
        "lengths": lengths,
        "flops": counts,
        "doubling": {name: count[-1] / count[-2] for name, count in counts.items()},
        "full_starts_cheapest": counts["full"][0] < min(counts["window"][0], counts["linear"][0]),
        "share_at_512": pairwise_share(512),
        "share_at_3072": pairwise_share(3072),
    }


def reach() -> dict[str, Any]:
    """How many inputs one output depends on after three layers of windows of radius 2."""
    torch.manual_seed(0)
    x = y = torch.randn(31, 4, requires_grad=True)
    for _ in range(3):
        y = window_attention(y, y, y, r=2)
    [gradient] = torch.autograd.grad(y[15].sum(), x)
    return {"inputs": int(gradient.any(dim=1).sum())}

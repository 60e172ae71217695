"""Sizes and costs that are counted, and so are the same on every machine."""

from collections.abc import Callable
from typing import Any

from torch import nn
from torch.utils.flop_counter import FlopCounterMode


def parameters(module: nn.Module) -> int:
    return sum(p.numel() for p in module.parameters())


def flops(function: Callable[..., Any], *arguments: Any) -> int:
    """Operations in the matrix products of one call; a multiply-add counts as two."""
    with FlopCounterMode(display=False) as counter:
        function(*arguments)
    return int(counter.get_total_flops())

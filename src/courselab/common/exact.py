"""Worked examples are computed in float64, so that every digit a lesson prints is right."""

from typing import Any

import torch
from torch import Tensor


def exact(values: Any) -> Tensor:
    return torch.tensor(values, dtype=torch.double)

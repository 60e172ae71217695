"""A two-stage Swin on the digits, with and without shifted windows."""

from typing import Any

import torch

from courselab.common.digit_classifier import fit
from courselab.common.digits import TRAIN_COUNT, load_digits
from courselab.methods.evaluation import accuracy, embed
from courselab.methods.swin import Swin


def classify(seed: int, shifted: bool, steps: int = 300) -> dict[str, Any]:
    """Test accuracy. A 4x4 map of patches in 2x2 windows is merged into one last window."""
    torch.manual_seed(seed)
    digits = load_digits()
    swin = Swin(patch=4, channels=1, dim=24, depths=(2, 1), heads=2, m=2, shifted=shifted, expand=2)
    model = fit(swin, swin.dim, digits, TRAIN_COUNT, steps)
    return {"test": accuracy(embed(model, digits.test_images), digits.test_labels)}

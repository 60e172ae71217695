"""The worked examples and exercises of the lesson on SwAV."""

from typing import Any

import torch

from courselab.common import protocol
from courselab.common.digits import as_pixels, load_digits
from courselab.common.exact import exact
from courselab.methods.augment import Augment
from courselab.methods.multicrop import cross_view_losses, multi_crop
from courselab.methods.swav import sinkhorn


def swav() -> dict[str, Any]:
    """Sinkhorn by hand and step by step; multi-crop's views and their cost; a constant network."""
    weights = exact([[6, 1], [4, 3]])
    once = sinkhorn(weights.log(), 1, 1)
    scores = exact(
        [
            [0.9, 0.5, 0.4],
            [0.8, 0.4, 0.5],
            [0.8, 0.7, 0.3],
            [0.7, 0.6, 0.4],
            [0.7, 0.4, 0.6],
            [0.6, 0.5, 0.5],
        ]
    )
    sides, epsilon, prototypes = [224] * 2 + [96] * 6, 0.05, 3000
    pixels = [side**2 for side in sides]
    torch.manual_seed(0)
    same = torch.rand(1, prototypes).double().repeat(8, 1)
    code = sinkhorn(same, epsilon, 3)
    crops = multi_crop(load_digits(protocol.SIZE).test_images[:10], Augment(), parts=1)
    return {
        "weights": weights.tolist(),
        "columns_scaled": (weights / weights.sum(dim=0)).tolist(),
        "once": once.tolist(),
        "column_sums": once.sum(dim=0).tolist(),
        "scores": scores.tolist(),
        "epsilon": epsilon,
        "steps": [
            {"iterations": n, "codes": sinkhorn(scores, epsilon, n).tolist()} for n in (0, 1, 3, 50)
        ],
        "multi_crop": {
            "sides": sides,
            "whole": sides.count(224),
            "parts": sides.count(96),
            "terms": len(cross_view_losses([code] * 2, [same] * len(sides))),
            "pixels": sum(pixels) / sum(pixels[:2]),
            "pixels_if_all_large": len(sides) * pixels[0] / sum(pixels[:2]),
        },
        "constant": {
            "prototypes": code.shape[1],
            "uniform": bool(torch.allclose(code, torch.full_like(code, 1 / prototypes))),
            "least_loss": cross_view_losses([code] * 2, [code.log()] * 2).mean().item(),
        },
        "crops": [as_pixels(view) for view in crops],
    }

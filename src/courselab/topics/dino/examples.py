"""The worked examples and exercises of the lesson on DINO."""

from typing import Any

from torch import nn

from courselab.common.exact import exact
from courselab.methods.dino import DINO, teacher_targets


def dino() -> dict[str, Any]:
    """Two images' targets with and without each measure; how fast the centre catches up."""
    scores = exact([[0.5, 0.3, 0.1], [0.5, 0.1, 0.3]])
    center = scores.mean(dim=0)
    model = DINO(nn.Identity(), lambda x: [x, x], outputs=3).double()
    sharp, soft = model.tau_t, model.tau_s
    share, steps = 0.9, 0
    while model.center[0] < share * center[0]:
        model.loss(scores)
        steps += 1
    return {
        "scores": scores.tolist(),
        "center": center.tolist(),
        "remainder": (scores[0] - center).tolist(),
        "tau": {"sharp": sharp, "soft": soft},
        "sharpened": teacher_targets(scores, 0 * center, sharp).tolist(),
        "centred": teacher_targets(scores, center, soft).tolist(),
        "both": teacher_targets(scores, center, sharp).tolist(),
        "catch_up": {"m": model.center_m, "share": share, "steps": steps},
    }

"""The worked examples and exercises of the lesson on BYOL."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from courselab.common.exact import exact
from courselab.methods.byol import distance
from courselab.methods.encoders import normalization
from courselab.methods.evaluation import spread
from courselab.methods.infonce import in_batch_info_nce


def evenly_scattered() -> Tensor:
    return torch.randn(2000, 64, generator=torch.Generator().manual_seed(0))


def byol() -> dict[str, Any]:
    """Two encoders that positives alone cannot tell apart, a distance, and BatchNorm's leak."""
    tau = 0.2
    encoders = {"apart": exact([[1, 0], [0, 1]]), "constant": exact([[1, 0], [1, 0]])}
    p, z = exact([[3, 4]]), exact([[0, 2]])
    batches = {"high": [1, 3], "low": [1, -1], "close": [1, 1.2]}
    batch_norm = normalization("batch", 1).double()
    return {
        "tau": tau,
        **{
            name: {
                "outputs": outputs.tolist(),
                "distance": distance(outputs, outputs).item(),
                "infonce": in_batch_info_nce(outputs, outputs, tau).item(),
            }
            for name, outputs in encoders.items()
        },
        "p": p[0].tolist(),
        "z": z[0].tolist(),
        "unit_p": F.normalize(p)[0].tolist(),
        "unit_z": F.normalize(z)[0].tolist(),
        "cosine": F.cosine_similarity(p, z).item(),
        "distance": distance(p, z).item(),
        "spread": {"constant": spread(encoders["constant"]), "even": spread(evenly_scattered())},
        **{
            name: {"batch": batch, "normalized": batch_norm(exact(batch)[:, None])[:, 0].tolist()}
            for name, batch in batches.items()
        },
    }

"""The worked examples and exercises of the lesson on InstDisc, CPC and CMC."""

from typing import Any

import torch
from torch import nn

from courselab.common.exact import exact
from courselab.methods.cmc import full_graph_losses
from courselab.methods.instdisc import InstDisc
from courselab.topics.infonce.examples import line_up
from courselab.topics.moco.examples import queue_example


def instdisc() -> dict[str, Any]:
    """One feature against a bank of three rows; the size and age of a bank for ImageNet."""
    f, ids = exact([[0.6, 0.8]]), torch.tensor([0])
    model = InstDisc(nn.Identity(), nn.Identity(), count=3, dim=2, tau=0.5)
    model.bank = exact([[1, 0], [0, 1], [-1, 0]])
    before, choice = model.bank.tolist(), line_up(f[0], model.bank, model.tau)
    model.remember(f, ids)
    with torch.device("meta"):
        large = InstDisc(nn.Identity(), nn.Identity(), count=1_280_000, dim=128).bank
    queue = queue_example(size=65536, batch=256, dim=large.shape[1])
    return {
        "f": f[0].tolist(),
        "bank": before,
        "tau": model.tau,
        "m": model.m,
        "cosines": choice["similarity"],
        "p": choice["p"],
        "after": model.bank[0].tolist(),
        "others_untouched": model.bank[1:].tolist() == before[1:],
        "imagenet": {
            "rows": len(large),
            "dim": large.shape[1],
            "megabytes": large.nbytes / 1e6,
            "batch": queue["batch"],
            "queue": queue["size"],
            "steps_between_visits": len(large.split(int(queue["batch"]))),
            "steps_in_queue": queue["steps"],
        },
    }


def cpc_and_cmc() -> dict[str, Any]:
    """A line-up for CPC's guess, and how CMC's terms grow with its views."""
    angles, tau = exact([0.7, 0.5, 0.1]).acos(), 0.1
    choice = line_up(exact([1, 0]), torch.stack([angles.cos(), angles.sin()], dim=1), tau)
    terms = {n: len(full_graph_losses([torch.eye(2)] * n, tau)) for n in (2, 4, 6)}
    return {
        "cosines": choice["similarity"],
        "tau": choice["tau"],
        "p": choice["p"][0],
        "graphs": [{"views": n, "terms": count} for n, count in terms.items()],
    }

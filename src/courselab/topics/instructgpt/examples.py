"""The InstructGPT lesson's arithmetic, through the real losses."""

import math
from itertools import product
from typing import Any

import torch
from torch import Tensor

from courselab.methods.instructgpt import best_policy, preference_loss
from courselab.methods.ppo import clipped_loss
from courselab.topics.instructgpt.experiments import ANSWER, KINDS, THINGS, rule


def _pair(chosen: float, rejected: float) -> dict[str, float]:
    loss = preference_loss(torch.tensor([chosen]), torch.tensor([rejected])).item()
    return {"chosen": chosen, "rejected": rejected, "p": math.exp(-loss), "loss": loss}


def _clipped(ratio: float, advantage: float) -> dict[str, float]:
    log_p = torch.tensor([math.log(ratio)], requires_grad=True)
    gain = -clipped_loss(log_p, torch.zeros(1), torch.tensor([advantage]))
    [slope] = torch.autograd.grad(gain, log_p)
    return {"ratio": ratio, "advantage": advantage, "gain": gain.item(), "slope": slope.item()}


def _beats_a_grid(p_sft: Tensor, reward: Tensor, beta: float) -> bool:
    """Does no policy over three answers, in steps of 0.01, do better than `best_policy`?"""

    def objective(p: Tensor) -> Tensor:
        return (p * reward - beta * torch.xlogy(p, p / p_sft)).sum(-1)

    grid = torch.tensor([(a, b, 100 - a - b) for a in range(101) for b in range(101 - a)])
    rivals = objective(grid.double() / 100)
    return bool(objective(best_policy(p_sft, reward, beta)) >= rivals.max())


def worked_example() -> dict[str, Any]:
    p_sft = torch.tensor([0.5, 0.49, 0.01], dtype=torch.float64)
    reward = torch.tensor([1.0, 0.0, 2.0], dtype=torch.float64)
    texts = [prompt + "".join(a) for prompt in KINDS for a in product(THINGS, repeat=ANSWER)]
    return {
        "rule": [rule("水果：" + answer) for answer in ("桃梨杏", "桃猫杏", "桃桃桃")],
        "perfect": sum(rule(text) == ANSWER for text in texts),
        "pair": _pair(1.5, 0.5),
        "reversed": _pair(0.5, 1.5),
        "shifted": _pair(101.5, 100.5),
        "p_sft": p_sft.tolist(),
        "reward": reward.tolist(),
        "policies": [
            {"beta": beta, "p": best_policy(p_sft, reward, beta).tolist()} for beta in (1.0, 0.1)
        ],
        "reweighting_is_best": all(_beats_a_grid(p_sft, reward, beta) for beta in (1.0, 0.1)),
        "clipped": [_clipped(1.5, 1.0), _clipped(1.5, -1.0)],
    }

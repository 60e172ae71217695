"""InstructGPT's three stages on a toy task: name three different things of a kind.

No person is involved. Demonstrations are drawn at random, and `rule` stands in for preferences.
"""

from collections.abc import Iterator
from copy import deepcopy
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from courselab.common.text import Alphabet, fit
from courselab.methods.gpt import GPT, generate, log_probs, next_token_loss
from courselab.methods.instructgpt import RLHF, Scorer, preference_loss
from courselab.methods.training import train

KINDS = {"水果：": "桃梨杏枣", "动物：": "猫狗牛羊", "颜色：": "红黄蓝绿"}
THINGS = "".join(KINDS.values())
ALPHABET = Alphabet("".join(KINDS) + THINGS)
START, ANSWER = 3, 3  # tokens in a prompt, and in an answer
BATCH = 64
CARE = 4.0  # low enough to leave mistakes for preferences to mend


def rule(text: str) -> int:
    """How many different things of the kind asked for?"""
    prompt, answer = text[:START], text[START:]
    return len(set(answer) & set(KINDS[prompt]))


def write(count: int) -> Tensor:
    """Answers without repeats; a thing of the right kind is CARE times as likely as another."""
    prompts = _prompts(count)
    right = torch.tensor([[thing in things for thing in THINGS] for things in KINDS.values()])
    weights = torch.where(right, CARE, 1.0)[torch.arange(count) % len(KINDS)]
    return torch.cat([prompts, ALPHABET.encode([THINGS])[0, weights.multinomial(ANSWER)]], dim=1)


def questionnaires(count: int) -> Tensor:
    """Texts in which a prompt is followed by another prompt, not by its answer."""
    prompts = _prompts(count)
    return torch.cat([prompts, prompts[torch.randperm(count)]], dim=1)


def _prompts(count: int) -> Tensor:
    return ALPHABET.encode(KINDS)[torch.arange(count) % len(KINDS)]


def _scores(tokens: Tensor) -> Tensor:
    return torch.tensor([float(rule(text)) for text in ALPHABET.decode(tokens)])


def _repeats(tokens: Tensor) -> float:
    return fmean(len(set(answer)) < ANSWER for answer in tokens[:, START:].tolist())


def _imitate(model: GPT, texts: Tensor, start: int, steps: int, lr: float) -> None:
    def loss() -> Tensor:
        return next_token_loss(model, texts[torch.randint(len(texts), (BATCH,))], start)

    fit(model, loss, steps, lr)


def compare(model: GPT, count: int) -> tuple[Tensor, Tensor]:
    """Two answers to each prompt, as (chosen, rejected); ties are dropped."""
    a, b = (generate(model, _prompts(count), ANSWER) for _ in range(2))
    lead = _scores(a) - _scores(b)
    first = (lead > 0)[:, None]
    return a.where(first, b)[lead != 0], b.where(first, a)[lead != 0]


def _reward_model(sft: GPT, count: int) -> tuple[Scorer, dict[str, Any]]:
    reward, (chosen, rejected) = Scorer(sft), compare(sft, count)

    def loss() -> Tensor:
        pick = torch.randint(len(chosen), (BATCH,))
        return preference_loss(reward(chosen[pick])[:, -1], reward(rejected[pick])[:, -1])

    fit(reward, loss, 100, 3e-3)
    with torch.no_grad():
        better, worse = (reward(tokens)[:, -1] for tokens in compare(sft, 900))
        # The loss sees only differences. Put the SFT model's answers at zero.
        reward.gpt.head.bias.sub_(reward(generate(sft, _prompts(900), ANSWER))[:, -1].mean())
    return reward, {
        "pairs": len(chosen),
        "repeats": _repeats(torch.cat([chosen, rejected])),
        "accuracy": float((better > worse).float().mean()),
    }


@torch.no_grad()
def _judge(model: GPT, sft: GPT, reward: Scorer) -> dict[str, Any]:
    tokens = generate(model, _prompts(600), ANSWER)
    log_ratio = log_probs(model, tokens, START) - log_probs(sft, tokens, START)
    texts = ALPHABET.decode(tokens)
    return {
        "rule": float(_scores(tokens).mean()),
        "reward": float(reward(tokens)[:, -1].mean()),
        "kl": float(log_ratio.sum(1).mean()),
        "repeats": _repeats(tokens),
        "distinct": sum(rule(text) == ANSWER for text in set(texts)),
        "answers": len(texts),
        "asks_back": fmean(text[START:] in KINDS for text in texts),
        "samples": texts[: 2 * len(KINDS)],
    }


def _reinforce(sft: GPT, reward: Scorer, beta: float, rounds: int) -> dict[str, Any]:
    rlhf = RLHF(sft, reward, beta, ANSWER)
    curve = []

    def prompts() -> Iterator[Tensor]:
        for done in range(rounds + 1):
            if done % (rounds // 10) == 0:
                curve.append({"round": done, **_judge(rlhf.policy, sft, reward)})
            if done < rounds:
                yield _prompts(BATCH)

    train(rlhf.rollouts(prompts()), *rlhf.objectives(lr=1e-3))
    return {"beta": beta, "curve": curve}


def align(seed: int, betas: list[float], rounds: int, pairs: int) -> dict[str, Any]:
    """Pre-train, tune, learn a reward, then run PPO from that one start for each beta."""
    torch.manual_seed(seed)
    base = GPT(len(ALPHABET), START + ANSWER)
    _imitate(base, torch.cat([write(9000), questionnaires(9000)]), 1, 500, 1e-2)
    sft, demonstrations = deepcopy(base), write(1500)
    _imitate(sft, demonstrations, START, 100, 3e-3)
    reward, report = _reward_model(sft, pairs)
    return {
        "demonstrations": float(_scores(demonstrations).mean()),
        "base": _judge(base, sft, reward),
        "sft": _judge(sft, sft, reward),
        "reward_model": report,
        "ppo": [_reinforce(sft, reward, beta, rounds) for beta in betas],
    }

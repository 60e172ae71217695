"""Ever larger GPTs, trained ever longer, on text from a Markov chain of known entropy."""

from typing import Any

import torch
from torch import Tensor

from courselab.common.text import fit
from courselab.methods.gpt import GPT, next_token_loss

VOCAB, LENGTH, BATCH = 128, 8, 32


def language() -> Tensor:
    """(V, V): p(next | last). Each word has its own favourites, and a few words are common."""
    zipf = 1 / torch.arange(1, VOCAB + 1)
    taste = torch.randn(VOCAB, VOCAB, generator=torch.Generator().manual_seed(0))
    return (zipf.log() + 2 * taste).softmax(dim=1)


def speak(table: Tensor, count: int) -> Tensor:
    cumulative = table.cumsum(1)[:, :-1]
    words = [torch.zeros(count, dtype=torch.long)]
    for _ in range(LENGTH + 1):
        words.append(torch.searchsorted(cumulative[words[-1]], torch.rand(count, 1))[:, 0])
    return torch.stack(words[1:], dim=1)


def _run(table: Tensor, test: Tensor, dim: int, steps: int) -> dict[str, Any]:
    model = GPT(VOCAB, LENGTH, dim)
    texts = speak(table, steps * BATCH)  # each is read once
    batches = iter(texts.split(BATCH))
    fit(model, lambda: next_token_loss(model, next(batches)), steps, 1e-2)
    parameters, tokens = sum(p.numel() for p in model.parameters()), texts[:, 1:].numel()
    with torch.no_grad():
        loss = next_token_loss(model, test).item()
    return {
        "parameters": parameters,
        "tokens": tokens,
        "compute": 6 * parameters * tokens,
        "loss": loss,
    }


def ladder(seed: int, sizes: list[list[int]]) -> dict[str, Any]:
    """One run for each [width, steps]."""
    torch.manual_seed(seed)
    table = language()
    test = speak(table, 2000)
    return {
        "entropy": float(-table[test[:, :-1], test[:, 1:]].log().mean()),
        "runs": [_run(table, test, dim, steps) for dim, steps in sizes],
    }

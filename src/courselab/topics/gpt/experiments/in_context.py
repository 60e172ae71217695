"""In-context learning: each text uses a code of its own, which the weights cannot hold."""

from itertools import permutations, product
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from courselab.common.text import fit
from courselab.methods.evaluation import accuracy
from courselab.methods.gpt import GPT, next_token_loss

KEYS, DIGITS, PAIRS = 4, 10, 8


def codebooks() -> tuple[Tensor, Tensor]:
    """Every way to give the keys different digit tokens, split for training and testing."""
    books = KEYS + torch.tensor(list(permutations(range(DIGITS), KEYS)))
    books = books[torch.randperm(len(books))]
    return books[1000:], books[:1000]


def write(books: Tensor) -> Tensor:
    """A text for each codebook: key, digit, key, digit, ..."""
    keys = torch.randint(KEYS, (len(books), PAIRS))
    return torch.stack([keys, books.gather(1, keys)], dim=-1).flatten(1)


def best_accuracy(shots: int) -> float:
    """Look the key up if it was shown; else guess among the digits not yet used."""
    # By symmetry, it is enough to ask for key 0.
    shown = map(set, product(range(KEYS), repeat=shots))
    return fmean(1 if 0 in keys else 1 / (DIGITS - len(keys)) for keys in shown)


def _accuracy(seed: int, steps: int, books: Tensor, texts: Tensor) -> list[float]:
    torch.manual_seed(seed)
    model = GPT(KEYS + DIGITS, 2 * PAIRS, depth=2)

    def loss() -> Tensor:
        return next_token_loss(model, write(books[torch.randint(len(books), (32,))]))

    fit(model, loss, steps, 3e-3)
    with torch.no_grad():
        logits = model(texts)
    return [accuracy(logits[:, key], texts[:, key + 1]) for key in range(0, 2 * PAIRS, 2)]


def learn(seed: int, steps: int, few: int) -> dict[str, Any]:
    """Accuracy on unseen codebooks by the number of examples, after training on many or `few`."""
    torch.manual_seed(seed)
    seen, unseen = codebooks()
    texts, few_seen = write(unseen), seen[:few]
    return {
        "books": len(seen) + len(unseen),
        "seen": len(seen),
        "unseen": len(unseen),
        "few_seen": len(few_seen),
        "best": [best_accuracy(shots) for shots in range(PAIRS)],
        "many": _accuracy(seed, steps, seen, texts),
        "few": _accuracy(seed, steps, few_seen, texts),
    }

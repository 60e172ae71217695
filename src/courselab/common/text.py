"""What the language experiments share: a token a character, and one training recipe."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

from courselab.methods.training import Objective, cosine, train


class Alphabet:
    def __init__(self, text: str) -> None:
        self.characters = sorted(set(text))

    def __len__(self) -> int:
        return len(self.characters)

    def index(self, character: str) -> int:
        return self.characters.index(character)

    def encode(self, texts: Iterable[str]) -> Tensor:
        """Texts of one length -> (B, T)."""
        return torch.tensor([[self.index(character) for character in text] for text in texts])

    def decode(self, tokens: Tensor) -> list[str]:
        return ["".join(self.characters[token] for token in row) for row in tokens.tolist()]


def fit(
    model: nn.Module,
    loss: Callable[[], Tensor],
    steps: int,
    lr: float,
    after_step: Callable[[int], object] | None = None,
) -> None:
    """AdamW with warm-up and cosine decay; `loss` draws its own batch."""
    optimizer = torch.optim.AdamW(model.parameters(), lr, betas=(0.9, 0.98), fused=True)
    objective: Objective[int] = Objective(lambda _: loss(), optimizer, cosine(steps, steps // 10))
    train(range(steps), objective, after_step=after_step)

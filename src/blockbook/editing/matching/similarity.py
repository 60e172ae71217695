"""How alike two texts are, and finding the likely ones among many in linear time."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Generic, TypeVar

K = TypeVar("K")
Shingles = frozenset[str]

# A Latin word, or one character of a script that is written without spaces.
_WORD = re.compile(r"[a-z0-9]+|[^\W_]")
# A pair of words that more texts than this share says little, and would make the search quadratic.
_COMMON = 16
_CANDIDATES = 8


def shingles(text: str) -> Shingles:
    """The pairs of neighbouring words."""
    words = _WORD.findall(text.lower())
    return frozenset(map(" ".join, pairwise(words)) if len(words) > 1 else words)


def likeness(one: Shingles, other: Shingles) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


class Index(Generic[K]):
    def __init__(self, texts: Mapping[K, Shingles]) -> None:
        self.texts = texts
        self._holders: dict[str, list[K]] = defaultdict(list)
        for key, text in texts.items():
            for shingle in text:
                self._holders[shingle].append(key)
        self._rank = {key: rank for rank, key in enumerate(texts)}

    def candidates(self, text: Shingles) -> list[K]:
        """The few texts that have most rare pairs in common with this one."""
        votes: Counter[K] = Counter()
        for shingle in text:
            if len(holders := self._holders.get(shingle, ())) <= _COMMON:
                votes.update(holders)
        # The rank breaks ties, since the order of a set differs from run to run.
        return sorted(votes, key=lambda key: (-votes[key], self._rank[key]))[:_CANDIDATES]

    def container_of(self, part: Shingles, least: float) -> K | None:
        """The text that holds most of `part`, if that is at least this share of it."""
        shares = {key: len(part & self.texts[key]) / len(part) for key in self.candidates(part)}
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best is not None and shares[best] >= least else None

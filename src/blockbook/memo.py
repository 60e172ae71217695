"""Small answers that are slow to work out, kept from one build to the next."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """A question is bytes that hold all that its answer depends on."""

    def __init__(self, earlier: dict[bytes, Any] | None = None) -> None:
        self.earlier = earlier or {}
        # Only what is asked again is kept for the next build.
        self.asked: dict[bytes, Any] = {}

    def knows(self, question: bytes) -> bool:
        return hashlib.sha256(question).digest() in self.earlier

    def keep(self, questions: Iterable[bytes]) -> None:
        """Counts them as asked, if their answers are known."""
        keys = (hashlib.sha256(it).digest() for it in questions) if self.earlier else ()
        self.asked.update((it, self.earlier[it]) for it in keys if it in self.earlier)

    def answer(self, question: bytes, work_out: Callable[[], T]) -> T:
        key = hashlib.sha256(question).digest()
        if key not in self.asked:
            self.asked[key] = self.earlier[key] if key in self.earlier else work_out()
        answer: T = self.asked[key]
        return answer

"""Small answers that are slow to work out, kept from one build to the next."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from blockbook.digests import digest_of

T = TypeVar("T")


class Memo:
    """A question is bytes that hold all that its answer depends on."""

    def __init__(self, earlier: dict[str, Any] | None = None) -> None:
        self.earlier = earlier or {}
        # Only what is asked again is kept for the next build.
        self.asked: dict[str, Any] = {}

    def knows(self, question: bytes) -> bool:
        return digest_of(question) in self.earlier

    def keep(self, questions: Iterable[bytes]) -> None:
        """Counts them as asked, if their answers are known."""
        keys = map(digest_of, questions) if self.earlier else ()
        self.asked.update((it, self.earlier[it]) for it in keys if it in self.earlier)

    def answer(self, question: bytes, work_out: Callable[[], T]) -> T:
        key = digest_of(question)
        if key not in self.asked:
            self.asked[key] = self.earlier[key] if key in self.earlier else work_out()
        answer: T = self.asked[key]
        return answer

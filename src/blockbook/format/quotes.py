"""Finding a claim's quote in a block, and comparing the numbers in it with computed ones."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

# The look-arounds keep `{}` from matching a part of a longer number.
_NUMBER = r"((?<![0-9.])[-−+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-−+]?[0-9]{1,2})?(?![0-9]|\.[0-9])%?)"  # noqa: E501
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    start: int
    end: int

    def agrees_with(self, computed: float, *, rounded: bool) -> bool:
        written = Decimal(self.text.rstrip("%").replace("−", "-"))
        if self.text.endswith("%"):
            written = written.scaleb(-2)
        size, difference = abs(float(written)), abs(float(written) - computed)
        if rounded:
            return difference <= 0.5 * 10.0 ** int(written.as_tuple().exponent) * (1 + _TOLERANCE)
        if isinstance(computed, int):
            return written == computed
        # Relative for large numbers, which float32 holds no better, and for very small ones.
        return difference <= min(_TOLERANCE * max(1, size), size / 1000 or _TOLERANCE)


def find_quote(quote: str, content: str) -> list[re.Match[str]]:
    return list(_pattern(quote).finditer(content))


# A course has more quotes than `re` remembers, and a server looks for them in every build.
@lru_cache(maxsize=20_000)
def _pattern(quote: str) -> re.Pattern[str]:
    pieces = (r"\s+".join(map(re.escape, re.split(r"\s+", piece))) for piece in quote.split("{}"))
    return re.compile(_NUMBER.join(pieces))


def numbers_in(match: re.Match[str]) -> list[Number]:
    return [Number(match[group], *match.span(group)) for group in range(1, match.re.groups + 1)]

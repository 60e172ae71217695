"""Finding a claim's quote in a block's Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from blockbook.format.numerals import numerals_in

_SLOT = "{}"
_PARTS = re.compile(r"(\{\}|\s+)")
_SPACE = re.compile(r"\s+")
_INSIDE_DIGITS = re.compile(r"(?<=\d)[.．]?\d|(?<=\d[.．])\d")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")


@dataclass(frozen=True, slots=True)
class QuoteMatch:
    start: int
    end: int
    # Where each `{}` is: on a number, or on as much of one as the quote leaves open.
    slots: list[tuple[int, int]]


def find_quote(quote: str, source: str) -> list[QuoteMatch]:
    """Each place where the quote stands. Any white space matches any other."""
    # No pattern is made of a quote: compiling thousands would take longer than a build may.
    parts = list(filter(None, _PARTS.split(quote)))
    matches: list[QuoteMatch] = []
    for start in sorted(set(_starts(parts, source))):
        is_free = not matches or start >= matches[-1].end
        if is_free and (match := _match(parts, source, start)):
            matches.append(match)
    return matches


def _starts(parts: list[str], source: str) -> Iterator[int]:
    """Where the quote may start, found by going back from its rarest word."""
    words = [part for part in parts if part != _SLOT and not part.isspace()]
    if not words:
        yield from range(len(source))
        return
    word, at = min(words, key=source.count), -1
    while (at := source.find(word, at + 1)) >= 0:
        starts = {at}
        for part in reversed(parts[: parts.index(word)]):
            starts = {start for end in starts for start in _before(part, source, end)}
        yield from starts


def _before(part: str, source: str, end: int) -> range:
    """Where a part that ends at `end` may start."""
    start = end
    if part == _SLOT:
        found = numerals_in(source)
        for index in found.overlapping(end - 1, end):
            start = found.places[index][0]
        return range(start, end)
    if part.isspace():
        while start and source[start - 1].isspace():
            start -= 1
    elif source.endswith(part, 0, end):
        start -= len(part)
    return range(start, end)[:1]


def _match(parts: list[str], source: str, start: int) -> QuoteMatch | None:
    at, slots = start, []
    for index, part in enumerate(parts):
        ends = _after(part, source, at)
        if len(ends) > 1 and (rest := parts[index + 1 :]):
            # A `{}` takes as little as lets the quote go on, and at its end all that there is.
            until = rest.index(_SLOT) + 1 if _SLOT in rest else len(rest)
            ends = [end for end in ends if _match(rest[:until], source, end)][:1]
        if not ends:
            return None
        if part == _SLOT:
            slots.append((at, ends[-1]))
        at = ends[-1]
    return QuoteMatch(start, at, slots)


def _after(part: str, source: str, start: int) -> list[int]:
    """Where a part that starts at `start` may end."""
    if part.isspace():
        return [space.end()] if (space := _SPACE.match(source, start)) else []
    if part != _SLOT:
        return [start + len(part)] if source.startswith(part, start) else []
    found = numerals_in(source)
    for index in found.overlapping(start, start + 1):
        last = found.places[index][1]
        digit = _DIGIT.search(source, start, last)
        if digit and not _INSIDE_DIGITS.match(source, start):
            ends = range(digit.end(), last + 1)
            return [end for end in ends if not _INSIDE_DIGITS.match(source, end)]
    return []

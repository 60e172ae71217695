"""Finding where each token stands in the source.

markdown-it gives no columns. But every word of the source is in some token, and tokens come in
order, so looking for each from where the last one ended finds its place.
"""

import re
from functools import cached_property

Span = tuple[int, int]
_LINE_END = re.compile(r"\r\n?|\n")


class Cursor:
    def __init__(self, source: str) -> None:
        self.source, self.position = source, 0
        # Nothing is looked for past this.
        self.limit = len(source)
        # The line of the source on which the text that is being parsed starts.
        self.first_line = 0

    def seek(self, literal: str) -> Span:
        start = self.source.find(literal, self.position, self.limit)
        if start < 0:  # Text that we have added, or that has lost a comment.
            return self.position, self.position
        self.position = start + len(literal)
        return start, self.position

    def seek_words(self, text: str) -> Span:
        """For what may run over lines, and so have lost the marks of a quotation or a list."""
        first = [self.seek(word) for word in text.split()][:1]
        return first[0][0] if first else self.position, self.position

    def seek_lines(self, lines: list[int] | None, opening: str) -> Span:
        start, self.position = self.lines_span(lines, opening)
        return start, self.position

    def lines_span(self, lines: list[int] | None, opening: str) -> Span:
        first, last = (self.line_start(it) for it in lines or ())
        start = max(first, self.source.find(opening, first, last))
        return start, start + len(self.source[start:last].rstrip("\r\n"))

    def line_start(self, line: int) -> int:
        line += self.first_line
        return self._line_starts[min(line, len(self._line_starts) - 1)] if line else 0

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *[it.end() for it in _LINE_END.finditer(self.source)], len(self.source)]

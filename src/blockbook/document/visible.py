"""A text as its reader sees it, and the way there from a place in its Markdown."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from blockbook.document.cursor import Span
from blockbook.document.nodes import (
    BLOCK_TAGS,
    Cell,
    Citation,
    Code,
    Comment,
    Element,
    ItemNumber,
    Leaf,
    Listing,
    Math,
    Node,
    Parent,
    Prose,
    Reference,
    Text,
)
from blockbook.document.splicing import blanked
from blockbook.document.tree import find

_AROUND = dict.fromkeys((*BLOCK_TAGS, "br"), ("\n", "\n")) | {
    **dict.fromkeys(("td", "th"), ("\n", "|\n")),
    "sup": ("^{", "}"),
    "sub": ("_{", "}"),
}
_LONGEST_WHOLE = 300
_CLAUSE_END = re.compile(r"\|\n|[\n，。；：？！]|(?<=[^\W\d])[,.;:?!] ")
_CONTEXT = 24
_SENTENCE_END = re.compile(r"[。！？]+[”’」）]*|(?<!\bal)[.!?]+[\")]*(?= +[A-Z])")


class Visible:
    """`text` has no markup, but formulas as they were typed and `^{…}` for what is raised."""

    def __init__(self, prose: Prose) -> None:
        self._comments = sorted(find(prose, Comment), key=lambda it: it.start)
        # A formula is read from the source, and may have comments inside.
        self._markdown = blanked(prose.markdown, self._comments)
        self._parts: list[str] = []
        self._length = 0
        # Each leaf, with where it starts and ends in `text`.
        self._leaves: list[tuple[Leaf, int, int]] = []
        # Where each cell of a table is in `text`, with the heads of its row and its column.
        self._cells: list[tuple[Span, Span, Span]] = []
        self._head: list[Span] = []
        self._read(prose)
        self._cells.sort()
        self.text = "".join(self._parts)

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a span of the Markdown is in `text`, unless nothing of it is seen."""
        at = bisect_right(self._comments, start, key=lambda it: it.start)
        if at and end <= self._comments[at - 1].end:
            return None
        first = bisect_right(self._leaves, start, key=lambda it: it[0].end)
        last = bisect_left(self._leaves, end, key=lambda it: it[0].start) - 1
        if first > last:
            return None
        seen = self._moved(first, start, is_end=False), self._moved(last, end, is_end=True)
        return seen if self.text[slice(*seen)].strip() else None

    def in_leaf(self, at: int, start: int, end: int) -> tuple[Leaf, int, int]:
        """The leaf at a place in `text`, and the part of a span that lies in it."""
        leaf, first, last = self._leaves[bisect_right(self._leaves, at, key=lambda it: it[2])]
        return leaf, max(start, first) - first, min(end, last) - first

    def typed_at(self, at: int) -> int:
        """Where a place in `text` is in the Markdown."""
        leaf, offset, _ = self.in_leaf(at, at, at)
        return leaf.start + offset

    def sentence_end(self, at: int) -> tuple[Leaf, int, int]:
        """The empty part of a leaf that ends the sentence, or the cell, which runs up to `at`."""
        end, leaf, start = self._stops[bisect_left(self._stops, at, key=lambda it: it[0])]
        return leaf, end - start, end - start

    @cached_property
    def _stops(self) -> list[tuple[int, Leaf, int]]:
        stops: list[tuple[int, Leaf, int]] = []
        following = [*(start for _, start, _ in self._leaves[1:]), None]
        for (leaf, start, end), gap_end in zip(self._leaves, following, strict=True):
            if isinstance(leaf, Text):
                stops += [
                    (it.end(), leaf, start) for it in _SENTENCE_END.finditer(self.text, start, end)
                ]
            if gap_end is None or "\n" in self.text[end:gap_end]:
                stops.append((end, leaf, start))
        return stops

    def clause(self, start: int, end: int) -> tuple[int, int]:
        """A span of `text` with a few of the words around it."""
        first, last = max(0, start - _CONTEXT), min(len(self.text), end + _CONTEXT)
        before = [it.end() for it in _CLAUSE_END.finditer(self.text, first, start)]
        after = _CLAUSE_END.search(self.text, end, last)
        first, last = max([first, *before]), after.start() if after else last
        while first < start and _is_in_word(self.text, first):
            first += 1
        while last > end and _is_in_word(self.text, last):
            last -= 1
        return first, last

    def quoted(self, start: int, end: int) -> Parent:
        """A span of `text` in one line. In a table it follows the heads of its row and column."""
        nodes: list[Node] = []
        at = bisect_right(self._cells, start, key=lambda it: it[0][0])
        (_, last), row, column = self._cells[at - 1] if at else ((0, 0), (0, 0), (0, 0))
        for head in (row, column) if end <= last else (row,) if start < last else ():
            if head[1] < start and (words := self._words(*head)):
                nodes += [*words, Text(" · ")]
        return Parent([*nodes, *self._words(start, end)])

    def _words(self, start: int, end: int) -> list[Node]:
        """With no markup but maths and references, and no formula cut in two."""
        first = bisect_right(self._leaves, start, key=lambda it: it[2])
        last = bisect_left(self._leaves, end, key=lambda it: it[1])
        nodes: list[Node] = []
        for leaf, opening, closing in self._leaves[first:last]:
            if "\n" in (gap := self.text[start:opening]):
                nodes.append(Text(" · " if "|" in gap else " "))
            is_indivisible = isinstance(leaf, (Math, Code, Reference, Citation))
            if closing - opening > _LONGEST_WHOLE or not is_indivisible:
                nodes.append(Text(self.text[max(start, opening) : min(end, closing)]))
            else:
                nodes.append(Text(leaf.text) if isinstance(leaf, Code) else leaf)
            start = closing
        return nodes

    def _moved(self, index: int, position: int, *, is_end: bool) -> int:
        leaf, first, last = self._leaves[index]
        if last - first != leaf.end - leaf.start:  # An entity or an escape is all or nothing.
            return last if is_end else first
        return min(max(first + position - leaf.start, first), last)

    def _read(self, parent: Parent) -> None:
        row: list[Span] = []
        for node in parent.children:
            if isinstance(node, Element):
                before, after = _AROUND.get(node.tag, ("", ""))
                self._add(before)
                start = self._length
                self._head = [] if node.tag == "table" else self._head
                self._read(node)
                if node.tag in ("td", "th"):
                    row.append((start, self._length))
                    self._head = self._head or row
                    above = self._head[min(len(row), len(self._head)) - 1]
                    self._cells.append((row[-1], row[0], above))
                self._add(after)
            elif isinstance(node, Cell):
                self._read(node)
            elif isinstance(node, (Reference, Citation)):  # Its words are not known yet.
                self._leaves.append((node, self._length, self._length + 1))
                self._add("\ufffc")
            elif isinstance(node, (Text, Code, Math, Listing, ItemNumber)):
                text = self._markdown[node.start : node.end]
                if isinstance(node, Text) and "\n" not in node.text[1:]:
                    text = node.text.replace("\n", " ")
                self._leaves.append((node, self._length, self._length + len(text)))
                self._add(f"{text}\n" if isinstance(node, ItemNumber) else text)

    def _add(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)


def _is_in_word(text: str, at: int) -> bool:
    return at > 0 and bool(re.fullmatch(r"[\w.%]{2}", text[at - 1 : at + 1], re.A))

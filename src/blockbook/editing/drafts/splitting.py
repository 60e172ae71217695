"""Cutting Markdown into blocks. The parser only says where they end: no text is rewritten."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from blockbook.document.dollars import formula_at
from blockbook.document.syntax import block_tokens
from blockbook.editing.drafts import markers

_TYPES = {
    "fence": "code",
    "code_block": "pre",
    "html_block": "html",
    "definition": "definitions",
    "amsmath": "math",
    "myst_target": "p",
    "dl_open": "container",
    "footnote_reference_open": "footnote",
}
_CONTAINER = re.compile(
    r"`[^`\n]*`|<(/?)(details|div|table|figure|center|blockquote|[uod]l)(?=[\s>])", re.I
)


@dataclass(slots=True)
class Span:
    """Lines `start` to `end`, the last left out. Its type is a block's, or "marker"."""

    type: str
    start: int
    end: int


def tidy(text: str) -> str:
    """Text as it comes back from an editor and a parser: LF, and no blank lines around it."""
    return re.sub(r"\A(?:[ \t]*\n)+", "", re.sub(r"\r\n?", "\n", text)).rstrip(" \t\n")


def split(lines: list[str], is_id: markers.IsId) -> list[Span]:
    enclosed = _enclosed(lines, is_id)
    masked = list(lines)
    for start, end in enclosed.items():
        masked[start + 1 : end + 1] = [""] * (end - start)
    spans: list[Span] = []
    for span in _joined(list(_parsed(masked, is_id)), masked):
        spans.append(span)
        if span.type == "marker" and span.start in enclosed:
            spans.append(Span("enclosed", span.end, enclosed[span.start]))
    return spans


def block_type(text: str) -> str:
    """The type of a text that is one block, going by how it starts."""
    spans = _parsed(text.split("\n"), str.isascii)
    return refined_type(next((span.type for span in spans), "p"), text)


def refined_type(parsed_type: str, text: str) -> str:
    """Tells the types that CommonMark does not know from its paragraphs and HTML."""
    text = text.strip()
    if parsed_type == "html" and text.lower().startswith("<details"):
        return "details"
    if parsed_type == "p" and text.startswith("$$"):
        formula = formula_at(text, 0, len(text))
        return "math" if formula and formula[0] == text else "p"
    return "html" if parsed_type == "marker" else parsed_type


def _enclosed(lines: list[str], is_id: markers.IsId) -> dict[int, int]:
    """The lines of each `<!-- id -->` and its `<!-- /id -->`. All between them is one block."""
    opened: dict[str | None, int] = {}
    pairs: list[tuple[int, int]] = []
    for index, line in enumerate(lines):
        if name := "<!--" in line and markers.named_id(line, is_id):
            opened[name] = index
        elif (start := opened.pop(markers.ended_id(line), None)) is not None:
            while pairs and pairs[-1][0] > start:  # A pair inside another is only text.
                pairs.pop()
            if not pairs or pairs[-1][1] < start:
                pairs.append((start, index))
    return dict(pairs)


def _parsed(lines: list[str], is_id: markers.IsId) -> Iterator[Span]:
    # A blank line goes before each marker, or HTML just above it would take it in.
    numbered = [
        (index, text)
        for index, line in enumerate(lines)
        for text in (("", "<!---->") if markers.is_marker(line, is_id) else (line,))
    ]
    origin = [*(index for index, _ in numbered), len(lines)]
    for token in block_tokens("\n".join(text for _, text in numbered), {}):
        if token.level == 0 and token.map:
            start, end = origin[token.map[0]], origin[min(token.map[1], len(numbered))]
            kind = "marker" if markers.is_marker(lines[start], is_id) else _TYPES.get(token.type)
            yield Span(kind or token.tag, start, end)


def _joined(spans: list[Span], lines: list[str]) -> Iterator[Span]:
    """An HTML element with blank lines in it is one block, and so is a run of definitions."""
    closers = _closers(spans, lines)
    index = 0
    while index < len(spans):
        first = last = index
        while index <= last:
            last = max(last, closers.get(index, index))
            index += 1
            if index < len(spans) and spans[first].type == spans[index].type == "definitions":
                last = index
        yield Span(spans[first].type, spans[first].start, spans[last].end)


def _closers(spans: list[Span], lines: list[str]) -> dict[int, int]:
    """For each span that opens an element, the span that closes it."""
    opened: dict[str, list[int]] = defaultdict(list)
    closers: dict[int, int] = {}
    for index, span in enumerate(spans):
        if span.type in ("code", "pre"):
            continue
        for closing, tag in _CONTAINER.findall("\n".join(lines[span.start : span.end])):
            stack = opened[tag.lower()]
            if tag and not closing:
                stack.append(index)
            elif stack and spans[opener := stack.pop()].type == "html":
                closers[opener] = index
    return closers


def leaves_element_open(text: str) -> bool:
    found = [(tag.lower(), closing) for closing, tag in _CONTAINER.findall(text) if tag]
    return any(found.count((tag, "")) != found.count((tag, "/")) for tag in dict(found))

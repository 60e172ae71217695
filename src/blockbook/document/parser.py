"""The one parser for lessons: from Markdown to nodes that know where they stand in it."""

import re
from collections.abc import Iterable

from blockbook.document.html import TooDeepError, may_have_braced_comment
from blockbook.document.nodes import Listing, Prose
from blockbook.document.raw_html import read_html
from blockbook.document.reader import Reader
from blockbook.document.stray_comments import without_stray_comments
from blockbook.document.syntax import Definitions, block_tokens

# Most blocks are such a paragraph or heading, and are spared the block parser.
_ONE_LINE = re.compile(r"(?:(#{1,6}) )?((?:[^\W\d_]|!\[).*+(?<![\s#]))")


def parse(markdown: str, definitions: Definitions | None = None, *, is_html: bool = False) -> Prose:
    prose = _parse(markdown, definitions, is_html)
    if "<!--" in markdown or "%%" in markdown or may_have_braced_comment(markdown):
        return without_stray_comments(prose, lambda text: _parse(text, definitions, is_html))
    return prose


def _parse(markdown: str, definitions: Definitions | None, is_html: bool) -> Prose:
    definitions = dict(definitions or {}) if "]:" in markdown else definitions or {}
    reader = Reader(markdown.replace("\0", "\ufffd"), definitions)
    try:
        if is_html:
            read_html(reader, reader.source)
        elif "\r" not in markdown and (line := _ONE_LINE.fullmatch(reader.source)):
            reader.start(f"h{len(line[1])}" if line[1] else "p", {})
            reader.inline(line[2])
        else:
            reader.blocks(reader.source, 0)
        return Prose(reader.finish().children, markdown)
    except (TooDeepError, RecursionError):
        return Prose([Listing(markdown)], markdown, is_too_deep=True)


def link_definitions(texts: Iterable[str]) -> Definitions:
    definitions: Definitions = {}
    for text in texts:
        if "]:" in text:
            block_tokens(text, definitions)
    return definitions

"""Our Markdown as markdown-it's tokens: CommonMark, tables, maths, and emphasis in Chinese."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token

from blockbook import limits
from blockbook.document import dollars, tables

InlineRule = Callable[[StateInline, bool], bool]
# Link definitions by label, which serve a whole lesson although its blocks are parsed singly.
Definitions = dict[str, Any]
INLINE_SIGN = re.compile(r"[\n!$&*<\[\\\]_`~]")


def is_chinese(character: str) -> bool:
    """Or Japanese, or their punctuation. A regular expression of these is slow to compile."""
    return (
        "\u2e80" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\uff00" <= character <= "\uffef"
        or "\U00020000" <= character <= "\U0003134f"
    )


def block_tokens(markdown: str, definitions: Definitions) -> list[Token]:
    """Adds the text's own link definitions to those given."""
    text = markdown.replace("\r\n", "\n").replace("\r", "\n")
    environment = {"references": definitions, "has_display": "$$" in text}
    return _MARKDOWN.block.parse(f"{text}\n", _MARKDOWN, environment, []) or []


def inline_tokens(text: str, definitions: Definitions) -> list[Token]:
    state = _State(text, _MARKDOWN, {"references": definitions}, [])
    _MARKDOWN.inline.tokenize(state)
    for rule in _MARKDOWN.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Chinese has no spaces, so CommonMark would not close `**重要。**然后`."""
        text, end = self.src, start
        while end < self.posMax and text[end] == text[start]:
            end += 1
        before, after = text[start - 1] if start else " ", text[end] if end < self.posMax else " "
        if canSplitWord and (is_chinese(before) or is_chinese(after)):
            return Scanned(not after.isspace(), not before.isspace(), end - start)
        return super().scanDelims(start, canSplitWord)


def _keeping_source(rule: InlineRule) -> InlineRule:
    """Gives a link's or an image's last token the whole of it as typed."""

    def kept(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if state.src[start] not in "![" or not rule(state, silent):
            return False
        if not silent:
            state.tokens[-1].markup = state.src[start : state.pos]
        return True

    return kept


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[^1]: a footnote` would otherwise vanish as a link definition."""
    opening = state.bMarks[start] + state.tShift[start]
    is_link = state.src.startswith("[", opening) and not state.src.startswith("[^", opening)
    return is_link and rules_block.reference(state, start, end, silent)


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"inline_definitions": True})
        self.options.maxNesting = limits.NESTING + 2
        self.inline.terminator_re = INLINE_SIGN
        self.inline.ruler.after("text", "formula", dollars.formula)

    def validateLink(self, url: str) -> bool:
        return True  # Every address is followed later, and an unsafe one reported.

    def normalizeLink(self, url: str) -> str:
        return quote(url, safe="%/:?#@!$&'()*+,;=", errors="replace")

    def normalizeLinkText(self, link: str) -> str:
        return link


_MARKDOWN = _Parser().enable(["table", "strikethrough"])
_MARKDOWN.block.ruler.at("table", tables.table, {"alt": ["paragraph", "reference"]})
_MARKDOWN.block.ruler.at("reference", _definition)
_MARKDOWN.block.ruler.before("lheading", "display", dollars.paragraph_with_display)
_MARKDOWN.inline.ruler.at("link", _keeping_source(rules_inline.link))
_MARKDOWN.inline.ruler.at("image", _keeping_source(rules_inline.image))

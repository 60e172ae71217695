"""Our Markdown as markdown-it's tokens: CommonMark, with the rules that we add to it."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from blockbook import limits
from blockbook.document import containers, dollars, phrases, tables
from blockbook.document.dispatch import BlockRules, InlineRules
from blockbook.document.signs import any_sign

InlineRule = Callable[[StateInline, bool], bool]
# Link definitions by label, which serve a whole lesson although its blocks are parsed singly.
Definitions = dict[str, Any]
INLINE_SIGN = any_sign(
    "\n!$&*<[\\]_`~@{",
    "%%",
    r"%(?<![^\n]%)",
    "==",
    ":(?=[a-z+])",
    r"\^(?=[\[\w^+-])",
    "--8<",
    r"\+\+",
)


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
    environment = {"references": definitions, "has_display": "$$" in text or "\\[" in text}
    return _MARKDOWN.block.parse(f"{text}\n", _MARKDOWN, environment, []) or []


def inline_tokens(text: str, definitions: Definitions) -> list[Token]:
    state = _State(text, _MARKDOWN, {"references": definitions}, [])
    _MARKDOWN.inline.tokenize(state)
    # These pair the signs of emphasis, which a link's words keep apart.
    if state.delimiters or any(it["delimiters"] for it in state.tokens_meta if it):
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


def _plain_strong(state: StateInline, silent: bool) -> bool:
    """`**words**` with no markup inside and no emphasis open, which needs no pairing of signs."""
    text, start = state.src, state.pos
    if (
        silent
        or state.delimiters
        or not (sign := INLINE_SIGN.search(text, start + 2, state.posMax))
    ):
        return False
    if sign[0] != "*" or sign.start() == start + 2:
        return False
    opening, closing = state.scanDelims(start, True), state.scanDelims(sign.start(), True)
    if not (opening.can_open and closing.can_close and opening.length == closing.length == 2):
        return False
    state.push("strong_open", "strong", 1)
    state.push("text", "", 0).content = text[start + 2 : sign.start()]
    state.push("strong_close", "strong", -1)
    state.pos = sign.start() + 2
    return True


def _keeping_source(rule: InlineRule) -> InlineRule:
    """Gives a link's or an image's last token the whole of it as typed."""

    def kept(state: StateInline, silent: bool) -> bool:
        start = state.pos
        may_close = state.src.find("]", start) > 0
        if not (may_close and rule(state, silent)):
            return False
        if not silent:
            state.tokens[-1].markup = state.src[start : state.pos]
        return True

    return kept


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # Every address is followed later, and an unsafe one reported.

    def normalizeLink(self, url: str) -> str:
        return quote(url, safe="%/:?#@!$&'(),*+;=", errors="replace")

    def normalizeLinkText(self, link: str) -> str:
        return link


_OPTIONS = {"inline_definitions": True, "tasklists": True, "maxNesting": limits.NESTING + 2}
_MARKDOWN = _Parser("commonmark", _OPTIONS).enable(["table", "strikethrough"])
_MARKDOWN.use(amsmath_plugin).use(deflist_plugin).use(myst_role_plugin).use(myst_block_plugin)
# A lesson's blocks are parsed singly, so a footnote's marks are ours to find.
_MARKDOWN.use(footnote_plugin, inline=False, move_to_end=False).disable("footnote_ref")
_MARKDOWN.disable(["myst_line_comment", "myst_block_break"])
_BLOCKS, _INLINES = _MARKDOWN.block.ruler, _MARKDOWN.inline.ruler
_INTERRUPTED = ["paragraph", "reference", "blockquote", "list"]
_BLOCKS.at("table", tables.table, {"alt": _INTERRUPTED[:2]})
_BLOCKS.after("fence", "container", containers.container, {"alt": _INTERRUPTED})
_BLOCKS.before("fence", "gated", containers.gated, {"alt": _INTERRUPTED})
_BLOCKS.before("table", "long_comment", containers.long_comment, {"alt": _INTERRUPTED[:2]})
_BLOCKS.before("table", "braced", containers.long_braced_comment, {"alt": _INTERRUPTED[:2]})
_BLOCKS.before("lheading", "display", dollars.paragraph_with_display)
_INLINES.after("text", "formula", dollars.formula)
_INLINES.before("escape", "phrase", phrases.phrase)
_INLINES.before("emphasis", "strong", _plain_strong)
_INLINES.at("link", _keeping_source(rules_inline.link))
_INLINES.at("image", _keeping_source(rules_inline.image))
_MARKDOWN.inline.terminator_re = INLINE_SIGN
# The signs that a rule's markup may start with.
_BLOCK_SIGNS = {"long_comment": "%", "braced": "{", "gated": "`:", "fence": "`~", "amsmath": "\\"}
_BLOCK_SIGNS |= {"container": "!?=:/", "blockquote": ">", "myst_target": "(", "hr": "*-_"}
_BLOCK_SIGNS |= {"list": "*-+0123456789", "footnote_def": "[", "reference": "["}
_BLOCK_SIGNS |= {"html_block": "<", "heading": "#"}
_INLINE_SIGNS = {"formula": "$\\", "newline": "\n", "phrase": phrases.SIGNS, "escape": "\\"}
_INLINE_SIGNS |= {"myst_role": "{", "backticks": "`", "strikethrough": "~", "emphasis": "*_"}
_INLINE_SIGNS |= {"link": "[", "image": "!", "autolink": "<", "html_inline": "<", "entity": "&"}
_INLINE_SIGNS |= {"strong": "*"}
_MARKDOWN.block.ruler = BlockRules(_BLOCKS, _BLOCK_SIGNS)
_MARKDOWN.inline.ruler = InlineRules(_INLINES, _INLINE_SIGNS)

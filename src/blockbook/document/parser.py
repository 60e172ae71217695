"""The one parser for lessons: from Markdown to nodes that know where they stand in it."""

import re
from collections.abc import Iterable
from html import unescape

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from blockbook.document.dollars import formula_at
from blockbook.document.html import TooDeepError, TreeBuilder, harmless_tag, image, listing
from blockbook.document.maths import typeset
from blockbook.document.nodes import Code, Comment, Element, ItemNumber, Listing, Prose, Text
from blockbook.document.syntax import (
    INLINE_SIGN,
    Definitions,
    block_tokens,
    inline_tokens,
    is_chinese,
)

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_IN_HTML = re.compile(
    _COMMENT.pattern
    + r"""|</?[a-zA-Z](?>(?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=){0,99})>|&#?\w++;?|\\?\$|\n""",
    re.S,
)
# With the line break before it, since a blank line would end the formula. `\%` is no comment.
_IN_FORMULA = re.compile(rf"(\\.)|(?:\n[ \t>]*+|(?<! ) *+)(?:%[^\r\n]*|{_COMMENT.pattern})", re.S)
# Most blocks are such a paragraph or heading, and are spared the block parser.
_ONE_LINE = re.compile(r"(?:(#{1,6}) )?((?:[^\W\d_]|!)[^\r\n]*+(?<![\s#]))")
_WIDE_PUNCTUATION = "“”‘’…—"


def parse(markdown: str, definitions: Definitions | None = None, *, is_html: bool = False) -> Prose:
    definitions = dict(definitions or {}) if "]:" in markdown else definitions or {}
    reader = _Reader(markdown.replace("\0", "\ufffd"), definitions)
    try:
        if is_html:
            reader.html(reader.source)
        elif line := _ONE_LINE.fullmatch(reader.source):
            reader.start(f"h{len(line[1])}" if line[1] else "p", {})
            reader.inline(line[2])
        else:
            reader.read(block_tokens(reader.source, definitions))
    except TooDeepError:
        return Prose([Listing(markdown)], markdown, is_too_deep=True)
    return Prose(reader.root.children, markdown)


def uncommented(text: str) -> str:
    """For plain text, such as an image's description."""
    return _COMMENT.sub("", text)


def link_definitions(texts: Iterable[str]) -> Definitions:
    definitions: Definitions = {}
    for text in texts:
        if "]:" in text:
            block_tokens(text, definitions)
    return definitions


class _Reader(TreeBuilder):
    """markdown-it gives no columns. But every word of the source is in some token, and tokens
    come in order, so looking for each from where the last one ended finds its place."""

    def __init__(self, source: str, definitions: Definitions) -> None:
        super().__init__()
        self.source, self._definitions = source, definitions
        self._position = self._link_start = 0
        # The elements that Markdown has opened. A tight list's paragraph is none.
        self._markdown: list[Element | None] = []
        self._lines: list[int] = []
        # The last character of text, and a line break after it if that is Chinese.
        self._last, self._break = "", Text("")

    def read(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.type == "text":
                self._text(token.content, token.content)
            elif token.nesting > 0:
                self._start(token)
            elif token.nesting < 0:
                self.end(self._markdown.pop())
                if token.tag == "a" and token.info != "auto":
                    self._position = self._link_start
                    self._seek_words(token.markup)
            elif token.type == "inline":
                self.inline(token.content)
            elif token.type == "softbreak":
                self._line_break()
            elif token.type == "text_special":
                self._text(token.content, token.markup)
            else:
                self._last, self._break = "", Text("")
                self._leaf(token)

    def html(self, html: str) -> None:
        """In a block of HTML only tags, entities and formulas count, as loosely as in a browser."""
        position = 0
        while sign := _IN_HTML.search(html, position):
            self._text(*[html[position : sign.start()]] * 2)
            formula = formula_at(html, sign.start(), len(html)) if sign[0] == "$" else None
            source, position = (formula or sign)[0], (formula or sign).end()
            if formula:
                self._formula(source)
            elif source.startswith("<"):
                self._tag(source)
            elif source == "\n" and not self.is_inside("pre"):
                self._line_break()
            else:
                self._text(unescape(source).removeprefix("\\"), source)
        self._text(*[html[position:]] * 2)

    def _formula(self, source: str) -> None:
        if self.is_inside("code", "pre"):
            return self._text(source, source)
        comments: list[Comment] = []
        marks = 2 if source.startswith("$$") else 1
        latex, span = source[marks:-marks].strip(), self._seek_words(source)
        self._last, self._break = "", Text("")
        if "%" in latex or "<!--" in latex:
            latex = _IN_FORMULA.sub(r"\1", latex).strip()
            source = source[:marks] + latex + source[:marks]
            found = _IN_FORMULA.finditer(self.source, span[0] + marks, span[1] - marks)
            comments = [Comment(it[0], *it.span()) for it in found if not it[1]]
        return self.children.extend([typeset(source, latex, marks == 2, *span), *comments])

    def inline(self, text: str) -> None:
        self._last, self._break = "", Text("")
        if INLINE_SIGN.search(text):
            self.read(inline_tokens(text, self._definitions))
        else:
            self._text(text, text)

    def _start(self, token: Token) -> None:
        siblings = self.children
        attributes = {name: str(value) for name, value in token.attrs.items()}
        tag = "del" if token.tag == "s" else token.tag
        self._markdown.append(None if token.hidden else self.start(tag, attributes))
        if token.tag == "a" and token.info != "auto":
            self._link_start = self._position
        elif token.tag == "li" and token.info:
            number, numbered = ItemNumber(token.info, *self._seek(token.info)), self._markdown[-2]
            first = int(numbered.attributes.get("start", 1)) if numbered else 1
            if int(token.info) == first + len(siblings) - 1:
                self.children.append(number)

    def _text(self, text: str, source: str) -> None:
        if text:
            if self._break.text and _is_wide(text[0]):
                self._break.text = ""  # Between Chinese characters it would show as a space.
            self._last = text[-1]
            self._break = self._break if not self._break.text else Text("")
            start, end = self._seek(source) if "\n" not in source else self._seek_words(source)
            self.children.append(Text(text, start, end))

    def _line_break(self) -> None:
        line_break = Text("\n", self._position, self._position)
        self.children.append(line_break)
        self._last, self._break = "", line_break if _is_wide(self._last) else Text("")

    def _leaf(self, token: Token) -> None:
        content, add = token.content, self.children.append
        match token.type:
            case "code_inline":
                add(Code(content, *self._seek_words(content.replace("|", " ").strip() or content)))
            case "formula":
                self._formula(content)
            case "fence" | "code_block":
                add(listing(content, unescapeAll(token.info), *self._seek_lines(token)))
            case "html_block":
                self.html(content)
            case "html_inline":
                self._tag(content)
            case "image":
                self._image(token)
            case "table":
                self._table(token.meta["rows"], token.meta["alignments"])
            case "definition":
                span = self._seek_lines(token)
                if token.meta["url"] in ("", "#"):  # `[//]: # (…)` is a way to write a comment.
                    add(Comment(self.source[slice(*span)], *span))
            case _:
                self.start(token.tag, {})

    def _tag(self, source: str) -> None:
        self._last, self._break = "", Text("")
        if source.startswith("<!--"):
            self.children.append(Comment(source, *self._seek_words(source)))
        elif (harmless := harmless_tag(source)) is None:
            self._text(source, source)
        elif harmless[0] == "img" and not source.startswith("</"):
            self.children.append(image(harmless[1], *self._seek_words(source)))
        else:
            self._seek_words(source)
            self.end_tag(harmless[0]) if source.startswith("</") else self.start(*harmless)

    def _image(self, token: Token) -> None:
        given = {name: _COMMENT.sub("", str(value)) for name, value in token.attrs.items()}
        start, end = self._seek_words(token.markup)
        self.children.append(image(given | {"alt": _alt(token)}, start, end))
        self.children += [
            Comment(it[0], *it.span()) for it in _COMMENT.finditer(self.source, start, end)
        ]

    def _table(self, rows: list[list[str]], alignments: list[str | None]) -> None:
        table = self.start("table", {})
        for number, row in enumerate(rows):
            if number < 2:
                self.start("tbody" if number else "thead", {})
            self.start("tr", {})
            for column, alignment in enumerate(alignments):
                cell = self.start(
                    "td" if number else "th", {"align": alignment} if alignment else {}
                )
                self.inline(row[column] if column < len(row) else "")
                self.end(cell)
            self._seek_words(" ".join(row[len(alignments) :]).replace("|", " "))
        self.end(table)

    def _seek(self, literal: str) -> tuple[int, int]:
        start = self.source.find(literal, self._position)
        if start < 0:  # Such as an address that was decoded, or a comment that was never closed.
            return self._position, self._position
        self._position = start + len(literal)
        return start, self._position

    def _seek_words(self, text: str) -> tuple[int, int]:
        """For what may run over lines, and so have lost the marks of a quotation or a list."""
        first = [self._seek(word) for word in text.split()][:1]
        return first[0][0] if first else self._position, self._position

    def _seek_lines(self, token: Token) -> tuple[int, int]:
        if not self._lines:
            self._lines = [0, *(it.end() for it in re.finditer(r"\r\n?|\n|\Z", self.source))]
        first, last = (self._lines[min(it, len(self._lines) - 1)] for it in token.map or ())
        start = max(first, self.source.find(token.markup or "[" * bool(token.meta), first, last))
        self._position = start + len(self.source[start:last].rstrip("\r\n"))
        return start, self._position


def _is_wide(character: str) -> bool:
    return bool(character) and (is_chinese(character) or character in _WIDE_PUNCTUATION)


def _alt(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type == "image":
        return "".join(map(_alt, token.children or ()))
    return _COMMENT.sub("", token.content) if token.type == "html_inline" else token.content

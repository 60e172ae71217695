"""From markdown-it's tokens to nodes."""

import re
from urllib.parse import unquote

from markdown_it.token import Token

from blockbook.document import latex as tex
from blockbook.document import named_blocks, phrases
from blockbook.document.attributes import asks_to_hide, image_sizes
from blockbook.document.cursor import Cursor, Span
from blockbook.document.dollars import is_display
from blockbook.document.fences import read_container, read_fence
from blockbook.document.html import TreeBuilder, image
from blockbook.document.nodes import (
    TABLE_PREFIX,
    Anchor,
    Callout,
    Code,
    Comment,
    Element,
    Figure,
    Footnote,
    Image,
    ItemNumber,
    Leaf,
    Link,
    Listing,
    Math,
    Node,
    Paragraph,
    Reference,
    Table,
    Text,
    Unsupported,
)
from blockbook.document.raw_html import read_html_block, read_tag
from blockbook.document.syntax import (
    INLINE_SIGN,
    Definitions,
    block_tokens,
    inline_tokens,
    is_chinese,
)

_ALERT = re.compile(r"\[!([\w-]+)\]([+-]?) *(.*)\n?")
_TYPED_TITLE = re.compile(r"""\]\(\s*(?:<[^<>]*>|\S+)\s+(["'])(.*)\1\s*\)$""", re.S)
_TO_LABEL = re.compile(r"\[\]\((?:#(.+)|((?:\w+:)?[\w-]+))\)")
_WIDE_PUNCTUATION = "“”‘’…—"
# The tags that callouts, tabs, footnotes, figures and other named blocks are given.
_BOXES = ("div", "details", "figure", "figcaption")


class Reader(TreeBuilder, Cursor):
    def __init__(self, source: str, definitions: Definitions) -> None:
        TreeBuilder.__init__(self)
        Cursor.__init__(self, source)
        self._definitions, self._link_start = definitions, 0
        # The elements that Markdown has opened. A tight list's paragraph is none.
        self._markdown: list[Element | None] = []
        # The elements that HTML tags have opened, and where each tag stands.
        self.tag_starts: dict[Element, int] = {}
        # The last character of text, and a line break after it if that is Chinese.
        self._last = ""
        self._break: Text | None = None

    def blocks(self, markdown: str, line: int) -> None:
        """Read a text that starts at this line of the one that is being read."""
        self.position = max(self.position, self.line_start(line))
        self.first_line += line
        self._read(block_tokens(markdown, self._definitions))
        self.first_line -= line

    def inline(self, text: str) -> None:
        self._last, self._break = "", None
        if not INLINE_SIGN.search(text):
            self.text(text, text)
        elif tex.DEFINES.match(text) and not tex.take_macros(tex.without_comments(text))[0]:
            self.formula(text, text, True, text)
        else:
            self._read(inline_tokens(text, self._definitions))

    def add(self, leaf: Leaf, source: str) -> None:
        leaf.start, leaf.end = self.seek_words(source)
        self._last, self._break = "", None
        self.children.append(leaf)

    def element(self, tag: str, attributes: dict[str, str], markdown: str, source: str) -> None:
        element = self.start(tag, attributes)
        self._inline_within(markdown, self.seek_words(source))
        self.end(element)

    def formula(self, typed: str, latex: str, is_display: bool, source: str) -> Math:
        formula = Math(typed, 0, 0, latex.strip(), is_display)
        self.add(formula, source)
        at = len(self.children) - 1
        if "%" in latex or "<!--" in latex:
            formula.latex = tex.without_comments(latex)
            formula.text = typed.replace(latex, formula.latex)
            found = tex.COMMENT.finditer(
                self.source, formula.start, formula.end - len(typed.rpartition(latex)[2])
            )
            self.children += [Comment(it[0], *it.span()) for it in found if not it[1]]
        if whole := tex.REFERENCE.fullmatch(formula.latex):
            style = "equation" if whole[1] else "bare"
            self.children[at] = Reference(
                formula.text, formula.start, formula.end, whole[2].strip(), style
            )
        return formula

    def image(self, given: dict[str, str], typed_alt: str, source: str) -> None:
        picture = image(given)
        self.add(picture, source)
        # A caption is Markdown, so it is read from what was typed.
        picture.attributes["typed"] = typed_alt
        if typed := _TYPED_TITLE.search(source):
            picture.attributes["caption"] = typed[2].replace(f"\\{typed[1]}", typed[1])

    def paragraph_of_maths(self, latex: str, label: str) -> None:
        paragraph = self.start("p", {})
        self.formula(latex, latex, True, latex).label = label
        self.end(paragraph)

    def code(self, code: Listing, title: str) -> None:
        if title:
            self.children.append(
                Element([Text(title, code.start, code.start)], "p", {"class": "bb-filename"})
            )
        self.children.append(code)

    def report(self, source: str, advice: str) -> None:
        self.children.append(Unsupported(source, self.position, self.position, advice))

    def give_attributes(self, given: dict[str, str], source: str) -> None:
        """To what stands just before them, or to the heading or table whose words they end."""
        before = (it for it in reversed(self.children[-20:]) if not _is_blank(it))
        owner, label = next(before, None), {"id": given["id"]} if "id" in given else {}
        if asks_to_hide(given):
            self.report(source, "It is published. To hide it, put it between <!-- and -->.")
        elif isinstance(owner, Image):
            owner.attributes |= image_sizes(given) | label
            if owner.src.startswith(TABLE_PREFIX) and "format" in given:
                owner.attributes["format"] = given["format"]
            owner.text = given.get("fig-alt", owner.text)
        elif isinstance(owner, Math) and owner.is_display and label:
            owner.label = label["id"]
        elif titled := self.titled_element():
            titled.attributes |= label
        elif label:
            self.children.append(Anchor(label["id"], self.position, self.position))
        elif isinstance(owner, Link) and "md-button" in given.get("class", ""):
            owner.attributes["class"] = "md-button"
        elif "class" in given and not isinstance(owner, (Link, Code)):
            self.report(source, "Remove it: a paragraph takes no style.")
        elif not (isinstance(owner, (Link, Code)) and owner is self.children[-1]):
            return self.text(source, source)  # Such as the set {x=1}.
        self.seek_words(source)
        return None

    def closed_by(self, tag: str) -> Element | None:
        """Only what a tag has opened, in the same box: a stray `</div>` must not end an answer."""
        for element in reversed(self._open):
            if element in self.tag_starts:
                if element.tag == tag:
                    return element
            elif element.tag in _BOXES:
                break
        return None

    def ended(self, element: Element) -> list[Node]:
        start = self.tag_starts.get(element, 0)
        if "hidden" in element.attributes:
            return [Comment(self.source[start : self.position], start, self.position)]
        if not isinstance(element, Paragraph):
            nodes = super().ended(element)
            for answer in (it for it in nodes if isinstance(it, Callout) and it is not element):
                answer.start, answer.end = start, self.position
            return nodes
        shown = [it for it in element.children if not _is_blank(it)]
        if not shown:
            return element.children
        is_lone = len(shown) == 1 and isinstance(shown[0], Image)
        return [self._as_figure(element, shown[0]) if is_lone else element]  # type: ignore[arg-type]

    def _as_figure(self, paragraph: Paragraph, picture: Image) -> Element:
        """An image alone in its paragraph is one if it has a caption or a label, or is computed."""
        given = picture.attributes
        label = {"id": given.pop("id")} if "id" in given else {}
        alternative = given.get("typed", picture.text) if label else ""
        caption = given.get("caption") or given.get("title") or alternative
        is_table = picture.src.startswith(TABLE_PREFIX)
        if not (caption or label or is_table or picture.src.startswith("figure:")):
            return paragraph
        given["caption"], position = caption, self.position
        words, whole = self.start("figcaption", {}), (picture.start, picture.end)
        # The alternative text may have the same words as the title.
        start = self.source.rfind(f"{caption}{self.source[picture.end - 2 : picture.end]}", *whole)
        self._inline_within(caption, (max(start, picture.start), picture.end))
        self.end(words)
        self.children.pop()
        self.position = position
        if is_table:
            words.tag = "caption"
        children = [*paragraph.children, words] if caption else paragraph.children
        return Table(children, "table", label) if is_table else Figure(children, "figure", label)

    def _inline_within(self, markdown: str, span: Span) -> None:
        outer, (self.position, self.limit) = self.limit, span
        self.inline(markdown)
        self.position, self.limit = span[1], outer

    def _read(self, tokens: list[Token]) -> None:
        for index, token in enumerate(tokens):
            if token.type == "text":
                self.text(token.content, token.content)
            elif token.type == "blockquote_open" and (
                alert := _ALERT.match(tokens[min(index + 2, len(tokens) - 1)].content)
            ):
                fold = {"-": "closed", "+": "open"}.get(alert[2], "")
                callout = named_blocks.open_callout(self, alert[1].lower(), alert[3], fold, {})
                callout.start, callout.end = self.lines_span(token.map, ">")
                self._markdown.append(callout)
                rest = tokens[index + 2].content = tokens[index + 2].content[alert.end() :]
                tokens[index + 1].hidden = not rest
            elif token.nesting > 0:
                self._start(token)
            elif token.nesting < 0:
                self.end(self._markdown.pop())
                if token.tag == "a" and token.info != "auto":
                    self.position = self._link_start
                    span = self.seek_words(token.markup)
                    if to := _TO_LABEL.fullmatch(token.markup):  # MyST's way to refer to a label.
                        self.children[-1] = Reference(token.markup, *span, to[1] or to[2])
            elif token.type == "inline":
                self.inline(token.content)
            elif token.type == "softbreak":
                self.line_break()
            elif token.type == "text_special":
                self.text(token.content, token.markup)
            else:
                self._last, self._break = "", None
                self._leaf(token)

    def _start(self, token: Token) -> None:
        if token.type == "footnote_reference_open":
            note = Footnote([], "div", {}, token.meta["label"])
            note.start, note.end = self.lines_span(token.map, "[^")
            self.seek(f"[^{note.name}]:")
            return self._markdown.append(self.open(note))
        siblings, tag = self.children, "del" if token.tag == "s" else token.tag
        attributes = {name: str(value) for name, value in token.attrs.items()}
        self._markdown.append(None if token.hidden else self.start(tag, attributes))
        if tag == "a" and token.info != "auto":
            self._link_start = self.position
        elif tag == "li" and token.info:
            number, numbered = ItemNumber(token.info, *self.seek(token.info)), self._markdown[-2]
            first = int(numbered.attributes.get("start", 1)) if numbered else 1
            if int(token.info) == first + len(siblings) - 1:
                self.children.append(number)
        if tag == "li" and "checked" in token.meta:
            self.seek("]")
            ticked = {"checked": ""} if token.meta["checked"] else {}
            self.start("input", {"type": "checkbox", "disabled": ""} | ticked)
        return None

    def text(self, text: str, source: str) -> None:
        if text:
            if self._break and _is_wide(text[0]):
                self._break.text = ""  # Between Chinese characters it would show as a space.
            self._last, self._break = text[-1], None
            start, end = self.seek(source) if "\n" not in source else self.seek_words(source)
            self.children.append(Text(text, start, end))

    def line_break(self) -> None:
        line_break = Text("\n", self.position, self.position)
        self.children.append(line_break)
        self._last, self._break = "", line_break if _is_wide(self._last) else None

    def _leaf(self, token: Token) -> None:
        content = token.content
        match token.type:
            case "code_inline":
                self.add(Code(content), content.replace("|", " ").strip() or content)
            case "formula":
                self.matched_formula(token.meta["match"], token.meta["label"])
            case "phrase":
                phrases.read_phrase(self, token.meta["match"])
            case "myst_role":
                phrases.read_role(
                    self, token.meta["name"], content, f"{{{token.meta['name']}}}`{content}`"
                )
            case "myst_target":
                self.add(Anchor(content.strip()), content)
            case "amsmath":
                self.paragraph_of_maths(content, "")
            case "fence" | "code_block":
                read_fence(self, token)
            case "container":
                read_container(self, token)
            case "html_block":
                read_html_block(self, content, token.map[0] if token.map else 0)
            case "html_inline":
                read_tag(self, content)
            case "image":
                given = {name: str(value) for name, value in token.attrs.items()}
                self.image(given | {"alt": _alt(token)}, content, token.markup)
            case "table":
                self._table(token.meta["rows"], token.meta["alignments"], content)
            case "definition":
                span = self.seek_lines(token.map, "[")
                if _is_comment(token.meta["label"], token.meta["url"]):
                    self.children.append(Comment(self.source[slice(*span)], *span))
            case _:
                self.start(token.tag, {})

    def matched_formula(self, match: re.Match[str], label: str = "") -> None:
        if self.is_inside("code", "pre"):
            self.text(match[0], match[0])
        else:
            latex = match[str(match.lastgroup)]
            self.formula(match[0], latex, is_display(match), match[0]).label = label
            self.seek(label)

    def _table(self, rows: list[list[str]], alignments: list[str | None], caption: str) -> None:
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
            if excess := " ".join(row[len(alignments) :]).strip():
                self.report(f"| {excess}", "The row is longer than its head. Write \\| for a bar.")
                self.seek_words(excess.replace("|", " "))
        if caption:
            self.start("caption", {})
            self.inline(caption)
        self.end(table)


def _is_blank(node: Node) -> bool:
    if type(node) is Text:
        return node.text.isspace()
    return isinstance(node, (Comment, Anchor, Unsupported))


def _is_comment(label: str, url: str) -> bool:
    """A link definition such as `[//]: # (…)` is a way to write one, also without the space."""
    return label == "//" or url in ("", "#") or unquote(url).startswith(("#(", "#（"))


def _is_wide(character: str) -> bool:
    return bool(character) and (is_chinese(character) or character in _WIDE_PUNCTUATION)


def _alt(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type == "image":
        return "".join(map(_alt, token.children or ()))
    if match := token.meta.get("match"):
        return tex.without_comments(match[0]) if token.type == "formula" else str(match[0])
    return token.content

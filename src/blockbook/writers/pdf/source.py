"""A book as Typst source, which calls the functions in book.typ."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, ClassVar
from xml.etree.ElementTree import ParseError

from blockbook.document import nodes as parsed
from blockbook.document.nodes import Element, Math, Node, Parent, Text
from blockbook.document.tree import find, plain_text
from blockbook.findings import show
from blockbook.passes.book import nodes as printed
from blockbook.passes.book.nodes import Book, Division, Flaw, Jump, Plate, Spot, split_figure
from blockbook.passes.book.run_in import is_blank
from blockbook.words import numbered_name, words_for
from blockbook.writers.pdf.floats import floating_figures, only_plate
from blockbook.writers.pdf.maths import UnknownMathError, formula
from blockbook.writers.pdf.paragraphs import held_to_next, is_picture, is_text
from blockbook.writers.pdf.syntax import array, boolean, joined, string
from blockbook.writers.pdf.tables import tables
from blockbook.writers.pdf.wrapping import breakable, listing
from blockbook.writers.table_cells import caption_of

_WRAPPERS = {
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("em", "i", "cite", "var"), "emph"),
    **dict.fromkeys(("del", "s"), "strike"),
    **dict.fromkeys(("ins", "u"), "underline"),
    **dict.fromkeys(("code", "samp"), "mono"),
    **dict.fromkeys(("small", "rt"), "small"),
    **dict.fromkeys(("summary", "dt"), "term"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **{"mark": "highlight", "sub": "sub", "sup": "super", "kbd": "key", "q": "quote"},
    **{"blockquote": "quotation", "dd": "indented", "center": "centred", "details": "indented"},
}
_SPACES = re.compile(r"[ \t\r\n]+")
# The contents of a longer book leave out the lessons' sections.
_FEW_LESSONS = 60


class TypstWriter:
    """`refused` has the pieces of source that Typst has failed on, each with the reason."""

    def __init__(self, book: Book, refused: Mapping[str, str]) -> None:
        self._book, self._refused, self._words = book, refused, words_for(book.language)
        jumps = (jump.anchor for it in book.divisions for jump in find(it.body, Jump))
        self._labels = {it: f"<s{number}>" for number, it in enumerate(dict.fromkeys(jumps))}
        self._placed: set[str] = set()
        self._notes: set[str] = set()
        self._anchor, self._level = "", 1
        # For the contents: each one's level, whether it is a section, its title and its label.
        self._entries: list[str] = []
        self.flaws: list[Flaw] = []
        self.files: dict[str, bytes] = {}
        # Formulas and pictures, which can be tried alone if the whole fails.
        self.pieces: set[str] = set()

    def source(self) -> str:
        book, words = self._book, self._words
        cover = ",".join(f"{name}:{string(it)}" for name, it in book.cover._asdict().items())
        lessons = sum(it.kind == "lesson" for it in book.divisions)
        divisions = [*map(self._division, book.divisions)]
        lines = [f"show: book.with(({cover}))"]
        if book.is_whole:
            lines.append(f"title-page(({cover}))")
        if book.is_whole or lessons > 1:
            depth = max(map(book.level, book.divisions), default=1)
            depth += lessons <= _FEW_LESSONS
            lines.append(
                f"contents({string(words['book_contents'])},{depth},{array(self._entries)})"
            )
        if book.is_whole:  # Page 1 is a right-hand page.
            lines.append('pagebreak(weak: true, to: "odd")')
        lines += ["counter(page).update(1)", *divisions]
        return "\n".join(f"#{it}" for it in lines)

    def _division(self, it: Division) -> str:
        self._level, self._notes = self._book.level(it), set()
        spot = self._spot(Spot(it.anchor)) or "[]"
        self._entries.append(
            array([self._level, "false", string(it.name), f"label({string(it.anchor)})"])
        )
        texts = ",".join(
            map(string, (it.number, it.title, it.name, it.above or self._book.cover.title))
        )
        body = self._running_text(it.body) if it.kind == "lesson" else self.children(it.body)
        return f'division("{it.kind}",{self._level},{string(it.anchor)},{texts},{spot},{body})'

    def _running_text(self, body: Parent) -> str:
        """Only its paragraphs are indented, and not those within boxes and lists."""
        nodes, parts = [it for it in body.children if not is_blank(it)], list[str]()
        held = held_to_next(nodes, self._words["further"])
        floating = floating_figures(nodes)
        for at, node in enumerate(nodes):
            if isinstance(node, parsed.Figure):
                # The spots before a figure go wherever it floats.
                spots = [*takewhile(lambda it: isinstance(it, Spot), reversed(nodes[:at]))]
                own = [parts.pop() for _ in spots]
                floats = boolean(node in floating)
                parts.append(f"placed({joined([*own, self.node(node)])},{floats})")
                continue
            code = f"P({self.children(node)},indent:true)" if is_text(node) else self.node(node)
            parts.append(f"held({code})" if node in held else code)
        return joined(parts)

    def node(self, node: Node) -> str:
        return self.FORMS[type(node)](self, node)

    def children(self, parent: Parent) -> str:
        nodes, parts = parent.children, []
        for before, node, after in zip([None, *nodes], nodes, [*nodes[1:], None], strict=False):
            if isinstance(node, Text):
                text = _SPACES.sub(" ", node.text)
                is_flow = not isinstance(parent, Element) or parent.tag in parsed.BLOCK_TAGS
                if _is_block(before) or (is_flow and before is None):
                    text = text.lstrip(" ")
                if _is_block(after) or (is_flow and after is None):
                    text = text.rstrip(" ")
                parts.append(breakable(text))
            else:
                parts.append(self.node(node))
        return joined(parts)

    def _spot(self, spot: Spot) -> str:
        self._anchor = spot.anchor
        if spot.anchor not in self._labels or spot.anchor in self._placed:
            return ""
        self._placed.add(spot.anchor)
        return f"[#metadata(none){self._labels[spot.anchor]}]"

    def _jump(self, jump: Jump) -> str:
        code = f'jump({self._labels[jump.anchor]},{self.children(jump)},"{jump.page}")'
        return f"box({code})" if jump.page and len(plain_text(jump)) <= 2 else code

    def _link(self, link: parsed.Link) -> str:
        # Typst refuses a longer address.
        inner, is_usable = self.children(link), len(link.href.encode()) < 8000
        return f"web({string(link.href)},{inner})" if is_usable else inner

    def _element(self, element: Element) -> str:
        tag = element.tag
        if tag in ("ul", "ol"):
            return self._list(element)
        if tag in ("br", "hr", "rp"):
            return {"br": "linebreak()", "hr": "rule", "rp": ""}[tag]
        inner = self.children(element)
        if tag in _WRAPPERS:
            return f"{_WRAPPERS[tag]}({inner})" if element.children else ""
        if (kind := element.attributes.get("class")) in ("work", "letter"):
            return f"{kind}({inner})"
        if (side := element.attributes.get("align")) in ("center", "right"):
            inner = f"align({side},{inner})"
        return f"P({inner})" if tag in parsed.BLOCK_TAGS else inner

    def _paragraph(self, paragraph: parsed.Paragraph) -> str:
        if is_picture(paragraph):
            return f"illustration({self.children(paragraph)},none)"
        return self._element(paragraph)

    def _list(self, element: Element) -> str:
        items, start = [], element.attributes.get("start", "")
        for item in element.children:
            if isinstance(item, Parent):
                items.append(self.children(item))
            elif code := self.children(Parent([item])).removeprefix("[]"):
                items.append(code)
        if element.tag == "ul":
            return f"list(..{array(items)})"
        if element.attributes.get("type") == "A":  # An exercise's choices.
            return f'enum(numbering:"A.",..{array(items)})'
        return f"enum(start:{int(start[:9]) if start.isdecimal() else 1},..{array(items)})"

    def _heading(self, heading: parsed.Heading) -> str:
        level = max(heading.level, 2)
        title, shown = plain_text(heading), self.children(heading)
        spot = "[]"
        if level == 2 and title != self._words["further"]:
            label = f"<h{len(self._entries)}>"
            self._entries.append(array([self._level + 1, "true", string(title), label]))
            spot = f"[#metadata(none){label}]"
        return f"section({self._level + level - 1},{level},{spot},{string(title)},{shown})"

    def _callout(self, callout: parsed.Callout) -> str:
        first = callout.children[0] if callout.children else None
        title = first if isinstance(first, parsed.Title) else None
        heading = self.children(title) if title else "none"
        body = self.children(Parent([it for it in callout.children if it is not title]))
        return f"callout({string(callout.kind)},{heading},{body})"

    def _figure(self, figure: parsed.Figure) -> str:
        shown, captions = split_figure(figure)
        # A listing, a table or several pictures can be longer than a page.
        is_whole = only_plate(figure) is not None
        if not is_whole:
            shown = [parsed.Paragraph([it], "p") if isinstance(it, Plate) else it for it in shown]
        body, caption = self.children(Parent(shown)), self.children(Parent([*captions]))
        return f"illustration({body},{caption},whole:{boolean(is_whole)})"

    def _panels(self, panels: printed.Panels) -> str:
        widest = max((it.width for it in find(panels, Plate)), default=0)
        states = (it.children for it in panels.children if isinstance(it, Parent))
        pairs = (array([self.node(it[0]), self.children(Parent(it[1:]))]) for it in states)
        return f"panels({widest:.0f}pt,{array(pairs)})"

    def _table(self, table: parsed.Table) -> str:
        title = caption_of(table)
        heading = f"table-title({self.children(title)})" if title else ""
        return joined([heading, *tables(table, self.children)])

    def _note(self, note: printed.Note) -> str:
        if note.number in self._notes:
            return f"super({string(note.number)})"
        self._notes.add(note.number)
        # Its first paragraph goes on the line of its number.
        [text] = note.children
        assert isinstance(text, Parent)
        first, *rest = text.children or [Text("")]
        opening = first.children if isinstance(first, parsed.Paragraph) else [first]
        return f"note({string(note.number)},{self.children(Parent([*opening, *rest]))})"

    def _math(self, math: Math) -> str:
        typed = f"mono({breakable(_SPACES.sub(' ', math.text))})"
        if not math.mathml:  # The checks have named it.
            return typed
        name = f"the formula {show(math.text)}"
        try:
            return self._unless_refused(formula(math.mathml), name) or typed
        except (UnknownMathError, ParseError) as error:
            self._flaw(name, str(error))
            return typed

    def _plate(self, plate: Plate) -> str:
        self.files[plate.name] = plate.data
        width = f"{plate.width:.1%}" if plate.width <= 1 else f"{plate.width:.1f}pt"
        shape = f"{plate.shape:.6f}" if plate.shape else "none"
        code = f"plate({string(plate.name)},{width},{shape},{string(plate.text)})"
        name = f"the image {show(plate.text)}"
        return self._unless_refused(code, name) or string(f"[{plate.text}]")

    def _unless_refused(self, piece: str, name: str) -> str | None:
        if piece in self._refused:
            self._flaw(name, self._refused[piece])
            return None
        self.pieces.add(piece)
        return piece

    def _flaw(self, name: str, reason: str) -> None:
        message = f"{name} cannot be set in the PDF, which has its text instead: {reason}"
        self.flaws.append(Flaw(self._anchor, message, "Make it simpler."))

    def _number(self, number: parsed.Number) -> str:
        return f"numbered({string(numbered_name(self._words, number.kind, number.number))})"

    FORMS: ClassVar[dict[type[Node], Callable[["TypstWriter", Any], str]]] = {
        Parent: children,
        Text: lambda _, it: breakable(it.text),
        Element: _element,
        parsed.Title: _element,
        parsed.Paragraph: _paragraph,
        parsed.Heading: _heading,
        parsed.Link: _link,
        parsed.Callout: _callout,
        parsed.Figure: _figure,
        parsed.Table: _table,
        parsed.Listing: lambda _, it: listing(it),
        parsed.Number: _number,
        parsed.Code: lambda _, it: f"mono({breakable(it.text) or '[]'})",
        Math: _math,
        Spot: _spot,
        Jump: _jump,
        Plate: _plate,
        printed.Note: _note,
        printed.Panels: _panels,
        printed.Aside: lambda self, it: f"aside({self.children(it)})",
        printed.Entries: lambda self, it: f"entries({self.children(it)})",
    }


def _is_block(node: Node | None) -> bool:
    if isinstance(node, Element):
        return node.tag in parsed.BLOCK_TAGS or node.tag == "br"
    return isinstance(node, parsed.Listing | printed.Aside) or getattr(node, "is_display", False)

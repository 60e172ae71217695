"""Numbering what is labelled on a page: figures, tables, equations and callouts."""

from collections import Counter
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from blockbook.document import latex as tex
from blockbook.document.nodes import (
    Anchor,
    Callout,
    Element,
    Figure,
    Heading,
    Math,
    Node,
    Number,
    Parent,
    Table,
)
from blockbook.document.signs import any_sign
from blockbook.document.tree import P, find, plain_text, rewrite

_SIGNS = any_sign(
    "",
    *(r"\{[^{}\n]*#", r"\\begin\{", r"\\label", "label:", "name:", r"\)=", r"\$\$ *\("),
    *(rf"{it[0]}(?<!\w.)(?i:{it[1:]})\s*=" for it in ("id", "Id", "name", "Name")),
    *("figure-md", r"i(?<!\w.)d:", r"\^(?<!\S.)[A-Za-z0-9-]{4}"),
)


def may_be_numbered(markdown: str) -> bool:
    """False spares a block from being parsed for its labels."""
    return bool(_SIGNS.search(markdown))


class Label(NamedTuple):
    kind: str
    number: str
    title: str
    # The block that holds it, and the anchor that shows it best.
    block: str
    anchor: str


class Numbering:
    """Give it a page's blocks in order."""

    def __init__(self) -> None:
        self.labels: dict[str, Label] = {}
        # Each label that was given before, with the block that gives it again.
        self.repeated: list[tuple[str, str]] = []
        self._counts: Counter[str] = Counter()

    def numbered(self, tree: P, block: str = "") -> P:
        shown = [it for it in tree.children if not isinstance(it, Anchor)]
        at_top = set(tree.children)
        # By the identity of their attributes, which the rewriting of their children keeps.
        numbers = self._numbers(tree, is_lesson=bool(block))

        def anchor_for(name: str, kind: str, number: str, title: str, is_whole: bool) -> str:
            """Empty if a link to the block shows the thing well enough."""
            anchor = block if block and is_whole else f"{block}~~{name}" if block else name
            if name in self.labels:
                self.repeated.append((name, block))
                return ""
            self.labels[name] = Label(kind, number, title, block, anchor)
            return "" if anchor == block else anchor

        def change(node: Element | Math | Anchor) -> list[Node]:
            if isinstance(node, Anchor):
                anchor = anchor_for(node.text, "section", "", "", node in at_top)
                return [Element([], "span", {"id": anchor})] if anchor else []
            if isinstance(node, Math):
                if not node.is_display:
                    return [node]
                latex, labels = tex.numbered(node.latex, node.label, lambda: self._next("equation"))
                is_whole = len(shown) == 1 and getattr(shown[0], "children", [])[:1] == [node]
                anchors = [anchor_for(name, "equation", it, "", is_whole) for name, it in labels]
                spans = [Element([], "span", {"id": it}) for it in anchors if it]
                return [*spans, replace(node, latex=latex)]
            if (number := numbers.get(id(node.attributes))) is None:
                return [node]
            kind, caption = _kind(node), _caption(node)
            is_whole = len(shown) == 1 and getattr(shown[0], "attributes", None) is node.attributes
            anchor = anchor_for(node.attributes["id"], kind, number, plain_text(caption), is_whole)
            attributes = {name: it for name, it in node.attributes.items() if name != "id"}
            node = replace(node, attributes=attributes | ({"id": anchor} if anchor else {}))
            return [_with_number(node, caption, Number(kind, number)) if number else node]

        return rewrite(tree, (Element, Math, Anchor), change)

    def _numbers(self, tree: Parent, *, is_lesson: bool) -> dict[int, str]:
        """In reading order. The labelled parts of figure 2 are 2a, 2b and so on, as in Quarto."""
        numbers: dict[int, str] = {}
        for node in _labelled(tree, (Heading, Figure, Table, Callout)):
            is_bare = isinstance(node, Table) and _caption(node) not in node.children
            if id(node.attributes) in numbers or (is_bare and not is_lesson):
                continue
            number = "" if isinstance(node, Heading) else self._next(_kind(node))
            numbers[id(node.attributes)] = number
            parts = _labelled(node, (Figure,)) if isinstance(node, Figure) else []
            for part, letter in zip(parts, ascii_lowercase, strict=False):
                numbers[id(part.attributes)] = number + letter
        return numbers

    def _next(self, kind: str) -> str:
        self._counts[kind] += 1
        return str(self._counts[kind])


_KINDS: dict[type[Node], str] = {Heading: "section", Figure: "figure", Table: "table"}


def _labelled(tree: Parent, kinds: tuple[type[Element], ...]) -> list[Element]:
    return [it for it in find(tree, kinds) if "id" in it.attributes]


def _kind(node: Element) -> str:
    return node.kind if isinstance(node, Callout) else _KINDS[type(node)]


def _caption(node: Element) -> Element:
    tags = ("figcaption", "caption", "summary")
    found = (it for it in node.children if isinstance(it, Element) and it.tag in tags)
    absent = Element([], "caption" if isinstance(node, Table) else "figcaption")
    return node if isinstance(node, Heading) else next(found, absent)


def _with_number(node: Element, caption: Element, number: Number) -> Parent:
    first = caption.children[0] if caption.children else None
    if isinstance(first, Element) and first.tag == "p":
        opening = replace(first, children=[number, *first.children])
        own = replace(caption, children=[opening, *caption.children[1:]])
    else:
        own = replace(caption, children=[number, *caption.children])
    others = [it for it in node.children if it is not caption]
    return replace(node, children=[*others, own] if isinstance(node, Figure) else [own, *others])

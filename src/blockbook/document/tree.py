"""Looking through a tree, rewriting it, and reading it as plain text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from blockbook.document.maths import characters
from blockbook.document.nodes import BLOCK_TAGS, Code, Element, Listing, Math, Node, Parent, Text

N = TypeVar("N", bound=Node)
P = TypeVar("P", bound=Parent)


def find(parent: Parent, kind: type[N] | tuple[type[N], ...]) -> list[N]:
    """The nodes of a kind under `parent`, in reading order."""
    found: list[N] = []
    for node in parent.children:
        if isinstance(node, kind):
            found.append(node)
        if isinstance(node, Parent):
            found += find(node, kind)
    return found


def rewrite(
    parent: P, kind: type[N] | tuple[type[N], ...], change: Callable[[Any], list[Node]]
) -> P:
    """The tree with each node of a kind replaced, the inner ones first."""
    children: list[Node] = []
    for node in parent.children:
        if isinstance(node, Parent):
            node = rewrite(node, kind, change)
        if isinstance(node, kind):
            children += change(node)
        else:
            children.append(node)
    return parent if children == parent.children else replace(parent, children=children)


def plain_text(node: Node, formula: Callable[[Math], str] = characters) -> str:
    return " ".join(_text(node, formula).split())


def _text(node: Node, formula: Callable[[Math], str]) -> str:
    if isinstance(node, Parent):
        text = "".join(
            [it.text if type(it) is Text else _text(it, formula) for it in node.children]
        )
        is_apart = isinstance(node, Element) and (node.tag in BLOCK_TAGS or node.tag == "br")
        return f" {text} " if is_apart else text
    if isinstance(node, Math):
        return formula(node)
    if isinstance(node, Listing):
        return f" {node.text} "
    return node.text if isinstance(node, Text | Code) else ""


def slug(text: str) -> str:
    """The anchor that GitHub and most editors give to a heading."""
    return re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"

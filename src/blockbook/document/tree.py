"""Looking through a tree, rewriting it, and reading it as plain text."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from blockbook.document.maths import characters
from blockbook.document.nodes import BLOCK_TAGS, Code, Element, Listing, Math, Node, Parent, Text

N = TypeVar("N", bound=Node)
P = TypeVar("P", bound=Parent)


_SOUGHT, _ENTERED = 1, 2


class _Roles(dict[type[Node], int]):
    """What a search for a kind does with each type of node. `isinstance` would be slower."""

    def __init__(self, kind: type[Node] | tuple[type[Node], ...]) -> None:
        self._kind = kind

    def __missing__(self, node_type: type[Node]) -> int:
        role = _SOUGHT * issubclass(node_type, self._kind)
        return self.setdefault(node_type, role + _ENTERED * issubclass(node_type, Parent))


_roles: Callable[[Any], _Roles] = cache(_Roles)


def find(parent: Parent, kind: type[N] | tuple[type[N], ...]) -> list[N]:
    """The nodes of a kind under `parent`, in reading order."""
    return _collect(parent.children, _roles(kind), [])


def _collect(nodes: list[Any], roles: _Roles, found: list[Any]) -> list[Any]:
    for node in nodes:
        if role := roles[type(node)]:
            if role != _ENTERED:
                found.append(node)
            if role != _SOUGHT:
                _collect(node.children, roles, found)
    return found


def in_code_tags(parent: Parent, kind: type[N]) -> list[N]:
    """Those in HTML's `<code>`, which is parsed as any other element, unlike backticks."""
    return [it for box in find(parent, Element) if box.tag == "code" for it in find(box, kind)]


def rewrite(
    parent: P, kind: type[N] | tuple[type[N], ...], change: Callable[[Any], list[Node]]
) -> P:
    """The tree with each node of a kind replaced, the inner ones first."""
    return _rewritten(parent, _roles(kind), change)


def _rewritten(parent: P, roles: _Roles, change: Callable[[Any], list[Node]]) -> P:
    children: list[Node] = []
    node: Any
    for node in parent.children:
        role = roles[type(node)]
        if role >= _ENTERED:
            node = _rewritten(node, roles, change)
        if role & _SOUGHT:
            children += change(node)
        else:
            children.append(node)
    return parent if children == parent.children else with_children(parent, children)


def with_children(parent: P, children: list[Node]) -> P:
    """As `dataclasses.replace`, which takes four times as long."""
    copy = object.__new__(type(parent))
    for name in parent.__dataclass_fields__:
        setattr(copy, name, getattr(parent, name))
    copy.children = children
    return copy


def plain_text(node: Node, formula: Callable[[Math], str] = characters) -> str:
    return " ".join(_text(node, formula).split())


def _text(node: Node, formula: Callable[[Math], str]) -> str:
    if isinstance(node, Parent):
        text = ""
        for it in node.children:
            text += it.text if type(it) is Text else _text(it, formula)
        is_apart = isinstance(node, Element) and (node.tag in BLOCK_TAGS or node.tag == "br")
        return f" {text} " if is_apart else text
    if isinstance(node, Math):
        return formula(node)
    if isinstance(node, Listing):
        return f" {node.text} "
    return node.text if isinstance(node, (Text, Code)) else ""


def slug(text: str) -> str:
    """The anchor that GitHub and most editors give to a heading."""
    return re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"

"""A tree from a lab that has run."""

import base64
from dataclasses import replace
from typing import Any

from blockbook.document.html import read_trusted
from blockbook.document.nodes import Element, Heading, Node, Prose, Text
from blockbook.document.parser import parse
from blockbook.document.tree import find, plain_text, rewrite, slug
from blockbook.passes.nodes import Drawing


def lab_tree(name: str, title: str, lab: dict[str, Any], alt: str) -> Prose:
    """The worker has left a numbered slot for each Markdown cell and each rich output."""

    def filled(element: Element) -> list[Node]:
        if element.tag != "bb-part":
            return [element]
        part = lab["parts"][int(plain_text(element))]
        kind, data = part["type"], part["data"]
        if kind == "image/svg+xml":
            return [Drawing(name, alt, ".svg", data.encode())]
        if kind.startswith("image/"):
            return [Drawing(name, alt, f".{kind.removeprefix('image/')}", base64.b64decode(data))]
        return [parse(data, is_html=kind == "text/html")]

    tree = rewrite(read_trusted(lab["html"]), Element, filled)
    if not any(heading.level == 1 for heading in find(tree, Heading)):
        tree = replace(tree, children=[Heading([Text(title)], "h1"), *tree.children])
    taken: set[str] = set()

    def anchored(heading: Heading) -> list[Node]:
        anchor = slug(plain_text(heading)) or "_"
        while anchor in taken:
            anchor += "_"
        taken.add(anchor)
        return [replace(heading, attributes={"id": anchor} | heading.attributes)]

    return rewrite(tree, Heading, anchored)

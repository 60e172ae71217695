"""The text that search scans. It is folded in the browser, by the same rule as the query."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from blockbook.document.nodes import Heading, Node, Parent
from blockbook.document.tree import find, plain_text
from blockbook.passes import nodes as added
from blockbook.passes.nodes import Section
from blockbook.writers.data import encoded
from blockbook.writers.drawings import drawn_labels

# As in templates/further_reading.html.
_FURTHER_LIST_ANCHOR = "bb-further-list"


class Passage(NamedTuple):
    """The plain text under one anchor."""

    anchor: str
    text: str
    is_heading: bool = False
    # Source files, bibliography, labels and data: found by search, but after the prose.
    is_minor: bool = False


def search_entry(address: str, title: str, passages: list[Passage]) -> bytes:
    return encoded((address, title, [*map(tuple, passages)]))  # Named ones take thrice as long.


def lesson_passages(tree: Parent) -> dict[Node, list[Passage]]:
    """By each node at the top of its tree."""
    return {node: [*_passages(node)] for node in tree.children}


def _passages(node: Node, anchor: str = "") -> Iterator[Passage]:
    if isinstance(node, Section) and not node.is_hidden:
        figures = node.figures
        for figure in figures:
            yield from _passages(figure, node.id)
        if not figures:
            yield Passage(node.id, plain_text(node), is_heading=bool(node.heading))
    elif isinstance(node, added.ComputedFigure):
        yield from (passage for passage in _figure_passages(node) if passage.text)
    elif isinstance(node, added.GivenFigure):
        caption = plain_text(node)
        alts = [it.text for it in node.pictures if it.text and it.text != caption]
        yield Passage(anchor, " ".join([caption, *(node.labels if node.is_card else ()), *alts]))
    elif isinstance(node, added.PageBreak) and node.title:
        yield Passage(node.anchor, node.title, is_heading=True)
    elif isinstance(node, added.FurtherReading):
        texts = (text for group in node.groups.values() for text, _ in group)
        yield Passage(_FURTHER_LIST_ANCHOR, " ".join(texts), is_minor=True)


def _figure_passages(figure: added.ComputedFigure) -> Iterator[Passage]:
    yield Passage(figure.anchor, plain_text(figure.children[-1]))
    # Each label is found in the first state that shows it.
    labelled: set[str] = set()
    for state in find(figure, added.State):
        [drawing] = find(state, added.Drawing)
        labels = [it for it in (*drawn_labels(drawing), drawing.alt) if it not in labelled]
        labelled.update(labels)
        yield Passage(state.anchor, plain_text(state))
        yield Passage(state.anchor, " ".join(labels), is_minor=True)
    yield Passage(f"{figure.anchor}~data", _data_text(figure.provenance.tables), is_minor=True)


def _data_text(tables: list[dict[str, Any]]) -> str:
    """The tables' words and numbers, each once."""
    rows = (row for table in tables for row in table["rows"])
    cells = (str(cell) for row in rows for cell in (*row, *row.values()) if cell is not None)
    return " ".join(" ".join(dict.fromkeys(cells)).split())


def passages_by_heading(tree: Parent) -> list[Passage]:
    """For a page that has no blocks."""
    passages: list[Passage] = []
    anchor, body = "", list[Node]()
    for node in _flattened(tree):
        if isinstance(node, Heading) and "id" in node.attributes:
            passages.append(Passage(anchor, plain_text(Parent(body))))
            anchor, body = node.attributes["id"], []
            passages.append(Passage(anchor, plain_text(node), is_heading=True))
        else:
            body.append(node)
    passages.append(Passage(anchor, plain_text(Parent(body))))
    return [passage for passage in passages if passage.text]


def _flattened(parent: Parent) -> Iterator[Node]:
    """The children, with those that hold a heading opened up."""
    for node in parent.children:
        if isinstance(node, Parent) and not isinstance(node, Heading) and find(node, Heading):
            yield from _flattened(node)
        else:
            yield node

"""Reading a directive that holds code: a listing, or a cell."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from blockbook.document.directives import CELLS, Directive
from blockbook.document.html import listing
from blockbook.document.nodes import Anchor, Cell, Comment, Element, Figure, Node, Table
from blockbook.document.options import Showing, removed
from blockbook.document.tree import find

if TYPE_CHECKING:
    from blockbook.document.reader import Reader

# Text without this has no cell, and need not be parsed for one.
CELL_SIGN = re.compile(rf"[`~:/](?:\s*\{{ *|(?<=[:/])[:/]{{2}}\s*)(?i:{'|'.join(sorted(CELLS))})")
_PYTHON = re.compile(r"i?python[23]?|py|code-cell|jupyter-execute")


def read_cell(reader: "Reader", it: Directive, end: int) -> None:
    start, code_start = reader.position, reader.line_start(it.line)
    language = (it.argument if it.name == "code-cell" else "").lower() or it.name
    language = "python" if _PYTHON.fullmatch(language) else language
    box = reader.start("div", {})
    if Showing.of(it.options).cell:
        read_code(reader, it, language, end)
    else:
        reader.children.append(Comment(it.source, start, end))
    reader.end(box)
    is_eager = it.name == "python" and "{" in it.source
    cell = Cell(box.children, it.content, language, it.options, is_eager, start, code_start)
    reader.children[-1] = cell


def read_code(reader: "Reader", it: Directive, language: str, end: int) -> None:
    """What a cell is to make has its number and caption already, so that references can be read."""
    start, options = reader.position, it.options
    title = options.get("caption") or options.get("filename", "")
    made = _figure_or_table(reader, it)
    if made:  # It comes first, as its caption does in the source, and that is no part of the code.
        reader.children.append(made)
        start = reader.line_start(it.line)
    else:
        reader.children += [Anchor(name, start, start) for name in it.label.values()]
    if Showing.of(options).code:
        code = listing(it.content, language, start, end)
        reader.code(code, options.get("filename", "") if made else title)
    else:
        first = reader.line_start(it.line)
        last = reader.line_start(it.line + it.content.count("\n"))
        reader.children.append(Comment(it.content, first, last))


def hidden_cells(reader: "Reader", it: Directive) -> list[Node]:
    """Those in a part that is not published. They run all the same, as they do in Quarto."""
    if not CELL_SIGN.search(it.content):
        return []
    box = reader.start("div", {})
    reader.blocks(it.content, it.line)
    reader.end(box)
    reader.children.pop()
    cells = find(box, Cell)
    return [replace(it, children=[], options=removed(it.options)) for it in cells]


def _figure_or_table(reader: "Reader", it: Directive) -> Element | None:
    options, label = it.options, it.label.get("id", "")
    made: Element
    if "fig-cap" in options or "figure" in options or label.startswith("fig-"):
        made, tag = Figure([], "figure", it.label), "figcaption"
    elif "tbl-cap" in options or label.startswith("tbl-"):
        made, tag = Table([], "table", it.label), "caption"
    else:
        return None
    if caption := options.get("fig-cap") or options.get("tbl-cap") or options.get("caption"):
        reader.element("figcaption", {}, caption, caption)
        words = reader.children.pop()
        assert isinstance(words, Element)
        made.children.append(replace(words, tag=tag))
    return made

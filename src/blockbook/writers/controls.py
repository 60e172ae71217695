"""All settings of a figure as one script, which scripts/controls.js loads at the first touch."""

import re
from collections.abc import Callable
from typing import Any

from blockbook.document.nodes import Node
from blockbook.passes.nodes import ComputedFigure, Drawing
from blockbook.writers.data import data_script, encoded
from blockbook.writers.drawings import for_dark_ground, hashed_address

# Before each artist, glyph and label, and each use of a glyph.
_PIECE_START = re.compile(rb"<(?=(?:g|path|use|image|!--|/defs)[ >])")


def settings_file(
    figure: ComputedFigure, html: Callable[[Node], str], tables: Callable[..., str]
) -> tuple[str, bytes]:
    """Its address and content. Settings share most of a picture, so each piece is written once."""
    numbers: dict[bytes, int] = {}

    def state(drawing: Node, caption: Node) -> dict[str, Any]:
        assert isinstance(drawing, Drawing)
        first, *rest = _PIECE_START.split(drawing.data)
        pieces = [numbers.setdefault(it, len(numbers)) for it in (first, *map(b"<".__add__, rest))]
        return {"pieces": pieces, "alt": drawing.alt, "caption": html(caption)}

    settings = [
        {
            "label": it.label,
            "states": [state(*own.children) for own in it.states],
            "tables": tables(tables=it.tables),
            "slots": {name: node and html(node) for name, node in it.text.slots.items()},
            "untrue": it.text.untrue,
            "unchecked": it.text.unchecked,
        }
        for it in figure.settings
    ]
    dark = {at: new for piece, at in numbers.items() if (new := for_dark_ground(piece)) != piece}
    data = data_script(encoded({"light": [*numbers], "dark": dark, "settings": settings}))
    return hashed_address(figure.name, ".js", data), data

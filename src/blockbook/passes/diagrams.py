"""Mermaid fences as diagrams. One that cannot be drawn stays a listing, and has been reported."""

from dataclasses import replace

from blockbook.diagrams.drawing import Refusal, draw
from blockbook.diagrams.source import uncommented
from blockbook.document.nodes import Listing
from blockbook.format.lookup import Lookup
from blockbook.passes.nodes import Diagram


def as_diagram(fence: Listing, lookup: Lookup) -> Listing:
    drawn = draw(fence.text, lookup)
    if isinstance(drawn, Refusal):
        return replace(fence, text=uncommented(fence.text))
    text = " ".join([drawn.description, *drawn.labels])
    return Diagram(text, fence.start, fence.end, fence.language, drawn=drawn)

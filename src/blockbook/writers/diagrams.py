"""A diagram as an image of its own, so that its ids and styles never meet the page's."""

from html import escape

from blockbook.format.addresses import relative_url
from blockbook.format.assets import image_size
from blockbook.passes.nodes import Diagram
from blockbook.writers.drawings import hashed_address


def diagram_address(diagram: Diagram) -> str:
    return hashed_address("diagram", ".svg", diagram.drawn.svg)


def diagram_html(diagram: Diagram, origin: str, opening: str) -> str:
    drawn, url = diagram.drawn, relative_url(origin, diagram_address(diagram))
    width, height = map(round, image_size(drawn.svg, ".svg") or (0, 0))
    alt = escape(drawn.description or opening + "; ".join(drawn.labels))
    # An author's colours may carry meaning, as in a red-black tree, so they are never inverted.
    kind = "bb-coloured" if drawn.has_own_colours else "bb-drawn bb-inverted"
    return (
        f'<div class="bb-diagram" tabindex="0" style="--bb-width:{width}px">'
        f'<a class="bb-picture" href="{url}"><img class="{kind}" src="{url}" alt="{alt}" '
        f'width="{width}" height="{height}" style="aspect-ratio:{width}/{height}" loading="lazy">'
        "</a></div>"
    )

"""Which figures may leave their place, so that the text fills a page that they do not fit."""

import re
from itertools import takewhile

from blockbook.document.nodes import Callout, Figure, Node, Parent, Text
from blockbook.document.tree import find, plain_text
from blockbook.passes.book.nodes import Plate, Spot, split_figure

# In points. A lower picture leaves no great gap.
_LINE, _LOWEST = 441, 150
# In characters of text. A figure goes at most a page further.
_PAGE, _CHARACTERS_IN_A_FIGURE = 1200, 400
# At most, in UTF-8, which is about the same for Chinese and English.
_BYTES_IN_A_PAGE = 4500
_POINTS_BACK = re.compile(
    r"上图|[上前](?:面|方|一)[的这那一两张幅]{0,3}图"
    r"|(?:figure|picture|plot|image|diagram|shown) above"
    r"|(?:above|previous|preceding) (?:figure|picture|plot|image|diagram)",
    re.IGNORECASE,
)


def only_plate(figure: Figure) -> Plate | None:
    shown = [it for it in split_figure(figure)[0] if not isinstance(it, Text | Spot)]
    return shown[0] if len(shown) == 1 and isinstance(shown[0], Plate) else None


def floating_figures(nodes: list[Node]) -> set[Node]:
    """The tall ones that may. A figure that stays would overtake one that floats close before it.

    So that one floats too or, if it may not, both stay.
    """
    # Each figure's place, with that of the next if it is close. One within a box never floats.
    close: dict[int, int | None] = {}
    last, distance = None, 0
    for at, node in enumerate(nodes):
        if isinstance(node, Figure) or (isinstance(node, Parent) and find(node, Figure)):
            if last is not None and distance <= _BYTES_IN_A_PAGE:
                close[last] = at
            close[at], last, distance = None, at, 0
        else:
            distance += len(plain_text(node).encode())
    free: dict[int | None, bool] = {None: True}
    for at in reversed(close):
        free[at] = free[close[at]] and _may_move(nodes[at], nodes[at + 1 :])
    floating: set[int | None] = set()
    for at, following in close.items():
        if free[at] and (at in floating or _is_tall(nodes[at])):
            floating |= {at, following}
    return {nodes[at] for at in close if at in floating}


def _may_move(node: Node, following: list[Node]) -> bool:
    """One picture, unless it might pass an exercise, or words that say it is above them."""
    if not (isinstance(node, Figure) and only_plate(node)) or _is_near_exercise(following):
        return False
    text = map(plain_text, takewhile(lambda it: not isinstance(it, Figure), following))
    return not any(map(_POINTS_BACK.search, text))


def _is_tall(node: Node) -> bool:
    plate = find(Parent([node]), Plate)[0]
    width = _LINE * plate.width if plate.width <= 1 else min(plate.width, _LINE)
    return width / (plate.shape or 1) > _LOWEST


def _is_near_exercise(following: list[Node]) -> bool:
    distance = 0
    for node in following:
        if isinstance(node, Callout) and node.kind == "exercise":
            return True
        distance += _CHARACTERS_IN_A_FIGURE if isinstance(node, Figure) else len(plain_text(node))
        if distance > _PAGE:
            break
    return False

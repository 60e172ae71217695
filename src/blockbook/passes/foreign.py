"""A tree from the HTML that Python-Markdown makes of a page under docs/."""

from blockbook.document.html import read_trusted
from blockbook.document.maths import typeset
from blockbook.document.nodes import Element, Node, Prose, Text
from blockbook.document.tree import rewrite


def written_tree(html: str) -> Prose:
    def as_formula(element: Element) -> list[Node]:
        """What pymdown-extensions leaves of one is its LaTeX in `\\(…\\)` or `\\[…\\]`."""
        match element:
            case Element([Text(text)], _, {"class": "arithmatex"}):
                latex = text.strip()[2:-2].strip()
                return [typeset(f"${latex}$", latex, text.strip().startswith("\\["))]
        return [element]

    return rewrite(read_trusted(html), Element, as_formula)

"""A tree from the HTML that Python-Markdown makes of a page under docs/."""

from blockbook.document.html import read_trusted
from blockbook.document.latex import without_comments
from blockbook.document.nodes import Element, Math, Node, Prose, Text
from blockbook.document.tree import rewrite


def written_tree(html: str) -> Prose:
    def as_formula(element: Element) -> list[Node]:
        """What pymdown-extensions leaves of one is its LaTeX in `\\(…\\)` or `\\[…\\]`."""
        match element:
            case Element([Text(text)], _, {"class": "arithmatex"}):
                latex = without_comments(text.strip()[2:-2])
                return [Math(f"${latex}$", 0, 0, latex, text.strip().startswith("\\["))]
        return [element]

    return rewrite(read_trusted(html), Element, as_formula)

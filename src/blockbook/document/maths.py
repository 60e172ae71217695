"""Typesetting formulas as MathML."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from blockbook import limits
from blockbook.document.nodes import Math

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_NUMBERED = re.compile(r"\\begin\{(equation|align|gather|multline)\*?\}")


def typeset(source: str, latex: str, is_display: bool, start: int = 0, end: int = 0) -> Math:
    """A formula that cannot be typeset says why, and is shown as its source."""
    try:
        return Math(source, start, end, latex, is_display, _convert(latex, is_display))
    except LatexError as failure:
        return Math(source, start, end, latex, is_display, "", str(failure).partition(": ")[2])


def characters(formula: Math) -> str:
    """What a formula shows, for places that hold no markup."""
    shown = "".join([piece.partition(">")[2] for piece in formula.mathml.split("<")])
    return formula.text if formula.error else unescape(shown)


def _convert(latex: str, display: bool) -> str:
    if len(latex) > limits.FORMULA_CHARACTERS:
        raise LatexError(f"0: it is longer than {limits.FORMULA_CHARACTERS} characters.")
    if display and r"\\" in latex and r"\begin" not in latex and r"\substack" not in latex:
        # MathML drops a bare line break without a word.
        environment = "align*" if "&" in latex else "gather*"
        latex = f"\\begin{{{environment}}}{latex}\n\\end{{{environment}}}"
    elif r"\tag" in latex and not _NUMBERED.match(latex):
        latex = f"\\begin{{equation}}{latex}\n\\end{{equation}}"
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)

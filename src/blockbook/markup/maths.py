"""Finding formulas in Markdown and typesetting them as MathML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from math_core import LatexError, LatexToMathML

from blockbook import limits

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

# Everything before `display` is matched only so that a dollar sign inside it is passed over.
_TOKEN = re.compile(
    r"""
      (?P<fence>^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]++)?(?P<run>`{3,}+(?![^\n]*`)|~{3,}+)
                .*?(?:\n[ \t>]*(?P=run)[`~]*[ \t\r]*$|\Z))
    | (?P<code>(?P<ticks>`++)(?:(?!\n[ \t\r]*\n).)+?(?<!`)(?P=ticks)(?!`)) | `++
    | \\. | \]\([^\s()]*+ | https?://[!#-;=?-~]++ | <[a-zA-Z]++[ ][^<>="]*+="[^<>]*+>
    | \$\$(?P<display>(?>(?:\\.|[^\\$`]++|\$(?!\$))+))\$\$
    | \$(?P<inline>(?>(?:\\.|[^\\$`\n]++|\n(?![ \t\r]*\n))+))\$
    """,
    re.X | re.S | re.M,
)
_COMMAND = re.compile(
    r"\\(?:text|operatorname|math)\w*\{[^{}]*\}|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+"
)
_WORD = re.compile(r"[a-zA-Z]{3}|[\u3000-\u9fff\uff00-\uffef]")
_TEX_SIGN = re.compile(r"[\\^_{=]")


@dataclass(frozen=True, slots=True)
class Formula:
    source: str
    latex: str
    display: bool
    html: str
    error: str | None = None


def spans(markdown: str) -> Iterator[re.Match[str]]:
    """The fences, code spans and formulas of a text, named by `lastgroup`."""
    position = 0
    while match := _TOKEN.search(markdown, position):
        position = match.end()
        if match.lastgroup == "inline" and not _is_formula(match):
            position = match.start() + 1
        elif match.lastgroup:
            yield match


def _is_formula(match: re.Match[str]) -> bool:
    """Tell `$x$` and `$ a+b $` from prices and shell variables."""
    latex, following = match["inline"], match.string[match.end() : match.end() + 1]
    if latex[0].isdigit() and (following.isdigit() or latex[-1].isspace()):
        is_whole = latex[-1].isalnum() and not _WORD.search(latex)
        return is_whole or bool(_TEX_SIGN.search(latex))
    if latex == latex.strip():
        return True
    return bool(latex.strip()) and (
        bool(_TEX_SIGN.search(latex) and latex[0].isspace())
        or not _WORD.search(_COMMAND.sub("", latex))
    )


def formula_of(match: re.Match[str]) -> Formula:
    latex = match["display"] or match["inline"]
    if "\n" in latex:
        # In a quotation each further line of the formula starts with the quotation's marks.
        line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
        depth = line[: len(line) - len(line.lstrip(" \t>"))].count(">")
        latex = re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}", "\n", latex)
    return typeset(match[0], latex.strip(), display=match.lastgroup == "display")


def typeset(source: str, latex: str, *, display: bool) -> Formula:
    """A formula that cannot be typeset is shown as its source, and says why."""
    try:
        html, error = _convert(latex, display), None
    except LatexError as failure:
        html, error = f"<code>{escape(source)}</code>", str(failure).partition(": ")[2]
    if display:
        html = f'<span class="bb-display" tabindex="0">{html}</span>'
    return Formula(source, latex, display, html, error)


def _convert(latex: str, display: bool) -> str:
    if len(latex) > limits.FORMULA_CHARACTERS:
        raise LatexError(f"0: it is longer than {limits.FORMULA_CHARACTERS} characters.")
    if display and r"\\" in latex and r"\begin" not in latex and r"\substack" not in latex:
        # MathML drops a bare line break without a word.
        environment = "align*" if "&" in latex else "gather*"
        latex = f"\\begin{{{environment}}}{latex}\n\\end{{{environment}}}"
    elif r"\tag" in latex and not re.match(
        r"\\begin\{(equation|align|gather|multline)\*?\}", latex
    ):
        latex = f"\\begin{{equation}}{latex}\n\\end{{equation}}"
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)

"""The parser's rules for `$…$`, `$$…$$`, `\\(…\\)` and `\\[…\\]`.

The stock plugins take prices and escaped brackets for formulas, and let a line in one start a list.
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_FORMULA = re.compile(
    r"""\$\$(?P<display>(?>(?:[^\\$`]++|\\.|\$(?!\$))+))\$\$
    | \$`(?P<quoted>[^`]++)`\$
    | \$(?P<inline>(?>(?:[^\\$`]++|\\text\w*+\{[^{}`]*+\}|\\.)+))\$
    | \\\((?P<round>(?>(?:[^\\`]++|\\[^()])+))\\\)
    | \\\[(?P<square>(?>(?:[^\\`]++|\\[^\[\]])+))\\\]""",
    re.S | re.X,
)
_COMMAND = re.compile(
    r"\\(?:text|operatorname|math)\w*\{[^{}]*\}|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+"
)
_WORD = re.compile(r"[a-zA-Z]{3}|[\u3000-\u9fff\uff00-\uffef]")
_TEX_SIGN = re.compile(r"[\\^_{=]")
_IN_ADDRESS = re.compile(r"https?://[!#-;=?-~]*+\Z")
_MYST_LABEL = re.compile(r" *\(([A-Za-z][\w:.-]+)\)$", re.M)
_DELIMITER = re.compile(r"(\$\$|^\\\[|\\\]$)|\\.|(`++).*?\2|`++")


def formula_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """Its last group holds the LaTeX."""
    match = _FORMULA.match(text, start, end)
    if match is None or _IN_ADDRESS.search(text, max(0, start - 200), start):
        return None
    if match["round"] or match["square"]:
        return match if _is_more_than_brackets(match) else None
    return match if not match["inline"] or _is_formula(match) else None


def is_display(formula: re.Match[str]) -> bool:
    return formula.lastgroup in ("display", "square")


def _is_more_than_brackets(match: re.Match[str]) -> bool:
    """Editors escape plain brackets, as in `\\[1\\]` and `\\(see above\\)`."""
    latex, text = match["round"] or match["square"], match.string
    if re.search(r"\\[a-zA-Z]|(?<!\\)[_^]", latex):
        return True
    if _WORD.search(latex) or not re.search("[a-zA-Z=]", latex):
        return False
    around = text[max(0, match.start() - 1) : match.start()] + text[match.end() : match.end() + 1]
    return bool(match["round"]) or not around.strip("\n")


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


def formula(state: StateInline, silent: bool) -> bool:
    match = formula_at(state.src, state.pos, state.posMax)
    if not match:
        return False
    label = _MYST_LABEL.match(state.src, match.end(), state.posMax) if match["display"] else None
    if not silent:
        state.push("formula", "", 0).meta = {"match": match, "label": label[1] if label else ""}
    state.pos = (label or match).end()
    return True


def paragraph_with_display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph goes on through a `$$…$$`, whatever the lines inside that look like."""
    if not state.env["has_display"]:
        return False
    outer, state.parentType = state.parentType, "paragraph"
    line, has_display = start, False
    while line == start or (line < end and not _ends_paragraph(state, line, end)):
        last = _end_of_display(state, line, end)
        line, has_display = last + 1, has_display or last > line
    state.parentType = outer
    if has_display:
        push_paragraph(state, start, line, state.blkIndent)
    return has_display


def push_paragraph(state: StateBlock, start: int, end: int, indent: int) -> None:
    state.push("paragraph_open", "p", 1).map = [start, end]
    state.push("inline", "", 0).content = state.getLines(start, end, indent, False).strip()
    state.push("paragraph_close", "p", -1)
    state.line = end


def _ends_paragraph(state: StateBlock, line: int, end: int) -> bool:
    text = line_text(state, line)
    if not text.strip("=") or not text.strip("-"):  # Blank, or the underline of a heading.
        return True
    rules = state.md.block.ruler.getRules("paragraph")
    return state.sCount[line] >= 0 and any(rule(state, line, end, True) for rule in rules)


def _end_of_display(state: StateBlock, first: int, end: int) -> int:
    """The line that closes a formula left open on the first; else the first itself."""
    is_open = False
    for line in range(first, end):
        text = line_text(state, line)
        # No formula runs across code, a comment or a heading: a stray `$$` would swallow them.
        if is_open and (text.startswith(("<!--", "## ", "### ")) or "`" in text.partition("$$")[0]):
            break
        if is_open and text.startswith("\\["):
            break
        if is_open and not text and line_text(state, first).startswith("\\["):
            break
        for delimiter, _ in _DELIMITER.findall(text):
            is_open = {"$$": not is_open, "\\[": True, "\\]": False}.get(delimiter, is_open)
        if not is_open:
            return line
    return first


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip(" \t")

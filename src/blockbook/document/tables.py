"""The parser's rule for GitHub's tables. In the stock one, the bar of `$p(y|x)$` ends a cell."""

import re

from markdown_it.rules_block import StateBlock

from blockbook.document.dollars import formula_at, line_text
from blockbook.document.signs import any_sign

_RULER = re.compile(r"(?!- )(?=..)\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*\|?")
_SIGN = any_sign("|$`", r"\\.", r"\[\[[^\[\]]*+\]\]")
_CAPTION = re.compile(r"(?:Table)?: +(.+)")
_ALIGNMENTS = {":-": "left", "::": "center", "-:": "right"}
# Short rows are filled up, so a wide head over many of them would be costly.
_MOST_CELLS = 200_000


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end or not _RULER.fullmatch(ruler := line_text(state, start + 1)):
        return False
    head, columns = line_text(state, start), _cells(ruler)
    if "|" not in head or len(_cells(head)) != len(columns):
        return False
    if state.is_code_block(start) or not _is_inside(state, start + 1):
        return False
    if silent:
        return True
    outer, state.parentType = state.parentType, "table"
    rules = state.md.block.ruler.getRules("blockquote")
    rows, line = [_cells(head)], start + 2
    while line < min(end, start + _MOST_CELLS // len(columns)) and _is_inside(state, line):
        text = line_text(state, line)
        if not text or _CAPTION.match(text):
            break
        if text[0] != "|" and any(rule(state, line, end, True) for rule in rules):
            break
        rows.append(_cells(text))
        line += 1
    alignments = [_ALIGNMENTS.get(f"{it[0]}{it[-1]}") for it in columns]
    below = min(state.skipEmptyLines(line), end - 1)
    may_be_caption = below >= line and _is_inside(state, below)
    caption = _CAPTION.match(line_text(state, below)) if may_be_caption else None
    line = below + 1 if caption else line
    token = state.push("table", "table", 0)
    token.map, token.content = [start, line], caption[1] if caption else ""
    token.meta = {"rows": rows, "alignments": alignments}
    state.line, state.parentType = line, outer
    return True


def _is_inside(state: StateBlock, line: int) -> bool:
    return state.sCount[line] >= state.blkIndent and not state.is_code_block(line)


def _cells(row: str) -> list[str]:
    cells, cell, position, is_code = [], "", 0, False
    while sign := _SIGN.search(row, position):
        cell += row[position : sign.start()]
        if sign[0] in ("$", "\\(") and not is_code:
            sign = formula_at(row, sign.start(), len(row)) or sign
        if sign[0] == "|":
            cells.append(cell.strip(" \t"))
            cell, is_code = "", False
        else:
            cell += "|" if is_code and sign[0] == "\\|" else sign[0]
            is_code ^= sign[0] == "`"
        position = sign.end()
    if rest := (cell + row[position:]).strip(" \t"):
        cells.append(rest)
    return cells[row.startswith("|") :]

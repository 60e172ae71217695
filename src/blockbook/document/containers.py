"""The parser's rule for blocks that hold Markdown: `!!!`, `???`, `===`, `:::`, `///` and `%%`.

It only finds their lines. The stock plugins have no tabs, end a callout at two blank lines, and do
not nest `:::` fences of one length.
"""

import re

from markdown_it.rules_block import StateBlock

from blockbook.document.dollars import line_text

_INDENTED = re.compile(r"""(!!!|\?\?\?\+?) *([\w-].*)|(===[+!]{0,2}) +(".*")""")
_FENCED = re.compile(r"(:{3,}|/{3,}) *([{\w].*?) *:*|(%%)()")
_CODE_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")


def container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    if text[:1] not in "!?=:/%" or state.is_code_block(start):
        return False
    if not (opening := _INDENTED.fullmatch(text) or _FENCED.fullmatch(text)):
        return False
    if silent:
        return True
    marker, info = opening[1] or opening[3], opening[2] or opening[4]
    if opening.re is _FENCED:
        closing = _closing_line(state, marker, start, end)
        parts, state.line = [(start, info, closing or start + 1)], (closing or start) + 1
    else:
        parts = [(start, info, _end_of_indented(state, start, end))]
        # The tabs of a set are one block.
        while marker[0] == "=" and (line := state.skipEmptyLines(parts[-1][2])) < end:
            tab = _INDENTED.fullmatch(line_text(state, line))
            if not (
                tab and tab[3] and "!" not in tab[3] and state.sCount[line] == state.sCount[start]
            ):
                break
            parts.append((line, tab[4], _end_of_indented(state, line, end)))
        state.line = parts[-1][2]
    indent = state.sCount[start] + (4 if opening.re is _INDENTED else 0)
    token = state.push("container", "container", 0)
    token.markup, token.map = marker, [start, state.line]
    token.meta["is_closed"] = opening.re is _INDENTED or state.line > start + 1
    token.meta["parts"] = [
        (it, info, state.getLines(it + 1, last, indent, True)) for it, info, last in parts
    ]
    return True


def _end_of_indented(state: StateBlock, start: int, end: int) -> int:
    last = start
    for line in range(start + 1, end):
        if not state.isEmpty(line):
            if state.sCount[line] < state.sCount[start] + 2:
                break
            last = line
    return last + 1


def _closing_line(state: StateBlock, marker: str, start: int, end: int) -> int | None:
    """One pass pairs all the fences that follow, so that many unclosed ones cost no more."""
    known = state.env.setdefault("closings", {})
    if (start, end) not in known:
        opened, code = [start], ""
        for line in range(start + 1, end):
            text = line_text(state, line)
            if not opened or (text and state.sCount[line] < state.blkIndent):
                break
            if code or (marker != "%%" and (fence := _CODE_FENCE.match(text))):
                is_end = code and text.startswith(code) and not text.strip(code[0])
                code = "" if is_end else code or fence[0]  # type: ignore[index]
            elif text.startswith(marker[:3]) and not text.strip(marker[0]):
                known[opened.pop(), end] = line
            elif text.startswith(marker[:3]) and _FENCED.fullmatch(text):
                opened.append(line)
        known |= {(line, end): None for line in opened}
    closing: int | None = known[start, end]
    return closing

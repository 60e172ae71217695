"""The parser's rule for blocks that hold Markdown: `!!!`, `???`, `===`, `:::`, `///` and the like.

It only finds their lines. The stock plugins have no tabs, end a callout at two blank lines, and do
not nest `:::` fences of one length.
"""

import re

from markdown_it.rules_block import StateBlock

from blockbook.document.dollars import line_text, push_paragraph
from blockbook.document.html import BRACED_COMMENT, PERCENTS, may_have_braced_comment

_INDENTED = re.compile(r"""(!!!|\?\?\?\+?) *([\w-].*|".*")|(===[+!]{0,2}) +(".*")""")
_FENCED = re.compile(r"(:{3,}+|/{3,}+) *+([{\w].*)")
# MyST's exercises and solutions, and d2l's tabs, may run from one such line to another.
_GATE = re.compile(r"(`{3,}|:{3,}) *\{(exercise|solution)-(start|end)\}(.*)|:(begin|end)_tab:(.*)")
_CODE_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
# A little more than `BRACED_COMMENT` can match.
_LONGEST_COMMENT = 5100


def container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    if state.is_code_block(start):
        return False
    if not (opening := _INDENTED.fullmatch(text) or _FENCED.fullmatch(text)):
        return False
    if silent:
        return True
    marker, info = opening[1] or opening[3], (opening[2] or opening[4]).rstrip(": ")
    if opening.re is _FENCED:
        closing = _closing_line(state, marker, start, end)
        parts, state.line = [(start, info, closing or start + 1)], (closing or start) + 1
    else:
        parts = [(start, info, _end_of_indented(state, start, end))]
        # The tabs of a set are one block.
        while marker[0] == "=" and (line := state.skipEmptyLines(parts[-1][2])) < end:
            tab = _INDENTED.fullmatch(line_text(state, line))
            if not (tab and tab[3]) or "!" in tab[3] or state.sCount[line] != state.sCount[start]:
                break
            parts.append((line, tab[4], _end_of_indented(state, line, end)))
        state.line = parts[-1][2]
    indent = state.sCount[start]
    if opening.re is _INDENTED:
        indent = min(indent + 4, max(indent + 2, state.sCount[state.skipEmptyLines(start + 1)]))
    texts = [(it, info, state.getLines(it + 1, last, indent, True)) for it, info, last in parts]
    _push(state, marker, start, texts, is_closed=opening.re is _INDENTED or state.line > start + 1)
    return True


def gated(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """From `{solution-start}` to `{solution-end}`, or a run of `:begin_tab:` to `:end_tab:`."""
    if not (gate := _gate(state, start, end)):
        return False
    if silent:
        return True
    (opening, last), indent = gate, state.sCount[start]
    if fence := opening[1]:
        # The fence that ends its options is no part of its text.
        content = state.getLines(start + 1, last, indent, True)
        content = re.sub(rf"(?m)^ *{fence}+ *$", "", content, count=1)
        closing = min(state.skipEmptyLines(last + 1), end - 1)
        state.line = (closing if line_text(state, closing) == fence else last) + 1
        _push(state, fence, start, [(start, f"{{{opening[2]}}}{opening[4]}", content)])
        return True
    parts, line = [], start
    while gate and gate[0][5]:
        title, last = gate[0][6].strip(" `"), gate[1]
        parts.append((line, f'"{title}"', state.getLines(line + 1, last, indent, True)))
        state.line, line = last + 1, state.skipEmptyLines(last + 1)
        gate = _gate(state, line, end) if line < end else None
    _push(state, "===", start, parts)
    return True


def _gate(state: StateBlock, start: int, end: int) -> tuple[re.Match[str], int] | None:
    """The line that opens one, and the number of the line that closes it."""
    opening = _GATE.fullmatch(line_text(state, start))
    if not opening or "end" in (opening[3], opening[5]) or state.is_code_block(start):
        return None
    for line in range(start + 1, end):
        if (other := _GATE.fullmatch(line_text(state, line))) and other[2] == opening[2]:
            return (opening, line) if "end" in (other[3], other[5]) else None
    return None


def long_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that starts with `%%` is one paragraph with all up to the next, blank lines too."""
    if not line_text(state, start).startswith("%%"):
        return False

    def is_open(first: int, last: int) -> bool:
        text = state.src[state.bMarks[first] : state.eMarks[last]]
        return len(re.findall(PERCENTS, re.sub(r"`[^`\n]*`", "", text))) % 2 == 1

    # It may rather end a comment of the paragraph that it would interrupt.
    is_closing = state.line < start and is_open(state.line, start - 1)
    if is_closing or not is_open(start, start) or state.is_code_block(start):
        return False
    last = next((line for line in range(start + 1, end) if is_open(line, line)), None)
    if last is not None and not silent:
        push_paragraph(state, start, last + 1, 0)
    return last is not None


def long_braced_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The same for a line that starts with `{#`, `{>>` or `{% comment %}`."""
    if state.is_code_block(start):
        return False
    first = state.bMarks[start] + state.tShift[start]
    text = state.src[first : min(first + _LONGEST_COMMENT, state.eMarks[end - 1])]
    comment = may_have_braced_comment(text) and re.match(BRACED_COMMENT, text)
    if not (comment and (breaks := comment[0].count("\n"))):
        return False
    if not silent:
        push_paragraph(state, start, start + breaks + 1, 0)
    return True


def _push(
    state: StateBlock,
    marker: str,
    start: int,
    parts: list[tuple[int, str, str]],
    *,
    is_closed: bool = True,
) -> None:
    token = state.push("container", "container", 0)
    token.markup, token.map = marker, [start, state.line]
    token.meta = {"is_closed": is_closed, "parts": parts}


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
            if code == "<!--" or (not code and text.startswith("<!--")):
                code = "" if "-->" in text else "<!--"
            elif code or (fence := _CODE_FENCE.match(text)):
                is_end = code and text.startswith(code) and not text.strip(code[0])
                code = "" if is_end else code or fence[0]  # type: ignore[index]
            elif text.startswith(marker[:3]) and not text.strip(marker[0]):
                known[opened.pop(), end] = line
            elif text.startswith(marker[:3]) and _FENCED.fullmatch(text):
                opened.append(line)
        known |= {(line, end): None for line in opened}
    closing: int | None = known[start, end]
    return closing

"""The marks on checked numbers, and the panel that each mark opens."""

import re
from collections import defaultdict
from collections.abc import Reversible, Sequence
from html import escape
from typing import Any

from blockbook.compute.claims import observe
from blockbook.format.attachments import PlacedClaim
from blockbook.format.lesson import Lesson
from blockbook.format.model import HEADING_TYPES, Block
from blockbook.markup import maths
from blockbook.markup.prose import parse
from blockbook.markup.text import html_text
from blockbook.render.context import Context
from blockbook.render.finishing import Finisher
from blockbook.render.punctuation import BUTTON, FORMULA, keep_punctuation

# Reserved characters that pass through the Markdown parser as ordinary text.
_OPEN, _CLOSE, _TICK = "\ufdd4", "\ufdd5", "\ufdd6"
_MARKS = dict.fromkeys(map(ord, (_OPEN, _CLOSE, _TICK)))
_OPENER = re.compile(f"[{_OPEN}{_TICK}]")
_REST_OF_CLAUSE = re.compile(r"(?<![，。；：、？！])[\w ]{1,40}(?=[，。；：、？！])")
# No button may stand in these.
_CLOSED = re.compile(r"<(a|code|summary)\b.*?</\1>|<[^<>]*>", re.S)


def marked_html(finisher: Finisher, lesson: Lesson, block: Block, claims: list[PlacedClaim]) -> str:
    plain = lesson.prose(block.content).html
    marks = _marks(block.content, claims)
    html = lesson.prose(_with_marks(block.content, marks)).html
    html = _CLOSED.sub(lambda closed: closed[0].translate(_MARKS), html)
    is_harmless = html.translate(_MARKS).replace("\n", "") == plain.replace("\n", "")
    if not is_harmless or html.count(_OPEN) != html.count(_CLOSE) or block.type in HEADING_TYPES:
        html = plain
    html = finisher.finish(html)
    if _OPEN not in html and _TICK not in html:
        html = f"{html[:-4]}{_TICK}</p>" if html.endswith("</p>") else html + _TICK
    rows = [own for (_, sign), own in marks.items() if sign != _CLOSE]
    return _as_buttons(finisher.context, block, html, rows) + panel(finisher, block, claims)


def marked_figure(finisher: Finisher, block: Block, claims: list[PlacedClaim]) -> str:
    return _as_buttons(finisher.context, block, _TICK) + panel(finisher, block, claims)


def panel(finisher: Finisher, block: Block, claims: list[PlacedClaim]) -> str:
    course = finisher.context.course
    rows = [claim_row(finisher.context, placed) for placed in claims]
    runs = dict.fromkeys(run for placed in claims for run in placed.claim.runs)
    functions = dict.fromkeys(course.runs[run].function for run in runs)
    definitions = [course.code.definition(function) for function in functions]
    return finisher.context.template(
        "claim_panel.html",
        finisher.origin,
        id=_panel_id(block),
        rows=rows,
        runs=runs,
        definitions=definitions,
    )


def claim_row(context: Context, placed: PlacedClaim) -> dict[str, Any]:
    """A claim with the values that it names. The build has stopped if any of them differs."""
    return {
        "quote": _readable(placed),
        "observed": observe(placed, context.computed),
        "is_rounded": placed.claim.rounded,
    }


def _readable(placed: PlacedClaim) -> str:
    """The quote as HTML with no markup but maths, widened so that it cuts no formula in two."""
    content = placed.place.block.content
    start, end = _widened((placed.end - len(placed.text), placed.end), _unsplittable(content))
    quote = content[start:end] if end - start < 300 else placed.text
    # The mark keeps a quote that starts like a list or a heading from being read as one.
    pieces = FORMULA.split(parse(f"{_OPEN}{quote}").html)
    pieces[::2] = [escape(html_text(it).translate(_MARKS).replace("**", "")) for it in pieces[::2]]
    return " ".join(pieces).strip()


def _marks(content: str, claims: list[PlacedClaim]) -> dict[tuple[int, str], list[int]]:
    """Each mark's position and sign, in the text's order, with the claims that it stands for.

    A number in a formula or in code marks the whole of it; a statement gets a tick, at the end
    of its clause.
    """
    wholes = _unsplittable(content)
    marks: dict[tuple[int, str], list[int]] = defaultdict(list)
    for row, placed in enumerate(claims):
        if not placed.numbers:
            end = _widened((placed.end, placed.end), wholes)[1]
            rest = _REST_OF_CLAUSE.match(content, end)
            marks[rest.end() if rest else end, _TICK].append(row)
        for number in placed.numbers:
            start, end = _widened((number.start, number.end), wholes)
            is_block = content.startswith("$$", start) or "\n" in content[start:end]
            for mark in [(end, _TICK)] if is_block else [(start, _OPEN), (end, _CLOSE)]:
                marks[mark].append(row)
    return {it: marks[it] for it in sorted(marks, key=lambda it: (it[0], it[1] == _OPEN, it[1]))}


def _with_marks(content: str, marks: Reversible[tuple[int, str]]) -> str:
    for position, mark in reversed(marks):
        content = content[:position] + mark + content[position:]
    return content


def _unsplittable(content: str) -> list[tuple[int, int]]:
    return [match.span() for match in maths.spans(content)]


def _widened(span: tuple[int, int], wholes: list[tuple[int, int]]) -> tuple[int, int]:
    start, end = span
    for first, last in wholes:
        start = first if first < start < last else start
        end = last if first < end < last else end
    return start, end


def _panel_id(block: Block) -> str:
    return f"{block.id}~~claims"


def _as_buttons(context: Context, block: Block, html: str, rows: Sequence[list[int]] = ()) -> str:
    """`rows` are the panel's rows for each mark; they are left out if a mark was dropped."""
    label = escape(context.words["checked"])
    opens = f'popovertarget="{escape(_panel_id(block))}" title="{label}"'
    waiting = iter(rows if len(rows) == len(_OPENER.findall(html)) else ())

    def button(mark: re.Match[str]) -> str:
        own = f'{opens} data-rows="{" ".join(map(str, dict.fromkeys(next(waiting, ()))))}"'
        if mark[0] == _OPEN:
            return f'<button class="bb-claim" {own}>'
        return f'<button class="bb-claim bb-tick" {own} aria-label="{label}"></button>'

    return keep_punctuation(_OPENER.sub(button, html).replace(_CLOSE, "</button>"), BUTTON)

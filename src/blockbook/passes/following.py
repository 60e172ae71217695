"""Letting the checked numbers of a figure's section follow its controls."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from blockbook.checks.claims import PlacedClaim
from blockbook.compute.claims import Observation, filled_text, holds, observe
from blockbook.compute.engine import Computed
from blockbook.compute.values import UnfitValueError, is_number
from blockbook.document import latex as tex
from blockbook.document.answers import is_answer
from blockbook.document.claims import filling_for
from blockbook.document.nodes import Callout, Element, Leaf, Listing, Math, Node, Parent, Text
from blockbook.document.tree import find, plain_text, rewrite
from blockbook.format.controls import runs_behind
from blockbook.format.lesson import Lesson
from blockbook.format.rewriting import as_operand, written_like
from blockbook.passes.claims import identity
from blockbook.passes.nodes import ComputedFigure, Mark, Section, TextAtSetting, map_sections

_NO_VALUE = "—"


class Follower(NamedTuple):
    claim: PlacedClaim
    # Its place among the claims of its block.
    row: int
    # False if its run is made from one that the controls set, but the figure does not draw it.
    is_recomputed: bool
    # What the code gives at the setting that is written.
    written: list[Observation]


def followers(
    tree: Parent, figure: ComputedFigure, claims: list[PlacedClaim], lesson: Lesson, done: Computed
) -> Iterator[Follower]:
    blocks, swept = blocks_around(tree, figure), done.plan.sweeps[figure.name].keys()
    rows: dict[str, int] = defaultdict(int)
    for placed in claims:
        row, rows[placed.block.id] = rows[placed.block.id], rows[placed.block.id] + 1
        if placed.block.id not in blocks or _is_in_exercise(placed, lesson):
            continue
        if any(is_left_behind(run, figure, done) for run in placed.runs):
            yield Follower(placed, row, False, [])
        elif swept & set(placed.runs):
            yield Follower(placed, row, True, observe(placed, done))


def is_left_behind(run: str, figure: ComputedFigure, done: Computed) -> bool:
    """Whether it is made from a run that the controls set, but is not computed at each setting."""
    runs, swept = done.plan.course.runs, done.plan.sweeps[figure.name].keys()
    return run in runs and run not in swept and not swept.isdisjoint(runs_behind(runs[run], runs))


def blocks_around(tree: Parent, figure: ComputedFigure) -> set[str]:
    """From the heading above the figure to the next one of its rank, less the questions."""
    blocks: set[str] = set()
    level, has_passed = 6, False
    for node in tree.children:
        if heading := isinstance(node, Section) and node.heading:
            if has_passed and heading.level <= max(level, 2):
                break
            if not has_passed:
                blocks, level = set(), heading.level
        if isinstance(node, Section):
            blocks.add(node.id)
        has_passed = has_passed or figure in find(Parent([node]), ComputedFigure)
    return blocks - {*_plain_questions(tree)}


def _plain_questions(tree: Parent) -> Iterator[str]:
    """A paragraph that an answer follows is an exercise, though it has no box."""
    for asking, answering in pairwise(it for it in tree.children if isinstance(it, Section)):
        first = next((it for it in answering.children if isinstance(it, Parent)), None)
        if isinstance(first, Callout) and is_answer(first) and not asking.figures:
            yield asking.id


def exercises_in(tree: Parent) -> list[Element]:
    """An exercise states its own conditions, and its answer is for those."""
    return [
        it
        for it in find(tree, Element)
        if it.tag == "details" or (isinstance(it, Callout) and it.kind in ("exercise", "answer"))
    ]


def _is_in_exercise(placed: PlacedClaim, lesson: Lesson) -> bool:
    boxes = exercises_in(lesson.prose(placed.block.shown_text))
    return any(identity(placed.places[0][0]) in map(identity, find(it, Leaf)) for it in boxes)


def with_slots(tree: Parent, following: list[Follower]) -> Parent:
    """Puts each number, or else the formula that holds it, in an element that a script can find."""
    by_block: dict[str, list[Follower]] = defaultdict(list)
    for it in following:
        if it.is_recomputed and not it.claim.is_statement:
            by_block[it.claim.block.id].append(it)

    def slotted(section: Section) -> Section:
        own = {it.row: it.claim for it in by_block.get(section.id, ())}
        leaves = {identity(place[0]) for claim in own.values() for place in claim.places}
        in_text = {
            row: [it for it in claim.places if isinstance(it[0], Text)]
            for row, claim in own.items()
        }

        def slot(node: Leaf | Mark) -> list[Node]:
            if isinstance(node, Leaf):
                is_claimed = identity(node) in leaves
                return [_slot(node, _slot_name(section.id, node)) if is_claimed else node]
            places = [in_text[row] for row in node.rows if in_text.get(row)]
            if not (places and node.children and isinstance(node.children[0], Text)):
                return [node]
            # The mark uses up the next place of each claim that shares it.
            used = [it.pop(0) for it in places]
            leaf, start, _ = used[0]
            name = _slot_name(section.id, leaf, start)
            return [replace(node, children=[_slot(node.children[0], name)])]

        return rewrite(section, (Leaf, Mark), slot) if own else section

    return map_sections(tree, slotted)


def _slot(leaf: Node, name: str) -> Element:
    return Element([leaf], "div" if isinstance(leaf, Listing) else "span", {"data-slot": name})


def _slot_name(block: str, leaf: Leaf, offset: int | None = None) -> str:
    return f"{block}~{leaf.start}" + ("" if offset is None else f"+{offset}")


def text_at(
    following: list[Follower], slots: dict[str, Node], lesson: Lesson, computed: Computed
) -> TextAtSetting:
    """`computed` has one setting's results, and `slots` what each slot holds as it is written."""
    text = TextAtSetting({}, [], [])
    edits: dict[tuple[str, Leaf], dict[tuple[int, int], str]] = defaultdict(dict)
    for placed, row, is_recomputed, written in following:
        block = placed.block.id
        if not is_recomputed:
            text.unchecked.append((block, row))
            continue
        try:
            observed = observe(placed, computed)
        except UnfitValueError:  # At this setting a list is shorter, say.
            observed = [replace(it, values=[None]) for it in written]
        if placed.is_statement:
            if not all(holds(placed, it) for it in observed):
                text.untrue.append((block, row, plain_text(placed.quote)))
            continue
        before, after = (_texts(placed, written, it) for it in (written, observed))
        for (leaf, start, end), old, new in zip(placed.places, before, after, strict=True):
            if new == old:
                continue
            is_whole = end - start >= len(old)  # Not if it runs on past its leaf, as in `$5$%`.
            if is_whole and (name := _slot_name(block, leaf, start)) in slots:
                text.slots[name] = Text(new)
            elif is_whole and _slot_name(block, leaf) in slots:
                edits[block, leaf][start, end] = new
            elif (block, row) not in text.unchecked:
                text.unchecked.append((block, row))
    for (block, leaf), spans in edits.items():
        name = _slot_name(block, leaf)
        edited = _edited(leaf, spans, lesson.plain(lesson.by_id[block].shown_text), lesson)
        text.slots[name] = _numbered_like(slots[name], leaf, edited)
    return text


def _texts(placed: PlacedClaim, written: list[Observation], now: list[Observation]) -> list[str]:
    """One for each of the claim's places. Seeds that no longer agree give a range."""
    if placed.inline and placed.is_filled:
        if not all(is_number(value) for it in now for value in it.values):
            return [_NO_VALUE]
        return [filling_for(placed.inline, filled_text(placed.inline, now))]
    texts = []
    for number, (leaf, _, _), was, seen in zip(
        placed.numbers, placed.places, written, now, strict=True
    ):
        if not all(map(is_number, seen.values)):
            texts.append(_NO_VALUE)
            continue
        ends = (
            written_like(number, was.values[0], it, rounded=placed.is_rounded)
            for it in sorted({min(seen.values), max(seen.values)})
        )
        text = "–".join(dict.fromkeys(ends))
        is_typeset = isinstance(leaf, Text) and text != number.text
        texts.append(text.replace("-", "−") if is_typeset else text)
    return texts


def _edited(leaf: Leaf, spans: dict[tuple[int, int], str], markdown: str, lesson: Lesson) -> Node:
    """A formula is edited in its block's Markdown, since only the parser knows how it is quoted."""
    text = leaf.text if isinstance(leaf, Text) else markdown[leaf.start : leaf.end]
    for (start, end), new in sorted(spans.items(), reverse=True):
        before, after = text[:start], text[end:]
        if isinstance(leaf, Math):
            new = as_operand(new, before, after).replace("≈", "{\\approx}")
            new = re.sub(f"[–{_NO_VALUE}]", r"\\text{\g<0>}", new)
        text = before + new + after
    if isinstance(leaf, Text):
        return Text(text)
    edited = lesson.prose(markdown[: leaf.start] + text + markdown[leaf.end :])
    return next((it for it in find(edited, type(leaf)) if it.start == leaf.start), Text(_NO_VALUE))


def _numbered_like(shown: Node, written: Node, edited: Node) -> Node:
    """An equation keeps the numbers that the lesson has given it."""
    if not (isinstance(shown, Math) and isinstance(written, Math) and isinstance(edited, Math)):
        return edited

    def numbered(formula: Math, first: str) -> str:
        return tex.numbered(formula.latex, formula.label, map(str, count(int(first))).__next__)[0]

    candidates = re.findall(r"\d{1,6}", shown.latex) if shown.latex != written.latex else ()
    first = next((it for it in candidates if numbered(written, it) == shown.latex), None)
    return replace(edited, latex=numbered(edited, first)) if first else edited

"""What lets a student try an exercise before unfolding its answer.

The pass adds no kind of node, so every writer can show what it makes: choices become a lettered
list, and the answer names the right letters. What scripts/checking.js judges by is in `data-check`.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from blockbook.checks.claims import PlacedClaim, inline_claims
from blockbook.compute.claims import observe
from blockbook.compute.engine import Computed
from blockbook.compute.values import mean_of
from blockbook.document.answers import answer_around, is_answer
from blockbook.document.choices import box_of, choice_lists, items_of, right_choices
from blockbook.document.nodes import Callout, Element, Node, Number, Paragraph, Parent, Title
from blockbook.document.tree import find, plain_text, rewrite
from blockbook.format import numbers
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import content_hash
from blockbook.format.values import formatted, read_claim
from blockbook.passes.nodes import Section, map_sections

# Far above what a browser's arithmetic loses, and far below a typed digit.
_SLACK = 1e-12
_SIGNS = ".answer", "[x]", "[X]"


def add_self_checks(tree: Parent, lesson: Lesson, lookup: Lookup, computed: Computed) -> Parent:
    if not any(sign in it.content for it in lesson.blocks for sign in _SIGNS):
        return tree
    is_judged = lookup.project.is_preview or not lesson.hides_answers
    sections = [it for it in tree.children if isinstance(it, Section)]
    # For a list of choices or an answer, what it is judged by; for a callout, the letters to name.
    checks: dict[Node, dict[str, Any]] = {}
    keys: dict[Node, list[str]] = defaultdict(list)
    for section, following, question in _questions(sections):
        callouts = find(Parent([section, *following]), Callout)
        for exercise in (it for it in find(section, Callout) if it.kind == "exercise"):
            for listed in choice_lists(exercise):
                right = right_choices(listed)
                checks[listed] = _named({"right": right}, section, _asked(exercise))
                keys[_answer_to(exercise, callouts)].append(", ".join(map(_letter, right)))
        for answer, marked in _marked_answers(section, lesson, lookup).items():
            fields = [field for it in marked for field in _fields(it, computed)]
            checks[answer] = _named({"fields": fields}, section, question)

    def changed(node: Node) -> Node:
        if not isinstance(node, Parent):
            return node
        done = replace(node, children=[*map(changed, node.children)])
        if isinstance(done, Element) and "right" in checks.get(node, ()):
            done = _lettered(done)
        if isinstance(done, Element) and is_judged and node in checks:
            check = json.dumps(checks[node], ensure_ascii=False)
            done = replace(done, attributes=done.attributes | {"data-check": check})
        if isinstance(done, Callout) and is_judged and node in keys:
            done = _with_key(done, "; ".join(keys[node]))
        return done

    return map_sections(tree, changed)


def self_check_ids(tree: Parent) -> list[str]:
    checks = (it.attributes.get("data-check") for it in find(tree, Element))
    return [json.loads(it)["id"] for it in checks if it]


def _questions(sections: list[Section]) -> Iterator[tuple[Section, list[Section], str]]:
    """Each block, the next one, and the text since the last heading, answer or exercise began."""
    question = ""
    for at, section in enumerate(sections):
        callouts = find(section, Callout)
        if section.heading or any(it.kind == "exercise" for it in callouts):
            question = ""
        question += "" if section.heading else _asked(section)
        yield section, sections[at + 1 : at + 2], question
        if any(map(is_answer, callouts)):
            question = ""


def _asked(node: Parent) -> str:
    return plain_text(rewrite(node, Callout, lambda it: [] if is_answer(it) else [it]))


def _named(check: dict[str, Any], section: Section, question: str) -> dict[str, Any]:
    """A browser keeps the ids of those solved, so another question or result needs another id."""
    results = check.get("right") or [it["shown"] for it in check["fields"]]
    return {"id": f"{section.id}~{content_hash(f'{question}{results}')[:8]}"} | check


def _answer_to(exercise: Callout, callouts: list[Callout]) -> Callout:
    """The exercise itself, if no answer comes before the next exercise."""
    later = callouts[callouts.index(exercise) + 1 :]
    found = next((it for it in later if it.kind == "exercise" or is_answer(it)), exercise)
    return found if is_answer(found) else exercise


def _letter(index: int) -> str:
    """As browsers count: Z, AA, AB."""
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _lettered(listed: Element) -> Element:
    def without_tick(item: Element) -> Element:
        return Element([it for it in item.children if it is not box_of(item)], "li")

    items: list[Node] = [*map(without_tick, items_of(listed))]
    return Element(items, "ol", {"class": "bb-options", "type": "A"})


def _with_key(callout: Callout, letters: str) -> Callout:
    """A `Number` is shown but has no plain text, so search does not give the key away."""
    key = Paragraph([Number("right_choice", letters)], "p")
    if not is_answer(callout):
        answer = Callout([Title([], "summary"), key], "details", {}, "answer")
        return replace(callout, children=[*callout.children, answer])
    at = 1 if callout.children and isinstance(callout.children[0], Title) else 0
    return replace(callout, children=[*callout.children[:at], key, *callout.children[at:]])


def _marked_answers(
    section: Section, lesson: Lesson, lookup: Lookup
) -> dict[Callout, list[PlacedClaim]]:
    found: dict[Callout, list[PlacedClaim]] = defaultdict(list)
    block = lesson.by_id[section.id]
    for placed in inline_claims(lesson, block, lookup) if ".answer" in block.content else ():
        if isinstance(placed, PlacedClaim) and placed.inline:
            answer = answer_around(placed.inline, section)
            if answer and read_claim(placed.inline).is_answer:
                found[answer].append(placed)
    return found


def _fields(placed: PlacedClaim, computed: Computed) -> Iterator[dict[str, Any]]:
    assert placed.inline
    given = read_claim(placed.inline)
    values = [mean_of(it.values) for it in observe(placed, computed)] if placed.names else []
    filled = (formatted(it, given.format) for it in values)
    shown = placed.numbers or [*map(numbers.whole_number, filled)]
    labels = given.label.split(",") if len(shown) > 1 else [given.label]
    for at, number in enumerate(shown):
        label = labels[at].strip() if at < len(labels) else ""
        yield {"label": label} | _field(number, values[at] if values else None)


def _field(number: numbers.Number, value: float | None) -> dict[str, Any]:
    """A try is right if it lies strictly between "low" and "high"."""
    shown, is_percent = float(number.value), number.text.endswith(("%", "％"))
    step = _precision(number, value)
    centres = [shown, value] if step and value is not None else [shown]
    margin = float(step) / 2 * (1 - 1e-9) or _SLACK * abs(shown) or _SLACK
    decimals = round(-math.log10(step * 100 if is_percent else step)) if step else 0
    return {
        "shown": shown,
        "low": min(centres) - margin,
        "high": max(centres) + margin,
        "isPercent": is_percent,
        "decimals": max(decimals, 0),
    }


def _precision(number: numbers.Number, value: float | None) -> Fraction:
    """What 1 in the last digit of a try is worth, or 0 where the result is exact."""
    if not number.step:
        # 1/3 cannot be typed as a decimal, so three significant digits do.
        is_short = (number.value * 10**6).denominator == 1
        digit = 0 if is_short else math.floor(math.log10(abs(number.value)))
        return Fraction(0) if is_short else Fraction(10) ** (digit - 2)
    if value is None:
        return number.step if "." in number.text else Fraction(0)
    return Fraction(0) if number.agrees_with(value, rounded=False) else number.step

"""Holding the numbers and statements in the text to the values that the code computed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from blockbook.checks.claims import PlacedClaim, place_claims
from blockbook.compute.engine import Computed
from blockbook.compute.inputs import Want
from blockbook.compute.values import (
    UnfitValueError,
    is_number,
    items_of,
    mean_of,
    values_of,
    want_for,
)
from blockbook.document.nodes import InlineClaim
from blockbook.findings import CourseError, Finding, show
from blockbook.format.cells import program_of
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.numbers import Number
from blockbook.format.values import formatted, read_claim


@dataclass(frozen=True)
class Observation:
    """One value that a claim names."""

    path: str
    # None for a statement, whose value must be true, and for a number that the build fills in.
    written: Number | None
    # One for each seed.
    values: list[Any]

    @property
    def shown(self) -> str:
        """With the digits that tell why a claim fails."""
        return _listed(self.values, 8)

    @cached_property
    def for_readers(self) -> str:
        """Without float32's noise, but with every digit that the text has."""
        it = self.written
        if it and it.value == 0 and not self.is_rounded:
            return "0"
        return _listed(
            self.values, max(6, len(str(abs(it.value) // it.step)) if it and it.step else 0)
        )

    @cached_property
    def is_rounded(self) -> bool:
        it = self.written
        return bool(it and not all(it.agrees_with(value, rounded=False) for value in self.values))


def _listed(values: list[Any], digits: int) -> str:
    texts = (f"{it:.{digits}g}" if isinstance(it, float) else json.dumps(it) for it in values)
    return ", ".join(dict.fromkeys(texts))


def claim_wants(lesson: Lesson, lookup: Lookup, claims: list[PlacedClaim]) -> Iterator[Want]:
    if program := program_of(lesson, lookup.project):
        yield Want("cells", lesson.scope, program.blames[0], program)
    for placed in claims:
        for name in placed.runs:
            yield want_for(name, lesson.finding("compute", placed.block, (), "", ""))


def observe(placed: PlacedClaim, computed: Computed) -> list[Observation]:
    named = [(name, values_of(name, computed, placed.variables.get(name))) for name in placed.names]
    if placed.is_statement:
        return [Observation(name, None, values) for name, values in named]
    items = [item for name, values in named for item in items_of(name, values)]
    if not items or (placed.numbers and len(items) != len(placed.numbers)):
        names, count = ", ".join(placed.names), len(placed.numbers) or "some"
        message = f"the text {show(placed.text)} needs {count} values, but {names} has {len(items)}"
        mend = "Name one value for each number, or a list of as many."
        if grouped := next((it.text for it in placed.numbers if "," in it.text), None):
            mend += f" {show(grouped)} is one number: in a list, put a space after each comma."
        raise UnfitValueError(message, mend)
    written: list[Number | None] = [*placed.numbers] or [None for _ in items]
    return [
        Observation(name, it, values) for (name, values), it in zip(items, written, strict=True)
    ]


def check_claim(lesson: Lesson, placed: PlacedClaim, computed: Computed) -> Iterator[Finding]:
    try:
        observations = observe(placed, computed)
    except UnfitValueError as error:
        yield replace(placed.blame, code="claim-value", message=error.message, mend=error.mend)
        return
    yield from (disagreement(lesson, placed, it) for it in observations if not holds(placed, it))


def holds(placed: PlacedClaim, seen: Observation) -> bool:
    if placed.is_statement:
        return all(it is True for it in seen.values)
    return all(
        is_number(it)
        and (not seen.written or seen.written.agrees_with(it, rounded=placed.is_rounded))
        for it in seen.values
    )


def disagreement(lesson: Lesson, placed: PlacedClaim, seen: Observation) -> Finding:
    said = "is claimed to be true" if placed.is_statement else "needs a number"
    said = f"has {seen.written.text}" if seen.written else said
    given = f"{seen.shown[:200]} ({seen.path})"
    message = f"the text {show(placed.text)} {said}, but the code gives {given}"
    mend = "Correct the text or the code."
    if seen.written and lesson.source:
        mend = "Correct the code or, if it is right, run `blockbook accept`."
    if not placed.inline:
        mend = f"Correct the text or the code, or the claim in {placed.blame.file.name}."
    return lesson.finding("claim-value", placed.block, ("content",), message, mend)


def filled_text(claim: InlineClaim, observed: list[Observation]) -> str:
    return ", ".join(formatted(mean_of(it.values), read_claim(claim).format) for it in observed)


def fill_claims(
    lesson: Lesson, claims: list[PlacedClaim], lookup: Lookup, computed: Computed
) -> list[PlacedClaim]:
    """Gives the lesson the numbers for its empty brackets. Returns the claims in that new text."""
    fills: dict[str | tuple[str, int], str] = {}
    for it in claims:
        if it.inline and it.is_filled:
            place = it.block.shown_text, it.inline.opening
            text = filled_text(it.inline, observe(it, computed))
            if fills.setdefault(place, text) != text:  # Equal texts are parsed once.
                message = "an earlier block has the very same words, and another value to fill in"
                mend = "Reword one of the two, or write the numbers out."
                raise CourseError(replace(it.blame, code="claim-value", message=message, mend=mend))
            fills[it.inline.attributes] = text
    if not fills:
        return claims
    lesson.fill(fills)
    return [it for it in place_claims(lesson, lookup) if isinstance(it, PlacedClaim)]

"""Holding the numbers and statements in the text to the values that the code computed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from blockbook.checks.claims import PlacedClaim
from blockbook.compute.engine import Computed
from blockbook.findings import Finding, show
from blockbook.format.lesson import Lesson
from blockbook.format.numbers import Number


@dataclass(frozen=True)
class Observation:
    """One value that a claim names."""

    path: str
    # None for a statement, whose value must be true.
    written: Number | None
    # One for each seed.
    values: list[Any]

    @property
    def shown(self) -> str:
        texts = (f"{it:.8g}" if isinstance(it, float) else json.dumps(it) for it in self.values)
        return ", ".join(dict.fromkeys(texts))


class _NoSuchValueError(Exception):
    pass


def observe(placed: PlacedClaim, computed: Computed) -> list[Observation]:
    written: list[Number | None] = [*placed.numbers] or [None for _ in placed.claim.value]
    return [
        Observation(path, number, _look_up(path, computed))
        for path, number in zip(placed.claim.value, written, strict=True)
    ]


def check_claim(lesson: Lesson, placed: PlacedClaim, computed: Computed) -> Iterator[Finding]:
    block = placed.block
    try:
        observations = observe(placed, computed)
    except _NoSuchValueError as error:
        mend = "Name a value in the run's result; `blockbook run NAME` writes it out."
        yield Finding(
            "claim-value", placed.file, str(error), mend, (*placed.pointer, "value"), block.id
        )
        return
    for seen in observations:
        if all(_holds(seen.written, value, placed.claim.rounded) for value in seen.values):
            continue
        said = f"has {seen.written.text}" if seen.written else "is claimed to be true"
        given = f"{seen.shown[:200]} ({seen.path})"
        message = f"the text {show(placed.text)} {said}, but the code gives {given}"
        mend = f"Correct the text or the code, or the claim in {placed.file.name}."
        yield lesson.finding("claim-value", block, ("content",), message, mend)


def _holds(written: Number | None, value: Any, rounded: bool) -> bool:
    if written is None:
        return value is True
    return type(value) in (int, float) and written.agrees_with(value, rounded=rounded)


def _look_up(path: str, computed: Computed) -> list[Any]:
    run, *steps = path.split(".")
    values = [computed.results[job].value for job in computed.plan.runs[run].jobs]
    for step in steps:
        try:
            values = [it[int(step)] if isinstance(it, list) else it[step] for it in values]
        except (LookupError, TypeError, ValueError):
            there = list(values[0]) if isinstance(values[0], dict) else values[0]
            raise _NoSuchValueError(f"{path} has no {show(step)} in {show(there, 200)}") from None
    return values

"""The order of chapters, units and lessons."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from blockbook.format.lesson import Lesson

_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


@dataclass(eq=False)
class Unit:
    id: str
    title: str
    lessons: list[Lesson]


@dataclass(eq=False)
class Chapter:
    id: str
    title: str
    units: list[Unit]

    @cached_property
    def lessons(self) -> list[Lesson]:
        return [lesson for unit in self.units for lesson in unit.lessons]


def arrange(lessons: list[Lesson], order: list[str]) -> list[Chapter]:
    """Chapters go by number. Within one, listed lessons lead and the rest follow by scope."""
    rank = {scope: index for index, scope in reversed(list(enumerate(order)))}
    chapters: dict[str, Chapter] = {}
    units: dict[tuple[str, str], Unit] = {}
    for lesson in sorted(
        lessons, key=lambda it: (rank.get(it.scope, len(order)), _natural(it.scope))
    ):
        heading, unit = lesson.chapter, lesson.unit
        if heading.id not in chapters:
            chapters[heading.id] = Chapter(heading.id, heading.title, [])
        key = (heading.id, unit.id)
        if key not in units:
            units[key] = Unit(unit.id, unit.title, [])
            chapters[heading.id].units.append(units[key])
        units[key].lessons.append(lesson)
    return sorted(chapters.values(), key=lambda chapter: _chapter_number(chapter.id))


def _natural(text: str) -> list[str]:
    """A key by which lesson-2 comes before lesson-10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", text)]


def _chapter_number(chapter_id: str) -> float:
    """Chapters without a number come last, in the order of their lessons."""
    if re.fullmatch(r"[0-9]{1,9}", chapter_id):
        return int(chapter_id)
    if not re.fullmatch(r"[IVXLCDM]+", chapter_id):
        return float("inf")
    values = [*(_ROMAN[letter] for letter in chapter_id), 0]
    return sum(-value if value < following else value for value, following in pairwise(values))

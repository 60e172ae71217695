"""Rules on names that must mean one thing in the whole course."""

import unicodedata
from collections.abc import Iterator

from blockbook.findings import Finding, show
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson


def check_uniqueness(course: Course) -> Iterator[Finding]:
    yield from _scopes(course)
    if len(course.ids.live) < sum(len(lesson.summary.ids) for lesson in course.lessons):
        yield from _repeated_ids(course)
    yield from _titles(course)


def _scopes(course: Course) -> Iterator[Finding]:
    scopes: dict[str, Lesson] = {}
    for lesson in course.lessons:
        # Names that differ only in case or normal form are one file on Windows and macOS.
        first = scopes.setdefault(unicodedata.normalize("NFC", lesson.scope).casefold(), lesson)
        if first is not lesson:
            message = f"{first.path.name} has the scope {show(first.scope)} too"
            mend = "Remove one file; take in a new export with `blockbook import`."
            yield lesson.finding("duplicate-scope", lesson.blocks[0], ("scope",), message, mend)


def _repeated_ids(course: Course) -> Iterator[Finding]:
    holders: dict[str, Lesson] = {}
    for lesson in course.lessons:
        for index, block in lesson.entries:
            if block.id in holders:
                message = f"a block in {holders[block.id].path.name} already has this id"
                mend = "Remove the copy, or import it from a draft without its id comment."
                pointer = ("blocks", index, "id")
                yield Finding("duplicate-id", lesson.path, message, mend, pointer, block.id)
            holders.setdefault(block.id, lesson)


def _titles(course: Course) -> Iterator[Finding]:
    titles: dict[tuple[str, str], tuple[str, Lesson]] = {}
    for lesson in course.lessons:
        for named in lesson.summary.memberships:
            title, first = titles.setdefault((named.kind, named.id), (named.title, lesson))
            if title != named.title:
                message = (
                    f"{named.kind} {show(named.id)} is {show(named.title)} here, "
                    f"and {show(title)} in {first.path.name}"
                )
                mend = f"Give it one title, or give this {named.kind} another id."
                block = lesson.by_id[named.block]
                yield lesson.finding("title-conflict", block, (named.kind, "title"), message, mend)

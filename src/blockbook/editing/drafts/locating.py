"""Moving findings from a lesson's JSON to the line of its source that the author has to mend."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from blockbook.digests import digest_of
from blockbook.findings import CourseError, Finding
from blockbook.format.course import Course
from blockbook.format.files import read_bytes
from blockbook.format.lesson import Lesson

if TYPE_CHECKING:
    from blockbook.editing.drafts.model import Draft


def in_sources(course: Course, findings: Iterable[Finding]) -> list[Finding]:
    lessons = {it.path: it for it in course.lessons if it.source}

    @cache
    def source_of(lesson: Lesson) -> "tuple[str, Callable[[], Draft | None]]":
        try:
            data = read_bytes(course.source_file(lesson))
        except CourseError:
            return "", lambda: None
        return digest_of(data), cache(partial(_draft_of, course, lesson, data))

    def located(finding: Finding) -> Finding:
        if finding.file not in lessons or finding.pointer[:1] not in (("blocks",), ("source",)):
            return finding
        digest, draft = source_of(lesson := lessons[finding.file])
        question = ascii((finding, digest, lesson.digest)).encode()
        return course.memo.answer(
            question, lambda: in_draft(finding, it) if (it := draft()) else finding
        )

    return [*map(located, findings)]


@contextmanager
def errors_in_sources(course: Course) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise CourseError(*in_sources(course, error.findings)) from None


def _draft_of(course: Course, lesson: Lesson, data: bytes) -> "Draft | None":
    """None unless it still has the lesson's blocks."""
    from blockbook.editing.drafts.reader import parse_draft  # Most runs have no such finding.

    file = course.source_file(lesson)
    remarks = {it.content.strip("<!-> ") for it in lesson.blocks if it.type == "html"}
    try:
        draft = parse_draft(file, data, lesson.by_id, remarks, lesson.scope)
    except CourseError:
        return None
    return draft if len(draft.pieces) == len(lesson.blocks) else None


def in_draft(finding: Finding, draft: "Draft") -> Finding:
    """For a finding in the lesson that the draft has made."""
    line, text, sought = 1, "", re.search(r"'(.+?)['…]", finding.message)
    match finding.pointer:
        case ("blocks", int(index), "content", int(offset)) if index < len(draft.pieces):
            line = draft.pieces[index].line + offset
        case ("blocks", int(index), *_) if index < len(draft.pieces):
            line, text = draft.pieces[index].line, draft.pieces[index].text
        case ("source", *_):
            line, text = 2, draft.typed_front
    # A message quotes what it is about, and a listing or a table may be long.
    at = text.find(sought[1].replace("\\\\", "\\")) if sought else 0
    line += text.count("\n", 0, max(at, 0))
    return replace(finding, file=draft.path, pointer=(), line=draft.line_in_file(line))

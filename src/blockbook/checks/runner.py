"""Running every rule. `blockbook check`, `import` and the build all come through here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from blockbook.checks.aliases import check_own_aliases, check_routes
from blockbook.checks.bindings import check_bindings
from blockbook.checks.content import ContentRules
from blockbook.checks.figures import check_figures
from blockbook.checks.relationships import check_relationships
from blockbook.checks.strays import check_strays
from blockbook.checks.structure import check_structure
from blockbook.checks.uniqueness import check_uniqueness
from blockbook.checks.unknown_fields import check_unknown_fields
from blockbook.findings import CourseError, Finding
from blockbook.format.addresses import Addresses, docs_files
from blockbook.format.attachments import Attachments, attach
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson


@dataclass
class Checked:
    """A course with its findings, and what was worked out on the way for later stages to use."""

    course: Course
    addresses: Addresses
    attached: Attachments
    findings: list[Finding]


def check_course(
    course: Course, docs: Mapping[str, Path] | None = None, only: list[Lesson] | None = None
) -> Checked:
    """`only` spares the other lessons the rules of `check_lesson`."""
    addresses = Addresses(course, docs_files(course.project) if docs is None else docs)
    attached = attach(course)
    findings = _gathered(
        course.findings,
        _presence(course),
        check_uniqueness(course),
        check_routes(course),
        attached.findings,
        check_bindings(course),
        check_strays(course),
    )
    checked = Checked(course, addresses, attached, findings)
    for lesson in course.lessons if only is None else only:
        findings += check_lesson(checked, lesson)
    return checked


def check_lesson(checked: Checked, lesson: Lesson) -> list[Finding]:
    return _gathered(
        check_structure(lesson),
        check_own_aliases(lesson),
        check_relationships(checked.course, lesson),
        check_figures(lesson),
        ContentRules(checked.course, checked.addresses, checked.attached).check(lesson),
        check_unknown_fields(lesson),
    )


def _gathered(*rules: Iterable[Finding]) -> list[Finding]:
    findings: list[Finding] = []
    for rule in rules:
        try:
            findings.extend(rule)
        except CourseError as error:  # The course's code could not be read.
            findings.extend(error.findings)
    return findings


def _presence(course: Course) -> Iterator[Finding]:
    if not course.lessons and not course.findings:
        mend = "Put a lesson's .json file there, or run `blockbook import FILE`."
        yield Finding("no-lessons", course.project.blocks_dir, "no lesson is found", mend)

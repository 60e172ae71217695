"""Running every rule. `blockbook check`, `import` and the build all come through here."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from blockbook.checks.aliases import check_own_aliases, check_routes
from blockbook.checks.bindings import check_bindings
from blockbook.checks.cells import check_cells
from blockbook.checks.claims import PlacedClaim, place_claims
from blockbook.checks.content import check_content
from blockbook.checks.figures import check_figures
from blockbook.checks.glossary import check_glossary, check_terms
from blockbook.checks.relationships import check_relationships
from blockbook.checks.strays import check_strays
from blockbook.checks.structure import check_structure
from blockbook.checks.tables import check_tables
from blockbook.checks.uniqueness import check_uniqueness
from blockbook.checks.unknown_fields import check_unknown_fields
from blockbook.findings import CourseError, Finding
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Catalog, Lookup
from blockbook.pool import Pool
from blockbook.turns import Steps, in_turns

T = TypeVar("T")


def check_course(catalog: Catalog) -> list[Finding]:
    """The rules that span the course. They need only the lessons' summaries."""
    course = catalog.course
    return _gathered(
        course.findings,
        _presence(course),
        check_uniqueness(course),
        check_routes(course),
        catalog.findings,
        check_bindings(course),
        check_glossary(course),
        check_strays(course),
        _labs(catalog),
    )


def check_lesson(lesson: Lesson, lookup: Lookup) -> Steps[tuple[list[Finding], list[PlacedClaim]]]:
    """The rules on one lesson, and its claims as they were found on the way."""
    found: list[Finding | PlacedClaim] = []
    for rule in (
        check_structure(lesson),
        check_own_aliases(lesson),
        check_relationships(lesson, lookup),
        check_figures(lesson),
        check_content(lesson, lookup),
        check_tables(lesson, lookup),
        check_terms(lesson, lookup),
        check_cells(lesson, lookup),
        check_unknown_fields(lesson),
        place_claims(lesson, lookup),
    ):
        found += _gathered(rule)
        yield
    findings = [it for it in found if isinstance(it, Finding)]
    return findings, [it for it in found if isinstance(it, PlacedClaim)]


def check_lessons(catalog: Catalog, lessons: list[Lesson]) -> list[Finding]:
    # By index, since the catalog would not know a lesson's copy in another process.
    with Pool((catalog, lessons)) as pool:
        return [it for own in pool.map_batches(_findings_at, range(len(lessons))) for it in own]


def _findings_at(shared: tuple[Catalog, list[Lesson]], indices: list[int]) -> list[list[Finding]]:
    catalog, lessons = shared
    tasks = {it: _findings_of(lessons[it], catalog) for it in indices}
    found = in_turns(tasks, lambda it: lessons[it].is_short)
    return [found[it] for it in indices]


def _findings_of(lesson: Lesson, catalog: Catalog) -> Steps[list[Finding]]:
    findings, _ = yield from check_lesson(lesson, Lookup(catalog, lesson.address, lesson))
    lesson.release()
    return findings


def _gathered(*rules: Iterable[T | Finding]) -> list[T | Finding]:
    found: list[T | Finding] = []
    for rule in rules:
        try:
            found.extend(rule)
        except CourseError as error:  # A file could not be read.
            found.extend(error.findings)
    return found


def _labs(catalog: Catalog) -> Iterator[Finding]:
    """A notebook is read for its title, which finds any damage."""
    try:
        _ = catalog.lab_titles
    except CourseError as error:
        yield from error.findings


def _presence(course: Course) -> Iterator[Finding]:
    if not course.lessons and not course.findings and not course.unread:
        mend = "Write one in lessons/, or run `blockbook import FILE`."
        yield Finding("no-lessons", course.project.blocks_dir, "no lesson is found", mend)

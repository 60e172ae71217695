"""From a scope on the command line to its lesson."""

from argparse import ArgumentTypeError
from difflib import get_close_matches

from blockbook.findings import CourseError, show
from blockbook.format import names
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson


def lesson_named(course: Course, scope: str) -> Lesson:
    """Refuses a lesson that was read only in part, since editing it would lose the rest."""
    lesson = course.by_scope.get(scope)
    name = lesson.path.name if lesson else names.for_system(f"{scope}.json")
    if damage := [it for it in course.findings if it.file == course.project.blocks_dir / name]:
        raise CourseError(*damage)
    if lesson:
        return lesson
    present = course.present_scope(scope)
    close = [present] if present else get_close_matches(scope, course.by_scope, n=1)
    guess = f"; did you mean {show(close[0])}?" if close else ""
    raise ArgumentTypeError(f"there is no lesson {show(scope)}{guess}")

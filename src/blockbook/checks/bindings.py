"""Rules on the names that bindings and the figure list use."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter

from blockbook.findings import Finding, Pointer, show
from blockbook.format.bindings import Bindings, Call
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.course import BIBLIOGRAPHY_FILE, Course


def unknown_name(kind: str, name: str, known: Collection[str], place: str) -> tuple[str, str, str]:
    close = get_close_matches(name, list(known), n=1)
    mend = (
        f"Did you mean {show(close[0])}?" if close else f"Add it to {place}, or correct the name."
    )
    return "unknown-name", f"there is no {kind} {show(name)}", mend


def check_bindings(course: Course) -> Iterator[Finding]:
    if not course.has_whole_lists:
        return
    labs = course.project.lab_files()
    dormant = [
        it for it in course.bindings if not (course.present_scope(it) or it in course.unread)
    ]
    for scope, bindings in course.bindings.items():
        yield from _names(course, scope, bindings, labs)
    if dormant:
        message = f"bindings wait for lessons that are absent: {', '.join(dormant)}"
        mend = "Nothing: they apply once the lessons are imported."
        yield Finding("dormant", course.project.blocks_dir, message, mend)
    yield from check_calls(course)


def check_calls(course: Course) -> Iterator[Finding]:
    for name, run in course.runs.items():
        yield from _call(course, "runs", name, run)
    for name, figure in course.figures.items():
        yield from _call(course, "figures", name, figure)
    try:
        TopologicalSorter({name: run.runs for name, run in course.runs.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        message, where = f"runs need each other: {' → '.join(cycle)}", ("runs", cycle[0])
        yield Finding("field", course.declared_in[where], message, "Break the circle.", where)


def _names(
    course: Course, scope: str, bindings: Bindings, labs: Collection[str]
) -> Iterator[Finding]:
    path = course.bindings_path(scope)

    def named(
        pointer: Pointer, kind: str, name: str, known: Collection[str], place: str
    ) -> Iterator[Finding]:
        if name not in known:
            code, message, mend = unknown_name(kind, name, known, place)
            yield Finding(code, path, message, mend, pointer)

    for index, claim in enumerate(bindings.claims):
        for run in claim.runs:
            yield from named(("claims", index, "value"), "run", run, course.runs, "figures.yml")
    for index, binding in enumerate(bindings.figures):
        pointer = ("figures", index, "figure")
        yield from named(pointer, "figure", binding.figure, course.figures, "figures.yml")
    for index, key in enumerate(bindings.sources):
        yield from named(("sources", index), "source", key, course.bibliography, BIBLIOGRAPHY_FILE)
    if not course.present_scope(scope):
        return
    for field, items in (("labs", bindings.labs), ("reading", bindings.reading)):
        for index, item in enumerate(items):
            is_there = item in labs if field == "labs" else course.present_scope(item)
            if not is_there and item not in course.unread:
                message = f"{show(item)} is not on the site, so it is left out of the list"
                mend = "Name a lab by its file in docs/labs, and a lesson by its scope."
                yield Finding("dead-link", path, message, mend, (field, index))


def _call(course: Course, kind: str, name: str, call: Call) -> Iterator[Finding]:
    path = course.declared_in[kind, name]
    try:
        definition = course.code.definition(call.function)
        if definition.module.name != call.function.rpartition(".")[0]:
            message = f"{show(call.function)} is not a function at the top of a module"
            raise UnknownCodeError(message, "Name it as package.module.function.")
    except UnknownCodeError as error:
        yield Finding("function", path, error.message, error.mend, (kind, name, "function"))
    for index, run in enumerate(call.runs):
        if run not in course.runs:
            code, message, mend = unknown_name("run", run, course.runs, "figures.yml")
            yield Finding(code, path, message, mend, (kind, name, "runs", index))

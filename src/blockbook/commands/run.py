"""`blockbook run`."""

import json
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from blockbook.atomic import write_atomically
from blockbook.checks.bindings import check_calls, unknown_name
from blockbook.compute.cache import Cache
from blockbook.compute.controls import states_by_setting
from blockbook.compute.engine import Computed, compute
from blockbook.compute.inputs import Want, declared_want, plan_for
from blockbook.compute.jobs import relative_path
from blockbook.compute.values import is_unkept
from blockbook.editing.drafts.locating import errors_in_sources
from blockbook.editing.preview import as_imported
from blockbook.findings import CourseError, Finding, refuse_errors
from blockbook.format.cells import program_of
from blockbook.format.controls import settings_of
from blockbook.format.course import Course
from blockbook.format.loading import load_course
from blockbook.format.names import for_system, from_system
from blockbook.project import Project
from blockbook.site.settings import find_project


def run(options: Namespace) -> int:
    project = find_project(Path())
    # A lab goes by its file's name, as the system spells it.
    labs = project.lab_files()
    names = [it if it in labs else from_system(it) for it in options.names]
    if options.verify:
        from blockbook.commands.verify import verify  # It needs all of the checks.

        return verify(project, names)
    # For a run, a figure or a lab no lesson is read: it can be tried while its text is mended.
    cache = Cache(project)
    course = load_course(project, [], memo=cache.memo)
    if not course.has_whole_lists:
        raise CourseError(*course.findings)
    refuse_errors(check_calls(course))
    calls = {*course.runs, *course.figures, *labs}
    if project.lessons_dir.is_dir() and not (names and {*names} <= calls):
        course = _with_lessons(project, cache, {*names} - calls)
    # To draw a figure again is no reason to record its runs again.
    again = (names or course.runs) if options.force else ()
    with errors_in_sources(course):
        plan = plan_for(course, _wants(course, names))
        computed = compute(plan, cache, force=options.force, recording=again)
    with suppress(OSError):  # A cache that is read-only still serves.
        cache.store_memo(is_whole=False)
    for name, text in _outputs(computed):
        path = project.root / "build" / for_system(name)
        write_atomically(path, text.encode())
        print(relative_path(path, Path.cwd()))
    performed = len(computed.performed)
    print(f"{performed} computed, {len(computed.results) - performed} from the cache")
    return 0


def _wants(course: Course, names: list[str]) -> list[Want]:
    """All that goes by these names or, with none, all that there is."""
    wants = [declared_want(course, "run", it) for it in course.runs]
    wants += (declared_want(course, "figure", it) for it in course.figures)
    for name, file in course.project.lab_files().items():
        wants.append(Want("lab", name, Finding("compute", file, "", "")))
    for lesson in course.lessons:
        if program := program_of(lesson, course.project):
            wants.append(Want("cells", lesson.scope, program.blames[0], program))
    known = {it.name for it in wants}
    for name in (it for it in names if it not in known):
        fault = unknown_name("run, figure, lab or lesson with cells", name, known, "figures.yml")
        raise ArgumentTypeError(f"{fault.message}. {fault.mend}")
    return [it for it in wants if it.name in (names or known)]


def _with_lessons(project: Project, cache: Cache, scopes: set[str]) -> Course:
    """The cells of an older import must not run in place of a source that cannot be read."""
    course = as_imported(load_course(project, memo=cache.memo))
    if course.unread & (scopes or course.unread):
        refuse_errors(course.findings)
    return course


def _outputs(computed: Computed) -> Iterator[tuple[str, str]]:
    for name, jobs in computed.plan.runs.items():
        yield f"runs/{name}.json", json.dumps(computed.value(jobs), ensure_ascii=False) + "\n"
    for name, controls in computed.plan.controls.items():
        drawn = states_by_setting(computed, name)
        for positions, states in zip(settings_of(controls), drawn, strict=True):
            pairs = zip(controls, positions, strict=True)
            setting = ",".join(f"{it.name}={quote(it.keys[at], safe='')}" for it, at in pairs)
            stem = f"figures/{name}/{setting}" if controls else f"figures/{name}"
            for number, state in enumerate(states, 1):
                yield f"{stem}{f'.{number}' if len(states) > 1 else ''}.svg", state["svg"]
    for scope, job in computed.plan.cells.items():
        changes = computed.results[job].value["variables"]
        last = {name: value for changed in changes for name, value in changed.items()}
        kept = {name: it for name, it in last.items() if not is_unkept(it)}
        yield f"runs/{scope}.cells.json", json.dumps(kept, ensure_ascii=False) + "\n"

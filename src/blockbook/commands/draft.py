"""`blockbook draft`."""

import sys
from argparse import Namespace
from pathlib import Path

from blockbook.atomic import write_atomically
from blockbook.commands.scopes import lesson_named
from blockbook.editing.changes.transaction import exclusively
from blockbook.editing.drafts.writer import draft_of
from blockbook.editing.importing.known_files import is_saved, record_saved
from blockbook.findings import CourseError, Finding
from blockbook.format import names
from blockbook.format.course import JOURNAL, load_course
from blockbook.project import Project
from blockbook.site.settings import find_project


def run(options: Namespace) -> int:
    project, scope = find_project(Path()), options.scope
    if (project.blocks_dir / JOURNAL).exists():
        with exclusively(project):
            pass  # Taking the lock waits for the edit, or completes it.
    # A lesson is nearly always in the file of its name, which spares reading all the others.
    likely = project.blocks_dir / names.for_system(f"{scope}.json")
    course = load_course(project, [likely] if names.is_safe_scope(scope) else [])
    if scope not in course.by_scope:
        course = load_course(project)
    text = draft_of(lesson_named(course, scope))
    if options.output:
        _save(options.output, text.encode(), project)
    else:
        sys.stdout.write(text)
    return 0


def _save(path: Path, data: bytes, project: Project) -> None:
    if path.is_file() and path.read_bytes() != data and not is_saved(project, path):
        message = "this file holds text that has not been imported, and would be replaced"
        mend = "Import it, remove it, or name another file."
        raise CourseError(Finding("conflict", path, message, mend))
    write_atomically(path, data)
    record_saved(project, path)

"""What the commands that change lessons have in common."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from blockbook.checks.reporters import as_text
from blockbook.editing.review import review
from blockbook.editing.revision import Revision
from blockbook.editing.transaction import commit, exclusively
from blockbook.findings import CourseError
from blockbook.format.course import Course, load_course
from blockbook.site.settings import config_file, find_project


def refuse_absent(files: list[Path]) -> None:
    for path in files:
        if not path.is_file():
            raise ArgumentTypeError(f"{path} {'is no file' if path.exists() else 'does not exist'}")


@contextmanager
def opened_course(*, dry_run: bool) -> Iterator[Course]:
    """The course around the working folder, which nobody else edits meanwhile."""
    project = find_project(Path())
    if not config_file(project.root) and not project.blocks_dir.is_dir():
        raise ArgumentTypeError("this is no course's folder; `blockbook new DIR` makes one")
    with nullcontext() if dry_run else exclusively(project):
        course = load_course(project)
        # A history that could not be read would be overwritten, and its aliases lost.
        unsafe = [
            finding
            for finding in course.findings
            if finding.code == "write" or finding.file.parent == project.history_dir
        ]
        if unsafe:
            raise CourseError(*unsafe)
        yield course


def conclude(revision: Revision, summary: str, *, dry_run: bool) -> int:
    """Write the revision if it is sound, and say what it does. Returns the exit status."""
    found = review(revision)
    if obstacles := [*revision.conflicts.values(), *found.obstacles]:
        # The difference is what the lecturer needs in order to settle a conflict.
        sys.stdout.write(summary if revision.conflicts else "")
        sys.stderr.write(f"{as_text(obstacles)}Nothing was written.\n")
        return 1
    if not dry_run and (files := revision.files):
        commit(revision.before.project.blocks_dir, files)
    sys.stdout.write(summary + "Dry run: nothing was written.\n" * dry_run)
    sys.stderr.write(as_text([*revision.notes, *found.advice]))
    return 0

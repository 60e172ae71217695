"""`blockbook new`."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from blockbook.checks.reporters import as_text
from blockbook.commands.editing import refuse_absent
from blockbook.editing.changes.transaction import commit
from blockbook.editing.changes.validation import validate_changes
from blockbook.editing.importing.known_files import record_import
from blockbook.editing.importing.plan import plan, read_incoming
from blockbook.editing.scaffold import STARTER_LESSON, scaffolded
from blockbook.findings import CourseError
from blockbook.format.course import load_course
from blockbook.site.settings import project_at


def run(options: Namespace) -> int:
    # Without `..` in it, a path that does not exist cannot lead to a folder that does.
    root = Path(os.path.normpath(options.folder))
    if os.path.lexists(root) and (not root.is_dir() or any(root.iterdir())):
        raise ArgumentTypeError(f"{root} exists and is not an empty folder")
    refuse_absent(options.files)
    incoming = read_incoming(options.files or [STARTER_LESSON])
    with scaffolded(root):
        project = project_at(root)
        changes = plan(load_course(project), incoming)
        found = validate_changes(changes)
        if found.obstacles:
            raise CourseError(*found.obstacles)
        commit(project.blocks_dir, changes.files)
    for draft in incoming.drafts if options.files else ():
        record_import(changes.course, draft)
    sys.stderr.write(as_text([*changes.notes, *found.advice]))
    print(f"Made a course of {len(changes.sources)} lesson(s) in {root}. Run `mkdocs serve` there.")
    return 0

"""What this clone knows of each Markdown file: the lesson that it last made, and its saved bytes.

A record only ever allows. Without it, what it would have allowed is reported as a conflict.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from blockbook.editing.changes.transaction import LOCAL_DIR, make_local_dir
from blockbook.editing.drafts.outline import outline_of
from blockbook.editing.drafts.reader import Draft
from blockbook.format.course import Course
from blockbook.project import Project


def record_import(course: Course, draft: Draft) -> None:
    _write(course.project, *_import_record(course, draft))
    record_saved(course.project, draft.path)


def made_its_lesson(course: Course, draft: Draft) -> bool:
    """Whether the lesson is still as the last import of this file left it."""
    return _holds(*_import_record(course, draft))


def record_saved(project: Project, file: Path) -> None:
    _write(project, *_saved_record(project, file))


def is_saved(project: Project, file: Path) -> bool:
    """Whether the file is as it was last drafted or imported."""
    return _holds(*_saved_record(project, file))


def _import_record(course: Course, draft: Draft) -> tuple[Path, str]:
    result = outline_of(course.by_scope[draft.scope]).fingerprint
    return _record(course.project, draft.path, "import"), f"{draft.front.base} {result}"


def _saved_record(project: Project, file: Path) -> tuple[Path, str]:
    return _record(project, file, "saved"), hashlib.sha256(file.read_bytes()).hexdigest()


def _record(project: Project, file: Path, kind: str) -> Path:
    # A file within the course is still known when the course's folder has been moved.
    name = bytes(file.resolve()).removeprefix(bytes(project.root.resolve()))
    return project.root / LOCAL_DIR / f"{hashlib.sha256(name).hexdigest()[:24]}.{kind}"


def _holds(record: Path, text: str) -> bool:
    return record.is_file() and record.read_bytes() == text.encode()


def _write(project: Project, record: Path, text: str) -> None:
    with suppress(OSError):
        make_local_dir(project)
        record.write_bytes(text.encode())

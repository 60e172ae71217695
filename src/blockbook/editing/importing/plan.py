"""One import: exports and drafts, read and turned into one changeset of the course."""

from collections import Counter
from collections.abc import Container
from pathlib import Path

from blockbook.checks.structure import check_structure
from blockbook.editing.changes.bindings import move_bindings
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.drafts.markers import bare_word
from blockbook.editing.drafts.reader import DRAFT_SUFFIXES, Draft, parse_draft
from blockbook.editing.importing.conflicts import find_conflict
from blockbook.editing.importing.from_drafts import take_drafts
from blockbook.editing.importing.from_exports import take_exports
from blockbook.findings import CourseError, Finding, errors_in, show
from blockbook.format.course import Course
from blockbook.format.files import read_bytes
from blockbook.format.lesson import Lesson, parse_lesson


def plan(course: Course, paths: list[Path], without: Container[str] = ()) -> Changeset:
    """The course with these files taken in. `Changeset.conflicts` says what that would undo."""
    items = [item for item in _read_settled(course, paths) if item.scope not in without]
    changes = Changeset(course)
    empty = [item for item in items if isinstance(item, Draft) and not item.pieces]
    items = [item for item in items if not isinstance(item, Draft) or item.pieces]
    for draft in empty:
        mend = "Write a heading at least. To remove a lesson, run `blockbook retire`."
        # Passing over a lesson's emptied draft would look like having deleted its text.
        if draft.scope in course.by_scope or len(empty) == len(paths):
            raise draft.error(1, "the draft holds no text", mend)
        note = Finding("unknown-value", draft.path, "it holds no text, and is passed over", mend)
        changes.notes.append(note)
    changes.sources = {item.scope: item.path for item in items}
    changes.drafts = [item for item in items if isinstance(item, Draft)]
    _refuse_other_lessons_files(changes)
    take_exports(changes, [item for item in items if isinstance(item, Lesson)])
    take_drafts(changes, changes.drafts)
    changed = changes.changed_scopes
    for item in items:
        if item.scope in changed and (conflict := find_conflict(changes, item)):
            changes.conflicts[item.scope] = conflict
    move_bindings(changes, changed)
    return changes


def _read_settled(course: Course, paths: list[Path]) -> list[Lesson | Draft]:
    """An id is unique, so a new word that several comments hold, here or in the course, is none."""
    known = course.ids.published()
    blocks = (it for at in course.lessons if at.mentions(b'"html"') for it in at.blocks)
    remarks = {word for it in blocks if it.type == "html" and (word := bare_word(it.content))}
    items = _read_all(paths, known, remarks)
    counts = Counter(word for item in items if isinstance(item, Draft) for word in item.words)
    repeated = {word for word, count in counts.items() if count > 1} - known - remarks
    return _read_all(paths, known, remarks | repeated) if repeated else items


def _read_all(paths: list[Path], known: set[str], remarks: set[str]) -> list[Lesson | Draft]:
    """Raises CourseError with the faults of all of the files."""
    read: dict[str, Lesson | Draft] = {}
    faults: list[Finding] = []
    for path in {path.absolute(): path for path in paths}.values():
        try:
            item = _read(path, known, remarks)
        except CourseError as error:
            faults += error.findings
            continue
        if (first := read.setdefault(item.scope, item)) is not item:
            message = f"{first.path} in this import has the scope {show(item.scope)} too"
            mend = "Rename one of the two: each lesson needs a scope of its own."
            faults.append(Finding("duplicate-scope", path, message, mend))
    if faults:
        raise CourseError(*faults)
    return list(read.values())


def _read(path: Path, known: set[str], remarks: set[str]) -> Lesson | Draft:
    if path.suffix.lower() in DRAFT_SUFFIXES:
        return parse_draft(path, read_bytes(path), known, remarks)
    if path.suffix.lower() != ".json":
        mend = "Give exports as .json files and drafts as .md files."
        raise CourseError(Finding("unreadable", path, "this is no export and no draft", mend))
    export = parse_lesson(path, read_bytes(path))
    if faults := errors_in([*export.findings, *check_structure(export)]):
        raise CourseError(*faults)
    return export


def _refuse_other_lessons_files(changes: Changeset) -> None:
    holders = {lesson.path: lesson.scope for lesson in changes.before.lessons}
    for scope in changes.sources:
        if (holder := holders.get(path := changes.lesson_path(scope), scope)) != scope:
            message = f"this file holds {show(holder)}, but {show(scope)} needs its name"
            raise CourseError(Finding("write", path, message, f"Rename it to {holder}.json."))

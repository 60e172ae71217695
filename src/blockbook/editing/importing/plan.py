"""One import: exports and drafts, read and turned into one changeset of the course."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from blockbook.checks.structure import check_structure
from blockbook.editing.changes.bindings import move_bindings
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.drafts import markers
from blockbook.editing.drafts.reader import Draft, FrontMatter, parse_draft
from blockbook.editing.importing.conflicts import find_conflict
from blockbook.editing.importing.from_drafts import take_drafts
from blockbook.editing.importing.from_exports import take_exports
from blockbook.findings import CourseError, Finding, errors_in, show
from blockbook.format.course import Course
from blockbook.format.files import read_bytes
from blockbook.format.lesson import Lesson, parse_lesson


@dataclass
class Incoming:
    exports: list[Lesson]
    drafts: list[Draft]

    def without(self, scopes: set[str]) -> "Incoming":
        return Incoming(
            [export for export in self.exports if export.scope not in scopes],
            [draft for draft in self.drafts if draft.scope not in scopes],
        )


def read_incoming(paths: list[Path]) -> Incoming:
    """Raises CourseError with the faults of all of the files."""
    read: dict[str, Lesson | Draft] = {}
    faults: list[Finding] = []
    for path in {path.absolute(): path for path in paths}.values():
        try:
            item = _read(path)
        except CourseError as error:
            faults += error.findings
            continue
        if (first := read.setdefault(item.scope, item)) is not item:
            message = f"{first.path} in this import has the scope {show(item.scope)} too"
            mend = "Rename one of the two: each lesson needs a scope of its own."
            faults.append(Finding("duplicate-scope", path, message, mend))
    if faults:
        raise CourseError(*faults)
    return Incoming(
        [item for item in read.values() if isinstance(item, Lesson)],
        [item for item in read.values() if isinstance(item, Draft)],
    )


def _read(path: Path) -> Lesson | Draft:
    if path.suffix.lower() in (".md", ".markdown"):
        return parse_draft(path, read_bytes(path))
    if path.suffix.lower() != ".json":
        mend = "Give exports as .json files and drafts as .md files."
        raise CourseError(Finding("unreadable", path, "this is no export and no draft", mend))
    export = parse_lesson(path, read_bytes(path))
    if faults := errors_in([*export.findings, *check_structure(export)]):
        raise CourseError(*faults)
    return export


def plan(course: Course, incoming: Incoming) -> Changeset:
    """The course with every file taken in. `Changeset.conflicts` says what that would undo."""
    changes = Changeset(course)
    items: list[Lesson | Draft] = [*incoming.exports, *incoming.drafts]
    for item in items:
        changes.sources[item.scope] = item.path
    _refuse_other_lessons_files(changes)
    take_exports(changes, incoming.exports)
    if incoming.drafts:
        for draft in incoming.drafts:
            _refuse_damaged_lesson(course, draft)
            changes.notes += [*_ignored_keys(draft), *_ignored_ids(draft)]
        take_drafts(changes, incoming.drafts)
    changed = changes.changed_scopes
    for item in items:
        if item.scope in changed and (conflict := find_conflict(changes, item)):
            changes.conflicts[item.scope] = conflict
    move_bindings(changes, changed)
    return changes


def _refuse_other_lessons_files(changes: Changeset) -> None:
    holders = {lesson.path: lesson.scope for lesson in changes.before.lessons}
    for scope in changes.sources:
        if (holder := holders.get(path := changes.lesson_path(scope), scope)) != scope:
            message = f"this file holds {show(holder)}, but {show(scope)} needs its name"
            raise CourseError(Finding("write", path, message, f"Rename it to {holder}.json."))


def _refuse_damaged_lesson(course: Course, draft: Draft) -> None:
    """What could not be read is not in memory, and would be lost by writing the lesson again."""
    if (lesson := course.by_scope.get(draft.scope)) and lesson.findings:
        raise CourseError(*lesson.findings)


def _ignored_keys(draft: Draft) -> Iterator[Finding]:
    for key in draft.front.model_extra or ():
        close = get_close_matches(key, FrontMatter.model_fields, n=1)
        guess = f"; did you mean {show(close[0])}?" if close else ""
        message = f"the front matter's {show(key)} is not used{guess}"
        yield Finding("unknown-field", draft.path, message, "Correct it or remove it.")


def _ignored_ids(draft: Draft) -> Iterator[Finding]:
    for piece in draft.pieces:
        for offset, line in enumerate(piece.text.split("\n") if piece.type != "code" else ()):
            if name := markers.named_id(line.strip()):
                message = f"{show(name)} names nothing: it is inside the block of line {piece.line}"
                mend = "Put the comment above that block."
                yield Finding("unknown-value", draft.path, message, mend, line=piece.line + offset)

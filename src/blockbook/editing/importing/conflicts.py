"""When taking in a file would undo work that the file knows nothing of."""

from blockbook.editing.changes.changeset import CHOICE, Changeset
from blockbook.editing.changes.lesson_json import is_ours
from blockbook.editing.drafts.model import Draft
from blockbook.editing.drafts.outline import drafted_text, outline_of
from blockbook.editing.drafts.reader import parse_draft
from blockbook.editing.importing.from_drafts import take_drafts
from blockbook.editing.importing.images import ImageStore
from blockbook.editing.importing.known_files import made_its_lesson
from blockbook.findings import CourseError, Finding, show
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.git import committed_bytes

# What would be undone, and how to go on.
Conflict = tuple[str, str]


def find_conflict(changes: Changeset, item: Lesson | Draft) -> Finding | None:
    old = changes.before.by_scope.get(item.scope)
    if isinstance(item, Draft) and item.source and old and old.source:
        return None  # The source has the last word.
    if old is None:
        conflict = _with_absent_lesson(changes, item)
    elif isinstance(item, Lesson):
        conflict = _of_export(changes.before, old, item)
    else:
        conflict = _of_draft(changes.before, old, item)
    return Finding("conflict", item.path, *conflict) if conflict else None


def _with_absent_lesson(changes: Changeset, item: Lesson | Draft) -> Conflict | None:
    course, scope = changes.before, item.scope
    heir = course.by_scope.get(course.present_scope(scope) or "")
    if heir and isinstance(item, Lesson) and item.by_id.keys() & heir.by_id.keys():
        mend = "Rename it back, import this file, and rename it again; or add --keep-local."
        return f"{show(scope)} was renamed to {show(heir.scope)}, which holds its blocks", mend
    if (path := course.lesson_path(scope)).exists():
        return f"{path.name} cannot be read as this lesson, and would be replaced", CHOICE
    if (history := course.histories.get(scope)) and history.retired and not item.source:
        fate = f"gave way to {show(history.successor)}" if history.successor else "was retired"
        return f"{show(scope)} {fate}, and this file would bring it back", CHOICE
    return None


def _of_export(course: Course, old: Lesson, export: Lesson) -> Conflict | None:
    history = course.histories.get(old.scope)
    if history and history.export_sha256:
        is_edited = old.sha256 != history.export_sha256
    else:
        is_edited = is_ours(old) or not all(block.is_intact for block in old.blocks)
    if not is_edited or outline_of(old) == outline_of(export):
        return None
    mend = f"{CHOICE} `blockbook draft` saves the local text, to edit in again."
    return f"{show(old.scope)} has local edits, which this export would overwrite", mend


def _of_draft(course: Course, old: Lesson, draft: Draft) -> Conflict | None:
    if not all(block.is_intact for block in old.blocks):
        message = f"text in {old.path.name} does not match its hash, and would get a new one"
        return message, f"See `blockbook check`. {CHOICE}"
    if outline_of(old).fingerprint == draft.front.base:
        return None
    if draft.source and [*map(drafted_text, old.blocks)] == [it.text for it in draft.pieces]:
        return None
    if made_its_lesson(course, draft).is_recorded() or _is_lesson_as_committed(course, draft):
        return None
    if draft.front.base:
        message = f"{show(old.scope)} has changed since this draft was made; it would undo that"
        return message, f"Make your edit again in a new draft. Or: {CHOICE.lower()}"
    message = f"{show(old.scope)} is from another file, or was edited after this one's import"
    mend = "If this is another lesson, rename the file. If not, start from `blockbook draft`."
    return message, f"{mend} Or: {CHOICE.lower()}"


def _is_lesson_as_committed(course: Course, draft: Draft) -> bool:
    """Whether Git's copy of the file says just what the lesson says, as in a co-author's clone."""
    trial = Changeset(course)
    trial.requested[draft.scope] = draft.path
    try:
        data = committed_bytes(draft.path) or b""
        committed = parse_draft(draft.path, data, draft.known, draft.remarks)
        if not committed.pieces:
            return False
        ImageStore(trial).bring_along(committed)
        take_drafts(trial, [committed])
    except CourseError:
        return False
    return committed.front.base == draft.front.base and not trial.changed_scopes

"""When taking in a file would undo work that the file knows nothing of."""

from pathlib import Path

from blockbook.editing.documents import is_ours
from blockbook.editing.draft import Draft
from blockbook.editing.outline import outline_of
from blockbook.editing.receipts import Receipts
from blockbook.editing.revision import Revision
from blockbook.findings import Finding, show
from blockbook.format.ids import Place
from blockbook.format.lesson import Lesson

_CHOICE = "Add --overwrite to take this file, or --keep-local to pass over it."


def export_conflict(revision: Revision, export: Lesson) -> Finding | None:
    old = revision.before.by_scope.get(export.scope)
    if old is None:
        scope = revision.before.present_scope(export.scope)
        if scope and export.by_id.keys() & revision.before.by_scope[scope].by_id.keys():
            message = f"{show(export.scope)} was renamed to {show(scope)}, which holds its blocks"
            mend = "Rename it back, import this file, and rename it again; or add --keep-local."
            return Finding("conflict", export.path, message, mend)
        return _absence_conflict(revision, export.scope, export.path)
    exported = revision.before.histories.get(export.scope)
    if exported and exported.export_sha256:
        is_edited = old.digest != exported.export_sha256
    else:
        is_edited = is_ours(old) or _is_edited_by_hand(old)
    if not is_edited or outline_of(old) == outline_of(export):
        return None
    message = f"{show(old.scope)} has local edits, which this export would overwrite"
    mend = f"{_CHOICE} `blockbook draft` saves the local text, to edit in again."
    return Finding("conflict", export.path, message, mend)


def draft_conflict(revision: Revision, draft: Draft, receipts: Receipts) -> Finding | None:
    old = revision.before.by_scope.get(draft.scope)
    if old is None:
        return _absence_conflict(revision, draft.scope, draft.path)
    if _is_edited_by_hand(old):
        message = f"text in {old.path.name} does not match its hash, and would get a new one"
        return Finding("conflict", draft.path, message, f"See `blockbook check`. {_CHOICE}")
    known = {draft.front.base, receipts.last_result(draft)} - {None}
    if outline_of(old).fingerprint in known:
        return None
    if not known:
        if not _loses_text(revision, old):
            return None
        message = (
            f"this file is no draft of {show(old.scope)}, and would delete or revert text there"
        )
        return Finding("conflict", draft.path, message, f"Start from `blockbook draft`. {_CHOICE}")
    message = f"{show(old.scope)} has changed since this draft was made; it would undo that"
    mend = f"Make your edit again in a new draft. Or: {_CHOICE[0].lower()}{_CHOICE[1:]}"
    return Finding("conflict", draft.path, message, mend)


def _loses_text(revision: Revision, old: Lesson) -> bool:
    """Whether a block would be deleted, or go back to a text that it once had."""
    earlier = {(alias.target_id, alias.before_sha256) for alias in old.document.aliases}
    for block in old.blocks:
        end = revision.course.ids.resolve(block.id)
        if not isinstance(end, Place):
            return True
        if end.block.sha256 != block.sha256 and (block.id, end.block.sha256) in earlier:
            return True
    return False


def _absence_conflict(revision: Revision, scope: str, source: Path) -> Finding | None:
    history = revision.before.histories.get(scope)
    if (path := revision.lesson_path(scope)).exists():
        message = f"{path.name} cannot be read as this lesson, and would be replaced"
    elif history and history.retired:
        fate = f"gave way to {show(history.successor)}" if history.successor else "was retired"
        message = f"{show(scope)} {fate}, and this file would bring it back"
    else:
        return None
    return Finding("conflict", source, message, _CHOICE)


def _is_edited_by_hand(lesson: Lesson) -> bool:
    return not all(block.is_intact for block in lesson.blocks)

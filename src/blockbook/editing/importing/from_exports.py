"""Taking in exports. Their bytes are stored as they are; what they forget goes to history."""

from collections.abc import Iterator
from itertools import groupby

from blockbook.editing.changes import aliases
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.drafts.outline import texts_of
from blockbook.editing.matching.lineage import trace
from blockbook.format.ids import IdIndex
from blockbook.format.lesson import Lesson, parse_lesson
from blockbook.format.model import Alias


def take_exports(changes: Changeset, exports: list[Lesson]) -> None:
    before = changes.before
    changed = []
    for export in exports:
        old, path = before.by_scope.get(export.scope), before.lesson_path(export.scope)
        if old and old.data == export.data and export.path.samefile(path):
            continue  # The course's own file is no evidence of what was exported.
        changes.amend_history(export.scope, export_sha256=export.sha256)
        if not old or old.data != export.data:
            changed.append(parse_lesson(path, export.data))
            changes.put_lesson(changed[-1])
    replaced = [before.by_scope[it.scope] for it in changed if it.scope in before.by_scope]
    stated = IdIndex(
        changed, ((it.scope, alias) for it in changed for alias in it.document.aliases)
    )
    explained = {block_id for block_id in stated.aliases if stated.departure(block_id)}
    for old in replaced:
        told = {it.model_dump_json() for it in changes.course.by_scope[old.scope].document.aliases}
        untold = [it for it in old.document.aliases if it.model_dump_json() not in told]
        changes.remember(old.scope, aliases.still_true(untold, before.ids))
    dropped = {it.id for old in replaced for it in old.blocks} - stated.live.keys()
    changes.forget_departures(explained | dropped | stated.live.keys())
    steps = list(_unstated_changes(before.ids, changed))
    steps += _unstated_departures(changes, replaced, changed, explained)
    for scope, group in groupby(steps, key=lambda it: it[0]):
        changes.remember(scope, (alias for _, alias in group))


def _unstated_changes(before: IdIndex, exports: list[Lesson]) -> Iterator[tuple[str, Alias]]:
    """A step for each published block that is not as it was, unless the export has that step."""
    for export in exports:
        told = {(it.old_id, it.target_id, it.before_sha256) for it in export.document.aliases}
        for block in export.blocks:
            for step in aliases.arrival(before, before.live.get(block.id), block):
                if (block.id, block.id, step.before_sha256) not in told:
                    yield export.scope, step


def _unstated_departures(
    changes: Changeset, replaced: list[Lesson], exports: list[Lesson], explained: set[str]
) -> Iterator[tuple[str, Alias]]:
    """Each id that the exports drop without a word goes to its likeness, or gets a tombstone."""
    after = changes.course.ids
    lineage = trace(texts_of(replaced), texts_of(exports))
    heirs = {earlier.id: (text, "") for text, earlier in lineage.continues.items()}
    heirs |= {part.id: (survivor, "merge") for part, survivor in lineage.merged_into.items()}
    for lesson in replaced:
        export = changes.course.by_scope[lesson.scope]
        nearest = aliases.neighbours(lesson, export.positions, export.blocks[0].id)
        for block in lesson.blocks:
            if block.id in after.live or block.id in explained:
                continue
            if block.id in heirs:
                heir, operation = heirs[block.id]
                target = after.live[str(heir.id)].block
                yield lesson.scope, aliases.step(block.id, block.sha256, target, operation)
            else:
                yield lesson.scope, aliases.tombstone(block, nearest[block.id])

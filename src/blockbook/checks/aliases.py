"""Rules on aliases. They are history: only the last one is compared with today's block."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from blockbook.checks.structure import RESTORE
from blockbook.findings import Finding, show
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.format.model import Alias, Block


class _Entry(NamedTuple):
    path: Path
    number: int
    alias: Alias

    def finding(self, code: str, field: str, message: str, mend: str = RESTORE) -> Finding:
        pointer = ("aliases", self.number, field)
        return Finding(code, self.path, message, mend, pointer, self.alias.old_id)


def check_own_aliases(lesson: Lesson) -> Iterator[Finding]:
    """What can be told from one file."""
    last: dict[str | None, _Entry] = {}
    for number, alias in enumerate(lesson.document.aliases):
        entry = last[alias.target_id] = _Entry(lesson.path, number, alias)
        yield from _hashes(entry)
    for block in lesson.blocks:
        if block.id in last:
            yield from _arrival(last[block.id], block)


def check_routes(course: Course) -> Iterator[Finding]:
    """Where aliases lead, in the whole course."""
    in_lessons = [
        _Entry(lesson.path, *route) for lesson in course.lessons for route in lesson.summary.routes
    ]
    in_history = [
        _Entry(course.history_path(scope), *step)
        for scope, history in course.histories.items()
        for step in enumerate(history.aliases)
    ]
    for entry in (*in_lessons, *in_history):
        target = entry.alias.target_id
        if target is not None and not course.knows(target):
            message = f"the target {show(target)} resolves nowhere"
            mend = "Import the lesson that holds it, or restore this file."
            yield entry.finding("alias-target", "targetId", message, mend)
    for entry in in_history:
        yield from _hashes(entry)
    yield from _arrivals_elsewhere(course, in_lessons)
    yield from _loops(course, in_lessons, in_history)


def _hashes(entry: _Entry) -> Iterator[Finding]:
    alias = entry.alias
    is_same_text = alias.before_sha256 == alias.after_sha256
    if alias.operation == "move" and not is_same_text:
        message, mend = "a move has two different hashes", "If the text changed, it is a rewrite."
        yield entry.finding("alias-move", "afterSHA256", message, mend)
    if alias.operation == "rewrite" and is_same_text:
        message, mend = "a rewrite has one hash twice", "If the text is the same, it is a move."
        yield entry.finding("alias-rewrite", "afterSHA256", message, mend)


def _arrival(entry: _Entry, block: Block) -> Iterator[Finding]:
    for field, recorded, actual in (
        ("afterSHA256", entry.alias.after_sha256, block.sha256),
        ("page", entry.alias.page, block.page.id),
    ):
        if recorded != actual:
            message = f"{field} is {show(recorded, 20)}, but the target's is {show(actual, 20)}"
            yield entry.finding("alias-stale", field, message)


def _arrivals_elsewhere(course: Course, entries: list[_Entry]) -> Iterator[Finding]:
    """Files have no order, so an alias in the target's own file counts as later than any other."""
    live = course.ids.live
    last = {
        target: entry
        for entry in entries
        if (target := entry.alias.target_id) in live and live[target].lesson.path != entry.path
    }
    homes = {live[target].lesson for target in last}
    told = {(home, alias.target_id) for home in homes for alias in home.document.aliases}
    # An export cannot be added to, so its history stands in for it when a block arrives there.
    recorded = {
        (scope, alias.target_id, alias.after_sha256, alias.page)
        for scope, history in course.histories.items()
        for alias in history.aliases
    }
    for target, entry in last.items():
        home, block = live[target].lesson, live[target].block
        is_recorded = (home.scope, block.id, block.sha256, block.page.id) in recorded
        if not (is_recorded or (home, target) in told or "aliases" in home.broken):
            yield from _arrival(entry, block)


def _loops(course: Course, in_lessons: list[_Entry], in_history: list[_Entry]) -> Iterator[Finding]:
    """A split that was merged again, or an id that came back, is no loop."""
    live = course.ids.live
    onward = {
        entry.alias.old_id: entry
        for entry in in_lessons
        if entry.alias.old_id in live and entry.path is live[entry.alias.old_id].lesson.path
    }
    onward = {
        old: entry
        for old, entry in onward.items()
        if entry.alias.operation != "split" and entry.alias.target_id != old
    }
    gone = {id(it.alias): it for it in (*in_lessons, *in_history) if it.alias.old_id not in live}
    for old in course.ids.aliases:
        if old not in live and (step := course.ids.departure(old)):
            onward[old] = gone[id(step[1])]
    walk_of: dict[str, str] = {}
    for start in onward:
        current = start
        while current in onward and current not in walk_of:
            walk_of[current] = start
            current = onward[current].alias.target_id or ""
        if walk_of.get(current) == start:
            message = f"aliases lead from {show(current)} back to itself"
            yield onward[current].finding("alias-loop", "targetId", message)

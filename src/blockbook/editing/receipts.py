"""What is known of each draft file: what it last made of its lesson, and its last safe bytes.

A draft's `base` is out of date after its first import, although nobody else has touched the lesson.
Losing the receipts loses no work: what they would have allowed is then reported as a conflict.
"""

import hashlib
import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from blockbook.atomic import write_atomically
from blockbook.editing.draft import Draft
from blockbook.editing.outline import outline_of
from blockbook.format.course import Course
from blockbook.project import Project


class Receipts:
    def __init__(self, project: Project) -> None:
        self._path = project.root / "build" / "drafts.json"

    @cached_property
    def _entries(self) -> dict[str, object]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def last_result(self, draft: Draft) -> object:
        """The fingerprint of the lesson after this draft's last import, or None."""
        return self._entries.get(_result_key(draft))

    def has_unsaved_edits(self, path: Path) -> bool:
        """Whether a file differs from what was last drafted to it or imported from it."""
        return not _bytes_entry(path).items() <= self._entries.items()

    def record_import(self, drafts: list[Draft], course: Course) -> None:
        new: dict[str, str] = {}
        for draft in drafts:
            new[_result_key(draft)] = outline_of(course.by_scope[draft.scope]).fingerprint
            new |= _bytes_entry(draft.path)
        self._add(new)

    def record_draft(self, path: Path) -> None:
        self._add(_bytes_entry(path))

    def _add(self, new: dict[str, str]) -> None:
        if not new.items() <= self._entries.items():
            with suppress(OSError):
                write_atomically(self._path, json.dumps(self._entries | new, indent=2).encode())


def _result_key(draft: Draft) -> str:
    return f"result of {draft.path.resolve()} on {draft.front.base}"


def _bytes_entry(path: Path) -> dict[str, str]:
    return {f"bytes of {path.resolve()}": hashlib.sha256(path.read_bytes()).hexdigest()}

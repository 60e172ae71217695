"""Lessons kept between builds, checked and rendered, so that one edit costs one lesson.

Only a lesson that is tied to no code is kept. Its page then depends on its own bytes, on the
tool, and on what the course answered about its links, relationships and bindings.
Those questions are asked again in every build.
"""

import contextlib
import hashlib
import os
import sys
import threading
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path

from pydantic import TypeAdapter

from blockbook.checks.locations import located
from blockbook.checks.runner import check_lesson
from blockbook.compute.cache import Cache
from blockbook.compute.pool import Pool
from blockbook.findings import errors_in
from blockbook.format.lesson import KnownLesson, Lesson, parse_lesson
from blockbook.format.model import content_hash
from blockbook.render.context import Context
from blockbook.render.kept import Answers, Kept
from blockbook.render.lesson import render_lesson

_LIBRARIES = ("comrak", "jinja2", "jiter", "math-core", "nh3", "pillow", "pydantic", "pygments")
# With fewer lessons than this, starting a process costs more than it saves.
_LESSONS_FOR_A_PROCESS = 40


class Memory:
    def __init__(self, store: Cache, language: str) -> None:
        self._store = store
        self._prefix = content_hash(f"{_tool_digest()} {language}")[:12]
        self._adapter = TypeAdapter(Kept)
        self._kept: dict[str, Kept] = {}

    def parse(self, path: Path, data: bytes) -> Lesson:
        """For `load_course`."""
        digest = hashlib.sha256(data).hexdigest()
        if kept := self._recall(digest):
            return KnownLesson(path, data, digest, kept.synopsis)
        lesson = parse_lesson(path, data)
        lesson.digest = digest
        return lesson

    def lessons(self, context: Context) -> dict[Lesson, Kept]:
        """Every lesson that can be kept, brought up to date. One with errors is left out."""
        course, attached = context.course, context.checked.attached
        bound_blocks = (*attached.claims, *attached.replaced, *attached.added)
        bound = {course.ids.live[block_id].lesson.scope for block_id in bound_blocks}
        bound |= {scope for scope, bindings in course.bindings.items() if bindings.labs}
        lessons = [lesson for lesson in course.lessons if lesson.scope not in bound]
        answers = Answers(context)
        stale = [it for it in lessons if not answers.hold(it, self._kept.get(it.digest))]
        for lesson in stale:
            self._kept.pop(lesson.digest, None)
        self._renew_all(answers, [lesson for lesson in stale if not _shows_code(lesson)])
        found = {it: self._kept[it.digest] for it in lessons if it.digest in self._kept}
        for lesson, kept in found.items():
            answers.follow(lesson, kept)
        return found

    def _renew_all(self, answers: Answers, lessons: list[Lesson]) -> None:
        """Forked children only fill the cache. Whatever they leave undone is done here."""
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        shares = max(1, min(Pool.size, len(lessons) // _LESSONS_FOR_A_PROCESS)) if can_fork else 1
        children = [self._fork(answers, lessons[first::shares]) for first in range(1, shares)]
        try:
            for lesson in lessons[::shares]:
                self._renew(answers, lesson)
        finally:
            for child in children:
                os.waitpid(child, 0)
        for index, lesson in enumerate(lessons):
            if index % shares and not answers.hold(lesson, self._recall(lesson.digest)):
                self._renew(answers, lesson)

    def _fork(self, answers: Answers, lessons: list[Lesson]) -> int:
        if child := os.fork():
            return child
        with contextlib.suppress(BaseException):
            for lesson in lessons:
                self._renew(answers, lesson)
        os._exit(0)

    def _renew(self, answers: Answers, lesson: Lesson) -> None:
        self._kept.pop(lesson.digest, None)
        findings = check_lesson(answers.context.checked, lesson)
        if errors_in(findings):
            return
        page = render_lesson(answers.context, lesson)
        findings = [replace(finding, file=Path()) for finding in located(findings)]
        kept = Kept(lesson.synopsis, findings, page, *answers.given_to(lesson))
        self._store.write_bytes(self._name(lesson.digest), self._adapter.dump_json(kept))
        self._kept[lesson.digest] = kept

    def _recall(self, digest: str) -> Kept | None:
        if data := self._store.read_bytes(self._name(digest)):
            self._kept[digest] = self._adapter.validate_json(data)
        return self._kept.get(digest)

    def _name(self, digest: str) -> str:
        return f"lesson-{self._prefix}-{digest[:32]}"


def _shows_code(lesson: Lesson) -> bool:
    for block in lesson.blocks:
        figure = block.shown_figure
        if figure and any(image.computed for image in figure.images):
            return True
        if "include" in block.shown_text and lesson.prose(block.shown_text).includes:
            return True
    return False


@cache
def _tool_digest() -> str:
    """Of the source as it is, so that no upgrade or local change leaves an old page standing."""
    digest = hashlib.sha256(repr([sys.version, *map(metadata.version, _LIBRARIES)]).encode())
    package = Path(__file__).parents[1]
    for pattern in ("*.py", "*/*.py", "render/templates/*"):
        for path in sorted(package.glob(pattern), key=str):
            digest.update(path.read_bytes())
    return digest.hexdigest()

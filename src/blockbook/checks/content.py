"""Rules on what a lesson shows: its links, images, formulas and included code."""

import re
from collections.abc import Iterator

from blockbook.checks.bindings import unknown_name
from blockbook.checks.prose import Fault, ProseRules
from blockbook.findings import Finding, Pointer
from blockbook.format.addresses import Addresses
from blockbook.format.attachments import Attachments
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.format.model import Block

# Text without any of these holds nothing to check, and need not be parsed.
_WORTH_PARSING = re.compile(r"[\[<$>]|include=|^[ \t]{20}|(?:[-*+_.)][ \t]?){40}", re.M)


class ContentRules:
    def __init__(self, course: Course, addresses: Addresses, attached: Attachments) -> None:
        self._course = course
        self._addresses = addresses
        self._attached = attached

    def check(self, lesson: Lesson) -> Iterator[Finding]:
        rules = ProseRules(self._course, self._addresses, lesson.address, lesson)
        for block in lesson.document.blocks:
            for where, (code, message, mend) in self._block(lesson, block, rules):
                yield lesson.finding(code, block, where, message, mend)

    def _block(
        self, lesson: Lesson, block: Block, rules: ProseRules
    ) -> Iterator[tuple[Pointer, Fault]]:
        figure, text = block.shown_figure, block.shown_text
        where: Pointer = ("figure", "caption") if figure else ("content",)
        if _WORTH_PARSING.search(text):
            yield from ((where, fault) for fault in rules.faults(lesson.prose(text)))
        replacement = self._attached.replaced.get(block.id)
        for binding in filter(None, [replacement, *self._attached.added.get(block.id, ())]):
            yield from (((), fault) for fault in rules.faults(lesson.prose(binding.caption)))
        if figure is None or replacement:
            return
        for index, image in enumerate(figure.images):
            where = ("figure", "images", index, "src")
            if image.computed is None:
                yield from ((where, fault) for fault in rules.image_faults(image.src))
            elif image.computed not in self._course.figures and self._course.has_whole_lists:
                yield (
                    where,
                    unknown_name("figure", image.computed, self._course.figures, "figures.yml"),
                )

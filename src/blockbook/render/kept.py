"""A checked and rendered lesson, with what it took from the rest of the course."""

from dataclasses import dataclass
from functools import cached_property

from blockbook.findings import Finding
from blockbook.format.addresses import Target
from blockbook.format.ids import Place
from blockbook.format.lesson import Lesson
from blockbook.format.model import content_hash
from blockbook.format.synopsis import Synopsis
from blockbook.render.context import Context
from blockbook.render.ending import ending
from blockbook.render.finishing import Finisher
from blockbook.render.page import RenderedPage
from blockbook.render.pictures import file_size


@dataclass
class Kept:
    synopsis: Synopsis
    # Their file is left empty: it is the lesson's, wherever that is today.
    findings: list[Finding]
    page: RenderedPage
    # What each address, and each id of another lesson, led to.
    links: dict[str, str]
    relatives: dict[str, str]
    bindings: str


@dataclass
class Answers:
    """What the rest of the course says to a lesson, as text that can be compared."""

    context: Context

    def given_to(self, lesson: Lesson) -> tuple[dict[str, str], dict[str, str], str]:
        hrefs = self.context.checked.addresses.asked[lesson]
        named = (
            it.id for block in lesson.blocks for _, group in block.relationships for it in group
        )
        return (
            {href: self._link(lesson, href) for href in hrefs},
            {it: self._relative(it) for it in named if it not in lesson.by_id},
            self._bindings(lesson),
        )

    def hold(self, lesson: Lesson, kept: Kept | None) -> bool:
        return (
            kept is not None
            and self._bindings(lesson) == kept.bindings
            and all(self._link(lesson, href) == it for href, it in kept.links.items())
            and all(self._relative(block_id) == it for block_id, it in kept.relatives.items())
        )

    def follow(self, lesson: Lesson, kept: Kept) -> None:
        """Publish the images and downloads, as rendering would have."""
        finisher = Finisher(self.context, lesson.address, lesson.path, lesson)
        for target in map(finisher.resolve, kept.links):
            if isinstance(target, Target):
                finisher.note(target)

    def _link(self, lesson: Lesson, href: str) -> str:
        target = self.context.checked.addresses.resolve(href, lesson.address, lesson)
        if not isinstance(target, Target):
            return repr(target)
        size = file_size(target.source) if target.source and target.is_image else None
        return repr((target.path, target.fragment, target.is_image, size))

    def _bindings(self, lesson: Lesson) -> str:
        bindings = self.context.course.bindings.get(lesson.scope)
        return repr((bindings.links, ending(self.context, lesson))) if bindings else ""

    def _relative(self, block_id: str) -> str:
        end = self.context.course.ids.resolve(block_id)
        if isinstance(end, Place):
            return f"{end.lesson.digest} {end.id}"
        # Whether an unknown id is a note or an error depends on which lessons there are.
        return "deleted" if end else self._scopes

    @cached_property
    def _scopes(self) -> str:
        return content_hash(repr(sorted(self.context.course.by_scope)))

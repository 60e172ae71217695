"""Rules on a piece of text, in a lesson or on any other page."""

from collections.abc import Iterator
from dataclasses import dataclass

from blockbook import limits
from blockbook.findings import show
from blockbook.format.addresses import Addresses, External, Target, url_scope
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.format.model import COMPUTED_PREFIX
from blockbook.markup.prose import Prose, is_embedded_image

# A finding's code, message and mend; the caller knows the place.
Fault = tuple[str, str, str]


@dataclass
class ProseRules:
    course: Course
    addresses: Addresses
    origin: str
    lesson: Lesson | None = None

    def faults(self, prose: Prose) -> Iterator[Fault]:
        if prose.too_deep:
            yield "limit", f"the text nests deeper than {limits.NESTING} levels", "Flatten it."
        for formula in prose.formulas:
            if formula.error:
                message = f"{show(formula.source)} cannot be typeset: {formula.error.rstrip('.')}"
                yield "math", message, "Correct the LaTeX; write \\$ for a dollar sign."
        for href in prose.links:
            if not self.addresses.resolve(href, self.origin, self.lesson) and not self._is_known(
                href
            ):
                bind = ", or list it under `links:` in the lesson's bindings" if self.lesson else ""
                yield (
                    "dead-link",
                    f"the link {show(href)} has no target on the site",
                    f"Correct it{bind}.",
                )
        for source in prose.images:
            yield from self.image_faults(source)
        for name in prose.includes:
            try:
                self.course.code.definition(name)
            except UnknownCodeError as error:
                yield "function", error.message, error.mend

    def image_faults(self, source: str) -> Iterator[Fault]:
        if is_embedded_image(source) or self._is_known(source):
            return
        target = self.addresses.resolve(source, self.origin, self.lesson)
        if source.startswith(COMPUTED_PREFIX):
            message = f"{show(source)} is not a block of its own"
            yield "missing-image", message, "Give a computed figure its own paragraph in a lesson."
        elif isinstance(target, External):
            message = f"the image {show(source)} is on another site, so it is shown as a link"
            yield "remote-image", message, "Save it in the course, and name that file."
        elif not (isinstance(target, Target) and target.is_image):
            hazard = ", or is malformed or holds a script" * source.lower().endswith(".svg")
            mend = "Put the file beside the lessons or in docs/, or bind a computed figure."
            yield "missing-image", f"the image {show(source)} is not found{hazard}", mend

    def _is_known(self, href: str) -> bool:
        """Acknowledged in the bindings, or into a file whose damage is already reported."""
        if self.course.unread & {url_scope(href), href.partition("#")[2]}:
            return True
        return self.lesson is not None and self.addresses.is_acknowledged(href, self.lesson)

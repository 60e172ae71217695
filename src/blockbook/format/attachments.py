"""Bindings attached to the blocks that they name, wherever those blocks are today."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from blockbook.document.nodes import Figure, Image
from blockbook.document.tree import find
from blockbook.findings import Fault, Finding, Pointer, show
from blockbook.format.bindings import Claim, FigureBinding
from blockbook.format.course import Course
from blockbook.format.ids import Place, Tombstone
from blockbook.format.lesson import Lesson
from blockbook.format.model import COMPUTED_PREFIX, Block
from blockbook.format.quotes import find_quote

E = TypeVar("E")


class Bound(NamedTuple, Generic[E]):
    """An entry of a bindings file: the file's scope, and the entry's place in its list."""

    entry: E
    scope: str
    number: int


@dataclass
class Attached:
    """What is bound to one lesson, by the ids of its blocks."""

    claims: dict[str, list[Bound[Claim]]] = field(default_factory=dict)
    replaced: dict[str, Bound[FigureBinding]] = field(default_factory=dict)
    added: dict[str, list[Bound[FigureBinding]]] = field(default_factory=dict)

    @property
    def with_figures(self) -> set[str]:
        return {*self.replaced, *self.added}

    def figures(self, lesson: Lesson) -> list[tuple[Block, str]]:
        """The name of each computed figure, with the block that it is shown in or after."""
        bound = self.with_figures
        blocks = (
            it
            for it in lesson.blocks
            if it.figure or it.id in bound or COMPUTED_PREFIX in it.content
        )
        return [(block, name) for block in blocks for name in self._figures_in(lesson, block)]

    def _figures_in(self, lesson: Lesson, block: Block) -> list[str]:
        if block.id in self.replaced:
            own = [self.replaced[block.id].entry.figure]
        elif block.shown_figure:
            own = [image.computed for image in block.shown_figure.images if image.computed]
        elif COMPUTED_PREFIX in block.content:
            own = [*filter(None, map(computed_name, find(lesson.prose(block.content), Figure)))]
        else:
            own = []
        return [*own, *(bound.entry.figure for bound in self.added.get(block.id, ()))]


def computed_name(figure: Figure) -> str:
    """Empty unless the figure's own image is `figure:NAME`."""
    for it in figure.children:
        if isinstance(it, Image) and it.src.startswith(COMPUTED_PREFIX):
            return unquote(it.src.removeprefix(COMPUTED_PREFIX))
    return ""


def attach(course: Course) -> tuple[dict[str, Attached], list[Finding]]:
    """What is bound to each lesson, by its scope, and the bindings that name no block."""
    attached: dict[str, Attached] = defaultdict(Attached)
    findings, path = list[Finding](), course.bindings_path

    def locate(block_id: str, scope: str, where: Pointer) -> Place | None:
        end = course.ids.resolve(block_id)
        if isinstance(end, Place):
            return end
        if scope in course.by_scope and isinstance(end, Tombstone):
            message, mend = "the bound block has been deleted", "Remove this binding."
            findings.append(Finding("deleted-block", path(scope), message, mend, where, block_id))
        elif scope in course.by_scope and not course.knows(block_id):
            message = f"no block has the id {show(block_id)}"
            mend = "Copy the id from the comments that `blockbook draft` prints."
            findings.append(Finding("binding-block", path(scope), message, mend, where))
        return None

    for scope, bindings in course.bindings.items():
        for number, claim in enumerate(bindings.claims):
            if place := locate(claim.block, scope, ("claims", number, "block")):
                place = home_of(claim, course) or place
                claims = attached[place.lesson.scope].claims
                claims.setdefault(place.id, []).append(Bound(claim, scope, number))
        for number, figure in enumerate(bindings.figures):
            bound, where = Bound(figure, scope, number), ("figures", number, "block")
            if figure.after is not None:
                place = course.ids.nearest(figure.after) if scope in course.by_scope else None
                if place := place or locate(figure.after, scope, ("figures", number, "after")):
                    attached[place.lesson.scope].added.setdefault(place.id, []).append(bound)
            elif place := locate(figure.block or "", scope, where):
                replaced = attached[place.lesson.scope].replaced
                if place.block.shown_figure and place.id not in replaced:
                    replaced[place.id] = bound
                else:
                    message = "the block is no figure, or its image is already replaced"
                    mend = "Write `after:` in place of `block:` to add a figure."
                    fault = Fault("binding-block", message, mend)
                    findings.append(fault.at(path(scope), where, place.id))
    return dict(attached), findings


def home_of(claim: Claim, course: Course) -> Place | None:
    """After a split a quote may be in either part. The block with the id is tried first."""
    heirs = course.ids.heirs(claim.block) if claim.block in course.ids.aliases else ()
    quoting = (it for it in heirs if len(heirs) > 1 and find_quote(claim.quote, it.block.content))
    return next(quoting, None)

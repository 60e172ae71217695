"""Bindings attached to the blocks that they name, wherever those blocks are today."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from blockbook.findings import Finding, Pointer, show
from blockbook.format.bindings import Claim, FigureBinding
from blockbook.format.course import Course
from blockbook.format.ids import Place, Tombstone
from blockbook.format.model import Block
from blockbook.format.numbers import Number, UnreadableNumberError, read_number
from blockbook.format.quotes import find_quote

PIN_LENGTH = 12


@dataclass(frozen=True, eq=False)
class PlacedClaim:
    claim: Claim
    file: Path
    pointer: Pointer
    place: Place
    # The quote as it stands in the block, and where it ends there.
    text: str
    end: int
    numbers: list[Number]


@dataclass
class Attachments:
    """Each mapping is by the id of a live block."""

    claims: dict[str, list[PlacedClaim]] = field(default_factory=lambda: defaultdict(list))
    replaced: dict[str, FigureBinding] = field(default_factory=dict)
    added: dict[str, list[FigureBinding]] = field(default_factory=lambda: defaultdict(list))
    findings: list[Finding] = field(default_factory=list)

    def figures_in(self, block: Block) -> list[str]:
        """The computed figures shown in or after a block."""
        if block.id in self.replaced:
            own = [self.replaced[block.id].figure]
        else:
            images = block.shown_figure.images if block.shown_figure else []
            own = [image.computed for image in images if image.computed]
        return [*own, *(binding.figure for binding in self.added.get(block.id, ()))]


def attach(course: Course) -> Attachments:
    attached = Attachments()
    for scope, bindings in course.bindings.items():
        attacher = _Attacher(course, scope, attached)
        for index, claim in enumerate(bindings.claims):
            attacher.claim(claim, ("claims", index))
        for index, binding in enumerate(bindings.figures):
            attacher.figure(binding, ("figures", index))
    return attached


class _Attacher:
    def __init__(self, course: Course, scope: str, attached: Attachments) -> None:
        self._course = course
        self._path = course.bindings_path(scope)
        self._is_present = scope in course.by_scope
        self._attached = attached

    def claim(self, claim: Claim, pointer: Pointer) -> None:
        if not self._find(claim.block, (*pointer, "block")):
            return
        # After a split the quote may be in either part; the block with the id is tried first.
        heirs = self._course.ids.heirs(claim.block)
        found = ((heir, find_quote(claim.quote, heir.block.content)) for heir in heirs)
        place, matches = next((pair for pair in found if pair[1]), (heirs[0], []))
        if len(matches) != 1:
            message = (
                f"the quote {show(claim.quote)} is in the block {len(matches)} times, not once"
            )
            mend = "Quote more of the text." if matches else "Quote the block's present words."
            self._report("claim-quote", message, mend, (*pointer, "quote"), place.block.id)
            return
        content, start, end = place.block.content, matches[0].start, matches[0].end
        try:
            numbers = [read_number(content, *slot, (start, end)) for slot in matches[0].slots]
        except UnreadableNumberError as error:
            self._report(
                "claim-number", str(error), error.mend, (*pointer, "quote"), place.block.id
            )
            return
        pin = place.block.sha256[:PIN_LENGTH]
        if (claim.pin or not numbers) and (claim.pin or "")[:PIN_LENGTH] != pin:
            state = "has been reworded since it was pinned" if claim.pin else "is not pinned"
            message = f"the block that says {show(claim.quote)} {state}"
            mend = f'If the claim still says what the block says, write pin: "{pin}".'
            self._report("claim-pin", message, mend, (*pointer, "pin"), place.block.id)
        placed = PlacedClaim(claim, self._path, pointer, place, content[start:end], end, numbers)
        self._attached.claims[place.block.id].append(placed)

    def figure(self, binding: FigureBinding, pointer: Pointer) -> None:
        if binding.after is not None:
            place = self._course.ids.nearest(binding.after) if self._is_present else None
            if place := place or self._find(binding.after, (*pointer, "after")):
                self._attached.added[place.block.id].append(binding)
        elif place := self._find(binding.block or "", (*pointer, "block")):
            if place.block.shown_figure is None or place.block.id in self._attached.replaced:
                message = "the block is no figure, or its image is already replaced"
                mend = "Write `after:` in place of `block:` to add a figure."
                self._report("binding-block", message, mend, (*pointer, "block"), place.block.id)
            else:
                self._attached.replaced[place.block.id] = binding

    def _find(self, block_id: str, pointer: Pointer) -> Place | None:
        end = self._course.ids.resolve(block_id)
        if isinstance(end, Place):
            return end
        if self._is_present and isinstance(end, Tombstone):
            message, mend = "the bound block has been deleted", "Remove this binding."
            self._report("deleted-block", message, mend, pointer, block_id)
        elif self._is_present and not self._course.knows(block_id):
            mend = "Copy the id from the comments that `blockbook draft` prints."
            self._report(
                "binding-block", f"no block has the id {show(block_id)}", mend, pointer, None
            )
        return None

    def _report(
        self, code: str, message: str, mend: str, pointer: Pointer, block: str | None
    ) -> None:
        self._attached.findings.append(Finding(code, self._path, message, mend, pointer, block))

"""Finding each claim's quote in what the reader sees of its block."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from blockbook.document.nodes import Leaf, Parent
from blockbook.document.visible import Visible
from blockbook.findings import CourseError, Finding, Pointer, show
from blockbook.format.bindings import Claim
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import Block
from blockbook.format.numbers import Number, UnreadableNumberError, read_number
from blockbook.format.quotes import find_quote

PIN_LENGTH = 12


class PlacedClaim(NamedTuple):
    claim: Claim
    file: Path
    pointer: Pointer
    block: Block
    # The quote as it stands in the Markdown, and as the reader sees it.
    text: str
    quote: Parent
    numbers: list[Number]
    # A part of a leaf for each number; for a statement, the end of its last leaf.
    places: list[tuple[Leaf, int, int]]


def place_claims(lesson: Lesson, lookup: Lookup) -> Iterator[PlacedClaim | Finding]:
    for block_id, claims in lookup.attached.claims.items():
        block = lesson.by_id[block_id]
        visible = Visible(lesson.prose(block.content))
        for claim, scope, number in claims:
            try:
                yield _placed(
                    claim, lookup.bindings_path(scope), ("claims", number), block, visible
                )
            except CourseError as error:
                yield from error.findings


def _placed(
    claim: Claim, file: Path, pointer: Pointer, block: Block, visible: Visible
) -> PlacedClaim:
    def refusal(code: str, key: str, message: str, mend: str) -> CourseError:
        return CourseError(Finding(code, file, message, mend, (*pointer, key), block.id))

    matches = find_quote(claim.quote, block.content)
    spans = ([visible.span(*at) for at in ((it.start, it.end), *it.slots)] for it in matches)
    seen = [(it, [*filter(None, own)]) for it, own in zip(matches, spans, strict=True) if all(own)]
    if matches and not seen:
        message = f"the quote {show(claim.quote)} is only where readers do not see it"
        raise refusal("claim-quote", "quote", message, "Quote text that is no comment or address.")
    if len(seen) != 1:
        message = f"the quote {show(claim.quote)} is in the block {len(seen)} times, not once"
        mend = "Quote more of the text." if seen else "Quote the block's present words."
        raise refusal("claim-quote", "quote", message, mend)
    [(match, (whole, *slots))] = seen
    try:
        numbers = [read_number(visible.text, *slot, whole, slots) for slot in slots]
    except UnreadableNumberError as error:
        raise refusal("claim-number", "quote", str(error), error.mend) from None
    pin = block.sha256[:PIN_LENGTH]
    if (claim.pin or not numbers) and (claim.pin or "")[:PIN_LENGTH] != pin:
        state = "has been reworded since it was pinned" if claim.pin else "is not pinned"
        mend = f'If the claim still says what the block says, write pin: "{pin}".'
        raise refusal("claim-pin", "pin", f"the block that says {show(claim.quote)} {state}", mend)
    places = [
        visible.in_leaf(at, it.start, it.end) for (at, _), it in zip(slots, numbers, strict=True)
    ]
    start = min([whole[0], *(it.start for it in numbers)])
    end = max([whole[1], *(it.end for it in numbers)])
    return PlacedClaim(
        claim,
        file,
        pointer,
        block,
        block.content[match.start : match.end],
        visible.quoted(start, end),
        numbers,
        places or [visible.in_leaf(end - 1, end, end)],
    )

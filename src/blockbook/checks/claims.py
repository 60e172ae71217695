"""Finding each claim in what the reader sees of its block: by its brackets, or by its quote."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from blockbook.checks.bindings import unknown_name
from blockbook.checks.cited import cited_faults
from blockbook.document.answers import answer_around
from blockbook.document.claims import may_have_claims
from blockbook.document.nodes import Heading, InlineClaim, Leaf, Parent
from blockbook.document.tree import find
from blockbook.document.visible import Visible
from blockbook.findings import CourseError, Fault, Finding, show
from blockbook.format.bindings import Claim
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import Block
from blockbook.format.numbers import Number, Span, UnreadableNumberError, read_number
from blockbook.format.numerals import numerals_in
from blockbook.format.quotes import find_quote
from blockbook.format.values import FORMS, MalformedError, read_claim, steps_of
from blockbook.format.variables import cells_above, variables_of

PIN_LENGTH = 12


class PlacedClaim(NamedTuple):
    # A list among these stands for its items, in order.
    names: list[str]
    is_statement: bool
    is_rounded: bool
    # Where the names are written.
    blame: Finding
    block: Block
    # The claimed words as they stand in the Markdown, and as the panel quotes them.
    text: str
    quote: Parent
    # None for a statement, or for brackets that the build fills.
    numbers: list[Number]
    # A part of a leaf for each number; for a statement, the end of its sentence.
    places: list[tuple[Leaf, int, int]]
    # None for a binding.
    inline: InlineClaim | None = None
    # Those of its names that start with a variable, each with how many cells have run by here.
    variables: Mapping[str, int] = {}

    @property
    def runs(self) -> list[str]:
        """The first part of each other name."""
        return [steps_of(name)[0] for name in self.names if name not in self.variables]

    @property
    def is_filled(self) -> bool:
        return bool(self.inline and self.inline.is_blank)


def place_claims(
    lesson: Lesson, lookup: Lookup, *, ignores_pins: bool = False
) -> Iterator[PlacedClaim | Finding]:
    for block in lesson.blocks:
        if may_have_claims(block.content):
            found = inline_claims(lesson, block, lookup)
            # A cited number and a plain `[3]{.answer}` are read as claims are, but need no code.
            yield from (it for it in found if isinstance(it, Finding) or it.names)
    for block_id, claims in lookup.attached.claims.items():
        block = lesson.by_id[block_id]
        text, visible = lesson.plain(block.content), Visible(lesson.prose(block.content))
        paths = {scope: lookup.bindings_path(scope) for scope in {it.scope for it in claims}}
        for claim, scope, number in claims:
            blame = Finding("", paths[scope], "", "", ("claims", number), block.id)
            try:
                placed = _from_binding(claim, blame, block, text, visible)
            except CourseError as error:
                yield from error.findings
            else:
                is_pinned = ignores_pins or not lacks_pin(claim, block)
                yield placed if is_pinned else _unpinned(claim, blame, block)


def lacks_pin(claim: Claim, block: Block) -> bool:
    needs_one = bool(claim.pin) or "{}" not in claim.quote
    return needs_one and (claim.pin or "")[:PIN_LENGTH] != block.sha256[:PIN_LENGTH]


def _unpinned(claim: Claim, blame: Finding, block: Block) -> Finding:
    state = "has been reworded since it was pinned" if claim.pin else "is not pinned"
    mend = "If the claim still says what the block says, run `blockbook accept`, or write "
    return replace(
        blame,
        code="claim-pin",
        message=f"the block that says {show(claim.quote)} {state}",
        mend=f'{mend}pin: "{block.sha256[:PIN_LENGTH]}".',
        pointer=(*blame.pointer, "pin"),
    )


def is_variable(name: str, lesson: Lesson, lookup: Lookup) -> bool:
    """A variable hides a run of its name, so a new run cannot change what a lesson means."""
    first, variables = steps_of(name)[0], variables_of(lesson)
    return first in variables.names or (variables.is_open and not lookup.has_run(first))


def name_fault(name: str, lesson: Lesson, lookup: Lookup) -> Fault | None:
    """If nothing goes by the first part of a name."""
    run = steps_of(name)[0]
    if is_variable(name, lesson, lookup) or lookup.has_run(run):
        return None
    if run in variables_of(lesson, if_all_ran=True).names:
        message = f"{show(run)} is set by a cell that does not run, and saved outputs prove nothing"
        mend = "Write `execute: true` in the lesson's source, and no `eval: false` in the cell."
        return Fault("unknown-name", message, mend)
    if variables := variables_of(lesson).names:
        return unknown_name("variable or run", run, [*variables, *lookup.run_names], "a cell")
    return unknown_name("run", run, lookup.run_names, "figures.yml")


def inline_claims(lesson: Lesson, block: Block, lookup: Lookup) -> Iterator[PlacedClaim | Finding]:
    prose, blame = lesson.prose(block.shown_text), lesson.finding("", block, ("content",), "", "")

    def fault(code: str, message: str, mend: str) -> Finding:
        return replace(blame, code=code, message=message, mend=mend)

    if len(lesson.prose(block.content).claims) > len(prose.claims):
        yield fault("claim-markup", "a figure's claim is outside its caption", "Move it there.")
    visible = Visible(prose)
    spans = {it: visible.span(it.start, it.end) for it in prose.claims if it.is_whole}
    # The brackets on each number: `[64]{…},[128]{…}` is a list, where `64,128` is one number.
    sharing: dict[int, list[Span]] = defaultdict(list)
    for claim, span in spans.items():
        if span and "holds" not in claim.attributes:
            for index, slot in _slots(visible, span):
                sharing[index].append(slot)
    in_headings = {leaf for heading in find(prose, Heading) for leaf in find(heading, Leaf)}
    for claim in prose.claims:
        typed = show(block.shown_text[claim.opening : claim.after + (0 if claim.is_whole else 30)])
        if not claim.attributes:  # It may be older than claims, and mean something else.
            yield fault("unsupported-markup", f"{typed} is no claim, and is not checked", FORMS)
            continue
        try:
            text = prose.markdown[claim.start : claim.end]
            placed = _from_brackets(claim, blame, block, text, visible, spans.get(claim), sharing)
            if placed.is_filled and placed.places[0][0] in in_headings:
                raise MalformedError("a heading is not filled in", "Write the number out.")
            if read_claim(claim).is_answer and not answer_around(claim, prose):
                raise MalformedError(".answer is outside an answer", "Move it into a `??? answer`.")
        except MalformedError as error:
            yield fault("claim-markup", f"in {typed}, {error.message}", error.mend)
        except UnreadableNumberError as error:
            mend = "Write the number in a plainer form, or give each of its parts its own brackets."
            yield fault("claim-number", f"in {typed}, {error}", mend)
        else:
            faults = [it for name in placed.names if (it := name_fault(name, lesson, lookup))]
            if not placed.names and (cited := read_claim(claim).cited):
                faults += cited_faults(cited, placed.numbers, lookup)
            yield from (lesson.placed(it, block) for it in faults)
            if not faults:
                own = [it for it in placed.names if is_variable(it, lesson, lookup)]
                above = cells_above(lesson, block, claim.start) if own else 0
                yield placed._replace(variables=dict.fromkeys(own, above))


def _slots(visible: Visible, span: Span) -> Iterator[tuple[int, Span]]:
    """Each number that the brackets touch, and the part of it that they hold."""
    found, (start, end) = numerals_in(visible.text), span
    for index in found.overlapping(start, end):
        first, last = found.places[index]
        if not visible.text.endswith(("_", "_{"), start, first):  # The 1 of $k_1$ is a name.
            yield index, (max(first, start), min(last, end))


def _from_brackets(
    claim: InlineClaim,
    blame: Finding,
    block: Block,
    text: str,
    visible: Visible,
    span: Span | None,
    sharing: dict[int, list[Span]],
) -> PlacedClaim:
    if not claim.is_whole:
        mend = (
            r"Open it with [, in the same formula if it ends in one. Write \] for a lone bracket."
        )
        raise MalformedError("the claim has no opening bracket", mend)
    given = read_claim(claim)
    if not span:
        raise MalformedError("readers see nothing of the claim", "Move it into the text.")
    numbers: list[Number] = []
    if given.is_statement:
        places = [visible.sentence_end(span[1])]
    elif claim.is_blank:
        places = [visible.in_leaf(span[0], *span)]
    else:
        places = []
        for index, slot in _slots(visible, span):
            # Brackets say which part of an expression is meant, as a quote of all of it would.
            first, last = numerals_in(visible.text).places[index]
            around = max(0, first - 200), last
            numbers.append(number := read_number(visible.text, *slot, around, sharing[index]))
            places.append(visible.in_leaf(max(slot[0], number.start), number.start, number.end))
        if not numbers:
            raise MalformedError("the brackets hold no number in digits")
        if len(numbers) < len(given.names):
            raise MalformedError(
                f"{len(given.names)} values are named for {len(numbers)} in the brackets",
                "Name one value for each number, or a list of them.",
            )
    quote = visible.quoted(*(span if given.is_statement else visible.clause(*span)))
    is_rounded = bool(numbers) and not given.is_exact
    return PlacedClaim(
        given.names,
        given.is_statement,
        is_rounded,
        blame,
        block,
        text,
        quote,
        numbers,
        places,
        claim,
    )


def _from_binding(
    claim: Claim, blame: Finding, block: Block, text: str, visible: Visible
) -> PlacedClaim:
    def refusal(code: str, message: str, mend: str) -> CourseError:
        pointer = *blame.pointer, "quote"
        return CourseError(Finding(code, blame.file, message, mend, pointer, block.id))

    matches = find_quote(claim.quote, text)
    spans = ([visible.span(*at) for at in ((it.start, it.end), *it.slots)] for it in matches)
    seen = [(it, [*filter(None, own)]) for it, own in zip(matches, spans, strict=True) if all(own)]
    if matches and not seen:
        message = f"the quote {show(claim.quote)} is only where readers do not see it"
        raise refusal("claim-quote", message, "Quote text that is no comment or address.")
    if len(seen) != 1:
        message = f"the quote {show(claim.quote)} is in the block {len(seen)} times, not once"
        mend = "Quote more of the text." if seen else "Quote the block's present words."
        raise refusal("claim-quote", message, mend)
    [(match, (whole, *slots))] = seen
    try:
        numbers = [read_number(visible.text, *slot, whole, slots) for slot in slots]
    except UnreadableNumberError as error:
        raise refusal("claim-number", str(error), error.mend) from None
    places = [
        visible.in_leaf(at, it.start, it.end) for (at, _), it in zip(slots, numbers, strict=True)
    ]
    start = min([whole[0], *(it.start for it in numbers)])
    end = max([whole[1], *(it.end for it in numbers)])
    return PlacedClaim(
        claim.value,
        not numbers,
        claim.rounded,
        replace(blame, pointer=(*blame.pointer, "value")),
        block,
        text[match.start : match.end],
        visible.quoted(start, end),
        numbers,
        places or [visible.sentence_end(end)],
    )

"""Notes on what this version has not seen before. All of it is kept."""

from collections.abc import Iterator, Sequence

from blockbook.findings import Finding, Pointer, show
from blockbook.format.lesson import Lesson
from blockbook.format.model import BLOCK_TYPES, OPERATIONS, ROLES, Block, Record

_MEND = "Nothing, unless it is a misspelling."


def check_unknown_fields(lesson: Lesson) -> Iterator[Finding]:
    """One note for each novelty in a file, at its first place."""
    seen: set[str] = set()
    for finding in _notes(lesson):
        if finding.message not in seen:
            seen.add(finding.message)
            yield finding


def _notes(lesson: Lesson) -> Iterator[Finding]:
    document = lesson.document

    def fields(record: Record, pointer: Pointer, block: str | None = None) -> Iterator[Finding]:
        for name in record.model_extra or ():
            message = f"the unknown field {show(name)} is kept"
            yield Finding("unknown-field", lesson.path, message, _MEND, (*pointer, name), block)

    def value(kind: str, name: str, pointer: Pointer, block: str) -> Finding:
        message = f"the unknown {kind} {show(name)} is kept"
        return Finding("unknown-value", lesson.path, message, _MEND, pointer, block)

    yield from fields(document, ())
    for index, page in enumerate(document.pages):
        yield from fields(page, ("pages", index))
    for index, alias in enumerate(document.aliases):
        if alias.__pydantic_extra__:
            yield from fields(alias, ("aliases", index))
        if alias.operation not in OPERATIONS:
            yield value("operation", alias.operation, ("aliases", index, "operation"), alias.old_id)
    for index, block in lesson.entries:
        if block.type not in BLOCK_TYPES:
            yield value("block type", block.type, ("blocks", index, "type"), block.id)
        for where, record in _with_unknown_fields(block):
            yield from fields(record, ("blocks", index, *where), block.id)
        for field, group in block.relationships:
            for number, link in enumerate(group):
                if (role := link.role or link.relation) and role not in ROLES:
                    yield value("role", role, ("blocks", index, field, number), block.id)


def _with_unknown_fields(block: Block) -> Iterator[tuple[Pointer, Record]]:
    if block.__pydantic_extra__:
        yield (), block
    for field in ("chapter", "unit", "page", "figure"):
        if (record := getattr(block, field)) is not None and record.__pydantic_extra__:
            yield (field,), record
    lists: list[tuple[str, Sequence[Record]]] = [*block.relationships, ("formulas", block.formulas)]
    for field, group in lists:
        for index, item in enumerate(group):
            if item.__pydantic_extra__:
                yield (field, index), item
    for index, image in enumerate(block.figure.images if block.figure else ()):
        if image.__pydantic_extra__:
            yield ("figure", "images", index), image

"""All that the rest of a course needs to know of a lesson. It can be kept between builds."""

from dataclasses import dataclass

from blockbook.format.model import Alias, Block, Document
from blockbook.markup.text import plain_title


@dataclass(frozen=True, slots=True)
class Membership:
    """A chapter or a unit as a lesson names it, with the first block that does so."""

    kind: str
    id: str
    title: str
    block: str


@dataclass(frozen=True, slots=True)
class Synopsis:
    scope: str
    title: str
    url: str
    ids: list[str]
    # The lesson's own chapter and unit come first.
    headings: list[Membership]
    # With their places in the file: the aliases that bear on where some id leads.
    routes: list[tuple[int, Alias]]


def summarise(document: Document, in_order: list[Block]) -> Synopsis:
    scope, ids = document.blocks[0].scope, [block.id for block in document.blocks]
    firsts: dict[tuple[str, str, str], str] = {}
    for block in in_order:
        firsts.setdefault(("chapter", block.chapter.id, block.chapter.title), block.id)
        firsts.setdefault(("unit", block.unit.id, block.unit.title), block.id)
    # Most aliases only record edits of a block that is still here.
    settled = set(ids) - {it.old_id for it in document.aliases if it.target_id != it.old_id}
    return Synopsis(
        scope=scope,
        title=plain_title(document.title).strip() or scope,
        url=document.url,
        ids=ids,
        headings=[Membership(*heading, block) for heading, block in firsts.items()],
        routes=[entry for entry in enumerate(document.aliases) if entry[1].old_id not in settled],
    )

"""All that the rest of a course needs to know of a lesson. It can be kept between builds."""

from typing import NamedTuple

from blockbook.document.maths import characters
from blockbook.document.nodes import Math
from blockbook.document.parser import parse
from blockbook.document.tree import find
from blockbook.format.model import HEADING_TYPES, Alias, Block, Document


class Membership(NamedTuple):
    """A chapter or a unit as a lesson names it, with the first block that does so."""

    kind: str
    id: str
    title: str
    block: str


class Summary(NamedTuple):
    scope: str
    title: str
    url: str
    ids: list[str]
    # The lesson's own chapter and unit come first.
    memberships: list[Membership]
    # The Markdown of each heading, by its id.
    headings: dict[str, str]
    # With their places in the file: the aliases that bear on where some id leads.
    routes: list[tuple[int, Alias]]


def summarise(document: Document, in_order: list[Block]) -> Summary:
    scope, ids = document.blocks[0].scope, [block.id for block in document.blocks]
    firsts: dict[tuple[str, str, str], str] = {}
    for block in in_order:
        firsts.setdefault(("chapter", block.chapter.id, block.chapter.title), block.id)
        firsts.setdefault(("unit", block.unit.id, block.unit.title), block.id)
    # Most aliases only record edits of a block that is still here.
    settled = set(ids) - {it.old_id for it in document.aliases if it.target_id != it.old_id}
    return Summary(
        scope=scope,
        title=_plain_title(document.title).strip() or scope,
        url=document.url,
        ids=ids,
        memberships=[Membership(*named, block) for named, block in firsts.items()],
        headings={it.id: it.content for it in in_order if it.type in HEADING_TYPES},
        routes=[entry for entry in enumerate(document.aliases) if entry[1].old_id not in settled],
    )


def _plain_title(title: str) -> str:
    """A title is text, in which only formulas are markup."""
    if "$" not in title:
        return title
    for formula in reversed(find(parse(title), Math)):
        title = title[: formula.start] + characters(formula) + title[formula.end :]
    return title

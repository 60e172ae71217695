"""All that the rest of a course needs to know of a lesson. It can be kept between builds."""

from collections.abc import Callable
from typing import NamedTuple

from blockbook.document.maths import characters
from blockbook.document.nodes import Math, Prose
from blockbook.document.numbering import Label, Numbering, may_be_numbered
from blockbook.document.parser import parse
from blockbook.document.tree import find, plain_text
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
    labels: dict[str, Label]
    # Each label that is given again, with the block that does so.
    repeated_labels: list[tuple[str, str]]
    # With their places in the file: the aliases that bear on where some id leads.
    routes: list[tuple[int, Alias]]


def summarise(document: Document, in_order: list[Block], prose: Callable[[str], Prose]) -> Summary:
    scope, ids = document.blocks[0].scope, [block.id for block in document.blocks]
    firsts: dict[tuple[str, str, str], str] = {}
    for block in in_order:
        firsts.setdefault(("chapter", block.chapter.id, block.chapter.title), block.id)
        firsts.setdefault(("unit", block.unit.id, block.unit.title), block.id)
    # Most aliases only record edits of a block that is still here.
    settled = set(ids) - {it.old_id for it in document.aliases if it.target_id != it.old_id}
    numbering = Numbering()
    for block in in_order:
        if not block.shown_figure and may_be_numbered(block.content):
            numbering.numbered(prose(block.content), block.id)
    return Summary(
        scope=scope,
        title=_plain_title(document.title).strip() or scope,
        url=document.url,
        ids=ids,
        memberships=[Membership(*named, block) for named, block in firsts.items()],
        headings={it.id: it.content for it in in_order if it.type in HEADING_TYPES},
        labels={name: _titled(it, in_order, prose) for name, it in numbering.labels.items()},
        repeated_labels=numbering.repeated,
        routes=[entry for entry in enumerate(document.aliases) if entry[1].old_id not in settled],
    )


def _titled(label: Label, blocks: list[Block], prose: Callable[[str], Prose]) -> Label:
    """A label on a line of its own names the heading just below it, or else the one above."""
    if label.title or label.number:
        return label
    at = next(index for index, block in enumerate(blocks) if block.id == label.block)
    heading = next((it for it in blocks[at + 1 :: -1] if it.type in HEADING_TYPES), None)
    return label._replace(title=plain_text(prose(heading.content)) if heading else "")


def _plain_title(title: str) -> str:
    """A title is text, in which only formulas are markup."""
    if "$" not in title:
        return title
    for formula in reversed(find(parse(title), Math)):
        title = title[: formula.start] + characters(formula) + title[formula.end :]
    return title

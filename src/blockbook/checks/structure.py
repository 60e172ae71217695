"""Rules that one lesson must keep by itself."""

from collections.abc import Iterator
from urllib.parse import unquote

from blockbook.findings import Finding, show
from blockbook.format import names
from blockbook.format.addresses import url_scope
from blockbook.format.lesson import Lesson
from blockbook.format.model import Block, Page, content_hash

RESTORE = "Restore the file from Git or export it again; edit with `blockbook draft` and `import`."


def check_structure(lesson: Lesson) -> Iterator[Finding]:
    yield from _scope(lesson)
    for block in lesson.document.blocks:
        yield from _block(lesson, block)
    if "pages" not in lesson.broken:
        yield from _pages(lesson)
    if "blocks" not in lesson.broken and len(lesson.positions) == len(lesson.entries):
        yield from _chain(lesson)


def _scope(lesson: Lesson) -> Iterator[Finding]:
    scope, url = lesson.scope, lesson.document.url
    if not names.is_safe_scope(scope):
        message = f"the scope {show(scope)} is unsafe in a path"
        yield lesson.finding(
            "unsafe-name", lesson.document.blocks[0], ("scope",), message, names.RULE
        )
    elif "url" not in lesson.broken and url_scope(url) != scope:
        message = f"the scope {show(scope)} is not the stem of {show(url)}"
        mend = "Make the two agree: the lesson is published under its scope."
        yield Finding("scope-url", lesson.path, message, mend, ("url",))


def _block(lesson: Lesson, block: Block) -> Iterator[Finding]:
    if block.sha256 != (actual := content_hash(block.content)):
        message = f"the content's SHA-256 is {actual[:12]}…, not {show(block.sha256, 14)}"
        yield lesson.finding("hash", block, ("sha256",), message, RESTORE)
    if not names.is_safe_id(block.id):
        message = f"the id {show(block.id)} is unsafe in an address"
        yield lesson.finding("unsafe-name", block, ("id",), message, names.RULE)
    if block.scope != lesson.scope:
        code = "mixed-scope" if names.is_safe_scope(block.scope) else "unsafe-name"
        message = f"the scope is {show(block.scope)}, but the first block's is {show(lesson.scope)}"
        yield lesson.finding(code, block, ("scope",), message, "Give every block one scope.")
    url = f"{lesson.document.url}#{block.id}"
    if block.url != url and "url" not in lesson.broken and unquote(block.url) != unquote(url):
        message = "the block's url is not the file's url plus #id"
        yield lesson.finding("block-url", block, ("url",), message, f"Write {show(url, 300)}.")
    for index, formula in enumerate(block.formulas):
        if formula.latex not in block.content:
            message = f"the formula {show(formula.latex)} is not in the content"
            mend = "Remove it from the list, or export the lesson again."
            yield lesson.finding("formula-list", block, ("formulas", index), message, mend)


def _pages(lesson: Lesson) -> Iterator[Finding]:
    pages: dict[str, Page] = {}
    for index, entry in enumerate(lesson.document.pages):
        if pages.setdefault(entry.id, entry) is not entry:
            message = f"the page id {show(entry.id)} is listed twice"
            yield Finding("page", lesson.path, message, "Keep one entry.", ("pages", index, "id"))
    for block in lesson.document.blocks:
        page = pages.get(block.page.id)
        if page is None:
            message = f"the page {show(block.page.id)} is not in pages"
            yield lesson.finding("page", block, ("page", "id"), message, "List the page there.")
            continue
        for where, found, listed in (
            (("page", "title"), block.page.title, page.title),
            (("page", "number"), block.page.number, page.number),
            (("unit", "id"), block.unit.id, page.unit_id),
            (("unit", "title"), block.unit.title, page.unit),
            (("chapter", "id"), block.chapter.id, page.chapter),
        ):
            if found != listed:
                message = f"{' '.join(where)} is {show(found)}, but pages has {show(listed)}"
                yield lesson.finding("page", block, where, message, "Make the two agree.")


def _chain(lesson: Lesson) -> Iterator[Finding]:
    blocks = lesson.document.blocks
    faults = [fault for block in blocks for fault in _links(lesson, block)]
    yield from faults
    if faults:
        return
    read: set[str | None] = {None}
    for block in lesson.blocks:
        if block.previous_block not in read:
            yield lesson.finding("chain", block, ("previousBlock",), "the chain is a loop", RESTORE)
            return
        read.add(block.id)
    for chained, listed in zip(lesson.blocks, blocks, strict=True):
        if chained is not listed:
            message = "the chain's order differs from the array's; the site follows the chain"
            mend = "Put the blocks in the chain's order."
            yield lesson.finding("chain-order", listed, (), message, mend)
            return


def _links(lesson: Lesson, block: Block) -> Iterator[Finding]:
    for field, target in (("previousBlock", block.previous_block), ("nextBlock", block.next_block)):
        if target is None:
            continue
        other = lesson.by_id.get(target)
        if other is None:
            message = f"{field} is {show(target)}, which is no block of this file"
        elif block.id != (other.previous_block if field == "nextBlock" else other.next_block):
            message = f"{field} is {show(target)}, which does not point back"
        else:
            continue
        yield lesson.finding("chain", block, (field,), message, RESTORE)

"""One lesson file, loaded."""

import hashlib
from codecs import BOM_UTF8
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from blockbook import limits
from blockbook.digests import digest_of
from blockbook.document.answers import Withheld
from blockbook.document.cells import CELL_SIGN
from blockbook.document.claims import Fills, may_have_claims, parse_with_claims
from blockbook.document.nodes import Prose
from blockbook.document.parser import link_definitions
from blockbook.document.syntax import Definitions
from blockbook.document.tree import plain_text, slug
from blockbook.findings import CourseError, Fault, Finding, Pointer, show
from blockbook.format.files import field_findings, parse_json, read_bytes
from blockbook.format.model import Block, Document
from blockbook.format.summary import Membership, Summary, summarise

LESSON_DIR = "course/blocks"
_SHORT_BLOCKS = 200
_STAND_INS: dict[str, object] = {"title": "", "url": "", "pages": [], "aliases": []}


def lesson_address(scope: str) -> str:
    return f"{LESSON_DIR}/{scope}.html"


@dataclass
class Contents:
    # The file's bytes, which the site publishes unchanged.
    data: bytes
    document: Document
    # Each block with its place in the file's array. A mistyped block is left out.
    entries: list[tuple[int, Block]]
    # Top-level fields that could not be read whole. The rules that need them are skipped.
    broken: frozenset[str] = frozenset()
    findings: list[Finding] = field(default_factory=list)
    parsed: dict[str, Prose] = field(default_factory=dict)
    fills: Fills = field(default_factory=dict)


class Lesson:
    """A course holds only its summary for good. The rest is read again when it is asked for."""

    def __init__(self, path: Path, contents: Contents) -> None:
        self.path, self._contents = path, contents
        self.digest = digest_of(contents.data)
        self._held: bytes | None = None
        self.broken, self.findings = contents.broken, contents.findings
        source = contents.document.source
        self.hides_answers = bool(source and source.answers == "hidden")
        self.summary: Summary = summarise(contents.document, self.blocks, self.prose, self.withheld)
        self.scope, self.title = self.summary.scope, self.summary.title
        self.address, self.source = lesson_address(self.scope), self.summary.source

    def __getstate__(self) -> dict[str, object]:
        return {name: it for name, it in vars(self).items() if not hasattr(Lesson, name)}

    def hold(self) -> None:
        """For a lesson that is not on disk: keep its bytes."""
        self._held = self.data

    def release(self) -> None:
        """Let go of all that can be read again."""
        self.__dict__ = self.__getstate__()

    @cached_property
    def _contents(self) -> Contents:
        data = self._held or read_bytes(self.path)
        if digest_of(data) != self.digest:
            message = "the file changed while the course was being read"
            raise CourseError(Finding("unreadable", self.path, message, "Try again."))
        if self.findings:
            return _read(self.path, data)
        # It has passed once, so only the quicker of the two readings is needed.
        document = Document.model_validate_json(data.removeprefix(BOM_UTF8))
        return Contents(data, document, list(enumerate(document.blocks)))

    @property
    def data(self) -> bytes:
        return self._contents.data

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def mentions(self, *marks: bytes) -> bool:
        """Whether its file has any of these. That is known without parsing it again."""
        data = self.data if "_contents" in vars(self) else self._held or read_bytes(self.path)
        return any(mark in data for mark in marks)

    @property
    def document(self) -> Document:
        return self._contents.document

    @property
    def entries(self) -> list[tuple[int, Block]]:
        return self._contents.entries

    @property
    def chapter(self) -> Membership:
        return self.summary.memberships[0]

    @property
    def unit(self) -> Membership:
        return self.summary.memberships[1]

    @cached_property
    def blocks(self) -> list[Block]:
        """The blocks in reading order: chain after chain, each from its first block."""
        unread = dict(self.by_id)
        ordered: list[Block] = []
        for head in self.document.blocks:
            block = unread.pop(head.id, None) if head.previous_block is None else None
            while block:
                ordered.append(block)
                block = unread.pop(block.next_block or "", None)
        return [*ordered, *unread.values()]

    @cached_property
    def blocks_with_cells(self) -> list[Block]:
        """Those that may have one. Every name in every claim asks."""
        return [it for it in self.blocks if not it.shown_figure and CELL_SIGN.search(it.content)]

    @cached_property
    def by_id(self) -> dict[str, Block]:
        return {block.id: block for block in self.document.blocks}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {block.id: index for index, block in self.entries}

    @cached_property
    def heading_ids(self) -> dict[str, str]:
        """Block ids by heading slug, so that a Markdown file's `#some-heading` links work."""
        headings = reversed(self.summary.headings.items())
        return {slug(plain_text(parse_with_claims(text))): block_id for block_id, text in headings}

    @cached_property
    def withheld(self) -> Withheld:
        blocks = self.blocks if self.hides_answers else []
        return Withheld({block.id: self.prose(block.content) for block in blocks})

    @cached_property
    def _definitions(self) -> Definitions:
        return link_definitions(block.content for block in self.blocks)

    def prose(self, markdown: str) -> Prose:
        """Parse a piece of this lesson, once for the checks and the writers together."""
        parsed = self._contents.parsed
        if markdown not in parsed:
            parsed[markdown] = parse_with_claims(markdown, self._definitions, self._contents.fills)
        return parsed[markdown]

    def published(self, markdown: str) -> Prose:
        """A piece of this lesson, parsed, for what quotes it elsewhere on a built site."""
        prose = self.prose(markdown)
        return self.withheld.removed_from(prose, prose)

    def plain(self, markdown: str) -> str:
        """A piece of this lesson without the markup of its claims."""
        return self.prose(markdown).markdown if may_have_claims(markdown) else markdown

    def fill(self, fills: Fills) -> None:
        """Until it is released, its empty claims show these computed numbers."""
        unchanged = {text: it for text, it in self._contents.parsed.items() if not it.claims}
        self._contents = replace(self._contents, parsed=unchanged, fills=fills)
        vars(self).pop("withheld", None)

    @property
    def is_short(self) -> bool:
        """Whether several like it may be held in memory at once."""
        return len(self.summary.ids) <= _SHORT_BLOCKS

    @property
    def is_filled(self) -> bool:
        return "_contents" in vars(self) and bool(self._contents.fills)

    def finding(self, code: str, block: Block, where: Pointer, message: str, mend: str) -> Finding:
        pointer = ("blocks", self.positions[block.id], *where)
        return Finding(code, self.path, message, mend, pointer, block.id)

    def placed(self, fault: Fault, block: Block, where: Pointer = ("content",)) -> Finding:
        return self.finding(fault.code, block, where, fault.message, fault.mend)


def parse_lesson(path: Path, data: bytes) -> Lesson:
    """Raises CourseError when nothing can be checked; lesser damage is in `Lesson.findings`."""
    return Lesson(path, _read(path, data))


def _read(path: Path, data: bytes) -> Contents:
    raw = parse_json(path, data)
    _refuse_other_formats(path, raw)
    try:
        document = Document.model_validate(raw)
        contents = Contents(data, document, list(enumerate(document.blocks)))
    except ValidationError as error:
        contents = _salvage(path, data, raw, error)
    for index, block in contents.entries:
        if len(block.content) > limits.BLOCK_CHARACTERS:
            message = f"the block is longer than {limits.BLOCK_CHARACTERS} characters"
            pointer = "blocks", index, "content"
            raise CourseError(Finding("limit", path, message, "Split it.", pointer, block.id))
    return contents


def _refuse_other_formats(path: Path, raw: Any) -> None:
    if not isinstance(raw, dict) or not ("version" in raw or "blocks" in raw):
        mend = "Every .json file in this folder is a lesson: move other data elsewhere."
        raise CourseError(Finding("field", path, "this is not a lesson file", mend))
    version = raw.get("version")
    if type(version) is not int or version != 2:
        message = f"the format version is {show(version)}, and Blockbook reads version 2"
        mend = "Export the lesson as version 2, or upgrade Blockbook."
        if version in ("2", 2.0):
            mend = "Write the whole number 2, with no quotes and no point."
        raise CourseError(Finding("version", path, message, mend, ("version",)))
    if isinstance(raw.get("blocks"), list) and len(raw["blocks"]) > limits.BLOCKS:
        message = f"the lesson has more than {limits.BLOCKS} blocks"
        raise CourseError(Finding("limit", path, message, "Split the lesson.", ("blocks",)))


def _salvage(path: Path, data: bytes, raw: dict[str, Any], error: ValidationError) -> Contents:
    """Keep what is well formed, so that one run reports the file's other faults too."""
    findings = [_with_block_id(finding, raw) for finding in field_findings(path, error)]
    places = {finding.pointer[:2] for finding in findings}
    blocks = [] if ("blocks",) in places else raw["blocks"]
    sound = [index for index in range(len(blocks)) if ("blocks", index) not in places]
    if not sound:
        raise CourseError(*findings)
    broken = frozenset(str(place[0]) for place in places)
    rest = raw | {name: _STAND_INS.get(name) for name in broken}
    document = Document.model_validate(rest | {"blocks": [blocks[index] for index in sound]})
    entries = list(zip(sound, document.blocks, strict=True))
    return Contents(data, document, entries, broken, findings)


def _with_block_id(finding: Finding, raw: dict[str, Any]) -> Finding:
    match finding.pointer:
        case ("blocks", int(index), _, *_) if isinstance(raw["blocks"][index].get("id"), str):
            return replace(finding, block=raw["blocks"][index]["id"])
    return finding

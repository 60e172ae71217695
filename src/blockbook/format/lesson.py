"""One lesson file, loaded."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from blockbook import limits
from blockbook.findings import CourseError, Finding, Pointer, show
from blockbook.format.files import field_findings, parse_json
from blockbook.format.model import HEADING_TYPES, Block, Document
from blockbook.format.synopsis import Membership, Synopsis, summarise
from blockbook.markup.definitions import link_definitions, with_definitions
from blockbook.markup.prose import Prose, parse
from blockbook.markup.text import slug

LESSON_DIR = "course/blocks"
_STAND_INS: dict[str, object] = {"title": "", "url": "", "pages": [], "aliases": []}


def lesson_address(scope: str) -> str:
    return f"{LESSON_DIR}/{scope}.html"


@dataclass(eq=False)
class Lesson:
    path: Path
    # The file's bytes, which the site publishes unchanged.
    data: bytes
    document: Document
    # Each block with its place in the file's array. A mistyped block is left out.
    entries: list[tuple[int, Block]]
    # Top-level fields that could not be read whole. The rules that need them are skipped.
    broken: frozenset[str] = frozenset()
    findings: list[Finding] = field(default_factory=list)
    _parsed: dict[str, Prose] = field(default_factory=dict, repr=False)

    @cached_property
    def synopsis(self) -> Synopsis:
        return summarise(self.document, self.blocks)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def scope(self) -> str:
        return self.synopsis.scope

    @cached_property
    def address(self) -> str:
        return lesson_address(self.scope)

    @property
    def title(self) -> str:
        return self.synopsis.title

    @property
    def chapter(self) -> Membership:
        return self.synopsis.headings[0]

    @property
    def unit(self) -> Membership:
        return self.synopsis.headings[1]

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
    def by_id(self) -> dict[str, Block]:
        return {block.id: block for block in self.document.blocks}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {block.id: index for index, block in self.entries}

    @cached_property
    def heading_ids(self) -> dict[str, str]:
        """Block ids by heading slug, so that a Markdown file's `#some-heading` links work."""
        headings = (block for block in reversed(self.blocks) if block.type in HEADING_TYPES)
        return {slug(self.prose(block.content).text): block.id for block in headings}

    @cached_property
    def _definitions(self) -> dict[str, str]:
        return link_definitions(block.content for block in self.blocks)

    def prose(self, markdown: str) -> Prose:
        """Parse a piece of this lesson, once for the checks and the renderer together."""
        if markdown not in self._parsed:
            whole = with_definitions(markdown, self._definitions) if "[" in markdown else markdown
            self._parsed[markdown] = parse(whole)
        return self._parsed[markdown]

    def finding(self, code: str, block: Block, where: Pointer, message: str, mend: str) -> Finding:
        pointer = ("blocks", self.positions[block.id], *where)
        return Finding(code, self.path, message, mend, pointer, block.id)


class KnownLesson(Lesson):
    """A file that an earlier build found sound. It is parsed only if its blocks are asked for."""

    def __init__(self, path: Path, data: bytes, digest: str, synopsis: Synopsis) -> None:
        self.path, self.data, self.digest, self.synopsis = path, data, digest, synopsis
        self.findings, self._parsed = [], {}

    @cached_property
    def document(self) -> Document:  # type: ignore[override]
        return parse_lesson(self.path, self.data).document

    @cached_property
    def entries(self) -> list[tuple[int, Block]]:  # type: ignore[override]
        return list(enumerate(self.document.blocks))


def parse_lesson(path: Path, data: bytes) -> Lesson:
    """Raises CourseError when nothing can be checked; lesser damage is in `Lesson.findings`."""
    raw = parse_json(path, data)
    _refuse_other_formats(path, raw)
    try:
        document = Document.model_validate(raw)
        lesson = Lesson(path, data, document, list(enumerate(document.blocks)))
    except ValidationError as error:
        lesson = _salvage(path, data, raw, error)
    for block in lesson.document.blocks:
        if len(block.content) > limits.BLOCK_CHARACTERS:
            message = f"the block is longer than {limits.BLOCK_CHARACTERS} characters"
            raise CourseError(lesson.finding("limit", block, ("content",), message, "Split it."))
    return lesson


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


def _salvage(path: Path, data: bytes, raw: dict[str, Any], error: ValidationError) -> Lesson:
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
    return Lesson(path, data, document, entries, broken, findings)


def _with_block_id(finding: Finding, raw: dict[str, Any]) -> Finding:
    match finding.pointer:
        case ("blocks", int(index), _, *_) if isinstance(raw["blocks"][index].get("id"), str):
            return replace(finding, block=raw["blocks"][index]["id"])
    return finding

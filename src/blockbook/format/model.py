"""The version 2 block format. Unknown fields are kept, and written back unchanged."""

import hashlib
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

HEADING_TYPES = frozenset(f"h{level}" for level in range(1, 7))
BLOCK_TYPES = HEADING_TYPES | set(
    """p ul ol table code pre blockquote details math figure hr html definitions container
    footnote""".split()
)
OPERATIONS = frozenset({"move", "rewrite", "split", "merge", "delete"})
ROLES = frozenset({"problem-context", "section-title", "figure-and-explanation"})
COMPUTED_PREFIX = "figure:"


def content_hash(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def no_items() -> list[Any]:
    """As a default. pydantic takes a fiftieth of a second to inspect `list` itself."""
    return []


class Record(BaseModel):
    model_config = ConfigDict(
        strict=True,
        extra="allow",
        alias_generator=to_camel,
        serialize_by_alias=True,
        defer_build=True,
    )


class Division(Record):
    """A chapter or a unit."""

    id: str
    title: str


class BlockPage(Record):
    id: str
    title: str
    number: int


class Page(Record):
    id: str
    title: str
    unit: str
    unit_id: str
    chapter: str
    number: int


class Alias(Record):
    """One step in an id's history. A null target is a deletion."""

    old_id: str
    target_id: str | None
    operation: str
    page: str | None = None
    before_sha256: str | None = Field(None, alias="beforeSHA256")
    after_sha256: str | None = Field(None, alias="afterSHA256")
    reason: str | None = None
    neighbour_id: str | None = Field(
        None, description="Added by Blockbook: the block that stood nearest to a deleted one."
    )


class Relationship(Record):
    id: str
    url: str
    role: str | None = None
    relation: str | None = None


class Formula(Record):
    latex: str
    definition_context: str | None = None


class Image(Record):
    src: str
    alt: str | None = None

    @property
    def computed(self) -> str | None:
        """The name of the computed figure that this image stands for."""
        name = self.src.removeprefix(COMPUTED_PREFIX)
        return name if name != self.src else None


class Figure(Record):
    caption: str | None = None
    labels: list[str] = Field(default_factory=no_items)
    description: str | None = None
    evidence_identity: str | None = None
    images: list[Image] = Field(default_factory=no_items)


class Block(Record):
    id: str
    type: str
    scope: str
    url: str
    content: str
    sha256: str
    chapter: Division
    unit: Division
    page: BlockPage
    section_title: str | None = None
    current_question: str | None = None
    source_slides: list[Any] = Field(default_factory=no_items)
    knowledge_block: Any = None
    formulas: list[Formula] = Field(default_factory=no_items)
    figure: Figure | None = None
    previous_block: str | None
    next_block: str | None
    prerequisites: list[Relationship] = Field(default_factory=no_items)
    related_blocks: list[Relationship] = Field(default_factory=no_items)

    @property
    def is_intact(self) -> bool:
        return self.sha256 == content_hash(self.content)

    @property
    def relationships(self) -> tuple[tuple[str, list[Relationship]], ...]:
        """Both lists of relationships, each with its field's name in the file."""
        return ("prerequisites", self.prerequisites), ("relatedBlocks", self.related_blocks)

    @property
    def shown_figure(self) -> Figure | None:
        """The fields to render in place of the content. An unknown type shows its content."""
        return self.figure and (self.figure if self.type in BLOCK_TYPES else None)

    @property
    def shown_text(self) -> str:
        figure = self.shown_figure
        return (figure.caption or "") if figure else self.content


class SourceFile(Record):
    """The file in lessons/ that a lesson is made from, and what its front matter sets."""

    path: str
    draft: bool = False
    answers: Literal["shown", "hidden"] = "shown"
    execute: bool = False
    labs: list[str] = Field(default_factory=no_items)
    reading: list[str] = Field(default_factory=no_items)
    sources: list[str] = Field(default_factory=no_items)


class Document(Record):
    """A lesson file."""

    version: Literal[2]
    source: SourceFile | None = Field(None, description="Added by Blockbook.")
    relationship_url_base: str | None = Field(None, alias="relationshipURLBase")
    relationship_resolution: str | None = None
    title: str
    url: str
    markdown: str | None = None
    pages: list[Page]
    aliases: list[Alias]
    blocks: list[Block] = Field(min_length=1)


class History(Record):
    """What an export or a retired lesson cannot hold itself."""

    version: Literal[1]
    export_sha256: str | None = Field(None, alias="exportSHA256")
    title: str | None = None
    retired: bool = False
    # Whether it was a draft when it went, so that no page may tell of it.
    draft: bool = False
    # The scope that readers of a renamed or retired lesson are sent to.
    successor: str | None = None
    aliases: list[Alias] = Field(default_factory=no_items)

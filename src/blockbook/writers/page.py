"""A tree as a page, with all that the site as a whole needs to know of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from blockbook.document.nodes import Element, Heading, Markup, Node, Paragraph, Parent
from blockbook.document.tree import find, plain_text, rewrite, shortened
from blockbook.findings import Finding
from blockbook.format.addresses import CLAIMS_PAGE, Target
from blockbook.format.lesson import Lesson
from blockbook.passes import nodes as added
from blockbook.passes.nodes import ClaimPanel, ComputedFigure, Mark, Section
from blockbook.passes.self_checks import self_check_ids
from blockbook.project import Project
from blockbook.words import words_for
from blockbook.writers.claims import listed_claims
from blockbook.writers.data import download_files, encoded
from blockbook.writers.diagrams import diagram_address
from blockbook.writers.drawings import drawing_files, hashed_address
from blockbook.writers.figures import figure_settings
from blockbook.writers.html import HtmlWriter
from blockbook.writers.search import Passage, passages_by_heading, search_entry
from blockbook.writers.slides import deck, deck_address
from blockbook.writers.twins import public_hash

Kind = Literal["lesson", "lab", "written", "index", "code", "retired"]
_DESCRIPTION_LENGTH = 120
_NOT_PREVIEWED = {ClaimPanel, ComputedFigure}
# The nodes that need something else of the site: a file, an anchor, a module's page.
_WITH_NEEDS = (
    added.Cited,
    added.SiteLink,
    added.Picture,
    added.Drawing,
    added.Included,
    added.Relations,
    added.Diagram,
    ClaimPanel,
    ComputedFigure,
)


@dataclass
class Page:
    """Its texts are kept encoded: a build after one edit only passes them on."""

    kind: Kind
    # The path on the site, not percent-encoded.
    address: str
    title: str
    html: bytes
    # The level, anchor and text of each heading in its table of contents.
    headings: list[tuple[int, str, str]]
    # Its entry in the search index, if it has one.
    search: bytes = b""
    description: str = ""
    # A lesson's chapter and unit.
    trail: tuple[str, ...] = ()
    # Set where the page is not in the site's language.
    language: str = ""
    # A lesson's ids in order, each with its HTML for a preview, or the place of that in `html`.
    blocks: dict[str, bytes | tuple[int, int]] = field(default_factory=dict)
    # What a link to a lesson or a lab shows on hover.
    preview: bytes = b""
    # Its part of the page of all claims, and the computed figures that it shows.
    claims: bytes = b""
    claim_count: int = 0
    figures: list[str] = field(default_factory=list)
    # What a browser notes once the lesson is read, and then once each self-check is solved.
    progress: list[str] = field(default_factory=list)
    # What it names: fragments, files beside the lessons, hand-written anchors, and modules.
    fragments: list[str] = field(default_factory=list)
    assets: list[str] = field(default_factory=list)
    open_links: list[Target] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    cited: list[str] = field(default_factory=list)
    # The anchors of a page that has no blocks.
    anchors: list[str] = field(default_factory=list)
    # The files that go with it, by their paths on the site.
    files: dict[str, bytes] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    @property
    def key(self) -> str:
        """How the scripts' tables name the page. No block's id holds a slash."""
        return "/" + self.address.removesuffix(".html")

    @property
    def above(self) -> str:
        """The small line over its title."""
        return " · ".join(filter(None, self.trail))

    def block_preview(self, block: str) -> bytes:
        """What a link to a block shows on hover; nothing for one that is absent or hidden."""
        html = self._excerpt(block)
        if html.startswith(b"<h1>"):
            return self.preview
        if html.startswith(b"<h"):  # A heading says no more than the link did: add the next block.
            ids = [*self.blocks, ""]
            html += self._excerpt(ids[ids.index(block) + 1])
        return html and encoded((self.above, self.title, html.decode()))

    def _excerpt(self, block: str) -> bytes:
        found = self.blocks.get(block, b"")
        return found if isinstance(found, bytes) else self.html[slice(*found)]


def lesson_page(
    project: Project, lesson: Lesson, tree: Parent, passages: Mapping[Node, list[Passage]]
) -> Page:
    writer, address = HtmlWriter(project, lesson.address), lesson.address
    page = Page("lesson", address, lesson.title, b"", [])
    page.trail = lesson.chapter.name, lesson.unit.name
    body, opening, searched = bytearray(), "", list[Passage]()
    for node in tree.children:
        searched += passages[node]
        body += b"\n" if body else b""
        if not isinstance(node, Section):
            body += writer.node(node).encode()
            if isinstance(node, added.FurtherReading) and node.needs_heading:
                page.headings.append((2, "bb-further", words_for(project.language)["further"]))
            continue
        html = writer.children(node).strip()
        digest = public_hash(lesson, lesson.by_id[node.id])[:8]
        classes = "bb-block bb-empty" if node.is_hidden else "bb-block"
        body += f'<div class="{classes}" id="{escape(node.id)}" data-hash="{digest}">'.encode()
        start, excerpt = len(body), html
        body += html.encode()
        # A second copy of each block would be a third of a build's memory.
        page.blocks[node.id] = start, len(body)
        body += b"</div>"
        if not _NOT_PREVIEWED.isdisjoint(map(type, node.children)):
            excerpt = writer.children(_excerpt(node)).strip()
            page.blocks[node.id] = excerpt.encode()
        opening = opening or (excerpt if excerpt.startswith("<p>") else "")
        if (heading := node.heading) and heading.level <= 3 and len(page.blocks) > 1:
            page.headings.append((heading.level, node.id, searched[-1].text))
        elif not page.description and html.startswith("<p>"):
            page.description = shortened(searched[-1].text, _DESCRIPTION_LENGTH)
    page.html, page.search = bytes(body), search_entry(address, page.title, searched)
    checks = self_check_ids(tree) if b" data-check=" in page.html else []
    page.progress = [*[*page.blocks][:1], *checks]
    page.preview = encoded(
        (page.above, page.title, opening or f"<p>{escape(page.description)}</p>")
    )
    needy: list[Node] = find(tree, _WITH_NEEDS)
    for figure in [it for it in needy if isinstance(it, ComputedFigure) and it.settings]:
        page.files.update([figure_settings(project, figure, writer.node)])
        needy += find(Parent([it for own in figure.samples for it in own.states]), _WITH_NEEDS)
    _note_needs(page, needy)
    if panels := [it for it in needy if isinstance(it, ClaimPanel)]:
        elsewhere = HtmlWriter(project, CLAIMS_PAGE)
        page.claims = listed_claims(project, lesson, panels, elsewhere.node).encode()
        page.claim_count = sum(len(row.observed) for it in panels for row in it.rows)
    page.files[deck_address(address)] = deck(
        project.language, address, page.title, page.above, tree, page.html
    )
    return page


def plain_page(project: Project, kind: Kind, address: str, title: str, tree: Parent) -> Page:
    """A hand-written page or a lab."""
    passages = passages_by_heading(tree)
    elements: list[Element | added.Picture] = [*find(tree, Element), *find(tree, added.Picture)]
    marked = (
        it for node in find(tree, (Heading, Markup)) for it in getattr(node, "headings", [node])
    )
    headings = [(it.level, it.attributes.get("id", ""), _title(it)) for it in marked]
    page = Page(
        kind,
        address,
        title,
        HtmlWriter(project, address).children(tree).encode(),
        [it for it in headings if it[0] in (2, 3) and it[1]],
        search_entry(address, title, passages),
    )
    opening = next((it for it in elements if isinstance(it, Paragraph) and not it.attributes), None)
    page.description = shortened(plain_text(opening), _DESCRIPTION_LENGTH) if opening else ""
    page.anchors = [it.attributes.get(name, "") for it in elements for name in ("id", "name")]
    page.anchors = [*filter(None, page.anchors), *(anchor for _, anchor, _ in headings)]
    if kind == "lab":
        above = words_for(project.language)["labs"]
        page.preview = encoded((above, title, f"<p>{escape(page.description)}</p>"))
    elif project.language.startswith("zh") and _is_english(passages):
        page.language = "en"
    _note_needs(page, find(tree, _WITH_NEEDS))
    return page


def _title(heading: Heading) -> str:
    """Without the link to itself that Python-Markdown may add."""
    return plain_text(Parent([it for it in heading.children if not _is_permalink(it)]))


def _is_permalink(node: Node) -> bool:
    return isinstance(node, Element) and node.attributes.get("class") == "headerlink"


def _is_english(passages: list[Passage]) -> bool:
    """An English page may quote a little Chinese; a Chinese one may be mostly code."""
    counts = [
        0 if it.text.isascii() else sum("一" <= sign <= "鿿" for sign in it.text) for it in passages
    ]
    in_headings = any(count for count, it in zip(counts, passages, strict=True) if it.is_heading)
    return not in_headings and 10 * sum(counts) < sum(len(it.text) for it in passages)


def _note_needs(page: Page, nodes: list[Node]) -> None:
    """Notes what the site must have for the page to be whole."""
    definitions = []
    for node in nodes:
        if isinstance(node, (added.SiteLink, added.Picture)) and (target := node.target):
            page.fragments.append(target.fragment.partition("~~")[0])
            if target.kind == "asset":
                page.assets.append(target.path)
            elif target.kind == "written" and target.fragment:
                page.open_links.append(target)
        elif isinstance(node, added.Cited):
            page.cited.append(node.key)
        elif isinstance(node, added.Relations):
            page.fragments += (block for links in node.groups.values() for _, _, block in links)
        elif isinstance(node, added.Drawing):
            page.files |= drawing_files(node)
        elif isinstance(node, added.Diagram):
            page.files[diagram_address(node)] = node.drawn.svg
        elif isinstance(node, added.Included):
            definitions.append(node.definition)
        elif isinstance(node, ClaimPanel):
            page.fragments.append(node.block)
            definitions += node.definitions
        elif isinstance(node, ComputedFigure):
            page.figures.append(node.name)
            definitions += node.provenance.definitions
            if data := node.provenance.download:
                page.files |= download_files(hashed_address(node.name, ".json", data), data)
    page.modules = list(dict.fromkeys(it.module.name for it in definitions))


def _excerpt(section: Section) -> Section:
    """A block as a preview shows it: without marks, controls or provenance."""

    def bare(node: Mark | ClaimPanel | ComputedFigure) -> list[Node]:
        if isinstance(node, ComputedFigure):
            drawing, own = find(node, added.State)[0].children
            return [drawing, node.children[-1] if plain_text(node.children[-1]) else own]
        return node.children if isinstance(node, Mark) else []

    return rewrite(section, (Mark, ClaimPanel, ComputedFigure), bare)

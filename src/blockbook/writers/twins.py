"""A lesson as Markdown and as JSON. Neither holds comments, or the markup of claims."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

from pydantic_core import to_json

from blockbook.diagrams.source import diagram_comments
from blockbook.document.attributes import ATTRIBUTES
from blockbook.document.cells import CELL_SIGN
from blockbook.document.nodes import (
    TABLE_PREFIX,
    Comment,
    Element,
    Image,
    Leaf,
    Listing,
    Node,
    Parent,
    Prose,
    Table,
    Text,
)
from blockbook.document.parser import parse
from blockbook.document.signs import any_sign
from blockbook.document.splicing import fenced, spliced
from blockbook.document.tree import find, plain_text
from blockbook.format.addresses import relative_url
from blockbook.format.files import parse_json
from blockbook.format.lesson import Lesson, lesson_address
from blockbook.format.model import Block, content_hash
from blockbook.passes import nodes as added
from blockbook.passes.nodes import Included, Section
from blockbook.writers.drawings import drawing_address

# An address in a link, a definition or a tag. Code is matched only to be passed over.
_ADDRESS = r"""(?s)(?<!`)(`++).+?(?<!`)\1(?!`)|(\]\(|\]: +|\b(?:href|src)=["'])(/[^\s()<>"']*)"""
# Where one of those may start. The slash comes first, so that `re` skips to it.
_FROM_ROOT = re.compile(r"""/(?:(?<=[("']/)|(?<=[: ] /))""")
# Of a comment or a claim. A block's hash asks, and then the JSON twin.
_has_private_sign = lru_cache(maxsize=2000)(any_sign("<%{", r"\]:", ":::", "///").search)


def twin_files(lesson: Lesson, tree: Parent, former_scopes: Iterable[str]) -> dict[str, bytes]:
    """Beside its page, and at the addresses that it once had."""
    twins = {".md": markdown_twin(tree, lesson.address), ".json": json_twin(lesson)}
    stems = (lesson_address(it).removesuffix(".html") for it in (lesson.scope, *former_scopes))
    return {stem + suffix: data for stem in stems for suffix, data in twins.items()}


def markdown_twin(tree: Parent, origin: str) -> bytes:
    parts = (text for node in tree.children for text in _markdown(node, origin) if text)
    return text_file(_with_relative_links("\n\n".join(parts), tree) + "\n")


def text_file(text: str) -> bytes:
    """Many hosts name no charset, and then only a byte order mark tells a browser of UTF-8."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def link_words(text: str) -> str:
    """Plain text, fit to stand between the brackets of a link or an image."""
    return re.sub(r"[\[\]]|\\(?![A-Za-z])", r"\\\g<0>", " ".join(text.split()))


def _with_relative_links(markdown: str, tree: Parent) -> str:
    """An address from the site's root would lead off the site under a sub-path."""
    if not _FROM_ROOT.search(markdown):
        return markdown
    named: list[added.SiteLink | added.Picture] = find(tree, (added.SiteLink, added.Picture))
    urls = {unquote(it.typed): it.href for it in named if it.href and it.typed.startswith("/")}

    def relative(match: re.Match[str]) -> str:
        return match[0] if match[1] else match[2] + urls.get(unquote(match[3]), match[3])

    return re.sub(_ADDRESS, relative, markdown) if urls else markdown


def _markdown(node: Node, origin: str) -> Iterator[str]:
    figures: list[Node] = []
    if isinstance(node, Section):
        yield f"<!-- {node.id} -->"
        figures = node.figures
    if isinstance(node, added.Caption):
        yield _caption(node.markdown, node)
    elif isinstance(node, Prose) and not figures:
        tables = find(node, Table) if TABLE_PREFIX in node.markdown else []
        written = [_table(it, it.origin, node.markdown) for it in tables if it.origin]
        yield _edited(node, [*find(node, (Comment, Included)), *written])
        for output in find(node, Element) if CELL_SIGN.search(node.markdown) else ():
            if output.attributes.get("class") == added.OUTPUT_CLASS:
                yield from _output(output, origin)
    elif isinstance(node, added.Drawing):
        yield f"![{link_words(node.alt)}]({relative_url(origin, drawing_address(node))})"
    elif isinstance(node, added.Picture):
        yield node.href and f"![{link_words(node.text)}]({node.href})"
    elif isinstance(node, added.FurtherReading):
        items = (item for group in node.groups.values() for item in group)
        lines = (f"[{link_words(text)}]({url})" if url else text for text, url in items)
        yield "\n".join(f"- {it}" for it in lines)
    elif isinstance(node, (Section, added.State, *added.FIGURES)):
        for child in figures or node.children:
            if isinstance(node, added.GivenFigure) and node.is_card and child is node.children[-1]:
                yield "\n".join(f"- {label}" for label in node.labels)
            yield from _markdown(child, origin)


def _caption(typed: str, shown: Parent) -> str:
    """Its comments know their places in the whole block, so it is parsed again by itself."""
    return without_comments(parse(typed)) if find(shown, Comment) else typed


def _output(node: Node, origin: str) -> Iterator[str]:
    """What a cell has put out. Its caption is among its options already."""
    if isinstance(node, Table):
        yield _rows(node, r"\|")
    elif isinstance(node, Listing):
        yield fenced(node.text, node.language)
    elif isinstance(node, Element) and node.tag == "pre":
        yield fenced("".join(it.text for it in find(node, Text)), "text")
    elif isinstance(node, Element) and node.tag in ("div", "figure"):
        parts = (it for it in node.children if getattr(it, "tag", "") != "figcaption")
        yield from (text for it in parts for text in _output(it, origin))
    elif isinstance(node, (added.Drawing, added.Picture)):
        yield from _markdown(node, origin)
    else:
        yield _typed(node)


def _rows(table: Table, escaped: str) -> str:
    """`escaped` matches the signs that a cell must not have bare."""
    lines = [it for it in find(table, Element) if it.tag == "tr"]
    cells = [[it for it in line.children if isinstance(it, Element)] for line in lines]
    rows = [[re.sub(escaped, r"\\\g<0>", _typed(it)) for it in row] for row in cells]
    if rows and not any(it.tag == "th" for it in cells[0]):
        rows.insert(0, [""] * len(rows[0]))
    rows[1:1] = [["---"] * len(head) for head in rows[:1]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _typed(node: Node) -> str:
    return plain_text(node, lambda formula: formula.text)


def _edited(prose: Prose, leaves: list[Leaf]) -> str:
    """The text as it was typed, less these comments and with the other leaves written out."""
    text, changed = prose.markdown, [*leaves, *diagram_comments(prose)]
    if not changed:
        return text
    return spliced(text, [(it.start, it.end, _written_out(it, text)) for it in changed])


def _written_out(leaf: Leaf, text: str) -> str:
    """Its later lines are indented as the first, to stay in their list or quotation."""
    if isinstance(leaf, Comment):
        return ""
    indent = re.sub(r"[^>\t]", " ", text[text.rfind("\n", 0, leaf.start) + 1 : leaf.start])
    written = fenced(leaf.text, "python") if isinstance(leaf, Included) else leaf.text
    return written.replace("\n", f"\n{indent}")


def _table(table: Table, image: Image, markdown: str) -> Leaf:
    """A computed table's rows, to stand where its image and its attributes were typed."""
    text = _rows(table, r"[\\|`*_$<&\[@]")
    attributes = re.compile(f"(?: *{ATTRIBUTES})?").match(markdown, image.end)
    typed = attributes[0] if attributes else ""
    label = "".join(f" {{{it}}}" for it in re.findall(r"#[^\s{}]+", typed))
    if caption := _caption(image.attributes["caption"], table) + label:
        text += f"\n\n: {caption.strip()}"
    return Leaf(text, image.start, image.end + len(typed))


def public_text(lesson: Lesson, markdown: str) -> str:
    """Without comments or withheld answers, and with plain numbers for claims."""
    if lesson.withheld and (cut := lesson.withheld.comments(prose := lesson.prose(markdown))):
        return _edited(prose, [*find(prose, Comment), *cut])
    return without_comments(lesson.prose(markdown)) if _has_private_sign(markdown) else markdown


def public_hash(lesson: Lesson, block: Block) -> str:
    text = public_text(lesson, block.content)
    return block.sha256 if text == block.content else content_hash(text)


def without_comments(prose: Prose) -> str:
    return _edited(prose, [*find(prose, Comment)])


def json_twin(lesson: Lesson) -> bytes:
    """The file's own bytes, unless it has comments or claims: then a sound lesson without them."""
    texts = {text for it in lesson.blocks for text in (it.content, it.shown_text)}
    if not lesson.hides_answers and all(public_text(lesson, text) == text for text in texts):
        return lesson.data
    document = parse_json(lesson.path, lesson.data)
    if lesson.hides_answers:
        _drop_withheld_blocks(document, lesson)
    hashes = {it.sha256: public_hash(lesson, it) for it in lesson.blocks}
    # Most texts come again and again, and a block's hash follows its text.
    shown = cache(lambda text: hashes.get(text) or public_text(lesson, text))
    for formula in (it for block in document["blocks"] for it in block.get("formulas", ())):
        formula["latex"] = lesson.plain(f"$${formula['latex']}$$")[2:-2]
    _change_texts(document, shown)
    for block in document["blocks"]:
        if "formulas" in block:
            block["formulas"] = [it for it in block["formulas"] if it["latex"] in block["content"]]
    return to_json(document, indent=2) + b"\n"


def _change_texts(data: Any, change: Callable[[str], str]) -> None:
    for key, value in data.items() if type(data) is dict else enumerate(data):
        if type(value) is str:
            data[key] = change(value)
        elif value and type(value) in (dict, list):
            _change_texts(value, change)


def _drop_withheld_blocks(document: dict[str, Any], lesson: Lesson) -> None:
    """The aliases go too: a guess at an answer could be tried against their hashes."""
    blocks, gone = document["blocks"], lesson.withheld.blocks
    kept = [blocks[lesson.positions[it.id]] for it in lesson.blocks if it.id not in gone]
    ids = [None, *(block["id"] for block in kept), None]
    for before, block, after in zip(ids, kept, ids[2:], strict=False):
        block.update(previousBlock=before, nextBlock=after)
        if lesson.withheld.comments(lesson.prose(block["content"])):
            block["formulas"] = []
        for field in block.keys() & {"prerequisites", "relatedBlocks"}:
            block[field] = [it for it in block[field] if it["id"] not in gone]
    document.update(blocks=kept, aliases=[])
    document.pop("markdown", None)

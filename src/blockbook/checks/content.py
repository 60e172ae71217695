"""Rules on what a page shows: its links, images, formulas and included code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from blockbook import limits
from blockbook.checks.bindings import unknown_name
from blockbook.checks.diagrams import diagram_faults
from blockbook.document.nodes import Image, Link, Listing, Math, Parent, Prose
from blockbook.document.tree import find
from blockbook.findings import Finding, Pointer, show
from blockbook.format.addresses import External, Target, is_embedded_image
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import COMPUTED_PREFIX, Block

# Text without any of these holds nothing to check, and need not be parsed.
_SIGNS = re.compile(r"[\[<$>]|include=|(?i:mermaid)| {20}|\t{5}|[-*+_.)](?:[ \t]?[-*+_.)]){39}")


class Fault(NamedTuple):
    """A finding whose place the caller knows."""

    code: str
    message: str
    mend: str
    # What to look for in a page that has no blocks, to tell its line.
    sought: str = ""


def check_content(lesson: Lesson, lookup: Lookup) -> Iterator[Finding]:
    for block in lesson.document.blocks:
        for where, (code, message, mend, _) in _block_faults(lesson, block, lookup):
            yield lesson.finding(code, block, where, message, mend)


def check_page(tree: Parent, source: Path, lookup: Lookup) -> Iterator[Finding]:
    """For a hand-written page or a lab."""
    text = ""
    for code, message, mend, sought in faults_in(tree, lookup):
        text = text or (source.read_text(encoding="utf-8-sig") if source.is_file() else "")
        position = text.find(unquote(sought).partition(".html")[0])
        yield Finding(code, source, message, mend, line=text.count("\n", 0, max(0, position)) + 1)


def _block_faults(lesson: Lesson, block: Block, lookup: Lookup) -> Iterator[tuple[Pointer, Fault]]:
    figure, text, attached = block.shown_figure, block.shown_text, lookup.attached
    where: Pointer = ("figure", "caption") if figure else ("content",)
    if _SIGNS.search(text):
        yield from ((where, fault) for fault in faults_in(lesson.prose(text), lookup))
    replacement = attached.replaced.get(block.id)
    for bound in filter(None, [replacement, *attached.added.get(block.id, ())]):
        yield from (((), it) for it in faults_in(lesson.prose(bound.entry.caption), lookup))
    for index, image in enumerate(figure.images if figure and not replacement else ()):
        where = ("figure", "images", index, "src")
        if image.computed is None:
            yield from ((where, fault) for fault in _image_faults(image.src, lookup))
        elif not lookup.has_figure(image.computed):
            yield (
                where,
                Fault(*unknown_name("figure", image.computed, lookup.figure_names, "figures.yml")),
            )


def faults_in(tree: Parent, lookup: Lookup) -> Iterator[Fault]:
    for node in (tree, *find(tree, (Math, Link, Image, Listing, Prose))):
        if isinstance(node, Math) and node.error:
            message = f"{show(node.text)} cannot be typeset: {node.error.rstrip('.')}"
            yield Fault(
                "math", message, "Correct the LaTeX; write \\$ for a dollar sign.", node.latex
            )
        elif isinstance(node, Link) and not (
            lookup.target(node.href) or lookup.is_excused(node.href)
        ):
            message = f"the link {show(node.href)} has no target on the site"
            mend = "Correct it; a lesson's bindings may also list it under `links:`."
            yield Fault("dead-link", message, mend, node.href)
        elif isinstance(node, Image):
            yield from _image_faults(node.src, lookup)
        elif isinstance(node, Listing) and node.include:
            try:
                lookup.definition(node.include)
            except UnknownCodeError as error:
                yield Fault("function", error.message, error.mend, node.include)
        elif isinstance(node, Listing):
            yield from (Fault(*it) for it in diagram_faults(node))
        elif isinstance(node, Prose) and node.is_too_deep:
            yield Fault(
                "limit", f"the text nests deeper than {limits.NESTING} levels", "Flatten it."
            )


def _image_faults(source: str, lookup: Lookup) -> Iterator[Fault]:
    if is_embedded_image(source) or lookup.is_excused(source):
        return
    target = lookup.target(source)
    if source.startswith(COMPUTED_PREFIX):
        message = f"{show(source)} is not a block of its own"
        mend = "Give a computed figure its own paragraph in a lesson."
        yield Fault("missing-image", message, mend, source)
    elif isinstance(target, External):
        message = f"the image {show(source)} is on another site, so it is shown as a link"
        yield Fault("remote-image", message, "Save it in the course, and name that file.", source)
    elif not (isinstance(target, Target) and target.is_image):
        hazard = ", or is malformed or holds a script" * source.lower().endswith(".svg")
        mend = "Put the file beside the lessons or in docs/, or bind a computed figure."
        yield Fault("missing-image", f"the image {show(source)} is not found{hazard}", mend, source)

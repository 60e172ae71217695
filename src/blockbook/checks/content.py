"""Rules on what a page shows: its links, images, formulas and included code."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from blockbook import limits
from blockbook.checks.bindings import unknown_name
from blockbook.checks.diagrams import diagram_faults
from blockbook.document.claims import CLAIM_END
from blockbook.document.cues import CUES, cue_in
from blockbook.document.latex import REFERENCE, numbered
from blockbook.document.maths import Typesetter
from blockbook.document.nodes import (
    TABLE_PREFIX,
    Cell,
    Citation,
    Comment,
    Figure,
    Footnote,
    FootnoteMark,
    Image,
    Link,
    Listing,
    Math,
    Node,
    Parent,
    Prose,
    Reference,
    Table,
    Text,
    Unsupported,
)
from blockbook.document.numbering import Label, Numbering
from blockbook.document.options import Showing
from blockbook.document.phrases import NOT_A_LESSON
from blockbook.document.signs import any_sign
from blockbook.document.tree import find, in_code_tags
from blockbook.findings import Fault, Finding, Pointer, show
from blockbook.format.addresses import External, Target, is_embedded_image
from blockbook.format.attachments import computed_name
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import COMPUTED_PREFIX, Block
from blockbook.format.values import table_image

_SIGNS = any_sign(
    "[<$>{@\\:=|",
    *("```", "~~~", "!!!", r"\?\?\?", "///", "%%", r"%(?<!\S%)", " " * 20, "\t" * 5),
    *(rf"\{it}(?:[ \t]?[-*+_.)]){{39}}" for it in "-*+_.)"),
)
_CHECKED = (
    Math,
    Link,
    Image,
    Listing,
    Prose,
    Figure,
    Table,
    Reference,
    Citation,
    Footnote,
    FootnoteMark,
    Unsupported,
    Comment,
)


def may_have_faults(markdown: str) -> bool:
    """False spares a text from being parsed for these rules."""
    return bool(_SIGNS.search(markdown))


def check_content(lesson: Lesson, lookup: Lookup) -> Iterator[Finding]:
    texts = {
        it.id: lesson.prose(text) for it in lesson.blocks if may_have_faults(text := it.shown_text)
    }
    rules, bound = TextRules(Parent([*texts.values()]), lookup), lookup.attached.with_figures
    for block in lesson.blocks:
        for fault in rules.faults(texts[block.id]) if block.id in texts else ():
            where: Pointer = ("figure", "caption") if block.shown_figure else ("content",)
            yield lesson.placed(fault, block, where)
        if block.figure or block.id in bound:
            for where, fault in _figure_faults(lesson, block, rules):
                yield lesson.placed(fault, block, where)
    for name, block_id in lesson.summary.repeated_labels:
        yield lesson.placed(_given_twice("label", name), lesson.by_id[block_id])


def check_page(
    tree: Parent, source: Path, lookup: Lookup, numbering: Numbering
) -> Iterator[Finding]:
    """For a hand-written page or a lab."""
    text, faults = "", [*TextRules(tree, lookup, numbering.labels).faults(tree)]
    faults += (_given_twice("label", name) for name, _ in numbering.repeated)
    in_code = set(in_code_tags(tree, Text))
    texts = (it.text for it in find(tree, (Text, Math)) if it not in in_code)
    faults += (_unchecked(it[0]) for it in CLAIM_END.finditer("".join(texts)))
    if any(it.is_missed for it in (Showing.of(cell.options) for cell in find(tree, Cell))):
        mend = "Write a plain fence, such as ```python: only a lesson's cells are run."
        faults.append(Fault("unsupported-markup", "a cell is not run here", mend, "```{"))
    for code, message, mend, sought in faults:
        text = text or (source.read_text(encoding="utf-8-sig") if source.is_file() else "")
        position = text.find(unquote(sought).partition(".html")[0])
        yield Finding(code, source, message, mend, line=text.count("\n", 0, max(0, position)) + 1)


def _unchecked(claim: str) -> Fault:
    message = f"the claim {show(claim)} is not checked"
    return Fault("unsupported-markup", message, NOT_A_LESSON, claim)


def _given_twice(kind: str, name: str) -> Fault:
    message = f"the {kind} {show(name)} is given twice"
    return Fault("unknown-label", message, "Rename one of the two.", name)


def _figure_faults(
    lesson: Lesson, block: Block, rules: "TextRules"
) -> Iterator[tuple[Pointer, Fault]]:
    figure, attached = block.shown_figure, rules.lookup.attached
    replacement = attached.replaced.get(block.id)
    for bound in filter(None, [replacement, *attached.added.get(block.id, ())]):
        yield from (((), it) for it in rules.caption_faults(lesson.prose(bound.entry.caption)))
    for index, image in enumerate(figure.images if figure and not replacement else ()):
        if image.computed:
            faults = _computed_faults(image.computed, rules.lookup)
        else:
            faults = _image_faults(Image("", src=image.src), rules.lookup)
        yield from ((("figure", "images", index, "src"), fault) for fault in faults)


class TextRules:
    """For the pieces of one page, in order. They share its macros and footnotes."""

    def __init__(
        self, page: Parent, lookup: Lookup, labels: Mapping[str, Label] | None = None
    ) -> None:
        """`labels` are those of a page that is no lesson."""
        found = find(page, (Math, Footnote))
        self.lookup, self._labels = lookup, labels
        self._typesetter = Typesetter([it for it in found if isinstance(it, Math)], lookup.macros())
        self._footnotes = {it.name: it for it in reversed(found) if isinstance(it, Footnote)}

    @classmethod
    def for_outputs(cls, lesson: Lesson, lookup: Lookup) -> "TextRules":
        """For what code puts into a lesson, which may use that lesson's macros."""
        texts = (it.content for it in lesson.blocks if "\\" in it.content)
        return cls(Parent([*map(lesson.prose, texts)]), lookup)

    def faults(self, tree: Parent) -> Iterator[Fault]:
        lookup, computed = self.lookup, set[Node]()
        for node in (tree, *find(tree, _CHECKED)):
            match node:
                case Math():
                    yield from self._formula_faults(node)
                case Link() if not (lookup.target(node.href) or lookup.is_excused(node.href)):
                    message = f"the link {show(unquote(node.href))} has no target on the site"
                    mend = "Correct it; a lesson's bindings may also list it under `links:`."
                    yield Fault("dead-link", message, mend, node.href)
                case Figure() if self._labels is None and (name := computed_name(node)):
                    computed.update(node.children)
                    yield from _computed_faults(name, lookup)
                case Table() if self._labels is None:
                    computed.update(filter(None, [table_image(node)]))
                case Image() if node not in computed:
                    yield from _image_faults(node, lookup)
                case Listing(include=name) if name:
                    try:
                        lookup.definition(name)
                    except UnknownCodeError as error:
                        yield error.fault._replace(sought=name)
                case Comment() if (cue := cue_in(node.text)) and cue not in CUES:
                    message = f"{show(node.text)} does nothing to the slides"
                    mend = f"After `slide:` write one of {', '.join(CUES)}."
                    yield Fault("unsupported-markup", message, mend, node.text)
                case Listing():
                    yield from diagram_faults(node, lookup)
                case Reference():
                    yield from self._label_faults(node.label)
                case Citation(works=works, style="parenthesised" | "narrative"):
                    for key in (key for _, key, _ in works if not lookup.work(key)):
                        mend = "Add it to bibliography.yml or a .bib file in blocks/, or write \\@."
                        yield Fault("unknown-citation", f"there is no work {show(key)}", mend, key)
                case Footnote(name=name) if self._footnotes.get(name, node) is not node:
                    yield _given_twice("footnote", name)
                # Any other name may be a part of a regular expression, as in [^a-z].
                case FootnoteMark(name) if name not in self._footnotes and name.isdigit():
                    mend = f"Write it on a line that starts [^{name}]: in this lesson."
                    message = f"there is no footnote {show(name)}"
                    yield Fault("unknown-label", message, mend, f"[^{name}]")
                case Unsupported(text, advice=advice):
                    message = f"{show(text)} is not supported"
                    yield Fault("unsupported-markup", message, advice, text)
                case Prose(is_too_deep=True):
                    message = f"the text nests deeper than {limits.NESTING} levels"
                    yield Fault("limit", message, "Flatten it.")

    def caption_faults(self, caption: Prose) -> Iterator[Fault]:
        """For one that a binding or the code gives."""
        yield from self.faults(caption)
        yield from (_unchecked(it.attributes) for it in caption.claims)

    def _formula_faults(self, formula: Math) -> Iterator[Fault]:
        for _, name in REFERENCE.findall(formula.latex):
            yield from self._label_faults(name.strip())
        if formula.is_display:  # As the page will have it.
            formula = replace(formula, latex=numbered(formula.latex, formula.label, lambda: "1")[0])
        if (done := self._typesetter.typeset(formula)) and done.error:
            message = f"{show(formula.text)} cannot be typeset: {done.error.rstrip('.')}"
            mend = "Correct it, or define the macro; write \\$ for a dollar sign."
            yield Fault("math", message, mend, formula.latex)

    def _label_faults(self, name: str) -> Iterator[Fault]:
        found = self.lookup.referents(name, self._labels)
        if len(found) > 1:
            message = (
                f"the label {show(name)} is in {show(found[0].title)} and {show(found[1].title)}"
            )
            yield Fault("unknown-label", message, "Give the one that is meant another label.", name)
        elif not found:
            mend = (
                f"Correct it, or write {{#{name}}} after a display formula, a caption, a heading "
                "or an image in a paragraph of its own. Brackets end a label: [@fig-x]."
            )
            yield Fault("unknown-label", f"there is no label {show(name)}", mend, name)


def _computed_faults(name: str, lookup: Lookup) -> Iterator[Fault]:
    if not lookup.has_figure(name):
        yield unknown_name("figure", name, lookup.figure_names, "figures.yml")


def _image_faults(image: Image, lookup: Lookup) -> Iterator[Fault]:
    source = image.src
    if is_embedded_image(source) or lookup.is_excused(source):
        return
    target = lookup.target(source)
    if source.startswith((COMPUTED_PREFIX, TABLE_PREFIX)):
        message = f"{show(source)} is not a paragraph of its own"
        mend = "Give a computed figure or table its own paragraph in a lesson."
        yield Fault("missing-image", message, mend, source)
    elif isinstance(target, External):
        if "embed" not in image.attributes:  # Another site's player is meant to be a card.
            message = f"the image {show(source)} is on another site, so it is shown as a link"
            mend = "Save it in the course, and name that file."
            yield Fault("remote-image", message, mend, source)
    elif not (isinstance(target, Target) and (target.is_image or "embed" in image.attributes)):
        hazard = ", or is malformed or holds a script" if source.lower().endswith(".svg") else ""
        mend = "Put the file beside the lessons or in docs/, or bind a computed figure."
        yield Fault("missing-image", f"the image {show(source)} is not found{hazard}", mend, source)

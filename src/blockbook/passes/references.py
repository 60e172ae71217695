"""Numbers, and what refers to them: references, citations, and formulas with macros."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from blockbook.document.maths import Typesetter, characters
from blockbook.document.nodes import Citation, Link, Math, Node, Paragraph, Parent, Reference, Text
from blockbook.document.numbering import Label, Numbering, may_be_numbered
from blockbook.document.parser import parse
from blockbook.document.tree import P, find, plain_text, rewrite
from blockbook.format.addresses import READING_PAGE, Target, relative_url, work_anchor
from blockbook.format.lookup import Lookup, Referent
from blockbook.passes.nodes import Cited, ClaimPanel, SiteLink, map_sections
from blockbook.words import numbered_name, words_for


def number_sections(tree: Parent) -> Parent:
    numbering = Numbering()
    return map_sections(
        tree, lambda it: numbering.numbered(it, it.id) if may_be_numbered(it.markdown) else it
    )


def resolve_references(tree: P, lookup: Lookup, own: Mapping[str, Label] | None = None) -> P:
    """`own` has the labels of a page that is no lesson. What is unknown stays as it was typed."""
    found = find(tree, (Math, Reference, Citation))
    typesetter = Typesetter([it for it in found if isinstance(it, Math)], lookup.macros())
    kinds = Math, Reference, Citation, ClaimPanel, Link, Paragraph
    return rewrite(tree, kinds, _Resolver(lookup, own, typesetter).resolved) if found else tree


@dataclass
class _Resolver:
    lookup: Lookup
    own: Mapping[str, Label] | None
    typesetter: Typesetter

    def resolved(
        self, node: Math | Reference | Citation | ClaimPanel | Link | Paragraph
    ) -> list[Node]:
        if isinstance(node, Math):
            done = self.typesetter.typeset(node, self._number_of)
            return [done] if done else []
        if isinstance(node, Reference):
            meant = self._referent(node.label)
            return [_reference(node, meant, self.lookup) if meant else Text(node.text)]
        if isinstance(node, Citation):
            return _citation(node, self.lookup)
        if isinstance(node, ClaimPanel):
            rows = [
                it._replace(quote=rewrite(it.quote, (Math, Reference, Citation), self._quoted))
                for it in node.rows
            ]
            return [replace(node, rows=rows)]
        if isinstance(node, Link):  # No link may stand in another.
            return [rewrite(node, Link, lambda it: it.children)]
        return [node] if node.children else []  # It only defined macros.

    def _quoted(self, node: Math | Reference | Citation) -> list[Node]:
        """A claim's quote is one line, and is shown on other pages too."""
        nodes, is_kept = self.resolved(node), isinstance(node, Math) and not node.is_display
        return nodes if is_kept else [Text(plain_text(Parent(nodes)))]

    def _referent(self, name: str) -> Referent | None:
        candidates = self.lookup.referents(name, self.own)
        if len(candidates) != 1:
            return None
        label, address, title = candidates[0]
        is_here = address == self.lookup.origin
        macros = self.typesetter if is_here else Typesetter((), self.lookup.macros())
        return Referent(label._replace(title=_with_macros(label.title, macros)), address, title)

    def _number_of(self, name: str) -> str:
        return (it.label.number or it.label.title) if (it := self._referent(name)) else "?"


def _with_macros(title: str, typesetter: Typesetter) -> str:
    """A label's title is made before macros are known, so it has such formulas as typed."""
    for formula in reversed(find(parse(title), Math)) if "\\" in title else ():
        done = typesetter.typeset(formula)
        title = title[: formula.start] + (characters(done) if done else "") + title[formula.end :]
    return title


def _reference(reference: Reference, referent: Referent, lookup: Lookup) -> Node:
    words, label = words_for(lookup.project.language), referent.label
    named = numbered_name(words, label.kind, label.number) if label.number else ""
    style = "title" if not label.number else reference.style
    if style == "title":
        text = label.title or named or reference.label
    else:
        text = {"named": named, "equation": f"({label.number})", "bare": label.number}[style]
    text = reference.words.replace("%s", label.number or label.title) or text
    if referent.address != lookup.origin and label.number and not reference.words:
        text = words["elsewhere"].format(text, referent.title)  # Each lesson counts from 1.
    href = relative_url(lookup.origin, referent.address, label.anchor)
    return SiteLink([Text(text)], "a", {"href": href}, target=Target(referent.address, label.block))


def _citation(citation: Citation, lookup: Lookup) -> list[Node]:
    nodes: list[Node] = []
    for before, key, after in citation.works:
        if not (work := lookup.work(key)):
            return [Text(citation.text)]
        in_text = f"{work.lead} ({work.year})" if work.year else work.lead
        text = work.short if citation.style == "parenthesised" else in_text
        href = relative_url(lookup.origin, READING_PAGE, work_anchor(key))
        link = Cited([Text(text)], "a", {"href": href, "title": work.citation}, key=key)
        nodes += [Text(f"; {before}" if nodes else before), link, Text(after)]
    return [Text("("), *nodes, Text(")")] if citation.style == "parenthesised" else nodes

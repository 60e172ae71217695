"""Marking checked numbers and statements, and adding the panel that they open."""

from collections import defaultdict

from blockbook.checks.claims import PlacedClaim
from blockbook.compute.claims import observe
from blockbook.compute.engine import Computed
from blockbook.document.nodes import Code, Heading, Leaf, Math, Node, Paragraph, Parent, Text
from blockbook.document.tree import with_children
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.passes.answers import shown_claims
from blockbook.passes.cited import cited_in, link_cited
from blockbook.passes.nodes import ClaimPanel, ClaimRow, Mark, Origin, Section, State, map_sections
from blockbook.passes.provenance import origin_of

# No button may stand in these.
_CLOSED = ("a", "code", "pre", "summary")
# For each leaf, the panel's rows by the part of its text that they are about. A tick's is empty.
Cuts = dict[tuple[int, str], dict[tuple[int, int], list[int]]]


def mark_claims(
    tree: Parent, lesson: Lesson, claims: list[PlacedClaim], lookup: Lookup, computed: Computed
) -> Parent:
    by_block: dict[str, list[PlacedClaim]] = defaultdict(list)
    for claim in claims:
        by_block[claim.block.id].append(claim)

    def marked(section: Section) -> Section:
        placed = by_block.get(section.id, [])
        if cited := cited_in(lesson, lesson.by_id[section.id], lookup):
            cited = shown_claims(cited, lesson, lookup.project)
        if not (placed or cited):
            return section
        cuts = _cuts([*placed, *cited])
        nodes = _marked(section.children, cuts, section.id)
        # What is left had no place for a mark.
        if rows := [row for spans in cuts.values() for own in spans.values() for row in own]:
            tick = Mark([], section.id, rows)
            if nodes and isinstance(nodes[-1], Paragraph):
                nodes[-1] = with_children(nodes[-1], [*nodes[-1].children, tick])
            else:
                nodes.append(tick)
        if cited:
            nodes = link_cited(Parent(nodes), dict(enumerate(cited, len(placed))), lookup).children
        if placed:
            nodes.append(_panel(section.id, placed, lookup, computed))
        return with_children(section, nodes)

    return map_sections(tree, marked)


def _panel(block: str, claims: list[PlacedClaim], lookup: Lookup, computed: Computed) -> ClaimPanel:
    rows, naming = [], defaultdict(list)
    for row, it in enumerate(claims):
        observed = observe(it, computed)
        is_rounded = any(seen.is_rounded for seen in observed)
        rows.append(ClaimRow(it.quote, observed, is_rounded, it.is_statement))
        for run in dict.fromkeys(it.runs):
            naming[run].append(row)
    origins = [origin_of(run, own, lookup, computed) for run, own in naming.items()]
    if own := [row for row, it in enumerate(claims) if it.variables]:
        origins += (Origin(scope, own, None, []) for scope in computed.plan.cells)
    return ClaimPanel(block, rows, origins)


def _cuts(claims: list[PlacedClaim]) -> Cuts:
    cuts: Cuts = defaultdict(lambda: defaultdict(list))
    for row, placed in enumerate(claims):
        for leaf, start, end in placed.places:
            cuts[identity(leaf)][start, end].append(row)
    return cuts


def identity(leaf: Leaf) -> tuple[int, str]:
    """It outlasts the copy that numbering makes of a formula."""
    return leaf.start, leaf.text


def _marked(nodes: list[Node], cuts: Cuts, block: str) -> list[Node]:
    """Takes out of `cuts` what it has marked."""
    marked: list[Node] = []
    for node in nodes:
        is_closed = isinstance(node, (Heading, State)) or getattr(node, "tag", "") in _CLOSED
        if isinstance(node, Parent) and not is_closed:
            children = _marked(node.children, cuts, block)
            marked.append(node if children == node.children else with_children(node, children))
        elif isinstance(node, (Text, Math, Code)) and (spans := cuts.pop(identity(node), None)):
            marked += (_split if isinstance(node, Text) else _whole)(node, spans, block)
        else:
            marked.append(node)
    return marked


def _split(text: Leaf, spans: dict[tuple[int, int], list[int]], block: str) -> list[Node]:
    nodes: list[Node] = []
    position = 0
    for (start, end), rows in sorted(spans.items()):
        start, end = max(start, position), max(end, position)
        if position < start:
            nodes.append(Text(text.text[position:start]))
        nodes.append(Mark([Text(text.text[start:end])] if start < end else [], block, rows))
        position = end
    return [*nodes, Text(text.text[position:])]


def _whole(leaf: Leaf, spans: dict[tuple[int, int], list[int]], block: str) -> list[Node]:
    """A number in a formula or in code marks all of it, unless that is too large for a button."""
    is_large = isinstance(leaf, Math) and (leaf.is_display or "\n" in leaf.text)
    inside = [row for (start, end), rows in spans.items() if start < end for row in rows]
    after = [
        row for (start, end), rows in spans.items() if start == end or is_large for row in rows
    ]
    node = Mark([leaf], block, inside) if inside and not is_large else leaf
    return [node, Mark([], block, after)] if after else [node]

"""A tree as HTML."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any, ClassVar

from blockbook.document import nodes as parsed
from blockbook.document.nodes import BLOCK_TAGS, VOID_TAGS, Element, Math, Node, Parent, Text
from blockbook.document.syntax import is_chinese
from blockbook.format.assets import VIDEO_SUFFIXES
from blockbook.passes import nodes as added
from blockbook.passes.nodes import Mark, Picture
from blockbook.project import Project
from blockbook.words import numbered_name, words_for
from blockbook.writers.claims import panel_html
from blockbook.writers.diagrams import diagram_html
from blockbook.writers.drawings import drawing_html
from blockbook.writers.figures import figure_html
from blockbook.writers.highlighting import listing_html
from blockbook.writers.sources import included_html
from blockbook.writers.templating import render

_OPENING = tuple("（“‘《「『【([")
_CLOSING = "，。、；：？！）”’》」』】,.;:?!)]%"


class HtmlWriter:
    def __init__(self, project: Project, origin: str) -> None:
        self._project, self._origin = project, origin
        self._words = words_for(project.language)
        self._tab_sets = 0

    def node(self, node: Node) -> str:
        return self._WRITERS[type(node)](self, node)

    def children(self, parent: Parent) -> str:
        nodes, writers = parent.children, self._WRITERS
        parts: list[str] = []
        boxes: list[int] = []
        for node in nodes:
            if type(node) is Text:
                parts.append(escape(node.text, False))
                continue
            if type(node) is Mark or (type(node) is Math and node.mathml and not node.is_display):
                boxes.append(len(parts))
            html = writers[type(node)](self, node)
            is_apart = parts and isinstance(node, Element) and node.tag in BLOCK_TAGS
            parts.append(f"\n{html}" if is_apart else html)
        for at in boxes:
            _keep_punctuation(nodes, parts, at)
        return "".join(parts)

    def template(self, name: str, /, **values: Any) -> str:
        return render(self._project, name, self._origin, html=self.node, **values)

    def _element(self, element: Element) -> str:
        tag = element.tag
        opening = _tag(tag, element.attributes) if element.attributes else f"<{tag}>"
        if tag == "input" and "disabled" in element.attributes:  # A task's box.
            label = self._words["done" if "checked" in element.attributes else "not_done"]
            return _tag(tag, {"aria-label": label} | element.attributes)
        if tag in VOID_TAGS:
            return opening
        nodes = element.children
        if len(nodes) == 1 and type(nodes[0]) is Text:
            inner = escape(nodes[0].text, False)
        else:
            inner = self.children(element)
        if opening == "<em>" and is_chinese(inner[:1]):
            opening = '<em class="bb-dotted">'  # Chinese has no italics.
        return f"{opening}{inner}</{tag}>"

    def _paragraph(self, paragraph: parsed.Paragraph) -> str:
        if len(paragraph.children) == 1 and isinstance(paragraph.children[0], Picture):
            paragraph = replace(paragraph, attributes={"class": "bb-alone"} | paragraph.attributes)
        return self._element(paragraph)

    def _table(self, table: parsed.Table) -> str:
        if "class" in table.attributes:
            return self._element(table)
        captions = [it for it in table.children if isinstance(it, Element) and it.tag == "caption"]
        parts = [*captions, *(it for it in table.children if it not in captions)]
        ours = Element(parts, "table", {"class": "bb"} | table.attributes)
        return f'<div class="bb-table" tabindex="0">{self._element(ours)}</div>'

    def _figure(self, figure: parsed.Figure) -> str:
        def enlargeable(node: Node) -> Node:
            if not (isinstance(node, Picture) and node.target and node.src) or _plays(node):
                return node
            link = {"class": "bb-picture", "href": node.href, "title": self._words["enlarge"]}
            return Element([node], "a", link)

        attributes = {"class": "bb-figure"} | figure.attributes
        return self._element(Element([*map(enlargeable, figure.children)], "figure", attributes))

    def _math(self, formula: Math) -> str:
        html = formula.mathml or f"<code>{escape(formula.text)}</code>"
        return (
            f'<span class="bb-display" tabindex="0">{html}</span>' if formula.is_display else html
        )

    def _picture(self, picture: Picture) -> str:
        if _plays(picture):
            tag = "audio" if picture.src.lower().endswith(".mp3") else "video"
            given = {
                name: it for name, it in picture.attributes.items() if name in ("width", "style")
            }
            own = {"src": picture.src, "controls": "", "preload": "metadata", "playsinline": ""}
            link = f"{_tag('a', {'href': picture.src})}{escape(picture.text or picture.src)}</a>"
            return f"{_tag(tag, own | given | {'aria-label': picture.text})}{link}</{tag}>"
        if "embed" in picture.attributes and picture.href:
            host = picture.href.partition("//")[2].partition("/")[0] or picture.href
            host = self._words["embedded"].format(host)
            # Players give their address without a scheme, which a page on disk cannot follow.
            href = f"https:{picture.href}" if picture.href.startswith("//") else picture.href
            opening = _tag("a", {"class": "bb-embed", "href": href})
            words = f"<strong>{escape(picture.text)}</strong> <small>{escape(host)}</small>"
            return f"{opening}{words}</a>"
        if picture.src:
            own = {"alt": picture.text, "loading": "lazy", "src": picture.src}
            given = {name: it for name, it in picture.attributes.items() if name != "embed"}
            return _tag("img", own | given)
        label = escape(picture.text or self._words["image"])
        if picture.href:
            label = f"{_tag('a', {'href': picture.href})}{label}</a>"
        return f'<span class="bb-absent">{label}</span>'

    def _mark(self, mark: Mark) -> str:
        label, rows = self._words["checked"], " ".join(map(str, dict.fromkeys(mark.rows)))
        opens = f'popovertarget="{escape(mark.block)}~~claims" title="{label}" data-rows="{rows}"'
        if mark.children:
            return f'<button class="bb-claim" {opens}>{self.children(mark)}</button>'
        return f'<button class="bb-claim bb-tick" {opens} aria-label="{label}"></button>'

    def _callout(self, callout: parsed.Callout) -> str:
        """Material's markup, but for an answer, which looks like any `<details>`."""
        kind, is_folded = callout.kind, callout.tag == "details"
        heading, body = "", callout.children
        if body and isinstance(title := body[0], parsed.Title):
            form = "<summary>{}</summary>" if is_folded else '<p class="admonition-title">{}</p>'
            heading, body = form.format(self.children(title) or self._words[kind]), body[1:]
        classes = {"class": kind if is_folded else f"admonition {kind}"}
        if is_folded and kind == "answer":
            classes = {}
        opening = _tag(callout.tag, classes | callout.attributes)
        return f"{opening}{heading}{self.children(Parent(body))}</{callout.tag}>"

    def _tabs(self, tabs: parsed.Tabs) -> str:
        """As Material's, whose radio buttons need no script."""
        self._tab_sets += 1
        name = f"bb~~tabs-{self._tab_sets}"
        parts = [it.children for it in tabs.children if isinstance(it, Element)]
        pairs = [
            (self.children(Parent(title.children)), self.children(Parent(rest)))
            for title, *rest in parts
            if isinstance(title, Parent)
        ]
        return self.template("tabs.html", name=name, tabs=pairs)

    def _number(self, number: parsed.Number) -> str:
        return f'<b class="bb-number">{numbered_name(self._words, number.kind, number.number)}</b> '

    def _page_break(self, turn: added.PageBreak) -> str:
        return '<hr class="bb-page">' + (turn.title and f"<h2>{escape(turn.title)}</h2>")

    def _given_figure(self, figure: added.GivenFigure) -> str:
        return self.template(
            "given_figure.html", figure=figure, caption=self.node(figure.children[-1])
        )

    _WRITERS: ClassVar[dict[type[Node], Callable[["HtmlWriter", Any], str]]] = {
        Parent: children,
        parsed.Prose: children,
        parsed.Cell: children,
        added.Caption: children,
        Element: _element,
        parsed.Paragraph: _paragraph,
        parsed.Heading: _element,
        parsed.Link: _element,
        added.SiteLink: _element,
        added.Cited: _element,
        parsed.Figure: _figure,
        parsed.Footnote: _element,
        parsed.Callout: _callout,
        parsed.Tabs: _tabs,
        parsed.Number: _number,
        parsed.Unsupported: lambda *_: "",
        parsed.Table: _table,
        Math: _math,
        Picture: _picture,
        Mark: _mark,
        added.PageBreak: _page_break,
        added.ComputedFigure: lambda self, it: figure_html(
            self._project, self._origin, it, self.node
        ),
        added.GivenFigure: _given_figure,
        parsed.Anchor: lambda *_: "",
        parsed.Comment: lambda *_: "",
        parsed.ItemNumber: lambda *_: "",
        parsed.Markup: lambda _, it: it.html,
        parsed.Code: lambda _, it: f"<code>{escape(it.text, False)}</code>",
        parsed.Listing: lambda _, it: listing_html(it.text, it.language),
        added.Drawing: lambda self, it: drawing_html(it, self._origin),
        added.Diagram: lambda self, it: diagram_html(it, self._origin, self._words["diagram"]),
        added.Included: lambda self, it: included_html(self._project, self._origin, it.definition),
        added.ClaimPanel: lambda self, it: panel_html(self._project, self._origin, it, self.node),
        added.Relations: lambda self, it: self.template("relations.html", groups=it.groups),
        added.FurtherReading: lambda self, it: self.template("further_reading.html", further=it),
    }


def _plays(picture: Picture) -> bool:
    return picture.src.lower().endswith(VIDEO_SUFFIXES)


def _tag(name: str, values: dict[str, str]) -> str:
    return f"<{name}" + "".join([f' {key}="{escape(it)}"' for key, it in values.items()]) + ">"


def _keep_punctuation(nodes: list[Node], parts: list[str], at: int) -> None:
    """Browsers may break a line beside a formula or a button, and start the next with a comma."""
    before = parts[at - 1] if at and type(nodes[at - 1]) is Text else ""
    after = parts[at + 1] if at + 1 < len(nodes) and type(nodes[at + 1]) is Text else ""
    box = nodes[at]
    # A tick belongs to the sign before it, which an entity must not be cut for.
    is_held = isinstance(box, Mark) and not box.children and not before.endswith((";", " "))
    opening = before[-1:] if is_held or before.endswith(_OPENING) else ""
    closing = after[: len(after) - len(after.lstrip(_CLOSING))][:2]
    if opening:
        parts[at - 1] = before[:-1]
    if closing:
        parts[at + 1] = after[len(closing) :]
    if opening or closing:
        kind = "bb-keep bb-stop" if opening == "。" else "bb-keep"
        parts[at] = f'<span class="{kind}">{opening}{parts[at]}{closing}</span>'

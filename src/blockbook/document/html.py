"""Reading HTML into nodes: a trusted page whole, and of anything else only harmless tags."""

import re
from functools import lru_cache
from html.parser import HTMLParser

from blockbook import limits
from blockbook.document.nodes import (
    BLOCK_TAGS,
    VOID_TAGS,
    Comment,
    Element,
    Heading,
    Image,
    Link,
    Listing,
    Markup,
    Node,
    Paragraph,
    Prose,
    Table,
    Text,
)

_HARMLESS_TAGS = (BLOCK_TAGS - {"section"}) | set(
    """a abbr b br cite code del em i img ins kbd mark q rp rt ruby s samp small span strong sub
    sup u var""".split()
)
_HARMLESS_ATTRIBUTES = {
    "a": {"href"},
    "code": {"class", "data-meta"},
    "details": {"open"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
    **dict.fromkeys(("div", "p"), frozenset({"align"})),
    **dict.fromkeys(("td", "th"), frozenset({"align", "colspan", "rowspan"})),
}
# The open elements that a start tag ends, since their end tags may be left out.
_ENDED_BY = {tag: {"p"} for tag in BLOCK_TAGS} | {
    "li": {"p", "li"},
    "option": {"option"},
    "optgroup": {"option", "optgroup"},
    **{tag: {"p", "dt", "dd"} for tag in ("dt", "dd")},
    **{tag: {"p", "td", "th"} for tag in ("td", "th")},
    "tr": {"p", "td", "th", "tr"},
    **{tag: {"p", "td", "th", "tr", "thead", "tbody"} for tag in ("tbody", "tfoot")},
}
_KINDS = {"p": Paragraph, "table": Table} | {f"h{level}": Heading for level in range(1, 7)}
_INCLUDE = re.compile(r"\binclude=(\S+)")


class TooDeepError(Exception):
    pass


class TreeBuilder:
    """Takes starts and ends in any order, and always leaves a whole tree."""

    def __init__(self) -> None:
        self.root = Prose([])
        self._open: list[Element] = []
        self.children = self.root.children

    def is_inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        for element in self._open[::-1] if tag in _ENDED_BY else ():
            if element.tag in _ENDED_BY[tag]:
                self.end(element)
            elif element.tag in BLOCK_TAGS or element.tag not in _HARMLESS_TAGS:
                break
        kind = Link if tag == "a" and "href" in attributes else _KINDS.get(tag, Element)
        element = kind([], tag, attributes)
        self.children.append(element)
        if tag not in VOID_TAGS:
            self._open.append(element)
            self.children = element.children
        if len(self._open) > limits.NESTING:
            raise TooDeepError
        return element

    def end(self, element: Element | None) -> None:
        """Also ends all that is open inside it."""
        while element in self._open:
            ended = self._open.pop()
            self.children = (self._open[-1] if self._open else self.root).children
            if ended.tag == "pre":
                self.children[-1] = _as_listing(ended)

    def end_tag(self, tag: str) -> None:
        if tag == "br":  # Browsers take `</br>` for `<br>`.
            self.start(tag, {})
        self.end(next((it for it in reversed(self._open) if it.tag == tag), None))


def listing(code: str, info: str, start: int, end: int) -> Listing:
    included = _INCLUDE.search(info)
    return Listing(code, start, end, "".join(info.split()[:1]), included[1] if included else "")


def image(attributes: dict[str, str], start: int = 0, end: int = 0) -> Image:
    others = {name: it for name, it in attributes.items() if name not in ("src", "alt")}
    return Image(attributes.get("alt", ""), start, end, attributes.get("src", ""), others)


def _as_listing(pre: Element) -> Node:
    match pre.children:
        case [Element(tag="code", children=children) as code] if not pre.attributes:
            texts = [it for it in children if isinstance(it, Text)]
            if len(texts) == len(children):
                info = " ".join(code.attributes.values()).removeprefix("language-")
                start, end = (texts[0].start, texts[-1].end) if texts else (0, 0)
                return listing("".join(it.text for it in texts), info, start, end)
    return pre


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in reversed(attrs)}
        if tag == "img":
            self.tree.children.append(image(attributes))
        else:
            self.tree.start(tag, dict(reversed(attributes.items())))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in VOID_TAGS:
            self.handle_endtag(tag)

    def unknown_decl(self, data: str) -> None:
        self.tree.children.append(Text(data.removeprefix("CDATA[")))

    def handle_endtag(self, tag: str) -> None:
        self.tree.end_tag(tag)

    def handle_data(self, data: str) -> None:
        is_script = self.cdata_elem in ("script", "style")
        self.tree.children.append(Markup(data) if is_script else Text(data))

    def handle_comment(self, data: str) -> None:
        self.tree.children.append(Comment(f"<!--{data}-->"))


def read_trusted(html: str) -> Prose:
    reader = _Reader()
    try:
        reader.feed(html)
        reader.close()
    except TooDeepError:
        return Prose([], is_too_deep=True)
    return reader.tree.root


@lru_cache(maxsize=1000)
def harmless_tag(source: str) -> tuple[str, dict[str, str]] | None:
    """A start or end tag's name and attributes; None for a tag that is to be shown as text.

    `<script>` must not run, and `<eos>` must not vanish.
    """
    tag = re.split(r"[\s/>]", source.lstrip("</"), maxsplit=1)[0].lower()
    if tag not in _HARMLESS_TAGS:
        return None
    reader = HTMLParser()
    given: list[tuple[str, str | None]] = []
    reader.handle_starttag = lambda tag, attrs: given.extend(attrs)  # type: ignore[method-assign]
    reader.feed(source)
    allowed = {"title", "lang", *_HARMLESS_ATTRIBUTES.get(tag, ())}
    return tag, {name: value or "" for name, value in given if name in allowed}

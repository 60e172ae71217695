"""CommonMark with tables and maths, as safe HTML.

Formulas are lifted out before the Markdown parser sees them, and put back after sanitising.
The HTML that comes out is normalised, so the patterns below find every link, image and listing.
"""

import re
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote

import comrak

from blockbook import limits
from blockbook.markup import maths
from blockbook.markup.sanitising import sanitise
from blockbook.markup.text import CJK, html_text

# A hand-written page's raw HTML is not normalised, so other quoting is allowed for too.
_VALUE = r"""\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))"""
_ATTRIBUTES = r"""(?>(?:\s+[\w-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*)"""
LINK = re.compile(rf"<a({_ATTRIBUTES})>(.*?)</a>", re.S)
IMAGE = re.compile(rf"<img({_ATTRIBUTES})\s*/?>")
LISTING = re.compile(rf"<pre><code({_ATTRIBUTES})>([^<]*)</code></pre>")
_ATTRIBUTE = re.compile(rf"([\w-]+)(?:{_VALUE})?")
_INCLUDE = re.compile(r"\binclude=(\S+)")

# Unicode reserves these for a program's own use, so no text has a right to them.
_SLOT = re.compile("\ufdd0([0-9]{1,6})\ufdd1")
_SLOT_OR_LITERAL = re.compile(rf'<code\b.*?</code>|<\w+(?: [\w-]+="[^"]*")+|{_SLOT.pattern}', re.S)
_INLINE_TAGS = rf"(?:</?(?:strong|em|del|a){_ATTRIBUTES}>)*"
_CHINESE_SOFT_BREAK = re.compile(
    rf"<pre>.*?</pre>|(?<=[{CJK}])({_INLINE_TAGS})\n(?={_INLINE_TAGS}[{CJK}])", re.S
)
_LONE_TILDE = re.compile(r"(?<![~\\])~(?!~)")
_FOOTNOTE = re.compile(r"(\[\^[^\[\]]+\]):")
_NESTING = re.compile(r"<(/?)(?!br|hr|img|!)\w")

_EXTENSIONS = comrak.ExtensionOptions()
_EXTENSIONS.table = _EXTENSIONS.strikethrough = _EXTENSIONS.cjk_friendly_emphasis = True
_RENDERING = comrak.RenderOptions()
_RENDERING.unsafe_ = _RENDERING.full_info_string = True


def attributes(text: str) -> dict[str, str]:
    return {name: unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}


def is_embedded_image(source: str) -> bool:
    return bool(re.match(r"data:image/(png|jpeg|gif|webp);base64,", source))


def included_name(listing_attributes: str) -> str | None:
    """The dotted name in a fence such as ```python include=package.module.function."""
    match = _INCLUDE.search(" ".join(attributes(listing_attributes).values()))
    return match[1] if match else None


@dataclass(frozen=True, slots=True)
class Prose:
    """Its links are still as written, and its listings are not yet highlighted."""

    html: str
    formulas: tuple[maths.Formula, ...] = ()
    too_deep: bool = False

    @property
    def text(self) -> str:
        return html_text(self.html)

    @property
    def links(self) -> list[str]:
        found = (attributes(match[1]).get("href") for match in LINK.finditer(self.html))
        return [href for href in found if href is not None]

    @property
    def images(self) -> list[str]:
        return [attributes(match[1]).get("src", "") for match in IMAGE.finditer(self.html)]

    @property
    def includes(self) -> list[str]:
        if "include=" not in self.html:
            return []
        found = (included_name(match[1]) for match in LISTING.finditer(self.html))
        return [name for name in found if name]


def parse(markdown: str) -> Prose:
    lifted, formulas = _lift(markdown) if "$" in markdown else (markdown, [])
    html = _commonmark(lifted)
    if html.count("<") > limits.NESTING and _depth(html) > limits.NESTING:
        return Prose(f"<pre><code>{escape(markdown)}</code></pre>", too_deep=True)
    # Without a tag or a link in the source, all of the markup is the parser's own.
    if "<" in lifted or "[" in lifted:
        html = sanitise(html)
    html = html.strip()
    if "\n" in markdown:
        html = _CHINESE_SOFT_BREAK.sub(lambda it: it[0] if it[1] is None else it[1], html)
    return _restore(html, formulas) if formulas else Prose(html)


def _commonmark(markdown: str) -> str:
    """Hides from the parser a lone tilde, as in 3~5, and the colon of `[^1]: a footnote`.

    It would take the one for a strikethrough, and drop the other as a link definition.
    """
    if "~" not in markdown and "[^" not in markdown:
        return comrak.render_markdown(markdown, _EXTENSIONS, None, _RENDERING)
    hidden = _FOOTNOTE.sub("\\1\ufdd3", _LONE_TILDE.sub("\ufdd2", markdown))
    html = comrak.render_markdown(hidden, _EXTENSIONS, None, _RENDERING)
    return html.replace("\ufdd2", "~").replace(quote("\ufdd2"), "~").replace("\ufdd3", ":")


def _lift(markdown: str) -> tuple[str, list[maths.Formula]]:
    parts: list[str] = []
    formulas: list[maths.Formula] = []
    position = 0
    for match in maths.spans(markdown):
        if match.lastgroup in ("inline", "display"):
            parts += markdown[position : match.start()], f"\ufdd0{len(formulas)}\ufdd1"
            formulas.append(maths.formula_of(match))
            position = match.end()
    return "".join(parts) + markdown[position:], formulas


def _restore(html: str, formulas: list[maths.Formula]) -> Prose:
    waiting = {str(index): formula for index, formula in enumerate(formulas)}
    shown: list[maths.Formula] = []

    def as_source(slot: re.Match[str]) -> str:
        formula = waiting.pop(slot[1], None)
        return escape(formula.source) if formula else ""

    def fill(match: re.Match[str]) -> str:
        if match[1] is None:  # Inside code or an attribute a formula is only characters.
            return _SLOT.sub(as_source, match[0])
        if formula := waiting.pop(match[1], None):
            shown.append(formula)
        return formula.html if formula else ""

    html = _SLOT_OR_LITERAL.sub(fill, html)
    return Prose(html, tuple(shown))


def _depth(html: str) -> int:
    depth = deepest = 0
    for closing in _NESTING.findall(html):
        depth = max(0, depth - 1) if closing else depth + 1
        deepest = max(deepest, depth)
    return deepest

"""From parsed prose to a page's HTML: links and images that lead somewhere, highlighted code."""

import re
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path

from blockbook.format.addresses import External, Target
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.lesson import Lesson
from blockbook.markup.prose import (
    IMAGE,
    LINK,
    LISTING,
    attributes,
    included_name,
    is_embedded_image,
)
from blockbook.markup.text import CJK
from blockbook.render.context import Context
from blockbook.render.page import relative_url
from blockbook.render.pictures import file_size
from blockbook.render.punctuation import FORMULA, keep_punctuation

_CHINESE_EMPHASIS = re.compile(f"<em>(?=[{CJK}])")


@dataclass
class Finisher:
    """For one page. Whatever leads nowhere becomes plain text; the checks have reported it."""

    context: Context
    origin: str
    source: Path
    lesson: Lesson | None = None

    def finish(self, html: str) -> str:
        html = self.addresses(html)
        if "<math>" in html:
            html = keep_punctuation(html, FORMULA)
        if "<em>" in html:
            html = _CHINESE_EMPHASIS.sub('<em class="bb-dotted">', html)
        if "<table>" in html:
            html = html.replace("<table>", '<div class="bb-table" tabindex="0"><table class="bb">')
            html = html.replace("</table>", "</table></div>")
        return self.listings(html) if "<pre>" in html else html

    def addresses(self, html: str) -> str:
        if "<a " in html:
            html = LINK.sub(self._link, html)
        return IMAGE.sub(self._image, html) if "<img" in html else html

    def listings(self, html: str) -> str:
        return LISTING.sub(self._listing, html)

    def resolve(self, href: str) -> Target | External | None:
        return self.context.checked.addresses.resolve(href, self.origin, self.lesson)

    def url(self, target: Target | External) -> str:
        """The address as this page must write it."""
        if isinstance(target, External):
            return target.url
        self.note(target)
        page, mark, anchor = relative_url(self.origin, target.path, target.fragment).partition("#")
        return f"{page}{'?' if target.query else ''}{target.query}{mark}{anchor}"

    def note(self, target: Target) -> None:
        """See to it that the site has what a link leads to."""
        if target.source and target.source.is_relative_to(self.context.course.project.blocks_dir):
            self.context.files[target.path] = target.source
        elif target.source and target.fragment:
            self.context.open_links.append((self.source, target))
        self.context.linked_anchors.add(target.fragment)

    def image(self, given: dict[str, str]) -> str | None:
        """An <img> from its attributes as written, or None if the site has no such image."""
        source = given.get("src", "")
        shown = {"alt": "", "loading": "lazy", **given}
        if is_embedded_image(source):
            return _tag("img", shown)
        target = self.resolve(source)
        if not (isinstance(target, Target) and target.source and target.is_image):
            return None
        size = file_size(target.source)
        if (
            size
            and "height" not in given
            and (width := given.get("width", f"{size[0]:.0f}")).isdecimal()
        ):
            shown |= {"width": width, "height": f"{float(width) * size[1] / size[0]:.0f}"}
        return _tag("img", shown | {"src": self.url(target)})

    def _link(self, match: re.Match[str]) -> str:
        given = attributes(match[1])
        if "href" not in given:
            return match[0]
        target = self.resolve(given["href"])
        if target is None:
            return match[2]
        return f"{_tag('a', given | {'href': self.url(target)})}{match[2]}</a>"

    def _image(self, match: re.Match[str]) -> str:
        given = attributes(match[1])
        if image := self.image(given):
            return image
        label = escape(given.get("alt") or self.context.words["image"])
        target = self.resolve(given.get("src", ""))
        if isinstance(target, External):  # Loading it would tell another host who is reading.
            label = f"{_tag('a', {'href': target.url})}{label}</a>"
        return f'<span class="bb-absent">{label}</span>'

    def _listing(self, match: re.Match[str]) -> str:
        name = included_name(match[1])
        if name is None:
            language = attributes(match[1]).get("class", "").removeprefix("language-")
            return self.context.highlighter.listing(unescape(match[2]), language)
        try:
            definition = self.context.course.code.definition(name)
        except UnknownCodeError:
            return match[0]
        return self.context.template("included.html", self.origin, definition=definition)


def _tag(name: str, values: dict[str, str]) -> str:
    return f"<{name}" + "".join(f' {key}="{escape(it)}"' for key, it in values.items()) + ">"

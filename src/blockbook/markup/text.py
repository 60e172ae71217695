"""Plain text from HTML and from titles."""

import re
from html import unescape

from blockbook.markup import maths

CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003134f“”‘’…—"
_BREAK = re.compile(r"</(?:p|li|t[dh]|h\d|pre|div|summary|figcaption|d[td])>|<br ?/?>")
_TAG = re.compile(r"""<(?>(?:[^<>"]++|"[^"]*+")*)>""")


def html_text(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", _BREAK.sub(" ", html))).split())


def plain_title(title: str) -> str:
    """A title with its formulas as characters, for places that hold no markup."""
    if "$" not in title:
        return title
    for match in reversed(list(maths.spans(title))):
        if match.lastgroup in ("inline", "display"):
            text = html_text(maths.formula_of(match).html)
            title = title[: match.start()] + text + title[match.end() :]
    return title


def slug(text: str) -> str:
    """The anchor that GitHub and most editors give to a heading."""
    return re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")

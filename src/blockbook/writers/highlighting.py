"""Highlighted code, in the classes that Pygments' style sheets know."""

from functools import cache, lru_cache
from html import escape
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

# Names, punctuation, operators and spaces are most tokens, and keep the text's colour.
_PLAIN = frozenset({"", "n", "p", "o", "w", "err"})
_INKS = {"k": "keyword", "o": "keyword", "s": "string", "m": "number", "c": "comment"}
_INKS |= dict.fromkeys(("nf", "nc", "nb", "nd", "nt", "fm", "kc"), "function")


# Many lessons show one function, and a server shows them again and again.
@lru_cache(maxsize=500)
def listing_html(code: str, language: str) -> str:
    return _framed(_highlight(code, language))


def anchored_listing_html(code: str, language: str, anchors: dict[int, str]) -> str:
    """With an id at the start of some lines, which count from 1."""
    lines = _highlight(code, language).split("\n")
    for number, anchor in anchors.items():
        lines[number - 1] = f'<span class="bb-line" id="{anchor}"></span>{lines[number - 1]}'
    return _framed("\n".join(lines))


def _framed(inner: str) -> str:
    return f'<div class="highlight"><pre><code tabindex="0">{inner}</code></pre></div>'


def _highlight(code: str, language: str) -> str:
    html = []
    for name, text in _runs(code, language):
        html.append(
            f'<span class="{name}">{escape(text, False)}</span>' if name else escape(text, False)
        )
    return "".join(html)


def inked(code: str, language: str) -> list[tuple[str, str]]:
    """For a book: each run of text with the name of its colour, empty for the plain one."""
    runs = _runs(code, language)
    return [(_INKS.get(name) or _INKS.get(name[:1], ""), text) for name, text in runs]


def _runs(code: str, language: str) -> list[tuple[str, str]]:
    lexer = _lexer(language.lower())
    if lexer is None:
        return [("", code)]
    runs: list[tuple[str, list[str]]] = []
    for kind, text in lexer.get_tokens(code):
        if runs and runs[-1][0] == _css_class(kind):
            runs[-1][1].append(text)
        else:
            runs.append((_css_class(kind), [text]))
    return [(name, "".join(texts)) for name, texts in runs]


@cache
def _lexer(language: str) -> Lexer | None:
    if language in ("python", "py"):
        from blockbook.writers.python_lexer import QuickPythonLexer  # Slow to import.

        return QuickPythonLexer(stripnl=False)
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


@cache
def _css_class(token_type: Any) -> str:
    while token_type not in STANDARD_TYPES:
        token_type = token_type.parent
    name = STANDARD_TYPES[token_type]
    return "" if name in _PLAIN else name

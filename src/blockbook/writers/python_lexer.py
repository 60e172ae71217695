"""Pygments' lexer for Python, with one rule that takes a run of uncoloured code at once.

Its own rules try some fifty patterns on each name, sign and space, which was an eighth of a build.
"""

import keyword

from pygments.lexer import include, inherit, words
from pygments.lexers.python import PythonLexer
from pygments.regexopt import regex_opt
from pygments.token import Operator, Text

_BUILTINS = [it for it, *_ in PythonLexer.tokens["builtins"] if isinstance(it, words)]
_COLOURED = [*keyword.kwlist, "self", "cls", *(name for it in _BUILTINS for name in it.words)]
# No capital by itself is coloured.
_NAME = rf"""(?:(?!{regex_opt([it for it in _COLOURED if it.islower()])}\b)[a-z]\w*+|[A-Z]\b)"""
# A docstring and a soft keyword are known by the start of their line.
_OPENS_LINE = r"""^[^\S\n]*+(?:\w{0,2}["']|match|case|lazy)"""
_SIGN = rf"[][ (){{}},;:=+*/%<>&^|~-]|\.(?!\d)|@(?= )|\n(?!{_OPENS_LINE})"
_PLAIN = rf"""(?!{_OPENS_LINE})(?>(?:{_SIGN}|{_NAME}(?!["']))+)"""
# The commonest that are coloured. No rule that Pygments tries before one of these matches there.
_COMMON = [
    include("keywords"),
    include("numbers"),
    *(it for it in PythonLexer.tokens["expr"] if it[1] is Operator.Word),
    include("builtins"),
]


class QuickPythonLexer(PythonLexer):
    tokens = {"root": [(_PLAIN, Text), *_COMMON, inherit]}  # noqa: RUF012

"""What Debian 12's Python, 3.11.2, gets wrong is not used."""

import ast
import re
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"
# Not `\)*+` or `[)*+]`, where the bracket is a character.
POSSESSIVE_GROUP = re.compile(r"\\.|\[\^?(?:\\.|[^\\\]])+\]|(\)(?:[*+?]|\{[\d,]+\})\+)")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, `(?:ab?c)*+` matches all of "aca". Write `(?>(?:ab?c)*)` instead."""
    places = [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if any(POSSESSIVE_GROUP.findall(node.value))
    ]
    assert places == []

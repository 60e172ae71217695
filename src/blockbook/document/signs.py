"""Patterns that tell quickly whether a text may have some markup."""

import re


def any_sign(characters: str, *patterns: str) -> re.Pattern[str]:
    """Each pattern must start with a plain character, and have no `|` outside brackets.

    `re` then skips to those characters. With a class among the alternatives, or a lookahead before
    them, it would start a match at every place, which takes five times as long.
    """
    return re.compile("|".join([*map(re.escape, characters), *patterns]))


def matches(pattern: re.Pattern[str], starts: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """As `pattern.finditer`, for a long pattern that is tried only where `starts` matches."""
    found, position = [], 0
    while start := starts.search(text, position):
        if match := pattern.match(text, start.start()):
            found.append(match)
        position = (match or start).end()
    return found

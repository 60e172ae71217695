"""The comments by which a draft names its blocks and pages."""

import re
from collections.abc import Callable

# Whether the one word in a comment is an id, and no remark.
IsId = Callable[[str], bool]
PAGE = re.compile(r" ?<!--\s*page:\s*(\{.*\})\s*-->\s*")
_NAME = re.compile(r" ?<!--\s*(?:id:\s*(?P<spelt>\S+?)|(?P<bare>[\w.-]+?))\s*-->\s*")
_END = re.compile(r" ?<!--\s*/(\S+?)\s*-->\s*")
# Ordinary Markdown has one-word comments too: notes in Chinese, and orders to other tools.
_REMARK = re.compile(
    r"[^\x00-\x7f]+|[-.]+|more|truncate|toc|tocstop|todo|fixme|(prettier|markdownlint)-.*", re.I
)


def named_id(line: str, is_id: IsId) -> str | None:
    match = _NAME.fullmatch(line)
    if match is None or _REMARK.fullmatch(match["bare"] or ""):
        return None
    return match["spelt"] or (match["bare"] if is_id(match["bare"]) else None)


def bare_word(line: str) -> str | None:
    match = _NAME.fullmatch(line)
    return match["bare"] if match else None


def ended_id(line: str) -> str | None:
    match = _END.fullmatch(line)
    return match[1] if match else None


def is_marker(line: str, is_id: IsId) -> bool:
    return "<!--" in line and bool(named_id(line, is_id) or PAGE.fullmatch(line))


def naming(block_id: str) -> str:
    bare = f"<!-- {block_id} -->"
    return bare if named_id(bare, str.isascii) == block_id else f"<!-- id: {block_id} -->"


def ending(block_id: str) -> str:
    return f"<!-- /{block_id} -->"

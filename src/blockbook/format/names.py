"""Which scopes and ids are safe in a path and an address, on every system."""

import os
import re

from blockbook import limits

_SAFE = re.compile(
    r"""(?![. ]|(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^/\\:*?"<>|#%\x00-\x1f\x7f]++(?<![. ])"""
)
# A draft names a block in an HTML comment, which these would end or split.
_SAFE_ID = re.compile(r"\S++(?<!--)")

RULE = (
    'Use letters, digits and hyphens: no / \\ : * ? " < > | # %, no dot at either end, '
    f"no space in an id, at most {limits.NAME_BYTES} bytes."
)


def is_safe_scope(scope: str) -> bool:
    return bool(_SAFE.fullmatch(scope)) and len(scope.encode()) <= limits.NAME_BYTES


def is_safe_id(block_id: str) -> bool:
    return is_safe_scope(block_id) and bool(_SAFE_ID.fullmatch(block_id))


def from_system(name: str) -> str:
    """A file's name or an argument as text. Bytes that the locale cannot read are UTF-8."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def for_system(name: str) -> str:
    """The inverse of `from_system`."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name

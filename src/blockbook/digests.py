"""Telling whether something has changed since the last build. SHA-256 is ten times as slow.

What is published, or stored in a course, keeps to SHA-256.
"""

from xxhash import xxh3_128_hexdigest


def digest_of(data: bytes) -> str:
    return xxh3_128_hexdigest(data)

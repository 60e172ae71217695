"""Results on disk, one file a key. An entry that is damaged or outdated is simply a miss."""

import contextlib
import json
import os
import time
import zlib
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

import jiter

from blockbook.atomic import write_atomically
from blockbook.compute.worker.isolation import fingerprint
from blockbook.format.model import content_hash
from blockbook.project import Project

# Unused entries stay a while, so that undoing an edit or changing branch retrains nothing.
KEEP_UNUSED_SECONDS = 7 * 24 * 3600
KEEP_UNUSED_BYTES = 256 * 2**20
_CHECKSUM_LENGTH = 9


@dataclass(frozen=True)
class Result:
    value: Any
    digest: str
    # The versions of the libraries that the code imports itself, for readers.
    versions: dict[str, str]


class Cache:
    """Make one for each build: it remembers the state of files and libraries."""

    def __init__(self, project: Project) -> None:
        self._folder = project.cache_dir
        self._used: set[str] = set()
        self._version = cache(_installed_version)
        self._fingerprint = cache(lambda name: fingerprint(project.root / name))

    def read_bytes(self, name: str) -> bytes | None:
        self._used.add(name)
        path = self._folder / name
        try:
            data = path.read_bytes()
        except OSError:
            return None
        body = data[_CHECKSUM_LENGTH:]
        if _checksum(body) != data[:_CHECKSUM_LENGTH]:
            return None
        with contextlib.suppress(OSError):  # The cache may be read-only.
            os.utime(path)
        return body

    def write_bytes(self, name: str, body: bytes) -> None:
        self._used.add(name)
        # The checksum tells an entry that a power cut has damaged, so none waits for the disk.
        write_atomically(self._folder / name, _checksum(body) + body, durably=False)

    def read(self, name: str) -> Any:
        body = self.read_bytes(name)
        return body and jiter.from_json(body)

    def write(self, name: str, data: Any) -> None:
        self.write_bytes(name, json.dumps(data).encode())

    def get(self, key: str) -> Result | None:
        """What only running reveals, the libraries loaded and files read, is in the entry."""
        entry = self.read(key)
        if not entry:
            return None
        if any(self._version(name) != it for name, it in entry["libraries"].items()):
            return None
        if any(self._fingerprint(name) != it for name, it in entry["files"].items()):
            return None
        return Result(entry["value"], entry["digest"], entry["versions"])

    def put(self, key: str, entry: dict[str, Any]) -> Result:
        digest = content_hash(json.dumps(entry["value"]))
        self.write(key, entry | {"digest": digest})
        return Result(entry["value"], digest, entry["versions"])

    def evict(self) -> None:
        """Of the entries that this build did not use, keep the recent ones up to a size."""
        room, oldest = KEEP_UNUSED_BYTES, time.time() - KEEP_UNUSED_SECONDS
        with contextlib.suppress(OSError):  # Absent, read-only, or being evicted by another build.
            unused = [(it.stat(), it) for it in self._folder.iterdir() if it.name not in self._used]
            for status, path in sorted(unused, key=lambda pair: -pair[0].st_mtime):
                room -= status.st_size
                if room < 0 or status.st_mtime < oldest:
                    path.unlink()


def _checksum(body: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(body)


def _installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None

"""Results and pages on disk, one file a key. A damaged or outdated entry is simply a miss."""

import contextlib
import io
import json
import os
import pickle
import re
import struct
import sys
import time
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from xxhash import xxh3_64, xxh3_64_intdigest

from blockbook.compute.worker.fingerprints import Fingerprints
from blockbook.format.files import write_bytes
from blockbook.format.model import content_hash
from blockbook.memo import Memo
from blockbook.project import Project

# Unused entries stay a while, so that undoing an edit or changing branch retrains nothing.
KEEP_UNUSED_SECONDS = 7 * 24 * 3600
KEEP_UNUSED_BYTES = 256 * 2**20
# Before each part of an entry: its checksum and its length.
_HEAD = struct.Struct("<QQ")
# An entry's date says when it was last used, to within this.
_STALE_DATE_SECONDS = 3600
_LIBRARIES = """
    bibtexparser jinja2 jiter markdown markdown-it-py math-core merman mkdocs pillow pydantic
    pygments pylatexenc pyyaml mdit-py-plugins pymdown-extensions jupytext
"""
# Names, each with a version or a fingerprint.
Pairs = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True)
class Result:
    value: Any
    digest: str
    # The versions of the libraries that the code imports itself, for readers.
    versions: dict[str, str]
    key: str
    # What only running reveals. The result stands while `Cache.still_has` these.
    libraries: Pairs
    files: Pairs
    # The date and the device of a recorded one.
    recorded: tuple[str, str] | None = None


class Cache:
    """Make one for each build: it remembers the state of files and libraries."""

    def __init__(self, project: Project) -> None:
        self._folder = project.cache_dir
        self._prefix = f"{self._folder}{os.sep}"
        self._used: set[str] = set()
        self._heads: dict[str, bytes] = {}
        self._versions: dict[str, str | None] = {}
        self.fingerprints: dict[str, str | None] = {}
        root = project.root.resolve()
        code = project.source_dir / (project.package or "")
        texts = project.blocks_dir, project.docs_dir, project.lessons_dir
        own, package, *prose = (
            root / os.path.relpath(it, project.root) for it in (project.cache_dir, code, *texts)
        )
        self.data = Fingerprints(root, own, prose, package)

    def fingerprint(self, name: str) -> str | None:
        if name not in self.fingerprints:
            self.fingerprints[name] = self.data.take(name)
        return self.fingerprints[name]

    def checksum(self, name: str) -> bytes:
        """Tells one content of an entry from another, without reading it."""
        if name not in self._heads:
            self._read(name, None)
        return self._heads[name]

    def load(self, name: str, part: int = 0) -> Any:
        """What this very version of the tool has stored; else None."""
        body = self._read(name, part, tool_digest())
        return pickle.loads(body) if body else None

    def store(self, name: str, *parts: object) -> None:
        """Each part can be loaded without the others."""
        pickles = [pickle.dumps(it, pickle.HIGHEST_PROTOCOL) for it in parts]
        self._write(name, pickles, tool_digest())

    @cached_property
    def memo(self) -> Memo:
        return Memo(self.load("memo"))

    def store_memo(self, *, is_whole: bool = True) -> None:
        """Only a whole build knows which answers are no longer needed."""
        kept = self.memo.asked if is_whole else self.memo.earlier | self.memo.asked
        if kept.keys() != self.memo.earlier.keys():
            self.store("memo", kept)

    def keep(self, name: str) -> None:
        """Counts an entry as used, although another process or none has read it."""
        self._used.add(name)

    def still_has(self, libraries: Pairs, files: Pairs) -> bool:
        for name, _ in libraries:
            if name not in self._versions:
                self._versions[name] = installed_version(name)
        now = tuple((name, self.fingerprint(name)) for name, _ in files)
        return now == files and self._versions.items() >= set(libraries)

    def get(self, key: str) -> Result | None:
        body = self._read(key, 0)
        result = _result(key, json.loads(body)) if body else None
        return result if result and self.still_has(result.libraries, result.files) else None

    def put(self, key: str, entry: dict[str, Any]) -> Result:
        entry = entry | {"digest": content_hash(json.dumps(entry["value"]))}
        self._write(key, [json.dumps(entry).encode()])
        return _result(key, entry)

    def evict(self) -> None:
        """Of the entries that this build did not use, keep the recent ones up to a size."""
        room, oldest = KEEP_UNUSED_BYTES, time.time() - KEEP_UNUSED_SECONDS
        with contextlib.suppress(OSError):  # Absent, read-only, or being evicted by another build.
            paths = (self._prefix + it for it in set(os.listdir(self._folder)) - self._used)
            unused = [(os.stat(it), it) for it in paths]
            for status, path in sorted(unused, key=lambda pair: -pair[0].st_mtime):
                room -= status.st_size
                if room < 0 or status.st_mtime < oldest:
                    os.unlink(path)

    def _read(self, name: str, part: int | None, seed: int = 0) -> bytes:
        """Nothing if it is absent, damaged or of another seed. Notes its first head in any case."""
        self._used.add(name)
        self._heads[name] = body = b""
        with contextlib.suppress(OSError, struct.error), io.FileIO(self._prefix + name) as stream:
            status = os.fstat(stream.fileno())
            self._heads[name] = head = stream.read(_HEAD.size)
            for _ in range(part or 0):
                stream.seek(_HEAD.unpack(head)[1], os.SEEK_CUR)
                head = stream.read(_HEAD.size)
            if part is not None:
                body = stream.read(min(_HEAD.unpack(head)[1], status.st_size))
                body = body if _head(body, seed) == head else b""
            if status.st_mtime < time.time() - _STALE_DATE_SECONDS:
                os.utime(self._prefix + name)  # This fails in a cache that is read-only.
        return body

    def _write(self, name: str, parts: list[bytes], seed: int = 0) -> None:
        self._used.add(name)
        heads = [_head(it, seed) for it in parts]
        partial = f"{self._prefix}.{os.urandom(8).hex()}.partial"
        data = b"".join(chain.from_iterable(zip(heads, parts, strict=True)))
        # The checksum tells an entry that a power cut has damaged, so none waits for the disk.
        # What a failed write leaves is evicted like any unused entry.
        try:
            write_bytes(partial, data)
        except FileNotFoundError:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_bytes(partial, data)
        os.replace(partial, self._prefix + name)
        self._heads[name] = heads[0]


def _result(key: str, entry: dict[str, Any]) -> Result:
    libraries, files = (tuple(entry[part].items()) for part in ("libraries", "files"))
    return Result(entry["value"], entry["digest"], entry["versions"], key, libraries, files)


def _head(body: bytes, seed: int) -> bytes:
    return _HEAD.pack(xxh3_64_intdigest(body, seed), len(body))


@cache
def tool_digest() -> int:
    """Of the source as it is, so that no upgrade or local change leaves an old page standing."""
    versions = [sys.version, *map(installed_version, _LIBRARIES.split())]
    digest, package = xxh3_64(repr(versions).encode()), Path(__file__).parents[1]
    for folder, _, names in sorted(os.walk(package)):
        for name in sorted(it for it in names if it.endswith((".py", ".html"))):
            digest.update(Path(folder, name).read_bytes())
    return digest.intdigest()


def installed_version(name: str) -> str | None:
    from importlib import metadata  # Slow to import, and a course without code never asks.

    try:
        found = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None
    # `version` parses all of the file as a mail, README included.
    line = re.search(r"^Version: (\S+)$", found.read_text("METADATA") or "", re.M)
    return line[1] if line else found.version

"""Noticing changes for `mkdocs serve`: sooner than MkDocs does, and in the data that jobs read."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from blockbook.compute.cache import Cache
from blockbook.format.files import HIDDEN, files_in, signature, visible_files

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# A file with its signature.
State = tuple[str, object]
_BEAT = 0.025
# The pause after a look is this many times its length, so a large course costs no more.
_PAUSE_FACTOR = 10
_MOST_EDITED = 10


class Watcher(threading.Thread):
    """Stands in for the server's observer. It polls as that does, so it works on any mount."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self._paths: dict[str, bool] = {}
        self._seen: dict[str, set[State]] = {}
        # The files that changed last. The next save is likely of one, so each beat looks at them.
        self._edited: list[State] = []
        self._handler: Any = None
        self._stopped, self._turn = threading.Event(), threading.Lock()
        self._cache: Cache | None = None
        self._data: dict[str, str | None] = {}

    def take_over(self, server: "LiveReloadServer") -> None:
        # For mkdocs.yml it has the whole folder, where a log would set off builds without end.
        self.follow(str(it.watch.path) for it in server.observer.emitters if it.watch.is_recursive)
        server.observer, server.build_delay = self, 0.02  # type: ignore[assignment]
        server.builder = partial(self._undisturbed, server.builder)

    def _undisturbed(self, build: Callable[[], None]) -> None:
        """Looking would slow a build, and what is saved meanwhile has to wait for it anyway."""
        with self._turn:
            build()

    def follow(self, paths: Iterable[str]) -> None:
        """Before each build: the first may take minutes, and a later one may name new folders."""
        for path in paths:
            self.schedule(self._handler, os.path.abspath(path), recursive=True)  # noqa: PTH100

    def follow_data(self, cache: Cache) -> None:
        """What earlier builds read is kept, since a build that fails stops before some jobs."""
        self._cache, self._data = cache, self._data | cache.fingerprints

    def schedule(self, handler: Any, path: str, *, recursive: bool) -> str:
        if path not in self._paths:
            self._seen[path] = _states(path, recursive)
        self._handler, self._paths = handler, self._paths | {path: recursive}
        return path

    def unschedule(self, path: str) -> None:
        self._paths = {other: it for other, it in self._paths.items() if other != path}
        self._edited = []

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        due = 0.0
        while not self._stopped.wait(_BEAT):
            if time.monotonic() >= due or any(signature(at) != it for at, it in self._edited):
                began = time.thread_time()
                with self._turn:
                    self._look()
                due = time.monotonic() + _PAUSE_FACTOR * (time.thread_time() - began)

    def _look(self) -> None:
        files, data = {path: _states(path, deep) for path, deep in self._paths.items()}, self._data
        now = {name: self._cache.data.take(name) for name in data} if self._cache else {}
        if any(files[path] != self._seen[path] for path in files) or now != data:
            edited = [it for path in files for it in files[path] - self._seen[path]]
            self._edited = edited[:_MOST_EDITED]
            self._seen.update(files)
            self._data = self._data | now
            self._handler.on_any_event(SimpleNamespace(is_directory=False))


def _states(path: str, recursive: bool) -> set[State]:
    if not (folder := Path(path)).is_dir():
        files = [path]
    elif recursive:
        files = [f"{path}/{name}" for name in files_in(folder, HIDDEN)]
    else:
        files = [str(it) for it in visible_files(folder, "*") if it.is_file()]
    return {(it, signature(it)) for it in files}

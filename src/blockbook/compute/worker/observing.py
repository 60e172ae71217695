"""Noticing the files and variables that a process uses, and guessing where that cannot be seen."""

import contextlib
import functools
import os
import re
import shlex
import sys
import threading
from collections.abc import Callable, Iterator
from importlib.util import source_from_cache
from types import FrameType
from typing import Any
from urllib.parse import unquote

from blockbook.compute.worker.journal import INSTALLED, Journal, Use

_LAUNCHERS = {"subprocess", "os", "asyncio"}
_ENVIRONMENT_READERS = {"os", "collections", "posixpath", "ntpath"}


class Observer:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._thread = threading.local()
        self._noted: set[tuple[Use, str, str]] = set()
        self._handlers: dict[str, Callable[..., None]] = {
            "open": self._open,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "os.mkdir": self._make_folder,
            "os.remove": self._remove,
            "os.rmdir": self._remove,
            "os.rename": self._rename,
            "import": lambda _, file, *__: self._note("read", file),
            "ctypes.dlopen": lambda file: self._note("probe", file),
            "sqlite3.connect": self._connect,
            "subprocess.Popen": lambda _, words, folder, __: self._launch(words, folder),
            "os.system": self._launch,
            "os.exec": lambda _, words, __: self._launch(words),
            "os.posix_spawn": lambda _, words, __: self._launch(words),
        }

    def start(self) -> None:
        sys.addaudithook(self._hear)
        # Python has no audit event for these. Native code often reads what they were asked about.
        for name in ("stat", "lstat", "access"):
            self.wrap(os, name, "probe")
        for name in ("exists", "isfile", "isdir") if sys.platform == "win32" else ():
            self.wrap(os.path, name, "probe")
        self._watch_environment()

    def _watch_environment(self) -> None:
        """Every way to read `os.environ` ends in this one method."""
        kind: Any = type(os.environ)
        read = kind.__getitem__

        def watched(environment: object, name: Any) -> Any:
            self._handle(self._note_variable, name)
            return read(environment, name)

        kind.__getitem__ = watched

    def _note_variable(self, name: object) -> None:
        # Libraries ask for dozens, such as the terminal's width, that differ from shell to shell.
        module, file = next(it for it in _callers() if it[0] not in _ENVIRONMENT_READERS)
        is_library = module in sys.stdlib_module_names or file.startswith(INSTALLED)
        if isinstance(name, str | bytes) and not is_library:
            self._journal.note_variable(os.fsdecode(name))

    def wrap(self, owner: object, name: str, use: Use, at: int = 0, key: str = "path") -> None:
        """Watch a function that takes a file's name at this position, or by this keyword."""
        function = getattr(owner, name)

        @functools.wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            if options.get("dir_fd") is None:
                file = arguments[at] if len(arguments) > at else options.get(key)
                self._handle(self._note, use, file)
            return function(*arguments, **options)

        setattr(owner, name, watched)
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(watched)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        self._thread.is_paused = True
        try:
            yield
        finally:
            self._thread.is_paused = False

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self._handlers:
            self._handle(self._handlers[event], *arguments)

    def _handle(self, handler: Callable[..., None], *arguments: Any) -> None:
        if not getattr(self._thread, "is_paused", False):
            # Taking a fingerprint opens the file again. The call itself refuses a bad name.
            with self.paused(), contextlib.suppress(OSError, ValueError):
                handler(*arguments)

    def _note(self, use: Use, file: object) -> None:
        if not isinstance(file, str | bytes | os.PathLike):
            return
        name = os.fsdecode(file)
        if "__pycache__" in name:
            if use != "read" or not name.endswith(".pyc"):
                return
            with contextlib.suppress(ValueError):
                name = source_from_cache(name)
        # Each import asks about the same few folders, and a look at its callers is slow.
        event = use, name, "" if os.path.isabs(name) else os.getcwd()  # noqa: PTH109, PTH117
        if event not in self._noted and self._journal.is_data(name):
            callers = {module for module, _ in _callers()}
            # Quoting a line in a warning does not make a result depend on comments.
            if not ("linecache" in callers and callers & {"warnings", "traceback"}):
                self._journal.note(use, name)
                self._noted.add(event)

    def _open(self, file: object, _: object, flags: int) -> None:
        if flags & (os.O_TRUNC | os.O_EXCL):
            self._note("write", file)
        else:
            self._note("append" if flags & os.O_WRONLY else "read", file)

    def _list(self, folder: object) -> None:
        if next(_callers())[0] not in ("importlib", "_frozen_importlib_external"):
            self._note("list", folder or ".")

    def _make_folder(self, folder: Any, _: int, descriptor: int) -> None:
        if descriptor == -1 and not os.access(folder, os.F_OK):
            self._note("write", folder)

    def _remove(self, file: object, descriptor: int) -> None:
        if descriptor == -1:
            self._note("write", file)

    def _rename(self, old: object, new: object, *descriptors: int) -> None:
        if descriptors == (-1, -1):
            self._note("probe", old)
            self._note("write", old)
            self._note("write", new)

    def _connect(self, database: Any) -> None:
        name = os.fsdecode(database)
        if name.startswith("file:"):
            name = unquote(re.sub(r"^file:(//[^/]*)?(/(?=\w:))?|[?#].*", "", name))
        if name not in ("", ":memory:"):
            self._note("read", name)
            self._note("probe", f"{name}-wal")

    def _launch(self, command: Any, folder: Any = None) -> None:
        """A program may read whatever its arguments name, and whatever lies where it runs."""
        given = command if isinstance(command, list | tuple) else [command]
        words = [os.fsdecode(word) for word in given]
        for text in list(words):
            with contextlib.suppress(ValueError):
                words += shlex.split(text)
            words += re.split(r"""[\s=<>|;&,'"()]+""", text)
        place = os.fsdecode(folder or ".")
        self._journal.guess(words, [place])
        # A library's own helpers, such as `uname`, take their data by name if at all.
        caller = next((file for module, file in _callers() if module not in _LAUNCHERS), "")
        if not caller.startswith(INSTALLED) and self._journal.is_data(place):
            self._journal.note("guess", place)


def _callers() -> Iterator[tuple[str, str]]:
    """The top-level module and the file of each function on the stack, innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame:  # `traceback.walk_stack` would work out each line's number, which is slow.
        if (module := str(frame.f_globals.get("__name__"))) != __name__:
            yield module.partition(".")[0], frame.f_code.co_filename
        frame = frame.f_back
    yield "", ""

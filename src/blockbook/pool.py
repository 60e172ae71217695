"""Sharing work among processes, which end with the build however it ends."""

import contextlib
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, Self, TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")
FEWEST_ITEMS, _LONGEST_CHUNK, _BATCH = 40, 32, 16

# In a child: what its pool shares, and a lock that is free only while a task runs.
_shared: Any = None
_between_tasks = threading.Lock()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _can_fork() -> bool:
    """A fork would inherit the locks that other threads hold, and macOS's libraries break."""
    return sys.platform == "linux" and threading.active_count() == 1


class Pool:
    """Processes start at the first task, and see `shared` as it is then."""

    # A job may hold its own copy of torch, some 400 MB.
    size = min(_cores(), 8)

    def __init__(self, shared: Any = None, *, can_be_sent: bool = True) -> None:
        """What cannot be sent to a new process is mapped in this one, unless it can fork."""
        self._shared, self._can_be_sent = shared, can_be_sent
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._executor is None:
            return
        if error:
            self._lifeline[1].close()
            # An older Python would wait for dead children to read their tasks. A newer one closes
            # this itself, from another thread, and closing it twice is an error.
            tasks = getattr(self._executor, "_call_queue", None)
            if tasks and sys.version_info[:3] < (3, 11, 5):
                tasks._reader.close()
        self._executor.shutdown(cancel_futures=not error)
        self._executor = None
        for end in self._lifeline:
            end.close()

    def submit(self, function: Callable[..., Made], *arguments: Any) -> Future[Made]:
        self._executor = self._executor or self._start()
        with _interrupts_held():
            return self._executor.submit(_perform, function, *arguments)

    def map(
        self,
        function: Callable[[Any, Item], Made],
        items: Iterable[Item],
        fewest: int = FEWEST_ITEMS,
    ) -> Iterator[Made]:
        """`function(shared, item)` for each item, in order.

        Other processes start at once. A few items are done in this one, as they are asked for.
        """
        return self.map_batches(partial(_for_each, function), items, fewest)

    def map_batches(
        self,
        function: Callable[[Any, list[Item]], list[Made]],
        items: Iterable[Item],
        fewest: int = FEWEST_ITEMS,
    ) -> Iterator[Made]:
        """As `map`, for a function that takes a few items at a time."""
        items = list(items)
        if len(items) < fewest or self.size == 1 or not (self._can_be_sent or _can_fork()):
            return _in_batches(function, self._shared, items)
        return _results(deque(self.submit(_map_chunk, function, it) for it in self._chunks(items)))

    def _chunks(self, items: list[Item]) -> Iterator[list[Item]]:
        """Ever shorter, so that the processes end together."""
        start = 0
        while rest := len(items) - start:
            step = min(_LONGEST_CHUNK, rest // (2 * self.size)) or 1
            yield items[start : start + step]
            start += step

    def _start(self) -> Executor:
        import multiprocessing  # A build with little to do is spared the import.
        from concurrent.futures import ProcessPoolExecutor

        context = multiprocessing.get_context("fork" if _can_fork() else "spawn")
        self._lifeline = context.Pipe(duplex=False)
        return ProcessPoolExecutor(self.size, context, _settle, (self._shared, *self._lifeline))


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child that starts meanwhile is deaf to Ctrl-C from its first instant."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle(shared: Any, lifeline: Any, parents_end: Any) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    _between_tasks.acquire()
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Any) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    # A living parent would wait forever for the rest of a result that is half sent.
    _between_tasks.acquire(timeout=1)
    os._exit(1)


def _perform(function: Callable[..., Made], *arguments: Any) -> Made:
    _between_tasks.release()
    try:
        return function(*arguments)
    finally:
        _between_tasks.acquire()


def _results(futures: deque[Future[list[Made]]]) -> Iterator[Made]:
    while futures:
        yield from futures.popleft().result()


def _map_chunk(function: Callable[[Any, list[Item]], list[Made]], items: list[Item]) -> list[Made]:
    return [*_in_batches(function, _shared, items)]


def _in_batches(
    function: Callable[[Any, list[Item]], list[Made]], shared: Any, items: list[Item]
) -> Iterator[Made]:
    for start in range(0, len(items), _BATCH):
        yield from function(shared, items[start : start + _BATCH])


def _for_each(function: Callable[[Any, Item], Made], shared: Any, items: list[Item]) -> list[Made]:
    return [function(shared, item) for item in items]

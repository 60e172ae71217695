"""Sparing a course Python's cycle collector, which doubles the time and finds nothing to free."""

import atexit
import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """What imports make stays to the end, so no later collection need look at it either."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def pause() -> None:
    gc.disable()
    # The interpreter collects once more as it exits, unless there is nothing left to look at.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)


def resume() -> None:
    """For a process that goes on, such as a server, where every earlier build would pile up."""
    # A little later, so that the page which is waited for goes out first.
    timer = threading.Timer(1, gc.enable)
    timer.daemon = True
    timer.start()

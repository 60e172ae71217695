"""Waiting for a job's process, and ending all that it started."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

# Waits a moment at most, and gives the exit status if the process has ended.
Waiter = Callable[[], int | None]
_MOMENT = 0.05
_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, even a process that leaves its group and loses its parent can then be found."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])


def waiter_for_fork(pid: int) -> Waiter:
    def wait() -> int | None:
        signal.sigtimedwait([signal.SIGCHLD], _MOMENT)
        ended, status = os.waitpid(pid, os.WNOHANG)
        return os.waitstatus_to_exitcode(status) if ended else None

    return wait


def waiter_for_process(process: subprocess.Popen[bytes]) -> Waiter:
    def wait() -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_MOMENT)
        return process.returncode

    return wait


def end_tree(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        return
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    with contextlib.suppress(ChildProcessError):  # None is left.
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                _kill_children()


def _kill_children() -> None:
    for file in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if int((file / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                os.kill(int(file.name), signal.SIGKILL)

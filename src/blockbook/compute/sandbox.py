"""Worker processes, started for one build and killed at its end."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from blockbook.project import Project

_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")},
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
Reply = dict[str, Any]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Each thread waits on a process of its own. A reply holds an "entry" or an "error"."""

    # Each process holds its own copy of torch, some 400 MB.
    size = min(_cores(), 8)

    def __init__(self, project: Project) -> None:
        self._project = project
        self._threads = ThreadPoolExecutor(self.size)
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers.values():
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

    def submit(self, request: dict[str, Any]) -> Future[Reply]:
        return self._threads.submit(self._ask, request)

    def _ask(self, request: dict[str, Any]) -> Reply:
        with self._lock:
            if self._is_closed:
                return {"error": "the build was stopped"}
            if threading.get_ident() not in self._workers:
                self._workers[threading.get_ident()] = _Worker(self._project)
        return self._workers[threading.get_ident()].ask(request, self._project.timeout)


class _Worker:
    def __init__(self, project: Project) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "blockbook.compute.worker"],
            cwd=project.root,
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )

    def ask(self, request: dict[str, Any], timeout: float) -> Reply:
        assert self.process.stdin and self.process.stdout
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            self.process.kill()

        timer = threading.Timer(timeout, stop)
        timer.start()
        with contextlib.suppress(OSError):  # A dead worker is reported below.
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        line = self.process.stdout.readline()
        timer.cancel()
        if overdue.is_set():
            mend = "Shorten it, or raise `timeout:` under the plugin in mkdocs.yml."
            return {"error": f"it did not end within {timeout:g} s", "mend": mend}
        if not line.endswith(b"\n"):
            status = self.process.wait()
            self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 500))
            last_words = self._log.read().decode(errors="replace").strip()
            mend = "Look for a crash in native code or a lack of memory, then build again."
            return {
                "error": f"its worker died with status {status}\n{last_words}".strip(),
                "mend": mend,
            }
        reply: Reply = json.loads(line)
        return reply

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process, self._log:
            pass

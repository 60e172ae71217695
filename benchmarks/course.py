"""The real course: a warm build, edits under `mkdocs serve`, and with --cold a cold build.

It works on a copy, and starts from build/cache unless told --cold.
"""

import argparse
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

from builds import OURS, Measures

PROJECT = Path(__file__).parents[1]
SCOPE = "focal-loss"
FIGURE_MODULE = "src/courselab/topics/focal/figures.py"
ROUNDS = 7


def copy_course(folder: Path, *, with_cache: bool) -> None:
    for part in ("blocks", "docs", "src/courselab", *(["build/cache"] * with_cache)):
        shutil.copytree(PROJECT / part, folder / part)
    shutil.copy(PROJECT / "mkdocs.yml", folder)


def seconds_until(shown: Callable[[str], bool], url: str) -> float:
    start = time.perf_counter()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    while not shown(opener.open(url, timeout=60).read().decode()):
        if time.perf_counter() - start > 60:
            raise SystemExit("the edit never showed")
        time.sleep(0.02)
    return time.perf_counter() - start


def serve(folder: Path) -> None:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    url, log, draft = (
        f"http://{address}/course/blocks/{SCOPE}.html",
        folder / "log",
        folder / f"{SCOPE}.md",
    )
    blockbook = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
    command = [OURS / "mkdocs", "serve", "--livereload", "-a", address]
    with log.open("wb") as stream, subprocess.Popen(command, cwd=folder, stderr=stream) as server:
        try:
            while b"Serving on" not in log.read_bytes() and server.poll() is None:
                time.sleep(0.1)
            delays = []
            for turn in range(ROUNDS):
                time.sleep(1 + turn / ROUNDS / 2)  # Spread over the watcher's half-second beat.
                text = blockbook([OURS / "blockbook", "draft", SCOPE]).stdout
                draft.write_bytes(text + f"\n补充{turn}。\n".encode())
                blockbook([OURS / "blockbook", "import", draft])
                delays.append(seconds_until(lambda page, mark=f"补充{turn}": mark in page, url))
            time.sleep(1)
            rebuilds = log.read_bytes().count(b"Building documentation...") - 1
            spread = f"median {statistics.median(delays):.2f} s, at most {max(delays):.2f} s"
            print(f"\n- From an import to the page: {spread}; {rebuilds} builds, {ROUNDS} edits")
            code = folder / FIGURE_MODULE
            code.write_bytes(code.read_bytes().replace(b'"caption": ', b'"caption": "redrawn" + '))
            delay = seconds_until(lambda page: "redrawn" in page, url)
            print(f"- From a changed figure function to the page: {delay:.2f} s")
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", action="store_true")
    is_cold = parser.parse_args().cold
    measures = Measures()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        copy_course(folder, with_cache=not is_cold)
        for name in ["Cold" if is_cold else "First", *["Warm"] * ROUNDS]:
            measures.take(name, folder, OURS / "mkdocs", "build", "--strict")
        measures.print("mkdocs build")
        sys.stdout.flush()
        serve(folder)


if __name__ == "__main__":
    main()

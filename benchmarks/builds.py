"""Blockbook against Zensical and stock Material on one generated course: `make benchmark`.

The builders take turns, so that a slow minute falls on all of them. Times are medians.
"""

import argparse
import os
import platform
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import corpus
from measures import OURS, Measures, serving

LARGEST_FOR_PEERS = 1000
SOURCED = "Blockbook with sources"
BUILD = [OURS / "mkdocs", "build", "--strict"]


def prepare(folder: Path, lessons: int, blocks: int) -> set[str]:
    """Write the course and compute its results. Returns the cache's entries that hold those."""
    corpus.write_course(folder, lessons, blocks)
    subprocess.run([OURS / "blockbook", "run"], cwd=folder, check=True, capture_output=True)
    entries = {it.name for it in folder.glob("build/cache/*")}
    return {it for it in entries if "-" not in it} - {"files", "sources", "memo"}


def chill(folder: Path, results: set[str]) -> None:
    """Remove all that an earlier build has left, but for computed results."""
    # Some file systems are slow to make files after many were deleted, so these are only moved.
    aside = Path(tempfile.mkdtemp(prefix="aside-", dir=folder.parent))
    cached = (it for it in folder.glob("build/cache/*") if it.name not in results)
    for path in [*cached, *(folder / it for it in ("build/site", "site", ".cache"))]:
        if path.exists():
            path.rename(aside / path.name)


def saver(write: Callable[[int], None]) -> Callable[[int], str]:
    def save(turn: int) -> str:
        write(turn + 10)
        return f"第 {turn + 10} 次修改"

    return save


def measure(scratch: Path, lessons: int, blocks: int, rounds: int, peers: Path | None) -> Measures:
    measures, last = Measures(), lessons - 1
    ours, theirs = (scratch / f"{name}-{lessons}-{blocks}" for name in ("ours", "theirs"))
    results, draft = prepare(ours, lessons, blocks), scratch / "lesson-0.md"
    builders = {
        "Blockbook": (ours, BUILD, partial(corpus.write_lesson, ours, last, lessons, blocks))
    }
    sourced = scratch / f"sources-{lessons}"
    if peers:
        corpus.write_source_course(sourced, lessons, ours)
        measures.take("blockbook import of all sources", sourced, OURS / "blockbook", "import")
        edit = partial(corpus.write_source, sourced, last, lessons)
        builders[SOURCED] = sourced, [OURS / "mkdocs", "build"], edit
        corpus.write_markdown_course(theirs, lessons, ours / "build/figures")
        edit = partial(corpus.write_markdown_lesson, theirs, last, lessons)
        builders["Zensical"] = theirs, [peers / "zensical", "build"], edit
    for turn in range(1, rounds + 1):
        for name, (folder, command, edit) in builders.items():
            chill(folder, results)
            measures.take(f"{name}, cold", folder, *command)
            edit(turn)
            measures.take(f"{name}, after one edit", folder, *command)
        measures.take("blockbook check", ours, OURS / "blockbook", "check", "--strict")
        if lessons > 1:
            measures.take(
                "blockbook draft", ours, OURS / "blockbook", "draft", draft.stem, "-o", draft
            )
            draft.write_bytes(draft.read_bytes() + f"\n第 {turn} 次补充。\n".encode())
            measures.take("blockbook import", ours, OURS / "blockbook", "import", draft)
            draft.unlink()
        if peers:
            measures.take("blockbook import of one source", sourced, OURS / "blockbook", "import")
            measures.take(
                "blockbook check, sources", sourced, OURS / "blockbook", "check", "--strict"
            )
            measures.take("Material (has no cache)", theirs, peers / "mkdocs", "build")
    for name, (folder, command, edit) in builders.items() if peers else ():
        page = f"lec03/course/{'' if folder is theirs else 'blocks/'}{corpus.scope(last)}.html"
        with serving(
            folder, page, command[0], "serve", *([] if folder is theirs else ["--livereload"])
        ) as url:
            measures.take_saves(f"{name}, from a save to the page", url, saver(edit), rounds)
    measures.print(f"{lessons} × {blocks} blocks")
    if peers:
        compare(measures)
    return measures


def compare(measures: Measures) -> None:
    print()
    for theirs, ours in (
        ("Zensical, cold", "Blockbook, cold"),
        ("Zensical, after one edit", "Blockbook, after one edit"),
        ("Zensical, from a save to the page", "Blockbook, from a save to the page"),
        ("Zensical, cold", f"{SOURCED}, cold"),
        ("Zensical, after one edit", f"{SOURCED}, after one edit"),
        ("Zensical, cold", "blockbook check"),
        ("Material (has no cache)", "Blockbook, cold"),
    ):
        print(f"- {theirs} / {ours}: {measures.seconds(theirs) / measures.seconds(ours):.2f}")


def growth(what: str, small: Measures, large: Measures) -> None:
    name = "Blockbook, cold"
    time_ratio = large.seconds(name) / small.seconds(name)
    memory_ratio = large.megabytes[name] / small.megabytes[name]
    print(f"\n- {what}: {time_ratio:.1f} times the time, {memory_ratio:.1f} times the memory")


def measure_claims(scratch: Path, rounds: int) -> None:
    measures = Measures()
    for count in (1, 400, 4000):
        folder = scratch / f"claims-{count}"
        results = prepare(folder, 1, corpus.BLOCKS)
        corpus.write_many_claims(folder, count)
        for _ in range(rounds):
            chill(folder, results)
            measures.take(str(count), folder, *BUILD)
    measures.print("Claims in one block")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, help="the bin folder that has zensical and mkdocs")
    parser.add_argument("--lessons", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the courses and their results"
    )
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as temporary:
        scratch, earlier = (options.keep or Path(temporary)).absolute(), None
        for lessons in options.lessons:
            peers = (
                options.peers.absolute() if options.peers and lessons <= LARGEST_FOR_PEERS else None
            )
            measures = measure(scratch, lessons, corpus.BLOCKS, options.rounds, peers)
            if earlier:
                growth(f"From {earlier[0]} to {lessons} lessons", earlier[1], measures)
            earlier = lessons, measures
        short, long = (measure(scratch, 1, it, options.rounds, None) for it in (1000, 9900))
        growth("From 1000 to 9900 blocks in one lesson", short, long)
        measure_claims(scratch, options.rounds)


if __name__ == "__main__":
    main()

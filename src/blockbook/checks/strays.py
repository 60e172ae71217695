"""Files that look meant for the course, and are passed over."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from blockbook.findings import Finding
from blockbook.format.course import (
    BIBLIOGRAPHY_FILE,
    BINDINGS_SUFFIX,
    GLOSSARY_FILE,
    ORDER_FILE,
    Course,
)
from blockbook.format.files import visible_files
from blockbook.project import Project

_FIXED_NAMES = ("figures.yml", ORDER_FILE, BIBLIOGRAPHY_FILE, GLOSSARY_FILE)
_MEND = (
    f"Put it directly in blocks/, named exactly SCOPE{BINDINGS_SUFFIX}, TOPIC.figures.yml or one "
    f"of {', '.join(_FIXED_NAMES)}. If it is a spare copy, end its name with .bak."
)
_CANDIDATE = re.compile(r"\.ya?ml\b|\.(bindings?|figures)(\.txt)?$", re.I)
_OUR_NAME = re.compile(r"\b(bindings?|claims|figures?|course|bibliography|glossary)\W*(\.|$)", re.I)
_OUR_KEY = re.compile(rb"^\W{0,3}(claims|figures|links|labs|reading|sources|runs|order):", re.M)
_SPARE = re.compile(r"^(\.|~\$|#)|(~|\.bak|\.orig|\.rej)$", re.I)
# A further folder named after blocks/ is a copy of it, or another course's.
_FOREIGN_FOLDER = re.compile(r"^(\.|build$|node_modules$|blocks)")


def check_strays(course: Course) -> Iterator[Finding]:
    project, folder = course.project, course.project.blocks_dir
    if folder.resolve().name != "blocks":  # Any other folder may hold anything.
        return
    for path in _candidates(project):
        is_inside = path.is_relative_to(folder)
        signs = bool(_OUR_NAME.search(path.name)), _has_our_keys(path)
        # Outside blocks/, other tools keep YAML files too.
        is_ours = any(signs) if is_inside else all(signs)
        if is_ours:
            message = "this file is not read, so what it binds or lists would be lost"
            yield Finding("unreadable", path, message, _MEND)
        elif path.parent == folder:
            yield Finding("stray-file", path, "this file is not read", _MEND)
    for path in (*folder.glob("[!.]*/[!.]*.bib"), *visible_files(folder, "*.bib.txt")):
        mend = "Put it directly in blocks/, with a name that ends in .bib."
        yield Finding("stray-file", path, "this file is not read", mend)
    for path in (*visible_files(folder, "*.md"), *folder.glob("[!.]*/[!.]*.json")):
        if path.parent not in (project.history_dir, project.results_dir):
            message = "this is not published: a lesson is a .json file directly in blocks/"
            yield Finding("unpublished", path, message, "Take it in with `blockbook import`.")


def _candidates(project: Project) -> list[Path]:
    """Unread files that may be YAML: in blocks/ and docs/, and near the top of other folders."""
    found = {*_walk(project.blocks_dir, depth=10)}
    if project.blocks_dir.parent == project.root:
        found |= {*_walk(project.docs_dir, depth=10), *_walk(project.root, depth=2)}
    folder = project.blocks_dir
    return sorted(
        (at / name for at, name in found if not (_is_read(name) and at == folder)), key=str
    )


def _is_read(name: str) -> bool:
    return name in _FIXED_NAMES or name.endswith((BINDINGS_SUFFIX, ".figures.yml"))


def _walk(folder: Path, depth: int) -> Iterator[tuple[Path, str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                if _CANDIDATE.search(entry.name) and not _SPARE.search(entry.name):
                    yield folder, entry.name
            elif depth and not _FOREIGN_FOLDER.search(entry.name):
                yield from _walk(folder / entry.name, depth - 1)


def _has_our_keys(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        start = stream.read(2**16).replace(b"\0", b"")  # Notepad may have saved it as UTF-16.
        return bool(_OUR_KEY.search(start)) or ("bibliography" in path.name and b"title:" in start)
    return False

"""Files and names that look meant for the course, and are passed over."""

from collections.abc import Iterator

from blockbook.findings import Finding
from blockbook.format.course import (
    BIBLIOGRAPHY_FILE,
    BINDINGS_SUFFIX,
    ORDER_FILE,
    Course,
    visible_files,
)

_KNOWN = ("figures.yml", ORDER_FILE, BIBLIOGRAPHY_FILE)


def check_strays(course: Course) -> Iterator[Finding]:
    project, folder = course.project, course.project.blocks_dir
    if folder.resolve().name != "blocks":  # Any other folder may hold anything.
        return
    for path in visible_files(folder, "*.yml"):
        if path.name not in _KNOWN and not path.name.endswith((BINDINGS_SUFFIX, ".figures.yml")):
            message = "this file is not read, so any claims and figures in it do not apply"
            mend = (
                f"Name it SCOPE{BINDINGS_SUFFIX}, TOPIC.figures.yml or one of {', '.join(_KNOWN)}."
            )
            yield Finding("stray-file", path, message, mend)
    for path in (*visible_files(folder, "*.md"), *visible_files(folder, "[!.]*/*.json")):
        if path.parent != project.history_dir:
            message = "this is not published: a lesson is a .json file directly in blocks/"
            yield Finding("unpublished", path, message, "Take it in with `blockbook import`.")
    waiting = course.unread | course.bindings.keys()
    if absent := [it for it in course.order if not course.present_scope(it) and it not in waiting]:
        message = f"the order names lessons that are absent: {', '.join(absent)}"
        yield Finding("dormant", folder / ORDER_FILE, message, "Nothing, unless misspelt.")

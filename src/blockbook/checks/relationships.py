"""Rules on prerequisites and related blocks. They are hints, so cycles are allowed."""

from collections.abc import Iterator
from urllib.parse import unquote

from blockbook.findings import Finding, show
from blockbook.format.addresses import url_scope
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Lookup
from blockbook.format.model import Relationship


def check_relationships(lesson: Lesson, lookup: Lookup) -> Iterator[Finding]:
    base = lesson.document.relationship_url_base or lesson.document.url
    for block in lesson.document.blocks:
        for field, group in block.relationships:
            for index, link in enumerate(group):
                if link.id in lesson.by_id and link.url == f"#{link.id}":
                    continue
                if fault := _fault(lookup, base, link):
                    code, key, message, mend = fault
                    yield lesson.finding(code, block, (field, index, key), message, mend)


def _fault(lookup: Lookup, base: str, link: Relationship) -> tuple[str, str, str, str] | None:
    page, _, fragment = link.url.partition("#")
    if link.id not in (fragment, unquote(fragment)):
        message = f"the url {show(link.url)} does not name the id {show(link.id)}"
        return "relationship-url", "url", message, "End the url with # and the id."
    if lookup.knows(link.id):
        return None
    scope = url_scope(page) or url_scope(base)
    if lookup.has_lesson(scope):
        message = f"{show(link.id)} resolves nowhere, although its lesson {show(scope)} is present"
        return "relationship-target", "id", message, "Import a newer export of both lessons."
    message = f"this points into {show(scope)}, which is not in the course"
    return "absent-lesson", "url", message, "Import that lesson to have the link shown."

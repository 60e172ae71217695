"""The generated pages: contents, claims, reading list, source files, and retired lessons."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from blockbook.format.addresses import CLAIMS_PAGE, CONTENTS_PAGE, READING_PAGE, lab_address
from blockbook.format.lesson import Lesson, lesson_address
from blockbook.render.claims import claim_row
from blockbook.render.context import Context
from blockbook.render.ending import citation
from blockbook.render.labs import lab_title
from blockbook.render.page import Passage, RenderedPage, headings_in


def course_map(context: Context, origin: str) -> str:
    labs = {lab_address(name): lab_title(context, name) for name in context.computed.plan.labs}
    course = context.course
    totals = {
        "lesson_count": len(course.lessons),
        "lab_count": len(labs),
        "figure_count": len(context.computed.plan.figures),
        "claim_count": _claim_count(context),
    }
    return context.template("map.html", origin, chapters=course.chapters, labs=labs, totals=totals)


def index_pages(context: Context) -> Iterator[RenderedPage]:
    yield _contents_page(context)
    yield _claims_page(context)
    yield _reading_page(context)


def code_pages(context: Context) -> Iterator[RenderedPage]:
    """Call it last: it shows the modules that other pages link to, and all that those import."""
    code = context.course.code
    for module in code.closure(set(context.shown_modules)):
        if module.source.strip() or module.name in context.shown_modules:
            found = filter(None, map(code.module, sorted(module.imports)))
            imported = [it for it in found if it.source.strip() and it is not module]
            address = context.module_address(module)
            page = _page(
                context, "code", address, module.name, "code.html", module=module, imported=imported
            )
            chunks = (" ".join(chunk.split()) for chunk in module.source.split("\n\n\n"))
            page.passages = [Passage("", chunk, is_minor=True) for chunk in chunks]
            yield page


def retired_pages(context: Context) -> Iterator[RenderedPage]:
    course = context.course
    for scope, history in course.histories.items():
        if scope not in course.by_scope:
            successor = course.by_scope.get(course.present_scope(scope) or "")
            address, title = lesson_address(scope), history.title or scope
            yield _page(context, "retired", address, title, "retired.html", successor=successor)


def _page(
    context: Context,
    kind: Literal["index", "code", "retired"],
    address: str,
    title: str,
    template: str,
    **values: Any,
) -> RenderedPage:
    html = context.template(template, address, title=title, **values)
    return RenderedPage(kind, address, title, html, headings_in(html))


def _contents_page(context: Context) -> RenderedPage:
    whole, title = course_map(context, CONTENTS_PAGE), context.words["contents"]
    page = _page(context, "index", CONTENTS_PAGE, title, "contents.html", map=whole)
    for number, chapter in enumerate(context.course.chapters, 1):
        page.passages += (
            Passage(f"chapter-{number}", f"{chapter.id} {chapter.title}", is_heading=True),
            Passage(f"chapter-{number}", " ".join(unit.title for unit in chapter.units)),
        )
    return page


def _claim_count(context: Context) -> int:
    placed = context.checked.attached.claims.values()
    return sum(len(it.claim.value) for group in placed for it in group)


def _claims_page(context: Context) -> RenderedPage:
    course, placed = context.course, context.checked.attached.claims
    claimed = {course.ids.live[block_id].lesson for block_id in placed}
    rows: dict[Lesson, list[dict[str, Any]]] = defaultdict(list)
    for lesson in course.sequence:
        for block in lesson.blocks if lesson in claimed else ():
            for claim in placed.get(block.id, ()):
                rows[lesson].append(claim_row(context, claim) | {"block": block.id})
    context.linked_anchors.update(placed)
    dormant = {
        scope: len(bindings.claims)
        for scope, bindings in course.bindings.items()
        if bindings.claims and not course.present_scope(scope) and scope not in course.histories
    }
    intro = context.words["claims_intro"].format(_claim_count(context))
    values = {"lessons": rows, "intro": intro, "dormant": dormant}
    page = _page(context, "index", CLAIMS_PAGE, context.words["claims"], "claims.html", **values)
    # Search finds the quotes themselves in their lessons.
    page.passages, page.description = [Passage("", intro)], intro
    return page


def _reading_page(context: Context) -> RenderedPage:
    course = context.course
    users: dict[str, list[Lesson]] = defaultdict(list)
    for lesson in course.sequence:
        for key in course.bindings[lesson.scope].sources if lesson.scope in course.bindings else ():
            users[key].append(lesson)
    works: list[dict[str, Any]] = [
        {
            "anchor": f"work-{'-'.join(key.split())}",
            "citation": citation(source),
            "lessons": users[key],
        }
        for key, source in course.bibliography.items()
    ]
    title = context.words["reading_list"]
    page = _page(context, "index", READING_PAGE, title, "reading.html", works=works)
    page.passages = [Passage(work["anchor"], work["citation"].text) for work in works]
    return page

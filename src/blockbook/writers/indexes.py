"""The pages that have no source: contents, claims, reading list, modules, and retired lessons."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import cast, get_args

from blockbook.document.nodes import Heading, Markup, Text
from blockbook.document.tree import plain_text
from blockbook.format.addresses import (
    CLAIMS_PAGE,
    CONTENTS_PAGE,
    READING_PAGE,
    module_address,
    work_anchor,
)
from blockbook.format.codebase import Module
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson, lesson_address
from blockbook.format.lookup import Catalog
from blockbook.project import Project
from blockbook.words import words_for
from blockbook.writers.glossary import glossary_page
from blockbook.writers.highlighting import anchored_listing_html
from blockbook.writers.page import Kind, Page
from blockbook.writers.search import Passage, search_entry
from blockbook.writers.slides import deck_address, forwarding_deck
from blockbook.writers.templating import render
from blockbook.writers.twins import text_file


def course_map(catalog: Catalog, pages: Mapping[str, Page], origin: str) -> Markup:
    course, labs = catalog.course, [page for page in pages.values() if page.kind == "lab"]
    totals = {
        "lesson_count": len(course.lessons),
        "lab_count": len(labs),
        "figure_count": len({name for page in pages.values() for name in page.figures}),
        "claim_count": sum(page.claim_count for page in pages.values()),
    }
    listed = {"chapters": course.chapters, "labs": labs, "pages": pages}
    html = render(course.project, "map.html", origin, totals=totals, **listed)
    titles = {f"chapter-{n}": it.name for n, it in enumerate(course.chapters, 1) if it.name}
    titles |= {"labs": words_for(course.project.language)["labs"]} if labs else {}
    return Markup(html, [Heading([Text(text)], "h2", {"id": it}) for it, text in titles.items()])


def index_pages(catalog: Catalog, pages: Mapping[str, Page]) -> Iterator[Page]:
    yield _contents_page(catalog, pages)
    yield _claims_page(catalog, pages)
    yield _reading_page(catalog.course, pages)
    if catalog.terms:
        yield glossary_page(catalog)
    course = catalog.course
    yield from (_retired_page(course, it) for it in course.histories if it not in course.by_scope)


def module_page(project: Project, module: Module, imported: list[Module]) -> Page:
    chunks = (" ".join(chunk.split()) for chunk in module.source.split("\n\n\n"))
    passages = [Passage("", chunk, is_minor=True) for chunk in chunks]
    anchors = {line: f"def-{name}" for name, line in module.definition_lines.items()}
    code = anchored_listing_html(module.source, "python", anchors)
    address = module_address(module.name)
    links = {it.name: module_address(it.name) for it in imported}
    return _page(project, "code", address, module.name, passages, code=code, imported=links)


def _page(
    project: Project, name: str, address: str, title: str, passages: list[Passage], **values: object
) -> Page:
    """`name` is that of its template, and also its kind unless it is an index."""
    html = render(project, f"{name}.html", address, title=title, **values)
    kind = cast(Kind, name) if name in get_args(Kind) else "index"
    return Page(kind, address, title, html.encode(), [], search_entry(address, title, passages))


def _contents_page(catalog: Catalog, pages: Mapping[str, Page]) -> Page:
    project, whole = catalog.course.project, course_map(catalog, pages, CONTENTS_PAGE)
    passages: list[Passage] = []
    for number, chapter in enumerate(catalog.course.chapters, 1):
        passages += (
            Passage(f"chapter-{number}", chapter.name, is_heading=True),
            Passage(f"chapter-{number}", " ".join(unit.name for unit in chapter.units)),
        )
    title = words_for(project.language)["contents"]
    page = _page(project, "contents", CONTENTS_PAGE, title, passages, map=whole.html)
    page.headings = [(2, it.attributes["id"], plain_text(it)) for it in whole.headings]
    return page


def _claims_page(catalog: Catalog, pages: Mapping[str, Page]) -> Page:
    course, words = catalog.course, words_for(catalog.course.project.language)
    lessons = [lesson for lesson in course.sequence if pages[lesson.address].claims]
    # Search finds the quotes themselves in their lessons.
    intro = words["claims_intro"].format(sum(page.claim_count for page in pages.values()))
    passages = [Passage("", intro)]
    page = _page(course.project, "claims", CLAIMS_PAGE, words["claims"], passages, intro=intro)
    page.html = b"".join([page.html, *(pages[it.address].claims for it in lessons)])
    page.headings = [(2, f"lesson-{it.scope.replace(' ', '-')}", it.title) for it in lessons]
    page.description = intro
    return page


def _reading_page(course: Course, pages: Mapping[str, Page]) -> Page:
    users: dict[str, list[Lesson]] = defaultdict(list)
    for lesson in course.sequence:
        listed = (it for it in course.lists_of(lesson)["sources"] if it in course.bibliography)
        for key in dict.fromkeys([*listed, *pages[lesson.address].cited]):
            users[key].append(lesson)
    cited = dict.fromkeys([*users, *(key for it in pages.values() for key in it.cited)])
    lessons = *course.drafts, *course.lessons
    withheld = {key for it in lessons for key in it.summary.withheld_works}
    public = [key for key in course.listed_works if key in cited or key not in withheld]
    keys = dict.fromkeys([*public, *cited])
    works = [(work_anchor(key), course.bibliography[key], users[key]) for key in keys]
    passages = [Passage(anchor, source.citation, is_minor=True) for anchor, source, _ in works]
    title = words_for(course.project.language)["reading_list"]
    return _page(course.project, "reading", READING_PAGE, title, passages, works=works)


def _retired_page(course: Course, scope: str) -> Page:
    """One with a successor gets that lesson's twins; any other says in them that it is gone."""
    project, history = course.project, course.histories[scope]
    successor = course.by_scope.get(course.present_scope(scope) or "")
    address, title = lesson_address(scope), history.title or scope
    # A retired lesson's blocks are deleted. One that is only renamed needs no notice.
    has_losses = any(it.target_id is None for it in history.aliases)
    is_renamed = successor and successor.title == title and not has_losses
    page = _page(project, "retired", address, title, [], successor=successor, is_renamed=is_renamed)
    onward = successor.address if successor else None
    page.files[deck_address(address)] = forwarding_deck(project.language, address, title, onward)
    if not successor:
        stem, notice = address.removesuffix("html"), words_for(project.language)["retired"]
        page.files[f"{stem}md"] = text_file(f"# {title}\n\n{notice}\n")
        page.files[f"{stem}json"] = history.model_dump_json(exclude_unset=True).encode()
    return page

"""The side bar. Its size is bounded, so that a site's size grows only as its lessons do."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import unquote

from jinja2 import Template
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from blockbook.format.addresses import (
    CLAIMS_PAGE,
    CONTENTS_PAGE,
    GLOSSARY_PAGE,
    READING_PAGE,
    lab_address,
    relative_url,
)
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Catalog
from blockbook.format.ordering import Chapter
from blockbook.words import words_for
from blockbook.writers import page as ours

# A course up to this size is listed whole; a larger one shows a stretch of one chapter.
_WHOLE_COURSE = 60
_STRETCH = 20


@dataclass
class Item:
    """A link if it has an address; else a group if it has children; else a label."""

    title: str
    address: str = ""
    anchor: str = ""
    external: str = ""
    children: list["Item"] = field(default_factory=list)
    is_open: bool = False


class Sidebar:
    def __init__(
        self, catalog: Catalog, pages: Mapping[str, ours.Page], nav: Navigation, template: Template
    ) -> None:
        self._catalog, self._pages, self._nav, self._template = catalog, pages, nav, template
        self._course = catalog.course
        self._words = words_for(catalog.course.project.language)
        self._stretches = {
            lesson.address: (number, index // _STRETCH)
            for number, chapter in enumerate(self._course.chapters)
            for index, lesson in enumerate(chapter.lessons)
        }
        self._has_claims = any(page.claim_count for page in pages.values())
        self._rendered: dict[object, str] = {}
        self._places: dict[str, list[object]] = {CONTENTS_PAGE: [CONTENTS_PAGE]}
        for item, groups in _within(self._other_items("")):
            # A link to an anchor is written otherwise on that anchor's own page.
            place = groups, item.anchor and item.address
            self._places.setdefault(item.address, []).append(place)

    def html(self, address: str) -> str:
        """Pages of one folder share a bar, if the same lessons and groups are open in it."""
        folder = address.rpartition("/")[0]
        key = folder, self._stretches.get(address), *self._places.get(address, ())
        if key not in self._rendered:
            self._rendered[key] = self._template.render(
                items=list(self._items(address)),
                url=lambda item: relative_url(address, item.address, item.anchor),
            )
        link = f'href="{relative_url(address, address)}"'
        return self._rendered[key].replace(link, f'{link} aria-current="page"', 1)

    def chapter_number(self, address: str) -> int:
        return self._stretches.get(address, (0, 0))[0] + 1

    def outline(self) -> object:
        """All that any page's bar shows."""
        chapters = self._course.chapters
        titles = [(it.id, it.title, len(it.lessons)) for it in chapters]
        lessons = [(it.address, it.title, it.unit[:3]) for it in self._course.sequence]
        return titles, lessons, [*self._other_items("")]

    def _items(self, address: str) -> Iterator[Item]:
        yield Item(self._words["home"], "index.html")
        yield from self._chapters(self._stretches.get(address))
        yield from self._other_items(address)

    def _other_items(self, address: str) -> Iterator[Item]:
        labs = [Item(title, lab_address(name)) for name, title in self._catalog.lab_titles.items()]
        yield from _group(self._words["labs"], labs, address)
        if self._catalog.terms:
            yield Item(self._words["glossary"], GLOSSARY_PAGE)
        about = {
            CONTENTS_PAGE: True,
            CLAIMS_PAGE: self._has_claims,
            READING_PAGE: self._catalog.may_list_works,
        }
        shown = [
            Item(self._pages[it].title, it) for it, has_content in about.items() if has_content
        ]
        yield from _group(self._words["about"], shown, address)
        yield from self._written(self._nav.items, address)

    def _written(self, entries: Iterable[StructureItem], address: str) -> Iterator[Item]:
        for entry in entries:
            title = unescape(entry.title or "")
            if isinstance(entry, Section):
                yield from _group(title, list(self._written(entry.children, address)), address)
            elif isinstance(entry, Link):
                path, _, anchor = map(unquote, entry.url.partition("#"))
                if ":" in entry.url or entry.url.startswith("/"):
                    yield Item(title, external=entry.url)
                elif path not in self._catalog.withheld:
                    yield Item(title, path, anchor)
            elif isinstance(entry, Page) and not entry.is_homepage and _is_published(entry):
                yield Item(title, entry.file.dest_uri)

    def _chapters(self, stretch: tuple[int, int] | None) -> Iterator[Item]:
        chapters = self._course.chapters
        current, part = stretch or (-1, 0)
        is_small = len(self._course.lessons) <= _WHOLE_COURSE
        first = 0 if is_small else max(0, current - _STRETCH // 2)
        last = len(chapters) if is_small else first + _STRETCH
        for number, chapter in enumerate(chapters[first:last], first):
            title = chapter.name or self._words["lessons"]
            more = Item(self._words["more"], CONTENTS_PAGE, f"chapter-{number + 1}")
            if is_small or number == current:
                lessons = chapter.lessons if is_small else _stretch(chapter, part)
                children = [*_lessons(lessons)]
                if len(lessons) < len(chapter.lessons):
                    children.append(more)
                group = Item(title, children=children, is_open=number == current)
                yield from [group] if chapter.name else children
            else:
                yield Item(title, more.address, more.anchor)
        if last - first < len(chapters):
            yield Item(self._words["more"], CONTENTS_PAGE)


def _stretch(chapter: Chapter, part: int) -> list[Lesson]:
    return chapter.lessons[part * _STRETCH : (part + 1) * _STRETCH]


def _lessons(lessons: list[Lesson]) -> Iterator[Item]:
    unit = None
    for lesson in lessons:
        if lesson.unit.id != unit and lesson.unit.name:
            yield Item(lesson.unit.name)
        unit = lesson.unit.id
        yield Item(lesson.title, lesson.address)


def _group(title: str, children: list[Item], address: str) -> Iterator[Item]:
    if children:
        is_open = any(child.is_open or child.address == address for child in children)
        yield Item(title, children=children, is_open=is_open)


def _within(
    items: Iterable[Item], groups: tuple[int, ...] = ()
) -> Iterator[tuple[Item, tuple[int, ...]]]:
    """Each item, with the numbers of the groups around it."""
    for number, item in enumerate(items):
        yield item, groups
        yield from _within(item.children, (*groups, number))


def _is_published(page: Page) -> bool:
    """MkDocs keeps a draft in the navigation if `nav:` names it."""
    return bool(page.file.inclusion.is_included())

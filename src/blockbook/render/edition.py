"""One build of a course, from checking to the last file. A site generator only frames its pages."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from blockbook.checks.runner import check_course, check_lesson
from blockbook.compute.cache import Cache
from blockbook.compute.captions import check_captions
from blockbook.compute.engine import Computed
from blockbook.compute.jobs import Plan
from blockbook.compute.needs import compute_for_site
from blockbook.findings import Finding, errors_in, show
from blockbook.format.course import load_course
from blockbook.format.lesson import Lesson
from blockbook.project import Project
from blockbook.render import indexes
from blockbook.render.context import Context
from blockbook.render.data import publish_data
from blockbook.render.forwarding import place_shards
from blockbook.render.handwritten import WrittenPage
from blockbook.render.highlighting import Highlighter
from blockbook.render.labs import render_lab
from blockbook.render.lesson import render_lesson
from blockbook.render.llms import LLMS_FILE, llms_text
from blockbook.render.memory import Memory
from blockbook.render.page import RenderedPage, headings_in
from blockbook.render.previews import preview_shards
from blockbook.render.search import search_parts
from blockbook.render.words import words_for
from blockbook.render.writing import write_files

MAP_MARKER = "<!-- blockbook:map -->"


class Edition:
    """Making one checks the course. Call `render` only if `findings` hold no error."""

    def __init__(
        self, project: Project, docs: Mapping[str, Path] | None, language: str, site_url: str
    ) -> None:
        self._language = language
        self._cache = Cache(project)
        memory = Memory(self._cache, language)
        course = load_course(project, parse=memory.parse)
        checked = check_course(course, docs, only=[])
        nothing_yet = Computed(Plan(course))
        self.context = Context(
            checked, nothing_yet, Highlighter(self._cache), words_for(language), site_url
        )
        self._kept = {} if errors_in(checked.findings) else memory.lessons(self.context)
        # Rendering adds what it finds in computed captions, labs and hand-written pages.
        self.findings = checked.findings
        for lesson in course.lessons:
            if kept := self._kept.get(lesson):
                self.findings += (replace(finding, file=lesson.path) for finding in kept.findings)
            else:
                self.findings += check_lesson(checked, lesson)
        self.pages: dict[str, RenderedPage] = {}

    def render(self, labs: Mapping[str, Path]) -> None:
        context = self.context
        fresh = [lesson for lesson in context.course.sequence if lesson not in self._kept]
        context.computed = compute_for_site(context.checked, fresh, labs, self._cache)
        for lesson in fresh:
            self.findings += check_captions(context.checked, context.computed, lesson)
        self.pages = {page.address: page for page in self._generated()}

    def _lesson(self, lesson: Lesson) -> RenderedPage:
        context, twin = self.context, lesson.address.removesuffix(".html")
        page = self._kept[lesson].page if lesson in self._kept else render_lesson(context, lesson)
        context.files[f"{twin}.json"] = lesson.data
        context.files[f"{twin}.md"] = page.markdown.encode()
        context.linked_anchors.update(page.related)
        return page

    def _generated(self) -> Iterator[RenderedPage]:
        context = self.context
        yield from map(self._lesson, context.course.sequence)
        yield from (render_lab(context, name, self.findings) for name in context.computed.plan.labs)
        yield from indexes.index_pages(context)
        yield from indexes.retired_pages(context)
        yield from indexes.code_pages(context)

    def add_written(self, address: str, source: Path, title: str, html: str) -> RenderedPage:
        """Take in a page that Python-Markdown has rendered."""
        written = WrittenPage(self.context, address, source, self.findings)
        html = written.python_markdown(html)
        passages, description = written.passages(html), written.description(html)
        if MAP_MARKER in html:
            html = html.replace(MAP_MARKER, indexes.course_map(self.context, address))
        page = RenderedPage(
            "written", address, title, html, headings_in(html), passages, description
        )
        if self._language.startswith("zh") and written.is_english(passages):
            page.language = "en"
        self.pages[address] = page
        return page

    def check_anchors(self) -> None:
        """Call it once all pages are in."""
        anchors: dict[str, set[str]] = {}
        for source, target in dict.fromkeys(self.context.open_links):
            if page := self.pages.get(target.path):
                if page.address not in anchors:
                    anchors[page.address] = set(re.findall(r'\b(?:id|name)="([^"]+)"', page.html))
                if target.fragment not in anchors[page.address]:
                    message = f"{page.address} has no anchor {show(target.fragment)}"
                    self.findings.append(Finding("dead-link", source, message, "Correct the link."))

    def add_site_wide_files(self, name: str, description: str) -> None:
        """What is drawn from all pages. Call it once they are in."""
        context, pages = self.context, self.pages
        publish_data(
            context,
            search=search_parts(pages.values()),
            places=place_shards(context.course, pages.values()),
            previews=preview_shards(context, pages),
        )
        if not (context.course.project.docs_dir / LLMS_FILE).exists():
            context.files[LLMS_FILE] = llms_text(context, pages, name, description).encode()

    def write_files(self, site: Path, earlier_site: Path | None) -> None:
        """Everything but the pages: twins, figures, downloads and data."""
        write_files(self.context.files, site, earlier_site)
        self.context.highlighter.save()
        self._cache.evict()

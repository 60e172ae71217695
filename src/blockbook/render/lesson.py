"""A lesson as a page, and as Markdown."""

import re
from html import escape

from blockbook.format.lesson import Lesson
from blockbook.format.model import Block
from blockbook.markup.prose import Prose
from blockbook.render import claims
from blockbook.render.context import Context
from blockbook.render.ending import ENDING_ANCHOR, ending
from blockbook.render.figures import Shown, computed_figure, figure_block
from blockbook.render.finishing import Finisher
from blockbook.render.page import Heading, Passage, RenderedPage, summary
from blockbook.render.relationships import relationships_html
from blockbook.render.words import words_for

# An export ends with this heading and leaves the section to the site.
_OPEN_SECTION_TITLES = [words_for(language)["further"] for language in ("zh", "en")]
_ONLY_HEADING = re.compile(r"<h([1-6])>(?:(?!</h).)*</h\1>", re.S)
_INCLUDE_FENCE = re.compile(r"(`{3,})[^\n`]*\binclude=(\S+)[^\n]*\n[ \t>]*\1")


def render_lesson(context: Context, lesson: Lesson) -> RenderedPage:
    return _LessonRenderer(context, lesson).render()


class _LessonRenderer:
    def __init__(self, context: Context, lesson: Lesson) -> None:
        self._context = context
        self._lesson = lesson
        self._attached = context.checked.attached
        self._finisher = Finisher(context, lesson.address, lesson.path, lesson)
        trail = f"{lesson.chapter.id} {lesson.chapter.title}", lesson.unit.title
        self._page = RenderedPage("lesson", lesson.address, lesson.title, "", trail=trail)
        self._relationships, self._page.related = relationships_html(context, lesson)
        self._html: list[str] = []
        self._markdown: list[str] = []

    def render(self) -> RenderedPage:
        lesson, page = self._lesson, self._page
        blocks, last = lesson.blocks, lesson.blocks[-1]
        if self._level(blocks[0]) != 1:
            self._html.append(f"<h1>{escape(lesson.title)}</h1>")
        closing = ending(self._context, lesson)
        is_open_section = (
            self._level(last) > 1
            and lesson.prose(last.content).text in _OPEN_SECTION_TITLES
            and last.id not in self._attached.added
        )
        previous = blocks[0]
        for block in blocks:
            if block.page.id != previous.page.id:
                self._turn_page(block)
            self._block(block, is_hidden=block is last and is_open_section and not closing)
            previous = block
        if closing and not is_open_section:
            title = self._context.words["further"]
            self._html.append(f'<h2 id="{ENDING_ANCHOR}">{title}</h2>')
            page.headings.append(Heading(2, ENDING_ANCHOR, title))
        if closing:
            self._add(closing)
        page.html = "\n".join(self._html)
        page.markdown = "\n\n".join(self._markdown) + "\n"
        return page

    def _level(self, block: Block) -> int:
        """1 to 6 for a heading, else 0. The hashed content decides, not the type."""
        heading = not block.figure and _ONLY_HEADING.fullmatch(
            self._lesson.prose(block.content).html
        )
        return int(heading[1]) if heading else 0

    def _turn_page(self, block: Block) -> None:
        self._html.append('<hr class="bb-page">')
        if not self._level(block):
            self._html.append(f"<h2>{escape(block.page.title)}</h2>")
            self._page.passages.append(Passage(block.id, block.page.title, is_heading=True))

    def _block(self, block: Block, *, is_hidden: bool) -> None:
        hidden = " bb-empty" if is_hidden else ""
        attributes = (
            f'class="bb-block{hidden}" id="{escape(block.id)}" data-hash="{block.sha256[:8]}"'
        )
        self._markdown.append(f"<!-- {block.id} -->")
        placed = self._attached.claims.get(block.id)
        if is_hidden:
            html = ""
            self._markdown.append(block.content)
        elif figure := block.shown_figure:
            shown = figure_block(self._finisher, block, figure)
            html = shown.html + (
                claims.marked_figure(self._finisher, block, placed) if placed else ""
            )
            self._page.passages += shown.passages
            self._page.excerpts[block.id] = shown.excerpt
            self._markdown.append(shown.markdown)
        else:
            prose = self._lesson.prose(block.content)
            self._note_text(block, prose)
            html = self._page.excerpts[block.id] = self._finisher.finish(prose.html)
            if placed:
                html = claims.marked_html(self._finisher, self._lesson, block, placed)
        self._html.append(f"<div {attributes}>{html}</div>")
        if block.id in self._relationships and not is_hidden:
            self._html.append(self._relationships[block.id])
        for binding in self._attached.added.get(block.id, ()):
            self._add(computed_figure(self._finisher, block.id, binding.figure, binding.caption))

    def _note_text(self, block: Block, prose: Prose) -> None:
        page, level, text, markdown = self._page, self._level(block), prose.text, block.content
        if included := prose.includes:
            code = self._context.course.code
            text = " ".join(
                [text, *(" ".join(code.definition(it).source.split()) for it in included)]
            )
            sources = {name: code.definition(name).source for name in included}
            markdown = _INCLUDE_FENCE.sub(
                lambda it: f"{it[1]}python\n{sources[it[2]]}{it[1]}" if it[2] in sources else it[0],
                markdown,
            )
        self._markdown.append(markdown)
        page.passages.append(Passage(block.id, text, is_heading=level > 0))
        if 0 < level <= 3 and block is not self._lesson.blocks[0]:
            page.headings.append(Heading(level, block.id, text))
        elif not page.description and prose.html.startswith("<p>"):
            page.description = summary(text)

    def _add(self, shown: Shown) -> None:
        self._html.append(shown.html)
        self._page.passages += shown.passages
        self._markdown.append(shown.markdown)

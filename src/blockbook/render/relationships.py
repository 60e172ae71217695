"""A block's prerequisites and related blocks, where a reader could not just glance at them."""

from collections import defaultdict
from collections.abc import Iterator

from blockbook.format.ids import Place
from blockbook.format.lesson import Lesson
from blockbook.format.model import ROLES, Block
from blockbook.render.context import Context
from blockbook.render.page import summary

# In blocks: about two screens of a phone.
_NEARBY = 6
_QUOTED_CHARACTERS = 24


def relationships_html(context: Context, lesson: Lesson) -> tuple[dict[str, str], list[str]]:
    """HTML by block id, and the ids offered: each once, where it is first named."""
    groups: dict[str, dict[str, list[dict[str, str]]]] = defaultdict(lambda: defaultdict(list))
    offered: set[str] = set()
    for block, word, place in _distant(context, lesson):
        if place.id not in offered:
            offered.add(place.id)
            link = {"address": place.lesson.address, "anchor": place.id}
            groups[block.id][word].append(link | {"text": _name(place, lesson)})
    html = {
        block_id: context.template("relationships.html", lesson.address, groups=links)
        for block_id, links in groups.items()
    }
    return html, sorted(offered)


def _distant(context: Context, lesson: Lesson) -> Iterator[tuple[Block, str, Place]]:
    own = {block.id: index for index, block in enumerate(lesson.blocks)}
    for index, block in enumerate(lesson.blocks):
        for word, named in (("prerequisite", block.prerequisites), ("see", block.related_blocks)):
            for it in named:
                # The exporter ties every block to its own title, opening and figure.
                is_routine = it.role in ROLES or it.relation in ROLES
                if is_routine and it.id in own:
                    continue
                place = context.course.ids.resolve(it.id)
                if isinstance(place, Place) and (
                    place.lesson is not lesson
                    or (not is_routine and abs(own[place.id] - index) > _NEARBY)
                ):
                    yield block, word, place


def _name(place: Place, origin: Lesson) -> str:
    lesson, block = place.lesson, place.block
    source = (block.figure.caption or "") if block.figure else block.content
    quoted = summary(lesson.prose(source).text, _QUOTED_CHARACTERS)
    if lesson is origin:
        return quoted or lesson.title
    is_title = block is lesson.blocks[0] or not quoted
    return lesson.title if is_title else f"{lesson.title} › {quoted}"

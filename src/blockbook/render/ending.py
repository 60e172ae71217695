"""A lesson's last section: the labs, lessons and sources that its bindings name."""

from typing import NamedTuple

from blockbook.format.addresses import lab_address
from blockbook.format.bindings import Source
from blockbook.format.lesson import Lesson
from blockbook.render.context import Context
from blockbook.render.figures import Shown
from blockbook.render.labs import lab_title
from blockbook.render.page import Passage, relative_url

ENDING_ANCHOR = "bb-further"
_LIST_ANCHOR = "bb-further-list"


class Item(NamedTuple):
    text: str
    url: str | None


def ending(context: Context, lesson: Lesson) -> Shown | None:
    course, words = context.course, context.words
    bindings = course.bindings.get(lesson.scope)
    if bindings is None:
        return None
    labs = [name for name in bindings.labs if name in context.computed.plan.labs]
    reading = dict.fromkeys(map(course.present_scope, bindings.reading))
    lessons = [course.by_scope[it] for it in reading if it and it != lesson.scope]
    every = {
        words["labs"]: [
            Item(lab_title(context, it), relative_url(lesson.address, lab_address(it)))
            for it in labs
        ],
        words["related"]: [
            Item(it.title, relative_url(lesson.address, it.address)) for it in lessons
        ],
        words["sources"]: [citation(course.bibliography[key]) for key in bindings.sources],
    }
    groups = {title: items for title, items in every.items() if items}
    if not groups:
        return None
    html = context.template("ending.html", lesson.address, anchor=_LIST_ANCHOR, groups=groups)
    items = [item for group in groups.values() for item in group]
    markdown = "\n".join(f"- [{it.text}]({it.url})" if it.url else f"- {it.text}" for it in items)
    return Shown(html, [Passage(_LIST_ANCHOR, " ".join(item.text for item in items))], markdown)


def citation(source: Source) -> Item:
    by = ", ".join(str(part) for part in (source.authors, source.year) if part)
    return Item(f"{source.title} ({by})" if by else source.title, source.url)
